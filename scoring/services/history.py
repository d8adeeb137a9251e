"""A game's record, told in order."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.engine.scores import Score
from scoring.models import Report, Result
from tournaments.models import Game


@dataclass(frozen=True)
class HistoryItem:
    report: Report
    score: Score | None
    sentence: str
    # Whether it is the report that the result now rests on.
    counts: bool


def history_of(game: Game) -> list[HistoryItem]:
    """Oldest first."""
    reports = game.reports.select_related("replaces", "card__player", "card__partner")
    counting = Result.objects.filter(game=game).values_list("report_id", flat=True).first()
    return [
        HistoryItem(
            report,
            report.score,
            f"{_deed(report)} {_consequence(report)}".strip(),
            counts=report.pk == counting,
        )
        for report in reports
    ]


def _deed(report: Report) -> str:
    score, earlier = report.score, report.replaces.score if report.replaces else None
    sentence = {
        Report.Kind.ENTRY: _("%(actor)s entered %(score)s."),
        Report.Kind.CORRECTION: _("%(actor)s corrected %(earlier)s to %(score)s."),
        Report.Kind.FORFEIT: _("%(actor)s recorded a forfeit, %(score)s."),
        Report.Kind.RULING: _("%(actor)s ruled for %(score)s."),
        Report.Kind.CLEARING: _("%(actor)s cleared the result."),
    }[Report.Kind(report.kind)]
    if score and not (score.finished or score.rounds):
        sentence = _("%(actor)s took back the rounds so far.")
    elif score and not score.finished:
        sentence = _("%(actor)s sent %(score)s after round %(rounds)d.")
    elif report.player_id:
        # Anyone who has scanned the card has the link, so it does not prove who held the phone.
        sentence = _("%(score)s was sent by the private link of %(actor)s.")
    elif report.card and report.kind == Report.Kind.ENTRY:
        sentence = _("%(actor)s entered %(score)s from the card of %(card)s.")
    elif score and earlier and report.kind == Report.Kind.CORRECTION and score.points == earlier.points:
        sentence = _("%(actor)s corrected the 20s or rounds of %(score)s.")
        if score.shootout != earlier.shootout:
            sentence = _("%(actor)s corrected who won the shootout after %(score)s.")
    return sentence % {
        "actor": report.actor,
        "score": score,
        "rounds": len(score.rounds) if score else 0,
        "earlier": earlier,
        "card": report.card,
    }


def _consequence(report: Report) -> str:
    if report.outcome == Report.Outcome.AGREED and report.score and not report.score.finished:
        return _("It came late, and changed nothing.")
    return {
        Report.Outcome.ACCEPTED: "",
        Report.Outcome.AGREED: _("It agreed with the result."),
        Report.Outcome.DISPUTED: _("It differed from an earlier report, and was kept as a dispute."),
        Report.Outcome.WAITING: _("It needed the opponent’s confirmation."),
    }[Report.Outcome(report.outcome)]
