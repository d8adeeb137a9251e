"""The past results that a tournament's ratings and tier criteria rest on."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from exchange.archives.contents import PAST_EVENT, PAST_RESULT
from seeding.engine.history import PastEvent, PastResult
from seeding.services.ratings.finished_events import finished_events
from seeding.services.ratings.history import import_history, imported_events
from seeding.services.ratings.name_matches import identity_of
from tournaments.models import Organisation, Tournament
from tournaments.services.changes import Actor

Rows = list[dict[str, Any]]


def history_rows(tournament: Tournament) -> dict[str, Rows]:
    """Earlier events that were run in Twenties go along as past results, since their games do not."""
    organisation = tournament.organisation
    names = {identity_of(pk): name for pk, name in organisation.players.values_list("pk", "name")}
    past = [each for each in imported_events(organisation).values() if each.date < tournament.date]
    past += [
        each.renamed(names.__getitem__) for each in finished_events(organisation, tournament.date).values()
    ]
    events: Rows = []
    results: Rows = []
    for number, event in enumerate(past, 1):
        events.append(
            {"id": number, **{key: value for key, value in vars(event).items() if key != "results"}}
        )
        for result in event.results:
            figures = result._asdict()
            name, *partner = figures.pop("players")
            row = {"id": len(results) + 1, "past_event": number, "name": name, "partner": "".join(partner)}
            results.append(row | figures)
    return {PAST_EVENT.label: events, PAST_RESULT.label: results}


def restore_history(
    organisation: Organisation, actor: Actor, events: Sequence[Any], results: Sequence[Any], file_name: str
) -> None:
    """Add the events that the organisation has no record of. Its own records stand."""
    by_event = defaultdict(list)
    for row in results:
        players = (row.name, row.partner) if row.partner else (row.name,)
        by_event[row.past_event_id].append(
            PastResult(players, row.place, row.pool, row.games, row.points, row.twenties)
        )
    details = [name for name in PAST_EVENT.fields if name != "id"]
    past = [
        PastEvent(results=tuple(by_event[row.pk]), **{name: getattr(row, name) for name in details})
        for row in events
    ]
    known = {
        each.identity
        for source in (imported_events, finished_events)
        for each in source(organisation).values()
    }
    import_history(
        organisation, actor, [each for each in past if each.identity not in known], file_name=file_name
    )
