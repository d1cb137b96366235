"""The small pictures beside a table's rows: the front and the back of each one's piece."""

import base64
import io
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from ..design.design import Design
from ..design.table import table_of
from ..output.flat import Flat
from ..output.plan import Plan
from ..pieces.stack import Side
from ..plates.plate import MeshedPiece
from .sheet import FIRST_ROW

_PIXELS = 96  # along a piece's longer side


def rows_by_piece(design: Design, plan: Plan) -> dict[MeshedPiece, int]:
    """The index of the row of a design's table that each of a plan's playing pieces comes from."""
    if not design.table:
        return {}
    indices = {row.name: row.number - FIRST_ROW for row in table_of(design).rows}
    return {spare.placements[0].piece: indices[spare.name] for spare in plan.spares}


def sides_by_row(design: Design, plan: Plan, indices: Collection[int]) -> dict[int, list[str]]:
    """The front and the back of those rows that have a piece, as addresses that hold a PNG."""
    rows = rows_by_piece(design, plan)
    sides = {}
    for single in (spare.placements[0] for spare in plan.spares):
        if rows[single.piece] in indices:
            footprint = single.piece.footprint
            scale = round(_PIXELS / max(footprint.width, footprint.depth), 2)
            flats = (Flat.of(single.piece, single.colours, side) for side in Side)
            sides[rows[single.piece]] = [_address(_Look.of(flat, scale)) for flat in flats]
    return sides


@dataclass(frozen=True)
class _Look:
    """A side as the key of a cache, which it cannot be itself, since its marks are a mapping."""

    contents: Hashable
    scale: float
    flat: Flat = field(compare=False)

    @classmethod
    def of(cls, flat: Flat, scale: float) -> "_Look":
        marks = tuple(flat.marks.items())
        return cls((flat.bare, flat.stack, flat.colours, flat.side, marks), scale, flat)


@lru_cache(maxsize=256)
def _address(look: _Look) -> str:
    stream = io.BytesIO()
    look.flat.picture(look.scale).save(stream, "PNG", compress_level=1)
    return f"data:image/png;base64,{base64.b64encode(stream.getvalue()).decode()}"
