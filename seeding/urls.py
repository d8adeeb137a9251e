from django.urls import include, path

from seeding.views import check_in, fairness, history, history_import, no_shows, programmes, rotation, tiers

app_name = "seeding"

urlpatterns = [
    path("", include("seeding.change_urls")),
    path("manage/e/<int:event>/tiers/", tiers.tiers, name="tiers"),
    path("manage/e/<int:event>/tiers/criteria/", tiers.criteria, name="criteria"),
    path("manage/history/", history.own_history, name="history"),
    path("manage/history/<int:organisation>/", history.records, name="records"),
    path("manage/history/<int:organisation>/names/", history.names, name="name_matches"),
    path("manage/history/<int:organisation>/import/", history_import.upload, name="import_history"),
    path(
        "manage/history/<int:organisation>/undo/<int:source>/",
        history_import.undo,
        name="undo_history_import",
    ),
    path("manage/e/<int:event>/draw/", rotation.current_draw, name="current_draw"),
    path("manage/s/<int:stage>/draw/", rotation.draw, name="draw"),
    path("manage/s/<int:stage>/draw/adjust/", rotation.adjust, name="adjust_seats"),
    path("manage/s/<int:stage>/draw/publish/", rotation.publish, name="publish_seats"),
    path("manage/s/<int:stage>/draw/back/", rotation.step_back, name="step_back"),
    path("manage/s/<int:stage>/draw/fit/", rotation.fit_small_field, name="fit_small_field"),
    path("manage/s/<int:stage>/fairness/", fairness.page, name="fairness"),
    path("manage/s/<int:stage>/fairness/field.csv", fairness.field, name="draw_field"),
    path("manage/s/<int:stage>/no-shows/", no_shows.page, name="no_shows"),
    path("manage/s/<int:stage>/no-shows/mark/", no_shows.mark, name="mark_no_shows"),
    path("manage/s/<int:stage>/no-shows/apply/", no_shows.apply, name="repair_seats"),
    path("manage/s/<int:stage>/no-shows/undo/", no_shows.undo, name="undo_repair"),
    path("manage/s/<int:stage>/no-shows/take-seat/", no_shows.take_seat, name="take_seat"),
    path("manage/e/<int:event>/check-in/", check_in.check_in, name="check_in"),
    path("manage/e/<int:event>/check-in/close/", check_in.close, name="close_check_in"),
    path("manage/new/", programmes.new_tournament, name="new_tournament"),
    path("manage/t/<int:tournament>/new-event/", programmes.new_event, name="new_event"),
]
