"""Keying paper cards, as the server sees it."""

import pytest
from django.urls import reverse

from play.advancing.services.stage_draws import draw_stage
from play.schedules.swiss import pair_next_game
from play.scorekeeping.saving_cards import Doubtful, save_card
from scoring.engine.scores import Score
from scoring.forms.desk import CardForm
from scoring.models import Dispute, Report, Result
from scoring.services.desk.cards import card_of, lacking_twenties, pile_of
from scoring.services.desk.checks import Keying
from scoring.services.rulings import clear_result, lock_stage, record_forfeit, rule_on_dispute
from tests.builders import build, pools
from tests.builders.build import ACTOR
from tests.builders.scores import report
from tests.builders.stages import TOP_FOUR, falling, game_of, preliminary
from tournaments.errors import Refusal
from tournaments.models import AuditEntry, Event, Game


def key(stage, entrant, *games, token="first", totals=(), **options):
    """Key (points, 20s) down a card, with None for a game left empty."""
    lines = zip(card_of(stage, entrant).played, games, strict=False)
    scores = {line.game.pk: Score((each[0], 8 - each[0]), (each[1], None)) for line, each in lines if each}
    return save_card(stage, entrant, ACTOR, Keying(token, scores, *totals), **options)


def insist(*card, **options):
    """Key a card, and save it in spite of its doubts. Returns their messages."""
    with pytest.raises(Doubtful) as raised:
        key(*card, **options)
    seen = [doubt.message for doubt in raised.value.doubts]
    key(*card, seen=seen, **options)
    return seen


def send(client, stage, entrant, game, by="totals", seen="", **cells):
    data = {f"{game.pk.hex}-{name}": value for name, value in cells.items()}
    address = reverse("play:send_card", args=[stage.pk])
    return client.post(address, {"entrant": entrant.pk, "token": "t", "by": by, "seen": seen, **data})


def test_two_cards_that_agree_give_one_result_with_both_sides_twenties(pool, four, game):
    key(pool.stage, four[1], (2, 4))
    key(pool.stage, four[0], (6, 9))

    assert Result.objects.get(game=game).score == Score((6, 2), (9, 4))
    assert not Dispute.objects.exists()


def test_a_second_card_that_differs_is_held_whole_until_that_has_been_seen(pool, four):
    key(pool.stage, four[1], (2, 4))

    with pytest.raises(Doubtful, match=r"you typed 5–3, but the card of Bo Kim \(#2\) gives 6–2"):
        key(pool.stage, four[0], (5, 9), (4, 1), seen=["Some other doubt"])

    assert Report.objects.count() == 1


def test_a_second_card_saved_as_typed_is_a_dispute_and_the_result_stands(pool, four, game):
    key(pool.stage, four[1], (2, 4))
    insist(pool.stage, four[0], (5, 9), may_correct=True)

    assert Result.objects.get(game=game).score.points == (6, 2)
    assert Dispute.objects.get().report.card == four[0]


def test_a_wrong_written_total_is_queried_and_logged_while_the_games_count(pool, four):
    doubts = insist(pool.stage, four[0], (8, 1), (6, 2), (4, 3), totals=(8, 6))

    assert doubts == ["The points add up to 18, but the written total is 8."]
    assert Result.objects.count() == 3
    assert AuditEntry.objects.get(action="card.total_differs").text.endswith(doubts[0])


def test_the_sum_takes_in_games_keyed_earlier_and_forfeits(pool, four):
    key(pool.stage, four[0], (5, 2))
    record_forfeit(Game.objects.of(four[0]).get(number=2), ACTOR, by=[four[2]])

    assert key(pool.stage, four[0], None, None, (3, 1), token="second", totals=(16, 3)).stored == 1


def test_a_card_sent_or_keyed_twice_counts_once(pool, four):
    stored = [key(pool.stage, four[0], (6, 9), (4, 4), token=token).stored for token in "aab"]

    assert (stored, Report.objects.count()) == ([2, 0, 0], 2)


def test_a_late_resend_does_not_undo_a_later_keying(pool, four, game):
    key(pool.stage, four[0], (6, 9))
    insist(pool.stage, four[0], (5, 9), token="second", may_correct=True)

    assert key(pool.stage, four[0], (6, 9), may_correct=True).stored == 0
    assert Result.objects.get(game=game).score.points == (5, 3)


