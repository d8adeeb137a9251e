from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from play.now.overall import overall_table
from play.rehearsal.autoplay import open_next, play_games
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import Fill, Intake, Take
from tests.builders.build import ACTOR
from tests.builders.pools import ROUND_ROBIN, drawn, games_in, play
from tests.builders.scores import report
from tests.builders.stages import FINAL_POOL, line_up
from tests.harness.chromium import screenshot

AFTERNOON = replace(ROUND_ROBIN, name="Afternoon", pools=3, fill=Fill.BLOCKS)


def overall(stage):
    return overall_table(stage_standings(stage))


@pytest.mark.parametrize("seed", range(2))
def test_the_overall_table_foretells_the_regrouping_and_never_says_clinched_too_early(event, seed):
    stage, _ = drawn(event, 11, ROUND_ROBIN, AFTERNOON, pools=2)
    random, promised = Random(seed), set()
    for number in range(1, 6):
        play_games(stage, ACTOR, random, through=number)
        rows = overall(stage).rows
        promised |= {
            (row.entrant.number, o.cut) for row in rows for o in row.outlooks if o.state == "clinched"
        }
    afternoon = event.stages.last()
    open_next(afternoon, ACTOR, random)
    order, table = [number for pool in line_up(afternoon) for number in pool], overall(stage)
    assert (table.cuts, [row.entrant.number for row in table.rows]) == ((4, 8), order)
    assert promised
    assert all(number in order[:cut] for number, cut in promised)


def test_the_last_place_is_provisional_while_a_rival_in_another_pool_can_still_take_it(visit, event):
    stage, _ = drawn(event, 6, ROUND_ROBIN, replace(FINAL_POOL, intake=Intake(Take.OVERALL, 3)), pools=2)
    scores = {(1, 4): (8, 0), (1, 5): (8, 0), (4, 5): (8, 0), (2, 3): (8, 0), (2, 6): (8, 0)}
    for game in games_in(stage).without_byes():
        first, second = sorted((game.side_a, game.side_b), key=lambda each: each.number)
        if score := scores.get((first.number, second.number)):
            report(game, score, seen_by=first)
    states = {row.entrant.number: row.outlook.state for row in overall(stage).rows}
    assert states == {1: "clinched", 2: "clinched", 4: "provisional", 3: "chasing", 6: "chasing", 5: "out"}

    page = visit(reverse("hall:standings", args=[event.pk]), "phone")
    screenshot(page, "overall")
    expect(page.locator("table").last).to_contain_text("Cut: top 3")
    expect(page.locator("table").last.get_by_text("Provisional")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_pools_that_each_send_their_own_qualifiers_need_no_overall_table(event):
    stage, _ = drawn(event, 6, ROUND_ROBIN, replace(FINAL_POOL, intake=Intake(Take.EACH_POOL, 2)), pools=2)
    play(stage)
    assert overall(stage) is None
