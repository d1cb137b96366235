"""Open an SVG file as ink, or say why it cannot be a mark."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely
from fontTools.misc.transform import Identity, Transform
from manifold3d import CrossSection

from ...errors import one_line, refusal
from ...geometry.regions import Region, from_section
from . import layers, values
from .document import parse
from .drawing import Painter, window
from .refusals import MOST_BYTES, SAVE_AGAIN, PictureError, unreadable
from .shapes import PAGE
from .values import Frame, Viewport

Bounds = tuple[float, float, float, float]  # left, bottom, right, top, as shapely gives them

_UNMISSED = 0.005  # of the ink: a curve that grazes the edge of the page loses less
_EM = 16  # pixels: icon sets give their size as "1em"
_UNSIZED = Viewport(300, 150)  # what a browser gives a drawing that has no size


@dataclass(frozen=True)
class Svg:
    """An SVG's ink, with y upwards and at no set scale."""

    ink: Region = field(repr=False)
    frame: Bounds  # of the viewBox; failing that of the page, or else of the ink
    source: bytes = field(repr=False)
    path: Path
    is_cut: bool  # some of the drawing lies beyond its page, and is not in the ink


class _Drawn(NamedTuple):
    ink: Region
    frame: Bounds
    is_cut: bool


def load_picture(path: Path, field: str) -> Svg:
    """The picture in an SVG file. A refusal names the design parameter `field`."""
    try:
        source = _read(path)
        drawn = _drawn(source)
    except PictureError as error:
        raise refusal(field, f"{one_line(f'{path} {error}')}") from None
    return Svg(drawn.ink, drawn.frame, source, path, drawn.is_cut)


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise PictureError(f"is over {MOST_BYTES // 10**6} MB. Use a simpler picture.")
        if not path.is_file():
            raise PictureError("is not a file. Give the path of one SVG file.")
        return path.read_bytes()
    except OSError as error:
        raise PictureError(f"cannot be read: {error.strerror}. Check the path.") from None
    except ValueError:
        raise PictureError("is not a name that a file can have. Check the path.") from None


@lru_cache(maxsize=32)  # a build asks again for each remedy that it tries
def _drawn(source: bytes) -> _Drawn:
    try:
        return _draw(parse(source))
    except (RecursionError, ArithmeticError, shapely.errors.GEOSException):
        raise PictureError(f"is too tangled to draw. {SAVE_AGAIN}") from None


def _draw(root: Element) -> _Drawn:
    if values.transform(root.get("transform", "")) != Identity:  # programs differ on its centre
        raise unreadable("the whole page's transform", root.attrib["transform"])
    box = values.view_box(root.get("viewBox"))
    page = _page(root, box)
    if page is None:
        layer = Painter(root).paint(Identity.scale(1, -1), _UNSIZED)
        return _on_page(layer, layers.covered(layer), shapely.Polygon())
    whole: Frame = (0, 0, page.width, page.height)
    box = box or whole
    scale = PAGE / max(page.width, page.height)
    upright = Transform(scale, 0, 0, -scale, 0, scale * page.height)
    matrix = upright.transform(values.fitted(box, page, root.get("preserveAspectRatio")))
    layer = Painter(root).paint(matrix, Viewport(*box[2:]))
    shown = window(whole, upright)
    frame = from_section(window(box, matrix) ^ shown)
    return _on_page(layer, shown, frame)


def _page(root: Element, box: Frame | None) -> Viewport | None:
    """The size at which the drawing asks to be shown, if it asks."""
    width = _side(root, "width")
    height = _side(root, "height")
    if width and height:
        return Viewport(width, height)
    return Viewport(*box[2:]) if box else None


def _side(root: Element, name: str) -> float | None:
    text = root.get(name, "").strip()
    if text in ("", "auto") or text.endswith("%"):
        return None
    if text.endswith("em"):
        return _EM * _UNSIZED.size(name, re.sub("r?em$", "", text))
    return _UNSIZED.size(name, text)


def _on_page(layer: layers.Layer, page: CrossSection, frame: Region) -> _Drawn:
    kept = layers.clipped(layer, page)
    paper = layers.WHITE
    ink = layers.ink_on(paper, kept)
    if ink.is_empty:  # a white icon, made for a dark screen
        paper = layers.BLACK
        ink = layers.ink_on(paper, kept)
    is_white_page = paper == layers.BLACK and 0 < 0.999 * frame.area < ink.area
    if ink.is_empty or is_white_page:
        raise PictureError(
            "shows nothing: its shapes are missing, hidden, unpainted or off the page. "
            "Check that a web browser shows the drawing, or use another picture."
        )
    beyond = layers.covered(layers.shown_on(paper, layer)) - page
    bounds = ink.bounds if frame.is_empty else frame.bounds
    return _Drawn(shapely.normalize(ink), bounds, beyond.area() > _UNMISSED * ink.area)
