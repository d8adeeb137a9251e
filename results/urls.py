from django.urls import path

from results.seasons import views as seasons

app_name = "results"

urlpatterns = [
    path("manage/seasons/", seasons.seasons, name="seasons"),
    path("manage/seasons/new/", seasons.new_season, name="new_season"),
    path("manage/seasons/<int:season>/", seasons.own_season, name="season"),
    path("manage/seasons/<int:season>/settings/", seasons.edit_season, name="edit_season"),
    path("manage/seasons/<int:season>/delete/", seasons.delete_season, name="delete_season"),
    path("seasons/<int:season>/", seasons.public_season, name="public_season"),
]
