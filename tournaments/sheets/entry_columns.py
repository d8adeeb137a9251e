"""Columns of an entry list that a heading alone does not settle."""

import re

from tournaments.names import fold
from tournaments.sheets import messages as say
from tournaments.sheets.cells import as_text
from tournaments.sheets.headers import Headings
from tournaments.sheets.table import Table

NAME_PARTS = ("first_name", "name", "last_name")
_EVIDENT = {"email": re.compile(r"^\S+@\S+$"), "event": re.compile(r"\b(singles|doubles)\b", re.IGNORECASE)}
_PLAYER = re.compile(r"\b(player|participant|competitor|entrant|attendee|child|kid|junior|student)(s|'s)?\b")
_FOR_ANOTHER = re.compile(r"\b(parent|guardian|contact|emergency|buyer|purchaser|billing|teacher|coach)")
_SECOND = re.compile(r"\b(partner|teammate|second|2nd|third|two|b|[2-9]|team|club|nick|user|event)")
_ASIDE = re.compile(r"\(.*?\)")


def column_hints(table: Table, headings: Headings) -> dict[int, str]:
    """What some columns hold, where "" is nothing of use. The user's own choices outweigh these."""
    chosen = table.source.options.columns
    if table.header is None:
        return {} if chosen else _evident_columns(table)
    texts = {column: fold(table.heading(column)) for column in table.telling_columns if column not in chosen}
    keys = {column: match[0] for column, text in texts.items() if (match := headings.match(text))}
    # A grid of tick boxes is saved as “Events [Singles]” and “Events [Doubles]”, which planning reads.
    hints = {column: "" for column in keys if keys[column] in ("event", "division") and "[" in texts[column]}
    if set(NAME_PARTS) & set(chosen.values()):
        return hints
    players = {column: part for column, text in texts.items() if (part := _part_of_players_name(text))}
    others = [column for column in keys if keys[column] in NAME_PARTS and column not in players]
    senders = [column for column in others if _FOR_ANOTHER.search(texts[column])]
    if "name" in players.values() or {"first_name", "last_name"} <= set(players.values()):
        hints |= players | dict.fromkeys(others, "")
        # Adults often give only their own name.
        if own := [column for column in others if keys[column] == "name" and column not in senders]:
            hints[own[0]] = "senders_name"
    elif len(senders) < len(others):
        hints |= dict.fromkeys(senders, "")
    if passed_over := [table.heading(column) for column in others if column in hints]:
        table.notes.append(say.NOT_THE_PLAYER(columns=passed_over))
    return hints


def _part_of_players_name(heading: str) -> str:
    """Which part of a name a heading asks for, if it says that the name is the player's."""
    stem = _ASIDE.sub("", heading)
    said = stem if _PLAYER.search(stem) else heading
    if "name" not in stem or not _PLAYER.search(said) or _FOR_ANOTHER.search(said) or _SECOND.search(said):
        return ""
    first, last = re.search("first|given|forename", stem), re.search("last|surname|family", stem)
    return "name" if bool(first) == bool(last) else "first_name" if first else "last_name"


def _evident_columns(table: Table) -> dict[int, str]:
    """With no headings: names, beside nothing but columns whose every value says what it is."""
    columns = {}
    for column in table.filled_columns:
        texts = list(filter(None, (as_text(row[column]) for row in table.body)))
        columns[column] = next(
            (key for key, form in _EVIDENT.items() if all(map(form.search, texts))), "name"
        )
    return columns if len(set(columns.values())) == len(columns) else {}
