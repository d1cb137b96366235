"""Walk a document in painting order: groups, copies, viewports and clip paths."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import numpy as np
from fontTools.misc.transform import Transform
from manifold3d import CrossSection

from ...errors import quoted
from . import layers, values
from .document import link_of
from .layers import Layer
from .refusals import (
    DEEPEST,
    MOST_DRAWN,
    MOST_POINTS,
    SAVE_AGAIN,
    TRACE,
    PictureError,
    effect,
    outside,
    require_at_most,
    unreadable,
)
from .shapes import SHAPES, Points, Subpath, flattened, moved, subpaths_of
from .strokes import patches, pen_of
from .styles import DEFAULTS, MARKERS, Cascade, Properties, keyword, require_no_effect
from .values import Frame, Viewport

_TEXTS = ("text", "flowRoot", "foreignObject")
_ANIMATIONS = ("animate", "animateColor", "animateMotion", "animateTransform", "set")
_NOT_DRAWN = re.compile(
    r"\{.*|defs|title|desc|metadata|style|script|symbol|clipPath|mask|marker|pattern|filter|view"
    r"|(linear|radial|mesh)[gG]radient|solid[cC]olor|hatch|font(-face)?|color-profile|cursor"
)
_FILL_RULES = {"nonzero": CrossSection.non_zero, "evenodd": CrossSection.even_odd}
_URL = re.compile(r"""url\(\s*+["']?([^"')]*+)["']?\s*\)""", re.IGNORECASE)


@dataclass(frozen=True)
class Context:
    """Where and how an element is drawn."""

    matrix: Transform  # from the element's coordinates to the page's
    viewport: Viewport
    style: Properties
    is_clip: bool = False  # only the shapes count, and not how they are painted

    def within(self, matrix: Transform) -> "Context":
        """The same, in coordinates that `matrix` takes to the present ones."""
        return replace(self, matrix=self.matrix.transform(matrix))


class Painter:
    """One document, and how much of the limits it has used."""

    def __init__(self, root: Element) -> None:
        if any(element.tag in _ANIMATIONS for element in root.iter()):
            raise effect("animation", "Save a still version")
        self._root = root
        self._styles = Cascade(root)
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self._open: list[Element] = []
        self._drawn = 0
        self._points = 0

    def paint(self, matrix: Transform, viewport: Viewport) -> Layer:
        """All of the document's paint, on the page that `matrix` leads to."""
        return self._element(self._root, Context(matrix, viewport, DEFAULTS))

    def _element(self, element: Element, context: Context, use: Element | None = None) -> Layer:
        is_used_symbol = element.tag == "symbol" and use is not None
        if not (is_used_symbol or _is_drawn(element)):
            return {}
        style = self._styles.of(element, context.style)
        opacity = 1.0 if context.is_clip else values.opacity("opacity", style["opacity"])
        if opacity == 0 or (style["display"] == "none" and not is_used_symbol):
            return {}
        require_no_effect(element.tag, style)
        context = replace(context, style=style).within(_own_transform(element))
        if element.tag == "use":
            context = context.within(_offset(element, context.viewport))
        with self._entered(element):
            layer = self._content(element, context, use)
            return layers.faded(self._clipped(layer, context), opacity)

    @contextmanager
    def _entered(self, element: Element) -> Iterator[None]:
        if element in self._open:
            raise PictureError(f"has a part that contains a copy of itself. {SAVE_AGAIN}")
        self._open.append(element)
        self._drawn += 1
        require_at_most(len(self._open), DEEPEST, "levels of groups within groups")
        require_at_most(self._drawn, MOST_DRAWN, "shapes and groups, counting each copy")
        yield
        self._open.pop()

    def _content(self, element: Element, context: Context, use: Element | None) -> Layer:
        if element.tag in SHAPES:
            return self._shape(element, context)
        if element.tag == "use":
            return self._element(self._target(link_of(element)), context, element)
        if context.is_clip and element.tag not in _TEXTS:
            raise effect("a group as a clip path", "Join the group's shapes into one path")
        if element.tag in ("g", "a") or element is self._root:
            return self._children(element, context)
        if element.tag in ("svg", "symbol"):
            return self._nested(element, context, use)
        if element.tag == "switch":
            first = next(filter(_is_drawn, element), None)
            return {} if first is None else self._element(first, context)
        _require_unseen(element, context.style)
        return {}

    def _children(self, element: Element, context: Context) -> Layer:
        return layers.stacked([self._element(child, context) for child in element])

    def _nested(self, element: Element, context: Context, use: Element | None) -> Layer:
        """A `symbol` or an inner `svg`: a page within the page."""
        for name in ("refX", "refY"):
            if name in element.attrib:
                raise unreadable(name, element.attrib[name])
        given = element.attrib if use is None else element.attrib | use.attrib
        width = context.viewport.size("width", given.get("width", "100%"))
        height = context.viewport.size("height", given.get("height", "100%"))
        if not (width and height):
            return {}
        context = context.within(_offset(element, context.viewport))
        inner = replace(context, viewport=Viewport(width, height))
        box = values.view_box(element.get("viewBox"))
        if box:
            fit = values.fitted(box, inner.viewport, element.get("preserveAspectRatio"))
            inner = replace(context.within(fit), viewport=Viewport(*box[2:]))
        layer = self._children(element, inner)
        if context.style["overflow"] in ("visible", "auto"):
            return layer
        return layers.clipped(layer, window((0, 0, width, height), context.matrix))

    def _shape(self, element: Element, context: Context) -> Layer:
        style = context.style
        if not _is_visible(style):
            return {}
        subpaths = subpaths_of(element, context.viewport)
        lines = self._placed(flattened(subpaths, context.matrix), context)
        if context.is_clip:
            inside = _filled(lines, keyword(style, "clip-rule", _FILL_RULES))
            return layers.painted(inside, [0, 0, 0, 1], 1)
        has_corners = element.tag not in ("rect", "circle", "ellipse")
        if has_corners and any(style[name] != "none" for name in MARKERS):
            raise effect(
                "markers, such as arrowheads",
                "Turn them into shapes (in Inkscape: Path > Stroke to Path)",
            )
        coats = []
        for name in _paint_order(style):
            opacity = values.opacity(f"{name}-opacity", style[f"{name}-opacity"])
            if style[name] == "none" or opacity == 0:
                continue
            if name == "fill":
                area = _filled(lines, keyword(style, "fill-rule", _FILL_RULES))
            else:
                area = self._stroked(element, subpaths, context)
            if not area.is_empty():
                coats.append(layers.painted(area, _colour(style, name), opacity))
        return layers.stacked(coats)

    def _stroked(self, element: Element, subpaths: list[Subpath], context: Context) -> CrossSection:
        pen = pen_of(element, context.style, context.viewport)
        lines = flattened(subpaths, context.matrix, stroked=True)
        closed = [subpath.is_closed for subpath in subpaths]
        return _filled(self._placed(patches(lines, closed, pen), context), "nonzero")

    def _placed(self, contours: Iterable[Points], context: Context) -> list[Points]:
        """The contours on the page, each counted as it comes."""
        placed = []
        for contour in contours:
            self._points += len(contour)
            require_at_most(self._points, MOST_POINTS, "points")
            placed.append(moved(contour, context.matrix))
        return placed

    def _clipped(self, layer: Layer, context: Context) -> Layer:
        reference = context.style["clip-path"]
        if reference == "none" or not layer:
            return layer
        match = _URL.fullmatch(reference)
        if not match:
            raise unreadable("clip-path", reference)
        clip = self._target(match[1].strip())
        if clip.tag != "clipPath":
            raise unreadable("clip-path", reference)
        if clip.get("clipPathUnits", "userSpaceOnUse") != "userSpaceOnUse":
            raise effect(
                "a clip path that stretches with its shape",
                "Cut the shapes instead (in Inkscape: Path > Intersection)",
            )
        context = replace(context, style=self._styles.inherited_by(clip), is_clip=True)
        with self._entered(clip):
            inside = self._children(clip, context.within(_own_transform(clip)))
            return layers.clipped(layer, layers.covered(self._clipped(inside, context)))

    def _target(self, link: str) -> Element:
        if link and not link.startswith("#"):
            raise outside(link)
        name = unquote(link[1:])
        if name not in self._by_id:
            raise PictureError(f"refers to a part that it lacks, {quoted(link)}. {SAVE_AGAIN}")
        return self._by_id[name]


