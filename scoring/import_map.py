"""Versioned addresses for the scripts that other scripts import.

`{% static %}` gives a script an address that a browser keeps for good, but its imports would be asked for
again within a minute. A page with this map can be opened with no network, and never mixes two releases.
"""

import base64
import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True)
class ImportMap:
    text: str

    @property
    def tag(self) -> SafeString:
        return format_html('<script type="importmap">{}</script>', mark_safe(self.text))

    @property
    def digest(self) -> str:
        """It changes whenever any script does."""
        return base64.b64encode(hashlib.sha256(self.text.encode()).digest()).decode()

    @property
    def policy(self) -> str:
        """A map has to be inline, so its page's content security policy names it."""
        return f"{settings.CONTENT_SECURITY_POLICY}; script-src 'self' 'sha256-{self.digest}'"


@cache
def import_map() -> ImportMap:
    folder = Path(str(finders.find("js")))
    names = sorted(path.relative_to(folder.parent).as_posix() for path in folder.rglob("*.js"))
    return ImportMap(
        json.dumps({"imports": {f"{settings.STATIC_URL}{name}": static(name) for name in names}})
    )
