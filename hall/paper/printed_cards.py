"""Remembering which scorecards are on paper."""

from collections.abc import Mapping

from django.utils.translation import ngettext

from hall.models import PrintedCard
from tournaments.models import Stage
from tournaments.services.transactions import Actor, changing


def note_printed(stage: Stage, actor: Actor, fingerprints: Mapping[str, str]) -> None:
    """`fingerprints` are those of the page that was printed, by each card's key: it may be out of date."""
    with changing(stage.event.tournament, actor) as change:
        PrintedCard.objects.bulk_create(
            (PrintedCard(stage=stage, key=key, fingerprint=each) for key, each in fingerprints.items()),
            update_conflicts=True,
            update_fields=["fingerprint"],
            unique_fields=["stage", "key"],
        )
        count = len(fingerprints)
        text = ngettext(
            "Printed %(count)d card for %(stage)s", "Printed %(count)d cards for %(stage)s", count
        )
        change.record(
            "cards.printed", text % {"count": count, "stage": stage}, event=stage.event, entrants=[]
        )
