"""The one model of every playing piece: its outline, given height band by band."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

import shapely
from shapely.ops import substring

from ...geometry.regions import Region, islands, turned_over
from ..outline import Circle, Outline
from ..piece import Piece, Rim
from ..stack import BODY, MARKS, Band, Part, Side, Stack
from .kernel import assembled, extruded, stacked, with_edge_at

if TYPE_CHECKING:
    from cadquery import Shape

_GAP_SHARE = 0.3  # of the distance from one dash of a rim to the next
_NARROWEST_GAP = 1.5  # mm, which a fingertip still feels
_WIDEST_GAP = 6.0


@dataclass(frozen=True)
class DrawnPiece:
    """A blank, and the elements of each side as flat shapes, as they are seen from that side."""

    blank: Piece
    front: Region = field(default_factory=shapely.MultiPolygon)
    back: Region = field(default_factory=shapely.MultiPolygon)

    @property
    def front_with_rim(self) -> Region:
        """All the marks of the front."""
        rim = self.blank.front.rim
        return self.front.union(_rim_region(self.blank.outline, rim)) if rim else self.front

    def solids(self) -> dict[Part, Shape]:
        """See `Model`. The lowest bands are cut from one block, and the others stand on it."""
        stack = self.blank.stack
        in_block = _block_bands(stack)
        block = self._block(in_block)
        by_slot: dict[int, list[Shape]] = {BODY.slot: [], MARKS.slot: []}
        for band in stack.bands:
            if band.surround is not None and band not in in_block:
                by_slot[band.surround] += self._surround(band)
            if band.marks is not None:
                by_slot[band.marks] += self._marks(band)
        return assembled(stack, stacked(block, by_slot[BODY.slot]), by_slot[MARKS.slot])

    def _block(self, bands: list[Band]) -> Shape:
        stack = self.blank.stack
        _, high = stack.model_span(bands[-1])
        block = _slab(self.blank, 0, high)
        back = stack.band_of(Side.BACK)
        if back in bands:
            block = _sunk(block, DrawnPiece(self.blank, back=self.back), back)
        front = stack.band_of(Side.FRONT)
        if front in bands:
            return block.copy().cut(*self._marks(front))
        return block.copy()

    def _surround(self, band: Band) -> list[Shape]:
        sheet = _slab(self.blank, *self.blank.stack.model_span(band)).copy()
        marks = self._marks(band)
        return list(sheet.cut(*marks).Solids()) if marks else [sheet]

    def _marks(self, band: Band) -> list[Shape]:
        """With the rim. Those that lie on the bed are seen from below."""
        if band.side is None:
            return []
        face = self.blank.face(band.side)
        region = self.front if band.side is Side.FRONT else self.back
        low, high = self.blank.stack.model_span(band)
        marks = extruded(turned_over(region) if low == 0 else region, low, high)
        if face.rim:
            rim = _rim(_as_printed(self.blank), face.rim, low, high)
            marks += [solid.copy() for solid in rim]
        return marks


def _block_bands(stack: Stack) -> list[Band]:
    """Up to the first solid band, and on while only its colour follows."""
    core = next(band for band in stack.bands if band.side is None)

    def is_in_block(band: Band) -> bool:
        return band.first <= core.first or (band.surround, band.marks) == (core.surround, None)

    return list(takewhile(is_in_block, stack.bands))


# Every piece of a set gets a copy of the very same block, back and rim.
@lru_cache(maxsize=4)
def _slab(blank: Piece, low: float, high: float) -> Shape:
    foot = blank.chamfer if low == 0 else 0
    top = blank.top_chamfer if high == blank.stack.model_height else 0
    slab = _as_printed(blank).slab(low, high, foot, top)
    if blank.hole:
        x, y = blank.hole_centre
        drill = Circle(blank.hole).slab(low - 1, high + 1)
        slab = slab.cut(drill.translate((-x if blank.stack.is_face_down else x, y, 0)))
    for z in map(blank.stack.layers.model_bottom_of, blank.stack.changes):
        if low < z < high:
            slab = with_edge_at(slab, z)
    return slab


def _as_printed(blank: Piece) -> Outline:
    return blank.outline.turned_over() if blank.stack.is_face_down else blank.outline


@lru_cache(maxsize=2)
def _sunk(block: Shape, piece: DrawnPiece, band: Band) -> Shape:
    marks = piece._marks(band)
    return block.copy().cut(*marks) if marks else block


@lru_cache(maxsize=4)
def _rim(outline: Outline, rim: Rim, low: float, high: float) -> list[Shape]:
    if rim.dashes:
        return extruded(_rim_region(outline, rim), low, high)
    return outline.frame(rim.inset, rim.width, low, high)


def _rim_region(outline: Outline, rim: Rim) -> Region:
    if rim.width is None:
        return outline.within(rim.inset)
    if not rim.dashes:
        return outline.within(rim.inset).difference(outline.within(rim.inset + rim.width))
    line = max(islands(outline.within(rim.inset + rim.width / 2)), key=shapely.area).exterior
    pitch = line.length / rim.dashes
    gap = min(max(_GAP_SHARE * pitch, _NARROWEST_GAP), _WIDEST_GAP) + rim.width
    first = line.project(shapely.Point(line.bounds[2], line.bounds[3]))  # a gap lies at a corner
    twice_round = shapely.LineString([*line.coords, *line.coords[1:]])
    starts = [first + number * pitch for number in range(rim.dashes)]
    dashes = [substring(twice_round, at + gap / 2, at + pitch - gap / 2) for at in starts]
    return shapely.union_all(shapely.buffer(dashes, rim.width / 2, quad_segs=3))
