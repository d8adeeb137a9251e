"""Static files are served under a path that changes when any of them does, so a browser keeps them for good.

A script's relative imports inherit that path. So a page opens with no network, and never mixes two releases.
"""

import hashlib
import re
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

_ANY_VERSION = re.compile(r"^/static/(v-\w+/)?")


def static_url(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(each for each in folder.rglob("*") if each.is_file()):
        digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return f"/static/v-{digest.hexdigest()[:10]}/"


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """A page from an earlier release may still be open, so its addresses work too, but are not kept."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = request.path_info
        request.path_info = _ANY_VERSION.sub(settings.STATIC_URL, asked)
        response: HttpResponseBase = super().__call__(request)
        if request.path_info != asked:
            response["Cache-Control"] = "no-cache"
        return response

    def immutable_file_test(self, path: str, url: str) -> bool:
        """The version does not cover the files of installed packages."""
        return not settings.DEBUG and any(map(Path(path).is_relative_to, settings.STATICFILES_DIRS))
