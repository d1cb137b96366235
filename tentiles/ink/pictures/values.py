"""Numbers, lengths, colours and transforms, read strictly: what is not understood is refused."""

import math
import re
from dataclasses import dataclass

import numpy as np
from fontTools.misc.transform import Identity, Transform
from tinycss2.color4 import Color, parse_color

from .refusals import unreadable

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
LARGEST_NUMBER = 1e12
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_ALIGNMENTS = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}
_XYZ_OF = {"lab": "xyz-d50", "lch": "xyz-d50", "oklab": "xyz-d65", "oklch": "xyz-d65"}
_FROM_XYZ = [[3.2410, -1.5374, -0.4986], [-0.9692, 1.8760, 0.0416], [0.0556, -0.2040, 1.0570]]
_TO_LINEAR_SRGB = {  # from each space's amounts of light
    "srgb-linear": [[1.0, 0, 0], [0, 1, 0], [0, 0, 1]],
    "display-p3": [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0982]],
    "a98-rgb": [[1.3984, -0.3984, 0], [0, 1, 0], [0, -0.0429, 1.0429]],
    "prophoto-rgb": [
        [2.0341, -0.7274, -0.3067],
        [-0.2288, 1.2317, -0.0029],
        [-0.0086, -0.1533, 1.1619],
    ],
    "rec2020": [[1.6605, -0.5876, -0.0729], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1188]],
    "xyz": _FROM_XYZ,
    "xyz-d65": _FROM_XYZ,
    "xyz-d50": [[3.1341, -1.6174, -0.4907], [-0.9788, 1.9163, 0.0334], [0.0720, -0.2290, 1.4054]],
}
# Plain powers stand in for the spaces' own curves: a mark needs a colour only to a few percent.
_GAMMAS = {"srgb": 2.2, "display-p3": 2.2, "a98-rgb": 2.2, "prophoto-rgb": 1.8, "rec2020": 2.0}

Frame = tuple[float, float, float, float]  # left, top, width, height


@dataclass(frozen=True)
class Viewport:
    """What a length in percent is measured against."""

    width: float
    height: float

    def length(self, name: str, text: str) -> float:
        """The attribute or property `name`, in the drawing's own units."""
        match = re.fullmatch(rf"({NUMBER})([a-z]*|%)", text.strip().lower())
        if not match or match[2] not in (*_PIXELS_IN, "%"):
            raise unreadable(name, text)
        amount = number(name, match[1])
        if match[2] != "%":
            return amount * _PIXELS_IN[match[2]]
        if name in ("x", "x1", "x2", "cx", "rx", "width"):
            return amount / 100 * self.width
        if name in ("y", "y1", "y2", "cy", "ry", "height"):
            return amount / 100 * self.height
        return amount / 100 * math.hypot(self.width, self.height) / math.sqrt(2)

    def size(self, name: str, text: str) -> float:
        """A length that cannot be negative."""
        length = self.length(name, text)
        if length < 0:
            raise unreadable(name, text)
        return length


def numbers(name: str, text: str) -> list[float]:
    """A list of numbers, parted by spaces, commas or their own signs."""
    found = [float(word) for word in re.findall(NUMBER, text)]
    rest = re.sub(NUMBER, "", text).replace(",", "")
    if rest.strip() or any(abs(value) > LARGEST_NUMBER for value in found):
        raise unreadable(name, text)
    return found


def number(name: str, text: str) -> float:
    """Exactly one number."""
    found = numbers(name, text)
    if len(found) != 1:
        raise unreadable(name, text)
    return found[0]


def opacity(name: str, text: str) -> float:
    """From 0, unseen, to 1."""
    amount = number(name, text.removesuffix("%"))
    if text.endswith("%"):
        amount /= 100
    return min(max(amount, 0), 1)


def colour(name: str, text: str) -> list[float]:
    """Red, green, blue and opacity, each from 0 to 1."""
    try:
        parsed = parse_color(text.partition("icc-color")[0])
    except ValueError:  # for color() with nothing in it
        raise unreadable(name, text) from None
    if parsed is None or isinstance(parsed, str):
        raise unreadable(name, text)
    if parsed.space in ("srgb", "hsl", "hwb"):
        return [min(max(part or 0, 0), 1) for part in parsed.to("srgb")]
    if not all(abs(part or 0) <= LARGEST_NUMBER for part in parsed):
        raise unreadable(name, text)
    return [*_from_wide_gamut(parsed), parsed.alpha]


def _from_wide_gamut(wide: Color) -> list[float]:
    """The nearest red, green and blue that an ordinary screen has."""
    wide = wide.to(_XYZ_OF[wide.space]) if wide.space in _XYZ_OF else wide
    parts = np.array([part or 0 for part in wide.coordinates])
    light = np.sign(parts) * np.abs(parts) ** _GAMMAS.get(wide.space, 1)
    linear = np.clip(np.array(_TO_LINEAR_SRGB[wide.space]) @ light, 0, 1)
    return [round(255 * part) / 255 for part in linear ** (1 / _GAMMAS["srgb"])]


def transform(text: str) -> Transform:
    """A `transform` attribute."""
    step = r"([a-zA-Z]{1,9})\s*\(([^()]*)\)"
    if re.sub(step, "", text).replace(",", "").strip() not in ("", "none"):
        raise unreadable("transform", text)
    matrix = Identity
    for kind, arguments in re.findall(step, text):
        matrix = matrix.transform(_step(kind, numbers("transform", arguments), text))
    return matrix


def _step(kind: str, arguments: list[float], text: str) -> Transform:
    match [kind, *arguments]:
        case ["matrix", _, _, _, _, _, _]:
            return Transform(*arguments)
        case ["translate", _] | ["translate", _, _]:
            return Identity.translate(*arguments)
        case ["scale", _] | ["scale", _, _]:
            return Identity.scale(*arguments)
        case ["rotate", _]:
            return Identity.rotate(math.radians(arguments[0]))
        case ["rotate", _, _, _]:
            angle, x, y = arguments
            return Identity.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
        case ["skewX", _]:
            return Identity.skew(math.radians(arguments[0]), 0)
        case ["skewY", _]:
            return Identity.skew(0, math.radians(arguments[0]))
    raise unreadable("transform", text)


def view_box(text: str | None) -> Frame | None:
    """A `viewBox` attribute, if there is one."""
    if not text:
        return None
    found = numbers("viewBox", text)
    if len(found) != 4 or min(found[2:]) < 1 / LARGEST_NUMBER:
        raise unreadable("viewBox", text)
    left, top, width, height = found
    return left, top, width, height


def fitted(box: Frame, viewport: Viewport, aspect: str | None) -> Transform:
    """Takes a viewBox into its viewport, as the `preserveAspectRatio` attribute asks."""
    aspect = (aspect or "xMidYMid").strip()
    match = re.fullmatch(r"(?:none|x(Min|Mid|Max)Y(Min|Mid|Max))(?:\s+(meet|slice))?", aspect)
    if not match:
        raise unreadable("preserveAspectRatio", aspect)
    left, top, width, height = box
    scales = (viewport.width / width, viewport.height / height)
    if not match[1]:
        return Identity.scale(*scales).translate(-left, -top)
    scale = max(scales) if match[3] == "slice" else min(scales)
    x = (viewport.width - scale * width) * _ALIGNMENTS[match[1]]
    y = (viewport.height - scale * height) * _ALIGNMENTS[match[2]]
    return Identity.translate(x, y).scale(scale).translate(-left, -top)
