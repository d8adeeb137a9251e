"""How requests are read, paged and rationed."""

import math
import time
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.parsers import JSONParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from api.models import Token

MINUTE = 60


class ObjectParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        try:
            body: object = super().parse(stream, media_type, parser_context)
        except RecursionError as error:
            raise ParseError(_("The JSON is nested too deeply.")) from error
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        return body


class AlwaysJSON(DefaultContentNegotiation):
    """The address alone decides the format, as a shared answer requires."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class Paging(LimitOffsetPagination):
    default_limit = 100
    max_limit = 1000


class CallerThrottle(BaseThrottle):
    """So many requests a minute for each token or browser, and never for an address, which a hall shares.

    It keeps a count, because DRF's own throttles copy a list of every recent request for each new one.
    """

    def allow_request(self, request: Request, view: object) -> bool:
        if not request.user.is_authenticated:
            return True
        token: object = request.auth
        caller = token.digest if isinstance(token, Token) else request.session.session_key
        key = f"api-requests.{caller}.{int(time.time() // MINUTE)}"
        cache.add(key, 0, 2 * MINUTE)
        return cache.incr(key) <= int(settings.API_REQUESTS_A_MINUTE)

    def wait(self) -> int:
        return math.ceil(MINUTE - time.time() % MINUTE)
