"""Lists that are sent as text, for the reader that the import pages use."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.serializers.base import Shape
from tournaments.errors import Refusal
from tournaments.sheets import ReadOptions, SheetError, Source
from tournaments.sheets.source import DATE_ORDERS, DECIMAL_MARKS, SEPARATORS

Found = TypeVar("Found")
_OPTIONS = ("separator", "decimal", "dates")


class TextListSerializer(Shape):
    """Only an ambiguous text needs `separator`, `decimal` or `dates`."""

    text = serializers.CharField(
        trim_whitespace=False, help_text="Names, one a line, or CSV: whatever the import page can read."
    )
    separator = serializers.ChoiceField(list(SEPARATORS), required=False)
    decimal = serializers.ChoiceField(list(DECIMAL_MARKS), required=False)
    dates = serializers.ChoiceField(DATE_ORDERS, required=False)


def read_list(given: dict[str, Any], reader: Callable[[Source], Found]) -> Found:
    options = ReadOptions(**{name: given[name] for name in _OPTIONS if name in given})
    try:
        return reader(Source(_("the list"), given["text"], options))
    except SheetError as error:
        raise Refusal(str(error), field=error.setting if error.setting in _OPTIONS else "text") from error
