"""The pieces that a plate's bodies make up, and the batches that each can be from."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from shapely import affinity

from ...geometry.mesh import Array
from ...geometry.regions import Region, turned_over
from ...pieces.batch import Batch
from ...pieces.stack import Stack
from ...validator.bodies import TOUCH, Body


@dataclass(frozen=True, eq=False)
class FoundPiece:
    """A piece as found on a plate: its main body, and the bodies of its marks."""

    base: Body
    tops: tuple[Body, ...]  # those of the front
    batches: tuple[Batch, ...]  # those of its plate that it can be from, by its measures

    @property
    def stack(self) -> Stack:
        """Its bands, as the design has them."""
        return self.batches[0].stack

    @property
    def centre(self) -> Array:
        """The middle of the base."""
        return self.base.box.mean(axis=0)

    @property
    def top(self) -> float:
        """The whole piece's height."""
        return max(body.box[1, 2] for body in (self.base, *self.tops))

    @property
    def steps(self) -> list[float]:
        """The heights at which the bands of the front's marks begin."""
        if self.tops:
            return [min(body.box[0, 2] for body in self.tops)]
        heights = np.unique(self.base.mesh.vertices[:, 2].round(3))
        below_top = [0.0, *heights[heights < self.top - TOUCH].tolist()]
        return below_top[-max(len(self.stack.marked), 1) :]

    @property
    def marks_start(self) -> float:
        """The height at which the front's marks begin."""
        return self.steps[0]

    @property
    def marks_end(self) -> float:
        """The height at which the front's marks end."""
        return max(body.box[1, 2] for body in self.tops or [self.base])

    @property
    def sections(self) -> list[Region]:
        """What is printed in each band of the marks, about the centre and seen from the front."""
        sections = []
        for low, high in pairwise([*self.steps, self.marks_end]):
            cuts = [body.section((low + high) / 2) for body in self.tops or [self.base]]
            region = affinity.translate(shapely.union_all(cuts), *-self.centre[:2])
            sections.append(turned_over(region) if self.stack.is_face_down else region)
        return sections


def measures_of(batch: Batch) -> tuple[float, ...]:
    """What tells its pieces from others on a plate, before their marks are looked at."""
    stack = batch.stack
    return _measures(batch.outline.region(), stack.model_height, stack.is_multi_material)


def _measures(outline: Region, height: float, has_parts: bool) -> tuple[float, ...]:
    left, front, right, back = outline.bounds
    girth = math.sqrt(outline.convex_hull.area)
    return tuple(round(size, 2) for size in (right - left, back - front, girth, height, has_parts))


def pieces_in(bodies: Sequence[Body], batches: Sequence[Batch]) -> list[FoundPiece]:
    """Each body on the bed that no other one surrounds, with those whose middle is within it.

    With no batch of the design to hold them against, there are none.
    """
    by_measures = defaultdict(list)
    for batch in batches:
        by_measures[measures_of(batch)].append(batch)
    pieces = []
    for base, tops in _on_bases(bodies).items() if batches else ():
        alike = list(batches)
        if len(by_measures) > 1:
            outline = shapely.multipoints(base.mesh.vertices[:, :2])
            height = max(body.box[1, 2] for body in (base, *tops))
            measured = _measures(outline, height, bool(tops))
            alike = by_measures[min(by_measures, key=lambda sizes: math.dist(sizes, measured))]
        is_two_sided = alike[0].stack.is_two_sided
        of_front = [body for body in tops if body.box[0, 2] > TOUCH or not is_two_sided]
        pieces.append(FoundPiece(base, tuple(of_front), tuple(alike)))
    return pieces


def _on_bases(bodies: Sequence[Body]) -> dict[Body, list[Body]]:
    on_bed = [body for body in bodies if body.box[0, 2] <= TOUCH]
    lows, highs = _corners(on_bed)

    def is_surrounded(body: Body) -> bool:
        low, high = body.box[:, :2]
        return bool(((lows < low - TOUCH) & (high + TOUCH < highs)).all(axis=1).any())

    bases = [body for body in on_bed if not is_surrounded(body)]
    tops: dict[Body, list[Body]] = {base: [] for base in bases}
    lows, highs = _corners(bases)
    for body in bodies:
        centre = body.box.mean(axis=0)[:2]
        under = np.flatnonzero(((lows < centre) & (centre < highs)).all(axis=1))
        if body not in tops and len(under):
            # Where rows interlock, the bounds of two pieces overlap.
            distances = np.linalg.norm((lows[under] + highs[under]) / 2 - centre, axis=1)
            tops[bases[under[distances.argmin()]]].append(body)
    return tops


def _corners(bodies: Sequence[Body]) -> Array:
    """The front left corners of their bounds, and the back right ones."""
    return np.array([body.box[:, :2] for body in bodies]).reshape(-1, 2, 2).swapaxes(0, 1)
