"""An SVG file as pixels, drawn by resvg. What that would fetch or pass over is refused first."""

import base64
import binascii
import io
import math
import re
import subprocess
import sys
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

import numpy as np
import resvg_py
from PIL import Image

from . import bitmap
from .css_colours import with_plain_colours
from .document import link_of, parse
from .refusals import LIVE_TEXT, MOST_SECONDS, SAVE_AGAIN, PictureError, outside, unreadable
from .sheet import Pixels, Window

_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_PIXELS_IN |= {"em": 16, "rem": 16}
_NO_PAGE = Window(-4000, -4000, 4000, 4000)  # where a drawing that has no size is looked for
_OUTSIDE = re.compile(r"""@import[^;]*|url\(\s*+["']?+(?!#|data:)[^)]*\)""", re.IGNORECASE)
_FONT_FACE = re.compile(r"@font-face\s*\{[^}]*\}")
_PASSED_OVER = re.compile(r"var\([^)]*\)|@media(?![^{]*dark)[^{]*")
_DASHES = re.compile(r"stroke-dash(?:array|offset)\s*:[^;]*")
_NUMBER = re.compile(r"\d*\.?\d+(?:e[+-]?\d+)?")
_STYLES = ("style", "fill", "stroke", "color", "stop-color", "clip-path", "mask", "filter")
_NOT_FETCHED = ("a", "color-profile", "font-face-uri", "script")
# A short file of these alone is drawn in a moment. Any other gets a process that can be stopped.
_QUICK_TAGS = {"svg", "g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_QUICK_TAGS |= {"title", "desc", "defs", "metadata", "style"}
_QUICK_LENGTH = 60_000
_SLOW_STYLE = re.compile("dasharray(?!\\W+none)|filter")
_DRAW = """import sys; sys.path.append(sys.argv[1]); import resvg_py
svg, fonts = sys.stdin.buffer.read().decode(), sys.argv[2:]
sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, dpi=96, skip_system_fonts=True, font_files=fonts,
    serif_family="Atkinson Hyperlegible", font_family="Atkinson Hyperlegible"))"""


class Svg:
    """Its page is measured in the pixels of a browser."""

    is_vector = True
    is_noisy = False
    suffix = ".svg"

    def __init__(self, source: bytes, *, has_hairlines: bool = True) -> None:
        """`has_hairlines` says whether a line is drawn whose width is fixed on the screen."""
        root = parse(source)
        _make_drawable(root, has_hairlines=has_hairlines)
        page, self.square_side = _page_of(root)
        self.page = page or _NO_PAGE
        size = page or Window(0, 0, 300, 150)
        root.attrib |= {"x": "0", "y": "0", "width": f"{size.width}", "height": f"{size.height}"}
        root.attrib["style"] = f"{root.get('style', '')};overflow:visible".lstrip(";")
        self._drawing = tostring(root, "unicode")
        tags = {element.tag for element in root.iter() if not element.tag.startswith("{")}
        is_short = len(self._drawing) < _QUICK_LENGTH
        self._is_quick = is_short and tags <= _QUICK_TAGS and not _SLOW_STYLE.search(self._drawing)
        if "text" in tags and self._shows_text():
            raise PictureError(LIVE_TEXT)

    def pixels(self, window: Window, count: int, fonts: tuple[str, ...] = ()) -> Pixels:
        """A window, which may reach beyond the page. Text is drawn only with `fonts`."""
        width, height = window.size_in(count)
        view = f"{window.left} {window.top} {window.width} {window.height}"
        framed = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{view}" preserveAspectRatio="none">{self._drawing}</svg>'
        )
        png = _drawn_here(framed) if self._is_quick else _drawn_apart(framed, fonts)
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGBa"))

    def _shows_text(self) -> bool:
        import fontpkg_atkinson_hyperlegible as package

        font = min(Path(package.__file__).parent.rglob("*.ttf"))
        with_text = self.pixels(self.page, 1024, (str(font),))
        return not np.array_equal(with_text, self.pixels(self.page, 1024))


def _drawn_here(svg: str) -> bytes:
    try:
        return resvg_py.svg_to_bytes(svg, dpi=96, skip_system_fonts=True)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in Rust is no Exception
        raise _undrawable() from None


