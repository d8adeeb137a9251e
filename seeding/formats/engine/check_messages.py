"""Why a format is refused. Most are the end of a sentence that begins with the name of the stage."""

from tournaments.messages import MessageType

IN_STAGE = MessageType("format.in_stage", "%(stage)s: %(text)s")
IN_FLIGHT = MessageType("format.in_flight", "%(stage)s, flight %(flight)s: %(text)s")
STAGE_COUNT = MessageType("format.stage_count", "A format has from 1 to %(most)d stages.")

UNUSED = MessageType("format.unused", "“%(setting)s” has no effect in %(kind)s. Leave it out.")
OVERRULED = MessageType(
    "format.overruled",
    "“%(setting)s” has no effect with “%(rival)s” as it is. Leave out or change one of them.",
)

EVERYONE_FIRST = MessageType("format.everyone_first", "everyone plays in the first stage.")
AFTER_KNOCKOUT = MessageType(
    "format.after_knockout", "nothing can follow a knockout, which ends with a champion."
)
FIRST_ONLY = MessageType(
    "format.first_only", "%(kind)s can only be the first stage. Use pools or Swiss here."
)
TWO_THROUGH = MessageType("format.two_through", "at least 2 must go through.")
ONE_OF_EACH = MessageType("format.one_of_each", "at least 1 of each pool must go through.")
ROUNDS = MessageType("format.rounds", "there must be at least one game, of at least one round.")
BYE_POINTS = MessageType(
    "format.bye_points", "a bye cannot be worth more than the %(most)d points of a game."
)
CRITERIA = MessageType("format.criteria", "choose its ranking criteria from: %(known)s.")
POOL_SIZE = MessageType(
    "format.pool_size", "there must be a pool, of at least 2, and the smallest size comes first."
)
SIZES_EXCEED = MessageType(
    "format.sizes_exceed",
    "the sizes add up to %(total)d, but %(through)d go through. Change one to match the other.",
)

FLIGHTS_BY_PLACE = MessageType(
    "format.flights_by_place", "a flight that plays on takes the top of each of its pools, with no wildcards."
)
FLIGHTS_NEED_BLOCKS = MessageType(
    "format.flights_need_blocks",
    "flights can play on only from pools filled in blocks by rank, or there is no one champion.",
)
NOT_IN_FLIGHTS = MessageType(
    "format.not_in_flights",
    "its pools are equals, so they cannot have settings of their own. Fill them in blocks by rank.",
)
NO_SUCH_FLIGHT = MessageType(
    "format.no_such_flight",
    "it has settings for flight %(flight)s, but no such flight. Add flights, or remove those settings.",
)
ONLY_FLIGHT = MessageType(
    "format.only_flight",
    "it has settings for a flight, but is not played in flights. Add flights, or set them for the stage.",
)
NOT_BY_FLIGHT = MessageType(
    "format.not_by_flight", "“%(setting)s” cannot differ between these flights. Set it for the stage."
)
FLIGHT_KIND = MessageType(
    "format.flight_kind", "a flight cannot play %(kind)s while others play something else."
)
INTAKE_ORDER = MessageType(
    "format.intake_order", "say first who goes to the flights above it, since it takes the best of the rest."
)
NOBODY_PLAYS = MessageType(
    "format.nobody_plays", "no flight plays it. Let at least 2 go through, or remove it."
)
SAT_OUT = MessageType("format.sat_out", "it did not play in %(before)s, so it cannot come back here.")
TOP_POOLS = MessageType("format.top_pools", "its top flight cannot have more pools than the stage has.")
