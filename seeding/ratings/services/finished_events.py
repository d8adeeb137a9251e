"""Events that were finished in Twenties, as past results."""

import datetime

from seeding.models import EventRecord
from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.services.name_links import identity_of
from tournaments.models import Entrant, Organisation


def finished_events(
    organisation: Organisation, before: datetime.date = datetime.date.max
) -> dict[int, PastEvent]:
    """By event id. Of an event and its restored copies, only the newest is given."""
    records = EventRecord.objects.filter(
        event__tournament__organisation=organisation,
        event__tournament__practice=False,
        event__tournament__date__lt=before,
    )
    records = records.select_related("event__tournament").order_by("pk")
    if not records:
        return {}
    entrants = Entrant.objects.filter(event__in=records.values("pk")).values_list("pk", "player", "partner")
    players = {pk: tuple(identity_of(each) for each in ids if each) for pk, *ids in entrants}
    return {
        record.pk: PastEvent(
            record.event.tournament.name,
            record.event.tournament.date,
            tuple(PastResult(players[pk], *result) for pk, *result in record.results if pk in players),
            record.event.division,
            record.event.category,
            record.event.event_class,
        )
        for record in {each.event.uid: each for each in records}.values()
    }
