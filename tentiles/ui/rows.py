"""Players, values and the lid's title as the page's rows, and back."""

import contextlib
from collections.abc import Sequence
from typing import Any, TypeGuard

from PIL.ImageColor import colormap

from ..colours import hex_of, mark_colour_for, read_colour
from ..design.design import Design
from ..design.fronts import icon_paths
from ..design.kinds import picture_and_words
from ..design.players import default_name
from ..design.values import Values, words_of
from ..errors import WrongValue
from ..text import file_stem

Row = dict[str, Any]


def are_rows(entry: object) -> TypeGuard[list[Row]]:
    """Whether a field's entry is a list of rows."""
    return isinstance(entry, list) and all(isinstance(row, dict) for row in entry)


def colour_codes() -> dict[str, str]:
    """Every colour that has a name, as #rrggbb."""
    return {name: hex_of(name).lower() for name in colormap}


def player_rows(design: Design) -> list[Row]:
    """A name or a mark colour that follows from the tile's colour is empty, to keep following."""
    rows = []
    for player in design.players:
        row = {"name": player.name, "colour": player.colour, "mark_colour": player.mark_colour}
        if player.name == default_name(player.colour):
            row["name"] = ""
        if player.mark_colour == mark_colour_for(player.colour):
            row["mark_colour"] = ""
        if player.back:
            row["back"] = player.back
        rows.append(row)
    return rows


def completed_players(rows: Sequence[Row]) -> list[Row]:
    """The rows with their empty cells filled in. Unnamed players of one colour are numbered."""
    taken = {file_stem(str(row.get("name", ""))) for row in rows}
    players = []
    for row in rows:
        player = dict(row)
        with contextlib.suppress(WrongValue):  # the design refuses such a colour by name
            colour = read_colour(row.get("colour"))
            player["mark_colour"] = row.get("mark_colour") or mark_colour_for(colour)
            if not str(row.get("name", "")).strip():
                player["name"] = _free_name(default_name(colour), taken)
                taken.add(file_stem(player["name"]))
        players.append(player)
    return players


def _free_name(wanted: str, taken: set[str]) -> str:
    name = wanted
    number = 1
    while file_stem(name) in taken:
        number += 1
        name = f"{wanted} {number}"
    return name


def title_parts(title: str) -> Row:
    """The picture on the lid, and the words under it."""
    picture, words = picture_and_words(title.strip())
    return {"picture": picture, "words": words}


def value_rows(design: Design) -> list[Row]:
    """A row for each value, with its picture."""
    pictures = icon_paths(design.values, design.icons)
    return [
        {
            "number": str(value.number),
            "count": str(value.count),
            "label": value.label,
            "picture": pictures.get(value, ""),
        }
        for value in design.values
    ]


def _value_tables(rows: Sequence[Row]) -> list[Row]:
    """The rows without their pictures, as the parameter `values` reads them."""
    return [{cell: row.get(cell, "") for cell in ("number", "count", "label")} for row in rows]


def values_from(rows: Sequence[Row]) -> dict[str, Any]:
    """The parameters `values` and `icons` that the rows stand for."""
    tables = _value_tables(rows)
    icons: dict[str, str] = {}
    with contextlib.suppress(WrongValue):  # the design refuses such values by name
        words = words_of(Values().read(tables))
        for row, table in zip(rows, tables, strict=True):
            if row.get("picture"):
                icons |= {words[value]: row["picture"] for value in Values().read([table])}
    return {"values": tables, "icons": icons or None}


def row_of_value(rows: Sequence[Row], position: int) -> int:
    """The row that gives one of a design's values, which are sorted and may come from a range."""
    tables = _value_tables(rows)
    value = Values().read(tables)[position]
    return next(row for row, table in enumerate(tables) if value in Values().read([table]))


def largest_row(rows: Sequence[Row]) -> int:
    """The row that makes the most tiles."""
    counts = [sum(value.count for value in Values().read([table])) for table in _value_tables(rows)]
    return counts.index(max(counts))
