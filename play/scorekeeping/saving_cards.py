"""Saving a keyed card: all of it, or none."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from play.corrections.choices import with_consequence
from play.corrections.consequences import Consequence
from scoring.engine.scores import Score
from scoring.models import Report
from scoring.services.desk.cards import CardLine, DeskCard, card_of
from scoring.services.desk.checks import Doubt, Keying, doubts_about, mends_own_slip, news_in, wrong_totals
from scoring.services.games import result_of
from scoring.services.reports import Receipt, report_result
from tournaments.digests import fingerprint_of
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Entrant, Game, Stage
from tournaments.services.transactions import Actor, Change, changing

TOTAL_DIFFERS = MessageType("card.total_differs", "%(stage)s, card of %(name)s: %(doubt)s")


class Doubtful(Refusal):
    """The card can be saved once its `doubts` have been seen."""

    def __init__(self, doubts: list[Doubt]) -> None:
        super().__init__(" ".join(doubt.message for doubt in doubts))
        self.doubts = doubts


@dataclass(frozen=True)
class CardReceipt:
    stored: int
    disputed: int
    # What the card does to a later stage that has been drawn.
    consequence: Consequence | None = None


def save_card(
    stage: Stage,
    entrant: Entrant,
    actor: Actor,
    keying: Keying,
    *,
    seen: Collection[str] = (),
    may_correct: bool = False,
) -> CardReceipt:
    """Report each game that was typed. `seen` holds the messages of the doubts that are to be overruled.

    With `may_correct`, keying a card again mends a slip in its first keying, and raises no dispute.
    """
    with changing(stage.event.tournament, actor) as change:
        card = card_of(stage, entrant, keying.match)
        keying = _for_card(card, keying)
        # A card whose reply was lost comes again, perhaps after someone has keyed it differently.
        keys = [_key(keying, score) for score in keying.scores.values()]
        sent = set(Report.objects.filter(game__in=keying.scores, key__in=keys).values_list("game", "key"))
        news = [
            (line, score)
            for line, score in news_in(card, keying)
            if (line.game.pk, _key(keying, score)) not in sent
        ]
        if sent and not news:
            return CardReceipt(0, 0)
        doubts = doubts_about(card, keying, may_correct=may_correct)

        def store() -> list[Receipt]:
            receipts = []
            for line, score in news:
                if _is_needed(line, change):
                    receipts.append(_report(line, score, actor, _key(keying, score), may_correct))
                else:
                    text = _(
                        "By the results that count, game %(number)d is not played. It will not be saved."
                    )
                    doubts.append(Doubt(line.game.pk, text % {"number": line.game.number}))
            return receipts

        # Only storing it shows what it would do to the next draw. A doubt takes it all back.
        is_late = stage.status == Stage.Status.FINISHED
        receipts, consequence = with_consequence(stage.event, change, store) if is_late else (store(), None)
        if consequence:
            doubts.append(Doubt("", " ".join([consequence.summary, *consequence.postponement.effects])))
        if any(doubt.message not in seen for doubt in doubts):
            raise Doubtful(doubts)

        for doubt in wrong_totals(card, keying):
            entry = TOTAL_DIFFERS(stage=stage, name=entrant, doubt=doubt.message)
            change.record(entry, event=stage.event, entrants=())
        return CardReceipt(len(receipts), sum(receipt.disputed for receipt in receipts), consequence)


def _for_card(card: DeskCard, keying: Keying) -> Keying:
    """Set aside any score whose game has left the card since it was typed."""
    current = {line.game.pk for line in card.played}
    gone = {game_id: str(score) for game_id, score in keying.scores.items() if game_id not in current}
    return replace(keying, strays=keying.strays | gone)


def _is_needed(line: CardLine, change: Change) -> bool:
    """A match's later games are in the schedule only while those before leave it undecided."""
    if line.game.match_id is None:
        return True
    change.settle()
    return Game.objects.filter(pk=line.game.pk).exists()


def _key(keying: Keying, score: Score) -> str:
    return f"card-{keying.token}-{fingerprint_of(score)}"


def _report(line: CardLine, score: Score, actor: Actor, key: str, may_correct: bool) -> Receipt:
    slip = result_of(line.game) if may_correct and mends_own_slip(line, score) else None
    return report_result(
        line.game,
        actor,
        score,
        key=key,
        seen_by=line.entrant,
        card=line.entrant,
        replaces=slip.report_id if slip else None,
        reason=_("The card was keyed again.") if slip else "",
        may_correct=may_correct,
    )
