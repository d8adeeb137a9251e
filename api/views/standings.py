from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import organiser, published
from api.endpoints import Endpoint
from api.serializers.now import EventNowSerializer
from api.serializers.standings import (
    ClubStandingsSerializer,
    EventStandingsSerializer,
    ResultsSerializer,
    StageStandingsSerializer,
)
from exchange.exports.tables import standings_sheet
from hall.public.events import shared_event
from hall.public.results import public_results
from play.placings.results import Results
from scoring.services.standings import stage_standings
from tournaments.access import Rights
from tournaments.downloads import download
from tournaments.models import Event, Stage
from tournaments.sheets.writing import as_csv

# A shared answer is the same for everyone, whatever their rights.
_AS_THE_PUBLIC = {"rights": Rights()}
_NO_RESULTS = Results(final=False, placings=[], podiums=[], twenties=None, groups=[])


class EventStandings(Endpoint):
    @published
    @extend_schema(responses={200: EventStandingsSerializer, 304: None})
    def get(self, request: Request, event: Event) -> Response:
        """Read an event's standings, as the public sees them.

        Send the `ETag` back in `If-None-Match` to be told 304 until something changes.
        """
        stages = shared_event(event).public_standings
        standings = {"revision": event.revision, "held": event.standings_held, "stages": stages}
        return Response(EventStandingsSerializer(standings, context=_AS_THE_PUBLIC).data)


class ClubStandings(Endpoint):
    @published
    @extend_schema(responses={200: ClubStandingsSerializer, 304: None})
    def get(self, request: Request, event: Event) -> Response:
        """Read the clubs' totals, and what each scored against each other.

        They are empty until a stage with `clubs_apart` is drawn, and while the standings are held back.
        """
        common = shared_event(event)
        stage = common.club_stage
        clubs = common.clubs(stage) if stage else []
        table = {"revision": event.revision, "stage": stage and stage.pk, "clubs": clubs}
        return Response(ClubStandingsSerializer(table, context=_AS_THE_PUBLIC).data)


class EventNow(Endpoint):
    @published
    @extend_schema(responses={200: EventNowSerializer, 304: None})
    def get(self, request: Request, event: Event) -> Response:
        """Read what is on now: the game that the hall is at, and where each entrant goes next."""
        common = shared_event(event)
        stages = [common.now(each) for each in common.stages if each.status == Stage.Status.PUBLISHED]
        now = {"revision": event.revision, "stages": stages}
        return Response(EventNowSerializer(now, context=_AS_THE_PUBLIC).data)


class StandingsCSV(Endpoint):
    @published
    @extend_schema(operation_id="get_standings_csv", responses={(200, "text/csv"): str, 304: None})
    def get(self, request: Request, event: Event) -> HttpResponse:
        """Download an event's standings as CSV, as the public sees them."""
        sheet = standings_sheet(shared_event(event).public_standings, public=True)
        return download(as_csv(sheet), event, sheet.title, ending="csv")


class StageStandings(Endpoint):
    @organiser
    @extend_schema(responses=StageStandingsSerializer)
    def get(self, request: Request, stage: Stage) -> Response:
        """Read a stage's standings with every name, also while they are held back."""
        return self.answer(StageStandingsSerializer, stage_standings(stage))


class Placings(Endpoint):
    @published
    @extend_schema(responses={200: ResultsSerializer, 304: None})
    def get(self, request: Request, event: Event) -> Response:
        """Read an event's placings and prizes, as the public sees them.

        They are empty until a result sets someone apart, and while the standings are held back.
        """
        results = public_results(shared_event(event)) or _NO_RESULTS
        return Response(ResultsSerializer(results, context=_AS_THE_PUBLIC).data)
