"""Addresses for static files that change when the files do, with no build step."""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


@cache
def _version(name: str) -> str:
    found = finders.find(name)
    if not isinstance(found, str) or not Path(found).is_file():
        return ""
    return "?v=" + hashlib.sha256(Path(found).read_bytes()).hexdigest()[:10]


class VersionedStaticFiles(StaticFilesStorage):
    """The front tells browsers to keep such an address for good."""

    def url(self, name: str | None) -> str:
        return super().url(name) + _version(name or "")
