"""A piece's height as bands of layers, and the parts and changes that follow from them.

A colour is a slot here: 0 is the colour in which a piece begins, and the others count on from it.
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
    """Layers that are alike: solid, or with the marks of one side in them.

    Marks of a later slot than any in `marks` are filled with the last one. So with one spool, each
    colour is a terrace that also lies under the later ones.
    """

    count: int
    surround: int | None = 0  # the slot of all but the marks; None is air
    marks: tuple[int, ...] = ()  # the slots of the marks; with none they are air
    side: Side | None = None
    first: int = 1  # its lowest layer, which its stack fills in

    @property
    def layers(self) -> range:
        """The numbers of the band's layers."""
        return range(self.first, self.first + self.count)

    @property
    def has_marks(self) -> bool:
        """Whether the marks are plastic."""
        return bool(self.marks)

    @property
    def has_surround(self) -> bool:
        """Whether there is plastic round the marks."""
        return self.surround is not None

    @property
    def slots(self) -> tuple[int, ...]:
        """The band's colours. With several, the printer must change between them by itself."""
        return self.marks if self.surround is None else (self.surround, *self.marks)


class Part(NamedTuple):
    """One solid of a piece, as a slicer lists it, by the slot in which it begins."""

    slot: int

    @property
    def name(self) -> str:
        """What files and `solids` call it: body, marks, marks2 and so on."""
        return {0: "body", 1: "marks"}.get(self.slot, f"marks{self.slot}")


BODY = Part(0)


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
        has_several_colours = any(any(band.slots) for band in placed)
        return cls(layers, tuple(placed), is_multi_material and has_several_colours)

    @property
    def count(self) -> int:
        """The number of layers in all."""
        return self.bands[-1].layers[-1]

    @property
    def height(self) -> float:
        """The printed height, in millimetres."""
        return self.layers.top_of(self.count)

    @property
    def model_height(self) -> float:
        """The height of the model, which is a hair over the printed one."""
        return self.layers.model_top_of(self.count)

    def model_span(self, band: Band) -> tuple[float, float]:
        """The heights at which a band begins and ends in the model."""
        return self.layers.model_bottom_of(band.first), self.layers.model_top_of(band.layers[-1])

    def bands_of(self, side: Side) -> tuple[Band, ...]:
        """The bands that have the marks of a side, from the bed up."""
        return tuple(band for band in self.bands if band.side is side)

    @property
    def core(self) -> Band:
        """The lowest band that has no marks in it."""
        return next(band for band in self.bands if band.side is None)

    @property
    def is_face_down(self) -> bool:
        """Whether the front lies on the bed."""
        return self.bands[0].side is Side.FRONT

    @property
    def second_colour_layer(self) -> int | None:
        """The first layer that has another colour than the first."""
        return next((band.first for band in self.bands if any(band.slots)), None)

    @property
    def marked(self) -> tuple[Band, ...]:
        """The front's bands, if colour shows its marks."""
        return self.bands_of(Side.FRONT) if self.second_colour_layer else ()

    @property
    def is_two_sided(self) -> bool:
        """Whether colour shows the back's marks too."""
        return any(band.slots != self.core.slots for band in self.bands_of(Side.BACK))

    @property
    def coloured_sides(self) -> tuple[Band, ...]:
        """The bands of either side whose marks a colour shows."""
        return self.marked + (self.bands_of(Side.BACK) if self.is_two_sided else ())

    def in_one_colour(self) -> "Stack":
        """The same relief, with no change."""
        bands = [
            replace(band, surround=band.surround and 0, marks=(0,) if band.marks else ())
            for band in self.bands
        ]
        return Stack(self.layers, tuple(bands), is_multi_material=False)

    @property
    def parts(self) -> tuple[Part, ...]:
        """A part for each filament that is loaded at the start."""
        slots = {slot for band in self.bands for slot in band.slots}
        return tuple(sorted(set(map(self.part_of, slots))))

    def part_of(self, slot: int) -> Part:
        """The part that holds a colour. With one spool, the body holds them all."""
        return Part(slot) if self.is_multi_material else BODY

    @property
    def changes(self) -> dict[int, int]:
        """By layer, the slot that someone must load before it."""
        if self.is_multi_material:
            return {}
        pairs = pairwise(self.bands)
        return {over.first: over.slots[0] for under, over in pairs if over.slots != under.slots}
