"""The addresses that are not about a tournament."""

from functools import cache
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import anyone
from api.endpoints import Endpoint


@cache
def openapi_document() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@extend_schema(exclude=True)
class Schema(Endpoint):
    @anyone
    def get(self, request: Request) -> Response:
        return Response(openapi_document())


@extend_schema(exclude=True)
class NoSuchRoute(Endpoint):
    @anyone
    def get(self, request: Request, rest: str = "") -> Response:
        raise NotFound(_("The API has no such route. Routes end with a slash, and /api/docs/ lists them."))

    post = put = patch = delete = get
