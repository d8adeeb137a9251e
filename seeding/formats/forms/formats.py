"""The format editor's fields."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from scoring.engine.criteria import CRITERIA
from scoring.engine.match_rules import MatchRule
from seeding.formats.engine.formats import MOST_STAGES, Fill, Intake, Kind, StagePlan, Take
from seeding.formats.engine.settings import without_unused
from seeding.kinds import KINDS
from seeding.kinds.round_robin import FILLS
from tournaments.forms.widgets import DatePicker
from tournaments.models import Stage

TIEBREAKS = [f"tiebreak_{number}" for number in range(1, len(CRITERIA) + 1)]
FLIGHTS = "each_pool"
_BEST_OF = [(1, _("a race")), (3, _("best of three races")), (5, _("best of five races"))]


def _name_for(kind: Kind, name: str) -> str:
    """A stage that is named only for its kind follows it, or Swiss would be called "Round robin"."""
    is_another_kinds = any(name in map(str, other.names) for other in KINDS.values() if other.kind != kind)
    return str(KINDS[kind].names[0]) if is_another_kinds else name


def _number(label: StrOrPromise, least: int, most: int, placeholder: StrOrPromise = "") -> forms.IntegerField:
    widget = forms.NumberInput({"aria-label": label, "placeholder": placeholder})
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, widget=widget)


def _choice(label: StrOrPromise, choices: Any, *, required: bool = True) -> forms.ChoiceField:
    widget = forms.Select({"aria-label": label})
    return forms.ChoiceField(label=label, choices=choices, required=required, widget=widget)


class TiebreakForm(forms.Form):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        choices = [("", "—"), *((key, criterion.label) for key, criterion in CRITERIA.items())]
        for number, name in enumerate(TIEBREAKS, 1):
            label = _("Ranking criterion %(number)d") % {"number": number}
            self.fields[name] = _choice(label, choices, required=number == 1)

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in TIEBREAKS]

    @property
    def tiebreaks(self) -> tuple[str, ...]:
        return tuple(filter(None, map(self.cleaned_data.get, TIEBREAKS)))


class StageForm(TiebreakForm):
    """Its fields are set in a sentence, so each carries its label for screen readers."""

    name = forms.CharField(
        label=_("Stage name"), max_length=60, widget=forms.TextInput({"aria-label": _("Stage name")})
    )
    take = _choice(
        _("Who goes through"),
        [(Take.ALL, _("All")), (Take.OVERALL, _("The top")), (Take.EACH_POOL, _("Each pool’s top"))],
        required=False,
    )
    count = _number(_("How many go through"), 1, 1000)
    wildcards = _number(_("Wildcards"), 0, 1000, "0")
    kind = _choice(_("Kind of stage"), [(key, kind.label) for key, kind in KINDS.items()])
    games = _number(_("Games"), 1, 99)
    pools = _number(_("Number of pools"), 1, 500, _("any"))
    smallest = _number(_("Smallest pool"), 2, 100)
    largest = _number(_("Largest pool"), 2, 100)
    fill = _choice(_("How the pools are filled"), FILLS.items())
    meetings = _choice(_("How often they meet"), [(1, _("once")), (2, _("twice"))])
    cut_short = _number(_("Cut short to this many games"), 1, 99, _("all"))
    brackets = _choice(
        _("Brackets"),
        [
            (1, _("one bracket")),
            (FLIGHTS, _("a bracket for each pool")),
            (2, _("A and B flights")),
            (3, _("A, B and C flights")),
            (4, _("A, B, C and D flights")),
        ],
    )
    shape = _choice(
        _("Shape of the bracket"),
        [
            ("plain", _("with no third-place match")),
            ("third_place", _("with a third-place match")),
            ("page", _("as a Page playoff")),
        ],
    )
    best_of = _choice(_("Games in a match"), _BEST_OF)
    race_to = _number(_("Points to win a race"), 1, 99)
    final_best_of = _choice(_("Games in the final"), _BEST_OF)
    final_race_to = _number(_("Points to win a race in the final"), 1, 99)

    rounds = forms.IntegerField(label=_("Rounds in a game"), min_value=1, max_value=20)
    bye_points = forms.IntegerField(
        label=_("Points for a bye"),
        min_value=0,
        max_value=40,
        required=False,
        help_text=_("If empty, a bye is no game and totals are scaled."),
    )
    withdrawals = forms.ChoiceField(label=_("When someone leaves"), choices=Stage.Withdrawals.choices)

    def plan(self) -> StagePlan:
        """What the sentence says. Fields that belong to other kinds of stage are passed over."""
        data = self.cleaned_data
        kind, take = Kind(data["kind"]), Take(data["take"] or Take.ALL)
        count = 0 if take == Take.ALL else data["count"] or 0
        details: dict[str, Any] = {"games": data["games"]}
        if KINDS[kind].is_round_robin:
            details = {
                "games": data["cut_short"],
                "pools": data["pools"],
                "fill": Fill(data["fill"]),
                "twice": data["meetings"] == "2",
            }
            if data["pools"] is None:
                details["pool_size"] = data["smallest"] or 2, data["largest"] or data["smallest"] or 2
        elif KINDS[kind].is_bracket:
            details = {
                "flights": data["brackets"] == FLIGHTS,
                "pools": 1 if data["brackets"] == FLIGHTS else int(data["brackets"]),
                "page": data["shape"] == "page",
                "third_place": data["shape"] == "third_place",
                "match": MatchRule(data["race_to"] or 0, int(data["best_of"])),
                "final": MatchRule(data["final_race_to"] or 0, int(data["final_best_of"])),
            }
        plan = StagePlan(
            _name_for(kind, data["name"]),
            kind,
            Intake(take, count, (data["wildcards"] or 0) if take == Take.EACH_POOL else 0),
            rounds=data["rounds"],
            tiebreaks=self.tiebreaks,
            bye_points=data["bye_points"],
            withdrawals=data["withdrawals"],
            **details,
        )
        return without_unused(plan)


def stage_initial(plan: StagePlan) -> dict[str, Any]:
    in_pools, knockout = plan.is_round_robin, plan.is_bracket
    return {
        "name": plan.name,
        "kind": plan.kind,
        "take": plan.intake.take,
        "count": plan.intake.count or 8,
        "wildcards": plan.intake.wildcards or None,
        "games": (None if in_pools else plan.games) or 4,
        "cut_short": plan.games if in_pools else None,
        "pools": plan.pools,
        "smallest": plan.pool_size[0],
        "largest": plan.pool_size[1],
        "fill": plan.fill,
        "meetings": 2 if plan.twice else 1,
        "brackets": FLIGHTS if plan.flights else plan.pools if knockout else 1,
        "shape": "page" if plan.page else "third_place" if plan.third_place else "plain",
        "best_of": plan.match.best_of,
        "race_to": plan.match.race_to,
        "final_best_of": plan.final.best_of,
        "final_race_to": plan.final.race_to,
        "rounds": plan.rounds,
        "bye_points": plan.bye_points,
        "withdrawals": plan.withdrawals,
        **dict(zip(TIEBREAKS, plan.tiebreaks, strict=False)),
    }


StageFormSet = forms.formset_factory(
    StageForm, extra=0, max_num=MOST_STAGES, absolute_max=MOST_STAGES, validate_max=True
)


class EditorForm(forms.Form):
    # How many stages were drawn when the page was opened. They come before those being edited.
    drawn = forms.IntegerField(min_value=0, max_value=MOST_STAGES, widget=forms.HiddenInput)
    entrants = forms.IntegerField(label=_("Entrants"), min_value=2, max_value=5000, required=False)
    start_from = forms.CharField(required=False)
    keep_as = forms.CharField(label=_("Name for this format"), max_length=80, required=False)


class CopyForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=150)
    date = forms.DateField(label=_("Date"), widget=DatePicker())
