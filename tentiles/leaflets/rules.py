"""The rules of a design's game, as a PDF."""

from ..design.parameters import Design
from ..faces.artwork import marks_by_value
from .solitaire import solitaire_rules
from .ten import leaflet


def rules_pdf(design: Design) -> bytes:
    if design.game == "solitaire":
        return solitaire_rules(design.paper)
    return leaflet(design, marks_by_value(design))
