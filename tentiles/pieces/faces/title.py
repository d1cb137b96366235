"""The name on a lid."""

from typing import NamedTuple

from shapely import affinity

from ...design.design import Design
from ...design.styles import STYLES
from ...errors import quoted
from ...geometry.regions import centred, rounded_rectangle, scaled
from .drawing import Drawing
from .layout import largest_scale
from .lettering import lettering_of
from .marks import Mark


class TitleRoom(NamedTuple):
    """The rectangle of a lid that its name may fill, in millimetres."""

    x: float  # of its middle, from the lid's
    width: float
    depth: float
    is_turned: bool  # whether the lid's longer side runs along y


def draw_title(design: Design, room: TitleRoom) -> Drawing:
    """Along the lid's longer side, as large as fits."""
    lettering = lettering_of(design)
    font = lettering.font
    ink = centred(lettering.inks([design.title], "title")[0])
    if room.is_turned:
        ink = affinity.rotate(ink, -90, origin=(0, 0))  # upright for one who holds the grip
    free = rounded_rectangle(room.width - design.thicken, room.depth - design.thicken, 0)
    ink = scaled(ink, largest_scale([ink], free))
    name = f"the lid's {quoted(design.title)} in {font.name}"
    mark = Mark.of(name, "title", ink, design.thicken, font).moved(room.x, 0)
    return Drawing((mark.region,), (mark,), STYLES["raised"])
