from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import published
from api.endpoints import Endpoint
from api.serializers.standings import EventStandingsSerializer
from hall.public.standings import ranked_stages, shared_standings
from tournaments.access import Rights
from tournaments.models import Event


class EventStandings(Endpoint):
    @published
    @extend_schema(responses={200: EventStandingsSerializer, 304: None})
    def get(self, request: Request, event: Event) -> Response:
        """Read an event's standings.

        Everyone gets the public's version. Send the `ETag` back in `If-None-Match` to be told 304 until
        something changes.
        """
        stages = [shared_standings(stage) for stage in ranked_stages(event)]
        standings = {"revision": event.revision, "held": event.standings_held, "stages": stages}
        return Response(EventStandingsSerializer(standings, context={"rights": Rights()}).data)
