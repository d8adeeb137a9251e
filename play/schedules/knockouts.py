"""A knockout's brackets as they stand, and the choice of hammer."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from play.day.facts import Facts
from play.layout.outputs import LaidGame, LaidPool
from seeding.pairing.knockout import MatchState
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Game, Pool, Side, Stage
from tournaments.services.transactions import Actor, changing

HAMMER_CHOSEN = MessageType("hammer.chosen", "%(match)s, game %(number)s: %(name)s has the first hammer")


@dataclass(frozen=True)
class Knockout:
    pool: Pool
    laid: LaidPool

    @property
    def matches(self) -> list[MatchState]:
        """Each comes after those that feed it."""
        return self.laid.matches

    @property
    def seeds(self) -> list[int]:
        """The entrants, highest seed first."""
        return self.laid.drawn.by_seed

    def games_of(self, match: MatchState) -> list[LaidGame]:
        return [game for game in self.laid.games if game.match == match.slot.key]


def knockouts_of(stage: Stage, facts: Facts | None = None) -> list[Knockout]:
    """One for each flight that plays a bracket."""
    layout = (facts or Facts.of(stage.event, only=stage)).layout_of(stage)
    pools = zip(stage.pools.all(), layout.pools, strict=False)
    return [Knockout(pool, laid) for pool, laid in pools if laid.is_bracket and laid.seats]


def choose_hammer(game: Game, hammer: Side, actor: Actor) -> None:
    """Record which side has the first round's hammer, as the higher seed chose. The other shoots first."""
    event = game.pool.stage.event
    with changing(event.tournament, actor) as change:
        game.first_shot = Side.B if hammer == Side.A else Side.A
        waiting = Game.objects.filter(pk=game.pk, match__isnull=False).exclude(result__finished=True)
        if not waiting.update(first_shot=game.first_shot):
            raise Refusal(_("The hammer is chosen only for a knockout game that is still to be played."))
        holder = game.side_a if hammer == Side.A else game.side_b
        news = HAMMER_CHOSEN(match=game.match, number=game.number, name=holder)
        change.record(news, event=event, entrants=game.entrant_ids)
