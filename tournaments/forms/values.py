"""Reading the values that buttons and tick boxes send."""

from django.http import QueryDict


def whole_numbers(data: QueryDict, name: str) -> list[int]:
    """The values of a field that are numbers a database can hold. A page of ours sends no others."""
    return [
        int(value) for value in data.getlist(name) if value.isascii() and value.isdigit() and len(value) < 10
    ]


def whole_number(data: QueryDict, name: str) -> int | None:
    return next(iter(whole_numbers(data, name)), None)
