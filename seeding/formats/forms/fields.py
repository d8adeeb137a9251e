"""Fields that are set in a sentence. Each carries its label for screen readers."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from seeding.formats.engine.formats import LARGEST_POOL


def number(label: StrOrPromise, least: int, most: int, placeholder: StrOrPromise = "") -> forms.IntegerField:
    widget = forms.NumberInput({"aria-label": label, "placeholder": placeholder})
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, widget=widget)


class ShortSelect(forms.Select):
    """Leaves out the `rare` choices, unless one of them is already chosen, as by a format file."""

    rare: Sequence[object] = ()

    def optgroups(self, name: str, value: list[str], attrs: dict[str, Any] | None = None) -> Any:
        hidden = set(map(str, self.rare)) - set(value)
        shown = [(key, label) for key, label in self.choices if str(key) not in hidden]
        return forms.Select(choices=shown).optgroups(name, value, attrs)


def choice(
    label: StrOrPromise, choices: Any, *, required: bool = True, rare: Sequence[object] = ()
) -> forms.ChoiceField:
    widget = ShortSelect({"aria-label": label})
    widget.rare = rare
    return forms.ChoiceField(label=label, choices=choices, required=required, widget=widget)


class SizesField(forms.Field):
    """Whole numbers, such as "12, 10, 10" or "9, 9 and 8"."""

    def __init__(self, label: StrOrPromise, placeholder: StrOrPromise) -> None:
        widget = forms.TextInput({"aria-label": label, "placeholder": placeholder, "class": "sizes"})
        super().__init__(label=label, required=False, widget=widget)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def to_python(self, value: Any) -> tuple[int, ...]:
        words = [word for word in re.split(r"[\s,;+&/]+", value or "") if word and word != gettext("and")]
        if not all(word.isdecimal() and len(word) < 5 and 2 <= int(word) <= LARGEST_POOL for word in words):
            message = gettext("Give numbers from 2 to %(most)d, such as “12, 10, 10”.")
            raise forms.ValidationError(message % {"most": LARGEST_POOL})
        return tuple(map(int, words))
