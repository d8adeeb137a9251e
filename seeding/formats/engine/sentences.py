"""A stage in a sentence: "The top 16 go to 2 pools of 8, split alternately"."""

from collections.abc import Sequence
from dataclasses import replace

from seeding.formats.engine.formats import Intake, StagePlan, Take
from seeding.formats.engine.sizes import own_intakes, pool_name
from seeding.kinds import kind_of
from tournaments.messages import SENTENCES, Message, MessageType

_EVERYONE = MessageType("stage.everyone", "Everyone plays in %(what)s.")
_GO_TO = MessageType("stage.go_to", "The top %(who)s go to %(what)s.")
_OF_EACH = MessageType("stage.of_each_pool", "%(count)d of each pool")
_WITH_WILDCARDS = MessageType(
    "stage.with_wildcards", "%(count)d of each pool and the best %(wildcards)d of the rest"
)

_FLIGHT = MessageType("stage.flight", "flight %(name)s")
_EACH_FLIGHT = MessageType("stage.each_flight", "each flight")
_OTHER_FLIGHTS = MessageType("stage.other_flights", "each other flight")
_ALL_PLAY_ON = MessageType("stage.all_play_on", "In %(flight)s, everyone plays in %(what)s.")
_TOP_PLAY_ON = MessageType("stage.top_play_on", "In %(flight)s, the top %(who)s go to %(what)s.")
_NONE_PLAY_ON = MessageType("stage.none_play_on", "Flight %(name)s does not play.")
_TAKES_FIRST = MessageType("stage.takes_first", "Flight %(name)s takes the top %(who)s.")
_TAKES_NEXT = MessageType("stage.takes_next", "Flight %(name)s takes the next %(who)s.")
_TAKES_REST = MessageType("stage.takes_rest", "Flight %(name)s takes the rest.")
_PLAYS = MessageType("stage.flight_plays", "Flight %(name)s plays %(what)s.")


def describe(plan: StagePlan, sizes: Sequence[int] = (), before: StagePlan | None = None) -> str:
    """`sizes` are those of its pools, where the number of entrants is known."""
    sentences = _playing_on(plan, sizes, before) if plan.flights else _divided(plan, sizes)
    return str(SENTENCES(sentences=sentences))


def _who(intake: Intake) -> object:
    if intake.take == Take.OVERALL:
        return intake.count
    return (_WITH_WILDCARDS if intake.wildcards else _OF_EACH)(count=intake.count, wildcards=intake.wildcards)


def _in_one_flight(flight: StagePlan) -> Message:
    return kind_of(flight.kind).sentence(replace(flight, flights=True), ())


def _divided(plan: StagePlan, sizes: Sequence[int]) -> list[Message]:
    what = kind_of(plan.kind).sentence(plan, sizes)
    everyone = plan.intake.take == Take.ALL
    sentences = [_EVERYONE(what=what) if everyone else _GO_TO(who=_who(plan.intake), what=what)]
    for index, own in enumerate(plan.by_flight):
        name, flight = pool_name(index), plan.for_flight(index)
        if index < len(own_intakes(plan)):
            takes = _TAKES_REST if flight.intake.take == Take.ALL else _TAKES_NEXT if index else _TAKES_FIRST
            sentences.append(takes(name=name, who=_who(flight.intake)))
        if own.keys() - {"intake"}:
            sentences.append(_PLAYS(name=name, what=_in_one_flight(flight)))
    return sentences


def _playing_on(plan: StagePlan, sizes: Sequence[int], before: StagePlan | None) -> list[Message]:
    *own, usual = plan.variants
    top_is_shared = before is not None and before.top_pools > 1
    # Where no flight is left over to be called "each other", all are named.
    names_all = 0 < len(sizes) <= len(own)
    sentences = [
        _NONE_PLAY_ON(name=pool_name(index))
        if flight.intake.is_nobody
        else _plays_on(_FLIGHT(name=pool_name(index)), flight, several_pools=top_is_shared and not index)
        for index, flight in enumerate(own)
        if flight != usual or (names_all and index < len(sizes))
    ]
    if not names_all and not usual.intake.is_nobody:
        name = _OTHER_FLIGHTS() if sentences else _EACH_FLIGHT()
        sentences.append(_plays_on(name, usual, several_pools=top_is_shared and not sentences))
    return sentences


def _plays_on(name: Message, flight: StagePlan, *, several_pools: bool) -> Message:
    sentence = _ALL_PLAY_ON if flight.intake.take == Take.ALL else _TOP_PLAY_ON
    who = _who(flight.intake) if several_pools else flight.intake.count
    return sentence(flight=name, who=who, what=_in_one_flight(flight))
