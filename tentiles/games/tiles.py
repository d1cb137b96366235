"""A set of tiles with its box, whatever game is played with it."""

from collections.abc import Iterator

from ..design.derived import details, tile_layers
from ..design.design import Design
from ..design.needs import is_multi_material
from ..design.sets import Player, Value, file_stem
from ..design.styles import STYLES
from ..errors import Notice
from ..faces.artwork import tile_artwork, tile_faces, title_artwork
from ..faces.face import Face
from ..faces.lettering import design_font
from ..fonts.load import Font
from ..models.box import Box, Lid
from ..models.box_measures import measure_box
from ..models.kernel import Model
from ..models.parts import APART, JOINED, PLAIN, Parts
from ..models.tile import Tile
from .game import Kit
from .inventory import Batch, Category, Colours, Inventory, Lot

TILES = Category("tiles", "tile", "tiles", sized_by="size", is_played=True)
BOX = Category("box", "box", "boxes", sized_by="box")
LID = Category(
    "lid",
    "lid",
    "lids",
    sized_by="box",
    tip="The lid slides in plain end first, and its two springs click home. "
    "`rules.pdf` is the leaflet.",
)


def inventory(design: Design) -> Inventory:
    """Each player's tiles, and the boxes and lids; or the one tile of a sample."""
    if design.sample:
        return (_tiles(design, "sample", design.players[0], {design.values[-1]: 1}),)
    amounts = {value: value.count for value in design.values}
    batches = [_tiles(design, file_stem(player.name), player, amounts) for player in design.players]
    if design.box:
        batches += _box_and_lid(design)
    return tuple(batches)


def faces(design: Design) -> dict[str, Face]:
    """The face of each tile, by the tile's name."""
    by_value = tile_faces(design, tile_artwork(design))
    return {_tile_name(value): face for value, face in by_value.items()}


def kit(design: Design) -> Kit:
    """The models, with the notices about their marks and their box."""
    artwork = tile_artwork(design)
    font = artwork.font
    if design.font and not font:
        font = design_font(design)  # it is still checked, and copied with the design
    notices = list(artwork.notices)
    models: dict[str, Model] = {
        _tile_name(value): _tile(design, face)
        for value, face in tile_faces(design, artwork).items()
    }
    has_box = design.box and not design.sample
    if has_box:
        box = measure_box(design)
        title = title_artwork(design, lambda tried: measure_box(tried).title_room)
        models["box"] = Box(box)
        models["lid"] = Lid(box, title.marks[0], _marked_parts(design))
        font = title.font
        notices += title.notices
        if box.boxes > 1:
            text = f"One box for all the tiles would not fit the bed, so there are {box.boxes}."
            notices.append(Notice("box", text))
    return Kit(
        models=models,
        font=font,
        notices=tuple(notices),
        has_rules=has_box,
        headline=_headline(design, artwork.font),
        tips=tuple(_tips(design)),
    )


def _tile_name(value: Value) -> str:
    return f"tile {value.number}"


def _marked_parts(design: Design) -> Parts:
    return APART if is_multi_material(design) else JOINED


def _tile(design: Design, face: Face) -> Tile:
    return Tile(
        face=face,
        chamfer=details(design).chamfer,
        layers=tile_layers(design),
        style=STYLES[design.style],
        parts=_marked_parts(design),
    )


def _tiles(design: Design, name: str, player: Player, amounts: dict[Value, int]) -> Batch:
    lots = [
        Lot(_tile_name(value), amount, spare=f"{name}-{value.number}")
        for value, amount in amounts.items()
    ]
    colours = Colours(player.colour, player.mark_colour)
    if not STYLES[design.style].has_marks:  # the marks are the body, seen through the top
        colours = Colours(player.mark_colour, player.colour)
    parts = _marked_parts(design)
    return Batch(name, TILES, tuple(lots), colours, parts, tile_layers(design), player.name)


def _box_and_lid(design: Design) -> list[Batch]:
    box = measure_box(design)
    owner = design.players[0]
    lid_colours = Colours(owner.colour, owner.mark_colour)
    return [
        Batch("box", BOX, (Lot("box", box.boxes),), Colours(owner.colour), PLAIN, box.lid.unmarked),
        Batch("lid", LID, (Lot("lid", box.boxes),), lid_colours, _marked_parts(design), box.lid),
    ]


def _headline(design: Design, font: Font | None) -> str:
    measures = f"{design.size:g} x {design.size:g} x {tile_layers(design).total:g} mm"
    headline = f"{measures} tiles, {design.style} {design.marks}"
    return f"{headline} in {font.name}" if font else headline


def _tips(design: Design) -> Iterator[str]:
    if design.mark_layers < 3:
        yield (
            "A thin top of white on black is translucent. "
            "For solid colour, build with `--mark-layers 3`."
        )
    if not STYLES[design.style].has_marks:
        yield (
            f"In the {design.style} style the player's colour is the face, "
            "so it is the second spool."
        )
