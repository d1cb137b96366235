"""The one road to a face: lay out the elements of some sorts, finish them, and judge them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely

from ...errors import DesignError, curable, in_row, refusal
from ...geometry.regions import SAME, Region, are_alike, islands
from ...workshop import PLAIN, Workshop
from ..batch import Sort
from ..drawn import Drawn, Face, under
from ..elements.element import Element
from ..elements.pen import Pen
from ..stack import Side
from .layout import Elements, Layout, Outcome
from .marks import Mark, Placed, decoded_mark, encoded_mark
from .surface import Surface

_APART = 0.1  # mm: elements that are nearer than this touch


class Shown(NamedTuple):
    """One element on one side of a sort, and what became of it."""

    sort: Sort
    side: Side
    element: Element
    outcome: Mark | DesignError

    @property
    def is_faulty(self) -> bool:
        """Whether it could not be drawn, or would not print."""
        return isinstance(self.outcome, DesignError) or self.outcome.defect is not None


@dataclass(frozen=True)
class Drawing:
    """Some sorts with their faces drawn. An element that was refused is missing from its face."""

    drawn: dict[str, Drawn]  # by the name of the sort
    shown: list[Shown]

    @property
    def faults(self) -> list[Shown]:
        """The elements that could not be drawn, or would not print."""
        return [shown for shown in self.shown if shown.is_faulty]


def draw(
    sorts: Sequence[Sort],
    pen: Pen,
    workshop: Workshop = PLAIN,
    *,
    only: Collection[tuple[str, Side]] | None = None,
    is_judged: bool = True,
) -> Drawing:
    """Draw a whole set; or `only` some sides of its sorts, by name, at their size in it."""
    sides = [(sort, side) for side in Side for sort in sorts if sort.elements(side)]
    wanted = [(sort, side) for sort, side in sides if only is None or (sort.name, side) in only]
    laid_out = _laid_out(sides, wanted, pen)
    marks = _marks([outcome for face in laid_out for outcome in face], pen, workshop, is_judged)
    shown: list[Shown] = []
    faces: dict[str, dict[str, Face]] = defaultdict(dict)
    for (sort, side), outcomes in zip(wanted, laid_out, strict=True):
        on_face = [
            Shown(sort, side, element, marks[id(outcome)])
            for element, outcome in zip(sort.elements(side), outcomes, strict=True)
        ]
        on_face = list(_kept_apart(on_face, pen))
        faces[sort.name][side.value] = _face(sort, on_face)
        shown += on_face
    return Drawing({sort.name: Drawn(sort.body, **faces[sort.name]) for sort in sorts}, shown)


def _laid_out(
    sides: Sequence[tuple[Sort, Side]], wanted: Sequence[tuple[Sort, Side]], pen: Pen
) -> list[list[Outcome]]:
    """The elements of each wanted side. Sides that have the same room share a surface."""
    surfaces: dict[object, Surface] = {}

    def elements_of(sort: Sort, side: Side) -> Elements:
        canvas = sort.body.canvas_of(side)
        if canvas not in surfaces:
            surfaces[canvas] = Surface(sort.body, side, pen.nozzle)
        return Elements(surfaces[canvas], sort.elements(side))

    layout = Layout([elements_of(sort, side) for sort, side in sides], pen)
    return [layout.outcomes(elements_of(sort, side)) for sort, side in wanted]


def _marks(
    outcomes: Sequence[Outcome], pen: Pen, workshop: Workshop, is_judged: bool
) -> dict[int, Mark | DesignError]:
    """By the identity of each outcome, its mark or its refusal."""
    bare_pen = replace(pen)  # without the fonts that it has opened, which a worker does not need
    tasks = {
        id(outcome): (outcome, bare_pen, is_judged)
        for outcome in outcomes
        if isinstance(outcome, Placed)
    }
    encoded = workshop.each(encoded_mark, tasks)
    errors = {id(outcome): outcome for outcome in outcomes if isinstance(outcome, DesignError)}
    return {**errors, **{key: decoded_mark(data) for key, data in encoded.items()}}


def _kept_apart(on_face: Sequence[Shown], pen: Pen) -> Iterator[Shown]:
    """The elements of a face, with a refusal for each that touches an earlier one."""
    earlier: list[tuple[Element, Mark]] = []
    for shown in on_face:
        mark = shown.outcome
        if isinstance(mark, Mark):
            for element, other in earlier:
                if shapely.dwithin(mark.ink.whole, other.ink.whole, _APART):
                    cause = f"{shown.element.called(pen)} touches {element.called(pen)}"
                    error = refusal(None, f"{cause}. Move one, or give it a smaller height.")
                    shown = shown._replace(outcome=error)
            earlier.append((shown.element, mark))
        yield shown


def _face(sort: Sort, on_face: Sequence[Shown]) -> Face:
    slots = dict(sort.slots)
    by_slot: dict[int, list[Region]] = defaultdict(list)
    for shown in on_face:
        of_mark: dict[int, list[Region]] = defaultdict(list)
        for colour, region in shown.outcome.ink.regions if isinstance(shown.outcome, Mark) else ():
            of_mark[slots.get(colour or shown.element.colour, 1)].append(region)
        for slot, regions in of_mark.items():
            by_slot[slot] += islands(reduce(under, regions))  # colours that print as one may touch
    return {slot: shapely.MultiPolygon(polygons) for slot, polygons in sorted(by_slot.items())}


def require_distinct(sorts: Sequence[Sort], drawn: dict[str, Drawn]) -> None:
    """Refuse two sorts that are meant to differ, and that nobody could tell apart."""
    by_piece: dict[str, Sort] = {}  # players' pieces of one name are meant to be alike
    for sort in sorts:
        if sort.piece and sort.front:
            by_piece.setdefault(sort.piece.name, sort)
    marked = list(by_piece.values())
    fronts = {sort.name: drawn[sort.name].marks() for sort in marked}
    bounds = {name: np.array(front.bounds) for name, front in fronts.items()}
    for one, other in combinations(marked, 2):
        are_as_large = np.abs(bounds[one.name] - bounds[other.name]).max() <= 2 * SAME
        if are_as_large and are_alike(fronts[one.name], fronts[other.name]):
            element = other.front[0]
            cause = f"{one.name} and {other.name} would look the same"
            with in_row(element.source.row):
                raise curable(element.source.field, cause, element.to_tell_apart)
