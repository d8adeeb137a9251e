from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("api.urls")),
    path("", include("hall.urls")),
    path("", include("exchange.urls")),
    path("", include("seeding.urls")),
    path("", include("scoring.urls")),
    path("", include("tournaments.urls")),
]
