"""Cutting a long list into pages or columns."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import TypeVar

Item = TypeVar("Item")


def in_parts(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """As few runs as possible of at most `most`. Their lengths differ by one at most."""
    parts = ceil(len(items) / most) or 1
    ends = (ceil(len(items) * part / parts) for part in range(parts + 1))
    return [items[start:end] for start, end in pairwise(ends)]
