"""The kinds of value that a parameter can have: how each is read, and how it is written back."""

import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from os import PathLike
from typing import Any

from .errors import WrongValue, did_you_mean, quoted

_MM_PER = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
Written = str | float | bool | list[dict[str, Any]]  # a value, as a design file has it
FIGURES = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,3})?"
_YES = ("true", "yes", "on", "y", "1")
_NO = ("false", "no", "off", "n", "0")


class Kind(ABC):
    """Reads and writes the values of one parameter."""

    is_list = False  # whether its flag may be repeated, each time adding to the value
    has_flag = True  # or else only a program or a design file can give it
    keeps_case = False  # whether "Auto" is the user's own word, and only "auto" is ours

    @abstractmethod
    def read(self, raw: object) -> Any:
        """The value that `raw` stands for. Reading a value that was read changes nothing."""

    @property
    @abstractmethod
    def allowed(self) -> str:
        """What may be given, in words."""

    @property
    def plain(self) -> str:
        """The page's advice, which differs where its control does not take what is `allowed`."""
        return f"Use {self.allowed}."

    def write(self, value: Any) -> Written:
        """The value as it stands in a design file, a flag or a form."""
        return value

    def refusal(self, raw: object, why: str = "is not allowed") -> WrongValue:
        """Why a value cannot be read, and what to give in its place."""
        cause = "it is empty." if raw == "" else f"{quoted(raw)} {why}."
        return WrongValue(cause, f"Use {self.allowed}.", self.plain)


def folded(raw: object) -> str:
    """Text for matching: no case, no outer spaces, plain digits and signs."""
    return unicodedata.normalize("NFKC", str(raw)[:500]).replace("\u2212", "-").strip().casefold()


def listed(raw: object, separators: str = ",;") -> list[Any]:
    """The entries of a list, or of text with separators."""
    if isinstance(raw, list | tuple):
        return list(raw)
    if is_dataclass(raw):  # one entry by itself
        return [raw]
    return [entry.strip() for entry in re.split(f"[{separators}]", str(raw)) if entry.strip()]


@dataclass(frozen=True)
class Length(Kind):
    """Millimetres, also written as 25mm, 2.5cm, 1in or 0,15."""

    low: float
    high: float
    step: float = 0.05

    def read(self, raw: object) -> float:
        match = re.fullmatch(rf'({FIGURES})\s*([a-z"]*)', folded(raw))
        if not match or match[2] not in _MM_PER:
            raise self.refusal(raw, "is not a length")
        value = float(match[1].replace(",", ".")) * _MM_PER[match[2]]
        if not (math.isfinite(value) and self.low <= round(value, 4) <= self.high):
            raise self.refusal(raw, "is out of range")
        return round(value, 4) + 0.0

    @property
    def allowed(self) -> str:
        return f"{self.low:g} to {self.high:g} mm"

    def write(self, value: float) -> float:
        return int(value) if value == int(value) else value


@dataclass(frozen=True)
class Whole(Kind):
    """A count. "1,000" and "1.000" are refused, since each means two things."""

    low: int
    high: int
    unit: str = ""

    def read(self, raw: object) -> int:
        digits = folded(raw).removesuffix(self.unit).strip()
        match = re.fullmatch(r"([+-]?\d{1,12})(?:[.,]00?)?", digits)
        if not match:
            raise self.refusal(raw, "is not a plain whole number")
        if not self.low <= int(match[1]) <= self.high:
            raise self.refusal(raw, "is out of range")
        return int(match[1])

    @property
    def allowed(self) -> str:
        return f"{self.low} to {self.high}{self.unit}"


class Switch(Kind):
    """On or off."""

    def read(self, raw: object) -> bool:
        if folded(raw) not in _YES + _NO:
            raise self.refusal(raw)
        return folded(raw) in _YES

    @property
    def allowed(self) -> str:
        return "true or false"


