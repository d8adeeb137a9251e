import pytest

from hall.paper.blanks import outline_of
from play.advancing.services.previews import preview_draw
from play.changes.services.early_finish import finish_after, play_on
from play.changes.services.effects import preview
from play.changes.services.forfeits import forfeit_game, undo_forfeit
from play.changes.services.late_entries import add_stand_in
from play.changes.services.tables import close_table
from play.changes.services.withdrawals import propose_withdrawal, reinstate, withdraw
from play.schedules.swiss import pair_next_game
from scoring.models import Report
from scoring.services.rulings import lock_stage
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import Fill, Kind, StagePlan
from tests.builders import scores
from tests.builders.build import ACTOR
from tests.builders.pools import ROUND_ROBIN, SWISS, drawn, games_in, play, row, schedule
from tournaments.errors import Refusal
from tournaments.models import AuditEntry


def totals(stage):
    rows = stage_standings(stage).rows
    return sum(each.games for each in rows if not each.left), sum(each.points for each in rows)


@pytest.mark.parametrize(
    ("policy", "others_games", "points", "byes"),
    [("byes", 22, 96, 3), ("forfeit", 25, 120, 0), ("void", 20, 80, 3)],
)
def test_someone_who_leaves_a_pool_falls_under_its_one_policy(event, policy, others_games, points, byes):
    stage, (*_, leaver) = drawn(event, 6, withdrawals=policy)
    play(stage, through=2)
    untouched = set(games_in(stage).exclude(pk__in=games_in(stage).of(leaver).filter(number__gt=2)))
    withdraw(leaver, ACTOR)
    assert untouched < set(games_in(stage))
    assert games_in(stage).of(leaver).filter(number__lte=2, result__finished=True).count() == 2
    assert sum(game.is_bye for game in games_in(stage)) == byes
    play(stage)
    last = stage_standings(stage).rows[-1]
    assert (last.id, last.rank) == (leaver.pk, None)
    assert totals(stage) == (others_games, points)


@pytest.mark.parametrize("policy", ["byes", "forfeit", "void"])
def test_undoing_a_withdrawal_brings_back_the_same_games(event, policy):
    stage, (*_, leaver) = drawn(event, 6, withdrawals=policy)
    play(stage, through=2)
    forfeit_game(leaver, ACTOR, number=4)
    before = schedule(stage)
    withdraw(leaver, ACTOR)
    reinstate(leaver, ACTOR)
    assert schedule(stage) == before
    assert row(stage, leaver).rank is not None


def test_head_to_head_leaves_out_someone_who_withdrew_on_the_same_points(event):
    stage, (a, b, c, d, e, f) = drawn(event, 6, withdrawals="forfeit")
    pool = stage.pools.get()
    # With F in the tie, B's better game against F would put B first.
    results = [(a, b, 5), (f, a, 8), (f, b, 2), (f, c, 8), (f, d, 4), (a, c, 6), (a, d, 6), (a, e, 5)]
    results += [(b, c, 5), (b, d, 4), (b, e, 4), (c, d, 4), (c, e, 4), (d, e, 4)]
    for one, other, points in results:
        scores.beat(pool, one, other, (points, 8 - points), twenties=(3 * (one == b), 0))
    withdraw(f, ACTOR, disqualify=True, reason="Went home")
    assert [(row(stage, each).points, row(stage, each).rank) for each in (a, b, f)] == [
        (22, 1),
        (22, 2),
        (22, None),
    ]


def test_a_game_whose_card_is_still_to_come_stays_in_the_schedule(event):
    stage, (*_, leaver) = drawn(event, 6)
    withdraw(leaver, ACTOR, last_game=2)
    assert [game.number for game in games_in(stage).of(leaver)] == [1, 2]


def test_a_game_left_half_played_becomes_a_bye_and_comes_back_with_its_rounds(event):
    stage, (*_, leaver) = drawn(event, 4)
    game = games_in(stage).of(leaver).first()
    scores.report(game, scores.rounds("aa", finished=False))
    withdraw(leaver, ACTOR)
    assert not games_in(stage).of(leaver).exists()
    reinstate(leaver, ACTOR)
    assert games_in(stage).get(pk=game.pk).result.score.points == (4, 0)


def test_going_home_after_the_last_game_keeps_the_rank_but_disqualification_does_not(event):
    stage, (first, *_) = drawn(event, 4)
    play(stage)
    withdraw(first, ACTOR)
    assert row(stage, first).rank is not None
    with pytest.raises(Refusal, match="Say why"):
        withdraw(first, ACTOR, disqualify=True)
    withdraw(first, ACTOR, disqualify=True, reason="Moved a disc")
    assert row(stage, first).rank is None
    assert AuditEntry.objects.first().text == f"Disqualified {first}. Moved a disc"


