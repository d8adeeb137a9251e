from django.urls import path

from scoring.views import casual, desk, devices, games, pad

app_name = "scoring"

urlpatterns = [
    path("play/", casual.scoreboard, name="casual"),
    path("play/counter/", casual.counter, name="counter"),
    path("rules/", casual.rules, name="rules"),
    path("score/", devices.join, name="join"),
    path("score/join/<slug:token>/", devices.join_by_link, name="join_by_link"),
    path("score/t/<int:tournament>/", pad.pad, name="pad"),
    path("score/e/<int:event>/", pad.event_pad, name="event_pad"),
    path("score/t/<int:tournament>/games/", pad.pad_games, name="pad_games"),
    path("score/t/<int:tournament>/reports/", pad.pad_report, name="pad_report"),
    path("manage/t/<int:tournament>/tablets/", devices.device_list, name="devices"),
    path("manage/t/<int:tournament>/tablets/<int:device_id>/", devices.edit_device, name="edit_device"),
    path(
        "manage/t/<int:tournament>/tablets/<int:device_id>/revoke/",
        devices.revoke_device,
        name="revoke_device",
    ),
    path("manage/t/<int:tournament>/tablets/<int:device_id>/renew/", devices.renew_code, name="renew_code"),
    path("manage/e/<int:event>/desk/", desk.desk, name="desk"),
    path("manage/s/<int:stage>/desk/card/", desk.open_card, name="open_card"),
    path("manage/s/<int:stage>/desk/card/send/", desk.send_card, name="send_card"),
    path("manage/games/<uuid:game>/", games.game_page, name="game"),
]
