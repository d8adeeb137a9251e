import pytest

from play.placings.results import event_results
from tests.play.random_day import FORMATS, RandomDay
from tournaments.models import Seat

# Raise these to search harder. Each event takes a second or two.
SEEDS = range(1)
STEPS = 30


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", FORMATS)
def test_standings_and_tables_stay_true_whatever_happens_and_the_event_can_be_finished(db, name, seed):
    day = RandomDay(name, seed)
    for _ in range(STEPS):
        if day.step():
            day.check()
    assert len(set(day.done)) >= 5, "too much was refused for this to show anything"
    day.finish()
    day.check()
    results = event_results(day.event)
    stayed = Seat.objects.filter(entrant__status="confirmed", entrant__stand_in=False, left=False)
    placed = [each.entrant.pk for each in results.placings]
    assert (results.final, results.placings[0].place, len(placed)) == (True, 1, len(set(placed)))
    assert set(stayed.values_list("entrant_id", flat=True)) <= set(placed)
