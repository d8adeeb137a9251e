from django.urls import path

from hall.views import announce, changes, fairness, overviews, phones, public_event, rehearsal, seasons

app_name = "hall"

urlpatterns = [
    path("", overviews.home, name="home"),
    path("manage/t/<int:tournament>/", overviews.tournament_overview, name="tournament"),
    path("manage/e/<int:event>/", overviews.event_overview, name="event"),
    path("manage/seasons/", seasons.seasons, name="seasons"),
    path("manage/seasons/new/", seasons.new_season, name="new_season"),
    path("manage/seasons/<int:season>/", seasons.own_season, name="season"),
    path("manage/seasons/<int:season>/settings/", seasons.edit_season, name="edit_season"),
    path("manage/seasons/<int:season>/delete/", seasons.delete_season, name="delete_season"),
    path("seasons/<int:season>/", seasons.public_season, name="public_season"),
    path("t/<int:tournament>/changes/", changes.changes, name="changes"),
    path("t/<int:tournament>/", phones.public_tournament, name="public_tournament"),
    path("t/<int:tournament>/find/", phones.find_entrant, name="find"),
    path("t/<int:tournament>/table/<int:table>/", phones.table_page, name="table"),
    path("entrants/<int:entrant>/", phones.entrant_page, name="entrant"),
    path("e/<int:event>/pairings/", public_event.pairings, name="pairings"),
    path("e/<int:event>/standings/", public_event.standings, name="standings"),
    path("e/<int:event>/standings/embed/", public_event.embedded_standings, name="embed"),
    path("e/<int:event>/places/", public_event.places, name="places"),
    path("s/<int:stage>/fairness/", fairness.page, name="fairness"),
    path("s/<int:stage>/fairness/field.csv", fairness.field, name="draw_field"),
    path("e/<int:event>/20s/", public_event.twenties, name="twenties"),
    path("manage/t/<int:tournament>/announce/", announce.announce_page, name="announce"),
    path("manage/t/<int:tournament>/announce/take-down/", announce.take_down, name="take_down_announcement"),
    path("manage/e/<int:event>/hold-standings/", announce.hold, name="hold_standings"),
    path("manage/e/<int:event>/rehearse/", rehearsal.rehearse, name="rehearse"),
    path("manage/e/<int:event>/rehearse/discard/", rehearsal.discard, name="discard_practice"),
]
