"""A set of tiles with its box, whatever game is played with it."""

from collections.abc import Iterator
from dataclasses import replace

from ...errors import Notice
from ...file_names import require_writable
from ...ink.fonts.load import Font
from ...pieces.faces.artwork import Artwork, back_artwork, tile_artwork, tile_faces, title_artwork
from ...pieces.faces.face import Face
from ...pieces.faces.lettering import lettering_of
from ...pieces.inventory import Batch, Category, Colours, Inventory, Lot
from ...pieces.models.box import Box, Lid
from ...pieces.models.box_measures import measure_box
from ...pieces.models.tile import Tile
from ...pieces.parts import APART, JOINED, PLAIN, Parts
from ..derived import details, recess_depth, tile_layers
from ..design import Design
from ..needs import is_face_down, is_multi_material
from ..notices import BUILD_AGAIN
from ..only import tiles_to_make
from ..players import Player, stems_of
from ..shown import Shown, values_showing
from ..styles import STYLES
from ..values import Value, words_of
from .game import Kit
from .tile_notices import tile_notices

TILES = Category("tiles", "tile", "tiles", sized_by="size", is_played=True)
BOX = Category("box", "box", "boxes", sized_by="box")
LID = Category(
    "lid",
    "lid",
    "lids",
    sized_by="box",
    tip="The lid slides in plain end first, and its two springs click home. "
    "To open it, draw it back with your thumb on the grooves.",
)


def inventory(design: Design) -> Inventory:
    """Each player's tiles, and the boxes and lids; or the one tile of a sample."""
    if design.sample:
        return (_tiles(design, "sample", design.players[0], {design.values[-1]: 1}),)
    stems = stems_of(design.players)
    batches = [
        _tiles(design, stems[player], player, amounts)
        for player, amounts in tiles_to_make(design).items()
    ]
    if _makes_box(design):
        batches += _box_and_lid(design)
    return tuple(batches)


def faces(design: Design) -> dict[str, Face]:
    """The face of each tile, by the tile's name."""
    return _named_faces(design, tile_artwork(design))


def kit(design: Design) -> Kit:
    """The models, with the notices about the tiles, their marks and their box."""
    artwork = tile_artwork(design)
    if design.font or design.fallback_font:
        lettering_of(design)  # a wrong name is refused even if nothing is written
    back = back_artwork(design)
    models = {
        name: _tile(design, replace(face, back=back.marks[0]))
        for name, face in _named_faces(design, artwork).items()
    }
    kit = Kit(
        models=models,
        font=artwork.font,
        notices=(*tile_notices(design), *artwork.notices, *back.notices),
        has_rules=False,
        headline=_headline(design, artwork.font),
        tips=tuple(_tips(design)),
    )
    if _makes_box(design):
        return _with_box(design, kit)
    return kit


def _makes_box(design: Design) -> bool:
    return design.box and not design.sample and not design.only


def _with_box(design: Design, kit: Kit) -> Kit:
    box = measure_box(design)
    notices = list(kit.notices)
    title = None
    if design.title:
        artwork = title_artwork(design, lambda tried: measure_box(tried).title_room)
        title = artwork.marks[0]
        notices += artwork.notices
    if box.boxes > 1:
        text = f"One box for all the tiles would not fit the bed, so there are {box.boxes}."
        notices.append(Notice("box", text))
    models = {**kit.models, "box": Box(box), "lid": Lid(box, title, _marked_parts(design))}
    return replace(kit, models=models, notices=tuple(notices))


def _named_faces(design: Design, artwork: Artwork) -> dict[str, Face]:
    words = words_of(design.values)
    return {_tile_name(words[value]): face for value, face in tile_faces(design, artwork).items()}


def _tile_name(word: str) -> str:
    return f"tile {word}"


def _marked_parts(design: Design) -> Parts:
    return APART if is_multi_material(design) else JOINED


def _tile(design: Design, face: Face) -> Tile:
    return Tile(
        face=face,
        chamfer=details(design).chamfer,
        layers=tile_layers(design),
        style=STYLES[design.style],
        parts=_marked_parts(design),
        recess=recess_depth(design),
    )


def _tiles(design: Design, name: str, player: Player, amounts: dict[Value, int]) -> Batch:
    require_writable(name, "players")
    words = words_of(design.values)
    lots = []
    for value, amount in amounts.items():
        require_writable(words[value], "values")
        lots.append(Lot(_tile_name(words[value]), amount, spare=f"{name}-{words[value]}"))
    colours = Colours(player.colour, player.mark_colour)
    if not STYLES[design.style].has_marks:  # the marks are the body, seen through the top
        colours = Colours(player.mark_colour, player.colour)
    parts = _marked_parts(design)
    return Batch(name, TILES, tuple(lots), colours, parts, tile_layers(design), player.name)


def _box_and_lid(design: Design) -> list[Batch]:
    box = measure_box(design)
    owner = design.players[0]
    plain = Batch(
        "box", BOX, (Lot("box", box.boxes),), Colours(owner.colour), PLAIN, box.lid.unmarked
    )
    lid = replace(plain, name="lid", category=LID, lots=(Lot("lid", box.boxes),))
    if design.title:
        colours = Colours(owner.colour, owner.mark_colour)
        lid = replace(lid, colours=colours, parts=_marked_parts(design), layers=box.lid)
    return [plain, lid]


def _headline(design: Design, font: Font | None) -> str:
    measures = f"{design.size:g} x {design.size:g} x {tile_layers(design).total:g} mm"
    names = {
        Shown.ICON: "pictures",
        Shown.LABEL: "labels",
        Shown.NUMERAL: "numerals",
        Shown.COUNT: design.marks,
    }
    marks = [name for shown, name in names.items() if values_showing(design, shown)]
    headline = f"{measures} tiles, {design.style} {' and '.join(marks) or 'blanks'}"
    if font:
        headline += (
            f" in {lettering_of(design).name}" if design.fallback_font else f" in {font.name}"
        )
    if is_face_down(design):
        headline += ", face down"
    return headline


def _tips(design: Design) -> Iterator[str]:
    if design.mark_layers < 3:
        yield (
            "A thin top of white on black is translucent. "
            f"For solid colour, run `{BUILD_AGAIN} --mark-layers 3` in this folder."
        )
    if not STYLES[design.style].has_marks:
        yield (
            f"In the {design.style} style the player's colour is the face, "
            "so it is the second spool."
        )
    if is_face_down(design):
        yield "The first layer is the tiles' face, so clean the bed: every fingerprint will show."
    if design.magnet:
        yield (
            "Glue a magnet into each pocket, all with the same pole outwards. **Swallowed magnets "
            "can kill**: check that none comes loose, and keep the set from small children."
        )
