"""Which entrants the public can see, and finding one."""

from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.models import Entrant, Event, Player, Seat, Stage, Tournament
from tournaments.names import fold, search

_SEATED = Seat.objects.filter(entrant=OuterRef("pk"), pool__stage__in=Stage.objects.public())
_PUBLIC_ENTRANTS = Entrant.objects.filter(Q(status=Entrant.Status.CONFIRMED) | Exists(_SEATED))


def public_entrants(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who have a confirmed entry or have played. The waiting list is private."""
    return _PUBLIC_ENTRANTS.filter(event__tournament=tournament)


@dataclass(frozen=True)
class Listing:
    """An entrant as a public search sees them, so that a hidden name cannot be confirmed by trying it."""

    entrant: Entrant
    #: The players to look at.
    players: list[Player]
    #: The events of their teams, which their page covers too.
    also_in: list[Event] = field(default_factory=list)

    @property
    def number(self) -> int:
        return self.entrant.number

    @property
    def search_text(self) -> str:
        if self.entrant.hidden:
            return " ".join(player.name for player in self.players if not player.hidden)
        return " ".join([self.entrant.team_name, *(f"{each.name} {each.town}" for each in self.players)])

    @property
    def detail(self) -> str:
        """What tells namesakes apart: a team's players, or a player's town."""
        if self.entrant.hidden:
            return ""
        if self.entrant.team_name:
            return " / ".join(player.name for player in self.entrant.players)
        return " / ".join(dict.fromkeys(player.town for player in self.entrant.players if player.town))


def find(tournament: Tournament, query: str) -> list[Listing]:
    """By number, or else by name. Someone who plays singles and doubles is listed once."""
    entrants = public_entrants(tournament).prefetch_related("event")
    found = search((Listing(each, each.players) for each in entrants), query)
    if fold(query).removeprefix("#").isdecimal():
        return found
    singles = {each.entrant.player: each for each in found if not each.entrant.partner}
    listed = []
    for each in found:
        alone = [singles[player] for player in each.players if player in singles and each.entrant.partner]
        for listing in alone:
            listing.also_in.append(each.entrant.event)
        others = Listing(each.entrant, [player for player in each.players if player not in singles])
        if not alone or search([others], query):
            listed.append(each)
    return sorted(listed, key=lambda each: fold(each.entrant.public_name))


def entries_of(entrant: Entrant) -> list[Entrant]:
    """Every public entry in the tournament that shares a player with this one, itself included."""
    # A hidden player's singles would be put to a face by their partner's name.
    players = [player.pk for player in entrant.players if not player.hidden]
    theirs = Q(player__in=players) | Q(partner__in=players) | Q(pk=entrant.pk)
    return list(public_entrants(entrant.event.tournament).filter(theirs).select_related("event"))
