"""What the 3D view shows: the plan's real meshes, each sent once, and where their copies stand."""

import base64
import hashlib
import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from ..geometry.area import Point
from ..geometry.mesh import Array
from ..output.plan import Plan
from ..output.preview import BED, KEPT_CLEAR
from ..output.render import triangle_colours
from ..pieces.batch import Colours
from ..pieces.models.box import Box
from ..pieces.models.open_box import OpenBox
from ..pieces.stack import Side, Stack
from ..plates.plate import MeshedPiece
from .form import Json

View = Literal["fronts", "backs", "plates", "box"]

_MOST_PLATES = 24
_LONGEST_ROW = 7
_BETWEEN_PIECES = 4  # mm
_BETWEEN_BEDS = 20  # mm
_UPRIGHT = np.eye(3)
_TURNED_OVER = np.diag([-1.0, 1.0, -1.0])  # like the page of a book
_STOWED: dict[tuple[bool, bool], Array] = {  # by whether it stands, and is deeper than it is wide
    (True, False): np.array([[0, 0, -1], [-1, 0, 0], [0, 1, 0]]),
    (True, True): np.array([[0, 0, -1], [0, 1, 0], [1, 0, 0]]),
    (False, False): _UPRIGHT,
    (False, True): np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]]),
}


class _Copy(NamedTuple):
    piece: MeshedPiece
    colours: Colours
    place: tuple[float, float, float]
    turn: Array = _UPRIGHT

    @property
    def matrix(self) -> list[float]:
        """Column by column, as three.js reads it."""
        matrix = np.eye(4)
        matrix[:3, :3] = self.turn
        matrix[:3, 3] = self.place
        return matrix.T.ravel().tolist()

    @property
    def bounds(self) -> Array:
        return self.piece.whole.bounds @ self.turn.T + self.place


class _Sheet(NamedTuple):
    """A flat shape under the pieces."""

    outline: list[Point]
    z: float
    colour: str


def scene(
    plan: Plan,
    view: View,
    known: Collection[str] = (),
    rows: Mapping[MeshedPiece, int] | None = None,
) -> Json:
    """For viewer.js. `corners` are those of the space that the camera must take in.

    A mesh whose id is `known` to the browser comes without its triangles. One that is in `rows`
    names the row of the table that a click on it leads to.
    """
    sheets: list[_Sheet] = []
    if view == "plates":
        copies, sheets = _plates(plan)
    elif view == "box":
        copies = list(_boxed(plan))
    else:
        copies = _pieces(plan, show_backs=view == "backs")
    alike: dict[tuple[MeshedPiece, Colours], list[_Copy]] = {}
    for copy in copies:
        alike.setdefault((copy.piece, copy.colours), []).append(copy)
    points = [point for copy in copies for point in copy.bounds]
    for sheet in sheets:
        points += [(x, y, 0) for x, y in sheet.outline]
    ranges = zip(np.min(points, axis=0).tolist(), np.max(points, axis=0).tolist(), strict=True)
    return {
        "view": view,
        "meshes": [
            _mesh(group, known) | {"row": (rows or {}).get(piece)}
            for (piece, _), group in alike.items()
        ],
        "has_backs": any(_has_back(copy.piece.stack) for copy in copies),
        "sheets": [sheet._asdict() for sheet in sheets],
        "corners": list(product(*ranges)),
    }


def _has_back(stack: Stack) -> bool:
    """Whether it is worth turning over: it has marks there, or two colours and none at all."""
    return bool(stack.bands_of(Side.BACK) or (stack.second_colour_layer and not stack.marked))


def _mesh(copies: list[_Copy], known: Collection[str]) -> Json:
    piece, colours, _, turn = copies[0]
    corners = piece.whole.corners.astype("<f4")
    lit = triangle_colours(piece, colours, turn)
    mesh: Json = {
        "id": hashlib.sha256(corners.tobytes() + lit.tobytes()).hexdigest()[:16],
        "places": [copy.matrix for copy in copies],
    }
    if mesh["id"] in known:
        return mesh
    return mesh | {"corners": _packed(corners), "colours": _packed(lit)}


def _packed(array: Array) -> str:
    return base64.b64encode(array.tobytes()).decode()


def _pieces(plan: Plan, *, show_backs: bool) -> list[_Copy]:
    """One of each playing piece, with a row for each player while the rows are short."""
    singles = [spare.placements[0] for spare in plan.spares]
    across = max(single.piece.footprint.width for single in singles) + _BETWEEN_PIECES
    along = max(single.piece.footprint.depth for single in singles) + _BETWEEN_PIECES
    columns = len({single.piece for single in singles})
    if columns > _LONGEST_ROW:
        columns = math.ceil(math.sqrt(len(singles)))
    turn = _UPRIGHT
    if show_backs != singles[0].piece.stack.is_face_down:
        turn = _TURNED_OVER
    copies = []
    for number, single in enumerate(singles):
        row, column = divmod(number, columns)
        z = 0 if turn is _UPRIGHT else single.piece.height
        copies.append(_Copy(single.piece, single.colours, (column * across, -row * along, z), turn))
    return copies


def _plates(plan: Plan) -> tuple[list[_Copy], list[_Sheet]]:
    """The pieces, and under them each bed with its areas that are kept clear."""
    bed = plan.kit.settings.printer.bed
    plates = plan.plates[:_MOST_PLATES]
    columns = math.ceil(math.sqrt(len(plates)))
    copies = []
    sheets = []
    for number, plate in enumerate(plates):
        row, column = divmod(number, columns)
        left = column * (bed.size[0] + _BETWEEN_BEDS)
        front = -row * (bed.size[1] + _BETWEEN_BEDS)
        sheets.append(_Sheet(_moved(bed.outline, left, front), -0.6, BED))
        for area in filter(None, [*bed.excluded, plate.tower]):
            sheets.append(_Sheet(_moved(area.corners, left, front), -0.1, KEPT_CLEAR))
        for own in plate.placements:
            copies.append(_Copy(own.piece, own.colours, (left + own.x, front + own.y, 0)))
    return copies, sheets


def _moved(outline: Iterable[Point], left: float, front: float) -> list[Point]:
    return [(x + left, y + front) for x, y in outline]


def _boxed(plan: Plan) -> Iterator[_Copy]:
    """The first box with its pieces, and the lid half open; or the solitaire game's bowl."""
    batches = {batch.category.name: batch for batch in plan.kit.inventory}

    def copy_of(name: str, x: float = 0, z: float = 0) -> _Copy:
        batch = batches[name]
        return _Copy(plan.pieces[batch.lots[0].sort.name], batch.colours, (x, 0, z))

    box = batches["box"].lots[0].sort.body if "box" in batches else None
    if not isinstance(box, Box | OpenBox):
        yield copy_of("bowl")
        return
    yield copy_of("box")
    yield copy_of("lid", box.slide.shut_x - 0.6 * box.slide.box_length, box.ledge)
    for name, colours, middle, stands in box.contents:
        piece = plan.pieces[name]
        is_deep = piece.footprint.depth > piece.footprint.width + 0.1
        turn = _STOWED[stands, is_deep]
        x, y, z = (middle - turn @ (0, 0, piece.height / 2)).tolist()
        yield _Copy(piece, colours, (x, y, z), turn)
