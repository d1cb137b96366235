"""The printers of listed.toml."""

import tomllib
from pathlib import Path
from typing import Any

from ..geometry.area import Area
from ..geometry.bed import Bed
from .printer import Presets, Printer


def _printer(name: str, row: dict[str, Any]) -> Printer:
    bed = Bed(
        area=Area(0, 0, *row.pop("bed")),
        height=row.pop("height"),
        excluded=tuple(Area(*area) for area in row.pop("excluded", ())),
        purge_lines=tuple(Area(*area) for area in row.pop("purge_lines", ())),
    )
    presets = {
        slicer: Presets(**_frozen(names)) for slicer, names in row.pop("presets", {}).items()
    }
    return Printer(name=name, bed=bed, presets=presets, **_frozen(row))


def _frozen(table: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


_ROWS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PRINTERS = {name: _printer(name, row) for name, row in _ROWS.items()}
