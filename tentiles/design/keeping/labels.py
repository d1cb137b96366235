"""The labels on the floors of a box's compartments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...geometry.area import Area
from ...pieces.batch import Sort
from ...pieces.elements.element import Element
from ...pieces.elements.fit import Fit
from ...pieces.elements.pen import Pen
from ...pieces.elements.zones import Panel
from ...pieces.faces.drawing import draw
from ...pieces.faces.marks import Mark
from ...pieces.models.box import Box
from .piles import Pile

_MARGIN = 1.0  # mm from a compartment's walls
_LARGEST = 20.0  # mm high
_FIT = Fit(None, is_matched=False, wraps=True, fills=1, follows_mark_size=False)


def labels_in(box: Box, piles: Sequence[Pile]) -> tuple[Element, ...]:
    """The elements of every compartment's label, each in its place."""
    pairs = zip(box.compartments, piles, strict=True)
    return tuple(label for area, pile in pairs for label in _stacked(pile.label, area, box.inside))


def _stacked(label: Sequence[Element], compartment: Area, inside: Area) -> Iterator[Element]:
    """A label's elements from the top down, in the colour of the box."""
    left, _, right, _ = compartment.grown(-_MARGIN).moved(inside.width / 2, 0)
    height = min(compartment.depth - 2 * _MARGIN, _LARGEST)
    top = compartment.centre[1] + (height + inside.depth) / 2
    shares = sum(element.share for element in label)
    for element in label:
        bottom = top - height * element.share / shares
        panel = Panel(
            left / inside.width, bottom / inside.depth, right / inside.width, top / inside.depth
        )
        yield replace(element.in_one_colour(), at=panel, height=None, colour="", fit=_FIT)
        top = bottom


def with_printable_labels(box: Sort, pen: Pen) -> Sort:
    """The box without the labels that cannot be drawn, or that would not print as drawn."""
    sound = [
        shown.element
        for shown in draw([box], pen).shown
        if isinstance(shown.outcome, Mark) and not (shown.is_faulty or shown.outcome.cautions)
    ]
    return replace(box, front=tuple(sound))
