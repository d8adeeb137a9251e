"""The options of a draw."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seeding.models import SeatDraw
from seeding.rotation.services.seating import DrawOptions, usual_pattern
from tournaments.models import Entrant, Stage
from tournaments.names import fold, search

METHODS = {
    SeatDraw.Method.BALANCED: {
        "title": _("Balanced"),
        "description": _("Keeps the WCC’s tiers, and evens out everyone’s opponents. The fairest."),
    },
    SeatDraw.Method.WCC: {
        "title": _("WCC pattern"),
        "description": _("Each tier has its seats, and luck decides who takes which."),
    },
    SeatDraw.Method.RANDOM: {
        "title": _("Random"),
        "description": _("Luck alone, as at the WCC before 2024."),
    },
}


class DrawForm(forms.Form):
    method = forms.ChoiceField(choices=SeatDraw.Method.choices)
    pattern = forms.ChoiceField(label=_("Tier pattern"), choices=SeatDraw.Pattern.choices)
    start = forms.ChoiceField(label=_("The pattern starts"), choices=SeatDraw.Start.choices)
    seed = forms.IntegerField(
        label=_("Random seed"),
        required=False,
        min_value=0,
        max_value=10**15,
        help_text=_("Leave it empty for a new draw. The same seed and entries give the same seats."),
    )
    clubs_apart = forms.BooleanField(label=_("Keep members of one club apart"), required=False)
    apart = forms.CharField(
        label=_("Keep these people apart"),
        required=False,
        widget=forms.Textarea(attrs={"rows": 2, "placeholder": "Ann Lee, Tom Lee, 41"}),
        help_text=_("One group a line, by name or number. Only the balanced method tries to."),
    )

    def __init__(self, data: Any, *, stage: Stage) -> None:
        last = SeatDraw.objects.filter(stage=stage).first() or SeatDraw(
            method=DrawOptions.method, pattern=usual_pattern(stage), start=DrawOptions.start
        )
        initial = {name: getattr(last, name) for name in ("method", "pattern", "start", "clubs_apart")}
        numbers = dict(stage.event.entrants.values_list("pk", "number")) if last.apart else {}
        initial["apart"] = "\n".join(
            ", ".join(str(numbers[pk]) for pk in group if pk in numbers) for group in last.apart
        )
        super().__init__(data, initial=initial)
        self.stage = stage

    def clean_apart(self) -> list[list[int]]:
        return typed_groups(self.stage, self.cleaned_data["apart"])


def typed_groups(stage: Stage, text: str) -> list[list[int]]:
    """Entrants' numbers, from one group a line of names or numbers."""
    lines = [line for line in text.splitlines() if line.strip()]
    entrants = list(stage.event.entrants.all()) if lines else []
    return [[_only(entrants, name).number for name in line.split(",") if name.strip()] for line in lines]


def _only(entrants: list[Entrant], name: str) -> Entrant:
    wanted = fold(name).removeprefix("#")
    found = [each for each in entrants if wanted in (str(each.number), fold(each.name))]
    found = found or ([] if wanted.isdecimal() else search(entrants, name))
    if len(found) == 1:
        return found[0]
    if found:
        message = gettext("“%(name)s” could be %(names)s. Give the number instead.")
    else:
        message = gettext("Nobody in this event is called “%(name)s”.")
    raise forms.ValidationError(
        message, params={"name": name.strip(), "names": ", ".join(map(str, found[:4]))}
    )
