"""A preset of PrusaSlicer, OrcaSlicer or Bambu Studio, which differ only in their files."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from ...geometry.area import Area, Point
from ...plates.printer import Setting
from .privacy import public_name

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
Lookup = Callable[[str, int | None], str]  # a setting's name and index give its value

_TOKEN = re.compile(r'/(?:\\.|[^/\\])*/|"[^"]*"|[=!][=~]|[<>]=?|&&|\|\||[\w.]+|\S')
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Preset:
    """A printer, a process or a filament, with all that it inherits."""

    name: str
    vendor: str
    path: Path
    values: Mapping[str, Setting]
    is_own: bool = False  # whether the user made it
    parent: "Preset | None" = None  # the maker's preset behind the user's own
    changes: Mapping[str, Setting] = field(default_factory=dict)  # the user's, to the parent

    @property
    def public_name(self) -> str:
        """The name as it may be written out."""
        is_makers = self.vendor and not self.is_own
        return self.name if is_makers else public_name(self.name, self.values)

    @property
    def is_base(self) -> bool:
        """Whether it exists only for others to inherit from."""
        return self.name.startswith("*") or self.text("instantiation") == "false"

    def text(self, key: str) -> str:
        """A setting, or the first of a list; empty if it is not set."""
        value = self.values.get(key, "")
        if isinstance(value, str):
            return value
        return value[0] if value else ""

    def names(self, key: str) -> list[str]:
        """A setting that lists presets or bed types."""
        value = self.values.get(key, "")
        if not isinstance(value, str):
            return [name for name in value if name]
        return [name.strip(' "') for name in value.split(";") if name.strip(' "')]

    def numbers(self, key: str) -> list[float]:
        """A setting that has a number for each extruder."""
        return [float(number) for number in re.findall(NUMBER, self._joined(key))]

    def number(self, key: str, default: float = 0) -> float:
        """A setting's first number."""
        return next(iter(self.numbers(key)), default)

    def points(self, key: str) -> list[Point]:
        """A setting that is a polygon."""
        return points_in(self._joined(key))

    def size(self, key: str) -> str:
        """The width and depth of a setting that is a polygon, for a list."""
        points = self.points(key)
        if not points:
            return ""
        around = Area.around(points)
        return f"{around.width:.0f} x {around.depth:.0f}"

    def is_on(self, key: str) -> bool:
        """A setting that is a switch."""
        return self.text(key) in ("1", "true")

    def layer_range(self) -> tuple[float, ...]:
        """A printer's least and greatest layer height; nothing if it states none that can hold."""
        if "max_layer_height" not in self.values:
            return ()
        least = self.number("min_layer_height")
        by_nozzle = round(0.75 * self.number("nozzle_diameter"), 3)  # what the slicers take for 0
        greatest = self.number("max_layer_height") or by_nozzle
        return (least, greatest) if 0 <= least < greatest else ()

    def suits(self, printer: "Preset") -> bool | None:
        """Whether this process or filament is meant for a printer; None if it does not say."""
        listed = self.names("compatible_printers")
        if listed:
            return any(preset and preset.name in listed for preset in (printer, printer.parent))
        condition = self.text("compatible_printers_condition")
        return _is_met(condition, printer._variable) if condition else None

    def _joined(self, key: str) -> str:
        value = self.values.get(key, "")
        return value if isinstance(value, str) else ",".join(value)

    def _variable(self, key: str, index: int | None) -> str:
        if key == "printer_preset":
            return self.name
        if key == "num_extruders":
            return str(len(self.numbers("nozzle_diameter")))
        if index is None:
            return self.text(key)
        items = self._joined(key).split(",")
        return items[index] if index < len(items) else items[0]


class Library(Protocol):
    """All of a slicer's presets. A kind is "printer", "process" or "filament"."""

    def find(self, kind: str, name: str, vendor: str = "") -> Preset | None:
        """The user's or a maker's preset that has or once had this name, `vendor`'s first."""

    def offered(self, kind: str, vendor: str) -> Iterator[Preset]:
        """The presets that may be chosen for a vendor's printers, the user's own included."""


def points_in(text: str) -> list[Point]:
    """The points of a polygon written as 0x0,250x0,250x210."""
    return [(float(x), float(y)) for x, y in re.findall(rf"({NUMBER})x({NUMBER})", text)]


def _is_met(condition: str, lookup: Lookup) -> bool | None:
    """A preset's condition on printers. None if it cannot be understood.

    For example: printer_notes=~/.*MK4S.*/ and nozzle_diameter[0]==0.4 and ! nozzle_high_flow[0]
    """
    parser = _Parser(_TOKEN.findall(condition), lookup)
    try:
        result = parser.either()
    except (ValueError, IndexError, RecursionError, re.error):
        return None
    return None if parser.tokens else result


class _Parser:
    def __init__(self, tokens: list[str], lookup: Lookup) -> None:
        self.tokens = tokens
        self.lookup = lookup

    def either(self) -> bool:
        results = [self._both()]
        while self._take("or", "||"):
            results.append(self._both())
        return any(results)

    def _both(self) -> bool:
        results = [self._single()]
        while self._take("and", "&&"):
            results.append(self._single())
        return all(results)

    def _single(self) -> bool:
        if self._take("!", "not"):
            return not self._single()
        if not self._take("("):
            return self._comparison()
        result = self.either()
        self._expect(")")
        return result

    def _comparison(self) -> bool:
        left = self._value()
        sign = self._take("=~", "!~", *_COMPARISONS)
        if not sign:
            return left not in ("", "0", "false")
        if sign in ("=~", "!~"):
            matches = re.fullmatch(self.tokens.pop(0)[1:-1], left, re.DOTALL)
            return bool(matches) == (sign == "=~")
        right = self._value()
        try:
            return _COMPARISONS[sign](float(left), float(right))
        except ValueError:
            return _COMPARISONS[sign](left, right)

    def _value(self) -> str:
        token = self.tokens.pop(0)
        if token.startswith('"'):
            return token[1:-1]
        if re.fullmatch(r"[\d.]+|true|false", token):
            return token
        if not token.isidentifier():
            raise ValueError(token)
        if not self._take("["):
            return self.lookup(token, None)
        index = int(self.tokens.pop(0))
        self._expect("]")
        return self.lookup(token, index)

    def _take(self, *choices: str) -> str:
        if self.tokens and self.tokens[0] in choices:
            return self.tokens.pop(0)
        return ""

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise ValueError(token)
