"""The kinds of value that only a design has: files, measures and a printer's name."""

import re
from dataclasses import dataclass, replace

from ..colours import hex_of, read_plain_colour
from ..errors import WrongValue, did_you_mean, quoted
from ..geometry.area import Area
from ..ink.paths import ANY_PICTURE, FONT_SUFFIXES, is_packaged, is_picture_path
from ..ink.pictures.packaged import names_picture
from ..kinds import FIGURES, PATH, Choice, Kind, Length, OneLine, folded, listed
from ..plates.printer import listed_as
from ..slicers.installed.record import INSTALLED

_MOST_FONTS = 8
NEW_LINE = "\\n"  # as it is typed
_WORDS = OneLine(24)
_SIDE = Length(50, 1000)
_EDGE = Length(8, 200)
_DIAMETER = Length(2, 50)
_HEIGHT = Length(0.5, 20)
FONT = OneLine(PATH.longest, "a font file or an installed family")


class Palette(Kind):
    """Colours, each once."""

    is_list = True
    MOST = 16

    def read(self, raw: object) -> tuple[str, ...]:
        colours = {hex_of(colour): colour for colour in map(read_plain_colour, listed(raw))}
        if not 1 <= len(colours) <= self.MOST:
            raise self.refusal(raw, f"has {len(colours)} colours")
        return tuple(colours.values())

    @property
    def allowed(self) -> str:
        return f"up to {self.MOST} colours with commas between, such as white,black,red,gold"

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


class FontList(Kind):
    """Families and font files, in the order in which they are tried."""

    is_list = True

    def read(self, raw: object) -> tuple[str, ...]:
        entries = raw if isinstance(raw, list | tuple) else _split_fonts(str(raw))
        fonts = tuple(dict.fromkeys(map(FONT.read, entries)))
        if not 1 <= len(fonts) <= _MOST_FONTS:
            raise self.refusal(raw, f"names {len(fonts)} fonts")
        return fonts

    @property
    def allowed(self) -> str:
        return f"up to {_MOST_FONTS} font files or installed families, with commas between"

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


def _split_fonts(text: str) -> list[str]:
    """At commas, but not at one in the middle of a path."""
    fonts: list[str] = []
    for piece in text.split(","):
        if fonts and _is_unfinished_path(fonts[-1]):
            fonts[-1] += f",{piece}"
        elif piece.strip():
            fonts.append(piece)
    return fonts


def _is_unfinished_path(text: str) -> bool:
    has_folder = "/" in text or "\\" in text
    return has_folder and not text.strip().lower().endswith(FONT_SUFFIXES)


def picture_and_words(title: str) -> tuple[str, str]:
    """The picture on a title's first line, and the words under it. Either may be empty."""
    if names_picture(title):
        return title, ""
    for line_end in re.finditer(r"\\n|\n", title):  # a path of Windows may hold a \n of its own
        picture = title[: line_end.start()].strip()
        if names_picture(picture):
            return picture, title[line_end.end() :]
    return "", title


@dataclass(frozen=True)
class TextOrPicture(Kind):
    """A few words, or a picture."""

    may_be_empty: bool = False
    keeps_case = True

    def read(self, raw: object) -> str:
        if names_picture(str(raw).strip()):
            return PATH.read(raw)
        picture, words = picture_and_words(str(raw))
        if picture:
            return NEW_LINE.join([PATH.read(picture), _WORDS.read(words)])
        return replace(_WORDS, may_be_empty=self.may_be_empty).read(raw)

    @property
    def allowed(self) -> str:
        return (
            f"text of up to {_WORDS.longest} characters, a picture's file, an emoji, or icon:NAME"
        )


