"""Which entrants the public can see, and finding one."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.models import Entrant, Seat, Stage, Tournament
from tournaments.names import search


def public_entrants(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who have a confirmed entry or have played. The waiting list is private."""
    seated = Seat.objects.filter(entrant=OuterRef("pk"), pool__stage__in=Stage.objects.public())
    return Entrant.objects.filter(
        Q(status=Entrant.Status.CONFIRMED) | Exists(seated), event__tournament=tournament
    )


@dataclass(frozen=True)
class Listing:
    """An entrant as a public search sees them, so that a hidden name cannot be confirmed by trying it."""

    entrant: Entrant

    @property
    def number(self) -> int:
        return self.entrant.number

    @property
    def search_text(self) -> str:
        if not self.entrant.hidden:
            return self.entrant.search_text
        return " ".join(player.name for player in self.entrant.players if not player.hidden)

    @property
    def detail(self) -> str:
        """What tells namesakes apart: a team's players, or a player's town."""
        if self.entrant.hidden:
            return ""
        if self.entrant.team_name:
            return " / ".join(player.name for player in self.entrant.players)
        return " / ".join(dict.fromkeys(player.town for player in self.entrant.players if player.town))


def find(tournament: Tournament, query: str) -> list[Listing]:
    entrants = public_entrants(tournament).prefetch_related("event")
    return search(map(Listing, entrants), query)


def entries_of(entrant: Entrant) -> list[Entrant]:
    """Every public entry in the tournament that shares a player with this one, itself included."""
    # A hidden player's singles would be put to a face by their partner's name.
    players = [player for player in entrant.players if not player.hidden]
    theirs = Q(player__in=players) | Q(partner__in=players) | Q(pk=entrant.pk)
    return list(public_entrants(entrant.event.tournament).filter(theirs).select_related("event"))
