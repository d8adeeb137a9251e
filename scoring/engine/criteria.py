"""The criteria that rank a pool. To add one, write its measure and list it in `CRITERIA`."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from scoring.engine import criterion_messages as say
from scoring.engine.tally import Exact, Tally, scaled
from tournaments.messages import Message


class UnknownCriterion(ValueError):
    pass


@dataclass(frozen=True)
class ShootoutOrder:
    """Each entrant's place in one shootout or coin toss. Those who share a place are still level."""

    places: Mapping[int, int]
    coin_toss: bool = False
    # Those who are placed last because they went home without taking part.
    absent: Collection[int] = ()


@dataclass(frozen=True)
class Context:
    """What a criterion may look at besides the entrants that it is comparing."""

    tallies: Mapping[int, Tally]
    # Oldest first.
    shootouts: Sequence[ShootoutOrder] = ()
    # The number of games that totals are scaled to. None compares plain totals.
    scale_to: int | None = None

    def total(self, value: int, tally: Tally) -> Exact:
        return value if self.scale_to is None else scaled(value, tally.counted, self.scale_to)

    def twenties(self, tally: Tally) -> Exact:
        if self.scale_to is None:
            return tally.twenties
        return scaled(tally.twenties, tally.shot_in, self.scale_to - self._fewest_byes)

    @cached_property
    def _fewest_byes(self) -> int:
        """Where everyone has had a bye, nobody's 20s need scaling."""
        return min((each.byes for each in self.tallies.values() if each.counted == self.scale_to), default=0)

    @cached_property
    def most_games(self) -> tuple[int, int]:
        """The most games that anyone has had, and the most opponents."""
        every = self.tallies.values()
        return max(each.games for each in every), max(len(each.played) for each in every)

    def shootout_among(self, group: Sequence[Tally]) -> ShootoutOrder | None:
        """The latest that all of `group` took part in and that parts at least two of them."""
        for shootout in reversed(self.shootouts):
            places = {shootout.places.get(each.id) for each in group}
            if None not in places and len(places) > 1:
                return shootout
        return None


#: A value for each of a level group, higher being better. None if the criterion does not apply to them.
Measure = Callable[[Sequence[Tally], Context], Sequence[Exact] | None]


@dataclass(frozen=True)
class Criterion:
    key: str
    # As it reads within a sentence.
    name: Message
    description: Message
    measure: Measure
    # Why it was passed over, for the sentence that explains a tie.
    skipped: Message | None = None
    # Whether a game between two other entrants can change it.
    reads_everyone: bool = False

    @property
    def label(self) -> str:
        name = str(self.name)
        return name[0].upper() + name[1:]


def _points(group: Sequence[Tally], context: Context) -> list[Exact]:
    return [context.total(each.points, each) for each in group]


def _match_points(group: Sequence[Tally], context: Context) -> list[Exact]:
    return [context.total(each.match_points, each) for each in group]


def _twenties(group: Sequence[Tally], context: Context) -> list[Exact]:
    return [context.twenties(each) for each in group]


def _games_among(group: Sequence[Tally]) -> list[list[tuple[int, int, int]]] | None:
    """Each one's games against the others, if they have all met each other equally often."""
    ids = {each.id for each in group}
    games = [[game for game in each.played if game[0] in ids] for each in group]
    meetings = [Counter(game[0] for game in own) for own in games]
    all_met = all(len(met) == len(group) - 1 for met in meetings)
    return games if all_met and len({n for met in meetings for n in met.values()}) == 1 else None


def _head_to_head(group: Sequence[Tally], context: Context) -> list[int] | None:
    games = _games_among(group)
    return None if games is None else [sum(points for _, points, _ in own) for own in games]


def _head_to_head_twenties(group: Sequence[Tally], context: Context) -> list[int] | None:
    games = _games_among(group)
    return None if games is None else [sum(twenties for _, _, twenties in own) for own in games]


def _wins(group: Sequence[Tally], context: Context) -> list[int]:
    return [each.wins for each in group]


def _opponents_points(group: Sequence[Tally], context: Context) -> list[Exact]:
    """Their sum, as if everyone had played every game. So neither a leaver nor a bye pulls it down."""
    known, (games, opponents) = context.tallies, context.most_games

    def total(tally: Tally) -> Exact:
        met = [known[game[0]] for game in tally.played if game[0] in known]
        points = sum(scaled(each.points, each.games - each.given_up, games) for each in met)
        return points if len(met) in (opponents, 0) else Fraction(points * opponents, len(met))

    return [total(each) for each in group]


def _shootout(group: Sequence[Tally], context: Context) -> list[int] | None:
    shootout = context.shootout_among(group)
    return None if shootout is None else [-shootout.places[each.id] for each in group]


CRITERIA = {
    criterion.key: criterion
    for criterion in [
        Criterion("points", say.POINTS(), say.ABOUT_POINTS(), _points),
        Criterion("twenties", say.TWENTIES(), say.ABOUT_TWENTIES(), _twenties),
        Criterion(
            "head_to_head",
            say.HEAD_TO_HEAD(),
            say.ABOUT_HEAD_TO_HEAD(),
            _head_to_head,
            say.NOT_ALL_MET(),
        ),
        Criterion(
            "head_to_head_twenties",
            say.HEAD_TO_HEAD_TWENTIES(),
            say.ABOUT_HEAD_TO_HEAD_TWENTIES(),
            _head_to_head_twenties,
            say.NOT_ALL_MET(),
        ),
        Criterion("match_points", say.MATCH_POINTS(), say.ABOUT_MATCH_POINTS(), _match_points),
        Criterion("wins", say.WINS(), say.ABOUT_WINS(), _wins),
        Criterion(
            "opponents_points",
            say.OPPONENTS_POINTS(),
            say.ABOUT_OPPONENTS_POINTS(),
            _opponents_points,
            reads_everyone=True,
        ),
        Criterion(
            "shootout",
            say.SHOOTOUT(),
            say.ABOUT_SHOOTOUT(),
            _shootout,
        ),
    ]
}


def criteria_named(keys: Iterable[str]) -> list[Criterion]:
    try:
        return [CRITERIA[key] for key in keys]
    except KeyError as error:
        known = list(CRITERIA)
        raise UnknownCriterion(say.UNKNOWN(key=error.args[0], known=known)) from None


def any_game_matters(keys: Iterable[str]) -> bool:
    """Whether, by these criteria, a tie can turn on a game that none of those in it plays."""
    return any(criterion.reads_everyone for criterion in criteria_named(keys))
