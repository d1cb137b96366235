"""A program's pieces as data in a design file, so that the folder needs no program."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Any

import shapely

from ..errors import WrongValue, did_you_mean, quoted
from ..pieces.elements.counts import Bars, Pips
from ..pieces.elements.element import Element
from ..pieces.elements.figure import Figure
from ..pieces.elements.fit import Fit
from ..pieces.elements.picture import Picture
from ..pieces.elements.side_texts import RimText, SmallText
from ..pieces.elements.text import Text
from ..pieces.elements.zones import Corner, Panel, Spot
from ..pieces.piece import Piece
from ..pieces.shapes import Circle, Hexagon, Rectangle, Silhouette, Triangle

_IS = "is"  # the key that names a table's class
_SHAPES = (Rectangle, Circle, Hexagon, Triangle, Silhouette)
_ELEMENTS = (Text, SmallText, RimText, Picture, Pips, Bars, Figure)
_CLASSES: dict[str, Any] = {
    kind.__name__: kind for kind in (Piece, *_SHAPES, *_ELEMENTS, Panel, Spot, Corner, Fit)
}
_NONE = "none"  # TOML has no word for it


def can_be_stored(element: Element) -> bool:
    """Whether it is of a kind that every installation has."""
    return type(element) in _ELEMENTS


def as_data(value: Any) -> Any:
    """A piece or any part of one as tables and lists, without what has its default."""
    if isinstance(value, shapely.Geometry):
        return shapely.to_wkt(value, rounding_precision=-1)
    if isinstance(value, tuple):
        return [as_data(member) for member in value]
    if not is_dataclass(value):
        return value
    name = type(value).__name__
    if _CLASSES.get(name) is not type(value):
        raise WrongValue(f"a {name} cannot be stored. Use the shapes and zones that tentiles has.")
    table = {_IS: name}
    for field in sorted(fields(value), key=lambda field: bool(field.kw_only)):
        member = getattr(value, field.name)
        if field.compare and member != field.default:
            table[field.name] = _NONE if member is None else as_data(member)
    return table


def from_data(data: Any) -> Any:
    """What `as_data` wrote. Each class checks its own fields."""
    if isinstance(data, list):
        return tuple(map(from_data, data))
    if not isinstance(data, Mapping):
        return data
    name = str(data.get(_IS, Piece.__name__))
    if name not in _CLASSES:
        raise WrongValue(f"{quoted(name)} is unknown.{did_you_mean(name, _CLASSES)}")
    known = {field.name: field for field in fields(_CLASSES[name]) if field.compare}
    given = {key: from_data(member) for key, member in data.items() if key != _IS}
    for key in sorted(given.keys() - known.keys()):
        raise WrongValue(f"a {name} has no {quoted(key)}.{did_you_mean(key, known)}")
    for key, field in known.items():
        if field.default is MISSING and key not in given:
            raise WrongValue(f"a {name} lacks its {key}. Add that.")
        if isinstance(field.default, float) and given.get(key) == _NONE:
            given[key] = None
    return _CLASSES[name](**given)
