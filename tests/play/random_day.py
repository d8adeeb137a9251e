"""An organiser who does anything that the pages allow, in any order, and the truths that must survive it."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from random import Random

from django.db import transaction

from play.advancing.services.qualifying import Choices
from play.advancing.services.replacements import replace_qualifier
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.changes.services import early_finish, late_entries, tables, withdrawals
from play.corrections import effects as corrections
from play.rehearsal.autoplay import open_next, play_event, play_games
from play.rehearsal.invented import invented_score
from play.rotation.services.attendance import set_attendance
from play.rotation.services.no_shows import repair_seats, undo_repair
from play.schedules.in_play import game_reached, stage_in_play
from play.schedules.swiss import games_paired, pair_next_game, swiss_pool, unpair_last_game
from play.schedules.timetable import POLICY
from scoring.models import Report
from scoring.services.games import rules_of
from scoring.services.rulings import clear_result
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import BEST_OF_THREE, Fill, Intake, Kind, StagePlan, Take
from seeding.formats.services.stages import apply_format
from seeding.rotation.services import seating
from seeding.rotation.services.seat_plans import SeatPlan
from tests.builders import build, scores
from tests.builders.build import ACTOR
from tests.seeding.verifier import faults_in, rows_of
from tournaments.errors import Refusal
from tournaments.models import Game, Seat, Stage

FORMATS = {
    "rotation": (
        StagePlan("Rotation", Kind.ROTATION, games=3),
        StagePlan("Pools", Kind.POOLS, Intake(Take.OVERALL, 6), pools=2, fill=Fill.ALTERNATE),
        StagePlan(
            "Playoffs", Kind.KNOCKOUT, Intake(Take.EACH_POOL, 2), match=BEST_OF_THREE, final=BEST_OF_THREE
        ),
    ),
    "reseating": (StagePlan("Rotation", Kind.ROTATION, games=4),),
    "crowded": (StagePlan("Pools", Kind.POOLS, pools=3),),
    "pools": (
        StagePlan("Pools", Kind.POOLS, pools=2),
        StagePlan("Page playoff", Kind.KNOCKOUT, Intake(Take.OVERALL, 4), page=True),
    ),
    "swiss": (
        StagePlan("Swiss", Kind.SWISS, games=4, bye_points=4),
        StagePlan("Knockout", Kind.KNOCKOUT, Intake(Take.OVERALL, 7), third_place=True),
    ),
    "knockout": (StagePlan("Knockout", Kind.KNOCKOUT, third_place=True),),
    "club": (StagePlan("Round robin", Kind.POOLS, games=5),),
}


class RandomDay:
    def __init__(self, name, seed):
        self.random = Random(f"{name} {seed}")
        policy = Stage.Withdrawals.values[(seed + list(FORMATS).index(name)) % 3]
        self.name = name
        self.event = build.event(last_table=self.random.randint(*(2, 3) if name == "crowded" else (6, 8)))
        build.entrants(self.event, self.random.randint(9, 12))
        apply_format(self.event, tuple(replace(each, withdrawals=policy) for each in FORMATS[name]), ACTOR)
        open_next(self.event.stages.first(), ACTOR, self.random)
        self.done, self.reports = [], 0

    def step(self):
        """Try one thing, and say if it was done. A refusal is fair; any other exception is a fault."""
        usual = [self.score_a_game, self.score_a_round, self.score_a_round, self.withdraw, self.correct]
        changes = [self.forfeit, self.latecomer, self.stand_in, self.stay, self.close_table, self.no_show]
        moves = [self.go_on, self.go_on, self.finish_early, self.settle, self.replace_qualifier]
        undos = [self.reinstate, self.undo_forfeit, self.undo_late_entry, self.reopen, self.clear]
        undos += [self.move_as_usual, self.play_on, self.step_back, self.draw_again]
        actions = usual * 2 + changes + moves + undos
        if self.name == "reseating":
            # Little is played, so that reseating meets every other change and its undo.
            reseating = [self.no_show, self.mark_absent, self.reseat, self.turn_up, self.step_back]
            reseating += [self.withdraw, self.reinstate, self.finish_early, self.play_on]
            actions = reseating * 2 + changes + undos + [self.score_a_game, self.score_a_round]
        action = self.random.choice(actions)
        self.event.refresh_from_db()
        with suppress(Refusal):
            action()
            self.done.append(action.__name__)
            return True
        return False

    def pick(self, options):
        if not (options := list(options)):
            raise Refusal("There is nothing to choose from.")
        return self.random.choice(options)

    @property
    def stage(self):
        return stage_in_play(self.event)

    def someone(self, **filters):
        return self.pick(self.event.entrants.filter(**{"status": "confirmed", **filters}))

    def games(self):
        games = Game.objects.without_byes().filter(pool__stage__event=self.event)
        return games.order_by("pool__stage__position", "number", "side_a__number", "match__key")

    def any_score(self, game):
        return invented_score(rules_of(game.pool.stage, game.race_to), (0, 0), self.random)

    def score_a_game(self):
        game = self.pick(self.games().filter(result=None)[:6])
        scores.report(game, self.any_score(game))

    def score_a_round(self):
        play_games(self.stage, ACTOR, self.random, through=game_reached(self.event))

    def correct(self):
        game = self.pick(self.games().filter(result__finished=True))
        scores.correct(game, self.any_score(game))

    def clear(self):
        clear_result(self.pick(self.games().filter(result__finished=True)), ACTOR, reason="Wrong table")

    def withdraw(self):
        if self.event.entrants.filter(status="confirmed", stand_in=False).count() <= 7:
            raise Refusal("Enough have left.")
        withdrawals.withdraw(self.someone(), ACTOR, disqualify=self.random.random() < 0.3, reason="Left")

    def reinstate(self):
        withdrawals.reinstate(self.pick(self.event.entrants.exclude(status="confirmed")), ACTOR)

    def forfeit(self):
        withdrawals.forfeit_game(self.someone(), ACTOR)

    def undo_forfeit(self):
        withdrawals.undo_forfeit(self.pick(self.games().filter(result__report__kind="forfeit")), ACTOR)

    def latecomer(self):
        late_entries.register_late(self.event, f"Latecomer {len(self.done)}", ACTOR)

    def stand_in(self):
        late_entries.add_stand_in(self.event, ACTOR)

    def undo_late_entry(self):
        late_entries.undo_late_entry(self.someone(seats__joined_late=True), ACTOR)

    def stay(self):
        tables.stay_at_table(self.someone(), ACTOR, table=self.pick(self.event.tables))

    def move_as_usual(self):
        tables.move_as_usual(self.someone(fixed_table__isnull=False), ACTOR)

    def close_table(self):
        tables.close_table(self.event, self.pick(self.event.tables), ACTOR)

    def reopen(self):
        tables.reopen_table(self.event, self.pick(self.event.closed_tables), ACTOR)

    @property
    def rotation(self):
        return self.pick(self.event.stages.filter(kind="rotation", status="published"))

    def mark_absent(self):
        seats = Seat.objects.filter(pool__stage=self.rotation, left=False, entrant__stand_in=False)
        if len(present := seats.exclude(entrant__attendance="absent")) <= 7:
            raise Refusal("Enough are missing.")
        set_attendance(self.event, [self.pick(present).entrant_id], "absent", ACTOR)

    def reseat(self):
        repair_seats(self.rotation, ACTOR, close_tables=self.random.random() < 0.7)

    def no_show(self):
        with transaction.atomic():
            self.mark_absent()
            self.reseat()

    def turn_up(self):
        late_entries.enter_late(self.someone(seats=None), ACTOR)

    def finish_early(self):
        early_finish.finish_after(self.stage, game_reached(self.event) + self.random.randrange(2), ACTOR)

    def play_on(self):
        early_finish.play_on(self.stage, ACTOR)

    def go_on(self):
        stage = self.stage
        if stage.kind == Stage.Kind.SWISS and games_paired(swiss_pool(stage)) < stage.games:
            pair_next_game(stage, ACTOR, anyway=True)
        else:
            following = self.pick(self.event.stages.filter(position=stage.position + 1))
            play_games(stage, ACTOR, self.random)
            open_next(following, ACTOR, self.random)

    def step_back(self):
        stage = self.stage
        if stage.position > 1:
            undo_draw(stage, ACTOR)
        elif stage.kind == Stage.Kind.SWISS:
            unpair_last_game(stage, ACTOR, number=games_paired(swiss_pool(stage)))
        else:
            undo_repair(stage, ACTOR)

    @transaction.atomic
    def draw_again(self):
        stage, keep_scores, seed = self.stage, self.random.random() < 0.5, self.random.randrange(3)
        if stage.kind == Stage.Kind.ROTATION:
            seating.unpublish_seats(stage, ACTOR)
            seating.draw_seats(stage, ACTOR, seating.DrawOptions(method="random", seed=seed))
            seating.publish_seats(stage, ACTOR, keep_scores=keep_scores)
        else:
            undo_draw(stage, ACTOR)
            draw_stage(stage, ACTOR, Choices(seed), reason="No time", keep_scores=keep_scores)
        scored = self.games().filter(pool__stage=stage, result__isnull=False)
        assert keep_scores or not scored.exclude(result__report__actor=POLICY.name), "an old score came back"

    def settle(self):
        stage = self.pick(corrections.corrections_waiting(self.event))
        effect = corrections.draw_effect(stage) or corrections.bracket_effects(stage)[0]
        remedy = self.pick(corrections.Remedy)
        corrections.settle_correction(stage, remedy, ACTOR, fingerprint=effect.fingerprint)

    def replace_qualifier(self):
        replace_qualifier(self.stage, self.someone(seats__pool__stage=self.stage), ACTOR)

    def finish(self):
        self.event.refresh_from_db()
        try:
            play_event(self.event, ACTOR, self.random)
        except Refusal as refusal:
            # A Swiss field can shrink until only rematches are left. The refusal says what to do then.
            if "rematch" not in str(refusal):
                raise
            early_finish.finish_after(self.stage, games_paired(swiss_pool(self.stage)), ACTOR)
            play_event(self.event, ACTOR, self.random)

    def check(self):
        self.event.refresh_from_db()
        reports = Report.objects.filter(game__pool__stage__event=self.event).count()
        assert reports >= self.reports, "a report was destroyed"
        self.reports = reports
        for stage in self.event.stages.public():
            if stage.kind != Stage.Kind.KNOCKOUT:
                check_standings(stage)
            check_schedule(stage)


def recount(stage, left):
    """Games, points and 20s from each game's last accepted report, and the byes that each entrant has."""
    accepted = Report.objects.filter(game__pool__stage=stage, outcome="accepted").order_by("id")
    standing = {report.game_id: report.score for report in accepted}
    totals, byes = defaultdict(Counter), Counter()
    for game in Game.objects.filter(pool__stage=stage):
        score, with_leaver = standing.get(game.pk), left & set(game.entrant_ids)
        if game.is_bye or (with_leaver and (stage.withdrawals == "void" or not score)):
            byes.update(set(game.entrant_ids) - left)
        elif score:
            for entrant, points, twenties in zip(game.entrant_ids, score.points, score.twenties, strict=True):
                totals[entrant].update(games=1, points=points, twenties=twenties or 0)
    return totals, byes


