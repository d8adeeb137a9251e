"""Where an event stands, and the one thing that its organiser should do next."""

from dataclasses import dataclass

from django.db.models import Count, Max, Min, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from play.corrections.effects import corrections_waiting
from play.day.draws import reseatings
from play.rotation.services.attendance import confirmed, missed_elsewhere
from scoring.services.desk.cards import lacking_twenties
from scoring.services.games import Status, with_status
from tournaments.models import Entrant, Event, Game, Stage


@dataclass(frozen=True)
class StageProgress:
    stage: Stage
    games: int = 0
    games_in: int = 0
    disputes: int = 0
    #: The earliest game number that still lacks a result, and the last one paired.
    current_game: int | None = None
    last_game: int | None = None

    @property
    def all_in(self) -> bool:
        return self.games_in == self.games


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    button: str
    route: str
    argument: int
    #: A Swiss game that the button pairs at once, since there is nothing to choose first.
    pairs_game: int | None = None


@dataclass(frozen=True)
class EventProgress:
    event: Event
    entrants: int
    stages: list[StageProgress]

    @property
    def current(self) -> StageProgress | None:
        """The latest stage in play, or else the first that is still to be played."""
        in_play = [each for each in self.stages if each.stage.status == Stage.Status.PUBLISHED]
        to_come = [each for each in self.stages if not each.stage.is_public]
        return next(iter(in_play[::-1] + to_come), None)

    @property
    def first(self) -> StageProgress | None:
        return next(iter(self.stages), None)


def _stage_progress(stage: Stage) -> StageProgress:
    if not stage.is_public:
        return StageProgress(stage)
    games = with_status(Game.objects.without_byes().filter(pool__stage=stage))
    counts = games.aggregate(
        games=Count("pk"),
        games_in=Count("pk", filter=Q(status=Status.FINAL)),
        disputes=Count("pk", filter=Q(status=Status.DISPUTED)),
        current_game=Min("number", filter=Q(result=None) | Q(result__finished=False)),
        last_game=Max("number"),
    )
    return StageProgress(stage, **counts)


def event_progress(event: Event) -> EventProgress:
    entrants = Entrant.objects.ready().filter(event=event).count()
    return EventProgress(event, entrants, [_stage_progress(stage) for stage in event.stages.all()])


def next_step(progress: EventProgress) -> Step:
    event, current = progress.event, progress.current
    if not progress.stages:
        return Step(
            _("Choose a format"), _("Say how it will be played."), _("Format"), "seeding:format", event.pk
        )
    if corrected := corrections_waiting(event):
        text = _("A corrected result would change %(stage)s.") % {"stage": corrected[0]}
        return Step(
            _("Decide about a correction"),
            text,
            _("See what changes"),
            "play:corrections",
            corrected[0].pk,
        )
    if current is None:
        text = _("Everyone has a place. Hand out the prizes.")
        return Step(_("The event is finished"), text, _("See the results"), "hall:results", event.pk)
    if not current.stage.is_public:
        return _step_before_play(progress, current.stage)
    return _step_at_the_door(event, current) or _step_in_play(progress, current)


def _step_before_play(progress: EventProgress, stage: Stage) -> Step:
    if progress.entrants < 2:
        text = _("Paste or upload the entry list, or add people one at a time.")
        return Step(_("Add the entrants"), text, _("Add entrants"), "tournaments:entrants", stage.event_id)
    # A rotation is drawn early and repaired. Anything else is best drawn from those who have come.
    if stage.position == 1 and not stage.has_colours and (step := _step_to_check_in(progress.event)):
        return step
    if stage.status == Stage.Status.DRAWN:
        text = _("Nobody else can see it until you publish it.")
        return Step(_("Check and publish the draw"), text, _("See the draw"), "play:draw", stage.pk)
    text = _("%(count)d entrants are ready. You will see a preview first.") % {"count": progress.entrants}
    return Step(_("Draw %(stage)s") % {"stage": stage}, text, _("Go to the draw"), "play:draw", stage.pk)


