"""What an export may show. Every export reads its event through an `Edition`."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from play.now.results import worth_showing
from play.placings.results import Results, event_results
from scoring.services.games import with_status
from scoring.services.standings import StageStandings, stage_standings
from tournaments.line_ups import load_line_ups
from tournaments.models import Entrant, Event, Game, Seat, Stage
from tournaments.names import fold


@dataclass(frozen=True)
class Edition:
    """The public's has only published stages, no hidden names, and no standings while they are held."""

    event: Event
    public: bool
    #: The ids of the players whose contact details are left out.
    withheld: Collection[int] = ()

    @cached_property
    def stages(self) -> list[Stage]:
        drawn = self.event.stages.exclude(status=Stage.Status.PLANNED)
        return [stage for stage in drawn if stage.is_public or not self.public]

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {entrant.pk: entrant for entrant in self.event.entrants.all()}

    @property
    def held(self) -> bool:
        return self.public and self.event.standings_held

    @cached_property
    def standings(self) -> list[StageStandings]:
        return [] if self.held else [stage_standings(stage) for stage in self.stages if stage.is_public]

    @cached_property
    def results(self) -> Results | None:
        return None if self.held else worth_showing(event_results(self.event))

    def seats(self, stage: Stage) -> list[Seat]:
        """In order of entry, since the order of the seats would give away the ratings."""
        seats = Seat.objects.filter(pool__stage=stage).select_related("pool")
        return list(seats.order_by("pool__position", "entrant__number"))

    def games(self, stage: Stage) -> list[Game]:
        games = Game.objects.filter(pool__stage=stage).select_related("pool", "match", "result__report")
        found = list(with_status(games).order_by("pool__position", "match_id", "number", "wave", "table"))
        for game in found:
            load_line_ups(game, self.entrants)
        return found

    def name(self, entrant_id: int) -> str:
        entrant = self.entrants[entrant_id]
        return entrant.public_name if self.public else entrant.name

    def number(self, entrant_id: int) -> int:
        return self.entrants[entrant_id].number

    @cached_property
    def players(self) -> dict[int, list[str]]:
        """Each entrant's players, for layouts that know people only by name. Namesakes gain their number."""
        names = {
            pk: [player.public_name if self.public else player.name for player in entrant.players]
            for pk, entrant in self.entrants.items()
        }
        seated = {seat.entrant_id for stage in self.stages for seat in self.seats(stage)}
        counts = Counter(fold(name) for pk in seated for name in names[pk])
        for pk, team in names.items():
            for position, name in enumerate(team):
                if counts[fold(name)] > 1:
                    team[position] = f"{name} (#{self.number(pk)}{'ab'[position] if len(team) > 1 else ''})"
        return names
