from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import organiser
from api.endpoints import Endpoint
from api.serializers.tablets import TabletSerializer
from scoring.services.devices import add_device, edit_device, renew_code, revoke_device
from tournaments.models import Tournament


class Tablets(Endpoint):
    @organiser
    @extend_schema(responses=TabletSerializer(many=True))
    def get(self, request: Request, tournament: Tournament) -> Response:
        """List a tournament's tablets, with each one's last contact and unsent reports."""
        return self.page(TabletSerializer, tournament.devices.all())

    @organiser
    @extend_schema(request=TabletSerializer, responses={201: TabletSerializer})
    def post(self, request: Request, tournament: Tournament) -> Response:
        """Add a tablet that keeps score for a range of tables."""
        device = add_device(tournament, self.actor, **self.read(TabletSerializer))
        return self.answer(TabletSerializer, device, 201)


class OneTablet(Endpoint):
    @organiser
    @extend_schema(request=TabletSerializer, responses=TabletSerializer)
    def patch(self, request: Request, tournament: Tournament, device_id: int) -> Response:
        """Change a tablet's name, tables or rights."""
        device = get_object_or_404(tournament.devices, pk=device_id)
        edit_device(device, self.actor, **self.read(TabletSerializer, partial=True))
        return self.answer(TabletSerializer, device)


class TabletCode(Endpoint):
    @organiser
    @extend_schema(request=None, responses=TabletSerializer)
    def post(self, request: Request, tournament: Tournament, device_id: int) -> Response:
        """Give a tablet a new code. It must join again."""
        device = get_object_or_404(tournament.devices, pk=device_id)
        renew_code(device, self.actor)
        return self.answer(TabletSerializer, device)

    @organiser
    @extend_schema(responses={200: TabletSerializer})
    def delete(self, request: Request, tournament: Tournament, device_id: int) -> Response:
        """Shut a tablet out at once."""
        device = get_object_or_404(tournament.devices, pk=device_id)
        revoke_device(device, self.actor)
        return self.answer(TabletSerializer, device)
