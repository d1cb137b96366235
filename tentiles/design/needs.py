"""The few facts about a design on which other parameters' effects depend."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..ink.pictures.packaged import names_picture
from ..plates.printer import PRINTERS, Spools
from .declare import Need
from .fronts import STYLES, values_hiding_number, values_showing
from .kinds import picture_and_words

if TYPE_CHECKING:
    from .game import Game
    from .parameters import Parameters


def game_of(design: Parameters) -> Game:
    """The game that gives the design's pieces. A table or a list of pieces takes its place."""
    from .games import GAMES, GIVEN, TABLE, as_given  # they import the design

    if design.table:
        return TABLE
    if design.pieces:
        return GIVEN
    return GAMES[design.game] if isinstance(design.game, str) else as_given(design.game)


def has_tiles(design: Parameters) -> bool:
    """Whether the game has pieces of the design's size, and not counters."""
    return "counter_size" not in game_of(design).parameters


def has_faces(design: Parameters) -> bool:
    """Whether its pieces show marks."""
    return game_of(design).has_faces


def has_values(design: Parameters) -> bool:
    """Whether each player gets the design's values."""
    return "values" in game_of(design).parameters


def sized_by(design: Parameters) -> str:
    """The parameter that says how wide the pieces are."""
    return "size" if has_tiles(design) else "counter_size"


def counted_by(design: Parameters) -> str:
    """The parameter that says how many pieces there are."""
    listing = "table" if design.table else "pieces"
    return next(iter(game_of(design).parameters), listing if game_of(design).is_listed else "game")


def backs_of(design: Parameters) -> list[str]:
    """What the design itself puts on backs, as it is written."""
    of_players = [player.back for player in design.players if has_values(design)]
    return [back for back in (design.back, *of_players) if back and has_faces(design)]


def is_tactile(design: Parameters) -> bool:
    """Whether the tiles are for play by touch."""
    return design.tactile and has_values(design)


def is_two_sided(design: Parameters) -> bool:
    """Whether the backs' marks have the second colour."""
    return design.two_sided and _has_backs(design)


def is_multi_material(design: Parameters) -> bool:
    """Whether the printer changes filament by itself, so that body and marks are separate parts."""
    return has_tiles(design) and (wants_printer_to_change(design) or is_inlay(design))


def wants_printer_to_change(design: Parameters) -> bool:
    """Whether the design asks for that, or leaves it to a printer that has several spools."""
    if design.multi_material is None and spools_of(design) == "several":
        return True
    return bool(design.multi_material or design.one_job)


def spools_of(design: Parameters) -> Spools | None:
    """Whether the printer has one spool or several. None if neither it nor its user says."""
    if design.spools:
        return "one" if design.spools == "one" else "several"
    origin = vars(design).get("_origin")  # values that are not yet a design have none
    printer = (origin and origin.record) or PRINTERS.get(design.printer)
    return printer.spools if printer else None


def is_inlay(design: Parameters) -> bool:
    """Whether one layer holds both colours."""
    return has_faces(design) and len(STYLES[design.style].slots) > 1


def is_face_down(design: Parameters) -> bool:
    """Whether the tiles are printed with their marks on the bed."""
    return design.face_down and is_inlay(design)


def makes_box(design: Parameters) -> bool:
    """Whether a build has a box. A sample or a few spares need none."""
    return design.box and has_tiles(design) and not design.sample and not design.only


def includes_rules(design: Parameters) -> bool:
    """Whether a build has the game's rules."""
    is_whole = not (design.sample or design.only)
    return is_whole and _wants_rules(design) and game_of(design).rules is not None


def texts_of(design: Parameters) -> list[str]:
    """All that the design itself writes in a font, on fronts, backs and the lid."""
    texts = []
    if has_values(design):
        texts += [value.text for value in values_showing(design, "text")]
    if has_values(design) and design.corner_value:
        texts += [str(value.number) for value in values_hiding_number(design)]
    return texts + [written for written in _written(design) if not names_picture(written)]


def _written(design: Parameters) -> list[str]:
    """Each text and each picture on the backs and on the lid."""
    on_lid = picture_and_words(design.title) if design.box else ()
    return [*backs_of(design), *filter(None, on_lid)]


def _has_backs(design: Parameters) -> bool:
    return bool(game_of(design).is_listed or backs_of(design))


def _has_text(design: Parameters) -> bool:
    return bool(game_of(design).is_listed or texts_of(design))


def _has_pictures(design: Parameters) -> bool:
    has_icons = design.icons and has_values(design)
    return bool(game_of(design).is_listed or has_icons or any(map(names_picture, _written(design))))


def _has_labels(design: Parameters) -> bool:
    return any(value.label for value in values_showing(design, "text"))


def _wants_rules(design: Parameters) -> bool:
    return design.box or is_tactile(design) or not has_tiles(design)


def _has_change(design: Parameters) -> bool:
    return has_tiles(design) and not is_multi_material(design)


def _of_game(name: str, otherwise: str) -> Need:
    """The need of a parameter that only some games have."""
    return Need(lambda design: name in game_of(design).parameters, otherwise)


TILES = (Need(has_tiles, "this game has counters and no tiles"),)
COUNTERS = (_of_game("counters", "only the solitaire game has counters"),)
DOMINOES = (_of_game("up_to", "these are no dominoes"),)
NO_TABLE = (Need(lambda design: not design.table, "the table says which pieces to make"),)
NO_LIST = (*NO_TABLE, Need(lambda design: not design.pieces, "the design lists its pieces"))
SHAPED = (*TILES, Need(lambda design: not game_of(design).has_own_shape, "a domino is oblong"))
SQUARE = (*TILES, Need(lambda design: design.shape == "square", "only a square can be oblong"))
FACES = (*TILES, Need(has_faces, "a reversi disc has no marks"))
VALUES = (*FACES, Need(has_values, "only TEN and a plain set of tiles have values"))
_BY_SIGHT = Need(lambda design: not is_tactile(design), "tactile tiles have raised pips and a rim")
CHOSEN_LOOK = (*FACES, _BY_SIGHT)
CHOSEN_MARKS = (*VALUES, _BY_SIGHT)
TEXT = (*TILES, Need(_has_text, "nothing on these pieces is written in a font"))
PICTURES = (*TILES, Need(_has_pictures, "these pieces have no pictures"))
LINES = (
    *TILES,
    Need(
        lambda design: _has_text(design) or _has_pictures(design),
        "these pieces have no numerals, letters or pictures",
    ),
)
LABELS = (*VALUES, Need(_has_labels, "no tile shows a label"))
HIDDEN_NUMBER = (*VALUES, Need(values_hiding_number, "no tile shows a label or a picture"))
BACKS = (*FACES, Need(_has_backs, "the backs are plain"))
INLAY = (*FACES, Need(is_inlay, "only the inlay style has a flat face to lay on the bed"))
HOLE = (Need(lambda design: design.hole or game_of(design).is_listed, "there is no hole"),)
FIT = (*TILES, Need(lambda design: design.box or design.magnet, "there is no box and no magnet"))
WHOLE_SET = (Need(lambda design: not design.sample, "a sample is always one tile"),)
BOX = (*TILES, Need(lambda design: design.box, "there is no box"))
RULES = (
    Need(lambda design: game_of(design).rules, "a plain set of tiles has no rules"),
    Need(_wants_rules, "a build has rules only with a box or the solitaire game"),
)
CHANGE = (Need(_has_change, "no plate stops for a change of filament"),)
