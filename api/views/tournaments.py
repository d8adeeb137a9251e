from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import anyone, organiser, published, signed_in
from api.endpoints import Endpoint
from api.filters import TournamentFilter
from api.serializers.tournaments import AnnouncementSerializer, TournamentSerializer
from hall.announcements.services import announce
from tournaments.models import Tournament
from tournaments.services.tournaments import (
    create_tournament,
    delete_tournament,
    edit_tournament,
    organisation_of,
)


class Tournaments(Endpoint):
    queryset = Tournament.objects.none()
    filter_backends = [DjangoFilterBackend]
    filterset_class = TournamentFilter

    @anyone
    @extend_schema(responses=TournamentSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the published tournaments and your own, oldest first."""
        return self.page(TournamentSerializer, self.caller.visible_tournaments().order_by("pk"))

    @signed_in
    @extend_schema(request=TournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Create a tournament, with you as its organiser."""
        fields = self.read(TournamentSerializer)
        tournament = create_tournament(organisation_of(self.caller.account), self.actor, **fields)
        return self.afresh(TournamentSerializer, tournament, 201)


class OneTournament(Endpoint):
    @published
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, tournament: Tournament) -> Response:
        """Read a tournament."""
        return self.answer(TournamentSerializer, tournament)

    @organiser
    @extend_schema(request=TournamentSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, tournament: Tournament) -> Response:
        """Change a tournament."""
        edit_tournament(tournament, self.actor, **self.read(TournamentSerializer, partial=True))
        return self.afresh(TournamentSerializer, tournament)

    @organiser
    @extend_schema(responses={204: None})
    def delete(self, request: Request, tournament: Tournament) -> Response:
        """Delete a tournament and everything in it."""
        delete_tournament(tournament, self.actor)
        return Response(status=204)


class Announcement(Endpoint):
    @organiser
    @extend_schema(request=AnnouncementSerializer, responses=TournamentSerializer)
    def put(self, request: Request, tournament: Tournament) -> Response:
        """Show an announcement on every public page."""
        announce(tournament, self.actor, **self.read(AnnouncementSerializer))
        return self.afresh(TournamentSerializer, tournament)
