"""The one model of every playing piece: its outline, given height band by band."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

import shapely

from ...geometry.regions import Region, turned_over
from ..outline import Outline
from ..piece import Piece, Rim
from ..stack import BODY, MARKS, Band, Part, Side, Stack
from .kernel import assembled, extruded, prism, stacked

if TYPE_CHECKING:
    from cadquery import Shape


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
        if rim is None:
            return self.front
        frame = self.blank.outline.within(rim.inset)
        if rim.width:
            frame = frame.difference(self.blank.outline.within(rim.inset + rim.width))
        return self.front.union(frame)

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
        face, region = self.blank.back, self.back
        if band.side is Side.FRONT:
            face, region = self.blank.front, self.front
        low, high = self.blank.stack.model_span(band)
        marks = extruded(turned_over(region) if low == 0 else region, low, high)
        if face.rim:
            marks.append(_rim(self.blank.outline, face.rim, low, high).copy())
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
    return blank.outline.slab(low, high, foot, top)


@lru_cache(maxsize=2)
def _sunk(block: Shape, piece: DrawnPiece, band: Band) -> Shape:
    return block.copy().cut(*piece._marks(band))


@lru_cache(maxsize=2)
def _rim(outline: Outline, rim: Rim, low: float, high: float) -> Shape:
    outer = outline.inset(rim.inset)
    if rim.width is None:
        return outer.slab(high, low)  # downwards, which gives a stored counter its own triangles
    return prism(outer.wire(low), [outer.inset(rim.width).wire(low)], high - low)
