"""preview.png, and the thumbnails inside the 3MF files."""

import io
import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..fonts.installed import default_font_file
from ..geometry.area import Area
from ..geometry.mesh import Array
from ..geometry.regions import rounded_rectangle
from ..plates.plate import Piece, Plate
from ..printers.printer import Printer
from .card import contents
from .render import VIEW, sprite

_WIDTH, _CLOSE_UP, _CAPTION, _THUMBNAIL = 1600, 300, 56, 256
_MOST_CLOSE_UPS = 8
TABLE, BED, GRID, KEPT_CLEAR = "#d9d0c1", "#6f8496", "#8195a5", "#b58a80"
_BED_EDGE, _INK = "#4a5b6a", "#3b3730"


def png(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()


class _Camera:
    """Fits a box, from z = 0 to `height`, into a picture."""

    def __init__(self, area: Area, height: float, size: tuple[int, int], fill: float) -> None:
        box = (
            np.array([(x, y, z) for x in area[::2] for y in area[1::2] for z in (0, height)])
            @ VIEW[:2].T
        )
        self.scale = round(float(fill * min(np.array(size) / np.ptp(box, axis=0))), 3)
        self.origin = np.array(size) / 2 - self.scale * (box.min(axis=0) + box.max(axis=0)) / 2

    def pixels(self, points: Sequence[Sequence[float]], z: float = 0) -> Array:
        return np.array([(x, y, z) for x, y in points]) @ VIEW[:2].T * self.scale + self.origin


def _paste(
    image: Image.Image, things: list[tuple[Piece, tuple[str, ...], Array]], scale: float
) -> None:
    """Pieces at pixel places, in order from the farthest."""
    drawn = [(sprite(piece, colours, scale), at) for piece, colours, at in things]
    placed = [(own, (own.corner[0] + round(x), own.corner[1] + round(y))) for own, (x, y) in drawn]
    for own, corner in placed:
        image.paste("black", corner, own.shadow)
    for own, corner in placed:
        image.paste(own.image, corner, own.image)


def _paste_plate(image: Image.Image, plate: Plate, camera: _Camera) -> None:
    order = sorted(plate.placements, key=lambda place: (-place.y, -place.x))
    _paste(
        image,
        [(piece, plate.colours, camera.pixels([(x, y)])[0]) for piece, x, y in order],
        camera.scale,
    )


def _top(plates: Sequence[Plate]) -> float:
    return max(piece.whole.bounds[1, 2] for plate in plates for piece in plate.pieces)


def thumbnail(plate: Plate) -> bytes:
    areas = np.array([piece.footprint.moved(x, y) for piece, x, y in plate.placements])
    area = Area(*areas.min(axis=0)[:2], *areas.max(axis=0)[2:])
    size = (_THUMBNAIL, _THUMBNAIL)
    image = Image.new("RGB", size, BED)
    _paste_plate(image, plate, _Camera(area, _top([plate]), size, 0.9))
    return png(image)


def _empty_bed(printer: Printer, camera: _Camera, size: tuple[int, int]) -> Image.Image:
    image = Image.new("RGB", (2 * size[0], 2 * size[1]), TABLE)
    draw, (width, depth) = ImageDraw.Draw(image), printer.bed.size

    def path(points: Sequence[Sequence[float]], z: float = 0) -> list[float]:
        return (2 * camera.pixels(points, z)).ravel().tolist()

    sheet = (
        np.array(rounded_rectangle(width + 6, depth + 6, 6).exterior.coords)
        + printer.bed.area.centre
    )
    draw.polygon(path(sheet, -2.5), _BED_EDGE)
    draw.polygon(path(sheet), BED)
    for x in range(0, int(width) + 1, 20):
        draw.line(path([(x, 0), (x, depth)]), GRID, 2)
    for y in range(0, int(depth) + 1, 20):
        draw.line(path([(0, y), (width, y)]), GRID, 2)
    for x0, y0, x1, y1 in printer.bed.excluded:
        draw.polygon(path([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]), KEPT_CLEAR)
    return image.reduce(2)


def close_up(plates: Sequence[Plate], size: tuple[int, int]) -> Image.Image:
    """The plates' distinct pieces in a row, at one scale; as many as look well."""
    row = list(dict.fromkeys((piece, plate.colours) for plate in plates for piece in plate.pieces))[
        :_MOST_CLOSE_UPS
    ]
    cell = int(min(size[0] * 0.94 / len(row), 1.5 * size[1]))
    largest = max((piece for piece, _ in row), key=lambda piece: piece.footprint.width)
    camera = _Camera(largest.footprint, largest.whole.bounds[1, 2], (cell, size[1]), 0.9)
    first = camera.origin + np.array([(size[0] - cell * len(row)) / 2, 0])
    image = Image.new("RGB", size, TABLE)
    _paste(
        image,
        [(*thing, first + np.array([n * cell, 0])) for n, thing in enumerate(row)],
        camera.scale,
    )
    return image


def _caption(plate: Plate, number: int) -> str:
    name = (
        plate.name if all(ord(c) < 0x100 for c in plate.name) else f"plate {number}"
    )  # the font is Latin
    count = f": {contents(plate)}" if len(plate.placements) > 1 else ""
    return name + count + (f", print {plate.copies} times" if plate.copies > 1 else "")


def preview(plates: Sequence[Plate], printer: Printer) -> bytes:
    columns = max(2, math.ceil(math.sqrt(len(plates))))
    size = (_WIDTH // columns, int(0.74 * _WIDTH / columns))
    pitch = size[1] + 2 * _CAPTION // columns
    rows = [
        list(row)
        for _, row in groupby(plates, key=lambda plate: plate.kind in ("tiles", "counters"))
    ]
    top = _CLOSE_UP * len(rows)
    image = Image.new("RGB", (_WIDTH, top + pitch * math.ceil(len(plates) / columns) + 16), TABLE)
    for number, shown in enumerate(rows):
        image.paste(close_up(shown, (_WIDTH, _CLOSE_UP)), (0, number * _CLOSE_UP))
    camera = _Camera(printer.bed.area.grown(3), _top(plates), size, 0.95)
    bed, draw = _empty_bed(printer, camera, size), ImageDraw.Draw(image)
    font = ImageFont.truetype(
        default_font_file(700), max(9, 56 // columns), layout_engine=ImageFont.Layout.BASIC
    )
    for number, plate in enumerate(plates):
        row, column = divmod(number, columns)
        in_row = min(columns, len(plates) - row * columns)
        x, y = column * size[0] + (columns - in_row) * size[0] // 2, top + row * pitch
        cell = bed.copy()
        _paste_plate(cell, plate, camera)
        image.paste(cell, (x, y))
        draw.text(
            (x + size[0] / 2, y + size[1]), _caption(plate, number + 1), _INK, font, anchor="ma"
        )
    return png(image)
