"""Two situations that other software has got wrong, as the public standings show them."""

import html
import re

from django.urls import reverse

from tests.builders import build
from tests.builders.scores import beat, report
from tournaments.models import Pool, Stage


def rows_shown(client, event):
    page = client.get(reverse("hall:standings", args=[event.pk])).text
    rows = re.findall(r"<tr.*?</tr>", page, re.DOTALL)[1:]
    return [" ".join(html.unescape(re.sub(r"<[^>]*>", " ", row)).split()) for row in rows]


def test_a_circle_of_wins_is_placed_by_twenties_and_the_page_says_so(client, event, pool, four):
    a, b, c, d = four
    Stage.objects.update(tiebreaks=["points", "head_to_head", "twenties"])
    for winner, loser, twenties in [(a, b, (4, 3)), (b, c, (3, 3)), (c, a, (3, 4))]:
        beat(pool, winner, loser, (5, 3), twenties)
    for winner, twenties in [(a, 4), (b, 3), (c, 4)]:
        beat(pool, winner, d, (6, 2), (twenties, 0))

    level = "Level on points and head-to-head points; placed by 20s"
    assert rows_shown(client, event) == [
        *("1 Ann Lee #1 3 14 12", f"{level} (12 against 10)."),
        *("2 Cy Dunn #3 3 14 10", f"{level} (10 against 12 and 9)."),
        *("3 Bo Kim #2 3 14 9", f"{level} (9 against 10)."),
        "4 Di Roy #4 3 6 0",
    ]


def test_sixteenth_on_48_is_provisional_while_seventeenth_on_42_has_a_game_to_come(client, event):
    field = build.entrants(event, 34)
    strong, weak = field[:17], field[17:]
    games = [(n + 1, t + 1, strong[t], weak[(t + n) % 17]) for n in range(7) for t in range(17)]
    pool = build.pool_in_play(event, field, games)
    Pool.objects.update(cuts=[16])
    cards = {strong[15].pk: [8, 8, 8, 6, 6, 6, 6], strong[16].pk: [7] * 6}
    for game in pool.games.select_related("pool__stage__event__tournament"):
        for points in cards.get(game.side_a_id, [8] * 7)[game.number - 1 : game.number]:
            report(game, (points, 8 - points))

    fifteenth, *round_the_line = rows_shown(client, event)[14:18]

    assert "Clinched" in fifteenth
    assert round_the_line == [
        "16 Player 016 #16 Provisional 7 48 0",
        "Cut: top 16",
        "17 Player 017 #17 6 42 0",
    ]
