"""One flight's sentence in the format editor: how it differs from the other flights of its stage."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from seeding.formats.engine.formats import LARGEST_POOL, ROUNDS, Intake, Kind, StagePlan, Take
from seeding.formats.engine.settings import effective_intake
from seeding.formats.engine.sizes import pool_name
from seeding.formats.forms.fields import choice, number
from seeding.formats.forms.match_rules import MatchRuleField, is_set
from seeding.formats.forms.shapes import SHAPE_SETTINGS, SHAPES, shape_of, shape_settings
from seeding.kinds import KINDS

#: As a way to take entrants.
NOBODY = "nobody"
# As a number of games, it lets a flight play its whole round robin although the stage's is cut short.
_WHOLE = 99
_AS_THE_OTHERS = _("as in the other flights")


class FlightForm(forms.Form):
    """Whatever is left empty follows the stage."""

    own_take = choice(
        _("Who plays in this flight"),
        [
            ("", _("the usual number")),
            (Take.OVERALL, _("the top")),
            (Take.EACH_POOL, _("each pool’s top")),
            (Take.ALL, _("everyone")),
            (NOBODY, _("nobody")),
        ],
        required=False,
    )
    own_count = number(_("How many play in this flight"), 1, LARGEST_POOL)
    own_wildcards = number(_("Wildcards for this flight"), 0, LARGEST_POOL, "0")
    own_kind = choice(
        _("What this flight plays"),
        [("", _("as the others do")), *((key, kind.in_flight) for key, kind in KINDS.items() if kind.mixes)],
        required=False,
    )
    own_meetings = choice(
        _("How often they meet in this flight"),
        [("", _AS_THE_OTHERS), (1, _("once")), (2, _("twice"))],
        required=False,
    )
    own_games = number(_("Games in this flight"), 1, _WHOLE, _("as many"))
    own_shape = choice(
        _("Shape of this flight’s bracket"), [("", _AS_THE_OTHERS), *SHAPES.items()], required=False
    )
    own_crossovers = number(_("How many of this flight play for first place"), 2, LARGEST_POOL, _("usual"))
    match = MatchRuleField(_("A match in this flight"), _AS_THE_OTHERS)
    quarterfinal = MatchRuleField(_("This flight’s quarterfinals"), _AS_THE_OTHERS)
    semifinal = MatchRuleField(_("This flight’s semifinals"), _AS_THE_OTHERS)
    third = MatchRuleField(_("This flight’s third-place match"), _AS_THE_OTHERS)
    final = MatchRuleField(_("This flight’s final"), _AS_THE_OTHERS)

    def __init__(self, index: int, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.letter = pool_name(index)

    @property
    def has_own_rules(self) -> bool:
        has_own_bracket = bool(self["own_shape"].value() or self["own_crossovers"].value())
        return has_own_bracket or any(is_set(self[name]) for name in ROUNDS)

    @property
    def differs(self) -> bool:
        names = ("own_take", "own_kind", "own_meetings", "own_games")
        return any(self[name].value() for name in names) or self.has_own_rules

    def settings(self, stage: StagePlan) -> dict[str, Any]:
        """Its entry in `by_flight`. Fields that belong to another kind of flight are passed over."""
        data = self.cleaned_data
        kind = Kind(data["own_kind"] or stage.kind)
        chosen = {name: data[name] for name in ROUNDS if data[name]}
        if data["own_crossovers"]:
            chosen["crossovers_after"] = data["own_crossovers"]
        if data["own_meetings"]:
            chosen["twice"] = data["own_meetings"] == "2"
        if data["own_games"]:
            chosen["games"] = data["own_games"]
        if data["own_shape"]:
            shape = shape_settings(data["own_shape"])
            chosen |= {name: value for name, value in shape.items() if value != getattr(stage, name)}
        own = {name: value for name, value in chosen.items() if name in KINDS[kind].flight_settings}
        if kind != stage.kind:
            own["kind"] = kind
        if data["own_take"]:
            own["intake"] = self._intake(plays_on=stage.flights)
        return own

    def _intake(self, *, plays_on: bool) -> Intake:
        data = self.cleaned_data
        if data["own_take"] == NOBODY:
            return Intake(Take.EACH_POOL, 0)
        take, count = Take(data["own_take"]), data["own_count"] or 0
        if plays_on and take != Take.ALL:
            # The top of a flight that plays on is the top of its own pool.
            return Intake(Take.EACH_POOL, count)
        return effective_intake(Intake(take, count, data["own_wildcards"] or 0))


def flight_initial(stage: StagePlan, index: int) -> dict[str, Any]:
    own, flight = stage.by_flight[index], stage.for_flight(index)
    intake = flight.intake
    return {
        "own_take": "" if "intake" not in own else NOBODY if intake.is_nobody else intake.take,
        "own_count": intake.count or 4,
        "own_wildcards": intake.wildcards or None,
        "own_kind": own.get("kind", ""),
        "own_meetings": 1 + own["twice"] if "twice" in own else "",
        "own_games": (own["games"] or _WHOLE) if "games" in own else None,
        "own_shape": shape_of(flight) if own.keys() & SHAPE_SETTINGS else "",
        "own_crossovers": own.get("crossovers_after"),
        **{name: rule for name, rule in flight.match_rules.items() if name in own},
    }
