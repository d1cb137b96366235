"""Print-ready plates of game pieces, such as the tiles of TEN, and a mesh validator.

The names in `__all__` are the public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import DesignError as DesignError
from .errors import TentilesError as TentilesError
from .version import __version__ as __version__

_NAMES_BY_HOME = {
    "design.design": "Design",
    "design.file": "load_design",
    "design.game": "Game",
    "design.players": "Player",
    "design.values": "Value",
    "output.building": "BuildResult build solids",
    "output.validating": "assert_valid validate",
    "pieces.elements.counts": "Bars Pips",
    "pieces.elements.element": "Element",
    "pieces.elements.figure": "Figure",
    "pieces.elements.fit": "Fit",
    "pieces.elements.pen": "Pen",
    "pieces.elements.picture": "Picture",
    "pieces.elements.side_texts": "RimText SmallText",
    "pieces.elements.text": "Text",
    "pieces.elements.zones": "Corner Panel",
    "pieces.piece": "Piece",
    "pieces.shapes": "Circle Hexagon Rectangle Silhouette Triangle",
    "validator.findings": "Finding",
    "validator.report": "FileReport Report",
}
_HOMES = {name: home for home, names in _NAMES_BY_HOME.items() for name in names.split()}

if TYPE_CHECKING:
    from .design.design import Design as Design
    from .design.file import load_design as load_design
    from .design.game import Game as Game
    from .design.players import Player as Player
    from .design.values import Value as Value
    from .output.building import BuildResult as BuildResult
    from .output.building import build as build
    from .output.building import solids as solids
    from .output.validating import assert_valid as assert_valid
    from .output.validating import validate as validate
    from .pieces.elements.counts import Bars as Bars
    from .pieces.elements.counts import Pips as Pips
    from .pieces.elements.element import Element as Element
    from .pieces.elements.figure import Figure as Figure
    from .pieces.elements.fit import Fit as Fit
    from .pieces.elements.pen import Pen as Pen
    from .pieces.elements.picture import Picture as Picture
    from .pieces.elements.side_texts import RimText as RimText
    from .pieces.elements.side_texts import SmallText as SmallText
    from .pieces.elements.text import Text as Text
    from .pieces.elements.zones import Corner as Corner
    from .pieces.elements.zones import Panel as Panel
    from .pieces.piece import Piece as Piece
    from .pieces.shapes import Circle as Circle
    from .pieces.shapes import Hexagon as Hexagon
    from .pieces.shapes import Rectangle as Rectangle
    from .pieces.shapes import Silhouette as Silhouette
    from .pieces.shapes import Triangle as Triangle
    from .validator.findings import Finding as Finding
    from .validator.report import FileReport as FileReport
    from .validator.report import Report as Report
else:
    __all__ = sorted(["DesignError", "TentilesError", "__version__", *_HOMES])

    def __getattr__(name: str) -> object:
        """Import a name on first use, so that `tentiles --help` waits for none of them."""
        if name not in _HOMES:
            raise AttributeError(f"module 'tentiles' has no attribute {name!r}")
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
