"""From a design to pieces and a resolved printer. Nothing after this sees the design."""

from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import PurePath
from typing import Any

from ..errors import curable
from ..ink.fonts.load import load_fallback_font
from ..ink.paths import is_picture_path
from ..pieces.faces.drawing import Drawing, draw_side, require_distinct
from ..pieces.faces.inks import Pen, picture_at
from ..pieces.models.box_measures import BoxMeasures
from ..pieces.models.drawn import DrawnPiece
from ..pieces.piece import Batch, Inventory
from ..pieces.stack import Side
from ..text import file_stem
from ..workshop import PLAIN, Workshop
from .artwork import pen_of, printable, require_pictures
from .design import Design
from .file import design_text
from .games.box import box_batches, box_for, with_box
from .games.classics import DOMINO_SET, REVERSI
from .games.from_table import FROM_TABLE, table_artwork, table_of
from .games.solitaire import SOLITAIRE
from .games.ten import TEN
from .games.tiles import PLAIN_SET
from .kit import Drawn, Game, Kit, Rules
from .limits import refuse_wide_pocket
from .needs import game_of, has_faces, includes_rules, makes_box
from .notices import common_notices, length_notices, spools_warning
from .paths import DESIGN_FILE, FONT_FOLDER, PICTURE_FOLDER, TABLE_FOLDER, PathChange, with_paths
from .printer import settings_of
from .spools import spool_remarks
from .table import FILE_FIELDS, TableRow, table_csv

GAMES: dict[str, Game] = {
    "ten": TEN,
    "tiles": PLAIN_SET,
    "solitaire": SOLITAIRE,
    "dominoes": DOMINO_SET,
    "reversi": REVERSI,
    "table": FROM_TABLE,
}


def compile_design(design: Design, workshop: Workshop = PLAIN) -> Kit:
    """Refuses a design whose marks would not print."""
    game = GAMES[game_of(design)]
    pen = pen_of(design)
    pieces = game.pieces(design)
    if design.font:
        _ = pen.font  # a wrong name is refused even if nothing is written
    if has_faces(design):
        refuse_wide_pocket(design)
    if design.table:
        fronts, backs = table_artwork(design, pen, pieces, workshop)
    else:
        require_pictures(pieces, pen)
        fronts, backs = (printable(design, pen, partial(_draw, side)) for side in Side)
    drawn = {
        piece.name: DrawnPiece(piece.blank, fronts.regions[piece.name], backs.regions[piece.name])
        for piece in pieces
    }
    inventory = inventory_of(design)
    notices = [*common_notices(design), *game.notices(design, pen), *fronts.notices, *backs.notices]
    notices += length_notices(
        design, sum(own.volume for own in inventory if own.category.is_played)
    )
    kit = Kit(
        settings=settings_of(design),
        inventory=inventory,
        models=drawn,
        formats=design.format,
        sources=partial(design_files, design),
        notices=tuple(notices),
        warning=spools_warning(design),
        remarks=tuple(spool_remarks(design, inventory)),
    )
    if makes_box(design):
        kit = with_box(design, pen, kit, box_of)
    kit = game.finish(design, pen, kit)
    if game.rules and includes_rules(design):
        return replace(kit, rules=game.rules(design, drawn))
    return kit


def inventory_of(design: Design) -> Inventory:
    """What the design prints, with its filaments numbered. This needs no font."""
    batches = _played(design)
    if makes_box(design):
        batches += box_batches(design, box_of(design))
    loaded = settings_of(design).loaded_colours
    return tuple(replace(batch, loaded=loaded) for batch in batches)


def box_of(design: Design) -> BoxMeasures:
    """The measures of the box for a design's whole set."""
    return box_for(design, _played(design))


def _played(design: Design) -> list[Batch]:
    game = GAMES[game_of(design)]
    return list(game.batches(design, game.pieces(design)))


def drawn_fronts(design: Design, *, is_judged: bool = True) -> Drawn:
    """The playing pieces, with only their fronts drawn. If judged, they must be printable."""
    draw = partial(_draw, Side.FRONT)
    pen = pen_of(design)
    fronts = (printable(design, pen, draw) if is_judged else draw(design, pen)).regions
    pieces = GAMES[game_of(design)].pieces(design)
    return {piece.name: DrawnPiece(piece.blank, fronts[piece.name]) for piece in pieces}


def rules_of(design: Design) -> Rules:
    """The game's rules, whether or not a build would include them."""
    rules = GAMES[game_of(design)].rules
    if rules is None:
        cause = "a plain set of tiles has no rules"
        raise curable("game", cause, "Use --game ten or --game solitaire")
    return rules(design, drawn_fronts(design))


def _draw(side: Side, design: Design, pen: Pen) -> Drawing:
    game = GAMES[game_of(design)]
    pieces = game.pieces(design)
    drawing = draw_side(pieces, side, pen)
    if game.has_distinct_fronts and side is Side.FRONT:
        require_distinct(pieces, drawing.regions)
    return drawing


def design_files(design: Design) -> dict[str, bytes]:
    """By path within the output folder. A file that cannot be used is refused, even if idle."""
    files: dict[str, bytes] = {}

    def copied(field: str, path: str) -> str:
        stem = file_stem(PurePath(path).stem)
        if field == "table":
            rows = [_with_copies(row, copied) for row in table_of(design).rows]
            return _add(files, TABLE_FOLDER + (stem or "pieces"), ".csv", table_csv(rows))
        if field in ("font", "fallback_font"):
            font = pen_of(design).font if field == "font" else load_fallback_font(path)
            return _add(
                files, FONT_FOLDER + (stem or "font"), font.suffix, font.source or font.data
            )
        source = picture_at(path, field, design.picture_ink).source
        return _add(files, PICTURE_FOLDER + (stem or "picture"), ".svg", source)

    portable = with_paths(design, copied)
    copies = {name: data for name, data in files.items() if not name.startswith(TABLE_FOLDER)}
    return files | {DESIGN_FILE: design_text(portable, copies).encode()}


def _with_copies(row: TableRow, copied: PathChange) -> TableRow:
    """With the paths of its pictures' copies, from the folder of the table's own."""
    paths = {name: getattr(row, name) for name in FILE_FIELDS}
    copies = {name: path for name, path in paths.items() if is_picture_path(path)}
    changes: dict[str, Any] = {name: f"../{copied(name, path)}" for name, path in copies.items()}
    return replace(row, **changes)


def _add(files: dict[str, bytes], stem: str, suffix: str, data: bytes) -> str:
    """Gives the copy's name, which is numbered if another file has taken it."""
    name = stem + suffix
    numbers = count(2)
    while files.setdefault(name, data) != data:
        name = f"{stem}_{next(numbers)}{suffix}"
    return name
