"""Comparing a keyed card with the opponents' cards, with itself, and with the pairings of the moment."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.engine.scores import Score
from scoring.services.desk.cards import CardLine, DeskCard
from tournaments.models import Game

# So many games that differ suggest a card opened under the wrong number, event or stage.
TOO_MANY_FOR_SLIPS = 3


@dataclass(frozen=True)
class Keying:
    """What was typed from one card. Each score has the card's owner first."""

    # Names this keying, so that it counts once however often it is sent.
    token: str
    scores: dict[UUID, Score]
    written_points: int | None = None
    written_twenties: int | None = None
    # What was typed for games that are no longer on the card.
    strays: dict[UUID, str] = field(default_factory=dict)
    # The id of the match, in a knockout.
    match: int | None = None


@dataclass(frozen=True)
class Doubt:
    """Something to look at before the card is saved. `place` is a game's id, a total's name, or empty."""

    place: UUID | str
    message: str


def doubts_about(card: DeskCard, keying: Keying, *, may_correct: bool) -> list[Doubt]:
    differing = [
        Doubt(line.game.pk, _difference(line, line.result, score, may_correct))
        for line, score in news_in(card, keying)
        if line.result and not score.agrees_with(line.result)
    ]
    if len(differing) >= TOO_MANY_FOR_SLIPS:
        sentence = _("%(count)d games differ. Is this really the card of %(name)s, in %(event)s, %(stage)s?")
        values = {"name": card.entrant, "event": card.stage.event, "stage": card.stage}
        differing.insert(0, Doubt("", sentence % {**values, "count": len(differing)}))
    return [*stray_doubts(card, keying.strays), *differing, *wrong_totals(card, keying)]


def news_in(card: DeskCard, keying: Keying) -> list[tuple[CardLine, Score]]:
    """The lines that say something which this card has not said before."""
    typed = ((line, keying.scores.get(line.game.pk)) for line in card.played)
    return [(line, score) for line, score in typed if score and score != line.keyed]


def mends_own_slip(line: CardLine, score: Score) -> bool:
    """Whether `score` contradicts nothing but an earlier keying of the same card."""
    if not (line.keyed and line.result) or score.agrees_with(line.result):
        return False
    others = filter(None, map(line.score_in, line.others))
    return line.keyed.agrees_with(line.result) and all(score.agrees_with(each) for each in others)


def _difference(line: CardLine, result: Score, score: Score, may_correct: bool) -> str:
    if mends_own_slip(line, score):
        sentence = _("Game %(number)d: you typed %(typed)s, but this card was keyed before as %(known)s.")
    elif any(each.card_id for each in line.others):
        sentence = _("Game %(number)d: you typed %(typed)s, but the card of %(opponent)s gives %(known)s.")
    else:
        sentence = _("Game %(number)d: you typed %(typed)s, but the result is %(known)s.")
    replaces = may_correct and mends_own_slip(line, score)
    outcome = _("Saving replaces that.") if replaces else _("Saving keeps both, as a dispute.")
    cards = {each.card_id for each in line.others}
    owner = next(
        (each for each in (*line.opponents, *line.line_up) if each.pk in cards and each != line.entrant), None
    )
    values = {"typed": _told(score, result), "known": _told(result, score), "opponent": owner}
    return f"{sentence % {**values, 'number': line.game.number}} {outcome}"


def _told(score: Score, other: Score) -> str:
    """A score, in as much detail as it takes to show how it differs from `other`."""
    if score.points != other.points:
        return str(score)
    if score.shootout != other.shootout:
        won = score.winner == 0
        return (_("%(score)s and the shootout won") if won else _("%(score)s and the shootout lost")) % {
            "score": score
        }
    if None not in (score.twenties[0], other.twenties[0]) and score.twenties[0] != other.twenties[0]:
        return _("%(score)s with 20s: %(count)s") % {"score": score, "count": score.twenties[0]}
    if None not in (score.twenties[1], other.twenties[1]) and score.twenties[1] != other.twenties[1]:
        return _("%(score)s with the opponent’s 20s: %(count)s") % {
            "score": score,
            "count": score.twenties[1],
        }
    rounds = (
        f"{each.points[0]}" if each.twenties[0] is None else f"{each.points[0]} ({each.twenties[0]})"
        for each in score.rounds
    )
    return _("rounds %(rounds)s") % {"rounds": ", ".join(rounds)}


def wrong_totals(card: DeskCard, keying: Keying) -> Iterator[Doubt]:
    scores = [score for line in card.played if (score := keying.scores.get(line.game.pk) or line.carried)]
    points = sum(score.points[0] for score in scores)
    twenties = sum(score.twenties[0] or 0 for score in scores)
    # Some players write a bye's points into their total, and some do not.
    byes = (len(card.lines) - len(card.played)) * (card.stage.bye_points or 0)
    if keying.written_points not in (None, points, points + byes):
        sentence = _("The points add up to %(sum)d, but the written total is %(written)d.")
        yield Doubt("points", sentence % {"sum": points, "written": keying.written_points})
    if keying.written_twenties not in (None, twenties):
        sentence = _("The 20s add up to %(sum)d, but the written total is %(written)d.")
        yield Doubt("twenties", sentence % {"sum": twenties, "written": keying.written_twenties})


def stray_doubts(card: DeskCard, strays: dict[UUID, str]) -> Iterator[Doubt]:
    former = Game.with_retired.with_names().of(card.entrant).in_bulk(strays)
    for game_id, typed in strays.items():
        game = former.get(game_id)
        values = {
            "number": game.number if game else "?",
            "opponent": " / ".join(map(str, CardLine(game, card.entrant, []).opponents)) if game else "?",
            "typed": typed,
        }
        sentence = _(
            "Game %(number)s against %(opponent)s is no longer in the schedule, "
            "so what you typed for it (%(typed)s) will not be saved."
        )
        yield Doubt(game_id, sentence % values)
