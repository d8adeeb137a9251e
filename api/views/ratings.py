from functools import partial

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import organiser, signed_in
from api.endpoints import Endpoint
from api.serializers.lists import read_list
from api.serializers.ratings import (
    CriteriaSerializer,
    HistoryImportSerializer,
    HistoryPreviewSerializer,
    HistorySerializer,
    PastEventSerializer,
    StrengthSerializer,
)
from seeding.models import HistoryImport
from seeding.ratings.engine.history import HistoryFile
from seeding.ratings.services.history import (
    import_history,
    imported_events,
    preview_history,
    undo_history_import,
)
from seeding.ratings.services.history_files import read_history
from seeding.ratings.services.strength import event_strengths
from seeding.ratings.services.tier_criteria import criteria_of, set_criteria
from tournaments.models import Event
from tournaments.services.tournaments import organisation_of


class PastResults(Endpoint):
    @signed_in
    @extend_schema(responses=PastEventSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the events whose results you have imported, oldest first."""
        events = imported_events(organisation_of(self.caller.account)).values()
        return self.page(PastEventSerializer, sorted(events, key=lambda each: each.date))


class _History(Endpoint):
    def history(self) -> HistoryFile:
        given = self.read(HistorySerializer)
        return read_list(given, partial(read_history, about=given.get("event")))


class PastResultsPreview(_History):
    @signed_in
    @extend_schema(request=HistorySerializer, responses=HistoryPreviewSerializer)
    def post(self, request: Request) -> Response:
        """See which events a list of results would add or change."""
        found = self.history()
        events = preview_history(organisation_of(self.caller.account), found.events, found.suggested_classes)
        return self.answer(HistoryPreviewSerializer, {"events": events, "notes": found.notes})


class PastResultsImport(_History):
    @signed_in
    @extend_schema(request=HistorySerializer, responses=HistoryImportSerializer)
    def post(self, request: Request) -> Response:
        """Import past results, for ratings and tiers.

        An event that is on record is replaced, so importing the same list again changes nothing.
        """
        found, organisation = self.history(), organisation_of(self.caller.account)
        events = preview_history(organisation, found.events, found.suggested_classes)
        made = import_history(
            organisation,
            self.actor,
            found.events,
            file_name=_("Sent through the API"),
            suggested=found.suggested_classes,
        )
        done = {"id": made and made.pk, "events": events, "notes": found.notes}
        return self.answer(HistoryImportSerializer, done)


class OnePastResultsImport(Endpoint):
    @signed_in
    @extend_schema(responses={204: None})
    def delete(self, request: Request, source: int) -> Response:
        """Undo an import of past results."""
        own = HistoryImport.objects.filter(organisation__owner=self.caller.account)
        undo_history_import(get_object_or_404(own, pk=source))
        return Response(status=204)


class TierCriteria(Endpoint):
    @organiser
    @extend_schema(responses=CriteriaSerializer)
    def get(self, request: Request, event: Event) -> Response:
        """Read an event's tier criteria."""
        return self.answer(CriteriaSerializer, criteria_of(event))

    @organiser
    @extend_schema(request=CriteriaSerializer, responses=CriteriaSerializer)
    def put(self, request: Request, event: Event) -> Response:
        """Set an event's tier criteria, the strongest first."""
        set_criteria(event, self.actor, **self.read(CriteriaSerializer))
        return self.get(request, event)


class Strengths(Endpoint):
    @organiser
    @extend_schema(responses=StrengthSerializer(many=True))
    def get(self, request: Request, event: Event) -> Response:
        """List how strong a draw would take each entrant to be, and why, by number."""
        entrants = list(event.entrants.all())
        strengths = event_strengths(event)
        rows = [{**vars(strengths[each.pk]), "entrant": each} for each in entrants if each.pk in strengths]
        return self.page(StrengthSerializer, rows)