def check_standings(stage):
    seats = dict(Seat.objects.filter(pool__stage=stage).values_list("entrant_id", "left"))
    totals, byes = recount(stage, {entrant for entrant, left in seats.items() if left})
    rows = stage_standings(stage).rows
    assert {row.id for row in rows} == set(seats) >= set(totals)
    for row in rows:
        # The award for a bye shows only once play has reached it.
        own, awards = totals[row.id], row.games - totals[row.id]["games"]
        assert 0 <= awards <= (byes[row.id] if stage.bye_points else 0)
        assert (row.points, row.twenties) == (
            own["points"] + awards * (stage.bye_points or 0),
            own["twenties"],
        )


def check_schedule(stage):
    games = Game.objects.without_byes().filter(pool__stage=stage)
    waiting = games.filter(result=None)
    if stage.kind == Stage.Kind.KNOCKOUT:
        matches = {(game.match_id, (game.table, game.wave), *game.entrant_ids) for game in waiting}
        busy = Counter(each for _match, *needs in matches for each in needs)
    else:
        assert [fault for pool in stage.pools.all() for fault in faults_in(rows_of(pool))] == []
        busy = Counter((game.number, game.table, game.wave) for game in waiting if game.table)
    assert not (twice := [each for each, count in busy.items() if count > 1]), f"{twice} booked twice"
    if stage.status == Stage.Status.PUBLISHED:
        assert not waiting.exclude(table__in=stage.event.tables), "a game has no open table"
        check_changes_hold(stage, games)


