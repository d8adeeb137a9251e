"""One stage's sentences in the format editor."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.engine.criteria import CRITERIA
from seeding.formats.engine.formats import (
    LARGEST_POOL,
    MOST_FLIGHTS,
    MOST_POOLS,
    MOST_STAGES,
    ROUNDS,
    Fill,
    Intake,
    Kind,
    StagePlan,
    Take,
)
from seeding.formats.engine.settings import DEFAULTS, without_unused
from seeding.formats.engine.sizes import pool_name
from seeding.formats.forms.fields import SizesField, choice, number
from seeding.formats.forms.flights import NOBODY, FlightForm, flight_initial
from seeding.formats.forms.match_rules import MatchRuleField, is_set
from seeding.formats.forms.shapes import SHAPES, shape_of, shape_settings
from seeding.kinds import KINDS
from seeding.kinds.round_robin import FILLS
from tournaments.models import Stage

TIEBREAKS = [f"tiebreak_{place}" for place in range(1, len(CRITERIA) + 1)]
#: As a way to fill pools or a number of brackets: each flight of the stage before plays on by itself.
FLIGHTS = "each_pool"
_BY_SIZE = "by_size"
_OTHER_ROUNDS = ("quarterfinal", "semifinal", "third")
_MANY_BRACKETS = range(5, MOST_POOLS + 1)


def _name_for(kind: Kind, name: str) -> str:
    """A stage that is named only for its kind follows it, or Swiss would be called "Round robin"."""
    is_another_kinds = any(name in map(str, other.names) for other in KINDS.values() if other.kind != kind)
    return str(KINDS[kind].names[0]) if is_another_kinds else name


def _games_field(kind: Kind) -> str:
    if KINDS[kind].changes_partners:
        return "partner_games"
    return "games" if KINDS[kind].needs_games else "cut_short"


def _brackets() -> list[tuple[object, object]]:
    many = gettext("%(count)d flights")
    return [
        (1, gettext("one bracket")),
        (FLIGHTS, gettext("a bracket for each pool")),
        (2, gettext("A and B flights")),
        (3, gettext("A, B and C flights")),
        (4, gettext("A, B, C and D flights")),
        *((count, many % {"count": count}) for count in _MANY_BRACKETS),
        (_BY_SIZE, gettext("flights of 9 to 13")),
    ]


class TiebreakForm(forms.Form):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        choices = [("", "—"), *((key, criterion.label) for key, criterion in CRITERIA.items())]
        for place, name in enumerate(TIEBREAKS, 1):
            label = _("Ranking criterion %(number)d") % {"number": place}
            self.fields[name] = choice(label, choices, required=place == 1)

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in TIEBREAKS]

    @property
    def tiebreaks(self) -> tuple[str, ...]:
        return tuple(filter(None, map(self.cleaned_data.get, TIEBREAKS)))


class StageForm(TiebreakForm):
    name = forms.CharField(
        label=_("Stage name"), max_length=60, widget=forms.TextInput({"aria-label": _("Stage name")})
    )
    take = choice(
        _("Who goes through"),
        [
            (Take.ALL, _("All")),
            (Take.OVERALL, _("The top")),
            (Take.EACH_POOL, _("Each pool’s top")),
            (NOBODY, _("Only the flights that differ")),
        ],
        required=False,
    )
    count = number(_("How many go through"), 1, LARGEST_POOL)
    wildcards = number(_("Wildcards"), 0, LARGEST_POOL, "0")
    kind = choice(_("Kind of stage"), [(key, kind.label) for key, kind in KINDS.items()])
    games = number(_("Games"), 1, 99)

    pools = number(_("Number of pools"), 1, MOST_POOLS, _("any"))
    smallest = number(_("Smallest pool"), 2, 100)
    largest = number(_("Largest pool"), 2, 100)
    sizes = SizesField(_("Sizes of the pools"), _("equal size"))
    fill = choice(_("How the pools are filled"), [*FILLS.items(), (FLIGHTS, _("by flight, as before"))])
    meetings = choice(_("How often they meet"), [(1, _("once")), (2, _("twice"))])
    clubs = choice(
        _("Members of one club"),
        [("", _("meet like anyone else")), ("apart", _("are a team, and do not meet"))],
        required=False,
    )
    partner_games = number(_("Games of progressive doubles"), 1, 99, _("all"))
    left_over = choice(
        _("Two or three who are left over"),
        [("", _("sit out in turn")), ("play", _("play one or two against one"))],
        required=False,
    )
    cut_short = number(_("Cut short to this many games"), 1, 99, _("all"))

    brackets = choice(_("Brackets"), _brackets, rare=[*_MANY_BRACKETS, _BY_SIZE])
    bracket_sizes = SizesField(_("Sizes of the flights"), _("equal size"))
    shape = choice(_("Shape of the bracket"), SHAPES.items())
    crossovers_after = number(_("How many play for first place"), 2, LARGEST_POOL, _("all"))
    match = MatchRuleField(_("A match"))
    quarterfinal = MatchRuleField(_("The quarterfinals"), _("like any match"))
    semifinal = MatchRuleField(_("The semifinals"), _("like any match"))
    third = MatchRuleField(_("The third-place match"), _("like a semifinal"))
    final = MatchRuleField(_("The final"))

    top_pools = number(_("Pools in flight A"), 1, MOST_FLIGHTS, "1")
    # How many flights, from A down, have a sentence of their own.
    flight_count = forms.IntegerField(
        label=_("Flights"), min_value=0, max_value=MOST_FLIGHTS, required=False, widget=forms.HiddenInput
    )

    rounds = forms.IntegerField(label=_("Rounds in a game"), min_value=1, max_value=20)
    bye_points = forms.IntegerField(
        label=_("Points for a bye"),
        min_value=0,
        max_value=40,
        required=False,
        help_text=_("If empty, a bye is no game and totals are scaled."),
    )
    withdrawals = forms.ChoiceField(label=_("When someone leaves"), choices=Stage.Withdrawals.choices)

    @cached_property
    def flights(self) -> list[FlightForm]:
        initials = self.initial.get("by_flight", [])
        if self.is_bound:
            super().is_valid()
            initials = [None] * (self.cleaned_data.get("flight_count") or 0)
        data = self.data if self.is_bound else None
        return [
            FlightForm(index, data, initial=initial, prefix=self.add_prefix(f"flight-{index}"))
            for index, initial in enumerate(initials)
        ]

    @property
    def other_rounds(self) -> list[object]:
        """The labels of those that have a rule of their own, besides the final."""
        return [self[name].label for name in _OTHER_ROUNDS if is_set(self[name])]

    @property
    def differing_flights(self) -> list[str]:
        return [flight.letter for flight in self.flights if flight.differs]

    @property
    def has_new_flight(self) -> bool:
        return bool(self.flights) and not self.flights[-1].differs

    @property
    def next_flight(self) -> str:
        return pool_name(len(self.flights)) if len(self.flights) < MOST_FLIGHTS else ""

    @property
    def faults(self) -> list[tuple[object, object]]:
        """Each field at fault, its flights' too, by label."""
        fields = (field for form in (self, *self.flights) for field in form)
        return [(field.label, error) for field in fields for error in field.errors]

    def is_valid(self) -> bool:
        # Django cleans nothing in a form of a set that it takes for a spare.
        return super().is_valid() and bool(self.cleaned_data) and not self.faults

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if data["take"] == NOBODY and "flights" not in self._division():
            self.add_error("take", gettext("Also choose a bracket for each pool, or pools split by flight."))
            return
        count, field = self._pool_count(), self._sizes_field()
        if count and count > 1 and len(data[field]) > count:
            message = gettext("There are %(sizes)d sizes for %(count)d. Change one to match the other.")
            self.add_error(field, message % {"sizes": len(data[field]), "count": count})

    def _sizes_field(self) -> str:
        return "bracket_sizes" if KINDS[self.cleaned_data["kind"]].is_bracket else "sizes"

    def _pool_count(self) -> int | None:
        data = self.cleaned_data
        kind = KINDS[data["kind"]]
        if "pools" not in kind.settings or data["brackets" if kind.is_bracket else "fill"] == FLIGHTS:
            return 1
        if kind.is_bracket:
            return None if data["brackets"] == _BY_SIZE else int(data["brackets"])
        return data["pools"] and int(data["pools"])

    def _division(self) -> dict[str, Any]:
        """How the entrants are shared among pools or brackets. The last size given holds for the rest."""
        data, count = self.cleaned_data, self._pool_count()
        is_bracket = KINDS[data["kind"]].is_bracket
        if "pools" not in KINDS[data["kind"]].settings:
            return {}
        if data["brackets" if is_bracket else "fill"] == FLIGHTS:
            return {"flights": True}
        sizes = data[self._sizes_field()] if count and count > 1 else ()
        division = {"pools": count, "sizes": sizes + sizes[-1:] * ((count or 0) - len(sizes))}
        if is_bracket:
            return division
        smallest = data["smallest"] or 2
        return division | {
            "fill": Fill(data["fill"]),
            "pool_size": (smallest, data["largest"] or smallest),
            "top_pools": 1 if count == 1 else data["top_pools"] or 1,
        }

    def _intake(self, *, plays_on: bool) -> Intake:
        data = self.cleaned_data
        if data["take"] == NOBODY:
            return Intake(Take.EACH_POOL, 0)
        wildcards = 0 if plays_on else data["wildcards"] or 0
        return Intake(Take(data["take"] or Take.ALL), data["count"] or 0, wildcards)

    def plan(self) -> StagePlan:
        """What the sentences say. Fields that are out of sight are passed over.

        A flight that has a sentence keeps its entry in `by_flight`, even while that is empty.
        """
        data = self.cleaned_data
        kind, division = Kind(data["kind"]), self._division()
        plan = StagePlan(
            _name_for(kind, data["name"]),
            kind,
            self._intake(plays_on="flights" in division),
            games=data[_games_field(kind)],
            rounds=data["rounds"],
            tiebreaks=self.tiebreaks,
            bye_points=data["bye_points"],
            withdrawals=data["withdrawals"],
            twice=data["meetings"] == "2",
            crossovers_after=data["crossovers_after"],
            clubs_apart=bool(data["clubs"]),
            two_against_one=bool(data["left_over"]),
            **division,
            **shape_settings(data["shape"]),
            **{name: data[name] or DEFAULTS[name] for name in ROUNDS},
        )
        in_flights = (
            "by_flight" in KINDS[kind].settings and plan.is_ranked and (plan.flights or plan.pools != 1)
        )
        by_flight = tuple(flight.settings(plan) for flight in self.flights) if in_flights else ()
        return replace(without_unused(replace(plan, by_flight=by_flight)), by_flight=by_flight)


