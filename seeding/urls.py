from django.urls import URLPattern, URLResolver

app_name = "seeding"

urlpatterns: list[URLPattern | URLResolver] = []
