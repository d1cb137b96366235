"""Paths and basic shapes as curves, and curves as short straight lines."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
from fontTools.misc.transform import Transform
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from fontTools.svgLib.path.arc import EllipticalArc
from numpy.typing import NDArray

from .refusals import MOST_POINTS, PictureError, require_at_most, unreadable
from .values import NUMBER, Viewport, number, numbers

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
PAGE = 1000.0  # the longer side of the page, in the units of the ink
FLATNESS = 2e-4  # how far a line may stray from its curve, as a part of the shape's size
_FARTHEST = 1e5 * PAGE
_FEWEST_STROKED_STEPS = 16

# Each command's arguments: n is a number, and f a flag, which needs no space after it.
_ARGUMENTS = {"m": "nn", "l": "nn", "h": "n", "v": "n", "t": "nn", "z": ""}
_ARGUMENTS |= {"c": "nnnnnn", "s": "nnnn", "q": "nnnn", "a": "nnnffnn"}
_ARGUMENT = {"n": re.compile(rf"[\s,]*({NUMBER})"), "f": re.compile(r"[\s,]*([01])")}

Points = NDArray[np.float64]


@dataclass
class Subpath:
    """Lines (two points) and cubic curves (four), each starting where the last one ends."""

    segments: list[Points]
    is_closed: bool = False


class _SubpathPen(BasePen):
    """Collects what fontTools reads from path data."""

    def __init__(self) -> None:
        super().__init__()
        self._subpaths: list[Subpath] = []

    @property
    def subpaths(self) -> list[Subpath]:
        """All but those that are only a move."""
        return [subpath for subpath in self._subpaths if subpath.segments]

    def _moveTo(self, _point: Any) -> None:
        self._subpaths.append(Subpath([]))

    def _lineTo(self, point: Any) -> None:
        self._curveToOne(point)

    def _curveToOne(self, *points: Any) -> None:
        segment = np.array([self._getCurrentPoint(), *points], dtype=float)
        self._subpaths[-1].segments.append(segment)

    def _closePath(self) -> None:
        if not self._subpaths[-1].segments:
            self._lineTo(self._getCurrentPoint())  # a dot, if it is stroked with a cap
        self._subpaths[-1].is_closed = True

    def arcTo(self, rx: float, ry: float, turn: float, large: bool, sweep: bool, end: Any) -> None:
        """SVG makes a line of an arc with no radius, which fontTools would leave out."""
        start = self._getCurrentPoint()
        if rx and ry and start != end:
            EllipticalArc(complex(*start), rx, ry, turn, large, sweep, complex(*end)).draw(self)
        else:
            self.lineTo(end)


def subpaths_of(element: Element, viewport: Viewport) -> list[Subpath]:
    """The outline of one of SHAPES, in its own coordinates."""
    pen = _SubpathPen()
    parse_path(" ".join(_words(_path_data(element, viewport))), pen)
    return pen.subpaths


def moved(points: Points, matrix: Transform) -> Points:
    """The points after a transform."""
    xx, xy, yx, yy, dx, dy = matrix
    result = points @ np.array([[xx, xy], [yx, yy]]) + (dx, dy)
    if not (np.abs(result) < _FARTHEST).all():
        raise PictureError("has a shape that reaches far beyond its page. Delete that shape.")
    return result


def flattened(subpaths: list[Subpath], matrix: Transform, *, stroked: bool = False) -> list[Points]:
    """Each subpath's corners in its own coordinates, close enough to look smooth after `matrix`."""
    if not subpaths:
        return []
    controls = np.concatenate([np.concatenate(subpath.segments) for subpath in subpaths])
    size = np.ptp(moved(controls, matrix), axis=0).max()
    tolerance = FLATNESS * min(max(size, FLATNESS), PAGE)
    lines = []
    count = 0
    for subpath in subpaths:
        pieces = [subpath.segments[0][:1]]
        for segment in subpath.segments:
            pieces.append(_along(segment, matrix, tolerance, stroked))
            count += len(pieces[-1])
            require_at_most(count, MOST_POINTS, "points")
        lines.append(np.concatenate(pieces))
    return lines


