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

from ...errors import Message, one_line, quoted, refused
from ...geometry.regions import Region, from_section
from . import layers, values
from .document import parse
from .drawing import Painter, Palette, own_colour, window
from .effort import Effort, require_few_corners
from .reading import Reading, Remark, black_or_white, coloured, read, read_black_and_white
from .refusals import MOST_BYTES, SAVE_AGAIN, ColoursError, Ink, PictureError, unreadable
from .shapes import FLATNESS, PAGE
from .values import Frame, Viewport

__all__ = ["Ink", "Svg", "load_picture"]

Bounds = tuple[float, float, float, float]  # left, bottom, right, top, as shapely gives them

_UNMISSED = 0.005  # of the ink: a curve that grazes the edge of the page loses less
_EM = 16  # pixels: icon sets give their size as "1em"
_UNSIZED = Viewport(300, 150)  # what a browser gives a drawing that has no size
_ON_THE_EDGE = 3 * FLATNESS * PAGE  # a hairline round a shape strays no farther from it
_CUT_OFF = Remark(
    "Part of {} lies beyond its page, and is cut off. "
    "To keep it, make the page larger in a drawing program."
)
_PRINTS = {"dark": "every dark colour as the mark", "light": "only what is light on the backdrop"}


@dataclass(frozen=True)
class Svg:
    """An SVG's ink, with y upwards and at no set scale."""

    ink: Region = field(repr=False)
    frame: Bounds  # of the viewBox; failing that of the page, or else of the ink
    source: bytes = field(repr=False)
    path: Path
    notices: tuple[Message, ...]


class _Painting(NamedTuple):
    paint: layers.Paint  # on the page; a tone that is only beyond it has an empty area
    beyond: layers.Paint
    frame: Region  # empty if the drawing has no page


class _Drawn(NamedTuple):
    ink: Region
    frame: Bounds
    remarks: tuple[Remark, ...]


def load_picture(path: Path, field: str, ink: Ink = "auto") -> Svg:
    """The picture in an SVG file. A refusal or a notice names the design parameter `field`.

    With "auto", the mark is the picture's one colour. With "dark", it is all its dark colours.
    With "light", it is what is light on a backdrop, and as with "dark" where there is none.
    Stored designs rely on "auto", so its ink must not change.
    """
    try:
        source = _read(path)
        drawn = _drawn(source, ink)
    except PictureError as error:
        cures = error.cures if isinstance(error, ColoursError) else ()
        raise refused(_message(one_line(f"{path} {error}"), field, cures)) from None
    name = f"the picture {quoted(path.name)}"
    notices = [_message(own.text.format(name), field, own.cures) for own in drawn.remarks]
    return Svg(drawn.ink, drawn.frame, source, path, tuple(notices))


def _message(text: str, field: str, cures: tuple[Ink, ...]) -> Message:
    typed = " ".join(f"To print {_PRINTS[ink]}, give --picture-ink {ink}." for ink in cures)
    plain = " ".join(f"You can print {_PRINTS[ink]}." for ink in cures)
    return Message(text, typed, plain, field, remedies=tuple({"picture_ink": ink} for ink in cures))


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
def _drawn(source: bytes, ink: Ink) -> _Drawn:
    try:
        return _draw(parse(source), ink)
    except (RecursionError, ArithmeticError, shapely.errors.GEOSException):
        raise PictureError(f"is too tangled to draw. {SAVE_AGAIN}") from None


def _draw(root: Element, ink: Ink) -> _Drawn:
    try:
        painting = _painting(root, own_colour)
    except ColoursError as too_many:
        painting = _painting(root, black_or_white)
        reading = read_black_and_white(painting.paint, painting.frame, ink, too_many.colours)
    else:
        reading = read(painting.paint, painting.frame, ink)
    remarks = (_CUT_OFF, *reading.remarks) if _is_cut(painting, reading) else reading.remarks
    bounds = reading.ink.bounds if painting.frame.is_empty else painting.frame.bounds
    return _Drawn(shapely.normalize(reading.ink), bounds, remarks)


def _is_cut(painting: _Painting, reading: Reading) -> bool:
    lost = sum(area.area() for tone, area in painting.beyond.items() if tone in reading.tones)
    return bool(lost > _UNMISSED * reading.ink.area)


def _painting(root: Element, palette: Palette) -> _Painting:
    if values.transform(root.get("transform", "")) != Identity:  # programs differ on its centre
        raise unreadable("the whole page's transform", root.attrib["transform"])
    box = values.view_box(root.get("viewBox"))
    page = _page(root, box)
    effort = Effort()
    if page is None:
        layer = Painter(root, effort).paint(Identity.scale(1, -1), _UNSIZED, palette)
        return _on_page(layer, layers.reach(layer), shapely.Polygon(), effort)
    whole: Frame = (0, 0, page.width, page.height)
    box = box or whole
    scale = PAGE / max(page.width, page.height)
    upright = Transform(scale, 0, 0, -scale, 0, scale * page.height)
    matrix = upright.transform(values.fitted(box, page, root.get("preserveAspectRatio")))
    layer = Painter(root, effort).paint(matrix, Viewport(*box[2:]), palette)
    shown = window(whole, upright)
    frame = from_section(window(box, matrix) ^ shown)
    return _on_page(layer, shown, frame, effort)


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


def _on_page(layer: layers.Layer, page: CrossSection, frame: Region, effort: Effort) -> _Painting:
    kept = layers.clipped(layer, page, effort)
    _require_no_doubt(kept)
    only_beyond = {tone: CrossSection() for tone in layer.paint if tone not in kept.paint}
    beyond = {tone: area - page for tone, area in layer.paint.items()}
    return _Painting(kept.paint | only_beyond, beyond, frame)


def _require_no_doubt(layer: layers.Layer) -> None:
    """What cannot be drawn must be out of sight, or a mere hair along the edge of a colour."""
    if not layer.doubts:
        return
    shapes = layers.covered(coloured(layer.paint))
    require_few_corners(shapes)
    edge = shapes.offset(_ON_THE_EDGE) - shapes.offset(-_ON_THE_EDGE)
    for refusal, area in layer.doubts.items():
        if not (area - edge).is_empty():
            raise PictureError(refusal)
