"""Players reporting their own games."""

import uuid

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scoring.engine.scores import Score
from scoring.errors import NotAllowed
from scoring.models import Report
from scoring.services.games import reports_by_game, result_of, with_status
from scoring.services.reports import Receipt, report_result
from scoring.services.sides import ReportedSide
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game, Stage
from tournaments.services.transactions import Actor, changing


class OwnGame(ReportedSide):
    """A game on a player's own phone."""

    @property
    def mine(self) -> Report | None:
        return next((each for each in self.reports[::-1] if each.player_id == self.entrant.pk), None)

    @property
    def theirs(self) -> Report | None:
        opponents = {each.pk for each in self.opponents}
        return next((each for each in self.reports[::-1] if each.player_id in opponents), None)

    @property
    def my_score(self) -> Score | None:
        return self.score_in(self.mine)

    @property
    def their_score(self) -> Score | None:
        return self.score_in(self.theirs)

    @property
    def overruled(self) -> bool:
        """Whether the game has been settled otherwise than this side said."""
        differs = self.my_score and self.result and not self.my_score.agrees_with(self.result)
        return bool(differs) and not self.disputed

    @property
    def is_open(self) -> bool:
        """Once there is a result each side has one say, and none after an official's decision."""
        stage = self.game.pool.stage
        decided = any(each.kind != Report.Kind.ENTRY for each in self.reports)
        settled = self.result is not None and (self.mine is not None or decided)
        return stage.status == Stage.Status.PUBLISHED and not stage.locks(self.game.number) and not settled

    @property
    def to_confirm(self) -> bool:
        """Whether the opponent has given a score that this side has yet to agree with."""
        return self.is_open and self.theirs is not None and self.result in (None, self.their_score)


def own_games(entrant: Entrant, games: QuerySet[Game]) -> list[OwnGame]:
    """Those of `games` that the entrant plays and the public may know of, in order of play."""
    stages = Stage.objects.public().filter(event=entrant.event, event__tournament__published=True)
    theirs = Game.with_retired.of(entrant).without_byes().filter(pk__in=games, pool__stage__in=stages)
    reports = reports_by_game(Report.objects.filter(game__in=theirs))
    loaded = with_status(theirs.with_names()).select_related("match", "pool__stage__event__tournament")
    in_order = loaded.order_by("pool__stage__position", "match_id", "number")
    return [OwnGame(game, entrant, reports[game.pk]) for game in in_order]


def report_own_game(game: Game, entrant: Entrant, score: Score) -> Receipt:
    """`score` has the entrant's side first. Saying the same thing again stores nothing."""
    actor = Actor(str(entrant))
    with changing(entrant.event.tournament, actor):
        own = _own_game(game, entrant)
        if own.overruled:
            message = _("The desk has settled this game as %(score)s. If that is wrong, please tell them.")
            raise NotAllowed(message % {"score": own.result})
        if own.mine and own.my_score == score:
            return Receipt(own.mine, result_of(own.game), repeated=True)
        if not own.is_open:
            raise NotAllowed(_("This game can no longer be reported from a phone. Please tell the desk."))
        return report_result(own.game, actor, score, key=uuid.uuid4().hex, seen_by=entrant, player=entrant)


def confirm_own_game(game: Game, entrant: Entrant, report_id: int | None) -> Receipt:
    """Agree with the opponent's report, provided that it is still the one that was on show."""
    with changing(entrant.event.tournament, Actor(str(entrant))):
        own = _own_game(game, entrant)
        if not (own.theirs and own.their_score and own.theirs.pk == report_id):
            raise Refusal(_("Your opponent’s score has changed. Please look again."))
        return report_own_game(game, entrant, own.their_score)


def accept_unconfirmed(game: Game, actor: Actor, report_id: int | None) -> Receipt:
    """Enter a player's report as a scorekeeper's own, when the opponent is not going to confirm it."""
    report = game.reports.filter(pk=report_id or 0, outcome=Report.Outcome.WAITING).first()
    if report is None or report.score is None:
        raise Refusal(_("That report is not one that waits for confirmation."))
    return report_result(game, actor, report.score, key=f"accepted-{report.key}")


def _own_game(game: Game, entrant: Entrant) -> OwnGame:
    found = own_games(entrant, Game.with_retired.filter(pk=game.pk))
    if not found:
        raise NotAllowed(_("That is not one of your games."))
    return found[0]
