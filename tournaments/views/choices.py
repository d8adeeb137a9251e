"""Choices that a page keeps in its address."""

from collections.abc import Sequence

from django.http import HttpRequest

from tournaments.models import Stage


def chosen(request: HttpRequest, name: str, offered: Sequence[int]) -> int | None:
    """A choice from the address. An old link may ask for what is no longer there, and gets the default."""
    return next((each for each in offered if str(each) == request.GET.get(name)), None)


def chosen_stage(request: HttpRequest, stages: list[Stage], default: int = -1) -> Stage | None:
    position = chosen(request, "stage", [stage.position for stage in stages])
    return next(
        (stage for stage in stages if stage.position == position), stages[default] if stages else None
    )
