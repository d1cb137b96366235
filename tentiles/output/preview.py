"""preview.png, and the thumbnails inside the 3MF files."""

import io
import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont
from shapely.affinity import translate

from ..geometry.area import Area, Point
from ..geometry.bed import Bed
from ..geometry.mesh import Array
from ..geometry.regions import rounded_rectangle
from ..ink.fonts.installed import default_font_file
from ..pieces.batch import Colours
from ..pieces.stack import Side
from ..plates.plate import MeshedPiece, Plate
from ..workshop import Workshop
from .render import VIEW, sprite

TABLE = "#d9d0c1"
BED = "#6f8496"
KEPT_CLEAR = "#b58a80"
_GRID = "#8195a5"
_BED_EDGE = "#4a5b6a"
_INK = "#3b3730"

# In pixels.
_WIDTH = 1600
_CLOSE_UP = 300
_CAPTION = 56
_THUMBNAIL = 256

_MOST_CLOSE_UPS = 8
_GRID_PITCH = 20  # mm
Size = tuple[int, int]


class _Pose(NamedTuple):
    piece: MeshedPiece
    colours: Colours
    is_turned: bool = False  # from the way that it is printed


class _Camera:
    """Fits a box, from z = 0 to `height`, into a share `fill` of a picture."""

    def __init__(self, area: Area, height: float, size: Size, fill: float) -> None:
        corners = np.array([(x, y, z) for x, y in area.corners for z in (0, height)])
        seen = corners @ VIEW[:2].T
        self.scale = round(float(fill * min(np.array(size) / np.ptp(seen, axis=0))), 3)
        self.origin = np.array(size) / 2 - self.scale * (seen.min(axis=0) + seen.max(axis=0)) / 2

    def pixels(self, points: Sequence[Point], z: float = 0) -> Array:
        return np.array([(x, y, z) for x, y in points]) @ VIEW[:2].T * self.scale + self.origin


