"""Remembering which scorecards are on paper."""

from collections.abc import Mapping

from hall.models import PrintedCard
from tournaments.messages import MessageType
from tournaments.models import Stage
from tournaments.services.transactions import Actor, changing

PRINTED = MessageType(
    "cards.printed", "Printed %(count)d card for %(stage)s", plural="Printed %(count)d cards for %(stage)s"
)


def note_printed(stage: Stage, actor: Actor, fingerprints: Mapping[str, str]) -> None:
    """`fingerprints` are those of the page that was printed, by each card's key: it may be out of date."""
    with changing(stage.event.tournament, actor) as change:
        PrintedCard.objects.bulk_create(
            (PrintedCard(stage=stage, key=key, fingerprint=each) for key, each in fingerprints.items()),
            update_conflicts=True,
            update_fields=["fingerprint"],
            unique_fields=["stage", "key"],
        )
        change.record(PRINTED(count=len(fingerprints), stage=stage), event=stage.event, entrants=[])
