"""Starting from an earlier tournament: its events and their formats, with nobody entered."""

import datetime
from typing import Any

from django.db import transaction
from django.forms.models import model_to_dict

from seeding.formats.services.stages import apply_format, plan_of
from seeding.models import TierCriteria
from tournaments.models import Event, Organisation, Tournament
from tournaments.services.events import create_event
from tournaments.services.tournaments import create_tournament
from tournaments.services.transactions import Actor
from tournaments.sign_ups.services.terms import copy_terms

# What happened on the day is left behind.
_NOT_COPIED = ["id", "tournament", "closed_tables", "standings_held", "entries_open"]


def settings_of(event: Event) -> dict[str, Any]:
    return model_to_dict(event, exclude=_NOT_COPIED)


def copy_event(event: Event, tournament: Tournament, actor: Actor) -> Event:
    fields = settings_of(event)
    if event.starts_at:
        local = event.starts_at.astimezone(event.tournament.zone) + (tournament.date - event.tournament.date)
        fields["starts_at"] = local.replace(tzinfo=tournament.zone)
    copy = create_event(tournament, actor, **fields)
    if plans := tuple(map(plan_of, event.stages.all())):
        apply_format(copy, plans, actor)
    if criteria := TierCriteria.objects.filter(event=event).values("criteria", "wildcards_after").first():
        TierCriteria.objects.create(event=copy, **criteria)
    return copy


@transaction.atomic
def copy_tournament(
    tournament: Tournament, organisation: Organisation, actor: Actor, *, name: str, date: datetime.date
) -> Tournament:
    copy = create_tournament(
        organisation, actor, name=name, date=date, venue=tournament.venue, time_zone=tournament.time_zone
    )
    copy_terms(tournament, copy)
    for event in tournament.events.all():
        copy_event(event, copy, actor)
    return copy
