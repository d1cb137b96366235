"""Numbers, lengths, colours and transforms, read strictly: what is not understood is refused."""

import math
import re
from dataclasses import dataclass

from fontTools.misc.transform import Identity, Transform
from tinycss2.color4 import parse_color

from .refusals import unreadable

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
LARGEST_NUMBER = 1e12
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_ALIGNMENTS = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}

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
    parsed = parse_color(text.partition("icc-color")[0])
    if parsed is None or isinstance(parsed, str) or parsed.space not in ("srgb", "hsl", "hwb"):
        raise unreadable(name, text)
    return [min(max(part or 0, 0), 1) for part in parsed.to("srgb")]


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
