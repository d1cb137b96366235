"""From a design to pieces and a resolved printer. Nothing after this sees the design."""

from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import PurePath

from ..errors import curable
from ..ink.fonts.load import load_fallback_font
from ..pieces.faces.drawing import Drawing, draw_backs, draw_fronts
from ..pieces.faces.inks import Pen, picture_at
from ..pieces.models.drawn import DrawnPiece
from ..pieces.piece import Inventory
from ..text import file_stem
from .artwork import pen_of, printable
from .design import Design
from .file import design_text
from .games.solitaire import SOLITAIRE
from .games.ten import TEN
from .games.tiles import PLAIN_SET
from .kit import Drawn, Game, Kit, Rules
from .needs import includes_rules
from .notices import common_notices, spools_warning
from .parameters import GameName
from .paths import DESIGN_FILE, FONT_FOLDER, PICTURE_FOLDER, with_paths
from .printer import settings_of

GAMES: dict[GameName, Game] = {"ten": TEN, "tiles": PLAIN_SET, "solitaire": SOLITAIRE}


def compile_design(design: Design) -> Kit:
    """Refuses a design whose marks would not print."""
    game = GAMES[design.game]
    pen = pen_of(design)
    pieces = game.pieces(design)
    fronts = printable(design, pen, _draw_fronts)
    if design.font:
        _ = pen.font  # a wrong name is refused even if nothing is written
    backs = printable(design, pen, _draw_backs)
    drawn = {
        piece.name: DrawnPiece(piece.blank, fronts.regions[piece.name], backs.regions[piece.name])
        for piece in pieces
    }
    notices = (*common_notices(design), *game.notices(design, pen), *fronts.notices, *backs.notices)
    kit = Kit(
        settings=settings_of(design),
        inventory=inventory_of(design),
        models=drawn,
        formats=design.format,
        sources=partial(design_files, design),
        notices=notices,
        warning=spools_warning(design),
    )
    kit = game.finish(design, pen, kit)
    if game.rules and includes_rules(design):
        return replace(kit, rules=game.rules(design, drawn))
    return kit


def inventory_of(design: Design) -> Inventory:
    """What the design prints, with its filaments numbered. This needs no font."""
    game = GAMES[design.game]
    loaded = settings_of(design).loaded_colours
    return tuple(replace(own, loaded=loaded) for own in game.batches(design, game.pieces(design)))


def drawn_fronts(design: Design) -> Drawn:
    """The playing pieces, with only their fronts drawn."""
    fronts = printable(design, pen_of(design), _draw_fronts).regions
    pieces = GAMES[design.game].pieces(design)
    return {piece.name: DrawnPiece(piece.blank, fronts[piece.name]) for piece in pieces}


def rules_of(design: Design) -> Rules:
    """The game's rules, whether or not a build would include them."""
    rules = GAMES[design.game].rules
    if rules is None:
        cause = "a plain set of tiles has no rules"
        raise curable("game", cause, "Use --game ten or --game solitaire")
    return rules(design, drawn_fronts(design))


def _draw_fronts(design: Design, pen: Pen) -> Drawing:
    return draw_fronts(GAMES[design.game].pieces(design), pen)


def _draw_backs(design: Design, pen: Pen) -> Drawing:
    return draw_backs(GAMES[design.game].pieces(design), pen)


def design_files(design: Design) -> dict[str, bytes]:
    """By path within the output folder. A file that cannot be used is refused, even if idle."""
    files: dict[str, bytes] = {}

    def copied(field: str, path: str) -> str:
        stem = file_stem(PurePath(path).stem)
        if field in ("font", "fallback_font"):
            font = pen_of(design).font if field == "font" else load_fallback_font(path)
            return _add(
                files, FONT_FOLDER + (stem or "font"), font.suffix, font.source or font.data
            )
        source = picture_at(path, field).source
        return _add(files, PICTURE_FOLDER + (stem or "picture"), ".svg", source)

    portable = with_paths(design, copied)
    return files | {DESIGN_FILE: design_text(portable).encode()}


def _add(files: dict[str, bytes], stem: str, suffix: str, data: bytes) -> str:
    """Gives the copy's name, which is numbered if another file has taken it."""
    name = stem + suffix
    numbers = count(2)
    while files.setdefault(name, data) != data:
        name = f"{stem}_{next(numbers)}{suffix}"
    return name
