from django.urls import path

from hall.views import paper, printouts

urlpatterns = [
    path("manage/e/<int:event>/print/", paper.print_tab, name="paper"),
    path("manage/e/<int:event>/print/check-in/", printouts.check_in_sheet, name="print_check_in"),
    path("manage/e/<int:event>/print/signs/", printouts.table_signs, name="print_signs"),
    path("manage/e/<int:event>/print/results/", printouts.results, name="print_results"),
    path("manage/s/<int:stage>/print/cards/", paper.cards, name="print_cards"),
    path("manage/s/<int:stage>/print/cards/printed/", paper.cards_printed, name="cards_printed"),
    path("manage/s/<int:stage>/print/blank-cards/", paper.blank_cards, name="print_blank_cards"),
    path("manage/s/<int:stage>/print/seating/", printouts.seating_list, name="print_seating"),
    path("manage/s/<int:stage>/print/moves/", printouts.moves, name="print_moves"),
    path("manage/s/<int:stage>/print/tallies/", printouts.tally_sheets, name="print_tallies"),
    path("manage/s/<int:stage>/print/bracket/", printouts.bracket, name="print_bracket"),
    path("manage/s/<int:stage>/print/standings/", printouts.standings, name="print_standings"),
]
