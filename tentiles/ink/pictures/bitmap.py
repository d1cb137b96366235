"""A PNG, JPEG or WebP file as pixels: upright, and with a scan's paper made white."""

import io
import math
import warnings
from functools import lru_cache

import numpy as np
from PIL import Image, ImageOps

from .refusals import MOST_PIXELS, USE_A_PICTURE, PictureError, require_at_most
from .sheet import Pixels, Window

_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "WEBP": ".webp"}
_FORMATS = ("PNG", "JPEG", "WEBP")
_LONGEST = 2048  # pixels that are kept of the longer side
_GLANCE = 48  # pixels across, in which the paper is looked for
_ON_PAPER = 14  # of 255: how far a pixel of paper is from the smooth shade of it
_DARKEST_PAPER = 90
_MOST_TINT = 50  # between the channels of paper
_WHITE = 250


def is_bitmap(source: bytes) -> bool:
    """Whether a file begins as one of the three formats does."""
    return source.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF"))


def opened(source: bytes) -> Image.Image:
    """The image, of which only the header is read so far. Refuses one that is too large."""
    try:
        with warnings.catch_warnings(action="ignore"):  # our own limit is lower than Pillow's
            image = Image.open(io.BytesIO(source), formats=_FORMATS)
        pixels = image.width * image.height
    except Image.DecompressionBombError:
        pixels = MOST_PIXELS + 1
    except (OSError, ValueError):
        raise _damaged() from None
    require_at_most(pixels, MOST_PIXELS, "pixels")
    return image


class Bitmap:
    """Its page is measured in pixels."""

    is_vector = False

    def __init__(self, source: bytes) -> None:
        self._source = source
        self.suffix = _SUFFIXES[opened(source).format or ""]
        image, is_scan = _decoded(source)
        self.is_noisy = is_scan or self.suffix != ".png"
        self.page = Window(0, 0, *image.size)
        is_square = math.isclose(image.width, image.height, rel_tol=0.01)
        self.square_side: float | None = image.width if is_square else None

    def pixels(self, window: Window, count: int) -> Pixels:
        """A window, never enlarged: that would blur its edges, and show no more."""
        image, _ = _decoded(self._source)
        size = window.size_in(min(count, window.side))
        return np.asarray(image.resize(size, Image.Resampling.HAMMING, window))


@lru_cache(maxsize=2)
def _decoded(source: bytes) -> tuple[Image.Image, bool]:
    """The image, and whether it was on paper that is not white."""
    image = opened(source)
    try:
        image.draft(None, (_LONGEST // 2, _LONGEST // 2))
        image = ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        image = image.convert("RGBA").convert("RGBa")
    except (OSError, ValueError, SyntaxError):
        raise _damaged() from None
    image.thumbnail((_LONGEST, _LONGEST), Image.Resampling.HAMMING)
    paper = _paper_of(image)
    if paper is None:
        return image, False
    shade = np.asarray(paper.resize(image.size, Image.Resampling.BILINEAR), np.float32)
    evened = np.array(image)
    evened[..., :3] = np.minimum(evened[..., :3] * (255 / shade), 255)
    return Image.frombytes("RGBa", image.size, evened.tobytes()), True


def _paper_of(image: Image.Image) -> Image.Image | None:
    """The smooth shade of the grey or unevenly lit paper round a drawing, if there is any."""
    glance = np.asarray(image.resize((_GLANCE, _GLANCE), Image.Resampling.BOX), float)
    if glance[..., 3].min() < _WHITE:
        return None
    colours = glance[..., :3].reshape(-1, 3)
    y, x = np.indices((_GLANCE, _GLANCE)).reshape(2, -1) / (_GLANCE - 1)
    terms = np.column_stack([x**0, x, y, x * x, x * y, y * y])
    is_border = (x % 1 == 0) | (y % 1 == 0)
    light = colours.mean(axis=1)
    is_paper = is_border & (light >= 0.7 * np.median(light[is_border]))
    for _ in range(4):
        shade = terms @ np.linalg.lstsq(terms[is_paper], colours[is_paper])[0]
        is_paper = np.abs(colours - shade).max(axis=1) < _ON_PAPER
    surrounds = is_paper[is_border].mean() > 0.75
    is_grey = shade.min() > _DARKEST_PAPER and np.ptp(shade, axis=1).max() < _MOST_TINT
    is_lightest = (light > shade.mean(axis=1) + _ON_PAPER).mean() < 0.01
    if not (surrounds and is_grey and is_lightest) or np.median(shade) > _WHITE:
        return None
    return Image.fromarray(shade.clip(1, 255).reshape(_GLANCE, _GLANCE, 3).astype(np.uint8))


def _damaged() -> PictureError:
    return PictureError(f"is damaged or not a picture. {USE_A_PICTURE}")