def preview(plates: Sequence[Plate], bed: Bed, workshop: Workshop) -> bytes:
    """Close-ups of the pieces, over every plate on its bed."""
    columns = max(2, math.ceil(math.sqrt(len(plates))))
    cell_width = _WIDTH // columns
    cell_height = int(0.74 * _WIDTH / columns)
    pitch = cell_height + 2 * _CAPTION // columns
    strips = [list(own) for _, own in groupby(plates, key=lambda plate: plate.category.is_played)]
    top = _CLOSE_UP * len(strips)
    image = Image.new("RGB", (_WIDTH, top + pitch * math.ceil(len(plates) / columns) + 16), TABLE)
    for index, strip in enumerate(strips):
        image.paste(close_up(strip, (_WIDTH, _CLOSE_UP)), (0, index * _CLOSE_UP))

    shared = (bed, _height(plates), (cell_width, cell_height))
    cells = workshop.each(_on_bed, {plate: (plate, *shared) for plate in plates})
    font = ImageFont.truetype(
        default_font_file(700), max(9, _CAPTION // columns), layout_engine=ImageFont.Layout.BASIC
    )
    for index, plate in enumerate(plates):
        row, column = divmod(index, columns)
        empty_cells = columns - min(columns, len(plates) - row * columns)
        x = column * cell_width + empty_cells * cell_width // 2
        y = top + row * pitch
        image.paste(Image.open(io.BytesIO(cells[plate])), (x, y))
        under_cell = (x + cell_width / 2, y + cell_height)
        ImageDraw.Draw(image).text(under_cell, _caption(plate, index + 1), _INK, font, anchor="ma")
    return _png(image)


def _on_bed(plate: Plate, bed: Bed, height: float, size: Size) -> bytes:
    camera = _Camera(bed.area.grown(3), height, size, 0.95)
    image = _empty_bed(bed, camera, size)
    _paste_plate(image, plate, camera)
    return _png(image)


def thumbnail(plate: Plate) -> bytes:
    """A small picture of a plate's pieces."""
    size = (_THUMBNAIL, _THUMBNAIL)
    image = Image.new("RGB", size, BED)
    _paste_plate(image, plate, _Camera(plate.footprint, _height([plate]), size, 0.9))
    return _png(image)


def close_up(plates: Sequence[Plate], size: Size) -> Image.Image:
    """The plates' distinct pieces in a row, face up at one scale; and a back, if it is sunk."""
    width, height = size
    distinct = dict.fromkeys(own for plate in plates for own in plate.coloured_pieces)
    row = [_Pose(piece, colours, piece.stack.is_face_down) for piece, colours in distinct]
    row = row[:_MOST_CLOSE_UPS]
    if row[0].piece.stack.bands_of(Side.BACK):
        row.append(row[0]._replace(is_turned=not row[0].is_turned))
    cell = int(min(width * 0.94 / len(row), 1.5 * height))
    largest = max((pose.piece for pose in row), key=lambda piece: piece.footprint.width)
    camera = _Camera(largest.footprint, largest.height, (cell, height), 0.9)
    first = camera.origin + np.array([(width - cell * len(row)) / 2, 0])
    places = [first + np.array([index * cell, 0]) for index in range(len(row))]
    image = Image.new("RGB", size, TABLE)
    _paste(image, row, places, camera.scale)
    return image


def _png(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()


def _paste(image: Image.Image, poses: list[_Pose], places: list[Array], scale: float) -> None:
    """Pieces at places in pixels, in order from the farthest. All shadows go under all pieces."""
    placed = []
    for pose, (x, y) in zip(poses, places, strict=True):
        drawn = sprite(pose.piece, pose.colours, scale, pose.is_turned)
        placed.append((drawn, (drawn.corner[0] + round(x), drawn.corner[1] + round(y))))
    for drawn, corner in placed:
        image.paste("black", corner, drawn.shadow)
    for drawn, corner in placed:
        image.paste(drawn.image, corner, drawn.image)


def _paste_plate(image: Image.Image, plate: Plate, camera: _Camera) -> None:
    from_farthest = sorted(plate.placements, key=lambda own: (-own.y, -own.x))
    poses = [_Pose(own.piece, own.colours) for own in from_farthest]
    places = [camera.pixels([(own.x, own.y)])[0] for own in from_farthest]
    _paste(image, poses, places, camera.scale)


def _height(plates: Sequence[Plate]) -> float:
    return max(piece.height for plate in plates for piece in plate.pieces)


def _empty_bed(bed: Bed, camera: _Camera, size: Size) -> Image.Image:
    """Drawn at twice the size, for smooth lines."""
    image = Image.new("RGB", (2 * size[0], 2 * size[1]), TABLE)
    draw = ImageDraw.Draw(image)
    area = bed.area

    def path(points: Sequence[Point], z: float = 0) -> list[float]:
        return (2 * camera.pixels(points, z)).ravel().tolist()

    surface = shapely.Polygon(bed.outline).buffer(0)
    if bed.shape:
        sheet = surface.buffer(3)
    else:
        sheet = translate(rounded_rectangle(area.width + 6, area.depth + 6, 6), *area.centre)
    for part in shapely.get_parts(sheet):
        draw.polygon(path(list(part.exterior.coords), -2.5), _BED_EDGE)
        draw.polygon(path(list(part.exterior.coords)), BED)
    xs = range(int(area.x0), int(area.x1) + 1, _GRID_PITCH)
    ys = range(int(area.y0), int(area.y1) + 1, _GRID_PITCH)
    grid = [shapely.LineString([(x, area.y0), (x, area.y1)]) for x in xs]
    grid += [shapely.LineString([(area.x0, y), (area.x1, y)]) for y in ys]
    for line in shapely.get_parts(shapely.intersection(grid, surface)):
        if line.length:
            draw.line(path(list(line.coords)), _GRID, 2)
    for excluded in bed.excluded:
        draw.polygon(path(excluded.corners), KEPT_CLEAR)
    return image.reduce(2)


def _caption(plate: Plate, number: int) -> str:
    is_in_font = all(ord(character) < 0x100 for character in plate.name)
    caption = plate.name if is_in_font else f"plate {number}"
    if len(plate.placements) > 1:
        caption += f": {plate.contents}"
    if plate.copies > 1:
        caption += f", print {plate.copies} times"
    return caption
