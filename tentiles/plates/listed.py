"""The printers of listed.toml."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ..errors import Message
from ..geometry.area import Area
from ..geometry.bed import Bed
from ..kinds import folded
from .printer import Presets, Printer


def listed_as(name: str) -> Printer | None:
    """The printer of this name, in any letter case and with spaces for dashes."""
    return PRINTERS.get(re.sub(r"[\s_]+", "-", folded(name)))


def listed_model(slicer: str, model: str) -> Printer | None:
    """The listed printer that a slicer has under this model's name."""
    for printer in PRINTERS.values():
        if slicer in printer.presets and model in printer.presets[slicer].models:
            return printer
    return None


def _printer(name: str, row: dict[str, Any]) -> Printer:
    bed = Bed(
        area=Area(0, 0, *row.pop("bed")).moved(*row.pop("corner", (0, 0))),
        height=row.pop("height"),
        excluded=_areas(row.pop("excluded", [])),
        purge_lines=_areas(row.pop("purge_lines", [])),
    )
    presets = {}
    for slicers, names in row.pop("presets", {}).items():
        excluded = _areas(names.pop("excluded", []))
        for slicer in slicers.split("_and_"):
            presets[slicer] = Presets(excluded=excluded, **_frozen(names))
    notes = [Message(**_NOTES[name]) for name in row.pop("notes", [])]
    note = Message.joined(notes) if notes else None
    row["maker"] = row["title"]
    return Printer(name=name, bed=bed, presets=presets, pause_note=note, **_frozen(row))


def _areas(rows: list[list[float]]) -> tuple[Area, ...]:
    return tuple(Area(*row) for row in rows)


def _frozen(table: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


_ROWS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_NOTES = _ROWS.pop("notes")
PRINTERS = {name: _printer(name, row) for name, row in _ROWS.items()}
