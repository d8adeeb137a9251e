"""What restoring an archive would add."""

from collections import Counter
from dataclasses import dataclass

from exchange.archives.contents import PLAYER, TOURNAMENT
from exchange.archives.reading import read_archive
from exchange.archives.restoring import known_players, original_of
from tournaments.models import Event, Organisation, Tournament


@dataclass(frozen=True)
class ArchivedEvent:
    event: Event
    entrants: int
    results: int


@dataclass(frozen=True)
class ArchivePreview:
    """Only `original` is in the database."""

    tournament: Tournament
    events: list[ArchivedEvent]
    new_players: int
    known_players: int
    #: The organisation's tournament of the same name and date.
    original: Tournament | None


def preview_archive(content: bytes, organisation: Organisation) -> ArchivePreview:
    tables = read_archive(content)
    (tournament,), players = tables[TOURNAMENT.label], tables[PLAYER.label]
    entrants = Counter(each.event_id for each in tables["tournaments.entrant"])
    event_of = {each.pk: each.event_id for each in tables["tournaments.entrant"]}
    games = {each.pk: each for each in tables["tournaments.game"]}
    scored = (games[each.game_id] for each in tables["scoring.result"])
    results = Counter(event_of.get(game.side_a_id) for game in scored if not game.retired)
    events = [
        ArchivedEvent(each, entrants[each.pk], results[each.pk]) for each in tables["tournaments.event"]
    ]
    if tournament.practice:
        return ArchivePreview(tournament, events, len(players), 0, None)
    known = len(known_players(players, organisation))
    return ArchivePreview(
        tournament, events, len(players) - known, known, original_of(tournament, organisation)
    )