def test_swiss_does_not_pair_someone_who_has_left(event):
    stage, (leaver, *_) = drawn(event, 6, SWISS)
    play(stage)
    withdraw(leaver, ACTOR)
    pair_next_game(stage, ACTOR)
    second = games_in(stage).filter(number=2)
    assert (second.of(leaver).count(), second.without_byes().count(), second.count()) == (0, 2, 3)


def test_leaving_a_knockout_gives_a_walkover_that_an_undo_takes_back(event):
    stage, (top, *_, bottom) = drawn(event, 4, StagePlan("Knockout", Kind.KNOCKOUT))
    before, semifinal = schedule(stage), games_in(stage).of(top).get().match
    withdraw(top, ACTOR)
    semifinal.refresh_from_db()
    assert semifinal.winner == bottom
    reinstate(top, ACTOR)
    assert schedule(stage) == before


def test_a_forfeit_gives_the_next_game_away_and_its_undo_keeps_the_report(event):
    stage, (absent, *_) = drawn(event, 4)
    play(stage, through=1)
    game = forfeit_game(absent, ACTOR)
    opponent = game.side_a if game.side_b == absent else game.side_b
    result = games_in(stage).get(pk=game.pk).result
    assert (game.number, result.winner_id, result.points_a + result.points_b) == (2, opponent.pk, 8)
    undo_forfeit(game, ACTOR)
    assert row(stage, absent).games == 1
    assert [report.kind for report in game.reports.all()] == [Report.Kind.FORFEIT, Report.Kind.CLEARING]


def test_a_preview_shows_the_byes_and_changes_nothing(event):
    stage, (*_, leaver) = drawn(event, 4)
    before, entries = schedule(stage), AuditEntry.objects.count()
    effect = preview(propose_withdrawal(leaver))
    assert [game.is_bye for game in effect.added] == [True] * 3
    assert set(effect.called_off) == set(games_in(stage).of(leaver))
    assert (schedule(stage), AuditEntry.objects.count()) == (before, entries)


def test_nobody_leaves_a_locked_stage(event):
    stage, (leaver, *_) = drawn(event, 4)
    lock_stage(stage, ACTOR)
    with pytest.raises(Refusal, match="locked"):
        withdraw(leaver, ACTOR)
    leaver.refresh_from_db()
    assert leaver.status == "confirmed"


def test_a_walkover_stands_once_the_next_match_has_begun(event):
    stage, (top, *_) = drawn(event, 4, StagePlan("Knockout", Kind.KNOCKOUT))
    withdraw(top, ACTOR)
    play(stage, score=(10, 2))
    play(stage, score=(10, 2))
    with pytest.raises(Refusal, match="has begun"):
        reinstate(top, ACTOR)


def test_someone_who_went_home_after_an_early_finish_gets_no_games_when_play_goes_on(event):
    stage, (*_, leaver) = drawn(event, 6)
    play(stage, through=2)
    finish_after(stage, 2, ACTOR)
    withdraw(leaver, ACTOR)
    assert row(stage, leaver).rank
    play_on(stage, ACTOR)
    assert (games_in(stage).of(leaver).count(), row(stage, leaver).left) == (2, True)


def test_someone_who_went_home_after_their_last_game_keeps_their_rank_while_their_card_is_awaited(event):
    stage, (*_, leaver) = drawn(event, 4)
    withdraw(leaver, ACTOR, last_game=3)
    close_table(event, 1, ACTOR)
    assert (games_in(stage).of(leaver).count(), row(stage, leaver).left) == (3, False)


def test_the_line_between_two_classes_follows_the_number_still_playing(event):
    def cuts():
        return stage_standings(stage).pools[0].cuts

    classes = StagePlan("A and B", Kind.POOLS, pools=2, fill=Fill.BLOCKS)
    stage, (*_, leaver) = drawn(event, 7, ROUND_ROBIN, classes)
    assert cuts() == (4,)
    add_stand_in(event, ACTOR)
    withdraw(leaver, ACTOR)
    assert cuts() == (len(preview_draw(event.stages.last()).pools[0].qualifiers),) == (3,)
    assert outline_of(event.stages.last()).sizes == [3, 3]
    reinstate(leaver, ACTOR)
    assert cuts() == (4,)
    play(stage)
    withdraw(leaver, ACTOR, disqualify=True, reason="Conduct")
    assert cuts() == (3,)
