"""Putting a file's pools together as events. A file says neither the order of stages nor of pools."""

import datetime as dt
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from statistics import fmean

from scoring.cards import CardEvent, CardFile, CardPool
from scoring.cards.rows import Name
from seeding.ratings.services.event_kinds import division_of
from tournaments.digests import digest
from tournaments.names import fold
from tournaments.sheets.headers import squash

_FIRST_STAGE = re.compile(r"prelim|qualif|morning")
_CLASSES = re.compile(r"power|flight")
# Pools are classes if a higher one's entrants had done better than a lower one's this often.
_CLEARLY_BETTER = 0.9
_USUAL_ROUNDS = 4


def names_in(*pools: CardPool) -> list[Name]:
    return list(dict.fromkeys(Name.of(name) for pool in pools for game in pool.games for name in game.names))


@dataclass(frozen=True)
class PlayedStage:
    name: str
    pools: list[CardPool]
    # Whether all of one pool are placed above all of the next.
    ranked: bool

    @property
    def is_of_matches(self) -> bool:
        return all(len(names_in(pool)) == 2 for pool in self.pools)

    @property
    def rounds(self) -> int:
        totals = Counter(sum(game.score.points) for pool in self.pools for game in pool.games if game.score)
        usual = max(totals, key=totals.__getitem__, default=0)
        return _USUAL_ROUNDS if self.is_of_matches or not usual else usual // 2


@dataclass(frozen=True)
class PlayedEvent:
    tournament: str
    date: dt.date
    heading: CardEvent
    stages: list[PlayedStage]

    @property
    def pools(self) -> list[CardPool]:
        return [pool for stage in self.stages for pool in stage.pools]

    @cached_property
    def names(self) -> list[Name]:
        return sorted(names_in(*self.pools), key=lambda name: name.key)

    @property
    def is_doubles(self) -> bool:
        if written := fold(self.heading.category):
            return "double" in written
        return all(len(name.key) == 2 for name in self.names)

    @property
    def division(self) -> str:
        return division_of(self.heading.division)

    @property
    def name(self) -> str:
        division = re.sub(r"(?i)[ -]*fingers?$", "", self.heading.division).replace("-", " ")
        return f"{division} {'Doubles' if self.is_doubles else 'Singles'}".strip()

    @property
    def games(self) -> int:
        return sum(len(pool.games) for pool in self.pools)

    @property
    def digest(self) -> str:
        """The same whatever the order of the rows."""
        lines = []
        for pool in self.pools:
            for game in pool.games:
                names = [Name.of(name).key for name in game.names]
                score = game.score and (game.score if names[0] < names[1] else game.score.flipped())
                lines.append(repr((fold(pool.stage), fold(pool.name), game.number, sorted(names), score)))
        return digest("\n".join(sorted(lines)))


def lacks_heading(cards: CardFile) -> bool:
    return not all(pool.event.tournament and pool.event.date for pool in cards.pools)


def played_events(cards: CardFile, tournament: str, date: dt.date) -> list[PlayedEvent]:
    """`tournament` and `date` are for rows that do not give their own."""
    events = defaultdict(list)
    for pool in cards.pools:
        heading = pool.event
        texts = (heading.tournament or tournament, heading.division, heading.category)
        events[heading.date or date, tuple(map(squash, texts))].append(pool)
    return [
        PlayedEvent(pools[0].event.tournament or tournament, key[0], pools[0].event, _stages(pools))
        for key, pools in events.items()
    ]


def _stages(pools: list[CardPool]) -> list[PlayedStage]:
    by_name = defaultdict(list)
    for pool in pools:
        by_name[fold(pool.stage)].append(pool)

    def lateness(name: str) -> tuple[bool, bool, int]:
        return (
            not _FIRST_STAGE.search(name),
            bool(re.match(r"finals?\b(?! ?(\d|pool))", name)),
            -len(names_in(*by_name[name])),
        )

    stages: list[PlayedStage] = []
    # How far down their last pool each entrant came, from 0 to 1.
    depths: dict[Name, float] = {}
    for name in sorted(by_name, key=lateness):
        stage_pools = sorted(by_name[name], key=lambda pool: (len(pool.name), fold(pool.name)))
        classes = _as_classes(stage_pools, depths)
        ranked = bool(classes or (stages and _CLASSES.search(name)))
        stages.append(PlayedStage(stage_pools[0].stage, classes or stage_pools, ranked))
        for pool in stage_pools:
            rows = pool.standings(["points", "twenties"]).rows
            depths |= {Name.of(row.entrant): ((row.rank or 1) - 1) / len(rows) for row in rows}
    return stages


def _as_classes(pools: list[CardPool], depths: dict[Name, float]) -> list[CardPool] | None:
    """The pools from best to worst, if they were filled in blocks by earlier results."""
    known = [[depths[name] for name in names_in(pool) if name in depths] for pool in pools]
    if len(pools) < 2 or not all(known):
        return None
    order = sorted(range(len(pools)), key=lambda index: fmean(known[index]))
    better = fmean(
        high < low
        for upper, lower in combinations(order, 2)
        for high, low in product(known[upper], known[lower])
    )
    return [pools[index] for index in order] if better >= _CLEARLY_BETTER else None
