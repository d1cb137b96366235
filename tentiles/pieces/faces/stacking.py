"""Give a zone to each element of a face that was placed nowhere."""

from collections.abc import Sequence
from dataclasses import replace

from ..elements.element import Element
from ..elements.zones import Panel


def stacked(elements: Sequence[Element]) -> tuple[Element, ...]:
    """The elements in their order. Those with no zone share the face from the top down."""
    unplaced = [element for element in elements if element.at is None]
    if len(unplaced) < 2:
        return tuple(elements)
    total = sum(element.share for element in unplaced)
    below = total
    face = []
    for element in elements:
        if element.at is None:
            panel = Panel(bottom=(below - element.share) / total, top=below / total)
            below -= element.share
            element = replace(element, at=panel)
        face.append(element)
    return tuple(face)