@pytest.mark.parametrize(("may_correct", "twenties", "disputes"), [(True, (7, 4), 0), (False, (9, 4), 1)])
def test_keying_a_card_again_mends_a_slip_only_with_the_right_to_correct(
    pool, four, game, may_correct, twenties, disputes
):
    key(pool.stage, four[0], (6, 9))
    key(pool.stage, four[1], (2, 4))

    insist(pool.stage, four[0], (6, 7), token="second", may_correct=may_correct)

    assert (Result.objects.get(game=game).score.twenties, Dispute.objects.count()) == (twenties, disputes)


def test_keying_a_card_again_never_overrules_the_opponents_card(pool, four, game):
    key(pool.stage, four[0], (6, 9))
    key(pool.stage, four[1], (2, 4))

    insist(pool.stage, four[0], (8, 9), token="second", may_correct=True)

    assert (Result.objects.get(game=game).score.points, Dispute.objects.count()) == ((6, 2), 1)


@pytest.mark.parametrize("may_correct", [False, True])
def test_a_card_keyed_again_withdraws_what_it_said_before(pool, four, game, may_correct):
    key(pool.stage, four[0], (6, 9))
    insist(pool.stage, four[1], (3, 4))
    insist(pool.stage, four[1], (4, 4), token="second", may_correct=may_correct)
    assert [str(each.report.score) for each in Dispute.objects.filter(settled_by=None)] == ["4–4"]

    key(pool.stage, four[1], (2, 5), token="third", may_correct=may_correct)

    assert not Dispute.objects.filter(settled_by=None).exists()
    assert Result.objects.get(game=game).score == Score((6, 2), (9, 5))


def test_mending_the_first_card_counts_the_twenties_of_the_card_that_disputed_it(pool, four, game):
    key(pool.stage, four[0], (6, 9))
    insist(pool.stage, four[1], (3, 4))
    insist(pool.stage, four[0], (5, 9), token="second", may_correct=True)

    assert Result.objects.get(game=game).score == Score((5, 3), (9, 4))


def test_a_ruling_takes_a_cards_twenties_from_its_latest_keying(pool, four, game):
    key(pool.stage, four[0], (6, 9))
    insist(pool.stage, four[1], (3, 14))
    insist(pool.stage, four[1], (3, 4), token="second")
    rule_on_dispute(game, ACTOR, uphold=game.reports.first().pk)

    assert Result.objects.get(game=game).score == Score((6, 2), (9, 4))


def test_a_cleared_game_is_awaited_and_can_be_keyed_again(pool, four, game):
    key(pool.stage, four[0], (6, 9), (4, 4), (1, 0))
    assert [each.entrant for each in pile_of(pool.stage).to_come] == four[1:]

    clear_result(game, ACTOR, reason="Wrong card")

    awaited = pile_of(pool.stage).to_come[0]
    assert (awaited.entrant, awaited.keyed, awaited.games) == (four[0], 2, 3)
    assert key(pool.stage, four[0], (6, 9), token="second").stored == 1


def test_twenties_are_lacking_until_their_owners_card_is_keyed(pool, four):
    report(Game.objects.of(four[0]).get(number=3), (4, 4), twenties=(2, 5))
    key(pool.stage, four[0], (6, 9), (4, 4), (4, 2))
    assert lacking_twenties(pool.stage) == four[1:3]

    key(pool.stage, four[1], (2, None))

    assert lacking_twenties(pool.stage) == [four[2]]


def test_once_every_game_has_a_result_the_cards_with_missing_twenties_come_first(pool, four):
    key(pool.stage, four[0], None, None, (4, 2))
    assert [each.entrant for each in pile_of(pool.stage).to_come] == four
    for game in Game.objects.filter(result=None):
        report(game, (4, 4), twenties=(2, 5))

    assert [each.entrant for each in pile_of(pool.stage).to_come] == [four[3], *four[:3]]


def test_a_forfeit_leaves_no_card_to_wait_for(pool, four, game):
    record_forfeit(game, ACTOR, by=[four[1]])
    key(pool.stage, four[0], None, (4, 4), (1, 0))

    assert pile_of(pool.stage).keyed == 1


def test_a_card_that_differs_throughout_may_be_someone_elses(pool, four):
    key(pool.stage, four[0], (6, 9), (4, 4), (1, 0))

    with pytest.raises(
        Doubtful, match=r"^3 games differ. Is this really the card of Ann Lee \(#1\), in Comp"
    ):
        key(pool.stage, four[0], (5, 9), (3, 4), (2, 0), token="second")


