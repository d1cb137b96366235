"""One side of a piece, seen from straight above or on its plate.

Its body is drawn once from its triangles, with whatever rim, hole or pocket it has. The marks are
then painted on as the flat shapes that they are.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageDraw

from ..colours import luminance, mixed, rgb
from ..geometry.mesh import Array, Mesh
from ..geometry.raster import nearest_labels
from ..geometry.regions import Region
from ..pieces.batch import Colours
from ..pieces.cover import as_they_look
from ..pieces.drawn import Face
from ..pieces.stack import Part, Side, Stack
from ..plates.plate import MeshedPiece
from .render import OVER, UPRIGHT, VIEW, Sprite, lit, painted, sprite, triangle_colours

# Samples along each side of a pixel.
_BODY_FINER = 2
_FINER = 3

_STEP = 0.05  # mm: a higher step between level faces gets a line
_DARK = 0.1  # the luminance under which relief is shown lighter, and not darker
_CONTRAST = {"white": 0.2, "black": 0.75}  # the share of each that shows relief

RGB = tuple[int, ...]
_Parts = tuple[tuple[Part, Mesh], ...]


@dataclass(frozen=True)
class Flat:
    """All that decides how one side of a piece looks."""

    bare: _Parts  # its body's parts
    stack: Stack
    colours: Colours
    side: Side
    marks: Face

    @classmethod
    def of(cls, piece: MeshedPiece, colours: Colours, side: Side) -> "Flat":
        """One side of a piece that a build has made."""
        assert piece.drawn
        assert piece.bare
        return cls(tuple(piece.bare.items()), piece.stack, colours, side, piece.drawn.face(side))

    def picture(self, scale: float) -> Image.Image:
        """At `scale` pixels to the millimetre, clear around the piece."""
        body, corner = _body_picture(self.bare, self.stack, self.colours, self.side, scale)
        return self._marked(body, np.diag([scale, -scale]), corner)

    def as_printed(self, scale: float, height: float) -> Sprite:
        """Seen aslant on a bed, where this is its upper side. The marks lie flat at a height."""
        body = sprite(_body(self.bare, self.stack), self.colours, scale)
        corner = body.corner - VIEW[:2, 2] * height * scale
        return replace(body, image=self._marked(body.image, VIEW[:2, :2].T * scale, corner))

    def _marked(self, body: Image.Image, to_pixels: Array, corner: Array) -> Image.Image:
        image = body.copy()
        shades = _shades(self.stack, self.colours, self.side)
        for slot, region in sorted(self.marks.items()):
            if not region.is_empty:
                _paint(image, region, shades[min(slot, len(shades) - 1)], to_pixels, corner)
        return image


@lru_cache(maxsize=32)
def _body(bare: _Parts, stack: Stack) -> MeshedPiece:
    return MeshedPiece("", dict(bare), stack)


@lru_cache(maxsize=32)
def _body_picture(
    bare: _Parts, stack: Stack, colours: Colours, side: Side, scale: float
) -> tuple[Image.Image, Array]:
    """The picture, and the place of its top left corner from the piece's origin, in pixels."""
    labels, corner = _body_labels(bare, stack, side, scale)
    triangles = triangle_colours(_body(bare, stack), colours, _turn(stack, side))
    line = _plain(_in_relief(colours[stack.core.slots[0]]))
    return painted(labels, np.vstack([triangles, line]), _BODY_FINER), corner


@lru_cache(maxsize=8)
def _body_labels(bare: _Parts, stack: Stack, side: Side, scale: float) -> tuple[Array, Array]:
    """Each sample's triangle, counted from 1, or the next number for a line; and the corner."""
    body = _body(bare, stack)
    mesh = body.whole
    points = mesh.vertices @ _turn(stack, side) * (scale, -scale, scale)
    low = np.floor(points.min(axis=0)).astype(int) - 1
    width, height, _ = (np.ceil(points.max(axis=0)).astype(int) + 1 - low) * _BODY_FINER
    upwards = (mesh.normals @ _turn(stack, side))[:, 2]
    facing = np.flatnonzero(upwards > 1e-4)
    corners = ((points - low) * _BODY_FINER)[mesh.faces[facing]]
    labels = nearest_labels(corners, facing + 1, width, height)
    levels = np.where(upwards > 0.99, mesh.corners[:, 0, 2], np.nan)
    labels[_steps(labels, levels, body.slots)] = len(mesh.faces) + 1
    return labels, low[:2]


def _turn(stack: Stack, side: Side) -> Array:
    """What brings a side to the top, from the way that the piece is printed."""
    return OVER if (side is Side.FRONT) == stack.is_face_down else UPRIGHT


def _steps(labels: Array, levels: Array, slots: Array) -> Array:
    """The samples beside a step within one colour, which nothing else would show from above."""
    level = np.append(np.nan, levels).astype(np.float32).take(labels)
    slot = np.append(-1, slots).astype(np.int8).take(labels)
    is_step = np.zeros(labels.shape, dtype=bool)
    pixel = _BODY_FINER
    for near, far in ((np.s_[:-pixel], np.s_[pixel:]), (np.s_[:, :-pixel], np.s_[:, pixel:])):
        is_step[near] |= (np.abs(level[near] - level[far]) > _STEP) & (slot[near] == slot[far])
    return is_step


@lru_cache(maxsize=64)
def _shades(stack: Stack, colours: Colours, side: Side) -> Mapping[int, RGB]:
    """By slot, how the marks of a side look. Those in the colour around them are shaded."""
    looks = as_they_look(stack, colours)
    bands = stack.bands_of(side)
    core = stack.core.slots[0]
    around = next((band.surround for band in bands if band.surround is not None), core)
    filled = [slot for band in bands for slot in band.marks] or [core]  # a groove shows the core
    shades = {}
    for slot in range(len(looks)):
        shown = slot if slot in filled else filled[-1]
        shades[slot] = _plain(_in_relief(looks[shown]) if shown == around else looks[shown])
    return shades


def _in_relief(colour: str) -> str:
    other = "white" if luminance(colour) < _DARK else "black"
    return mixed(colour, other, _CONTRAST[other])


def _plain(colour: str) -> RGB:
    """A colour as a level face shows it."""
    return tuple(lit(np.array(rgb(colour)), 1).astype(int).tolist())


def _paint(
    image: Image.Image, region: Region, colour: RGB, to_pixels: Array, corner: Array
) -> None:
    polygons = shapely.get_parts(region)
    # An island within a hole is narrower than the island round it, and so is drawn after that.
    bounds = shapely.bounds(polygons)
    rings, polygon_of = shapely.get_rings(
        polygons[np.argsort(bounds[:, 0] - bounds[:, 2], kind="stable")], return_index=True
    )
    pixels = shapely.get_coordinates(rings) @ to_pixels - corner
    left, top = np.floor(pixels.min(axis=0)).astype(int).tolist()
    samples = ((pixels - (left, top)) * _FINER).round()
    width, height = (samples.max(axis=0) // _FINER + 1).astype(int).tolist()
    mask = Image.new("L", (width * _FINER, height * _FINER))
    draw = ImageDraw.Draw(mask)
    paths = np.split(samples, np.cumsum(shapely.get_num_coordinates(rings))[:-1])
    for path, is_outer in zip(paths, np.diff(polygon_of, prepend=-1), strict=True):
        draw.polygon(path.ravel().tolist(), 255 if is_outer else 0)
    image.paste((*colour, 255), (left, top), mask.reduce(_FINER))
