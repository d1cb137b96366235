"""Pictures of plates: on their beds, close up, and as the thumbnails inside the 3MF files."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.affinity import translate

from ..geometry.area import Area, Point
from ..geometry.bed import Bed
from ..geometry.mesh import Array
from ..geometry.regions import rounded_rectangle
from ..pieces.batch import Colours
from ..pieces.stack import Side
from ..plates.plate import MeshedPiece, Plate
from .flat import Flat
from .render import VIEW, Sprite, sprite

TABLE = "#d9d0c1"
BED = "#6f8496"
KEPT_CLEAR = "#b58a80"
_GRID = "#8195a5"
_BED_EDGE = "#4a5b6a"

_THUMBNAIL = 256  # pixels
_FILL = 0.9  # of a thumbnail
_MOST_CLOSE_UPS = 8
_GRID_PITCH = 20  # mm
_LEVEL = 0.01  # mm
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


def on_bed(plate: Plate, bed: Bed, height: float, size: Size) -> bytes:
    """A plate on its bed, with room in the picture for pieces of some height."""
    camera = _Camera(bed.area.grown(3), height, size, 0.95)
    image = _empty_bed(bed, camera, size)
    _paste_plate(image, plate, camera)
    return png(image)


def thumbnail(plate: Plate) -> bytes:
    """A small picture of a plate's pieces. A single playing piece shows its front."""
    size = (_THUMBNAIL, _THUMBNAIL)
    image = Image.new("RGB", size, BED)
    (piece, colours, _, _), *others = plate.placements
    if piece.drawn and plate.category.is_played and not others:
        scale = round(_FILL * _THUMBNAIL / max(piece.footprint.width, piece.footprint.depth), 2)
        front = Flat.of(piece, colours, Side.FRONT).picture(scale)
        corner = ((_THUMBNAIL - front.width) // 2, (_THUMBNAIL - front.height) // 2)
        image.paste(front, corner, front)
    else:
        height = max(piece.height for piece in plate.pieces)
        _paste_plate(image, plate, _Camera(plate.footprint, height, size, _FILL))
    return png(image)


def close_up(plates: Sequence[Plate], size: Size) -> Image.Image:
    """The plates' distinct pieces in a row, face up at one scale; and a back, if it is sunk."""
    width, height = size
    distinct = dict.fromkeys(pair for plate in plates for pair in plate.coloured_pieces)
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
    sprites = [sprite(piece, colours, camera.scale, is_turned) for piece, colours, is_turned in row]
    paste_sprites(image, sprites, places)
    return image


def png(image: Image.Image) -> bytes:
    """A picture's file, packed quickly."""
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=1)
    return stream.getvalue()


def paste_sprites(image: Image.Image, sprites: list[Sprite], places: list[Array]) -> None:
    """Pieces at places in pixels, in order from the farthest. All shadows go under all pieces."""
    placed = []
    for drawn, (x, y) in zip(sprites, places, strict=True):
        placed.append((drawn, (drawn.corner[0] + round(x), drawn.corner[1] + round(y))))
    for drawn, corner in placed:
        image.paste("black", corner, drawn.shadow)
    for drawn, corner in placed:
        image.paste(drawn.image, corner, drawn.image)


def _paste_plate(image: Image.Image, plate: Plate, camera: _Camera) -> None:
    from_farthest = sorted(plate.placements, key=lambda copy: (-copy.y, -copy.x))
    sprites = {pair: on_plate(*pair, camera.scale) for pair in plate.coloured_pieces}
    places = [camera.pixels([(copy.x, copy.y)])[0] for copy in from_farthest]
    paste_sprites(image, [sprites[copy.piece, copy.colours] for copy in from_farthest], places)


def on_plate(piece: MeshedPiece, colours: Colours, scale: float) -> Sprite:
    """Marks at the very top of a piece are painted on, which is far quicker than their mesh."""
    stack = piece.stack
    upper = stack.bands[-1].side
    if piece.drawn and upper and abs(piece.height - stack.model_height) < _LEVEL:
        return Flat.of(piece, colours, upper).as_printed(scale, piece.height)
    return sprite(piece, colours, scale)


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
