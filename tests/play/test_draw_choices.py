"""Pools from the entry list, and keeping clubmates and relatives apart in pools and Swiss."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from play.advancing.services.previews import preview_draw, usual_choices
from play.advancing.services.qualifying import Choices
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.corrections.effects import draw_effect
from play.schedules.swiss import pair_next_game
from seeding.formats.engine.listed_pools import listed_pools
from seeding.formats.services.stages import apply_format
from seeding.pairing.apart import spread
from seeding.pairing.swiss import first_game
from tests.builders import build, lists
from tests.builders.build import ACTOR
from tests.builders.pools import ROUND_ROBIN, SWISS, games_in, play
from tests.builders.stages import TOP_FOUR, falling, line_up, preliminary
from tournaments.models import Player

NAMES = ["Ada Birch", "Ben Cole", "Cleo Dart", "Dov Elm", "Eve Finch", "Fay Gale"]


def listed(event, pools):
    rows = "".join(f"{name},{pool}\n" for name, pool in zip(NAMES, pools, strict=True))
    lists.load(event, f"Name,Pool\n{rows}")
    return apply_format(event, (ROUND_ROBIN,), ACTOR)[0]


def test_the_entry_list_gives_the_pools_whatever_the_format_would_make(event):
    stage = listed(event, ["B", "pool a", "Pool B", "A", "b", ""])
    draw_stage(stage, ACTOR)
    assert [sorted(pool) for pool in line_up(stage)] == [[2, 4, 6], [1, 3, 5]]


def test_a_misspelt_pool_is_named_and_the_page_offers_a_draw_instead(organiser_client, event):
    stage = listed(event, ["Red", "Red", "Red", "Blue", "Blue", "Bleu"])
    address = reverse("play:advance", args=[stage.pk])
    page = organiser_client.get(address)
    assert "leaves pool Bleu with fewer than 2" in page.text
    organiser_client.post(address + page.context["other_pools"], {"reason": ""})
    assert [len(pool) for pool in line_up(stage)] == [6]


@pytest.mark.parametrize(
    ("labels", "pools"),
    [
        ({1: "10", 2: "9", 3: "10.0", 4: "09", 5: "9", 6: "9"}, [[2, 4, 5, 6], [1, 3]]),
        ({1: "C"}, [[2, 4], [3, 5], [1, 6]]),
    ],
)
def test_labels_are_read_as_people_mean_them(labels, pools):
    assert listed_pools(range(1, 7), labels, 3) == pools


@pytest.mark.parametrize("seed", range(20))
def test_each_club_is_shared_evenly_among_the_pools(seed):
    random = Random(seed)
    count = random.randint(2, 5)
    pools = [list(range(first, 8 * count, count)) for first in range(count)]
    clubs = {each: random.choice("abcdefg") for each in range(8 * count) if random.random() < 0.7}
    result = spread(pools, {each: frozenset(club) for each, club in clubs.items()})
    assert sorted(each for pool in result for each in pool) == list(range(8 * count))
    assert {len(pool) for pool in result} == {8}
    for club in set(clubs.values()):
        shares = [Counter(map(clubs.get, pool))[club] for pool in result]
        assert max(shares) - min(shares) <= 1


def test_the_weaker_relative_trades_with_the_nearest_in_rank():
    family = dict.fromkeys((1, 5), frozenset({"family"}))
    assert spread([[1, 4, 5, 8], [2, 3, 6, 7]], family) == [[1, 4, 6, 8], [2, 3, 5, 7]]


def test_the_first_swiss_game_still_has_the_top_half_meet_the_bottom_half():
    game = first_game(range(1, 8), dict.fromkeys((1, 4), frozenset({"family"})))
    assert ({tuple(sorted(pair)) for pair in game.pairs}, game.bye) == ({(1, 5), (2, 4), (3, 6)}, 7)


@pytest.mark.parametrize("in_format", [False, True])
def test_clubmates_meet_in_swiss_only_when_nobody_else_is_left(event, in_format):
    entrants = build.entrants(event, 4)
    Player.objects.filter(entries__in=entrants[::2]).update(club="Elm Hall")
    (stage,) = apply_format(event, (replace(SWISS, clubs_apart=in_format),), ACTOR)
    draw_stage(stage, ACTOR, Choices(seed=1, clubs_apart=not in_format))
    for _game in (2, 3):
        play(stage)
        pair_next_game(stage, ACTOR)
    assert games_in(stage).of(entrants[0]).of(entrants[2]).get().number == 3


def test_relatives_are_named_on_the_page_and_stay_apart_in_a_later_stage(organiser_client, event):
    _first, second = preliminary(event, falling(6), TOP_FOUR)
    address = reverse("play:advance", args=[second.pk])
    assert "Nobody in this event is called" in organiser_client.get(address, {"seed": 1, "apart": "Zed"}).text
    page = organiser_client.get(address, {"seed": 1, "apart": f"{event.entrants.first().name}, 3"})
    fingerprint = page.context["preview"].fingerprint
    organiser_client.post(address + page.context["query"], {"fingerprint": fingerprint})
    assert (line_up(second), draw_effect(second)) == ([[1, 4], [2, 3]], None)
    undo_draw(second, ACTOR)
    choices = usual_choices(second)
    assert choices.apart == ((1, 3),)
    (note,) = preview_draw(second, replace(choices, apart=((1, 2, 3),))).notes
    assert str(note).startswith("Not kept apart, in pool A: Player 001")