def stage_initial(plan: StagePlan) -> dict[str, Any]:
    count = len(plan.sizes) or plan.pools
    return {
        "name": plan.name,
        "kind": plan.kind,
        "take": NOBODY if plan.intake.is_nobody else plan.intake.take,
        "count": plan.intake.count or 8,
        "wildcards": plan.intake.wildcards or None,
        "games": 4,
        _games_field(plan.kind): plan.games,
        "clubs": "apart" if plan.clubs_apart else "",
        "left_over": "play" if plan.two_against_one else "",
        "pools": count,
        "smallest": plan.pool_size[0],
        "largest": plan.pool_size[1],
        "bracket_sizes" if plan.is_bracket else "sizes": plan.sizes,
        "fill": FLIGHTS if plan.flights else plan.fill,
        "meetings": 2 if plan.twice else 1,
        "brackets": FLIGHTS if plan.flights else (count or _BY_SIZE) if plan.is_bracket else 1,
        "shape": shape_of(plan),
        "crossovers_after": plan.crossovers_after,
        **{name: getattr(plan, name) for name in ROUNDS},
        "top_pools": plan.top_pools,
        "flight_count": len(plan.by_flight),
        "by_flight": [flight_initial(plan, index) for index in range(len(plan.by_flight))],
        "rounds": plan.rounds,
        "bye_points": plan.bye_points,
        "withdrawals": plan.withdrawals,
        **dict(zip(TIEBREAKS, plan.tiebreaks, strict=False)),
    }


def kinds_with() -> dict[str, str]:
    """For each setting, the choices of kind that show its part of a sentence. See static/js/chosen.js."""
    of_stage = {
        name: [f"kind={key}" for key, kind in KINDS.items() if name in kind.settings] for name in DEFAULTS
    }
    of_stage["fixed_games"] = [f"kind={key}" for key, kind in KINDS.items() if kind.needs_games]
    for key, kind in KINDS.items():
        for name in kind.settings_in_flight if kind.mixes else ():
            of_stage[name].append(f"own_kind={key}")
    return {name: " ".join(conditions) for name, conditions in of_stage.items()}


StageFormSet = forms.formset_factory(
    StageForm, extra=0, max_num=MOST_STAGES, absolute_max=MOST_STAGES, validate_max=True
)
