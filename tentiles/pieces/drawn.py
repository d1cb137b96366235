"""A drawn piece: a body, and its marks as regions by colour. Meshes and solids both follow."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import shapely

from ..geometry.regions import Region, islands, turned_over
from ..ink.pictures.fitting import mitred
from .faces.finishing import tidied
from .models.body import Body
from .models.prisms import Prism, joined_solid
from .stack import Band, Part, Side

if TYPE_CHECKING:
    from cadquery import Shape

Face = Mapping[int, Region]  # a side's marks by slot, as they are seen from that side
# mm between the edges of two colours. No nozzle shows it, and no two walls of a mesh coincide.
_LEDGE = 0.02
_CRACK = 0.1  # mm: no nozzle can leave so narrow a hole


@dataclass(frozen=True, eq=False)
class Drawn:
    """All that decides the shape of one sort of piece."""

    body: Body
    front: Face = field(default_factory=dict)
    back: Face = field(default_factory=dict)

    def face(self, side: Side) -> Face:
        """The marks of one side."""
        return self.front if side is Side.FRONT else self.back

    def marks(self, side: Side = Side.FRONT, from_slot: int = 0) -> Region:
        """A side's marks as one region: all of them, or those of a slot and the later ones."""
        face = self.face(side)
        slots = sorted((slot for slot in face if slot >= from_slot), reverse=True)
        if not slots:
            return shapely.MultiPolygon()
        region = face[slots[0]]
        for slot in slots[1:]:
            region = under(face[slot], region)
        return region

    def filled(self, band: Band) -> dict[int, Region]:
        """Where each colour of a band's marks lies, as seen from the band's side."""
        if band.side is None or not band.marks:
            return {}
        *earlier, last = band.marks
        regions = {last: self.marks(band.side, last)}
        for slot in earlier:
            if slot in self.face(band.side):
                later = _grown(self._after(band.side, slot))
                regions[slot] = tidied(self.face(band.side)[slot].difference(later))
        return regions

    def _after(self, side: Side, slot: int) -> Region:
        """The marks of the later slots, with no ledges between them."""
        later = [region for other, region in self.face(side).items() if other > slot]
        return shapely.union_all([shapely.MultiPolygon(), *later])

    def _cut(self, side: Side) -> Region:
        """What makes room for a side's marks, where they lie side by side in their surround."""
        face = self.face(side)
        if len(face) < 2:
            return self.marks(side)
        return under(face[min(face)], self._after(side, min(face)))

    @cached_property
    def prisms(self) -> list[Prism]:
        """The marks as they are printed."""
        prisms = (prism for band in self.body.stack.bands for prism in self._prisms_in(band))
        return [prism for prism in prisms if not prism.region.is_empty]

    def prisms_of(self, part: Part) -> list[Prism]:
        """The marks that are added to one part, or cut from it."""
        return [prism for prism in self.prisms if self.body.stack.part_of(prism.slot) == part]

    def _prisms_in(self, band: Band) -> Iterator[Prism]:
        stack = self.body.stack
        low, high = stack.model_span(band)

        def prism(slot: int, region: Region, *, is_cut: bool) -> Prism:
            from_above = turned_over(region) if low == 0 else region  # it lies on the bed
            return Prism(slot, from_above, low, high, is_cut)

        if band.side and band.surround is not None:
            yield prism(band.surround, self._cut(band.side), is_cut=True)
        for slot, region in self.filled(band).items():
            yield prism(slot, region, is_cut=False)

    def solids(self) -> dict[Part, Shape]:
        """The parts as whole CadQuery solids, standing on z = 0 about the z axis."""
        bare = self.body.solids()
        return {
            part: joined_solid(part, bare.get(part), self.prisms_of(part))
            for part in self.body.stack.parts
        }


def under(region: Region, above: Region) -> Region:
    """A colour's region, with what it carries of the colours above it."""
    joined = islands(region.union(_grown(above)))
    return tidied(shapely.MultiPolygon(list(map(_without_cracks, joined))))


def _without_cracks(island: Region) -> Region:
    """Without the hairline holes that are left where two colours do not quite meet."""
    rings = [ring for ring in island.interiors if shapely.Polygon(ring).buffer(-_CRACK / 2)]
    return shapely.Polygon(island.exterior, rings)


def _grown(region: Region) -> Region:
    return mitred(region, _LEDGE)
