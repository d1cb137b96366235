"""What every game provides."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...errors import Notice
from ...ink.fonts.load import Font
from ...pieces.faces.face import Face
from ...pieces.inventory import Inventory
from ...pieces.models.kernel import Model
from ..design import Design


@dataclass(frozen=True)
class Kit:
    """The models of a design's pieces, and what to say about them."""

    models: Mapping[str, Model]  # by the name of the piece
    font: Font | None
    notices: tuple[Notice, ...]
    has_rules: bool  # whether the build includes them
    headline: str = ""  # the first line of the summary
    tips: tuple[str, ...] = ()  # for the print card, in Markdown


@dataclass(frozen=True)
class Game:
    """The build and the audit both ask the game, so that they cannot disagree."""

    inventory: Callable[[Design], Inventory]
    faces: Callable[[Design], Mapping[str, Face]]  # of the pieces that have one, by name
    kit: Callable[[Design], Kit]
    rules: Callable[[Design], bytes]  # a PDF
