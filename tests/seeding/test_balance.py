from dataclasses import replace
from statistics import fmean

import pytest

from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.draw import draw
from seeding.rotation.engine.draw_notes import count_exceptions
from seeding.rotation.engine.fairness import played_difficulties, spread
from tests.seeding.fields import bell_curve, codes, met, spread_of, tiers_met


def usual_spread(field, truth, games=10, **options):
    return fmean(
        spread_of(draw(field, games, seed=seed, method="wcc", **options), truth) for seed in range(8)
    )


@pytest.mark.parametrize(
    ("size", "games", "pattern"),
    [(24, 10, "singles-2026"), (51, 8, "doubles"), (57, 10, "singles-2025"), (128, 10, "singles-2026")],
)
def test_it_beats_the_pattern_and_keeps_its_promises(size, games, pattern):
    field = bell_curve(size, seed=size)
    drawn, plain = (draw(field, games, seed=1, pattern=pattern, method=m) for m in ("balanced", "wcc"))
    assert spread_of(drawn, field) < (0.25 if size > 100 else 0.6) * usual_spread(
        field, field, games, pattern=pattern
    )
    assert drawn.tiers == plain.tiers
    share = 3 if pattern == "singles-2025" else games // 2
    assert all(tiers.count(1) <= 1 and abs(sum(map(bool, tiers)) - share) <= 1 for tiers in tiers_met(drawn))
    ours, theirs = (
        count_exceptions(each.seating, each.tiers, each.rotation, pattern) for each in (drawn, plain)
    )
    assert ours.seeds_at_the_top == ()
    assert bool(ours.meet_a_tier_twice) <= bool(theirs.meet_a_tier_twice)


def test_a_seed_repeats_its_draw_and_another_gives_other_seats():
    first, again, other = (draw(bell_curve(40), 10, seed=seed).seating for seed in (1, 1, 2))
    assert first == again
    assert len(first.items() & other.items()) < 20


def test_a_published_seed_gives_the_same_seats_on_every_machine():
    field = [Contender(key, rating=key * key % 37) for key in range(1, 23)]
    seats = [12, 15, 14, 7, 22, 6, 21, 18, 17, 2, 1, 11, 9, 8, 10, 16, 5, 20, 13, 4, 19, 3]
    assert list(draw(field, 6, seed=2027).seating.values()) == seats


def test_it_works_from_a_ranking_alone():
    truth = sorted(bell_curve(48), key=lambda each: -each.rating)
    field = [Contender(each.key, rank=rank) for rank, each in enumerate(truth, 1)]
    assert spread_of(draw(field, 10, seed=1), truth) < 0.6 * usual_spread(field, truth)


def test_it_works_from_tiers_alone():
    field = [Contender(key, tier=(key + 3) // 4 if key <= 20 else None) for key in range(1, 53)]
    truth = [replace(each, rating=6.0 - (each.tier or 7)) for each in field]
    assert spread_of(draw(field, 10, seed=1), truth) < usual_spread(field, truth)


@pytest.mark.parametrize("scale", [1e-9, 1e300])
def test_the_scale_of_the_ratings_does_not_matter(scale):
    field = bell_curve(20)
    scaled = [replace(each, rating=each.rating * scale) for each in field]
    assert draw(scaled, 5, seed=1).seating == draw(field, 5, seed=1).seating


@pytest.mark.parametrize("rated", [True, False])
def test_families_are_kept_apart(rated):
    field = [
        replace(each, rating=each.rating if rated else None, apart=(f"family {each.key % 12}",))
        for each in bell_curve(44)
    ]
    drawn = draw(field, 10, seed=1)
    assert not [key for key, others in met(drawn).items() if any(key % 12 == other % 12 for other in others)]
    assert "not_apart" not in codes(drawn)


def test_it_says_who_could_not_be_kept_apart():
    field = [Contender(key, f"Lee {key}", apart=("Lee",) if key < 4 else ()) for key in range(1, 5)]
    notes = [note for note in draw(field, 1, seed=1).notes if note.code == "not_apart"]
    assert len(notes) == 1
    assert notes[0].text == "Not kept apart (Lee): Lee {} meets Lee {} in game 1.".format(*notes[0].keys)


def test_progress_rises_to_the_end():
    fractions = []
    draw(bell_curve(32), 8, seed=1, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1], len(fractions) > 2) == (0, 1, True)


def test_the_spread_leaves_byes_out():
    field = bell_curve(15)
    drawn = draw(field, 5, seed=1, method="random")
    ratings = {each.key: each.rating for each in field}
    assert spread(drawn.rotation, drawn.seating, ratings) == pytest.approx(spread_of(drawn, field))


def test_real_difficulty_is_what_opponents_scored_against_others():
    assert played_difficulties([(1, 2, 8, 0), (1, 3, 6, 2), (2, 3, 5, 3)]) == {1: 4, 2: 4, 3: 4}
    assert played_difficulties([(1, 2, 8, 0), (2, 3, 5, 3)]) == {1: 5, 3: 0}