@dataclass(frozen=True)
class Choice(Kind):
    """One of some words, in any letter case, and with spaces for hyphens."""

    options: tuple[str, ...]

    def read(self, raw: object) -> str:
        name = re.sub(r"[\s_]+", "-", folded(raw))
        if name not in self.options:
            raise WrongValue(
                f"{quoted(raw)} is unknown.{did_you_mean(name, self.options)} Use {self.allowed}."
            )
        return name

    @property
    def allowed(self) -> str:
        return ", ".join(self.options[:-1]) + " or " + self.options[-1]


@dataclass(frozen=True)
class Several(Kind):
    """One or more of a choice."""

    choice: Choice
    is_list = True

    def read(self, raw: object) -> tuple[str, ...]:
        chosen = {self.choice.read(entry) for entry in listed(raw, ",; ")}
        if not chosen:
            raise self.refusal(raw, "is empty")
        return tuple(option for option in self.choice.options if option in chosen)

    @property
    def allowed(self) -> str:
        return "one or more of " + ", ".join(self.choice.options)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


@dataclass(frozen=True)
class OneLine(Kind):
    """One line of text, kept as it was written."""

    longest: int
    what: str = "text"
    may_be_empty: bool = False

    def read(self, raw: object) -> str:
        if isinstance(raw, bool) or not isinstance(raw, str | int | PathLike):
            raise self.refusal(raw, "is not text")
        text = str(raw).strip()
        if not text and not self.may_be_empty:
            raise self.refusal(raw, "is empty")
        categories = set(map(unicodedata.category, text))
        if "Cs" in categories:  # how Python hands over the bytes that the locale cannot read
            raise WrongValue(
                f"{quoted(raw)} has letters that this terminal's locale cannot read. "
                "Use a UTF-8 terminal, with the environment variable PYTHONUTF8=1."
            )
        if len(text) > self.longest:
            raise self.refusal(raw, "is too long")
        if categories & {"Cc", "Zl", "Zp"} or re.search("[\ufffe\uffff]", text):
            raise self.refusal(raw, "holds a line break or a control character")
        return text

    @property
    def allowed(self) -> str:
        return f"{self.what}, up to {self.longest} characters on one line"


PATH = OneLine(1000, "a file")


class Commands(Kind):
    """Printer commands. Brackets and braces are refused, since slicers run them as templates."""

    def read(self, raw: object) -> str:
        written = str(raw).replace("\\n", "\n").splitlines()
        lines = [line.strip() for line in written if line.strip()]
        text = "\n".join(lines)
        if not isinstance(raw, str) or not re.fullmatch(r"(?=@?[A-Za-z])[ -~\n]{2,500}", text):
            raise self.refusal(raw, "is not a printer command")
        if re.search(r"[][{}\\`]", text):
            raise self.refusal(raw, "holds a bracket, a brace, a backslash or a backtick")
        return "\n".join(re.sub(r"^\w+", lambda word: word[0].upper(), line) for line in lines)

    @property
    def allowed(self) -> str:
        return "G-code such as M600, M0 or PAUSE, up to 500 characters, with \\n between lines"

    def write(self, value: str) -> str:
        return value.replace("\n", "\\n")


def key_name(key: object) -> str:
    """A key under its proper spelling: "Layer-Height" is layer_height."""
    return re.sub(r"[\s-]", "_", folded(key))


def from_table(entry: Mapping[Any, Any], keys: tuple[str, ...]) -> list[Any]:
    """The values of a table in the order of `keys`, with "" for one that is left out."""
    given = {_proper_key(key): value for key, value in entry.items()}
    for key in given:
        if key not in keys:
            hint = did_you_mean(key, keys)
            raise WrongValue(f"{quoted(key)} is unknown.{hint} Use {', '.join(keys)}.")
    return [given.get(key, "") for key in keys]


def _proper_key(key: object) -> str:
    return key_name(key).replace("color", "colour")


def require_none_of(separators: str, text: str) -> None:
    """Refuse text that could not be written back as one entry."""
    if any(separator in text for separator in separators):
        names = " or ".join({",": "a comma", "=": "an equals sign"}[own] for own in separators)
        raise WrongValue(f"{quoted(text)} may not have {names} in it.")
