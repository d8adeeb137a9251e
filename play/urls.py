from django.urls import include, path

from play.advancing.views import club_nights, draws, finishing, shootouts, swiss
from play.changes.views import making, undoing
from play.corrections.views import game, review
from play.overview.views import control
from play.rehearsal import views as rehearsal
from play.rotation.views import check_in, draw, floor, no_shows
from play.scorekeeping import desk, pad

app_name = "play"

_changes_to_an_event = [
    path("", undoing.changes, name="changes"),
    path("withdraw/", making.withdraw_someone, name="withdraw_someone"),
    path("forfeit/", making.forfeit, name="forfeit"),
    path("latecomer/", making.late_entry, name="late_entry"),
    path("stand-in/", making.stand_in, name="stand_in"),
    path("swap/", making.swap, name="swap"),
    path("move/", making.move, name="move"),
    path("move-game/", making.move_game, name="move_game"),
    path("stay/", making.stay, name="stay"),
    path("finish-early/", making.finish_early, name="finish_early"),
    path("close-table/", making.close_table, name="close_table"),
    path("reopen-table/<int:table>/", undoing.reopen_table, name="reopen_table"),
]

_changes_to_an_entrant = [
    path("withdraw/", making.withdraw, name="withdraw"),
    path("reinstate/", undoing.reinstate, name="reinstate"),
    path("undo-late-entry/", undoing.undo_late_entry, name="undo_late_entry"),
    path("move-as-usual/", undoing.move_as_usual, name="move_as_usual"),
]

urlpatterns = [
    path("manage/e/<int:event>/draw/", draw.current_draw, name="current_draw"),
    path("manage/s/<int:stage>/draw/", draw.draw, name="draw"),
    path("manage/s/<int:stage>/draw/adjust/", draw.adjust, name="adjust_seats"),
    path("manage/s/<int:stage>/draw/publish/", draw.publish, name="publish_seats"),
    path("manage/s/<int:stage>/draw/back/", draw.step_back, name="step_back"),
    path("manage/s/<int:stage>/draw/fit/", draw.fit_small_field, name="fit_small_field"),
    path("manage/s/<int:stage>/no-shows/", no_shows.page, name="no_shows"),
    path("manage/s/<int:stage>/no-shows/mark/", no_shows.mark, name="mark_no_shows"),
    path("manage/s/<int:stage>/no-shows/news/", no_shows.news, name="no_show_news"),
    path("manage/s/<int:stage>/no-shows/apply/", no_shows.apply, name="repair_seats"),
    path("manage/s/<int:stage>/no-shows/undo/", no_shows.undo, name="undo_repair"),
    path("manage/s/<int:stage>/no-shows/take-seat/", no_shows.take_seat, name="take_seat"),
    path("manage/e/<int:event>/check-in/", check_in.check_in, name="check_in"),
    path("manage/e/<int:event>/check-in/switch-on/", check_in.switch_on, name="switch_check_in_on"),
    path("manage/e/<int:event>/check-in/close/", check_in.close, name="close_check_in"),
    path("score/t/<int:tournament>/floor/", floor.floor, name="floor"),
    path("score/e/<int:event>/chairs/", floor.chairs, name="chairs"),
    path("score/e/<int:event>/door/", floor.door, name="door"),
    path("manage/s/<int:stage>/advance/", draws.advance, name="advance"),
    path("manage/s/<int:stage>/advance/undo/", draws.undo, name="undo_draw"),
    path("manage/s/<int:stage>/shootout/", shootouts.shootout, name="shootout"),
    path("manage/s/<int:stage>/corrections/", review.review, name="corrections"),
    path("manage/s/<int:stage>/replace/<int:number>/", review.replace, name="replace_qualifier"),
    path("manage/s/<int:stage>/replace/undo/", undoing.undo_replacement, name="undo_replacement"),
    path("manage/games/<uuid:game>/hammer/", draws.hammer, name="hammer"),
    path("manage/e/<int:event>/finish/", finishing.finish, name="finish"),
    path("manage/e/<int:event>/reopen/", finishing.reopen, name="reopen"),
    path("manage/e/<int:event>/changes/", include(_changes_to_an_event)),
    path("manage/entrants/<int:entrant>/changes/", include(_changes_to_an_entrant)),
    path("manage/games/<uuid:game>/undo-forfeit/", undoing.undo_forfeit, name="undo_forfeit"),
    path("manage/games/<uuid:game>/undo-move/", undoing.undo_game_move, name="undo_game_move"),
    path("manage/s/<int:stage>/undo-by-hand/", undoing.undo_by_hand, name="undo_by_hand"),
    path("manage/s/<int:stage>/play-on/", undoing.play_on, name="play_on"),
    path("manage/s/<int:stage>/swiss/", swiss.swiss, name="swiss"),
    path("manage/s/<int:stage>/swiss/<int:number>/pair/", swiss.pair, name="pair_swiss"),
    path("manage/s/<int:stage>/swiss/<int:number>/unpair/", swiss.unpair, name="unpair_swiss"),
    path("manage/new-club-night/", club_nights.new_club_night, name="new_club_night"),
    path("manage/new-club-night/estimate/", club_nights.estimate, name="club_night_estimate"),
    path("manage/e/<int:event>/entrants/tick/", club_nights.tick_players, name="tick_players"),
    path("manage/e/<int:event>/scores/", control.control, name="control"),
    path("manage/e/<int:event>/scores/tablets/", control.device_contacts, name="device_contacts"),
    path("manage/games/<uuid:game>/rule/", control.rule, name="rule"),
    path("manage/games/<uuid:game>/accept/", control.accept, name="accept"),
    path("manage/s/<int:stage>/lock/", control.lock, name="lock_stage"),
    path("manage/e/<int:event>/rehearse/", rehearsal.rehearse, name="rehearse"),
    path("manage/e/<int:event>/rehearse/discard/", rehearsal.discard, name="discard_practice"),
    path("score/t/<int:tournament>/", pad.pad, name="pad"),
    path("score/e/<int:event>/", pad.event_pad, name="event_pad"),
    path("score/t/<int:tournament>/games/", pad.pad_games, name="pad_games"),
    path("score/t/<int:tournament>/reports/", pad.pad_report, name="pad_report"),
    path("manage/e/<int:event>/desk/", desk.desk, name="desk"),
    path("manage/s/<int:stage>/desk/card/", desk.open_card, name="open_card"),
    path("manage/s/<int:stage>/desk/card/send/", desk.send_card, name="send_card"),
    path("manage/games/<uuid:game>/", game.game_page, name="game"),
]
