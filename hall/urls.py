from django.urls import path

from hall.views import changes, overviews

app_name = "hall"

urlpatterns = [
    path("", overviews.home, name="home"),
    path("manage/t/<int:tournament>/", overviews.tournament_overview, name="tournament"),
    path("manage/e/<int:event>/", overviews.event_overview, name="event"),
    path("t/<int:tournament>/changes/", changes.changes, name="changes"),
]
