"""The pages about the API. They stand outside /api/v1/, where every answer is JSON."""

from django.urls import path

from api import pages

app_name = "api_pages"

urlpatterns = [
    path("manage/tokens/", pages.tokens, name="tokens"),
    path("manage/tokens/<int:token_id>/revoke/", pages.revoke, name="revoke"),
    path("api/docs/", pages.docs, name="docs"),
]
