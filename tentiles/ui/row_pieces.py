"""The small pictures beside a table's rows: the front and the back of each one's piece."""

import base64
import io

from PIL import Image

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


def sides_by_row(design: Design, plan: Plan) -> dict[int, list[str]]:
    """By each row's index, the front and the back of its piece, as addresses that hold a PNG."""
    rows = rows_by_piece(design, plan)
    sides = {}
    for single in (spare.placements[0] for spare in plan.spares):
        footprint = single.piece.footprint
        scale = round(_PIXELS / max(footprint.width, footprint.depth), 2)
        flats = (Flat.of(single.piece, single.colours, side) for side in Side)
        sides[rows[single.piece]] = [_address(flat.picture(scale)) for flat in flats]
    return sides


def _address(picture: Image.Image) -> str:
    stream = io.BytesIO()
    picture.save(stream, "PNG", compress_level=1)
    return f"data:image/png;base64,{base64.b64encode(stream.getvalue()).decode()}"
