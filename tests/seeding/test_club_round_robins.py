"""Round robins that skip clubmates, judged by counting."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from seeding.pairing.clubs import round_robin_of_clubs


def checked(clubs, **options):
    """How many games long it is."""
    games = round_robin_of_clubs(list(clubs), clubs, range(1, 100), **options)
    met = Counter(frozenset((game.first, game.second)) for game in games if game.second)
    rivals = [
        pair for pair in combinations(clubs, 2) if not clubs[pair[0]] or clubs[pair[0]] != clubs[pair[1]]
    ]
    assert met == dict.fromkeys(map(frozenset, rivals), 2 if options.get("twice") else 1)
    length = max(game.number for game in games)
    seats = Counter((game.number, each) for game in games for each in (game.first, game.second) if each)
    assert seats == {(number, each): 1 for number in range(1, length + 1) for each in clubs}
    return length


@pytest.mark.parametrize(("clubs", "size"), [(2, 4), (3, 4), (5, 4), (6, 3), (7, 4), (9, 2), (12, 4)])
def test_equal_clubs_need_no_byes(clubs, size):
    assert checked({each + 1: f"Club {each % clubs}" for each in range(clubs * size)}) == (clubs - 1) * size


@pytest.mark.parametrize("seed", range(25))
def test_unequal_clubs_take_at_most_a_game_more_than_the_busiest_player_has(seed):
    random = Random(seed)
    clubs = {1: "a", 2: "b"} | {each: random.choice(["a", "b", "c", "d", ""]) for each in range(3, seed + 4)}
    twice, sizes = random.random() < 0.3, Counter(club or each for each, club in clubs.items())
    assert checked(clubs, twice=twice) <= (len(clubs) - min(sizes.values()) + 1) * (1 + twice)


def test_a_club_is_the_same_however_it_is_typed():
    games = round_robin_of_clubs([1, 2, 3, 4], {1: "Écluse", 2: "ecluse", 3: "Mill", 4: "MILL"}, [1, 2])
    assert sorted(sorted((game.first, game.second)) for game in games) == [[1, 3], [1, 4], [2, 3], [2, 4]]
