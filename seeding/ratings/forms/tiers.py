"""The forms of an event's ratings, tiers and tier criteria."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seeding.ratings.engine.tier_criteria import Period, TierCriterion
from seeding.ratings.services.history import LONGEST_CLASS
from seeding.ratings.services.reasons import LEVEL_NAMES
from seeding.ratings.services.tier_criteria import MOST_CRITERIA
from seeding.rotation.services.tiers import LARGEST_RATING, Judgement
from tournaments.models import Entrant, Event
from tournaments.names import fold, search

WILDCARD = "wildcard"
PERIODS = {
    Period.LAST: _("the last"),
    Period.BEFORE_LAST: _("the one before last"),
    Period.YEAR: _("any in the past 12 months"),
    Period.TWO_YEARS: _("any in the past 24 months"),
    Period.EVER: _("any on record"),
}


@dataclass
class JudgementRow:
    """One entrant's inputs. The page draws them itself, since 1,600 widgets would take seconds."""

    entrant: Entrant
    values: dict[str, str]
    #: What the inputs held when the page was first drawn.
    was: str
    errors: dict[str, str] = field(default_factory=dict)


class JudgementSheet:
    """A row for every entrant. Only edited boxes are saved, so two organisers can work at once."""

    def __init__(self, entrants: Iterable[Entrant], data: QueryDict) -> None:
        self.entrants = {each.pk: each for each in entrants}
        self.rows: list[JudgementRow] = []
        self.edited: dict[int, Judgement] = {}
        for pk, entrant in self.entrants.items():
            values = self._as_text(Judgement.of(entrant))
            row = JudgementRow(entrant, values, data.get(f"{pk}-was", "|".join(values.values())))
            if f"{pk}-was" in data:
                row.values = {name: data.get(f"{pk}-{name}", "").strip() for name in values}
                shown = dict(zip(values, row.was.split("|", len(values) - 1), strict=False))
                if edits := {name: text for name, text in row.values.items() if text != shown.get(name)}:
                    self._read(row, values | edits)
            self.rows.append(row)

    @property
    def faulty(self) -> list[JudgementRow]:
        return [row for row in self.rows if row.errors]

    def _as_text(self, judgement: Judgement) -> dict[str, str]:
        tier = WILDCARD if judgement.wildcard else ""
        return {
            "rating": "" if judgement.rating is None else f"{judgement.rating:.15g}",
            "tier": tier if judgement.tier is None else str(judgement.tier),
            "level": judgement.level,
            "like": str(self.entrants.get(judgement.like or 0, "")),
        }

    def _read(self, row: JudgementRow, values: dict[str, str]) -> None:
        form = JudgementForm(values, others=[each for each in self.entrants.values() if each != row.entrant])
        if form.is_valid():
            self.edited[row.entrant.pk] = form.judgement()
        row.errors = {name: str(errors[0]) for name, errors in form.errors.items()}


class JudgementForm(forms.Form):
    rating = forms.FloatField(
        required=False,
        min_value=-LARGEST_RATING,
        max_value=LARGEST_RATING,
        error_messages={"invalid": _("A rating is a number, such as 1650 or 3.5.")},
    )
    tier = forms.RegexField(rf"^([0-9]{{1,2}}|{WILDCARD})$", required=False)
    level = forms.ChoiceField(choices=LEVEL_NAMES, required=False)
    like = forms.CharField(required=False)

    def __init__(self, data: Mapping[str, str], *, others: list[Entrant]) -> None:
        super().__init__(data)
        self.others = others

    def clean_like(self) -> int | None:
        if not (text := self.cleaned_data["like"]):
            return None
        exact = [each for each in self.others if text.removeprefix("#") in (str(each), str(each.number))]
        found = exact or [each for each in self.others if fold(each.name) == fold(text)]
        found = found or search(self.others, text)
        if len(found) != 1:
            message = (
                _("Several entrants match “%(text)s”.") if found else _("No other entrant is “%(text)s”.")
            )
            raise forms.ValidationError(f"{message % {'text': text}} {gettext('Pick one from the list.')}")
        return found[0].pk

    def judgement(self) -> Judgement:
        rating, tier, level, like = (self.cleaned_data[name] for name in self.fields)
        return Judgement(rating, int(tier) if tier.isdecimal() else None, tier == WILDCARD, level, like)


class CriterionForm(forms.Form):
    best = forms.IntegerField(label=_("From place"), min_value=1, max_value=9999)
    worst = forms.IntegerField(label=_("To place"), min_value=1, max_value=9999)
    event_class = forms.CharField(
        label=_("Class of event"), max_length=LONGEST_CLASS, widget=forms.TextInput({"list": "classes"})
    )
    period = forms.TypedChoiceField(label=_("Which"), choices=PERIODS, coerce=Period)
    division = forms.ChoiceField(label=_("Division"), choices=Event.Division)
    category = forms.ChoiceField(label=_("Played as"), choices=Event.Category)

    def clean(self) -> dict[str, Any]:
        best, worst = self.cleaned_data.get("best"), self.cleaned_data.get("worst")
        if best and worst and best > worst:
            self.add_error("worst", _("Put the better place first."))
        return self.cleaned_data

    def criterion(self) -> TierCriterion:
        return TierCriterion(**self.cleaned_data)


CriterionFormSet = forms.formset_factory(CriterionForm, extra=0, max_num=MOST_CRITERIA, validate_max=True)
