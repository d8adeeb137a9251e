from dataclasses import replace

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import organiser
from api.endpoints import Endpoint
from api.serializers.advancing import (
    ChoicesSerializer,
    ConfirmedChoicesSerializer,
    EffectsSerializer,
    EndingSerializer,
    FinishSerializer,
    PreviewSerializer,
    RemedySerializer,
    ReplacementSerializer,
    effects_in,
)
from api.serializers.stages import StageSerializer
from api.serializers.standings import ResultsSerializer
from play.advancing.services.finishing import finish_event, preview_finish, reopen_event
from play.advancing.services.previews import preview_draw, usual_choices
from play.advancing.services.replacements import (
    move_everyone_up,
    preview_replacement,
    replace_qualifier,
    undo_replacement,
)
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.corrections.effects import Remedy, settle_correction
from play.placings.results import event_results
from seeding.formats.services.stages import plan_of
from tournaments.models import Event, Stage


class AdvancePreview(Endpoint):
    @organiser
    @extend_schema(request=ChoicesSerializer, responses=PreviewSerializer)
    def post(self, request: Request, stage: Stage) -> Response:
        """See who would come into this stage, and what is in the way."""
        choices = replace(usual_choices(stage), **self.read(ChoicesSerializer))
        return self.answer(PreviewSerializer, preview_draw(stage, choices))


class Advance(Endpoint):
    @organiser
    @extend_schema(request=ConfirmedChoicesSerializer, responses={200: StageSerializer, 201: StageSerializer})
    def post(self, request: Request, stage: Stage) -> Response:
        """Draw and publish pools, Swiss or a knockout, and finish the stage before.

        The answer is 200 if it had been drawn already.
        """
        given = self.read(ConfirmedChoicesSerializer)
        options = {name: given.pop(name) for name in ("fingerprint", "reason", "keep_scores")}
        drawn = draw_stage(stage, self.actor, replace(usual_choices(stage), **given), **options)
        return self.afresh(StageSerializer, stage, 201 if drawn else 200)

    @organiser
    @extend_schema(responses={200: StageSerializer})
    def delete(self, request: Request, stage: Stage) -> Response:
        """Undo this stage's draw, and put the stage before back in play."""
        undo_draw(stage, self.actor)
        return self.afresh(StageSerializer, stage)


class Replacements(Endpoint):
    @organiser
    @extend_schema(request=ReplacementSerializer, responses={204: None})
    def post(self, request: Request, stage: Stage) -> Response:
        """Give a qualifier's place in a drawn stage to the next in rank."""
        given = self.read(ReplacementSerializer)
        close_ranks = given["close_ranks"]
        if close_ranks is None:
            close_ranks = plan_of(stage).is_ranked and preview_replacement(stage, given["entrant"]) is None
        (move_everyone_up if close_ranks else replace_qualifier)(stage, given["entrant"], self.actor)
        return Response(status=204)

    @organiser
    @extend_schema(responses={204: None})
    def delete(self, request: Request, stage: Stage) -> Response:
        """Undo the latest replacement."""
        undo_replacement(stage, self.actor)
        return Response(status=204)


class Corrections(Endpoint):
    @organiser
    @extend_schema(responses=EffectsSerializer)
    def get(self, request: Request, stage: Stage) -> Response:
        """See what results corrected since this stage was drawn would change in it."""
        return self.answer(EffectsSerializer, effects_in(stage))

    @organiser
    @extend_schema(request=RemedySerializer, responses=EffectsSerializer)
    def post(self, request: Request, stage: Stage) -> Response:
        """Keep the draw, swap those concerned, or draw again."""
        given = self.read(RemedySerializer)
        settle_correction(stage, Remedy(given["remedy"]), self.actor, fingerprint=given["fingerprint"])
        return self.get(request, stage)


class FinishPreview(Endpoint):
    @organiser
    @extend_schema(request=None, responses=EndingSerializer)
    def post(self, request: Request, event: Event) -> Response:
        """See the results as they would be declared, and what is in the way."""
        return self.answer(EndingSerializer, preview_finish(event))


class Finish(Endpoint):
    @organiser
    @extend_schema(request=FinishSerializer, responses=ResultsSerializer)
    def post(self, request: Request, event: Event) -> Response:
        """Declare an event's results final."""
        finish_event(event, self.actor, **self.read(FinishSerializer))
        return self.answer(ResultsSerializer, event_results(event))

    @organiser
    @extend_schema(responses={204: None})
    def delete(self, request: Request, event: Event) -> Response:
        """Reopen a finished event."""
        reopen_event(event, self.actor)
        return Response(status=204)
