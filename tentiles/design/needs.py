"""The few facts about a design on which other parameters' effects depend."""

from typing import Protocol

from .declare import Need
from .styles import STYLES, StyleName


class _Choices(Protocol):
    @property
    def game(self) -> str: ...
    @property
    def style(self) -> StyleName: ...
    @property
    def marks(self) -> str: ...
    @property
    def box(self) -> bool: ...
    @property
    def multi_material(self) -> bool: ...


def has_tiles(design: _Choices) -> bool:
    """Whether the game is played with tiles, and not with counters."""
    return design.game != "solitaire"


def is_multi_material(design: _Choices) -> bool:
    """Whether the printer changes filament by itself, so that body and marks are separate parts."""
    return has_tiles(design) and (design.multi_material or STYLES[design.style].is_flush)


def _has_counters(design: _Choices) -> bool:
    return not has_tiles(design)


def _has_text(design: _Choices) -> bool:
    return design.marks == "numerals" or design.box


def _has_box(design: _Choices) -> bool:
    return design.box


def _has_rules(design: _Choices) -> bool:
    return design.box or _has_counters(design)


def _has_change(design: _Choices) -> bool:
    return has_tiles(design) and not is_multi_material(design)


TILES = (Need(has_tiles, "this game has counters and no tiles"),)
COUNTERS = (Need(_has_counters, "only the solitaire game has counters"),)
TEXT = (*TILES, Need(_has_text, "only numerals and a box's lid use a font"))
BOX = (*TILES, Need(_has_box, "there is no box"))
RULES = (Need(_has_rules, "a build has rules only with a box or the solitaire game"),)
CHANGE = (Need(_has_change, "no plate stops for a change of filament"),)
