from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import signed_in
from api.endpoints import Endpoint
from api.filters import PlayerFilter
from api.serializers.entrants import MergeSerializer, PlayerSerializer
from tournaments.entries.services.players import delete_player, edit_player, merge_players
from tournaments.models import Player
from tournaments.services.club_records import clubs_open_to


class _OwnPlayers(Endpoint):
    def own(self) -> QuerySet[Player]:
        return Player.objects.filter(organisation__owner=self.caller.account)

    def one(self, player_id: int) -> Player:
        return get_object_or_404(Player, organisation__in=clubs_open_to(self.caller.account), pk=player_id)


class Players(_OwnPlayers):
    queryset = Player.objects.none()
    filter_backends = [DjangoFilterBackend]
    filterset_class = PlayerFilter

    @signed_in
    @extend_schema(responses=PlayerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the people whom you have ever entered, by name."""
        return self.page(PlayerSerializer, self.own())


class OnePlayer(_OwnPlayers):
    @signed_in
    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, player_id: int) -> Response:
        """Read a player's record."""
        return self.answer(PlayerSerializer, self.one(player_id))

    @signed_in
    @extend_schema(request=PlayerSerializer, responses=PlayerSerializer)
    def patch(self, request: Request, player_id: int) -> Response:
        """Change a player's details, or hide their name from the public."""
        player = self.one(player_id)
        edit_player(player, self.actor, **self.read(PlayerSerializer, partial=True))
        return self.answer(PlayerSerializer, player)

    @signed_in
    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Delete the record of someone who is entered nowhere."""
        delete_player(self.one(player_id))
        return Response(status=204)


class Merge(_OwnPlayers):
    @signed_in
    @extend_schema(request=MergeSerializer, responses=PlayerSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """Merge a second record of the same person into this one."""
        kept = self.one(player_id)
        merge_players(kept, self.one(self.read(MergeSerializer)["duplicate"]), self.actor)
        return self.answer(PlayerSerializer, kept)