def test_a_card_that_would_change_the_next_draw_says_so_first_and_then_leads_there(organiser_client, event):
    first, second = preliminary(event, falling(8), TOP_FOUR, missing=[1])
    draw_stage(second, ACTOR, reason="The card is lost")
    game, reports = game_of(first, 1), Report.objects.count()

    queried = send(organiser_client, first, game.side_a, game, points=8)
    (doubt,) = queried.context["doubts"]
    assert "This would change Top 4. Player 001 (#1) qualifies instead of Player 006 (#6)." in doubt.message
    assert Report.objects.count() == reports

    saved = send(organiser_client, first, game.side_a, game, seen=doubt.message, points=8)
    assert reverse("play:corrections", args=[second.pk]) in saved.text
    assert Result.objects.get(game=game).points_a == 8


def test_a_locked_stage_takes_no_card(pool, four):
    lock_stage(pool.stage, ACTOR)

    with pytest.raises(Refusal, match="locked"):
        key(pool.stage, four[0], (6, 9))


def test_a_swiss_card_is_keyed_a_game_at_a_time_and_may_total_its_bye(event):
    stage, entrants = pools.drawn(event, 5, pools.SWISS)
    resting = next(each for each in entrants if not card_of(stage, each).played)
    pools.play(stage)
    pair_next_game(stage, ACTOR)

    assert key(stage, resting, (6, 1), totals=(10, 1)).stored == 1


def test_rounds_that_differ_are_shown_although_the_totals_agree(organiser_client, pool, four, game):
    report(game, "aabb")

    answer = send(
        organiser_client, pool.stage, four[1], game, "rounds", points1=2, points2=2, points3=0, points4=0
    )

    assert "you typed rounds 2, 2, 0, 0, but the result is rounds 0 (0), 0 (0), 2 (0), 2 (0)" in answer.text


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"points": "9", "twenties": "31"}, "Game 1, points: give a whole number from 0 to 8."),
        ({"points": "x", "twenties": "31"}, "Game 1, points: give a whole number from 0 to 8."),
        ({"twenties": "31"}, "Game 1, points: this is empty."),
    ],
)
def test_a_bad_figure_is_named_and_nothing_typed_is_lost(organiser_client, pool, four, game, cells, cause):
    answer = send(organiser_client, pool.stage, four[0], game, **cells)

    assert cause in answer.text
    assert 'value="31"' in answer.text
    assert not Report.objects.exists()


def test_a_traditional_card_takes_both_totals(organiser_client, tournament):
    event = build.event(tournament, rule_set="traditional")
    ann, bo = build.entrants(event, 2)
    pool = build.pool_in_play(event, [ann, bo], [(1, 1, ann, bo)])

    short = send(organiser_client, pool.stage, bo, pool.games.get(), points=95, against=60)
    send(organiser_client, pool.stage, bo, pool.games.get(), points=105, against=60, twenties=2)

    assert "Game 1: Neither side has reached 100." in short.text
    assert Result.objects.get().score == Score((60, 105), (None, 2))


def test_a_figure_for_someone_elses_game_is_not_saved(organiser_client, pool, four, game):
    answer = send(organiser_client, pool.stage, four[2], game, points=6)

    assert "will not be saved" in answer.text
    assert not Report.objects.exists()


def test_someone_with_no_role_cannot_key_a_card(client, pool, four, game):
    client.force_login(build.user())

    assert send(client, pool.stage, four[0], game, points=6).status_code == 403


def test_the_desk_links_to_the_events_of_its_time_slot_in_any_letter_case(organiser_client, tournament):
    own, alongside, later = (
        build.event(tournament, name=f"Event {number}", time_slot=slot)
        for number, slot in enumerate(["Morning", "morning", "Afternoon"])
    )
    pools.drawn(own, 4)
    page = organiser_client.get(reverse("play:desk", args=[own.pk])).text
    linked = [reverse("play:desk", args=[each.pk]) in page for each in (alongside, later)]
    assert linked == [True, False]


def test_a_card_that_shows_a_forfeits_smaller_award_does_not_dispute_it(pool, four, game):
    Event.objects.update(forfeit_points=6)
    record_forfeit(game, ACTOR, by=[four[1]])
    card = card_of(pool.stage, four[0])
    forfeited, played = (line.game.pk for line in card.played[:2])
    typed = {"token": "t", f"{forfeited.hex}-points": 6, f"{played.hex}-points": 5, "points": 11}
    form = CardForm(typed, card, by_rounds=False)
    assert form.is_valid()
    assert save_card(pool.stage, four[0], ACTOR, form.keying).stored == 1