def _along(segment: Points, matrix: Transform, tolerance: float, stroked: bool) -> Points:
    if len(segment) == 2:
        return segment[1:]
    bend = np.linalg.norm(np.diff(moved(segment, matrix), 2, axis=0), axis=1).max()
    steps = max(1, math.ceil(math.sqrt(0.75 * bend / tolerance)))
    if stroked:  # short steps at the ends, whose directions set those of caps and joins
        steps = max(_FEWEST_STROKED_STEPS, math.ceil(steps * math.pi / 2))
        t = (1 - np.cos(np.linspace(0, math.pi, steps + 1)[1:, None])) / 2
    else:
        t = np.linspace(0, 1, steps + 1)[1:, None]
    return np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ segment


def _words(data: str) -> Iterator[str]:
    """Path data, checked and spelled plainly: fontTools skips stray letters and splits "01"."""
    before, *parts = re.split(r"([mlhvtzcsqa])", data, flags=re.IGNORECASE | re.ASCII)
    if before.strip() not in ("", "none") or (parts and parts[0] not in "Mm"):
        raise _damaged(data)
    count = 0
    for command, text in zip(parts[::2], parts[1::2], strict=True):
        yield command
        kinds = _ARGUMENTS[command.lower()]
        text = text.rstrip(" \t\r\n,")
        if bool(text) != bool(kinds):
            raise _damaged(command + text)
        position = 0
        while position < len(text):
            count += 1
            require_at_most(count, MOST_POINTS, "points")
            for kind in kinds:
                match = _ARGUMENT[kind].match(text, position)
                if not match:
                    raise _damaged(command + text)
                position = match.end()
                yield match[1] if kind == "f" else repr(number("a point", match[1]))


def _damaged(data: str) -> PictureError:
    return unreadable("an outline", data)


def _path_data(element: Element, viewport: Viewport) -> str:
    def length(name: str) -> float:
        return viewport.length(name, element.get(name) or "0")

    def size(name: str) -> float:
        return viewport.size(name, element.get(name) or "0")

    match element.tag:
        case "line":
            return f"M{length('x1')} {length('y1')} L{length('x2')} {length('y2')}"
        case "polyline" | "polygon":
            return _through(element)
        case "circle":
            return _ellipse(length("cx"), length("cy"), size("r"), size("r"))
        case "ellipse":
            return _ellipse(length("cx"), length("cy"), *_radii(element, viewport))
        case "rect":
            radii = _radii(element, viewport)
            return _rectangle(length("x"), length("y"), size("width"), size("height"), *radii)
    return element.get("d", "")


def _through(element: Element) -> str:
    coordinates = numbers("points", element.get("points", ""))
    if not coordinates:
        return ""
    data = "M" + " ".join(map(str, coordinates))
    return data + "z" if element.tag == "polygon" else data


def _radii(element: Element, viewport: Viewport) -> tuple[float, float]:
    """A radius that is not given is the same as the other."""
    given = [
        viewport.size(name, element.attrib[name])
        for name in ("rx", "ry")
        if element.get(name, "") not in ("", "auto")
    ]
    if not given:
        return 0, 0
    return given[0], given[-1]


def _ellipse(x: float, y: float, rx: float, ry: float) -> str:
    if not (rx and ry):
        return ""
    arc = f"A{rx} {ry} 0 0 1"
    lower = f"{arc} {x} {y + ry} {arc} {x - rx} {y}"
    upper = f"{arc} {x} {y - ry} {arc} {x + rx} {y}"
    return f"M{x + rx} {y} {lower} {upper}z"


def _rectangle(x: float, y: float, width: float, height: float, rx: float, ry: float) -> str:
    if not (width and height):
        return ""
    right = x + width
    bottom = y + height
    if not (rx and ry):
        return f"M{x} {y} H{right} V{bottom} H{x}z"
    rx = min(rx, width / 2)
    ry = min(ry, height / 2)
    arc = f"A{rx} {ry} 0 0 1"
    return (
        f"M{x + rx} {y} H{right - rx} {arc} {right} {y + ry} V{bottom - ry} "
        f"{arc} {right - rx} {bottom} H{x + rx} {arc} {x} {bottom - ry} V{y + ry} "
        f"{arc} {x + rx} {y}z"
    )
