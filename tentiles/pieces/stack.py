"""A piece's height as bands of layers, and the colours, parts and changes that follow from them.

A colour is a slot here: 0 is the first of a batch's colours, and 1 the second.
"""

from dataclasses import dataclass, replace
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from ..geometry.layers import Layers


class Side(Enum):
    """One of a piece's two faces."""

    FRONT = "front"
    BACK = "back"


@dataclass(frozen=True)
class Band:
    """Layers that are alike: solid, or with the marks of one side in them. None is air."""

    count: int
    surround: int | None = 0  # the slot of all but the marks
    marks: int | None = None  # the slot of the marks
    side: Side | None = None
    first: int = 1  # its lowest layer, which its stack fills in

    @property
    def layers(self) -> range:
        """Their numbers."""
        return range(self.first, self.first + self.count)

    @property
    def has_marks(self) -> bool:
        """Whether the marks are plastic."""
        return self.marks is not None

    @property
    def has_surround(self) -> bool:
        """Whether there is plastic round the marks."""
        return self.surround is not None

    @property
    def slots(self) -> tuple[int, ...]:
        """With two, the printer must change colours by itself."""
        return tuple(slot for slot in (self.surround, self.marks) if slot is not None)


class Part(NamedTuple):
    """One solid of a piece, as a slicer lists it, and the slot in which it begins."""

    name: str
    slot: int


BODY = Part("body", 0)
MARKS = Part("marks", 1)


@dataclass(frozen=True)
class Stack:
    """Bands from the bed up."""

    layers: Layers
    bands: tuple[Band, ...]
    is_multi_material: bool  # whether the printer changes between its colours by itself

    @classmethod
    def of(cls, layers: Layers, *bands: Band, is_multi_material: bool = False) -> "Stack":
        """Bands of no layers are left out, and one colour needs no second filament."""
        placed = []
        first = 1
        for band in bands:
            if band.count:
                placed.append(replace(band, first=first))
                first += band.count
        has_two_colours = any(MARKS.slot in band.slots for band in placed)
        return cls(layers, tuple(placed), is_multi_material and has_two_colours)

    @property
    def count(self) -> int:
        """Of all its layers."""
        return self.bands[-1].layers[-1]

    @property
    def height(self) -> float:
        """As it is printed."""
        return self.layers.top_of(self.count)

    @property
    def model_height(self) -> float:
        """As it is modelled."""
        return self.layers.model_top_of(self.count)

    def model_span(self, band: Band) -> tuple[float, float]:
        """The heights at which a band begins and ends in the model."""
        return self.layers.model_bottom_of(band.first), self.layers.model_top_of(band.layers[-1])

    def band_of(self, side: Side) -> Band | None:
        """The band that has the marks of a side."""
        return next((band for band in self.bands if band.side is side), None)

    @property
    def is_face_down(self) -> bool:
        """Whether the front lies on the bed."""
        return self.bands[0].side is Side.FRONT

    @property
    def second_colour_layer(self) -> int | None:
        """The first layer that has the second colour."""
        return next((band.first for band in self.bands if MARKS.slot in band.slots), None)

    @property
    def marked(self) -> Band | None:
        """The front's band, if a second colour shows its marks."""
        return self.band_of(Side.FRONT) if self.second_colour_layer else None

    @property
    def is_two_sided(self) -> bool:
        """Whether a second colour shows the back's marks too."""
        back = self.band_of(Side.BACK)
        core = next(band for band in self.bands if band.side is None)
        return back is not None and back.slots != core.slots

    @property
    def coloured_sides(self) -> list[Band]:
        """The bands whose marks a second colour shows."""
        back = self.band_of(Side.BACK) if self.is_two_sided else None
        return [band for band in (self.marked, back) if band]

    def in_one_colour(self) -> "Stack":
        """The same relief, with no change."""
        bands = [
            replace(band, surround=band.surround and 0, marks=band.marks and 0)
            for band in self.bands
        ]
        return Stack(self.layers, tuple(bands), is_multi_material=False)

    @property
    def parts(self) -> tuple[Part, ...]:
        """One for each filament that is loaded at the start."""
        return (BODY, MARKS) if self.is_multi_material else (BODY,)

    @property
    def changes(self) -> dict[int, int]:
        """By layer, the slot that someone must load before it."""
        if self.is_multi_material:
            return {}
        pairs = pairwise(self.bands)
        return {over.first: over.slots[0] for under, over in pairs if over.slots != under.slots}
