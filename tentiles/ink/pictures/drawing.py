"""Walk a document in painting order: groups, copies, viewports, clip paths and masks."""

import re
from collections.abc import Callable, Iterable, Iterator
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
from .effort import Effort
from .layers import Layer, Tone
from .lettering import reach_of
from .refusals import (
    DEEPEST,
    LIVE_TEXT,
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
from .shapes import FLATNESS, PAGE, SHAPES, Points, Subpath, flattened, moved, subpaths_of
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
_LUMINANCE = np.array([0.2125, 0.7154, 0.0721])  # of red, green and blue
_AS_GOOD_AS_ALL = 0.94  # of the light, that a mask lets through or stops
_MASK_REGION = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
_LARGEST_PIXEL = PAGE / 16  # no icon is shown smaller than this
_HAIRLINE = FLATNESS * PAGE

Palette = Callable[[Tone], Tone]  # the tone that each solid colour is painted in


def own_colour(solid: Tone) -> Tone:
    """The palette that changes nothing."""
    return solid


@dataclass(frozen=True)
class Context:
    """Where and how an element is drawn."""

    matrix: Transform  # from the element's coordinates to the page's
    viewport: Viewport
    style: Properties
    palette: Palette
    is_clip: bool = False  # only the shapes count, and not how they are painted

    def within(self, matrix: Transform) -> "Context":
        """The same, in coordinates that `matrix` takes to the present ones."""
        return replace(self, matrix=self.matrix.transform(matrix))


class Painter:
    """One document, and how much of the limits it has used."""

    def __init__(self, root: Element, effort: Effort) -> None:
        if any(element.tag in _ANIMATIONS for element in root.iter()):
            raise effect("animation", "Save a still version")
        self._root = root
        self._styles = Cascade(root)
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self._open: list[Element] = []
        self._drawn = 0
        self._points = 0
        self._effort = effort
        self._outlines: list[Points] = []  # of the shapes so far, on the page

    def paint(self, matrix: Transform, viewport: Viewport, palette: Palette) -> Layer:
        """All of the document's paint, on the page that `matrix` leads to."""
        return self._element(self._root, Context(matrix, viewport, DEFAULTS, palette))

    def _element(self, element: Element, context: Context, use: Element | None = None) -> Layer:
        is_used_symbol = element.tag == "symbol" and use is not None
        if not (is_used_symbol or _is_drawn(element)):
            return Layer()
        style = self._styles.of(element, context.style)
        opacity = 1.0 if context.is_clip else values.opacity("opacity", style["opacity"])
        if opacity == 0 or (style["display"] == "none" and not is_used_symbol):
            return Layer()
        require_no_effect(element.tag, style)
        context = replace(context, style=style).within(_own_transform(element))
        if element.tag == "use":
            context = context.within(_offset(element, context.viewport))
        with self._entered(element):
            first = len(self._outlines)
            layer = self._content(element, context, use)
            last = len(self._outlines)
            layer = self._masked(self._clipped(layer, context), context, slice(first, last))
            del self._outlines[last:]  # those of clip paths and masks
            return layers.faded(layer, opacity)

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
            return Layer() if first is None else self._element(first, context)
        return self._undrawable(element, context)

    def _undrawable(self, element: Element, context: Context) -> Layer:
        """Text, a bitmap or an unknown element is harmless only where it shows nothing."""
        if element.tag == "image":
            return _bitmap(element, context)
        if element.tag not in _TEXTS:
            raise effect(f"an element called {quoted(element.tag)}", "Save it as Plain SVG")
        if element.tag != "foreignObject" and not "".join(element.itertext()).strip():
            return Layer()
        if context.is_clip:
            raise PictureError(LIVE_TEXT)
        box = reach_of(element, context.style, self._styles, context.viewport)
        return layers.doubted(window(box, context.matrix), PictureError(LIVE_TEXT))

    def _children(self, element: Element, context: Context) -> Layer:
        return layers.stacked([self._element(child, context) for child in element], self._effort)

    def _nested(self, element: Element, context: Context, use: Element | None) -> Layer:
        """A `symbol` or an inner `svg`: a page within the page."""
        for name in ("refX", "refY"):
            if name in element.attrib:
                raise unreadable(name, element.attrib[name])
        given = element.attrib if use is None else element.attrib | use.attrib
        width = context.viewport.size("width", given.get("width", "100%"))
        height = context.viewport.size("height", given.get("height", "100%"))
        if not (width and height):
            return Layer()
        context = context.within(_offset(element, context.viewport))
        inner = replace(context, viewport=Viewport(width, height))
        box = values.view_box(element.get("viewBox"))
        if box:
            fit = values.fitted(box, inner.viewport, element.get("preserveAspectRatio"))
            inner = replace(context.within(fit), viewport=Viewport(*box[2:]))
        layer = self._children(element, inner)
        if context.style["overflow"] in ("visible", "auto"):
            return layer
        return layers.clipped(layer, window((0, 0, width, height), context.matrix), self._effort)

    def _shape(self, element: Element, context: Context) -> Layer:
        style = context.style
        if not _is_visible(style):
            return Layer()
        subpaths = subpaths_of(element, context.viewport)
        lines = self._placed(flattened(subpaths, context.matrix), context)
        self._outlines += lines
        if context.is_clip:
            inside = self._filled(lines, keyword(style, "clip-rule", _FILL_RULES))
            return layers.painted(inside, Tone(0, 0, 0, 1), 1)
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
                area = self._filled(lines, keyword(style, "fill-rule", _FILL_RULES))
                coats.append(_coat(area, context, name, opacity))
            elif style["vector-effect"] == "none":
                coats.append(
                    _coat(self._stroked(element, subpaths, context), context, name, opacity)
                )
            else:
                coats.append(self._zoom_line(element, subpaths, lines, context))
        return layers.stacked(coats, self._effort)

    def _stroked(self, element: Element, subpaths: list[Subpath], context: Context) -> CrossSection:
        pen = pen_of(element, context.style, context.viewport)
        lines = flattened(subpaths, context.matrix, stroked=True)
        closed = [subpath.is_closed for subpath in subpaths]
        return self._filled(self._placed(patches(lines, closed, pen), context), "nonzero")

    def _zoom_line(
        self, element: Element, subpaths: list[Subpath], lines: list[Points], context: Context
    ) -> Layer:
        """A stroke whose width is in a screen's pixels. Up to one pixel, it is a hairline."""
        keyword(context.style, "vector-effect", ("non-scaling-stroke",))
        pen = pen_of(element, context.style, context.viewport)
        if not pen.radius:
            return Layer()
        if 2 * pen.radius <= 1:
            pen = replace(pen, radius=_HAIRLINE / 2, join="bevel", dashes=[])
        else:
            pen = replace(pen, radius=pen.radius * _LARGEST_PIXEL, dashes=[])
        closed = [subpath.is_closed for subpath in subpaths]
        band = self._placed(patches(lines, closed, pen), replace(context, matrix=Transform()))
        refusal = effect("a line whose width depends on the zoom", "Give the line a fixed width")
        return layers.doubted(self._filled(band, "nonzero"), refusal)

    def _filled(self, lines: list[Points], rule: str) -> CrossSection:
        outlines = [line for line in lines if len(line) > 2]
        self._effort.allow_outlines(outlines)
        return _FILL_RULES[rule](outlines)

    def _placed(self, contours: Iterable[Points], context: Context) -> list[Points]:
        """The contours on the page, each counted as it comes."""
        placed = []
        for contour in contours:
            self._points += len(contour)
            require_at_most(self._points, MOST_POINTS, "points")
            placed.append(moved(contour, context.matrix))
        return placed

    def _clipped(self, layer: Layer, context: Context) -> Layer:
        if context.style["clip-path"] == "none" or not layer:
            return layer
        clip = self._named_by(context.style, "clip-path", "clipPath")
        if clip.get("clipPathUnits", "userSpaceOnUse") != "userSpaceOnUse":
            raise effect(
                "a clip path that stretches with its shape",
                "Cut the shapes instead (in Inkscape: Path > Intersection)",
            )
        context = replace(context, style=self._styles.inherited_by(clip), is_clip=True)
        with self._entered(clip):
            inside = self._children(clip, context.within(_own_transform(clip)))
            opening = layers.covered(self._clipped(inside, context).paint)
            return layers.clipped(layer, opening, self._effort)

    def _masked(self, layer: Layer, context: Context, own_outlines: slice) -> Layer:
        """A mask is a clip path where it lets all or nothing through, and a doubt elsewhere."""
        if context.style["mask"] == "none" or not layer:
            return layer
        refusal = effect(
            "a mask that fades or stretches",
            "Cut the shapes instead (in Inkscape: Path > Difference)",
        )
        mask = self._named_by(context.style, "mask", "mask")
        style = self._styles.inherited_by(mask)
        is_stretched = mask.get("maskContentUnits", "userSpaceOnUse") != "userSpaceOnUse"
        has_mode = "mask-mode" in context.style
        if context.is_clip or is_stretched or has_mode or style["mask"] != "none":
            raise refusal
        region = _mask_region(mask, context, self._outlines[own_outlines])
        with self._entered(mask):
            sheet = self._children(mask, replace(context, style=style, palette=own_colour))
        sheet = layers.clipped(sheet, region, self._effort)
        kind = keyword(style, "mask-type", ("luminance", "alpha"))
        opening = CrossSection()
        veil = sum(sheet.doubts.values(), CrossSection())
        for tone, area in sheet.paint.items():
            if _let_through(tone, kind) >= _AS_GOOD_AS_ALL:
                opening += area
            elif _let_through(tone, kind) > 1 - _AS_GOOD_AS_ALL:
                veil += area
        veiled = layers.reach(layers.clipped(layer, veil, self._effort))
        shown = layers.clipped(layer, opening, self._effort)
        return layers.stacked([shown, layers.doubted(veiled, refusal)], self._effort)

    def _named_by(self, style: Properties, name: str, tag: str) -> Element:
        match = _URL.fullmatch(style[name])
        target = self._target(match[1].strip()) if match else None
        if target is None or target.tag != tag:
            raise unreadable(name, style[name])
        return target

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
    return CrossSection.non_zero([moved(corners, matrix)])


def _is_drawn(element: Element) -> bool:
    """Illustrator keeps its own data in a `switch`, behind an extension that no one else has."""
    if _NOT_DRAWN.fullmatch(element.tag) or "requiredExtensions" in element.attrib:
        return False
    if "systemLanguage" in element.attrib:
        raise effect("parts that change with the reader's language", "Keep only one of them")
    return True


def _bitmap(image: Element, context: Context) -> Layer:
    if not _is_visible(context.style):
        return Layer()
    refusal = PictureError(f"holds a photo or bitmap, with no outlines to model. {TRACE}")
    is_sized = all(image.get(name, "auto") != "auto" for name in ("width", "height"))
    if not is_sized or context.style["overflow"] != "hidden":
        raise refusal
    box = _box(image, context.viewport, {"x": "0", "y": "0"})
    return layers.doubted(window(box, context.matrix), refusal)


def _box(element: Element, viewport: Viewport, defaults: dict[str, str]) -> Frame:
    given = defaults | element.attrib
    left, top = (viewport.length(name, given[name]) for name in ("x", "y"))
    width, height = (viewport.size(name, given[name]) for name in ("width", "height"))
    return left, top, width, height


def _mask_region(mask: Element, context: Context, outlines: list[Points]) -> CrossSection:
    """Beyond this a mask hides all. It may be in parts of the box round the masked `outlines`."""
    if mask.get("maskUnits") == "userSpaceOnUse":
        return window(_box(mask, context.viewport, _MASK_REGION), context.matrix)
    if not outlines:
        raise effect("a mask over text or a bitmap", "Remove them")
    corners = moved(np.concatenate(outlines), context.matrix.inverse())
    in_parts = context.matrix.translate(*corners.min(axis=0)).scale(*np.ptp(corners, axis=0))
    return window(_box(mask, Viewport(1, 1), _MASK_REGION), in_parts)


def _let_through(tone: Tone, mask_type: str) -> float:
    return tone.opacity if mask_type == "alpha" else float(_LUMINANCE @ tone.on(layers.BLACK))


def _is_visible(style: Properties) -> bool:
    return keyword(style, "visibility", ("visible", "hidden", "collapse")) == "visible"


def _own_transform(element: Element) -> Transform:
    return values.transform(element.get("transform", ""))


def _offset(element: Element, viewport: Viewport) -> Transform:
    x = viewport.length("x", element.get("x") or "0")
    y = viewport.length("y", element.get("y") or "0")
    return Transform().translate(x, y)


def _paint_order(style: Properties) -> tuple[str, str]:
    named = [word for word in style["paint-order"].split() if word in ("fill", "stroke")]
    if named[:1] == ["stroke"]:
        return "stroke", "fill"
    return "fill", "stroke"


def _coat(area: CrossSection, context: Context, name: str, opacity: float) -> Layer:
    """An area in a shape's fill or stroke."""
    if area.is_empty():
        return Layer()
    paint = context.style[name]
    reference = _URL.match(paint)
    if reference and not reference[1].startswith("#"):
        raise outside(reference[1])
    if reference:
        refusal = effect("a gradient or a pattern", "Paint those shapes in flat black or white")
        return layers.doubted(area, refusal)
    colour = context.style["color"] if paint == "currentcolor" else paint
    red, green, blue, own_opacity = values.colour(name, colour)
    return layers.painted(area, context.palette(Tone(red, green, blue, 1)), opacity * own_opacity)