def _drawn_apart(svg: str, fonts: tuple[str, ...]) -> bytes:
    packages = str(Path(resvg_py.__file__).parents[1])
    command = [sys.executable, "-I", "-S", "-c", _DRAW, packages, *fonts]
    try:
        run = subprocess.run(command, input=svg.encode(), capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        cause = f"takes over {MOST_SECONDS} seconds to draw"
        raise PictureError(f"{cause}. Save it as PNG, or use a simpler picture.") from None
    if run.returncode:
        raise _undrawable()
    return run.stdout


def _undrawable() -> PictureError:
    return PictureError(f"is too tangled to draw. {SAVE_AGAIN}")


def _make_drawable(root: Element, *, has_hairlines: bool) -> None:
    """Refuse what resvg would fetch or leave out, and respell the colours that it cannot read."""
    for parent in list(root.iter()):  # a hidden layer often links to the sketch that was traced
        hidden = (child for child in parent if child.tag in ("g", "image") and _is_hidden(child))
        for image in [image for child in hidden for image in child.iter("image")]:
            image.attrib.clear()
    with_stand_in = {child for switch in root.iter("switch") for child in switch}
    for element in root.iter():
        if element.tag.startswith("{"):
            continue
        is_other_text = element.tag in ("flowRoot", "foreignObject")
        if is_other_text and element not in with_stand_in and "".join(element.itertext()).strip():
            raise PictureError(LIVE_TEXT)
        if element.tag not in _NOT_FETCHED:
            _require_inside(element)
        if element.tag == "style":
            element.text = _drawable_css(_FONT_FACE.sub("", "".join(element.itertext())))
        for name, value in element.items():
            if name in _STYLES:
                element.set(name, _drawable_css(value))
        values = " ".join(f"{name} {value}" for name, value in element.items())
        if "pathLength" in element.attrib and "dasharray" in values:
            _measure_dashes(element)
        if not has_hairlines and "non-scaling-stroke" in values:
            element.set("style", f"{element.get('style', '')};stroke:none".lstrip(";"))


def _measure_dashes(element: Element) -> None:
    """Dashes may be in units of a stated `pathLength`, which resvg passes over."""
    from fontTools.pens.perimeterPen import PerimeterPen
    from fontTools.svgLib.path import parse_path
    from fontTools.svgLib.path.shapes import PathBuilder

    stated = element.attrib.pop("pathLength")
    try:
        shape = PathBuilder()
        shape.add_path_from_element(element)
        pen = PerimeterPen()
        parse_path(shape.paths[0], pen)
        unit = pen.value / float(stated)
    except (ValueError, LookupError, ArithmeticError, TypeError):
        raise unreadable("pathLength", stated) from None

    def scaled(lengths: str) -> str:
        return _NUMBER.sub(lambda number: f"{float(number[0]) * unit:g}", lengths)

    for name, value in element.items():
        if name in ("stroke-dasharray", "stroke-dashoffset"):
            element.set(name, scaled(value))
        elif name == "style":
            element.set(name, _DASHES.sub(lambda dashes: scaled(dashes[0]), value))


def _is_hidden(element: Element) -> bool:
    style = element.get("style", "").replace(" ", "")
    return element.get("display") == "none" or "display:none" in style


def _drawable_css(css: str) -> str:
    if found := _OUTSIDE.search(css):
        raise outside(found[0])
    if found := _PASSED_OVER.search(css):
        raise unreadable("a style", found[0])
    return with_plain_colours(css)


def _require_inside(element: Element) -> None:
    """An element may refer to another, or hold a bitmap. It keeps only the link that is checked."""
    link = link_of(element)
    if not link:
        element.attrib = {name: value for name, value in element.items() if not _is_link(name)}
        return
    holds_image = element.tag in ("image", "feImage")
    if holds_image and link.startswith("data:"):
        try:
            bitmap.opened(base64.b64decode(link.partition(",")[2]))
        except binascii.Error:
            raise unreadable("an image", link) from None
    elif holds_image or not link.startswith("#"):  # resvg takes an image's #name for a file's
        raise outside(link)
    element.attrib = {name: value for name, value in element.items() if not _is_link(name)}
    element.set("href", link)


def _is_link(attribute: str) -> bool:
    return attribute.rpartition("}")[2] == "href"


def _page_of(root: Element) -> tuple[Window | None, float | None]:
    """The page, if the drawing has one; and the side of its view box there, if that is square."""
    size = _length(root, "width"), _length(root, "height")
    box = _view_size(root)
    width, height = size if all(size) else box or (0, 0)
    if not (width and height):
        return None, None
    across, down = box or size
    is_square = math.isclose(across, down, rel_tol=0.01)
    return Window(0, 0, width, height), min(width, height) if is_square else None


def _view_size(root: Element) -> tuple[float, float] | None:
    text = root.get("viewBox", "").strip()
    if not text:
        return None
    try:
        _, _, width, height = map(float, re.split(r"[\s,]+", text))
    except ValueError:
        raise unreadable("viewBox", text) from None
    if not (1e-6 < width < 1e9 and 1e-6 < height < 1e9):
        raise unreadable("viewBox", text)
    return width, height


def _length(root: Element, name: str) -> float:
    """The page's width or height; 0 if it is left to whatever shows the drawing."""
    text = root.get(name, "").strip()
    if text in ("", "auto") or text.endswith("%"):
        return 0
    found = re.fullmatch(r"(\d{1,9}(?:\.\d*)?|\.\d+)(e[-+]?0?\d)?([a-z]*)", text)
    if not found or found[3] not in _PIXELS_IN:
        raise unreadable(name, text)
    return float(found[1] + (found[2] or "")) * _PIXELS_IN[found[3]]
