"""Reading the values that buttons and tick boxes send."""

from typing import Any, TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.http import QueryDict

Row = TypeVar("Row", bound=Model)


def whole_numbers(data: QueryDict, name: str) -> list[int]:
    """The values of a field that are numbers a database can hold. A page of ours sends no others."""
    return [
        int(value) for value in data.getlist(name) if value.isascii() and value.isdigit() and len(value) < 10
    ]


def whole_number(data: QueryDict, name: str) -> int | None:
    return next(iter(whole_numbers(data, name)), None)


class TickedRows(forms.ModelMultipleChoiceField[Row]):
    """Several rows by their ids. Django's own field lets through a number too large for SQLite."""

    def clean(self, value: Any) -> QuerySet[Row]:
        try:
            rows: QuerySet[Row] = super().clean(value)
        except OverflowError:
            raise forms.ValidationError(self.error_messages["invalid_list"], code="invalid_list") from None
        return rows
