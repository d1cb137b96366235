"""The rules of a design's game, as a PDF."""

from ..design.parameters import Design
from ..marks.artwork import marks_by_value
from .leaflet import leaflet
from .solitaire import solitaire_rules


def rules_pdf(design: Design) -> bytes:
    if design.game == "solitaire":
        return solitaire_rules(design.paper)
    return leaflet(design, marks_by_value(design))
