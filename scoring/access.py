"""Who may use the score pad: a tablet that has joined, or an account that may keep score."""

import datetime as dt
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from scoring.models import Device
from scoring.services.devices import device_with_token
from tournaments.access import Scope, actor_of, rights_of, rule
from tournaments.services.transactions import Actor

JOINED_FOR = dt.timedelta(days=7)
_COOKIE_PREFIX = "pad-"


@dataclass(frozen=True)
class Keeper:
    actor: Actor
    may_correct: bool
    device: Device | None = None
    organises: bool = False


def _cookie(tournament_id: int) -> str:
    return f"{_COOKIE_PREFIX}{tournament_id}"


def remember_device(response: HttpResponse, device: Device) -> None:
    response.set_cookie(
        _cookie(device.tournament_id),
        device.token,
        max_age=JOINED_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def devices_of(request: HttpRequest) -> list[Device]:
    """The tablets that this browser has joined as: at most one in each tournament."""
    tokens = [token for name, token in request.COOKIES.items() if name.startswith(_COOKIE_PREFIX)]
    return list(filter(None, map(device_with_token, tokens)))


def _find_keeper(request: HttpRequest, found: Scope | None) -> bool:
    if found is None:
        return False
    # The device comes first, so that a tablet lent by a signed-in organiser has only the tablet's rights.
    device = device_with_token(request.COOKIES.get(_cookie(found.tournament.pk), ""))
    if device and device.tournament_id == found.tournament.pk:
        keeper = Keeper(Actor(device.name), device.may_correct, device)
    elif (rights := rights_of(request.user, found.tournament)).score:
        keeper = Keeper(actor_of(request), rights.correct, organises=rights.organise)
    else:
        return False
    vars(request)["twenties_keeper"] = keeper
    return True


keeps_score = rule("keeps_score", _find_keeper, sign_in="scoring:join")


def keeper_of(request: HttpRequest) -> Keeper:
    """Whoever `keeps_score` let in."""
    keeper: Keeper = vars(request)["twenties_keeper"]
    return keeper
