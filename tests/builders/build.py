"""Quick ways to make the rows that a test needs."""

import datetime
from itertools import count

from django.contrib.auth.models import User

from tournaments.models import Entrant, Event, Organisation, Player, Pool, Role, Seat, Stage, Tournament
from tournaments.services.schedule import Pairing, set_schedule
from tournaments.services.transactions import Actor

ACTOR = Actor("Test")
PASSWORD = "maple-ditch-hammer"
_serial = count(1)


def user(**fields):
    return User.objects.create_user(**{"username": f"user{next(_serial)}", "password": PASSWORD, **fields})


def tournament(organiser=None, **fields):
    if "organisation" not in fields:
        known = organiser and Organisation.objects.filter(owner=organiser).first()
        fields["organisation"] = known or Organisation.objects.create(name="Elmira club", owner=organiser)
    made = Tournament.objects.create(**{"name": "Spring Open", "date": datetime.date(2027, 6, 5), **fields})
    if organiser:
        Role.objects.create(tournament=made, user=organiser, kind=Role.Kind.ORGANISER)
    return made


def event(within=None, **fields):
    fields = {"name": "Competitive Singles", "last_table": 64, **fields}
    return Event.objects.create(tournament=within or tournament(), **fields)


def entrants(event, names):
    """Enter the given names, or that many players with falling ratings."""
    rated = isinstance(names, int)
    names = [f"Player {n:03}" for n in range(1, names + 1)] if rated else list(names)
    organisation, first = event.tournament.organisation, event.entrants.count() + 1

    def players(suffix=""):
        return Player.objects.bulk_create(Player(organisation=organisation, name=n + suffix) for n in names)

    partners = players(" Junior") if event.is_doubles else [None] * len(names)
    return Entrant.objects.bulk_create(
        Entrant(event=event, number=n, player=player, partner=partner, rating=2000.0 - n if rated else None)
        for n, (player, partner) in enumerate(zip(players(), partners, strict=True), first)
    )


def stage(event, **fields):
    position = event.stages.count() + 1
    fields = {"name": "Preliminary", "kind": Stage.Kind.ROTATION, "games": 10, "position": position, **fields}
    return Stage.objects.create(event=event, **fields)


def pool_in_play(event, members, games, **stage_fields):
    """A published pool whose `games` are (number, table, side A, side B), with None for an empty side."""
    Tournament.objects.filter(pk=event.tournament_id).update(published=True)
    event.tournament.published = True
    fields = {"kind": Stage.Kind.POOLS, "status": Stage.Status.PUBLISHED, "games": None, **stage_fields}
    tables = sorted({table for _, table, _, _ in games if table})
    pool = Pool.objects.create(stage=stage(event, **fields), tables=tables)
    Seat.objects.bulk_create(Seat(pool=pool, entrant=each, position=n) for n, each in enumerate(members, 1))
    set_schedule(
        pool, [Pairing(n, a and a.pk, b and b.pk, table, first_shot="a") for n, table, a, b in games]
    )
    return pool
