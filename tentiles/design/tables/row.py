"""A row of a table. Each column is one line of `TableRow`: how it is read, and its headers."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar

from ...colours import read_plain_colour
from ...errors import WrongValue, did_you_mean, quoted
from ...ink.inline import MASK, masked, read_text_with_icons
from ...ink.paths import is_packaged, is_picture_path, read_picture_path
from ...kinds import Length, OneLine, Switch, Whole, folded
from ...pieces.checked import MOST_PIECES
from ...pieces.piece import HOLE, THICKNESS, FeltRim, read_rim
from ...text import safe_name
from ..kinds import TwoLengths

T = TypeVar("T")
SIDE = Length(8, 200)

_LONGEST_NAME = 100  # bytes
_text = read_text_with_icons
_CORNER = OneLine(8)
_USUAL_HOLE = 4.0  # mm, which takes a key ring
_COUNT = Whole(0, MOST_PIECES)
_COUNT_WITH_UNIT = re.compile(r"[x×] ?(\d+)|(\d+) ?(?:[x×]|pcs?\.?|pieces?|cop(?:y|ies))")
_OBLONG = TwoLengths(("width", "height"), (SIDE, SIDE), f"48x24, each {SIDE.allowed}")

_OTHER_SHAPES = {
    "square": "rectangle rectangular rect oblong",
    "circle": "round circular disc disk",
    "hexagon": "hex hexagonal",
    "triangle": "tri triangular",
}
_SHAPES = {
    word: shape for shape, others in _OTHER_SHAPES.items() for word in (shape, *others.split())
}


def read_count(cell: str) -> int:
    """A whole number, also written as 3.0, 3e+00, 3x or 3 pcs."""
    if re.fullmatch(r"\d(?:\.\d+)?e\+0\d", folded(cell)) and float(folded(cell)).is_integer():
        return _COUNT.read(int(float(folded(cell))))
    with_unit = _COUNT_WITH_UNIT.fullmatch(folded(cell))
    return _COUNT.read(with_unit[1] or with_unit[2] if with_unit else cell)


def _name(cell: str) -> str:
    name = safe_name(cell)
    if not name:
        raise WrongValue(f"{quoted(cell)} has no letter or digit. Add one, or empty the cell.")
    if len(name.encode()) > _LONGEST_NAME:
        raise WrongValue(f"{quoted(cell)} is too long for a file's name. Shorten it.")
    return name


def _corner(cell: str) -> str:
    _CORNER.read(masked(_text(cell)).replace(MASK, "*"))
    return _text(cell)


def _rim_text(cell: str) -> str:
    text = _text(cell)
    if len(list(filter(None, text.split("\n")))) > 2:
        raise WrongValue("it has over two lines. Use one for the top, and one for the bottom.")
    return text


def _hole(cell: str) -> float:
    """A diameter, or a yes or a no. A number is never a yes."""
    if folded(cell) == "none" or re.fullmatch(r"0+(?:[.,]0+)? ?(?:mm)?", folded(cell)):
        return 0
    with contextlib.suppress(WrongValue):
        if not re.search(r"\d", cell):
            return _USUAL_HOLE if Switch().read(cell) else 0
    return HOLE.read(cell)


def _shape(cell: str) -> str:
    if is_picture_path(cell) or is_packaged(cell):
        return read_picture_path(cell)
    if folded(cell) not in _SHAPES:
        raise WrongValue(
            f"{quoted(cell)} is not a shape.{did_you_mean(cell, _OTHER_SHAPES)} "
            f"Use {', '.join(_OTHER_SHAPES)}, or a picture."
        )
    return _SHAPES[folded(cell)]


def _size(cell: str) -> tuple[float, ...]:
    is_oblong = re.search("[x×*]", folded(cell))
    return _OBLONG.read(cell) if is_oblong else (SIDE.read(cell),)


class Column(NamedTuple):
    """One thing that a table can say of a piece."""

    field: str  # of `TableRow`
    read: Callable[[str], Any]  # from a cell's text. Raises WrongValue
    other_headers: str  # with commas between
    is_on_face: bool
    may_name_file: bool

    @property
    def is_text(self) -> bool:
        """Whether it is written on a face, and so may have icons in it."""
        return self.is_on_face and not self.may_name_file


def _column(
    default: T, read: Callable[[str], T], headers: str, *, face: bool = False, file: bool = False
) -> T:
    return field(default=default, metadata={"column": (read, headers, face, file)})


_PICTURE_HEADERS = "image, icon, svg, art, symbol, front picture, front image, front icon"
_BACK_PICTURE_HEADERS = "back image, back icon, back svg, back art, back symbol"
_COUNT_HEADERS = (
    "qty, quantity, copies, amount, how many, pcs, number of copies, no of copies, num copies, "
    "number of pieces, number of tiles, number of tokens, number of cards, "
    "aantal, antal, anzahl, cantidad, ilość, počet, quantidade, quantità, quantité"
)
_COLOUR_HEADERS = "piece colour, tile colour, body colour, base colour"


@dataclass(frozen=True)
class TableRow:
    """One sort of piece. What is empty is left to the design, and a file's path is absolute.

    A new column goes last: a copy of a table is known by the headers that it begins with.
    """

    number: int  # as the spreadsheet shows it, from 1
    name: str = _column("", _name, "id, piece name, file name")  # unique in the table
    text: str = _column("", _text, "label, word, caption, front, front text, face", face=True)
    picture: str = _column("", read_picture_path, _PICTURE_HEADERS, face=True, file=True)
    corner: str = _column("", _corner, "corner text, corner value", face=True)
    back: str = _column("", _text, "back text, back label, reverse", face=True)
    back_picture: str = _column("", read_picture_path, _BACK_PICTURE_HEADERS, face=True, file=True)
    count: int = _column(1, read_count, _COUNT_HEADERS)
    colour: str = _column("", read_plain_colour, _COLOUR_HEADERS)
    mark_colour: str = _column("", read_plain_colour, "marks colour, text colour, ink colour")
    shape: str = _column("", _shape, "outline", file=True)  # its name, or a drawing's path
    size: tuple[float, ...] = _column((), _size, "size mm, size in mm, diameter")  # or two sides
    picture_colour: str = _column("", read_plain_colour, "image colour, icon colour")
    group: str = _column("", OneLine(40).read, "compartment")  # of the box
    small_text: str = _column("", _text, "subtitle, subtext, second line", face=True)
    rim_text: str = _column("", _rim_text, "edge text, ring text, border text", face=True)
    two_sided: bool | None = _column(None, Switch().read, "double sided, 2 sided")
    thickness: float | None = _column(None, THICKNESS.read, "thickness mm, thickness in mm")
    rim: bool | FeltRim | None = _column(None, read_rim, "has rim")
    hole: float | None = _column(None, _hole, "hole mm, hole size, hole diameter")  # 0 for none

    def cell(self, column: str) -> Any:
        """What the row has under one of the standard headers."""
        return getattr(self, DECLARED[column].field)


DECLARED = {  # by the column's own header
    declared.name.replace("_", " "): Column(declared.name, *declared.metadata["column"])
    for declared in fields(TableRow)
    if declared.metadata
}
