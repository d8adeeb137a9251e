from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import anyone, organiser, published
from api.endpoints import Endpoint
from api.filters import EventFilter
from api.serializers.events import EventSerializer, NewEventSerializer
from api.serializers.formats import FormatSerializer, PresetSerializer
from seeding.formats.engine.presets import PRESETS
from seeding.formats.engine.settings import plan_as_sent
from seeding.formats.services.programmes import add_event
from seeding.formats.services.stages import apply_format, format_of
from tournaments.models import Event, Tournament
from tournaments.services.events import delete_event, edit_event


class Events(Endpoint):
    queryset = Event.objects.none()
    filter_backends = [DjangoFilterBackend]
    filterset_class = EventFilter

    @anyone
    @extend_schema(responses=EventSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the published events and your own, oldest first."""
        events = Event.objects.filter(tournament__in=self.caller.visible_tournaments())
        return self.page(EventSerializer, events.select_related("tournament").order_by("pk"))


class TournamentEvents(Endpoint):
    @published
    @extend_schema(responses=EventSerializer(many=True))
    def get(self, request: Request, tournament: Tournament) -> Response:
        """List a tournament's events, oldest first."""
        return self.page(EventSerializer, tournament.events.order_by("pk"))

    @organiser
    @extend_schema(
        operation_id="post_new_event", request=NewEventSerializer, responses={201: EventSerializer}
    )
    def post(self, request: Request, tournament: Tournament) -> Response:
        """Add an event, with the format of a preset."""
        event = add_event(tournament, actor=self.actor, **self.read(NewEventSerializer))
        return self.afresh(EventSerializer, event, 201)


class OneEvent(Endpoint):
    @published
    @extend_schema(responses=EventSerializer)
    def get(self, request: Request, event: Event) -> Response:
        """Read an event."""
        return self.answer(EventSerializer, event)

    @organiser
    @extend_schema(request=EventSerializer, responses=EventSerializer)
    def patch(self, request: Request, event: Event) -> Response:
        """Change an event."""
        edit_event(event, self.actor, **self.read(EventSerializer, partial=True))
        return self.afresh(EventSerializer, event)

    @organiser
    @extend_schema(responses={204: None})
    def delete(self, request: Request, event: Event) -> Response:
        """Delete an event and everything in it."""
        delete_event(event, self.actor)
        return Response(status=204)


class Presets(Endpoint):
    @anyone
    @extend_schema(responses=PresetSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the formats that an event can start from."""
        return self.page(PresetSerializer, [{"key": key, **vars(preset)} for key, preset in PRESETS.items()])


class EventFormat(Endpoint):
    @organiser
    @extend_schema(responses=FormatSerializer)
    def get(self, request: Request, event: Event) -> Response:
        """Read an event's format."""
        return self.answer(FormatSerializer, {"stages": format_of(event)})

    @organiser
    @extend_schema(request=FormatSerializer, responses=FormatSerializer)
    def put(self, request: Request, event: Event) -> Response:
        """Set an event's format.

        Stages that have been drawn must be sent back as they are.
        """
        plans = tuple(map(plan_as_sent, self.read(FormatSerializer)["stages"]))
        apply_format(event, plans, self.actor)
        return self.get(request, event)
