"""Quick ways to make the rows that a test needs."""

import datetime
from dataclasses import replace
from itertools import count

from django.contrib.auth.models import User

from play.day.draws import new_attempt, require_draw
from seeding.pairing.draws import DrawnPool, Pairing, Place
from tournaments.models import Entrant, Event, Organisation, Player, Role, Stage, Tournament
from tournaments.services.transactions import Actor, changing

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
    fields["plan"] = {"games": fields["games"], **fields.get("plan", {})}
    return Stage.objects.create(event=event, **fields)


def pool_in_play(event, members, games, **stage_fields):
    """A published pool whose `games` are (number, table, side A, side B), with None for an empty side."""
    Tournament.objects.filter(pk=event.tournament_id).update(published=True)
    event.tournament.published = True
    made = stage(event, **{"kind": Stage.Kind.POOLS, "games": None, **stage_fields})
    tables = sorted({table for _, table, _, _ in games if table})
    drawn = DrawnPool("A", tuple(tables), tuple(Place(each.pk) for each in members), _pairings(games))
    with changing(event.tournament, ACTOR) as change:
        new_attempt(made, [drawn], games=made.games).save()
        change.unsettle(event)
    made.refresh_from_db()
    made.event = event
    return made.pools.get()


def redraw(pool, games):
    """Undo the draw and make another, with `games` as `pool_in_play` takes them."""
    stage, drawn = pool.stage, require_draw(pool.stage).drawn[0]
    with changing(stage.event.tournament, ACTOR) as change:
        stage.draws.update(revoked=True)
        change.unsettle(stage.event)
        change.settle()
        new_attempt(stage, [replace(drawn, games=_pairings(games))]).save()
        change.unsettle(stage.event)


def _pairings(games):
    return tuple(
        Pairing(n, *((side.pk,) if side else () for side in sides), table, 1, "a")
        for n, table, *sides in games
    )
