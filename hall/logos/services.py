import base64
import hashlib
from typing import Any

from hall.models import Logo
from tournaments.messages import MessageType
from tournaments.models import Tournament
from tournaments.services.transactions import Actor, changing

SET = MessageType("logo.set", "Changed the logo")
REMOVED = MessageType("logo.removed", "Removed the logo")


def set_logo(tournament: Tournament, actor: Actor, png: bytes) -> None:
    """`png` comes from `as_logo`."""
    values = {"picture": base64.b64encode(png).decode(), "version": hashlib.sha256(png).hexdigest()[:16]}
    with changing(tournament, actor) as change:
        Logo.objects.update_or_create(tournament=tournament, defaults=values)
        change.record(SET())


def remove_logo(tournament: Tournament, actor: Actor) -> None:
    with changing(tournament, actor) as change:
        if Logo.objects.filter(tournament=tournament).delete()[0]:
            change.record(REMOVED())


def hand_logo_on(instance: Tournament, created: bool, **_: Any) -> None:
    """A club's new tournament starts with the logo of the one made before it."""
    others = Tournament.objects.filter(organisation=instance.organisation_id).exclude(pk=instance.pk)
    if created and (logo := Logo.objects.filter(tournament=others.order_by("pk").last()).first()):
        Logo.objects.create(tournament_id=instance.pk, picture=logo.picture, version=logo.version)
