"""The few facts about a design on which other parameters' effects depend."""

from typing import Protocol

from ..ink.paths import is_picture_path
from .declare import Need
from .shown import MarkChoices, Shown, values_showing
from .styles import STYLES, StyleName


class _Choices(MarkChoices, Protocol):
    @property
    def game(self) -> str: ...
    @property
    def style(self) -> StyleName: ...
    @property
    def corner_value(self) -> bool: ...
    @property
    def title(self) -> str: ...
    @property
    def sample(self) -> bool: ...
    @property
    def face_down(self) -> bool: ...
    @property
    def back(self) -> str | None: ...
    @property
    def magnet(self) -> tuple[float, float] | None: ...
    @property
    def box(self) -> bool: ...
    @property
    def multi_material(self) -> bool: ...
    @property
    def one_job(self) -> bool: ...


def has_tiles(design: _Choices) -> bool:
    """Whether the game is played with tiles, and not with counters."""
    return design.game != "solitaire"


def is_multi_material(design: _Choices) -> bool:
    """Whether the printer changes filament by itself, so that body and marks are separate parts."""
    is_asked_for = design.multi_material or design.one_job
    return has_tiles(design) and (is_asked_for or STYLES[design.style].is_flush)


def is_face_down(design: _Choices) -> bool:
    """Whether the tiles are printed with their marks on the bed."""
    return design.face_down and _is_inlay(design)


def _is_inlay(design: _Choices) -> bool:
    return STYLES[design.style].is_flush


def _is_no_sample(design: _Choices) -> bool:
    return not design.sample


def _has_fit(design: _Choices) -> bool:
    return design.box or design.magnet is not None


def _has_counters(design: _Choices) -> bool:
    return not has_tiles(design)


def _has_text(design: _Choices) -> bool:
    if values_showing(design, Shown.NUMERAL, Shown.LABEL):
        return True
    if design.back and not is_picture_path(design.back):
        return True
    return (design.corner_value and _hides_number(design)) or (design.box and bool(design.title))


def _has_lines(design: _Choices) -> bool:
    return _has_text(design) or bool(design.icons or design.back)


def _hides_number(design: _Choices) -> bool:
    return bool(values_showing(design, Shown.LABEL, Shown.ICON))


def _has_box(design: _Choices) -> bool:
    return design.box


def _is_game(design: _Choices) -> bool:
    return design.game != "tiles"


def _has_rules(design: _Choices) -> bool:
    return design.box or _has_counters(design)


def _has_change(design: _Choices) -> bool:
    return has_tiles(design) and not is_multi_material(design)


TILES = (Need(has_tiles, "this game has counters and no tiles"),)
COUNTERS = (Need(_has_counters, "only the solitaire game has counters"),)
TEXT = (*TILES, Need(_has_text, "nothing on these pieces is written in a font"))
LINES = (*TILES, Need(_has_lines, "these pieces have no numerals, letters or pictures"))
HIDDEN_NUMBER = (*TILES, Need(_hides_number, "no tile shows a label or a picture"))
INLAY = (*TILES, Need(_is_inlay, "only the inlay style has a flat face to lay on the bed"))
FIT = (*TILES, Need(_has_fit, "there is no box and no magnet"))
WHOLE_SET = (*TILES, Need(_is_no_sample, "a sample is always one tile"))
BOX = (*TILES, Need(_has_box, "there is no box"))
RULES = (
    Need(_is_game, "a plain set of tiles has no rules"),
    Need(_has_rules, "a build has rules only with a box or the solitaire game"),
)
CHANGE = (Need(_has_change, "no plate stops for a change of filament"),)
