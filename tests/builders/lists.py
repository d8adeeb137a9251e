"""Importing entry lists that are given as text."""

from tests.builders.build import ACTOR
from tournaments.entries.lists.choices import Choices
from tournaments.entries.lists.importing import import_entries
from tournaments.entries.lists.planning import plan_import
from tournaments.sheets import Source
from tournaments.sheets.entries import read_entry_list


def _read(text):
    return read_entry_list(Source("list.csv", text))


def plan(event, text, **choices):
    return plan_import(event.tournament, _read(text), event=event, choices=Choices(**choices))


def plan_all(tournament, text, **choices):
    return plan_import(tournament, _read(text), choices=Choices(**choices))


def outcomes(event, text, **choices):
    return {outcome: count for outcome, count in plan(event, text, **choices).counts.items() if count}


def load(event, text, previewed=None, **choices):
    chosen = Choices(**choices)
    return import_entries(
        event.tournament, _read(text), ACTOR, event=event, choices=chosen, previewed=previewed
    )


def load_all(tournament, text, **choices):
    return import_entries(tournament, _read(text), ACTOR, choices=Choices(**choices))


def names(event, **fields):
    return [entrant.name for entrant in event.entrants.filter(**fields)]
