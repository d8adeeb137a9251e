"""Made-up players and scores, for rehearsals."""

from dataclasses import replace
from itertools import product
from math import exp
from random import Random

from scoring.engine.rules import CLUB, Rules
from scoring.engine.scores import SIDES, Pair, Round, Score
from scoring.engine.traditional import room_for_twenties

_FIRST_NAMES = """
    Ada Amir Anneke Bea Bruno Callum Carmen Dara Dmitri Edith Elias Farah Felix Greta Gus Hana Hugo Imani Ivo
    Jonas Juno Kamala Kenji Leif Lucía Mabel Marek Nadia Noel Odile Omar Petra Quinn Renée Rufus Signe Tobias
    Uma Vera Wim Yara Zoltán
"""
_LAST_NAMES = """
    Abara Alder Bellweather Birchall Castellan Côté Dunmore Eklund Fairbank Farkas Galloway Hartwell Ibarra
    Jessop Kovács Lindqvist Maplethorpe Marlow Nakagawa Norrish Oakden Okafor Pellerin Quill Rasmussen Rowan
    Sandoval Sorensen Thackeray Tremblay Underhill Varga Whitlock Wójcik Yardley Zeller
"""
MEAN_RATING = 1500
RATING_SPREAD = 200


def invented_names(count: int, random: Random) -> list[str]:
    """All different until the combinations run out, and then with a number."""
    names = [" ".join(each) for each in product(_FIRST_NAMES.split(), _LAST_NAMES.split())]
    random.shuffle(names)
    laps = (divmod(index, len(names)) for index in range(count))
    return [f"{names[index]} {lap + 1}" if lap else names[index] for lap, index in laps]


def invented_rating(random: Random) -> int:
    return round(random.gauss(MEAN_RATING, RATING_SPREAD))


def invented_score(rules: Rules, skills: tuple[float, float], random: Random) -> Score:
    """A whole game between two sides, whose skills are in standard deviations from the field's mean."""
    rounds: list[Round] = []
    while not rules.is_over((score := Score.of_rounds(rounds)).points, len(rounds)):
        rounds.append(_round(rules, skills, score.points, random))
    if rules.needs_shootout(score.points, len(rounds)):
        return replace(score, shootout=random.choice(SIDES))
    return score


def _round(rules: Rules, skills: tuple[float, float], totals: Pair, random: Random) -> Round:
    # An average player sinks a little over a fifth of their discs, and a better one more.
    first, second = (
        sum(random.random() < 1 / (1 + exp(1.3 - 0.4 * skill)) for _ in range(rules.discs))
        for skill in skills
    )
    if rules.is_traditional:
        # Any that would finish the game are knocked out of the hole.
        first, second = (
            min(sunk, room_for_twenties(total, rules.target or 0))
            for sunk, total in zip((first, second), totals, strict=True)
        )
    board = 5 * round(random.gauss(skills[0] - skills[1], 3))
    board = max(-15 * (rules.discs - second), min(15 * (rules.discs - first), board))
    if rules.is_traditional:
        return Round((20 * first + max(board, 0), 20 * second + max(-board, 0)), (first, second))
    lead = 20 * (first - second) + board or (first - second if rules.rule_set == CLUB else 0)
    return Round((1, 1) if lead == 0 else (2, 0) if lead > 0 else (0, 2), (first, second))
