from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import anyone, published
from api.endpoints import Endpoint
from api.serializers.seasons import SeasonSerializer, SeasonTableSerializer
from results.models import Season
from results.seasons.services import season_table


class Seasons(Endpoint):
    @anyone
    @extend_schema(responses=SeasonSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the published seasons, oldest first."""
        return self.page(SeasonSerializer, Season.objects.filter(published=True).order_by("pk"))


class SeasonStandings(Endpoint):
    @published
    @extend_schema(responses=SeasonTableSerializer)
    def get(self, request: Request, season: int) -> Response:
        """Read a season's table, as the public sees it."""
        found = get_object_or_404(Season, pk=season, published=True)
        return self.answer(SeasonTableSerializer, season_table(found, public=True))