def _step_to_check_in(event: Event) -> Step | None:
    expected = confirmed(event).filter(attendance=Entrant.Attendance.EXPECTED)
    if not (event.door_check_in and (count := expected.count())):
        return None
    text = ngettext("%d entrant has not checked in.", "%d entrants have not checked in.", count) % count
    return Step(_("Check people in"), text, _("Check-in"), "play:check_in", event.pk)


def _step_at_the_door(event: Event, current: StageProgress) -> Step | None:
    stage = current.stage
    absent = list(confirmed(event).filter(attendance=Entrant.Attendance.ABSENT, seats__pool__stage=stage))
    if not stage.has_colours:
        if not absent:
            return None
        text = ngettext(
            "%(name)s is marked as a no-show, and still has games.",
            "%(count)d entrants are marked as no-shows, and still have games.",
            len(absent),
        ) % {"name": absent[0], "count": len(absent)}
        return Step(_("Deal with the no-shows"), text, _("See the choices"), "play:advance", stage.pk)
    if not current.games_in and (step := _step_to_check_in(event)):
        return step
    if absent:
        text = _("No-shows are marked, and their seats are still empty.")
        return Step(_("Read out the moves"), text, _("See the moves"), "play:no_shows", stage.pk)
    if current.games_in:
        return None
    if waiting := Entrant.objects.ready().filter(event=event).exclude(seats__pool__stage=stage).first():
        text = _("%(name)s is here, and has no seat.") % {"name": waiting}
        return Step(_("Seat the latecomers"), text, _("See the moves"), "play:no_shows", stage.pk)
    if not reseatings(stage):
        text = _("When everyone has sat down, mark any empty chairs. If there are none, start scoring.")
        if count := len(missed_elsewhere(event)):
            missed = ngettext("%d entrant missed another event.", "%d entrants missed another event.", count)
            text = f"{missed % count} {text}"
        return Step(_("Look for empty chairs"), text, _("Mark no-shows"), "play:no_shows", stage.pk)
    return None


def _step_in_play(progress: EventProgress, current: StageProgress) -> Step:
    event, stage = progress.event, current.stage
    if count := current.disputes:
        text = ngettext("Reports disagree on %d game.", "Reports disagree on %d games.", count) % count
        return Step(_("Settle the disputes"), text, _("Compare the reports"), "play:control", event.pk)
    if not current.all_in:
        text = _("%(done)d of %(all)d results are in.") % {"done": current.games_in, "all": current.games}
        title = _("In play: %(stage)s") % {"stage": stage}
        return Step(title, text, _("Enter scores"), "play:event_pad", event.pk)
    if stage.is_paired_by_game and (current.last_game or 0) < (stage.games or 0):
        number = (current.last_game or 0) + 1
        button = _("Pair game %(number)d") % {"number": number}
        return Step(
            _("Pair the next game"),
            _("Every result so far is in."),
            button,
            "play:pair_swiss",
            stage.pk,
            number,
        )
    if lacking := lacking_twenties(stage):
        text = ngettext(
            "Every game has a result, but the 20s of %(name)s are only on their own card.",
            "Every game has a result, but the 20s of %(count)d entrants are only on their own cards.",
            len(lacking),
        ) % {"name": lacking[0], "count": len(lacking)}
        return Step(_("Key the last cards"), text, _("Key in cards"), "play:desk", event.pk)
    all_in = _("Every result is in.")
    if following := next(
        (each.stage for each in progress.stages if each.stage.position > stage.position), None
    ):
        title = _("Advance to %(stage)s") % {"stage": following}
        return Step(title, all_in, _("See who goes through"), "play:advance", following.pk)
    return Step(_("Finish the event"), all_in, _("Check the placings"), "play:finish", event.pk)
