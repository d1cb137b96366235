"""A stroke as the SVG standard defines it: a band along each line, with joins, caps and dashes.

Points are complex numbers here, so that multiplying by 1j turns a direction to its left.
"""

import cmath
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, pairwise
from xml.etree.ElementTree import Element

import numpy as np

from .refusals import MOST_DASHES, require_at_most
from .shapes import Points
from .styles import Properties, keyword
from .values import Viewport, number

_ROUND_STEP = math.pi / 32  # radians between the corners of a round cap or join
_BEND = 0.2  # radians: a smaller turn is part of a curve
_SAME_POINT = 1e-7  # of a line's length

Corners = list[complex]


@dataclass(frozen=True)
class Nib:
    """How a shape's outline is drawn, in the shape's own units."""

    radius: float  # half the width
    cap: str
    join: str
    miter_limit: float
    dashes: list[float]  # on and off by turns; empty for a solid line
    dash_offset: float
    stated_length: float  # of the whole path, in the dashes' units; 0 if they are the shape's


def pen_of(element: Element, style: Properties, viewport: Viewport) -> Nib:
    """The pen that a shape's properties describe."""
    dashes = []
    if style["stroke-dasharray"] != "none":
        words = re.findall(r"[^\s,]+", style["stroke-dasharray"])
        dashes = [viewport.size("stroke-dasharray", word) for word in words]
    return Nib(
        radius=viewport.size("stroke-width", style["stroke-width"]) / 2,
        cap=keyword(style, "stroke-linecap", ("butt", "round", "square")),
        join=keyword(style, "stroke-linejoin", ("miter", "round", "bevel")),
        miter_limit=number("stroke-miterlimit", style["stroke-miterlimit"]),
        dashes=dashes * 2 if any(dashes) else [],  # twice over, so that the count is even
        dash_offset=viewport.length("stroke-dashoffset", style["stroke-dashoffset"]),
        stated_length=max(0, number("pathLength", element.get("pathLength", "0"))),
    )


def patches(lines: list[Points], closed: list[bool], pen: Nib) -> Iterator[Points]:
    """Small polygons, all wound one way, which together cover the stroke along the lines."""
    if not pen.radius:
        return
    paths = [_distinct((line @ (1, 1j)).tolist()) for line in lines]
    runs = list(zip(paths, closed, strict=True))
    if pen.dashes:
        runs = _dashed(runs, pen)
    for corners, is_closed in runs:
        for patch in _along(corners, is_closed, pen):
            yield np.array(patch).view(float).reshape(-1, 2)


def _length(corners: Corners) -> float:
    return sum(abs(end - start) for start, end in pairwise(corners))


def _distinct(corners: Corners) -> Corners:
    """Without steps so short that their direction is only a rounding error."""
    shortest = _SAME_POINT * _length(corners)
    kept = corners[:1]
    for corner in corners[1:]:
        if abs(corner - kept[-1]) > shortest:
            kept.append(corner)
    return [*kept[:-1], corners[-1]]


def _dashed(runs: list[tuple[Corners, bool]], pen: Nib) -> list[tuple[Corners, bool]]:
    length = sum(_length(corners) for corners, _ in runs)
    scale = length / pen.stated_length if pen.stated_length and length else 1
    pattern = [dash * scale for dash in pen.dashes]
    require_at_most(length / sum(pattern) * len(pattern) / 2, MOST_DASHES, "dashes on a line")
    offset = pen.dash_offset * scale % sum(pattern)
    dashed = []
    for corners, is_closed in runs:
        distances = np.concatenate([[0], np.abs(np.diff(corners)).cumsum()])
        spans = list(_spans(pattern, offset, distances[-1]))
        dashes = [_part(corners, distances, *span) for span in spans]
        is_joined = is_closed and bool(spans) and (spans[0][0], spans[-1][1]) == (0, distances[-1])
        if is_joined and len(dashes) > 1:  # one dash runs on through the start
            dashes[0] = dashes.pop() + dashes[0][1:]
        dashed += [(dash, is_joined and len(spans) == 1) for dash in dashes]
    return dashed


def _spans(pattern: list[float], offset: float, length: float) -> Iterator[tuple[float, float]]:
    """Where each dash starts and ends along a line."""
    start = -offset
    for dash, gap in cycle(zip(pattern[::2], pattern[1::2], strict=True)):
        if start >= length and start > 0:
            return
        end = start + max(dash, _SAME_POINT * length)  # a dot has the line's direction too
        if end > 0 or start == 0:
            yield max(start, 0), min(end, length)
        start += dash + gap


def _part(corners: Corners, distances: Points, start: float, end: float) -> Corners:
    between = distances[(distances > start) & (distances < end)]
    return _distinct(np.interp([start, *between, end], distances, corners).tolist())


def _along(corners: Corners, is_closed: bool, pen: Nib) -> Iterator[Corners]:
    steps = [end - start for start, end in pairwise(corners)]
    aheads = [step / abs(step) * pen.radius for step in steps]
    for (start, end), ahead in zip(pairwise(corners), aheads, strict=True):
        left = ahead * 1j
        yield [start + left, start, start - left, end - left, end, end + left]
    for index in range(0 if is_closed else 1, len(steps)):
        room = min(abs(steps[index - 1]), abs(steps[index]))
        yield from _join(corners[index], aheads[index - 1], aheads[index], room, pen)
    if not (is_closed and steps):
        aheads = aheads or [complex(pen.radius)]
        yield from _cap(corners[0], -aheads[0], pen)
        yield from _cap(corners[-1], aheads[-1], pen)


def _join(
    corner: complex, before: complex, after: complex, room: float, pen: Nib
) -> Iterator[Corners]:
    turn = cmath.phase(after / before)
    first, last = (before * -1j, after * -1j) if turn > 0 else (after * 1j, before * 1j)
    turn = abs(turn)
    if pen.join == "round":
        yield _fan(corner, first, last, turn)
    elif pen.join == "miter" and math.cos(turn / 2) * pen.miter_limit >= 1:
        tip = cmath.rect(1 / math.cos(turn / 2), turn / 2) * first
        yield [corner, corner + first, corner + tip, corner + last]
    else:
        yield [corner, corner + first, corner + last]
    if turn < _BEND and turn * pen.radius > room:  # the stroke reaches past the curve's centre
        yield [corner, corner - first, corner - last]


def _cap(end: complex, ahead: complex, pen: Nib) -> Iterator[Corners]:
    left = ahead * 1j
    if pen.cap == "round":
        yield _fan(end, -left, left, math.pi)
    elif pen.cap == "square":
        yield [end, end - left, end - left + ahead, end + left + ahead, end + left]


def _fan(centre: complex, first: complex, last: complex, turn: float) -> Corners:
    count = math.ceil(turn / _ROUND_STEP)
    between = [first * cmath.rect(1, turn * step / count) for step in range(1, count)]
    return [centre, *(centre + spoke for spoke in (first, *between, last))]
