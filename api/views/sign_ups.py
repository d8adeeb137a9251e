from dataclasses import replace

from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import anyone, organiser, published
from api.endpoints import Endpoint
from api.serializers.sign_ups import (
    EntryFormSerializer,
    EntryTermsSerializer,
    SignUpSerializer,
    WishesSerializer,
    described,
    wishes_in,
)
from tournaments.addresses import shareable
from tournaments.models import SignUp, Tournament
from tournaments.sign_ups.offers import Offer
from tournaments.sign_ups.places import places_of, places_of_many
from tournaments.sign_ups.services.signing_up import change_sign_up, sign_up, withdraw_sign_up
from tournaments.sign_ups.services.terms import edit_terms


class EntryForm(Endpoint):
    @published
    @extend_schema(responses=EntryFormSerializer)
    def get(self, request: Request, tournament: Tournament) -> Response:
        """Read what a tournament's sign-up form offers now."""
        return self.answer(EntryFormSerializer, Offer(tournament))

    @organiser
    @extend_schema(request=EntryTermsSerializer, responses=EntryFormSerializer)
    def patch(self, request: Request, tournament: Tournament) -> Response:
        """Change the form's times and words.

        Each event has its own `entries_open`, `capacity` and `fee`.
        """
        edit_terms(tournament, self.actor, **self.read(EntryTermsSerializer, partial=True))
        return self.get(request, tournament)


class SignUps(Endpoint):
    @organiser
    @extend_schema(responses=SignUpSerializer(many=True))
    def get(self, request: Request, tournament: Tournament) -> Response:
        """List the sign-ups, oldest first."""
        shown = self.paginate_queryset(tournament.sign_ups.prefetch_related("applicants__answers")) or []
        rows = [described(each, places) for each, places in places_of_many(shown).items()]
        return self.get_paginated_response(SignUpSerializer(rows, many=True).data)

    @published
    @extend_schema(request=WishesSerializer, responses={201: SignUpSerializer})
    def post(self, request: Request, tournament: Tournament) -> Response:
        """Sign up for one or more events.

        Whoever finds an event full goes on its waiting list. A known player is never changed or shown.
        """
        wishes, address = wishes_in(self.read(WishesSerializer)), request.META.get("REMOTE_ADDR", "")
        made = sign_up(tournament, wishes, address=address, origin=shareable(request, ""))
        return self.answer(SignUpSerializer, described(made, places_of(made)), 201)


class OneSignUp(Endpoint):
    def one(self, secret: str) -> SignUp:
        found = get_object_or_404(SignUp.objects.select_related("tournament"), secret=secret)
        timezone.activate(found.tournament.zone)
        return found

    @anyone
    @extend_schema(responses=SignUpSerializer)
    def get(self, request: Request, secret: str) -> Response:
        """Read a sign-up, by its secret."""
        found = self.one(secret)
        return self.answer(SignUpSerializer, described(found, places_of(found)))

    @anyone
    @extend_schema(request=WishesSerializer, responses=SignUpSerializer)
    def put(self, request: Request, secret: str) -> Response:
        """Change a sign-up.

        Send every event that is still wanted: the rest are withdrawn. The first player needs no `id`.
        """
        found, wishes = self.one(secret), wishes_in(self.read(WishesSerializer))
        first, *others = wishes.people
        if first.id is None and found.own_applicants:
            wishes = replace(wishes, people=[replace(first, id=found.own_applicants[0].pk), *others])
        change_sign_up(found, wishes)
        return self.get(request, secret)

    @anyone
    @extend_schema(responses={204: None})
    def delete(self, request: Request, secret: str) -> Response:
        """Withdraw a sign-up from all its events."""
        withdraw_sign_up(self.one(secret))
        return Response(status=204)
