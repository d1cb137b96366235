"""What is sunk into the back of every tile: a text, a picture, or a magnet's pocket."""

import shapely

from ...design.derived import back_border, pocket_diameter
from ...design.design import Design
from ...design.needs import is_face_down
from ...design.styles import STYLES
from ...errors import Notice, curable, quoted
from ...geometry.layers import LONGEST_BRIDGE
from ...geometry.regions import Region, centred, extent, scaled
from ...geometry.widths import narrowest_stroke, thin_strokes
from ...ink.paths import is_picture_path
from ...validator.bridges import unbridged
from .drawing import Drawing
from .face import blank_face
from .layout import largest_scale, require_undrowned, room_within
from .lettering import lettering_of
from .marks import Mark
from .pictures import cut_notices, picture_at, picture_name
from .printable import Fault

_TALLEST = 0.65  # of the tile's side
_SHRINK = 0.93  # at each try, until the roof can be bridged
_POCKET_SIDES = 64


def draw_back(design: Design, written: str) -> Drawing:
    """A text or a picture as it is seen from behind: as large as fits, and can be roofed over."""
    font = None
    notices: tuple[Notice, ...] = ()
    if is_picture_path(written):
        ink = picture_at(written, "back").ink
        name = picture_name(written)
        notices = tuple(cut_notices([written], "back"))
    else:
        lettering = lettering_of(design)
        font = lettering.font
        [ink] = lettering.inks([written], "back")
        name = f"{quoted(written)} in {font.name}"
    outline = blank_face(design).outline
    room = room_within(design, outline.buffer(-back_border(design)), design.thicken)
    ink = centred(ink)
    tallest = _TALLEST * design.size - design.thicken
    ink = scaled(ink, min(largest_scale([ink], room), tallest / extent(ink)[1]))
    while True:
        require_undrowned(extent(ink)[1] + design.thicken, design.thicken)
        mark = Mark.of(f"{name} on the back", "back", ink, design.thicken, font)
        if is_face_down(design) or _can_be_bridged(mark.region, outline):
            break
        ink = scaled(ink, _SHRINK)
    ridge = _ridge_fault(mark, outline, design.nozzle)
    return Drawing((mark.region,), (mark,), STYLES["cutout"], notices, ridge)


def _can_be_bridged(sunk: Region, outline: Region) -> bool:
    _, area = unbridged(sunk, outline.difference(sunk))
    return area == 0


def _ridge_fault(mark: Mark, outline: Region, nozzle: float) -> Fault | None:
    """What is left standing between the grooves is measured as `validate` measures it."""
    standing = outline.difference(mark.region)
    if not thin_strokes(standing, nozzle):
        return None
    width = narrowest_stroke(standing, nozzle)
    cause = f"{mark.name} leaves a ridge of {width:.2f} mm, too thin for a {nozzle:g} mm nozzle"
    return Fault(cause, width, is_stroke=False)


def pocket(design: Design, magnet: tuple[float, float]) -> Region:
    """The outline of the pocket for a magnet."""
    diameter = pocket_diameter(design, magnet)
    if diameter > LONGEST_BRIDGE and not is_face_down(design):
        widest = round(LONGEST_BRIDGE - (diameter - magnet[0]), 2)
        raise curable(
            "magnet",
            f"the roof of a {diameter:g} mm pocket would need support",
            f"Use a magnet of at most {widest:g} mm, or --style inlay --face-down",
            {"magnet": f"{widest:g}x{magnet[1]:g}"},
        )
    return shapely.Point(0, 0).buffer(diameter / 2, quad_segs=_POCKET_SIDES // 4)
