from django.urls import path

from seeding.views import programmes

app_name = "seeding"

urlpatterns = [
    path("manage/new/", programmes.new_tournament, name="new_tournament"),
    path("manage/t/<int:tournament>/new-event/", programmes.new_event, name="new_event"),
]
