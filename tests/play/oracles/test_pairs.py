"""Any two changes of plan, and some threes, in every kind of stage. THOROUGH=1 tries far more."""

from itertools import combinations
from random import Random

import pytest

from seeding.formats.engine.formats import Kind
from tests.play.oracles.changes import CHANGES, Cast
from tests.play.oracles.comparing import compare_orders, compare_pairs
from tests.play.oracles.judge import THOROUGH, Judge, attempt, tried
from tests.play.oracles.situations import SITUATIONS

pytestmark = pytest.mark.oracle


def test_every_kind_of_stage_has_a_situation():
    assert {situation.format[-1].kind for situation in SITUATIONS.values()} == set(Kind)


@pytest.mark.parametrize("name", SITUATIONS)
def test_two_changes_agree_in_either_order_and_with_one_undone(db, name):
    compared = compare_pairs(Judge(SITUATIONS[name].build(), pages=0), CHANGES)
    assert len(compared) >= 7, "Too much was refused for this to show anything"


@pytest.mark.parametrize("name", SITUATIONS)
def test_three_changes_agree_in_any_order(db, name):
    judge = Judge(SITUATIONS[name].build(), pages=2)
    cast, possible = Cast.of(judge.event), []
    for change in CHANGES:
        with tried():
            possible += [change] if attempt(change, cast) else []
    triples = list(combinations(possible, 3))
    sample = Random(name).sample(triples, min(len(triples), 30 if THOROUGH else 2))
    assert sum(compare_orders(judge, triple) for triple in sample) > 1
