"""Fitting scorecards and brackets to paper. The sizes go with those in static/css/paper.css."""

from dataclasses import dataclass

from hall.public.brackets import Drawing
from scoring.engine.match_rules import MatchRule
from scoring.engine.matches import game_rules
from scoring.services.games import rules_of
from tournaments.models import Stage

ROWS_ON_HALF_A_SHEET = 12
ROWS_ON_A_SHEET = 28
# With more rounds than this, points and 20s share a column.
ROUNDS_WITH_TWO_BOXES = 6
# Room for a traditional game, which has no set number of rounds.
OPEN_ROUNDS = 10
# Room for a level game to go on, and more for a Wimbledon finish.
EXTRA_ROUNDS = 2
WIMBLEDON_ROUNDS = 6
PLACE_MATCHES_A_PAGE = 12
BRACKET_STEPS_ACROSS = 4


@dataclass(frozen=True)
class Boxes:
    """The columns in which a game's rounds are written."""

    rounds: range

    @property
    def shared(self) -> bool:
        return len(self.rounds) > ROUNDS_WITH_TWO_BOXES

    @property
    def lines(self) -> int:
        """How many lines of writing a game takes."""
        return 2 if self.shared else 1

    @property
    def columns(self) -> range:
        return range(len(self.rounds) * (1 if self.shared else 2))


def boxes_for(stage: Stage, rule: MatchRule | None = None) -> Boxes:
    rules = game_rules(rules_of(stage), rule, rule.best_of) if rule else rules_of(stage)
    if rules.is_traditional:
        rounds = OPEN_ROUNDS
    elif rules.target:
        # A race that is level all the way needs a round for each point, and then one to decide it.
        rounds = rules.target + 1
    else:
        rounds = rules.rounds + EXTRA_ROUNDS * (rules.needs_winner and not rules.shootout_after)
    return Boxes(range(1, rounds + WIMBLEDON_ROUNDS * rules.wimbledon + 1))


def bracket_pages(drawings: list[Drawing]) -> list[tuple[str, list[Drawing]]]:
    """Each flight's name, if there are several, and its pages. Later pages repeat the last step shown."""
    flights = []
    for drawing in drawings:
        steps, pages = len(drawing.columns), []
        for start in range(0, max(steps - 1, 1), BRACKET_STEPS_ACROSS - 1):
            pages += drawing.parts(min(BRACKET_STEPS_ACROSS, steps - start), start)
        pages += drawing.place_pages(PLACE_MATCHES_A_PAGE)
        flights.append((drawing.bracket.pool.name if len(drawings) > 1 else "", pages))
    return flights