def window(box: Frame, matrix: Transform) -> CrossSection:
    """A rectangle as it lies on the page."""
    left, top, width, height = box
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)]) + np.array([left, top])
    return _filled([moved(corners, matrix)], "nonzero")


def _is_drawn(element: Element) -> bool:
    """Illustrator keeps its own data in a `switch`, behind an extension that no one else has."""
    if _NOT_DRAWN.fullmatch(element.tag) or "requiredExtensions" in element.attrib:
        return False
    if "systemLanguage" in element.attrib:
        raise effect("parts that change with the reader's language", "Keep only one of them")
    return True


def _require_unseen(element: Element, style: Properties) -> None:
    """Text, a bitmap or an unknown element is harmless only where it shows nothing."""
    if element.tag in _TEXTS:
        if element.tag == "foreignObject" or "".join(element.itertext()).strip():
            raise PictureError(
                "has live text, which looks different on every computer. Turn the text into "
                "shapes (in Inkscape: Path > Object to Path; in Illustrator: Type > Create "
                "Outlines), and save it again."
            )
    elif element.tag != "image":
        raise effect(f"an element called {quoted(element.tag)}", "Save it as Plain SVG")
    elif _is_visible(style):
        raise PictureError(f"holds a photo or bitmap, with no outlines to model. {TRACE}")


def _is_visible(style: Properties) -> bool:
    return keyword(style, "visibility", ("visible", "hidden", "collapse")) == "visible"


def _own_transform(element: Element) -> Transform:
    return values.transform(element.get("transform", ""))


def _offset(element: Element, viewport: Viewport) -> Transform:
    x = viewport.length("x", element.get("x") or "0")
    y = viewport.length("y", element.get("y") or "0")
    return Transform().translate(x, y)


def _filled(lines: list[Points], rule: str) -> CrossSection:
    return _FILL_RULES[rule]([line for line in lines if len(line) > 2])


def _paint_order(style: Properties) -> tuple[str, str]:
    named = [word for word in style["paint-order"].split() if word in ("fill", "stroke")]
    if named[:1] == ["stroke"]:
        return "stroke", "fill"
    return "fill", "stroke"


def _colour(style: Properties, name: str) -> list[float]:
    paint = style[name]
    reference = _URL.match(paint)
    if reference and not reference[1].startswith("#"):
        raise outside(reference[1])
    if reference:
        raise effect("a gradient or a pattern", "Paint those shapes in flat black or white")
    return values.colour(name, style["color"] if paint == "currentcolor" else paint)
