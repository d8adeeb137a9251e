"""The addresses that are not about a tournament."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import anyone
from api.endpoints import Endpoint


@extend_schema(exclude=True)
class Schema(Endpoint):
    @anyone
    def get(self, request: Request) -> Response:
        return Response(SpectacularAPIView.generator_class().get_schema(public=True))


@extend_schema(exclude=True)
class NoSuchRoute(Endpoint):
    @anyone
    def get(self, request: Request, rest: str = "") -> Response:
        raise NotFound(_("The API has no such route. Routes end with a slash, and /api/docs/ lists them."))

    post = put = patch = delete = get
