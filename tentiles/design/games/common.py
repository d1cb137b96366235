"""What the games of flat pieces share: a design's blank piece, its colours, and its words."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

import shapely

from ...colours import hex_of
from ...errors import curable, quoted
from ...geometry.regions import centred, extent, islands, scaled
from ...pieces.elements import Element, Pocket
from ...pieces.faces.inks import picture_at
from ...pieces.outline import Circle, Freeform, Outline, Rectangle, Regular
from ...pieces.piece import Batch, Colours, Face, Lot, Piece, Rim
from ..derived import back_border, depth_of, details, pocket_diameter, tile_stack
from ..design import Design
from ..fronts import STYLES, element_of
from ..needs import game_of, is_face_down, is_inlay, is_two_sided
from ..notices import BUILD_AGAIN
from ..only import spares_named

_LEAST_KEPT = 0.9  # of a drawing's area, once its corners are rounded
_SMOOTH = 0.02  # mm between a drawing and its polygon
_MOST_CORNERS = 1500


def blank_of(design: Design) -> Piece:
    """A piece with the design's outline, bands, rim and back, and nothing on its front."""
    measures = details(design)
    rim = Rim(measures.rim_inset, measures.rim_width) if design.rim else None
    back: tuple[Element, ...] = ()
    if design.back:
        back = (element_of(design.back, "back"),)
    elif design.magnet:
        back = (Pocket(pocket_diameter(design, design.magnet), field="magnet"),)
    return Piece(
        name="",
        outline=outline_of(design),
        stack=tile_stack(design),
        front=Face((), measures.border, rim),
        back=Face(back, back_border(design), rim if is_two_sided(design) else None),
        chamfer=measures.chamfer,
        hole=design.hole or 0,
    )


def showing(blank: Piece, name: str, front: Sequence[Element]) -> Piece:
    """A blank with a name and a front."""
    return replace(blank, name=name, front=replace(blank.front, elements=tuple(front)))


def coloured(design: Design, piece: Piece, colour: str, mark_colour: str) -> tuple[Piece, Colours]:
    """A piece's colours by slot. If they are the same, it is a relief in one colour."""
    if hex_of(colour) == hex_of(mark_colour):
        return replace(piece, stack=piece.stack.in_one_colour()), (colour,)
    if STYLES[design.style].has_marks or is_two_sided(design):
        return piece, (colour, mark_colour)
    return piece, (mark_colour, colour)  # the marks are the body, seen through the top


def outline_of(design: Design) -> Outline:
    """That of the design's shape and size."""
    radius = details(design).corner_radius
    if design.shape == "square" or game_of(design) == "dominoes":
        return Rectangle(design.size, depth_of(design), radius=radius)
    if design.shape == "circle":
        return Circle(design.size)
    if design.shape == "hexagon":
        return Regular.centred(6, design.size / 2, radius)
    if design.shape == "triangle":
        return Regular.centred(3, design.size / (2 * math.sqrt(3)), radius)
    return _drawn_outline(design)


def _drawn_outline(design: Design) -> Outline:
    """A drawing's silhouette, with its corners round enough for the chamfer."""
    ink = picture_at(design.shape, "shape", design.picture_ink).ink
    filled = shapely.union_all([shapely.Polygon(own.exterior) for own in islands(ink)])
    filled = scaled(filled, design.size / max(extent(filled)))
    radius = max(design.corner_radius or 0, details(design).chamfer + design.nozzle / 2)
    parts = islands(filled.buffer(-radius).buffer(radius, quad_segs=4).simplify(_SMOOTH))
    name = f"the drawing {quoted(PurePath(design.shape).name)}"
    if len(parts) != 1 or parts[0].area < _LEAST_KEPT * filled.area:
        cause = f"{name} is in several parts, or too thin in places to be one piece"
        raise curable("shape", cause, "Use a drawing of one solid shape, or a larger size")
    if len(parts[0].exterior.coords) > _MOST_CORNERS:
        raise curable("shape", f"{name} is too intricate for an outline", "Use a plainer one")
    whole = shapely.Polygon(parts[0].exterior)
    return Freeform(centred(scaled(whole, design.size / max(extent(whole)))))


def chosen(design: Design, batches: Sequence[Batch]) -> list[Batch]:
    """The whole set; or the one piece of a sample; or the spares that the design names."""
    if design.sample:
        lot = batches[0].lots[-1]
        sample = Lot(lot.piece, 1, f"sample-{lot.spare}")
        return [replace(batches[0], name="sample", lots=(sample,))]
    if design.only is None:
        return list(batches)
    wanted = spares_named(design.only, [lot.spare for batch in batches for lot in batch.lots])
    narrowed = []
    for batch in batches:
        lots = tuple(
            lot._replace(amount=wanted[lot.spare]) for lot in batch.lots if wanted[lot.spare]
        )
        narrowed += [replace(batch, lots=lots)] if lots else []
    return narrowed


def measures_of(design: Design, piece: Piece) -> str:
    """Such as "20 x 20 x 4.1 mm" or "25 x 4.1 mm round"."""
    height = f"{piece.stack.height:g} mm"
    if isinstance(piece.outline, Rectangle):
        return "{:g} x {:g} x ".format(*piece.outline.extent) + height
    words = {"circle": "round", "hexagon": "hexagonal", "triangle": "triangular"}
    return f"{design.size:g} x {height} {words.get(design.shape, 'shaped')}"


def face_tips(design: Design) -> Iterator[str]:
    """For the print card."""
    if design.mark_layers < 3 and (is_inlay(design) or not is_two_sided(design)):
        yield (
            "A thin top of white on black is translucent. "
            f"For solid colour, run `{BUILD_AGAIN} --mark-layers 3` in this folder."
        )
    if not (STYLES[design.style].has_marks or is_two_sided(design)):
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
