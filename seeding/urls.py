from django.urls import path

from seeding.formats.views import editor, formats, programmes
from seeding.ratings.views import history, history_import, tiers
from seeding.rotation.views import fairness

app_name = "seeding"

urlpatterns = [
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
    path("manage/s/<int:stage>/fairness/", fairness.page, name="fairness"),
    path("manage/s/<int:stage>/fairness/field.csv", fairness.field, name="draw_field"),
    path("manage/new/", programmes.new_tournament, name="new_tournament"),
    path("manage/t/<int:tournament>/new-event/", programmes.new_event, name="new_event"),
    path("manage/t/<int:tournament>/copy/", formats.copy_tournament, name="copy_tournament"),
    path("manage/e/<int:event>/format/", editor.edit_format, name="format"),
    path("manage/e/<int:event>/format/file/", formats.download_format, name="format_file"),
    path("manage/e/<int:event>/format/forget/", formats.forget_format, name="forget_format"),
    path("manage/s/<int:stage>/tie-breaks/", formats.edit_tiebreaks, name="tiebreaks"),
]