class ShapeName(Kind):
    """One of the shapes, or a picture."""

    _NAMES = Choice(("square", "circle", "hexagon", "triangle"))

    def read(self, raw: object) -> str:
        if is_picture_path(str(raw).strip()) or is_packaged(str(raw).strip()):
            return PATH.read(raw)
        try:
            return self._NAMES.read(raw)
        except WrongValue:
            near = did_you_mean(str(raw), self._NAMES.options)
            raise WrongValue(f"{quoted(raw)} is unknown.{near} Use {self.allowed}.") from None

    @property
    def allowed(self) -> str:
        return f"{', '.join(self._NAMES.options)}, or a picture: {ANY_PICTURE}"


@dataclass(frozen=True)
class TwoLengths(Kind):
    """Written with an x between. In 18x18cm both get the unit."""

    names: tuple[str, str]
    limits: tuple[Length, Length]
    example: str  # with the limits in words

    def read(self, raw: object) -> tuple[float, ...]:
        written = listed(raw if isinstance(raw, list | tuple) else folded(raw), "x×*")
        if len(written) != 2:
            raise self.refusal(raw, "is not a {} and a {}".format(*self.names))
        if re.fullmatch(FIGURES, str(written[0])):
            unit = re.sub(FIGURES, "", str(written[1]))
            written[0] = f"{written[0]}{unit}"
        try:
            return tuple(map(Length.read, self.limits, written))
        except WrongValue:
            raise self.refusal(raw) from None

    @property
    def allowed(self) -> str:
        return f"{'x'.join(map(str.upper, self.names))} such as {self.example}"

    @property
    def plain(self) -> str:
        return f"Use two numbers, such as {self.example}."

    def write(self, value: tuple[float, float]) -> str:
        return "x".join(map(str, map(Length.write, self.limits, value)))


OBLONG = TwoLengths(("width", "depth"), (_EDGE, _EDGE), f"48x24, each {_EDGE.allowed}")
BED_SIZE = TwoLengths(("width", "depth"), (_SIDE, _SIDE), f"250x210, each {_SIDE.allowed}")
MAGNET_SIZE = TwoLengths(
    ("diameter", "height"),
    (_DIAMETER, _HEIGHT),
    f"6x2, {_DIAMETER.allowed} wide and {_HEIGHT.allowed} high",
)


class Areas(Kind):
    """Rectangles on a bed."""

    _EDGE = Length(0, 1000)
    _MOST = 8

    def read(self, raw: object) -> tuple[Area, ...]:
        entries = listed(raw, ";")
        if len(entries) > self._MOST:
            raise self.refusal(raw, "has too many areas")
        return tuple(self._area(entry) for entry in entries)

    def _area(self, entry: object) -> Area:
        try:
            if isinstance(entry, list | tuple):
                x0, y0, x1, y1 = map(self._EDGE.read, entry)
            else:
                x0, x1, y0, y1 = map(self._EDGE.read, listed(folded(entry), "x×–-"))
        except ValueError:
            raise self.refusal(entry, "is not an area") from None
        if x0 >= x1 or y0 >= y1:
            raise self.refusal(entry, "is empty or runs backwards")
        return Area(x0, y0, x1, y1)

    @property
    def allowed(self) -> str:
        return f"X range by Y range in mm, such as 0-18x0-28; up to {self._MOST}, with ; between"

    def write(self, value: tuple[Area, ...]) -> str:
        return ";".join(map(self._written, value))

    def _written(self, area: Area) -> str:
        x0, y0, x1, y1 = map(self._EDGE.write, area)
        return f"{x0}-{x1}x{y0}-{y1}"


class PrinterName(Kind):
    """A listed printer, "installed", or words to look for in the installed slicers."""

    _TEXT = OneLine(250, "a printer's name")

    def read(self, raw: object) -> str:
        """No slicer is asked yet, since the answer depends on other parameters."""
        name = self._TEXT.read(raw)
        listed = listed_as(name)
        return listed.name if listed else name

    @property
    def allowed(self) -> str:
        """What may be given, in words."""
        return (
            f"{INSTALLED} for the one selected in your slicer, or a name that "
            "`tentiles printers` lists, such as prusa-mk4s or bambu-a1"
        )
