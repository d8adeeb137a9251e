"""The three rule sets: which scores are possible, which are unlikely, and what a game is worth.

static/js/score-rules.js repeats the part that the score pad needs offline. One table of examples tests both.
"""

from dataclasses import dataclass

from scoring.engine import rule_messages as say
from scoring.engine.scores import Pair, Round, Score, twenties_by_round
from tournaments.messages import Message

TOURNAMENT, CLUB, TRADITIONAL = "tournament", "club", "traditional"
ROUND_RESULTS = ((2, 0), (1, 1), (0, 2))
# Beyond any real game. It keeps a faulty client from storing a report of any size.
MOST_ROUNDS = 200
# A side this many 20s ahead seldom fails to win the round.
UNLIKELY_LEAD = 4


class ImpossibleScore(ValueError):
    """The message names the cause; `code` names its kind."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Query:
    """Something possible but unlikely, to be put to whoever is keying it."""

    code: str
    doubt: Message

    @property
    def message(self) -> str:
        return str(self.doubt)


@dataclass(frozen=True)
class Rules:
    """How one game is played."""

    rule_set: str = TOURNAMENT
    # A side's discs in one round.
    discs: int = 8
    rounds: int = 4
    # The total that ends a race or a traditional game. None for a fixed number of rounds.
    target: int | None = None
    # A knockout game goes to extra rounds while it is level.
    needs_winner: bool = False
    # What the opponent of someone who forfeits is given, if less than all of the game's points.
    forfeit_points: int | None = None
    # What each side gets for a round that time did not allow.
    unplayed_round_points: int = 1
    traditional_win_points: int = 2

    @property
    def is_traditional(self) -> bool:
        return self.rule_set == TRADITIONAL

    @property
    def game_points(self) -> int:
        """The most that a side can take from a pool game."""
        if self.is_traditional:
            return self.traditional_win_points
        return self.target + 1 if self.target else 2 * self.rounds

    @property
    def shares_all_points(self) -> bool:
        """Whether a game of the usual length shares out 2 points a round, even if time runs out."""
        return not self.target and self.unplayed_round_points == 1

    @property
    def unplayed_round(self) -> Round:
        return Round((self.unplayed_round_points, self.unplayed_round_points), (0, 0), played=False)

    def is_over(self, points: Pair, rounds: int) -> bool:
        level = points[0] == points[1]
        if self.target:
            return max(points) >= self.target and not level
        return rounds >= self.rounds and not (level and self.needs_winner)


def discs_a_side(rule_set: str, division: str, *, doubles: bool) -> int:
    if rule_set == TOURNAMENT:
        singles, pair = {"cues": (6, 10), "youth": (6, 12)}.get(division, (8, 12))
        return pair if doubles else singles
    return (6 if rule_set == TRADITIONAL else 8) * (2 if doubles else 1)


def standing_points(score: Score, rules: Rules) -> Pair:
    """What a score adds to the standings. A traditional game gives points only to its winner."""
    if not rules.is_traditional:
        return score.points
    return rules.game_points * (score.winner == 0), rules.game_points * (score.winner == 1)


def forfeit_score(rules: Rules, *, by_a: bool, by_b: bool) -> Score:
    win = rules.target or 2 * rules.rounds
    if rules.forfeit_points and not (rules.target or rules.needs_winner):
        win = min(win, rules.forfeit_points)
    return Score((0 if by_a else win, 0 if by_b else win), (0, 0), forfeit=True)


def check_score(score: Score, rules: Rules) -> None:
    """Raise `ImpossibleScore` unless a game under `rules` could have gone this way."""
    if score.forfeit:
        _check_forfeit(score, rules)
    elif score.rounds:
        _check_rounds(score, rules)
        _check_total_twenties(score, rules, sum(each.played for each in score.rounds))
    elif not score.finished:
        raise ImpossibleScore("no_rounds", say.NO_ROUNDS())
    elif rules.is_traditional:
        _check_traditional_totals(score, rules)
    else:
        _check_totals(score.points, rules)
        _check_total_twenties(score, rules, sum(score.points) // 2)


def check_round(played: Round, rules: Rules, number: int) -> None:
    def impossible(code: str, cause: Message) -> ImpossibleScore:
        return ImpossibleScore(code, say.IN_ROUND(number=number, cause=cause))

    for count in played.twenties:
        if count is not None and not 0 <= count <= rules.discs:
            raise impossible("twenties", say.TWENTIES_IN_ROUND(discs=rules.discs, count=count))
    if not played.played:
        if rules.target or played.points != rules.unplayed_round.points or any(played.twenties):
            fault = say.NOT_PLAYED_POINT if rules.unplayed_round_points else say.NOT_PLAYED_NOTHING
            raise impossible("not_played", fault())
    elif rules.is_traditional:
        if cause := _traditional_fault(played, rules):
            raise impossible("points", cause)
    elif played.points not in ROUND_RESULTS:
        raise impossible("points", say.ROUND_POINTS(a=played.points[0], b=played.points[1]))
    elif rules.rule_set == CLUB and played.points == (1, 1) and _lead_in_twenties(played):
        raise impossible("club_tie", say.CLUB_TIE())


def queries(score: Score, rules: Rules) -> list[Query]:
    """What is worth a second look in a possible score."""
    found = []
    for number, each in enumerate(score.rounds, 1):
        lead = _lead_in_twenties(each)
        leader = int(lead < 0)
        if abs(lead) >= UNLIKELY_LEAD and each.points[leader] <= each.points[1 - leader]:
            message = say.ROUND_SWAPPED(number=number, lead=abs(lead))
            found.append(Query("lost_with_more_twenties", message))
    first, second = score.twenties
    if not score.rounds and first is not None and second is not None and score.winner is not None:
        shortfall = first - second if score.winner else second - first
        if shortfall >= UNLIKELY_LEAD * 3:
            message = say.GAME_SWAPPED(lead=shortfall)
            found.append(Query("lost_with_more_twenties", message))
    return found


def _lead_in_twenties(played: Round) -> int:
    first, second = played.twenties
    return 0 if first is None or second is None else first - second


def _traditional_fault(played: Round, rules: Rules) -> Message | None:
    most = 20 * rules.discs
    for points in played.points:
        if points % 5 or not 0 <= points <= most:
            return say.TRADITIONAL_POINTS(most=most, points=points)
    # Only the side ahead adds the difference, so the other can have added nothing but its 20s.
    sides = zip(played.points, played.twenties, strict=True)
    if not any(points % 20 == 0 and (count is None or points <= 20 * count) for points, count in sides):
        return say.TRADITIONAL_BOTH_ADD()
    return None


def _check_rounds(score: Score, rules: Rules) -> None:
    if len(score.rounds) > MOST_ROUNDS:
        raise ImpossibleScore("too_many_rounds", say.TOO_MANY_ROUNDS(most=MOST_ROUNDS))
    total, stopped = (0, 0), False
    for number, each in enumerate(score.rounds, 1):
        if rules.is_over(total, number - 1):
            raise ImpossibleScore("too_many_rounds", say.OVER_AFTER_ROUND(number=number - 1))
        check_round(each, rules, number)
        if stopped and each.played and number <= rules.rounds:
            raise ImpossibleScore("not_played", say.PLAYED_AFTER_STOP(number=number))
        total, stopped = (total[0] + each.points[0], total[1] + each.points[1]), not each.played
    for side in (0, 1):
        known = [each.twenties[side] is not None for each in score.rounds if each.played]
        if any(known) and not all(known):
            cause = say.SOME_TWENTIES(number=known.index(False) + 1)
            raise ImpossibleScore("twenties", cause)
    if total != score.points:
        raise ImpossibleScore("sum", say.POINTS_SUM(a=total[0], b=total[1], score=score))
    if score.finished and not rules.is_over(total, len(score.rounds)):
        raise ImpossibleScore("unfinished", _why_unfinished(total, len(score.rounds), rules))


def _why_unfinished(points: Pair, rounds: int, rules: Rules) -> Message:
    if rules.target and max(points) < rules.target:
        return say.TARGET_NOT_REACHED(target=rules.target)
    if not rules.target and rounds < rules.rounds:
        return say.TOO_FEW_ROUNDS(needed=rules.rounds, rounds=rounds)
    return say.LEVEL(a=points[0], b=points[1])


def _check_totals(points: Pair, rules: Rules) -> None:
    written = "{}–{}".format(*points)
    rounds, odd = divmod(sum(points), 2)
    # Where unplayed rounds give nothing, a lower total is a game in which time ran out.
    if not rules.target and not rules.unplayed_round_points and not odd and min(points) >= 0:
        rounds = max(rounds, rules.rounds)
    if not rules.target and not rules.needs_winner and (min(points) < 0 or odd or rounds != rules.rounds):
        raise ImpossibleScore("sum", say.GAME_SUM(points=2 * rules.rounds, score=written))
    if odd or min(points) < 0 or rounds > MOST_ROUNDS:
        raise ImpossibleScore("sum", say.ODD_SUM(score=written))
    if not rules.is_over(points, rounds):
        raise ImpossibleScore("unfinished", _why_unfinished(points, rounds, rules))
    before = [(points[0] - first, points[1] - second) for first, second in ROUND_RESULTS]
    if any(points) and all(min(earlier) < 0 or rules.is_over(earlier, rounds - 1) for earlier in before):
        raise ImpossibleScore("too_many_rounds", say.OVER_BEFORE(score=written))


def _check_traditional_totals(score: Score, rules: Rules) -> None:
    if any(points % 5 or points < 0 for points in score.points):
        raise ImpossibleScore("points", say.TRADITIONAL_TOTALS(score=score))
    if not rules.is_over(score.points, 0):
        raise ImpossibleScore("unfinished", _why_unfinished(score.points, 0, rules))
    if max(score.points) >= (rules.target or 0) + 20 * rules.discs:
        raise ImpossibleScore("too_many_rounds", say.OVER_BEFORE(score=score))
    # A 20 that would finish the game may be held and then cancelled, so the totals do not bound the 20s.
    _check_total_twenties(score, rules, MOST_ROUNDS)


def _check_total_twenties(score: Score, rules: Rules, rounds: int) -> None:
    for side, count in enumerate(score.twenties):
        if count is None:
            continue
        if not 0 <= count <= rules.discs * rounds:
            cause = say.TWENTIES_IN_GAME(discs=rules.discs, count=count)
            raise ImpossibleScore("twenties", cause)
        if (added := twenties_by_round(score.rounds, side)) not in (None, count):
            raise ImpossibleScore("sum", say.TWENTIES_SUM(added=added, count=count))


def _check_forfeit(score: Score, rules: Rules) -> None:
    possible = [forfeit_score(rules, by_a=True, by_b=False), forfeit_score(rules, by_a=False, by_b=True)]
    if score not in (*possible, forfeit_score(rules, by_a=True, by_b=True)):
        raise ImpossibleScore("forfeit", say.FORFEIT(score=possible[1]))
