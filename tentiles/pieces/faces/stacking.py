"""Give a zone to each element of a face that was placed nowhere."""

from collections.abc import Sequence
from dataclasses import replace

from ..elements.element import Element
from ..elements.zones import Panel, Tier


def stacked(elements: Sequence[Element], *, are_fixed: bool = False) -> tuple[Element, ...]:
    """The elements in their order. Those with no zone share the face from the top down.

    Each may move towards the middle of the face, where it is wider, unless they `are_fixed`.
    """
    elements = [part for element in elements for part in element.spread()]
    unplaced = [element for element in elements if element.at is None]
    if len(unplaced) < 2:
        return tuple(elements)
    main = [element for element in unplaced if not element.chosen_fit.under_text]
    total = sum(element.share for element in unplaced)
    below = total
    face = []
    for element in elements:
        if element.at is None:
            bottom, top = (below - element.share) / total, below / total
            tier = Tier(bottom=bottom, top=top, is_main=main == [element])
            below -= element.share
            element = replace(element, at=Panel(bottom=bottom, top=top) if are_fixed else tier)
        face.append(element)
    return tuple(face)
