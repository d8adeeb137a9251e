"""Sign-ups in one line."""

from tests.builders import build
from tournaments.models import Tournament
from tournaments.sign_ups.places import places_of
from tournaments.sign_ups.services.signing_up import sign_up
from tournaments.sign_ups.wishes import Person, Wishes


def open_event(tournament, name="Singles", **fields):
    Tournament.objects.filter(pk=tournament.pk).update(published=True)
    tournament.published = True
    return build.event(tournament, **{"name": name, "time_slot": name, "entries_open": True, **fields})


def signed_up(event, name, partner="", email=None, **described):
    """From an address such as ann@example.org."""
    person = Person(name, events={event.pk: partner}, **described)
    email = email or f"{name.split()[0].lower()}@example.org"
    return sign_up(event.tournament, Wishes([person], email), origin="http://testserver")


def standing(made):
    return [(each.names, each.event.name, each.position or each.status) for each in places_of(made)]


def entered(event, status="confirmed"):
    return [each.name for each in event.entrants.filter(status=status)]
