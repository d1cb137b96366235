"""What the geometry of a plate of tiles shows: their values, their backs, and where the marks begin."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import affinity

from ..design.parameters import Design
from ..faces.layout import field
from ..geometry.mesh import Array
from ..geometry.regions import Region
from ..validator.bodies import TOUCH, Body
from ..validator.findings import Finding, found

_SAME = 0.03  # mm between outlines that count as the same


@dataclass(frozen=True, eq=False)
class Stack:
    """A piece as found on a plate: the body that stands on the bed, and the bodies on top of it."""

    base: Body
    tops: tuple[Body, ...]

    @property
    def centre(self) -> Array:
        return self.base.box.mean(axis=0)

    @property
    def top(self) -> float:
        return max(body.box[1, 2] for body in (self.base, *self.tops))

    @property
    def marks_start(self) -> float:
        """The height at which the second colour begins."""
        if self.tops:
            return min(body.box[0, 2] for body in self.tops)
        heights = self.base.mesh.vertices[:, 2]
        return float(heights[heights < self.top - TOUCH].max(initial=0))

    def outline(self, bodies: Sequence[Body], z: float) -> Region:
        region = shapely.union_all([body.section(z) for body in bodies])
        return affinity.translate(region, -self.centre[0], -self.centre[1])


def stacks(bodies: Sequence[Body]) -> list[Stack]:
    bases = [body for body in bodies if body.box[0, 2] <= TOUCH]
    tops = [body for body in bodies if body.box[0, 2] > TOUCH]
    centres = np.array([body.box.mean(axis=0)[:2] for body in tops]).reshape(-1, 2)
    over = [
        ((base.box[0, :2] < centres) & (centres < base.box[1, :2])).all(axis=1) for base in bases
    ]
    return [
        Stack(base, tuple(tops[n] for n in np.flatnonzero(own)))
        for base, own in zip(bases, over, strict=True)
    ]


def alike(one: Region, other: Region) -> bool:
    return one.symmetric_difference(other).buffer(-_SAME).is_empty


def mark_of(tile: Stack, design: Design) -> Region:
    second = tile.outline(tile.tops or [tile.base], (tile.marks_start + tile.top) / 2)
    return (
        field(design).difference(second)
        if design.style == "cutout"
        else field(design).intersection(second)
    )


def value_of(mark: Region, marks: Mapping[int, Region]) -> int | None:
    return next((value for value, known in marks.items() if alike(mark, known)), None)


def backs_differ(tiles: Sequence[Stack], model: Stack) -> Iterator[Finding]:
    """Compare all that shows of a face-down tile with the `model`: its height, its back and its sides."""

    def back(tile: Stack) -> Body:
        solid = tile.base.solid.translate((*-tile.centre[:2], 0))
        return Body(solid.trim_by_plane((0, 0, -1), TOUCH - model.marks_start))

    def differs(tile: Stack) -> bool:
        own = back(tile).solid
        apart = (own - wanted).volume() + (wanted - own).volume()
        return abs(tile.top - model.top) > TOUCH or apart > 1e-4 * wanted.surface_area()

    wanted = back(model).solid
    return found("backs-differ", [tile.centre for tile in tiles if differs(tile)])
