from django.urls import path

from scoring.views import casual, devices

app_name = "scoring"

urlpatterns = [
    path("play/", casual.scoreboard, name="casual"),
    path("play/counter/", casual.counter, name="counter"),
    path("rules/", casual.rules, name="rules"),
    path("score/", devices.join, name="join"),
    path("score/join/<slug:token>/", devices.join_by_link, name="join_by_link"),
    path("manage/t/<int:tournament>/tablets/", devices.device_list, name="devices"),
    path("manage/t/<int:tournament>/tablets/<int:device_id>/", devices.edit_device, name="edit_device"),
    path(
        "manage/t/<int:tournament>/tablets/<int:device_id>/revoke/",
        devices.revoke_device,
        name="revoke_device",
    ),
    path("manage/t/<int:tournament>/tablets/<int:device_id>/renew/", devices.renew_code, name="renew_code"),
]
