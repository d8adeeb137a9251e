"""What the log says of a report."""

from scoring.engine.scores import Score
from scoring.models import Report
from tournaments.messages import SENTENCES, Message, MessageType
from tournaments.models import Game

_TEXT = "%(stage)s, game %(number)d: %(a)s %(score)s %(b)s. %(account)s"
_DISPUTED = MessageType("result.disputed", _TEXT)
_REPORTED = {kind: MessageType(f"result.{kind}", _TEXT) for kind in Report.Kind.values}

_NO_SCORE = MessageType("report.no_score", "v")
_PARTNERS = MessageType("report.partners", "%(one)s / %(other)s")
_ACCOUNT = MessageType("report.account", "%(kind)s; %(outcome)s.")
_KINDS: dict[str, MessageType] = {
    Report.Kind.ENTRY: MessageType("report.entry", "Entered"),
    Report.Kind.CORRECTION: MessageType("report.correction", "Corrected"),
    Report.Kind.FORFEIT: MessageType("report.forfeit", "Forfeit"),
    Report.Kind.RULING: MessageType("report.ruling", "Ruled"),
    Report.Kind.CLEARING: MessageType("report.clearing", "Cleared"),
}
_OUTCOMES: dict[str, MessageType] = {
    Report.Outcome.ACCEPTED: MessageType("report.accepted", "accepted"),
    Report.Outcome.AGREED: MessageType("report.agreed", "agreed with the result"),
    Report.Outcome.DISPUTED: MessageType("report.disputed", "disputed the result"),
    Report.Outcome.WAITING: MessageType("report.waiting", "waited for the opponent"),
}


def reported(report: Report, game: Game, score: Score | None) -> Message:
    news = _DISPUTED if report.outcome == Report.Outcome.DISPUTED else _REPORTED[report.kind]
    account = _ACCOUNT(kind=_KINDS[report.kind](), outcome=_OUTCOMES[report.outcome]())
    a, b = (_PARTNERS(one=side[0], other=side[1]) if side[1:] else side[0] for side in game.line_ups)
    return news(
        stage=game.pool.stage,
        number=game.number,
        a=a,
        score=score or _NO_SCORE(),
        b=b,
        account=SENTENCES(sentences=[account, report.reason]) if report.reason else account,
    )