def check_changes_hold(stage, games):
    """No later change or undo has brought back what an earlier one ended."""
    seats = Seat.objects.filter(pool__stage=stage)
    assert not seats.filter(left=True, entrant__status="confirmed"), "someone reinstated is still gone"
    left = set(seats.filter(left=True).values_list("entrant", flat=True))
    for game in games.filter(result__report__actor=POLICY.name):
        assert set(game.entrant_ids) - {game.result.winner_id} <= left, "a forfeit outlived its withdrawal"
    if stage.finished_early:
        assert not games.filter(number__gt=stage.games), "a game that was called off is back"
    if stage.kind != Stage.Kind.ROTATION:
        return
    tables = len(stage.pools.get().tables)
    assert (stage.games_intended or stage.games) == min(SeatPlan.of(stage).draw.games, tables)
    stayers = stage.event.entrants.filter(fixed_table__in=stage.event.tables, status="confirmed")
    for game in games.filter(result=None).select_related("side_a", "side_b"):
        gone = seats.filter(entrant__in=game.entrant_ids).exclude(entrant__status="confirmed")
        assert not gone.filter(last_game__lt=game.number), "someone who has gone has a new game"
        wanted = [side.fixed_table for side in (game.side_a, game.side_b) if side in stayers]
        assert not wanted or game.table in wanted, "someone who cannot move has to"
