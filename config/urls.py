from django.urls import include, path

from config.views import health

handler404 = "hall.phones.views.waiting.not_found"
handler500 = "api.errors.server_error"

urlpatterns = [
    path("healthz", health, name="health"),
    path("api/v1/", include("api.urls")),
    path("", include("api.page_urls")),
    path("", include("hall.urls")),
    path("", include("exchange.urls")),
    path("", include("results.urls")),
    path("", include("play.urls")),
    path("", include("seeding.urls")),
    path("", include("scoring.urls")),
    path("", include("tournaments.urls")),
]
