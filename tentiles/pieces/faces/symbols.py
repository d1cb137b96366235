"""The three ways to show a value, each at one scale for the whole set."""

from collections.abc import Sequence

import shapely

from ...design.values import Value
from ...geometry.regions import Region, extent
from .lettering import Lettering

_TURNED = {"0": "0", "1": "1", "6": "9", "8": "8", "9": "6"}


def numerals(values: Sequence[Value], lettering: Lettering) -> list[Region]:
    """Each value's label or number, underlined if it could be misread."""
    texts = [value.text for value in values]
    inks = lettering.inks(texts, "font")
    for index, text in enumerate(texts):
        if _is_ambiguous(text, texts):
            inks[index] = _underlined(inks[index])
    return inks


def _is_ambiguous(text: str, texts: list[str]) -> bool:
    """Whether the player opposite could read another number."""
    turned = "".join(_TURNED.get(digit, "?") for digit in reversed(text))
    return text in ("6", "9") or (turned != text and turned in texts)


def _underlined(ink: Region) -> Region:
    x0, y0, x1, _ = ink.bounds
    weight = 0.11 * extent(ink)[1]
    return ink.union(shapely.box(x0 + weight / 2, y0 - 2 * weight, x1 - weight / 2, y0 - weight))


def _strokes(values: Sequence[Value]) -> list[Region]:
    """Upright bars with round ends."""
    pitch = min(0.36, 1.1 / max(value.number for value in values))
    return [_bars(value.number, pitch) for value in values]


def _bars(count: int, pitch: float) -> Region:
    radius = 0.27 * pitch
    lines = [[(index * pitch, radius), (index * pitch, 1 - radius)] for index in range(count)]
    return shapely.MultiLineString(lines).buffer(radius, quad_segs=32)


def _pips(values: Sequence[Value]) -> list[Region]:
    """Dots as on dice and dominoes. Each pattern is its own half turn."""
    radius = 0.38 if max(value.number for value in values) <= 9 else 0.25
    patterns = [shapely.MultiPoint(_pip_places(value.number)) for value in values]
    return [pattern.buffer(radius, quad_segs=32) for pattern in patterns]


def _pip_places(count: int) -> list[tuple[float, float]]:
    half: list[tuple[float, float]] = [(1, 1), (1, -1), (1, 0), (0, 1)]
    if count > 9:
        half = [(1, 1), (1, -1), (1, 1 / 3), (1, -1 / 3), (0, 1), (0, 1 / 3)]
    places = []
    for x, y in half[: count // 2]:
        places += [(x, y), (-x, -y)]
    if count % 2:
        places.append((0, 0))
    return places


COUNTED = {"strokes": _strokes, "pips": _pips}  # the marks that are counted, and need no font
