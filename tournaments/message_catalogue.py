"""Every type of message in the project, wherever it is defined."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from django.apps import apps

from tournaments.messages import TYPES, MessageType


@cache
def message_types() -> Mapping[str, MessageType]:
    """A process may read an entry of the log without having imported the service that wrote it."""
    for app in apps.get_app_configs():
        if app.name.startswith("django."):
            continue
        for path in sorted(Path(app.path).rglob("*.py")):
            if b"MessageType(" in path.read_bytes():
                parts = path.relative_to(app.path).with_suffix("").parts
                import_module(".".join([app.name, *parts]).removesuffix(".__init__"))
    return TYPES
