"""Whole days to start a tournament from: which events, when, and on which tables."""

from dataclasses import dataclass
from datetime import time


@dataclass(frozen=True)
class PlannedEvent:
    preset: str
    division: str
    category: str
    tables: tuple[int, int]
    time_slot: str = ""
    starts: time | None = None


@dataclass(frozen=True)
class Programme:
    title: str
    description: str
    events: tuple[PlannedEvent, ...]


PROGRAMMES: dict[str, Programme] = {
    "wcc-singles": Programme(
        "One WCC-style singles event",
        "A rotation of 10 games on up to 100 tables, then playoffs.",
        (PlannedEvent("wcc-singles", "competitive", "singles", (1, 100)),),
    ),
    "nca": Programme(
        "An NCA day",
        "Competitive and recreational singles side by side: morning pools, afternoon pools and playoffs.",
        (
            PlannedEvent("nca-singles", "competitive", "singles", (1, 28)),
            PlannedEvent("nca-singles", "recreational", "singles", (29, 44)),
        ),
    ),
    "wcc": Programme(
        "A World Championship day",
        "Competitive, recreational and cue doubles in the morning, then their singles on the same boards.",
        (
            PlannedEvent("wcc-doubles", "competitive", "doubles", (1, 45), "Morning", time(8, 30)),
            PlannedEvent("wcc-doubles", "recreational", "doubles", (46, 100), "Morning", time(8, 30)),
            PlannedEvent("wcc-doubles", "cues", "doubles", (101, 120), "Morning", time(8, 30)),
            PlannedEvent("wcc-singles", "competitive", "singles", (1, 80), "Afternoon", time(13)),
            PlannedEvent("wcc-singles", "recreational", "singles", (81, 190), "Afternoon", time(13)),
            PlannedEvent("wcc-singles", "cues", "singles", (191, 220), "Afternoon", time(13)),
        ),
    ),
    "empty": Programme("Something else", "Choose each event and its format yourself.", ()),
}
