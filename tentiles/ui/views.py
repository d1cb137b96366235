"""What the 3D view shows: the plan's real meshes, each sent once, and where their copies stand."""

import base64
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..games.inventory import Colours
from ..geometry.mesh import Array
from ..models.box import Box
from ..paper.preview import BED, KEPT_CLEAR
from ..paper.render import triangle_colours
from ..pipeline.plan import Plan
from ..plates.plate import Piece

VIEWS = ("Pieces", "Plates", "Box")
_MOST_PLATES = 24
_ON_EDGE = np.array([[0, 0, -1], [-1, 0, 0], [0, 1, 0]])


class Copy(NamedTuple):
    piece: Piece
    colours: Colours
    matrix: Array


def _at(x: float, y: float, z: float = 0, turn: Array | None = None) -> Array:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = np.eye(3) if turn is None else turn, (x, y, z)
    return matrix


def scene(plan: Plan, view: str) -> dict[str, Any]:
    """For models.js. `centre` and `reach` are for the camera."""
    copies, sheets = _plates(plan) if view == "Plates" else ([], [])
    if view == "Box":
        copies = list(_boxed(plan))
    copies = copies or _pieces(plan)  # also while there is no box to show
    groups: dict[tuple[Piece, Colours], list[list[float]]] = {}
    for piece, colours, matrix in copies:
        groups.setdefault((piece, colours), []).append(matrix.T.ravel().tolist())
    points = [piece.whole.bounds @ matrix[:3, :3].T + matrix[:3, 3] for piece, _, matrix in copies]
    points += [np.array([[x0, y0, 0], [x1, y1, 0]]) for x0, y0, x1, y1, *_ in sheets]
    low, high = np.concatenate(points).min(axis=0), np.concatenate(points).max(axis=0)
    meshes = [
        {
            "corners": _packed(piece.whole.corners.astype("<f4")),
            "colours": _packed(
                triangle_colours(piece, colours, np.reshape(places[0], (4, 4)).T[:3, :3])
            ),
            "places": places,
        }
        for (piece, colours), places in groups.items()
    ]
    reach = float(np.linalg.norm(high - low)) / 2
    return {
        "meshes": meshes,
        "sheets": sheets,
        "centre": ((low + high) / 2).tolist(),
        "reach": reach,
    }


def _packed(array: Array) -> str:
    return base64.b64encode(array.tobytes()).decode()


def _pieces(plan: Plan) -> list[Copy]:
    pitch = plan.spares[0].placements[0].piece.footprint.width + 4
    values = len(plan.inventory[0].lots)
    columns = values if values <= 10 else math.ceil(math.sqrt(len(plan.spares)))
    return [
        Copy(
            spare.placements[0].piece,
            spare.placements[0].colours,
            _at(n % columns * pitch, -(n // columns) * pitch),
        )
        for n, spare in enumerate(plan.spares)
    ]


def _plates(plan: Plan) -> tuple[list[Copy], list[list[Any]]]:
    """The pieces, and the flat sheets under them: each bed, and its areas that are kept clear."""
    copies: list[Copy] = []
    sheets: list[list[Any]] = []
    printer, plates = plan.settings.printer, plan.plates[:_MOST_PLATES]
    columns = math.ceil(math.sqrt(len(plates)))
    for n, plate in enumerate(plates):
        left, front = (
            n % columns * (printer.bed.size[0] + 20),
            -(n // columns) * (printer.bed.size[1] + 20),
        )
        sheets.append([*printer.bed.area.moved(left, front), -0.6, BED])
        for area in (*printer.bed.excluded, *filter(None, [plate.tower])):
            sheets.append([*area.moved(left, front), -0.1, KEPT_CLEAR])
        copies += (
            Copy(piece, colours, _at(left + x, front + y))
            for piece, colours, x, y in plate.placements
        )
    return copies, sheets


def _boxed(plan: Plan) -> Iterator[Copy]:
    """The box with its tiles, and the lid half open; or the solitaire game's bowl."""
    own = {
        batch.category.name: (plan.pieces[batch.lots[0].piece], batch.colours)
        for batch in plan.inventory
    }
    if "bowl" in own:
        yield Copy(*own["bowl"], _at(0, 0))
    for box in (model.measures for model in plan.kit.models.values() if isinstance(model, Box)):
        yield Copy(*own["box"], _at(0, 0))
        yield Copy(*own["lid"], _at(box.lid_shut_x - 0.6 * box.length, 0, box.ledge))
        tiles = (
            (plan.pieces[lot.piece], batch.colours)
            for batch in plan.inventory
            for lot in batch.lots
            for _ in range(lot.amount)
        )
        for row, count in enumerate(box.rows):
            for n in range(count):
                x = (count / 2 - n) * box.tile_height
                yield Copy(
                    *next(tiles), _at(x, box.row_y(row), box.floor + box.tile_size / 2, _ON_EDGE)
                )
