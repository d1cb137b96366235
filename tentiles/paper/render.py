"""Draw a piece from its triangles, with a depth buffer in numpy.

The view is orthographic, so a piece looks the same wherever it stands: it is drawn once and pasted.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from ..geometry.mesh import Array
from ..inputs.colours import rgb
from ..plates.plate import Piece

_TURN, _RISE = np.radians(-12), np.radians(50)
_RIGHT = np.array([np.cos(_TURN), np.sin(_TURN), 0])
_TOWARDS = np.array([np.sin(_TURN) * np.cos(_RISE), -np.cos(_TURN) * np.cos(_RISE), np.sin(_RISE)])
VIEW = np.array([_RIGHT, np.cross(_RIGHT, _TOWARDS), _TOWARDS])  # right, down, towards the eye
_LIGHT = np.array([-0.45, -0.3, 0.84])
_UPRIGHT = np.eye(3)
_FINER = 3  # samples along each side of a pixel


@dataclass(frozen=True)
class Sprite:
    image: Image.Image
    shadow: Image.Image
    corner: tuple[int, int]  # of both images, from the piece's origin


def face_colours(piece: Piece, colours: tuple[str, ...], turn: Array = _UPRIGHT) -> Array:
    """Each triangle's lit colour, as bytes."""
    normals, heights = piece.whole.normals, piece.whole.corners[:, 0, 2]
    light = np.clip(normals @ turn.T @ _LIGHT / _LIGHT[2], 0, 1.05)[:, None]
    is_floor = (normals[:, 2] > 0.99) & (
        not piece.layers.marks
    )  # in one colour, only shade shows depth
    sunk = np.where(is_floor, np.clip(1 - heights / piece.whole.bounds[1, 2], 0, 1) ** 0.7, 0)[
        :, None
    ]
    plastic = np.array([rgb(colour) for colour in colours])[piece.spool_of_face]
    lit = (0.78 * plastic + 14) * (0.6 + 0.4 * light) + 40 * light  # even black plastic has a sheen
    return np.clip(lit * (1 - 0.35 * sunk), 0, 255).astype(np.uint8)


@lru_cache(maxsize=64)
def sprite(piece: Piece, colours: tuple[str, ...], scale: float) -> Sprite:
    """At `scale` pixels to the millimetre."""
    seen, corner = _seen(piece, scale)
    palette = np.zeros((len(piece.whole.faces) + 1, 4), np.uint8)
    palette[1:, :3], palette[1:, 3] = face_colours(piece, colours), 255
    pixels = palette.view(np.uint32)[seen, 0].view(np.uint8).reshape(*seen.shape, 4)
    image = (
        Image.frombytes("RGBa", seen.shape[::-1], pixels.tobytes()).reduce(_FINER).convert("RGBA")
    )
    shadow = image.getchannel("A").transform(
        image.size, Image.Transform.AFFINE, (1, 0, -0.7 * scale, 0, 1, -0.5 * scale)
    )
    return Sprite(
        image,
        shadow.filter(ImageFilter.GaussianBlur(0.7 * scale)).point(lambda a: a * 0.45),
        corner,
    )


@lru_cache(maxsize=16)
def _seen(piece: Piece, scale: float) -> tuple[Array, tuple[int, int]]:
    """For each sample, one more than the number of the nearest triangle; 0 where there is none."""
    points, border = piece.whole.vertices @ VIEW.T * scale, int(3 * scale) + 2
    low = np.floor(points.min(axis=0)).astype(int) - border
    width, height, _ = (np.ceil(points.max(axis=0)).astype(int) + border - low) * _FINER
    facing = np.flatnonzero(piece.whole.normals @ _TOWARDS > 1e-4)
    corners = ((points - low) * _FINER)[piece.whole.faces[facing]]
    face, y, left, right = _spans(corners)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    slopes = (-normals[:, :2] / normals[:, 2:])[face]
    first = corners[face, 0]
    near = (
        first[:, 2]
        + (left + 0.5 - first[:, 0]) * slopes[:, 0]
        + (y + 0.5 - first[:, 1]) * slopes[:, 1]
    )
    span, step = _runs(right - left)
    depth = ((near[span] + step * slopes[span, 0]) * 64).astype(np.int64)
    buffer = np.zeros(width * height, np.int64)
    np.maximum.at(buffer, (y * width + left)[span] + step, depth << 32 | (facing[face] + 1)[span])
    return buffer.astype(np.int32).reshape(height, width), (int(low[0]), int(low[1]))


def _runs(lengths: Array) -> tuple[Array, Array]:
    """For runs of these lengths laid end to end: each element's run, and its place in it."""
    lengths = np.maximum(lengths, 0)
    run = np.repeat(np.arange(len(lengths)), lengths)
    return run, np.arange(len(run)) - (np.cumsum(lengths) - lengths)[run]


def _spans(corners: Array) -> tuple[Array, Array, Array, Array]:
    """The rows of samples that triangles cover: triangle, row, first column, and the column past the last."""
    corners = np.take_along_axis(corners, corners[:, :, 1].argsort(axis=1)[:, :, None], axis=1)
    first, last = np.ceil(corners[:, [0, 2], 1] - 0.5).astype(int).T
    face, step = _runs(last - first)
    y = first[face] + step
    top, middle, bottom = corners[face].transpose(1, 0, 2)

    def x_on(one: Array, other: Array) -> Array:
        share = (y + 0.5 - one[:, 1]) / np.maximum(other[:, 1] - one[:, 1], 1e-12)
        return one[:, 0] + share * (other[:, 0] - one[:, 0])

    sides = [
        x_on(top, bottom),
        np.where(y + 0.5 < middle[:, 1], x_on(top, middle), x_on(middle, bottom)),
    ]
    left, right = np.ceil(np.sort(sides, axis=0) - 0.5).astype(int)
    return face, y, left, right
