"""Rating a field from a file of past results, with no database."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from seeding.ratings.engine.history import merged
from seeding.ratings.engine.spellings import near_misses
from seeding.ratings.engine.strength import Basis, Candidate, assess_field
from seeding.ratings.services.history_files import read_history
from seeding.ratings.services.reasons import explain_strength
from seeding.rotation.engine.contenders import Contender
from tournaments.likeness import name_key
from tournaments.messages import Message, MessageType
from tournaments.sheets import SheetError, Source

NO_RESULTS = MessageType("file_ratings.no_results", "it has no results before %(date)s.")
WITHOUT_RECORD = MessageType(
    "file_ratings.without_record", "%(unknown)d of %(all)d entrants have no record before %(date)s."
)
NAMESAKES = MessageType(
    "file_ratings.namesakes", "Two entrants are called %(name)s, so neither is given that name's results."
)
NEAR_MISS = MessageType(
    "file_ratings.near_miss",
    "%(name)s has no record, but “%(past)s” has. If they are one person, spell them alike.",
)


def rate_from_file(
    contenders: Sequence[Contender], history: Source, on: datetime.date
) -> tuple[list[Contender], dict[int, str], list[Message]]:
    """The contenders with their ratings and ranks, the reason for each by key, and notes for the user.

    A team is named "Ann Lee / Bo Kim". Someone with no record gets a newcomer's rating and no rank.
    """
    events = merged((each.renamed(name_key) for each in read_history(history).events if each.date < on), ())
    if not events:
        raise SheetError(history.name, NO_RESULTS(date=on))
    names = {each.key: each.name.split(" / ") for each in contenders}
    entered = {name_key(name): name for players in names.values() for name in players}
    counts = Counter(name_key(name) for players in names.values() for name in players)
    # Nothing tells which of two namesakes a result belongs to.
    shared = [key for key, count in counts.items() if count > 1]
    field = [
        Candidate(
            each.key,
            tuple("" if key in shared else key for key in map(name_key, names[each.key])),
            each.rating,
            each.tier,
        )
        for each in contenders
    ]
    assessed = assess_field(field, events, on, cues=all(each.division == "cues" for each in events)).by_id

    on_record = {player for event in events for player in event.players}
    unknown = sum(each.basis == Basis.NONE for each in assessed.values())
    notes = [WITHOUT_RECORD(unknown=unknown, all=len(field), date=on)]
    notes += [NAMESAKES(name=entered[key]) for key in shared if key in on_record]
    missing = [key for key in entered if key not in on_record]
    notes += [
        NEAR_MISS(name=entered[key], past=past.title())
        for key, past in near_misses(missing, sorted(on_record - entered.keys()))
    ]
    return (
        [
            replace(each, rating=assessed[each.key].rating, rank=assessed[each.key].rank)
            for each in contenders
        ],
        {each.id: explain_strength(each, assessed[each.id], names[each.id]) for each in field},
        notes,
    )
