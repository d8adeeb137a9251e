"""What the front is compared with. Each function is a factory for uvicorn."""

import inspect
import os
import pickle
from importlib import import_module
from pathlib import Path
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.urls import path
from django.views.decorators.cache import cache_page
from django.views.decorators.gzip import gzip_page


def bare() -> Any:
    """Sends the headers and body that the benchmark recorded, and does nothing else."""
    headers, body = pickle.loads(Path(os.environ["RECORDED_ANSWER"]).read_bytes())

    async def application(scope: Any, receive: Any, send: Any) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    return application


def cached() -> Any:
    """The standings as a plain Django view under `cache_page`, with the cache in the process's memory."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django: Any = get_wsgi_application()
    plain = inspect.unwrap(import_module("hall.phones.views.events").standings)
    view = cache_page(60)(gzip_page(import_module("tournaments.access").published(plain)))
    import_module("config.urls").urlpatterns.insert(0, path("e/<int:event>/standings/", view))
    return WSGIMiddleware(django)
