"""A shape that a program drew. A program's own kinds of element are stored as these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import shapely

from ...colours import read_plain_colour
from ...errors import WrongValue
from ...geometry.regions import Region, islands
from ...kinds import OneLine
from ..checked import instance_of, optional, read_fields
from .element import Element
from .ink import Ink
from .pen import Pen

_MOST_CORNERS = 100_000


@dataclass(frozen=True)
class Figure(Element):
    """A shapely shape, or shapes by colour of which a later one covers an earlier one."""

    shape: Any  # kept as pairs of a colour and a region
    name: str = "Figure"

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, shape=_read_shapes, name=OneLine(100).read)

    @classmethod
    def of(cls, element: Element, pen: Pen) -> "Figure":
        """What an element of any kind draws, with its zone, fit and colour."""
        shared = {field.name: getattr(element, field.name) for field in fields(Element)}
        shared["fit"] = element.chosen_fit
        return cls(element.ink(pen), element.kind, **shared)

    def ink(self, pen: Pen) -> dict[str, Region]:
        covered = shapely.Polygon()
        visible = {}
        for colour, region in reversed(self.shape):
            visible[colour] = region.difference(covered)
            covered = covered.union(region)
        shown = {colour: region for colour, region in visible.items() if not region.is_empty}
        return dict(Ink.of(shown).centred().regions)

    @property
    def kind(self) -> str:
        return self.name

    def colours(self, pen: Pen) -> Sequence[str]:
        return list(self.ink(pen))


def _read_shapes(given: Any) -> tuple[tuple[str, Region], ...]:
    """From one shape, shapes by colour, or the pairs that this gave. A shape may be WKT."""
    by_colour = dict(given) if isinstance(given, Mapping | tuple) else {"": given}
    if not by_colour:
        raise WrongValue("it is empty. Draw something.")
    read_colour = optional(read_plain_colour)
    return tuple((read_colour(colour), _read_shape(shape)) for colour, shape in by_colour.items())


def _read_shape(given: object) -> Region:
    if isinstance(given, str):
        given = shapely.from_wkt(given, on_invalid="ignore")
    shape = instance_of(shapely.Geometry, "a shapely polygon")(given)
    if shapely.get_num_coordinates(shape) > _MOST_CORNERS:
        raise WrongValue(f"it has over {_MOST_CORNERS:,} corners. Simplify it.")
    if not shape.is_valid:
        raise WrongValue(f"it is not valid ({shapely.is_valid_reason(shape)}). Use make_valid.")
    if not islands(shape):
        raise WrongValue("it has no area. Give a line or a point a width with its method buffer.")
    return shapely.MultiPolygon(islands(shape))
