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
_OBLONG = 1.3
_FIT = Fit(None, is_matched=False, wraps=True, fills=1, follows_mark_size=False)


def labels_in(box: Box, piles: Sequence[Pile]) -> tuple[Element, ...]:
    """The elements of every compartment's label, each in its place."""
    pairs = zip(box.compartments, piles, strict=True)
    return tuple(label for area, pile in pairs for label in _stacked(pile.label, area, box.inside))


def _stacked(label: Sequence[Element], compartment: Area, inside: Area) -> Iterator[Element]:
    """A label's elements under each other, turned if its compartment is much deeper than long."""
    room = compartment.grown(-_MARGIN)
    is_turned = room.depth > _OBLONG * room.width
    along, across = (room.depth, room.width) if is_turned else (room.width, room.depth)
    height = min(across, _LARGEST)
    shares = sum(element.share for element in label)
    top = height / 2
    for element in label:
        tier = height * element.share / shares
        if is_turned:
            place = Area.centred(tier, along).moved(tier / 2 - top, 0)
        else:
            place = Area.centred(along, tier).moved(0, top - tier / 2)
        yield replace(
            element.in_one_colour(),
            at=_panel(place.moved(*room.centre), inside),
            turn=90 if is_turned else 0,
            height=None,
            colour="",
            fit=_FIT,
        )
        top -= tier


def _panel(place: Area, inside: Area) -> Panel:
    """A rectangle of the floor, in shares of the whole floor."""
    left, front, right, back = place.moved(inside.width / 2, inside.depth / 2)
    return Panel(
        left / inside.width, front / inside.depth, right / inside.width, back / inside.depth
    )


def with_printable_labels(box: Sort, pen: Pen) -> Sort:
    """The box without the labels that cannot be drawn, or that would not print as drawn."""
    sound = [
        shown.element
        for shown in draw([box], pen).shown
        if isinstance(shown.outcome, Mark) and not (shown.is_faulty or shown.outcome.cautions)
    ]
    return replace(box, front=tuple(sound))
