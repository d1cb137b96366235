"""What a design compiles into."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..errors import Message
from ..pieces.batch import Inventory
from ..pieces.drawn import Drawn
from ..plates.settings import PrintSettings
from .players import Player
from .values import Value

MOST_PLATES = 200


@dataclass(frozen=True)
class Rules:
    """All that a game's leaflet shows of a design."""

    leaflet: str  # its module in output/leaflets
    paper: str
    language: str
    is_large: bool
    players: tuple[Player, ...]
    tiles: Mapping[Value, Drawn]
    needs_key: bool = False  # whether some tile shows something else than its number
    has_corner_values: bool = False
    is_tactile: bool = False  # whether they also come as plain text
    folds: tuple[int, int] | None = None  # the panels across and down that fit the box


@dataclass(frozen=True)
class Kit:
    """A compiled design. Nothing that takes one needs the design itself."""

    settings: PrintSettings
    inventory: Inventory
    drawn: Mapping[str, Drawn]  # by the name of the sort
    counted_by: str  # the parameter that says how many pieces there are
    formats: tuple[str, ...]  # of the single pieces
    sources: Callable[[], dict[str, bytes]]  # the design file, and copies of the files it names
    notices: tuple[Message, ...]
    warning: Message | None  # what must be read before all else, in Markdown
    headline: str  # the first line of the summary
    tips: tuple[str, ...]  # for the print card, in Markdown
    remarks: tuple[Message, ...]  # for the summary and the page
    rules: Rules | None  # if the build includes them
