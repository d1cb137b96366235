"""The few facts about a design on which other parameters' effects depend."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .declare import Need
from .fronts import STYLES, texts_of, values_hiding_number

if TYPE_CHECKING:
    from .parameters import Parameters


def has_tiles(design: Parameters) -> bool:
    """Whether the game is played with tiles, and not with counters."""
    return design.game != "solitaire"


def is_multi_material(design: Parameters) -> bool:
    """Whether the printer changes filament by itself, so that body and marks are separate parts."""
    is_asked_for = design.multi_material or design.one_job
    return has_tiles(design) and (is_asked_for or is_inlay(design))


def is_face_down(design: Parameters) -> bool:
    """Whether the tiles are printed with their marks on the bed."""
    return design.face_down and is_inlay(design)


def makes_box(design: Parameters) -> bool:
    """Whether a build has a box. A sample or a few spares need none."""
    return design.box and not design.sample and not design.only


def includes_rules(design: Parameters) -> bool:
    """Whether a build has the game's rules, if there are any."""
    return makes_box(design) if has_tiles(design) else not design.sample


def is_inlay(design: Parameters) -> bool:
    """Whether one layer holds both colours."""
    return len(STYLES[design.style].slots) > 1


def _has_lines(design: Parameters) -> bool:
    return bool(texts_of(design) or design.icons or design.back)


def _has_rules(design: Parameters) -> bool:
    return design.box or not has_tiles(design)


def _has_change(design: Parameters) -> bool:
    return has_tiles(design) and not is_multi_material(design)


TILES = (Need(has_tiles, "this game has counters and no tiles"),)
COUNTERS = (Need(lambda design: not has_tiles(design), "only the solitaire game has counters"),)
TEXT = (*TILES, Need(texts_of, "nothing on these pieces is written in a font"))
LINES = (*TILES, Need(_has_lines, "these pieces have no numerals, letters or pictures"))
HIDDEN_NUMBER = (*TILES, Need(values_hiding_number, "no tile shows a label or a picture"))
INLAY = (*TILES, Need(is_inlay, "only the inlay style has a flat face to lay on the bed"))
FIT = (*TILES, Need(lambda design: design.box or design.magnet, "there is no box and no magnet"))
WHOLE_SET = (*TILES, Need(lambda design: not design.sample, "a sample is always one tile"))
BOX = (*TILES, Need(lambda design: design.box, "there is no box"))
RULES = (
    Need(lambda design: design.game != "tiles", "a plain set of tiles has no rules"),
    Need(_has_rules, "a build has rules only with a box or the solitaire game"),
)
CHANGE = (Need(_has_change, "no plate stops for a change of filament"),)
