"""A game: its pieces, its own defaults, and whatever else it brings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..errors import Message
    from ..pieces.batch import Batch
    from ..pieces.drawn import Drawn
    from ..pieces.elements.pen import Pen
    from ..pieces.piece import Piece
    from .design import Design
    from .kit import Rules


def _nothing(*_: object) -> tuple[()]:
    return ()


def _as_written(design: Design, name: str) -> str:
    return name


@dataclass(frozen=True, eq=False)
class Game:
    """`pieces` gives the whole set for a design. `defaults` are for what a design leaves out.

    A program's own game is stored as the pieces that it gave, so only those two and `notices`
    count for it. The other fields describe the games that come with tentiles.
    """

    name: str
    pieces: Callable[[Design], Iterable[Piece]]
    _: KW_ONLY
    defaults: Mapping[str, Any] = field(default_factory=dict)
    notices: Callable[[Design, Pen], Iterable[Message]] = _nothing

    singular: str = "piece"
    plural: str = "pieces"
    naming: str = "{}"  # from a piece's name to that of its sort, in projects and in `solids`
    players: int | None = 1  # how many of the design's players lend their colours; None is all
    parameters: tuple[str, ...] = ()  # those that only some games have, and this one does
    has_own_shape: bool = False  # whether the design's shape does not count
    has_faces: bool = True  # whether its pieces show marks
    is_listed: bool = False  # whether its user lists the pieces, so that they may show anything
    changes_on_last_layer: bool = False  # wherever one layer of the marks can be read
    has_distinct_fronts: bool = False  # whether two that look the same are refused
    # From a name in `only` to that of the piece's files.
    spare_called: Callable[[Design, str], str] = _as_written
    # What the pieces are kept in, other than the box that any game can have.
    holders: Callable[[Design, Sequence[Batch]], Iterable[Batch]] = _nothing
    rules: Callable[[Design, Mapping[str, Drawn]], Rules] | None = None
