"""An independent drawing of an SVG, by librsvg, and how far some ink is from it."""

import io
import shutil
import subprocess

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage


def image_of(source, pixels=400, paper="transparent"):
    """librsvg's RGBA image of the page, whose longer side is `pixels`."""
    assert shutil.which("rsvg-convert"), "rsvg-convert is not installed: it is in librsvg2-bin"
    size = ["-w", str(pixels), "-h", str(pixels), "--keep-aspect-ratio", "-d", "96", "-p", "96"]
    run = subprocess.run(
        ["rsvg-convert", *size, "-b", paper], input=source, capture_output=True, check=True
    )
    return Image.open(io.BytesIO(run.stdout)).convert("RGBA")


def rendered(source, pixels=400, paper="white"):
    """Where librsvg paints, on an image of the page whose longer side is `pixels`."""
    image = np.array(image_of(source, pixels, paper), dtype=int)[..., :3]
    contrast = np.abs(image - (255 if paper == "white" else 0)).max(axis=2)
    return contrast > contrast.max() / 2


def sampled(ink, bounds, shape):
    """Which pixels of an image that spans `bounds` have their centre in the ink."""
    left, bottom, right, top = bounds
    rows, columns = np.indices(shape)
    pixel = max(right - left, top - bottom) / max(shape)  # the shorter side is rounded up
    x = left + (columns + 0.5) * pixel
    y = top - (rows + 0.5) * pixel
    shapely.prepare(ink)
    return shapely.contains_xy(ink, x, y)


def wrong_pixels(one, other):
    """How many pixels differ, apart from those where an edge has moved by one pixel.

    A patch that is wrong counts however small a part of the picture it is. So does a thin line or
    gap which only one of the images has.
    """

    def near(image):
        return ndimage.maximum_filter(image, 3)

    one = np.pad(one, 1)  # there is paper beyond the page
    other = np.pad(other, 1)
    stray_ink = (one & ~near(other)) | (other & ~near(one))
    stray_paper = (~one & ~near(~other)) | (~other & ~near(~one))
    return int((stray_ink | stray_paper).sum())
