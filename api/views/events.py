from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import anyone
from api.endpoints import Endpoint
from api.filters import EventFilter
from api.serializers.events import EventSerializer
from tournaments.models import Event


class Events(Endpoint):
    serializer_class = EventSerializer
    filterset_class = EventFilter

    def get_queryset(self) -> QuerySet[Event]:
        events = Event.objects.filter(tournament__in=self.caller.visible_tournaments())
        return events.select_related("tournament").order_by("pk")

    @anyone
    @extend_schema(responses=EventSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the events, oldest first."""
        return self.page()
