"""What an organiser decides about a game or a stage."""

import uuid
from collections.abc import Collection

from django.utils.translation import gettext as _

from scoring.engine.rules import forfeit_score
from scoring.engine.scores import Score
from scoring.models import Report
from scoring.services.ledger import Ledger
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Entrant, Game, Stage
from tournaments.services.transactions import Actor, changing

LOCKED = MessageType("stage.locked", "Locked %(stage)s")
UNLOCKED = MessageType("stage.unlocked", "Unlocked %(stage)s")


def rule_on_dispute(game: Game, actor: Actor, *, uphold: int, reason: str = "") -> Report:
    """Settle a game's disputes in favour of the report whose id is `uphold`."""
    with changing(game.pool.stage.event.tournament, actor) as change:
        ledger = Ledger.read(game, change)
        ledger.check_open()
        disputing = Report.objects.filter(dispute__game=game, dispute__settled_by=None)
        scores = {report.pk: report.score for report in disputing}
        if not scores:
            raise Refusal(_("This game has no open dispute. Someone may have just ruled on it."))
        if ledger.result:
            scores[ledger.result.report_id] = ledger.result.score
        score = scores.get(uphold)
        if score is None or not score.finished:
            raise Refusal(_("Choose one of the finished scores in the dispute."))
        score = score.filled_from(ledger.final) if ledger.final else score
        return _decide(ledger, Report.Kind.RULING, ledger.with_disputed_twenties(score), reason)


def record_forfeit(game: Game, actor: Actor, *, by: Collection[Entrant], reason: str = "") -> Report:
    """Give the game to the other side, or to neither if both forfeit. Replacing a result needs a reason."""
    with changing(game.pool.stage.event.tournament, actor) as change:
        ledger = Ledger.read(game, change)
        ledger.check_open()
        ids = {entrant.pk for entrant in by}
        if not ids or not ids <= set(game.entrant_ids):
            raise Refusal(_("Choose which side of this game forfeits."), field="by")
        if ledger.final and not reason.strip():
            raise Refusal(_("This game has a result. Say why a forfeit replaces it."), field="reason")
        by_a, by_b = (not ids.isdisjoint(side) for side in game.line_up_ids)
        score = forfeit_score(ledger.rules, by_a=by_a, by_b=by_b)
        ledger.check_possible(score)
        return _decide(ledger, Report.Kind.FORFEIT, score, reason)


def clear_result(game: Game, actor: Actor, *, reason: str) -> Report:
    """Make a game unplayed again. Its reports stay in its history."""
    with changing(game.pool.stage.event.tournament, actor) as change:
        ledger = Ledger.read(game, change)
        ledger.check_open()
        if ledger.result is None:
            raise Refusal(_("This game has no result to clear."))
        if not reason.strip():
            raise Refusal(_("Say why the result is being cleared."), field="reason")
        return _decide(ledger, Report.Kind.CLEARING, None, reason)


def decide_by_policy(game: Game, policy: Actor, *, forfeited_by: int | None = None, reason: str = "") -> None:
    """Forfeit a game for side 0 or 1, or else clear it, as a rule demands. It need not be in the schedule."""
    with changing(game.pool.stage.event.tournament, policy) as change:
        ledger = Ledger.read(game, change)
        if forfeited_by is None:
            _decide(ledger, Report.Kind.CLEARING, None, reason)
        else:
            score = forfeit_score(ledger.rules, by_a=forfeited_by == 0, by_b=forfeited_by == 1)
            _decide(ledger, Report.Kind.FORFEIT, score, reason)


def lock_stage(stage: Stage, actor: Actor, *, locked: bool = True) -> None:
    """Stop the results of a checked stage from changing, or allow it again."""
    with changing(stage.event.tournament, actor) as change:
        stage.locked, stage.locked_through = locked, 0
        lock = {"locked": locked, "locked_through": 0}
        if Stage.objects.filter(pk=stage.pk).exclude(**lock).update(**lock):
            news = LOCKED if locked else UNLOCKED
            change.record(news(stage=stage), event=stage.event, entrants=())


def _decide(ledger: Ledger, kind: Report.Kind, score: Score | None, reason: str) -> Report:
    report = ledger.add(
        score,
        key=uuid.uuid4().hex,
        kind=kind,
        outcome=Report.Outcome.ACCEPTED,
        replaces_id=ledger.result and ledger.result.report_id,
        reason=reason.strip(),
    )
    ledger.accept(report, score)
    return report
