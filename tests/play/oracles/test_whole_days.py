"""An organiser who does anything that the pages allow, in any order, and can still finish the event."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from play.advancing.services.finishing import reopen_event
from play.advancing.services.qualifying import Choices
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.changes.services.early_finish import finish_after
from play.corrections import effects
from play.placings.results import event_results
from play.rehearsal.autoplay import open_next, play_event, play_next_game, play_stage
from play.rotation.services.publishing import publish_seats, unpublish_seats
from play.schedules.swiss import games_paired, pair_next_game, unpair_last_game
from seeding.rotation.services.seating import DrawOptions, draw_seats
from tests.builders.build import ACTOR
from tests.play.oracles.changes import CHANGES, Cast, correct_a_score
from tests.play.oracles.judge import THOROUGH, Judge, tried
from tests.play.oracles.situations import SITUATIONS
from tournaments.errors import Refusal

pytestmark = pytest.mark.oracle


def _first(options):
    if not (options := list(options)):
        raise Refusal("There is nothing to choose from.")
    return options[0]


def play_a_game(cast, random):
    play_next_game(cast.stage, ACTOR, random)


def go_on(cast, random):
    if cast.stage.is_paired_by_game:
        pair_next_game(cast.stage, ACTOR, anyway=True)
    else:
        following = _first(cast.event.stages.filter(status="planned"))
        play_stage(cast.stage, ACTOR, random)
        open_next(following, ACTOR, random)


def step_back(cast, random):
    stage = cast.stage
    if stage.declared_final:
        reopen_event(cast.event, ACTOR)
    elif stage.position > 1:
        undo_draw(stage, ACTOR)
    else:
        unpair_last_game(stage, ACTOR, number=games_paired(stage))


def draw_again(cast, random):
    stage, keep, number = cast.stage, random.random() < 0.7, random.randrange(3)
    if stage.has_colours:
        unpublish_seats(stage, ACTOR)
        draw_seats(stage, ACTOR, DrawOptions(method="random", seed=number))
        publish_seats(stage, ACTOR, keep_scores=keep)
    else:
        undo_draw(stage, ACTOR)
        draw_stage(stage, ACTOR, Choices(number), reason="No time", keep_scores=keep)


def settle_a_correction(cast, random):
    # Few corrections change who qualified, so several are made.
    for skipped in range(4 if cast.stage.position > 1 else 0):
        if not effects.corrections_waiting(cast.event):
            correct_a_score(replace(cast, played=cast.played[skipped:]))
    stage = _first(effects.corrections_waiting(cast.event))
    effect = effects.draw_effect(stage) or effects.bracket_effects(stage)[0]
    remedy = random.choice(list(effects.Remedy))
    effects.settle_correction(stage, remedy, ACTOR, fingerprint=effect.fingerprint)


def finish(cast, random):
    try:
        play_event(cast.event, ACTOR, random)
    except Refusal as refusal:
        # A Swiss field can shrink until only rematches are left. The refusal says what to do then.
        if "rematch" not in str(refusal):
            raise
        finish_after(cast.stage, games_paired(cast.stage), ACTOR)
        play_event(cast.event, ACTOR, random)


MOVES = [play_a_game, go_on, step_back, draw_again, settle_a_correction, finish]
_RANDOM = st.integers(0, 99).map(Random)


class Organiser(RuleBasedStateMachine):
    def __init__(self, judges, succeeded, earlier):
        super().__init__()
        self.judges, self.succeeded, self.undos, self.stack = judges, succeeded, [], ExitStack()
        # Choices rest only on earlier runs and on this day, so that a failing day can be played again.
        self.done = earlier.copy()

    @initialize(name=st.sampled_from(list(SITUATIONS)))
    def begin(self, name):
        self.judge = self.judges[name]
        self.judge.random.seed(len(name))
        self.stack.enter_context(tried())

    def cast(self, random):
        cast = Cast.of(self.judge.event)
        return replace(
            cast,
            people=random.sample(cast.people, len(cast.people)),
            played=random.sample(cast.played, len(cast.played)),
        )

    def in_turn(self, actions):
        """The first few, after any that has never succeeded. Some can in few situations."""
        untried = [each for each in actions[3:] if not self.done[each.__name__]]
        return sorted([*actions[:3], *untried], key=lambda each: self.done[each.__name__])

    def do(self, action, *arguments):
        made = self.judge.step(action, *arguments)
        for counts in (self.done, self.succeeded):
            counts[action.__name__] += bool(made)
        return made

    @rule(changes=st.permutations(CHANGES), random=_RANDOM)
    def change(self, changes, random):
        cast = self.cast(random)
        if cast.event.entrants.filter(status="confirmed", stand_in=False).count() <= 4:
            return
        for change in self.in_turn(changes):
            if undo := self.do(change, cast):
                self.undos.append(undo)
                break

    @rule(index=st.integers(0, 3))
    def undo(self, index):
        if self.undos:
            self.succeeded["undo"] += bool(self.judge.step(self.undos.pop(index % len(self.undos))))

    @rule(moves=st.permutations(MOVES), random=_RANDOM)
    def move(self, moves, random):
        cast = self.cast(random)
        for move in self.in_turn(moves):
            if self.do(move, cast, random):
                break

    def teardown(self):
        with self.stack:
            if not hasattr(self, "judge"):
                return
            cast = Cast.of(self.judge.event)
            finish(cast, Random(0))
            self.judge.check_reference()
            results = event_results(cast.event)
            placed = [each.entrant.pk for each in results.placings]
            stayed = cast.event.entrants.filter(status="confirmed", stand_in=False, seats__left=False)
            assert (results.final, results.placings[0].place, len(placed)) == (True, 1, len(set(placed)))
            assert {each.pk for each in stayed} <= set(placed)


def test_whatever_the_organiser_does_the_oracles_hold_and_the_event_can_be_finished(db):
    judges = {name: Judge(situation.build()) for name, situation in SITUATIONS.items()}
    wanted, succeeded = {"undo", *(each.__name__ for each in (*CHANGES, *MOVES))}, Counter()
    how = settings(
        max_examples=300 if THOROUGH else 15,
        stateful_step_count=12,
        derandomize=False,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    # A run that never made one of the changes has shown nothing about it, so another follows.
    for number in range(12):
        organiser = partial(Organiser, judges, succeeded, succeeded.copy())
        run_state_machine_as_test(seed(number)(organiser), settings=how)
        if number and wanted <= set(+succeeded):
            break
    assert wanted <= set(+succeeded)
