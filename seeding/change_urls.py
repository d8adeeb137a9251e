"""Routes for changes of plan, Swiss pairing and club nights. They are part of `seeding.urls`."""

from django.urls import include, path

from seeding.views import changes, changes_made, club_nights, swiss

_of_an_event = [
    path("", changes_made.changes, name="changes"),
    path("withdraw/", changes.withdraw_someone, name="withdraw_someone"),
    path("forfeit/", changes.forfeit, name="forfeit"),
    path("latecomer/", changes.late_entry, name="late_entry"),
    path("stand-in/", changes.stand_in, name="stand_in"),
    path("stay/", changes.stay, name="stay"),
    path("finish-early/", changes.finish_early, name="finish_early"),
    path("close-table/", changes.close_table, name="close_table"),
    path("reopen-table/<int:table>/", changes_made.reopen_table, name="reopen_table"),
]

_of_an_entrant = [
    path("withdraw/", changes.withdraw, name="withdraw"),
    path("reinstate/", changes_made.reinstate, name="reinstate"),
    path("undo-late-entry/", changes_made.undo_late_entry, name="undo_late_entry"),
    path("move-as-usual/", changes_made.move_as_usual, name="move_as_usual"),
]

urlpatterns = [
    path("manage/e/<int:event>/changes/", include(_of_an_event)),
    path("manage/entrants/<int:entrant>/changes/", include(_of_an_entrant)),
    path("manage/games/<uuid:game>/undo-forfeit/", changes_made.undo_forfeit, name="undo_forfeit"),
    path("manage/s/<int:stage>/play-on/", changes_made.play_on, name="play_on"),
    path("manage/s/<int:stage>/swiss/", swiss.swiss, name="swiss"),
    path("manage/s/<int:stage>/swiss/<int:number>/pair/", swiss.pair, name="pair_swiss"),
    path("manage/s/<int:stage>/swiss/<int:number>/unpair/", swiss.unpair, name="unpair_swiss"),
    path("manage/new-club-night/", club_nights.new_club_night, name="new_club_night"),
    path("manage/new-club-night/estimate/", club_nights.estimate, name="club_night_estimate"),
    path("manage/e/<int:event>/entrants/tick/", club_nights.tick_players, name="tick_players"),
]
