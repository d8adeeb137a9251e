"""What a new report does to those that its game already has, other than the result."""

from collections.abc import Sequence

from scoring.engine.scores import Score
from scoring.models import Dispute, Report


def since_clearing(reports: Sequence[Report]) -> Sequence[Report]:
    cleared = [index for index, each in enumerate(reports) if each.kind == Report.Kind.CLEARING]
    return reports[cleared[-1] + 1 :] if cleared else reports


def last_step(reports: Sequence[Report]) -> int:
    """How far a pad has got with sending the game round by round."""
    return max((score.step for each in reports if (score := each.score)), default=0)


def players_reports(earlier: Sequence[Report]) -> list[Report]:
    """What each player said last, oldest first."""
    latest = {each.player_id: each for each in since_clearing(earlier) if each.player_id}
    return sorted(latest.values(), key=lambda each: each.pk)


def withdraw_own(report: Report, earlier: Sequence[Report]) -> None:
    """A card that is keyed again, or a player who reports again, no longer says what they said before."""
    own = [each for each in earlier if (each.card_id, each.player_id) == (report.card_id, report.player_id)]
    if own and (report.card_id or report.player_id):
        Dispute.objects.filter(report__in=own, settled_by=None).update(settled_by=report)


def keep_contradicted(report: Report, score: Score, earlier: Sequence[Report], *, may_rule: bool) -> None:
    """A game's first result has come while players' reports waited. Those that differ from it are disputes.

    A dispute that was already open between the players is settled only by someone who `may_rule`.
    """
    for each in players_reports(earlier):
        if each.player_id != report.player_id and each.score and not each.score.agrees_with(score):
            dispute, _is_new = Dispute.objects.get_or_create(game_id=report.game_id, report=each)
            if dispute.settled_by_id == report.pk and not may_rule:
                Dispute.objects.filter(pk=dispute.pk).update(settled_by=None)
