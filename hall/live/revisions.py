"""The names by which pages, streams and caches speak of one state of the data."""

import hashlib
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest

from tournaments.models import Entrant, Event, Installation, Tournament

Subject = Tournament | Event | Entrant

MOST_WATCHED = 50
_KEY = re.compile(r"(?:tournament|event|entrant)-[0-9]{1,18}")


def key_of(subject: Subject) -> str:
    """Such as `event-3`."""
    return f"{subject._meta.model_name}-{subject.pk}"


def keys_in(text: str) -> list[str]:
    """The well-formed keys in a list that a page sent, separated by commas."""
    return [key for key in text.split(",")[:MOST_WATCHED] if _KEY.fullmatch(key)]


@cache
def _release() -> str:
    """A fingerprint of the templates and static files, which an upgrade changes though no revision does."""
    digest = hashlib.sha256()
    folders = [*cast(Any, settings.TEMPLATES[0]["DIRS"]), *settings.STATICFILES_DIRS]
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*") if path.is_file()):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def current_era() -> str:
    """Revisions can be compared only within an era. A restore or an upgrade starts a new one."""
    return Installation.get().epoch.hex[:10] + _release()[:6]


def era_of(request: HttpRequest) -> str:
    """The current era, read once for a request."""
    if "twenties_era" not in vars(request):
        vars(request)["twenties_era"] = current_era()
    return str(vars(request)["twenties_era"])


def read_revisions(tournament: Tournament, keys: list[str]) -> dict[str, int]:
    """The revisions of those of `keys` that belong to `tournament`."""
    revisions = {key_of(tournament): tournament.revision}
    entrants = Entrant.objects.filter(event__tournament=tournament)
    for kind, rows in (("event", tournament.events.all()), ("entrant", entrants)):
        if ids := [key.partition("-")[2] for key in keys if key.startswith(kind)]:
            found = rows.filter(pk__in=ids).order_by().values_list("pk", "revision")
            revisions |= {f"{kind}-{pk}": revision for pk, revision in found}
    return revisions


def news(era: str, revisions: Mapping[str, int], keys: list[str]) -> str:
    """All that a page is ever told, by stream or by poll. What no longer exists has the revision null."""
    return json.dumps({"era": era, "revisions": {key: revisions.get(key) for key in keys}})
