"""Reading a score from JSON that a client sent, trusting nothing about its shape."""

from dataclasses import replace

from scoring.engine.rules import ImpossibleScore
from scoring.engine.scores import UNKNOWN, Pair, Round, Score, Twenties


def read_score(body: object) -> Score:
    """Read `{"rounds": [{"points": [2, 0], "twenties": [3, 1]}, …]}` or `{"points": …, "twenties": …}`.

    `"finished": false` marks a game in play, and `"played": false` a round never begun.
    """
    if not isinstance(body, dict):
        raise _malformed("A score must be an object with rounds or points.")
    rounds, finished = body.get("rounds"), _flag(body, "finished")
    twenties = _twenties(body.get("twenties"), "The 20s")
    if rounds is not None and not isinstance(rounds, list):
        raise _malformed("The rounds must be a list.")
    if not rounds:
        if body.get("points") is None:
            raise _malformed("Give the rounds, or the total points of each side.")
        return Score(_points(body["points"], "The points"), twenties, finished=finished)
    score = Score.of_rounds((_round(each, n) for n, each in enumerate(rounds, 1)), finished=finished)
    # Totals given beside the rounds are kept as given, so that a wrong one is refused and not dropped.
    if body.get("points") is not None:
        score = replace(score, points=_points(body["points"], "The points"))
    first, second = (
        added if given is None else given for given, added in zip(twenties, score.twenties, strict=True)
    )
    return replace(score, twenties=(first, second))


def _round(body: object, number: int) -> Round:
    if not isinstance(body, dict):
        raise _malformed(f"Round {number} must be an object with points.")
    played = _flag(body, "played")
    points = _points(body.get("points", None if played else [1, 1]), f"The points of round {number}")
    twenties = _twenties(body.get("twenties", None if played else [0, 0]), f"The 20s of round {number}")
    return Round(points, twenties, played)


def _flag(body: dict[str, object], name: str) -> bool:
    value = body.get(name, True)
    if not isinstance(value, bool):
        raise _malformed(f"“{name}” must be true or false.")
    return value


def _points(value: object, what: str) -> Pair:
    first, second = _twenties(value, what)
    if first is None or second is None:
        raise _malformed(f"{what} are needed for both sides.")
    return first, second


def _twenties(value: object, what: str) -> Twenties:
    if value is None:
        return UNKNOWN
    if (
        isinstance(value, list | tuple)
        and len(value) == 2
        and all(n is None or type(n) is int for n in value)
    ):
        return value[0], value[1]
    raise _malformed(f"{what} must be two whole numbers, one for each side.")


def _malformed(message: str) -> ImpossibleScore:
    return ImpossibleScore("malformed", message)
