"""The rules of a design's game, as a PDF."""

from ..design.parameters import Design
from ..marks.artwork import tile_artwork
from .leaflet import leaflet
from .solitaire import solitaire_rules


def rules_pdf(design: Design) -> bytes:
    if design.game == "solitaire":
        return solitaire_rules(design.paper)
    marks = tile_artwork(design).marks
    return leaflet(design, {value.number: mark for value, mark in zip(design.values, marks, strict=True)})
