"""What a design compiles into, and what a game must provide for that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..errors import Message
from ..pieces.faces.inks import Pen
from ..pieces.models.drawn import DrawnPiece
from ..pieces.models.kernel import Model
from ..pieces.piece import Batch, Inventory, Piece
from ..plates.settings import PrintSettings
from .design import Design
from .players import Player
from .values import Value

Drawn = Mapping[str, DrawnPiece]  # by the name of the piece


@dataclass(frozen=True)
class Rules:
    """All that a game's leaflet shows of a design."""

    game: str
    paper: str
    language: str
    is_large: bool
    players: tuple[Player, ...]
    tiles: Mapping[Value, DrawnPiece]
    needs_key: bool = False  # whether some tile shows something else than its number
    has_corner_values: bool = False
    is_tactile: bool = False  # whether they also come as plain text


@dataclass(frozen=True)
class Kit:
    """A compiled design. Nothing that takes one needs the design itself."""

    settings: PrintSettings
    inventory: Inventory
    models: Mapping[str, Model]  # by the name of the piece
    formats: tuple[str, ...]  # of the single pieces
    sources: Callable[[], dict[str, bytes]]  # the design file, and copies of the files it names
    notices: tuple[Message, ...]
    warning: Message | None  # what must be read before all else, in Markdown
    headline: str = ""  # the first line of the summary
    tips: tuple[str, ...] = ()  # for the print card, in Markdown
    remarks: tuple[Message, ...] = ()  # for the summary and the page
    rules: Rules | None = None  # if the build includes them


@dataclass(frozen=True)
class Game:
    """A description of a game. The build and the audit both ask it, so they cannot disagree."""

    # The playing pieces of the whole set, which are drawn together even if few are printed.
    pieces: Callable[[Design], Sequence[Piece]]
    # How many of those to print and in which colours.
    batches: Callable[[Design, Sequence[Piece]], Iterable[Batch]]
    notices: Callable[[Design, Pen], Iterable[Message]] = lambda design, pen: ()
    # Adds the models that are no playing pieces, and the game's own words.
    finish: Callable[[Design, Pen, Kit], Kit] = lambda design, pen, kit: kit
    rules: Callable[[Design, Drawn], Rules] | None = None
    has_distinct_fronts: bool = False  # whether two that look the same are refused
