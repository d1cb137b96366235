"""The body of every playing piece: an outline given height, with its chamfer, rim and hole."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING, Literal

import shapely
from shapely.ops import substring

from ...errors import DesignError, curable
from ...geometry.area import Point
from ...geometry.regions import SAME, Region, islands, middle_of, turned_over
from ..outline import Disc, Outline
from ..stack import BODY, Band, Part, Side, Stack
from .body import Body
from .kernel import compound, extruded, stacked, with_edge_at

if TYPE_CHECKING:
    from cadquery import Shape

_HOLE_WALL = 2.0  # mm that a ring pulls on
_HOLE_GAP = 1.0  # mm between the hole and the marks
_FAR = 1e5  # mm
_TOWARDS = {"top": (0, 1), "left": (-1, 0), "right": (1, 0)}
_POCKET_SIDES = 64
_GAP_SHARE = 0.3  # of the distance from one dash of a rim to the next
_NARROWEST_GAP = 1.5  # mm, which a fingertip still feels
_WIDEST_GAP = 6.0


@dataclass(frozen=True)
class Rim:
    """A mark that follows the outline, `inset` from the edge. With no width it is filled."""

    inset: float
    width: float | None = None
    dashes: int = 0  # how many pieces it is cut into; 0 leaves it whole

    def region(self, outline: Outline) -> Region:
        """The rim as a flat shape."""
        if self.width is None:
            return outline.within(self.inset)
        if not self.dashes:
            return outline.within(self.inset).difference(outline.within(self.inset + self.width))
        line = max(islands(outline.within(self.inset + self.width / 2)), key=shapely.area).exterior
        pitch = line.length / self.dashes
        gap = min(max(_GAP_SHARE * pitch, _NARROWEST_GAP), _WIDEST_GAP) + self.width
        corner = line.project(shapely.Point(line.bounds[2], line.bounds[3]))  # a gap lies there
        twice_round = shapely.LineString([*line.coords, *line.coords[1:]])
        starts = [corner + number * pitch for number in range(self.dashes)]
        dashes = [substring(twice_round, at + gap / 2, at + pitch - gap / 2) for at in starts]
        return shapely.union_all(shapely.buffer(dashes, self.width / 2, quad_segs=3))


@dataclass(frozen=True)
class Edge:
    """What runs round one side of a piece."""

    border: float = 0  # from the outline to where elements may stand
    rim: Rim | None = None


@dataclass(frozen=True)
class Blank(Body):
    """A playing piece with nothing on its faces. Lengths are millimetres."""

    outline: Outline
    stack: Stack
    front: Edge = Edge()
    back: Edge = Edge()
    chamfer: float = 0  # of the edge that lies on the bed
    top_chamfer: float = 0
    hole: float = 0  # the diameter of one for a ring
    hole_at: Literal["top", "left", "right"] = "top"  # as seen from the front
    pocket: float = 0  # the diameter of one for a magnet, in the middle of the back

    def edge(self, side: Side) -> Edge:
        """The border and the rim of one side."""
        return self.front if side is Side.FRONT else self.back

    def area(self, side: Side) -> Region:
        return _area(self, side)

    def rim_of(self, side: Side) -> Region:
        rim = self.edge(side).rim
        outline = self.outline if side is Side.FRONT else self.outline.turned_over()
        return rim.region(outline) if rim else shapely.Polygon()

    def canvas_of(self, side: Side) -> object:
        band = self.stack.bands_of(side)[0]
        relief = (band.has_marks, band.has_surround, band.first == 1, self.stack.is_two_sided)
        borders = self.front.border, self.edge(side).border
        return self.outline, borders, self.hole, self.hole_at, side, relief

    def lack_of_room(self) -> DesignError:
        if self.hole:
            cause = f"a hole of {self.hole:g} mm leaves no room for a mark"
            return curable("hole", cause, "Use a smaller hole, or none", {"hole": "auto"})
        remedy = "Use a larger size or a finer nozzle" + (", or no rim" if self.front.rim else "")
        size = max(self.outline.extent)
        return curable("size", f"a {size:.3g} mm tile has no room for a mark", remedy)

    def corner(self) -> Point:
        return self.outline.corner(self.front.border)

    @property
    def look(self) -> object:
        return replace(self, front=Edge())

    @property
    def hole_centre(self) -> Point:
        """The place of the hole: as near to its edge as its wall allows."""
        room = self.outline.within(max(self.front.border, _HOLE_WALL) + self.hole / 2)
        if room.is_empty:
            cause = f"a hole of {self.hole:g} mm leaves too thin a wall in this piece"
            raise curable("hole", cause, "Use a smaller hole, or a larger size")
        (x, y), (across, along) = middle_of(room), _TOWARDS[self.hole_at]
        beyond = shapely.Point(x + across * _FAR, y + along * _FAR)
        x, y = shapely.shortest_line(room, beyond).coords[0]
        return round(x, 2) + 0.0, round(y, 2) + 0.0

    def pocket_region(self) -> Region:
        """The magnet's pocket, as it is seen from the back. Refuses one that does not fit."""
        area = self.area(Side.BACK)
        middle = (0, 0) if area.is_empty else middle_of(area)
        pocket = shapely.Point(middle).buffer(self.pocket / 2, quad_segs=_POCKET_SIDES // 4)
        if not area.buffer(SAME).covers(pocket):
            cause = "its pocket leaves too thin a wall in this piece"
            raise curable("magnet", cause, "Use a larger size, or a smaller magnet")
        return pocket

    def solids(self) -> dict[Part, Shape]:
        """The lowest bands are cut from one block, and the others stand on it."""
        in_block = self._block_bands()
        _, top_of_block = self.stack.model_span(in_block[-1])
        block = self._slab(0, top_of_block)
        for band in in_block:
            if grooves := self._features(band):
                block = block.cut(*grooves)
        by_part: dict[Part, list[Shape]] = {part: [] for part in self.stack.parts}
        for band in self.stack.bands:
            if band.surround is not None and band not in in_block:
                by_part[self.stack.part_of(band.surround)] += self._sheet(band)
            if band.marks:
                by_part[self.stack.part_of(band.marks[-1])] += self._features(band)
        body = stacked(block, by_part.pop(BODY))
        return {BODY: body} | {part: compound(shapes) for part, shapes in by_part.items() if shapes}

    def _block_bands(self) -> list[Band]:
        """The bands up to the core, and those above it that have only the core's colour."""
        core = self.stack.core

        def is_in_block(band: Band) -> bool:
            return band.first <= core.first or (band.surround == core.surround)

        return list(takewhile(is_in_block, self.stack.bands))

    def _sheet(self, band: Band) -> list[Shape]:
        """A band's surround."""
        sheet = self._slab(*self.stack.model_span(band))
        grooves = self._features(band)
        return list(sheet.cut(*grooves).Solids()) if grooves else [sheet]

    def _features(self, band: Band) -> list[Shape]:
        """The rim and the pocket within a band, which are plastic or air as its marks are."""
        if band.side is None:
            return []
        low, high = self.stack.model_span(band)
        features = []
        if self.pocket and band.side is Side.BACK:
            pocket = self.pocket_region()
            features += extruded(turned_over(pocket) if low == 0 else pocket, low, high)
        rim = self.edge(band.side).rim
        if rim and rim.dashes:
            features += extruded(rim.region(self._printed_outline), low, high)
        elif rim:
            features += self._printed_outline.frame(rim.inset, rim.width, low, high)
        return features

    def _slab(self, low: float, high: float) -> Shape:
        """The outline between two heights, with its chamfers and its hole."""
        stack = self.stack
        _, top = stack.model_span([band for band in stack.bands if band.has_surround][-1])
        foot_chamfer = self.chamfer if low == 0 else 0
        top_chamfer = self.top_chamfer if high == top else 0
        slab = self._printed_outline.slab(low, high, foot_chamfer, top_chamfer)
        if self.hole:
            x, y = self.hole_centre
            drill = Disc(self.hole).slab(low - 1, high + 1)
            slab = slab.cut(drill.translate((-x if stack.is_face_down else x, y, 0)))
        for z in map(stack.layers.model_bottom_of, stack.changes):
            if low < z < high:
                slab = with_edge_at(slab, z)
        return slab

    @property
    def _printed_outline(self) -> Outline:
        return self.outline.turned_over() if self.stack.is_face_down else self.outline


@lru_cache(maxsize=256)
def _area(blank: Blank, side: Side) -> Region:
    area = blank.outline.within(blank.edge(side).border)
    if blank.hole:
        (x, y), (across, along) = blank.hole_centre, _TOWARDS[blank.hole_at]
        reach = _FAR + blank.hole / 2 + _HOLE_GAP
        x, y = x - across * reach, y - along * reach
        area &= shapely.box(x - _FAR, y - _FAR, x + _FAR, y + _FAR)  # all that is short of the hole
    return area if side is Side.FRONT else turned_over(area)
