"""The design file of a build, the copies of all the files that it names, and their credits."""

from dataclasses import replace
from itertools import count
from pathlib import PurePath
from typing import Any

from ..errors import DesignError, WrongValue, refusal
from ..ink.fonts.load import load_fallback_font
from ..ink.inline import with_icons
from ..ink.paths import is_packaged, is_picture_path
from ..ink.pictures.load import file_name_of, refusing, source_of
from ..ink.pictures.packaged import credits_for
from ..pieces.elements.picture import survey_at
from ..text import file_stem
from .cells import with_pictures
from .columns import Texts
from .completion import pen_of, pieces_of
from .design import Design
from .file import design_text
from .needs import game_of
from .parameters import keeps
from .paths import (
    CREDITS_FILE,
    DESIGN_FILE,
    FONT_FOLDER,
    PICTURE_FOLDER,
    TABLE_FOLDER,
    PathChange,
    with_sources,
)
from .table import FILE_FIELDS, TEXT_FIELDS, TableRow, table_csv, table_of


def design_files(design: Design) -> dict[str, bytes]:
    """The files, by path in the output folder. One that cannot be used is refused, even if idle."""
    files: dict[str, bytes] = {}
    pen = pen_of(design)

    def copied(field: str, path: str) -> str:
        stem = file_stem(PurePath(file_name_of(path)).stem)
        if field == "table":
            table = table_of(design)
            rows = [_with_copies(row, copied) for row in table.rows]
            if not keeps(design, "earlier-faces"):
                rows = [_with_copied_icons(row, copied) for row in rows]
            kept = [(number, _with_any_copies(row, copied)) for number, row in table.unprinted]
            return _add(files, TABLE_FOLDER + (stem or "pieces"), ".csv", table_csv(rows, kept))
        if field in ("font", "fallback_font"):
            font = pen.font if field == "font" else load_fallback_font(path)
            data = font.source or font.data
            return _add(files, FONT_FOLDER + (stem or "font"), font.suffix, data)
        suffix = survey_at(path, field, pen).sheet.suffix
        with refusing(path, field):
            return _add(files, PICTURE_FOLDER + (stem or "picture"), suffix, source_of(path))

    portable = with_sources(_without_program(design), copied)
    copies = {name: data for name, data in files.items() if not name.startswith(TABLE_FOLDER)}
    if credits := credits_for(copies.values()):
        files[CREDITS_FILE] = credits.encode()
    try:
        return files | {DESIGN_FILE: design_text(portable, copies).encode()}
    except WrongValue as wrong:
        raise refusal("pieces", str(wrong)) from None


def _without_program(design: Design) -> Design:
    """The design, with a program's game and kinds of element as the pieces that they gave."""
    is_programs_game = not isinstance(design.game, str)
    if not (design.pieces or is_programs_game):
        return design
    of_game = {name: getattr(design, name) for name in game_of(design).defaults}
    game = Design.game if is_programs_game else design.game
    return design.replace(**of_game, game=game, pieces=None if design.table else pieces_of(design))


def _with_copies(row: TableRow, copied: PathChange) -> TableRow:
    """A row with the paths of its pictures' copies, from the folder of the table's own."""
    paths = {name: getattr(row, name) for name in FILE_FIELDS}
    copies = {
        name: path for name, path in paths.items() if is_picture_path(path) or is_packaged(path)
    }
    changes: dict[str, Any] = {name: f"../{copied(name, path)}" for name, path in copies.items()}
    return replace(row, **changes)


def _with_copied_icons(row: TableRow, copied: PathChange) -> TableRow:
    """A row whose texts name the copies of their icons, from the folder of the table's own."""
    changes: dict[str, Any] = {
        name: with_icons(getattr(row, name), lambda icon: f"../{copied('picture', icon)}")
        for name in TEXT_FIELDS
    }
    return replace(row, **changes)


def _with_any_copies(unprinted: Texts, copied: PathChange) -> Texts:
    """A row with a count of 0. A picture that cannot be copied keeps just its name."""

    def copy_or_name(path: str) -> str:
        try:
            return f"../{copied('picture', path)}"
        except DesignError:
            return PurePath(path).name

    return with_pictures([unprinted], copy_or_name)[0]


def _add(files: dict[str, bytes], stem: str, suffix: str, data: bytes) -> str:
    """Add a copy, and give its name. That is numbered if another file has taken it."""
    name = stem + suffix
    numbers = count(2)
    while files.setdefault(name, data) != data:
        name = f"{stem}_{next(numbers)}{suffix}"
    return name
