"""preview.png and its further pages: every sort's front and back with its count, then plates."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from PIL import Image, ImageDraw, ImageFont

from ..ink.fonts.installed import default_font_file
from ..pieces.stack import Side, Stack
from ..plates.order import in_printing_order
from ..plates.plate import MeshedPiece, Plate
from ..workshop import Workshop
from .flat import Flat
from .manifest import PREVIEW
from .plan import Plan
from .preview import TABLE, on_bed, png

_INK = "#3b3730"
_LEAST_SCALE = 6  # pixels to the millimetre, at which the finest stroke that prints is two wide

# In pixels.
_WIDTH = 1600
_TALLEST_PAGE = 2260  # the shape of a sheet of A4
_MARGIN = 24
_USABLE = _WIDTH - 2 * _MARGIN
_FACE = 190
_BETWEEN_SIDES = 8
_BETWEEN_CELLS = 28
_LETTERS = 20
_CAPTION = 48

_MOST_PLATES_IN_A_ROW = 3
_PIECES_PER_PICTURE = 10  # about as long to draw as a page or a plate


class _Cell(NamedTuple):
    """The sides of a sort, or the picture of a plate, over a caption."""

    caption: str
    width: int
    height: int
    sides: tuple[Flat, ...] = ()
    scale: float = 1
    plate: bytes = b""  # as a PNG


_Row = tuple[_Cell, ...]
_Item = TypeVar("_Item")


def proof(plan: Plan, workshop: Workshop) -> dict[str, bytes]:
    """The pages, by the names of their files."""
    shows_backs = any(_has_back(piece.stack) for piece in plan.pieces.values())
    heading = "Each front with its back." if shows_backs else "The fronts. Every back is plain."
    pages = _pages([*_rows(list(_sorts(plan, shows_backs))), *_rows(_plates(plan, workshop))])
    tasks = {}
    for number, rows in enumerate(pages, 1):
        words = [heading] if rows[0][0].sides else []
        words += [f"Page {number} of {len(pages)}."] if len(pages) > 1 else []
        words += [f"The next is {_page_name(number + 1)}."] if number < len(pages) else []
        tasks[_page_name(number)] = (" ".join(words), rows)
    return workshop.each(_page, tasks, pieces_in_each=_PIECES_PER_PICTURE)


def _page_name(number: int) -> str:
    return PREVIEW if number == 1 else PREVIEW.replace(".", f"-{number}.")


def _has_back(stack: Stack) -> bool:
    """Whether there is something to see on it: marks, or the other colour of a plain piece."""
    return bool(stack.bands_of(Side.BACK) or (stack.second_colour_layer and not stack.marked))


def _sorts(plan: Plan, shows_backs: bool) -> Iterator[_Cell]:
    """Every playing piece, and whatever else has marks to read."""
    for batch in plan.kit.inventory:
        is_played = batch.category.is_played
        sides = list(Side) if shows_backs and is_played else [Side.FRONT]
        for lot in batch.lots:
            if not (is_played or lot.sort.front):
                continue
            piece = plan.pieces[lot.sort.name]
            name = ", ".join(filter(_is_in_font, filter(None, [lot.sort.name, batch.player])))
            caption = f"{lot.amount} \N{MULTIPLICATION SIGN} {name}".rstrip()
            flats = tuple(Flat.of(piece, batch.colours, side) for side in sides)
            yield _sort_cell(caption, piece, flats)


def _sort_cell(caption: str, piece: MeshedPiece, sides: tuple[Flat, ...]) -> _Cell:
    """A small piece is enlarged, and a large one keeps a scale at which its marks can be read."""
    width, depth = piece.footprint.width, piece.footprint.depth
    longest = max(width, depth)
    room = _USABLE / len(sides) - _BETWEEN_SIDES
    scale = round(min(max(_FACE / longest, _LEAST_SCALE), room / longest), 2)
    pitch = max(math.ceil(width * scale), _FACE // len(sides)) + _BETWEEN_SIDES
    return _Cell(caption, pitch * len(sides), math.ceil(depth * scale), sides, scale)


def _plates(plan: Plan, workshop: Workshop) -> list[_Cell]:
    plates = in_printing_order(plan.plates)
    columns = 2 if len(plates) in (1, 2, 4) else _MOST_PLATES_IN_A_ROW
    width = (_USABLE + _BETWEEN_CELLS) // columns - _BETWEEN_CELLS
    size = (width, int(0.74 * width))
    bed = plan.kit.settings.printer.bed
    tallest = max(piece.height for plate in plates for piece in plate.pieces)
    tasks = {plate: (plate, bed, tallest, size) for plate in plates}
    pictures = workshop.each(on_bed, tasks, pieces_in_each=_PIECES_PER_PICTURE)
    return [
        _Cell(_plate_caption(plate, number), *size, plate=pictures[plate])
        for number, plate in enumerate(plates, 1)
    ]


def _plate_caption(plate: Plate, number: int) -> str:
    caption = plate.name if _is_in_font(plate.name) else f"plate {number}"
    if len(plate.placements) > 1:
        caption += f": {plate.contents}"
    if plate.copies > 1:
        caption += f", print {plate.copies} times"
    return caption


def _is_in_font(text: str) -> bool:
    return all(ord(character) < 0x100 for character in text)


def _rows(cells: Sequence[_Cell]) -> list[_Row]:
    return _runs(cells, lambda row: _width_of(row) <= _USABLE)


def _pages(rows: Sequence[_Row]) -> list[tuple[_Row, ...]]:
    return _runs(rows, lambda page: _height_of(page) <= _TALLEST_PAGE)


def _runs(
    items: Sequence[_Item], fits: Callable[[tuple[_Item, ...]], bool]
) -> list[tuple[_Item, ...]]:
    """The items in their order, in runs that are as long as fit. One that never fits is alone."""
    runs: list[tuple[_Item, ...]] = []
    for item in items:
        if runs and fits((*runs[-1], item)):
            runs[-1] += (item,)
        else:
            runs.append((item,))
    return runs


def _width_of(row: _Row) -> int:
    return sum(cell.width for cell in row) + _BETWEEN_CELLS * (len(row) - 1)


def _height_of(page: Sequence[_Row]) -> int:
    return _MARGIN + _CAPTION + sum(_tallest_in(row) + _CAPTION for row in page)


def _tallest_in(row: _Row) -> int:
    return max(cell.height for cell in row)


def _page(heading: str, rows: Sequence[_Row]) -> bytes:
    image = Image.new("RGB", (_WIDTH, _height_of(rows)), TABLE)
    draw = ImageDraw.Draw(image)
    draw.text((_WIDTH / 2, _MARGIN), heading, _INK, _font(), anchor="ma")
    top = _MARGIN + _CAPTION
    for row in rows:
        left = (_WIDTH - _width_of(row)) // 2
        foot = top + _tallest_in(row)
        for cell in row:
            _paste(image, cell, left, foot - cell.height)
            caption = _shortened(cell.caption, cell.width + _BETWEEN_CELLS / 2)
            draw.text((left + cell.width // 2, foot + 6), caption, _INK, _font(), anchor="ma")
            left += cell.width + _BETWEEN_CELLS
        top = foot + _CAPTION
    return png(image)


def _paste(image: Image.Image, cell: _Cell, left: int, top: int) -> None:
    if cell.plate:
        image.paste(Image.open(io.BytesIO(cell.plate)), (left, top))
    for number, side in enumerate(cell.sides):
        picture = side.picture(cell.scale)
        middle = left + (number + 0.5) * cell.width / len(cell.sides)
        image.paste(picture, (round(middle - picture.width / 2), top), picture)


def _shortened(caption: str, width: float) -> str:
    """A caption that is too wide loses its middle, since its ends hold the counts."""
    shown = caption
    kept = len(caption) // 2
    while kept > 1 and _font().getlength(shown) > width:
        kept -= 1
        shown = f"{caption[:kept]}...{caption[-kept:]}"
    return shown


@cache
def _font() -> ImageFont.FreeTypeFont:
    basic = ImageFont.Layout.BASIC  # which is the same on every machine
    return ImageFont.truetype(default_font_file(700), _LETTERS, layout_engine=basic)
