"""Draw a piece from its triangles.

The view is orthographic, so a piece looks the same wherever it stands: it is drawn once and pasted.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from ..colours import rgb
from ..geometry.mesh import Array
from ..geometry.raster import nearest_labels
from ..pieces.batch import Colours
from ..pieces.cover import as_they_look
from ..pieces.stack import Side
from ..plates.plate import MeshedPiece

_TURN = np.radians(-12)
_RISE = np.radians(50)
_RIGHT = np.array([np.cos(_TURN), np.sin(_TURN), 0])
_TOWARDS = np.array([np.sin(_TURN) * np.cos(_RISE), -np.cos(_TURN) * np.cos(_RISE), np.sin(_RISE)])
VIEW = np.array([_RIGHT, np.cross(_RIGHT, _TOWARDS), _TOWARDS])  # right, down, towards the eye
_LIGHT = np.array([-0.45, -0.3, 0.84])
UPRIGHT = np.eye(3)
OVER = np.diag([-1.0, 1.0, -1.0])  # half a turn about y
_NEAR = 0.01  # mm
_FINER = 3  # samples along each side of a pixel


@dataclass(frozen=True)
class Sprite:
    """A piece and its shadow, ready to paste."""

    image: Image.Image
    shadow: Image.Image
    corner: tuple[int, int]  # of both images, from the piece's origin


def triangle_colours(piece: MeshedPiece, colours: Colours, turn: Array = UPRIGHT) -> Array:
    """Each triangle's lit colour, as bytes, when the piece is turned by a matrix."""
    light = np.clip(piece.whole.normals @ turn.T @ _LIGHT / _LIGHT[2], 0, 1.05)[:, None]
    palette = np.array([rgb(colour) for colour in as_they_look(piece.stack, colours)])
    plastic = palette[piece.slots]
    shades = lit(plastic, light)
    if len(colours) == 1:  # in one colour, only shade shows depth
        shades *= 1 - 0.35 * _sunkenness(piece)[:, None]
    else:
        shades[_is_floor(piece)] *= 0.6
    return np.clip(shades, 0, 255).astype(np.uint8)


def lit(plastic: Array, light: Array | float) -> Array:
    """Red, green and blue as they look in some light, which is 1 on a level face."""
    return (0.78 * plastic + 14) * (0.6 + 0.4 * light) + 40 * light  # even black has a sheen


def painted(labels: Array, colours: Array, finer: int) -> Image.Image:
    """Samples as a picture, `finer` of them to a pixel's side. 0 is clear, 1 the first colour."""
    palette = np.zeros((len(colours) + 1, 4), np.uint8)
    palette[1:, :3] = colours
    palette[1:, 3] = 255
    samples = palette.view(np.uint32)[:, 0].take(labels)  # four bytes in one step
    fine = Image.frombytes("RGBa", labels.shape[::-1], samples.tobytes())
    return fine.reduce(finer).convert("RGBA")


def _is_floor(piece: MeshedPiece) -> Array:
    """For each triangle, whether it is the floor of a sunk back, or of a groove below the marks."""
    stack = piece.stack
    heights = piece.whole.corners[:, 0, 2]
    upwards = piece.whole.normals[:, 2]
    face = stack.model_span(stack.marked[0])[0] if stack.marked else 0
    is_floor = (upwards > 0.99) & (heights < face - _NEAR)
    for back in () if stack.is_two_sided else stack.bands_of(Side.BACK):
        low, high = stack.model_span(back)
        floor = low if stack.is_face_down else high
        is_floor |= (np.abs(upwards) > 0.99) & (np.abs(heights - floor) < _NEAR)
    return is_floor


def _sunkenness(piece: MeshedPiece) -> Array:
    """For each level triangle, from 0 at the piece's top to 1 on the bed; 0 for the others."""
    is_level = piece.whole.normals[:, 2] > 0.99
    heights = piece.whole.corners[:, 0, 2]
    return np.where(is_level, np.clip(1 - heights / piece.height, 0, 1) ** 0.7, 0)


@lru_cache(maxsize=64)
def sprite(piece: MeshedPiece, colours: Colours, scale: float, is_turned: bool = False) -> Sprite:
    """At `scale` pixels to the millimetre; as it is printed, or turned over."""
    labels, corner = _labels(piece, scale, is_turned)
    turn = OVER if is_turned else UPRIGHT
    image = painted(labels, triangle_colours(piece, colours, turn), _FINER)
    return Sprite(image, _shadow(image, scale), corner)


def _shadow(image: Image.Image, scale: float) -> Image.Image:
    shift = (1, 0, -0.7 * scale, 0, 1, -0.5 * scale)
    outline = image.getchannel("A").transform(image.size, Image.Transform.AFFINE, shift)
    return outline.filter(ImageFilter.GaussianBlur(0.7 * scale)).point(lambda alpha: alpha * 0.45)


@lru_cache(maxsize=16)
def _labels(piece: MeshedPiece, scale: float, is_turned: bool) -> tuple[Array, tuple[int, int]]:
    """For each sample, one more than the index of the triangle it shows; and the image's corner."""
    vertices = piece.whole.vertices
    normals = piece.whole.normals
    if is_turned:
        vertices = vertices @ OVER + (0, 0, piece.height)
        normals = normals @ OVER
    points = vertices @ VIEW.T * scale
    border = int(3 * scale) + 2
    low = np.floor(points.min(axis=0)).astype(int) - border
    high = np.ceil(points.max(axis=0)).astype(int) + border
    width, height, _ = (high - low) * _FINER
    facing = np.flatnonzero(normals @ _TOWARDS > 1e-4)
    corners = ((points - low) * _FINER)[piece.whole.faces[facing]]
    return nearest_labels(corners, facing + 1, width, height), (int(low[0]), int(low[1]))
