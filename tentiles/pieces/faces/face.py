"""One flat face, from which the model, the leaflet and the audit all work."""

from dataclasses import dataclass, field

import shapely
from shapely import affinity

from ...design.derived import details
from ...design.parameters import Parameters
from ...geometry.regions import Region, rounded_rectangle

SAME = 0.03  # mm between outlines that count as the same


@dataclass(frozen=True)
class Rim:
    """A band that runs round the face, `inset` from its edge."""

    inset: float
    width: float


@dataclass(frozen=True)
class Face:
    """A tile seen from the front, about its centre, in millimetres."""

    size: float
    corner_radius: float
    rim: Rim | None
    border: float  # from the edge to where marks may stand
    front: Region = field(default_factory=shapely.MultiPolygon)  # the marks
    back: Region = field(default_factory=shapely.MultiPolygon)  # what is sunk, seen from behind

    @property
    def outline(self) -> Region:
        """The whole face."""
        return rounded_rectangle(self.size, self.size, self.corner_radius)

    @property
    def mark_area(self) -> Region:
        """The part of the face that marks may use."""
        return self.outline.buffer(-self.border)

    @property
    def ink(self) -> Region:
        """All that has the mark colour: the marks and the rim."""
        if self.rim is None:
            return self.front
        outer = self.outline.buffer(-self.rim.inset)
        inner = self.outline.buffer(-self.rim.inset - self.rim.width)
        return self.front.union(outer.difference(inner))


def blank_face(design: Parameters) -> Face:
    """The design's face, with no marks on it yet."""
    measures = details(design)
    rim = None
    border = measures.rim_inset
    if design.rim:
        rim = Rim(measures.rim_inset, measures.rim_width)
        border += rim.width + 1.5 * design.nozzle
    return Face(design.size, measures.corner_radius, rim, max(border, 2 * design.nozzle))


def are_alike(one: Region, other: Region) -> bool:
    """Whether two outlines are the same, as far as meshes keep them."""
    return one.symmetric_difference(other).buffer(-SAME).is_empty


def turned_over(region: Region) -> Region:
    """A shape on a tile, after the tile is turned over as a book's page is."""
    return affinity.scale(region, -1, 1, origin=(0, 0))
