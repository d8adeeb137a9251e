from typing import Any

from django.utils.translation import gettext as _
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import organiser, published
from api.endpoints import Endpoint
from api.filters import EntrantFilter
from api.serializers.entrants import (
    AttendanceSerializer,
    ClosedCheckInSerializer,
    EntrantSerializer,
    EntryListPreviewSerializer,
    EntryListSerializer,
    EntrySerializer,
    ImportPreviewSerializer,
    ImportSerializer,
    NewEntrySerializer,
    SubstitutionSerializer,
)
from api.serializers.lists import read_list
from hall.phones.entrants import public_entrants
from play.rotation.services.attendance import close_check_in, set_attendance
from tournaments.entries.lists.choices import Choices
from tournaments.entries.lists.importing import fingerprint, import_entries
from tournaments.entries.lists.planning import plan_import
from tournaments.entries.services.entrants import delete_entrant, edit_entrant, register, substitute
from tournaments.entries.services.players import keep_new_towns
from tournaments.models import Entrant, Event
from tournaments.sheets.entries import read_entry_list


class Entrants(Endpoint):
    queryset = Entrant.objects.none()
    filter_backends = [DjangoFilterBackend]
    filterset_class = EntrantFilter

    @published
    @extend_schema(responses=EntrantSerializer(many=True))
    def get(self, request: Request, event: Event) -> Response:
        """List an event's entrants, by number.

        Only organisers see the waiting list, or can filter by `status` and `attendance`.
        """
        if self.rights.organise:
            return self.page(EntrantSerializer, event.entrants.all())
        if request.query_params.keys() & {"status", "attendance"}:
            raise PermissionDenied(_("Only organisers can filter by status or attendance."))
        return self.page(EntrantSerializer, public_entrants(event.tournament).filter(event=event))

    @organiser
    @extend_schema(request=NewEntrySerializer, responses={201: EntrantSerializer})
    def post(self, request: Request, event: Event) -> Response:
        """Enter a player or a team."""
        entrant = register(event, self.actor, **self.read(NewEntrySerializer))
        keep_new_towns(entrant.players, self.actor)
        return self.answer(EntrantSerializer, entrant, 201)


def _choices(given: dict[str, Any]) -> Choices:
    return Choices(given["mode"], leave_out=set(given["leave_out"]), answers=given["answers"])


class EntryImportPreview(Endpoint):
    @organiser
    @extend_schema(request=EntryListPreviewSerializer, responses=ImportPreviewSerializer)
    def post(self, request: Request, event: Event) -> Response:
        """See what importing an entry list would do, row by row."""
        given = self.read(EntryListPreviewSerializer)
        found, choices = read_list(given, read_entry_list), _choices(given)
        plan = plan_import(event.tournament, found, event=event, choices=choices, user=self.actor.user)
        shown = fingerprint(event.tournament, found, event, choices, plan, self.actor.user)
        return self.answer(ImportPreviewSerializer, {**vars(plan), "rows": plan.lines, "fingerprint": shown})


class EntryImport(Endpoint):
    @organiser
    @extend_schema(request=EntryListSerializer, responses=ImportSerializer)
    def post(self, request: Request, event: Event) -> Response:
        """Import an entry list, all of it or none.

        Importing a list again brings what changed in it, and keeps what changed at the desk.
        """
        given = self.read(EntryListSerializer)
        found = read_list(given, read_entry_list)
        plan = import_entries(
            event.tournament,
            found,
            self.actor,
            event=event,
            choices=_choices(given),
            previewed=given.get("fingerprint"),
        )
        return self.answer(ImportSerializer, {**vars(plan), "rows": plan.changes})


class OneEntrant(Endpoint):
    @organiser
    @extend_schema(responses=EntrantSerializer)
    def get(self, request: Request, entrant: Entrant) -> Response:
        """Read an entry."""
        return self.answer(EntrantSerializer, entrant)

    @organiser
    @extend_schema(request=EntrySerializer, responses=EntrantSerializer)
    def patch(self, request: Request, entrant: Entrant) -> Response:
        """Change an entry."""
        edit_entrant(entrant, self.actor, **self.read(EntrySerializer, partial=True))
        return self.answer(EntrantSerializer, entrant)

    @organiser
    @extend_schema(responses={204: None})
    def delete(self, request: Request, entrant: Entrant) -> Response:
        """Delete an entry that was made by mistake."""
        delete_entrant(entrant, self.actor)
        return Response(status=204)


class Substitution(Endpoint):
    @organiser
    @extend_schema(request=SubstitutionSerializer, responses=EntrantSerializer)
    def post(self, request: Request, entrant: Entrant) -> Response:
        """Put one person in another's place.

        The entry keeps its number, its seat and its results.
        """
        people = self.read(SubstitutionSerializer)
        substitute(entrant, self.actor, **people)
        keep_new_towns([people["joining"]], self.actor)
        return self.answer(EntrantSerializer, entrant)


class Attendance(Endpoint):
    @organiser
    @extend_schema(request=AttendanceSerializer, responses={204: None})
    def post(self, request: Request, event: Event) -> Response:
        """Check entrants in, or mark them as no-shows.

        This moves nobody. A published rotation is reseated through its stage's `no-shows`.
        """
        marks = self.read(AttendanceSerializer)
        set_attendance(event, marks["entrants"], marks["attendance"], self.actor)
        return Response(status=204)


class CloseCheckIn(Endpoint):
    @organiser
    @extend_schema(request=None, responses=ClosedCheckInSerializer)
    def post(self, request: Request, event: Event) -> Response:
        """Mark everyone who has not checked in as a no-show."""
        return self.answer(ClosedCheckInSerializer, {"no_shows": close_check_in(event, self.actor)})
