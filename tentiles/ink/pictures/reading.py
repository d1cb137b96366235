"""Which of a picture's paint is the mark, and what may surprise in that."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import CrossSection

from ...colours import contrast
from ...geometry.regions import Region, extent, from_section, islands
from .effort import hair_of, require_few_corners
from .layers import BLACK, WHITE, Colour, Paint, Tone, covered, names_in
from .refusals import SHOWS_NOTHING, ColoursError, Ink, PictureError, named
from .shapes import FLATNESS

_ALIKE = 0.06  # colours this near each other, in red, green and blue, are one
_BLACKISH = 0.21  # up to here all is black: a print shop's is #231f20, and a web page's #333
_WHITISH = 0.85  # and from here all is white: #d9d9d9
_DARK_CONTRAST = 3  # with white: #959595, pure red and all that is darker
_WHOLE = 0.999  # of an area
_SMALLEST_DETAIL = 10  # hairs across
_BURIED = 0.6  # of a detail's outline: with so much inside the ink, its shape is lost
_PROBES = np.linspace(0, 1, 64, endpoint=False)  # along an outline

_SPAN = 0.95  # of the page's width and height, that a backdrop reaches across
_DARK_RIM = 0.75  # of a backdrop's outline: an icon may touch the rest
_RIM = 0.005  # of a backdrop's size: how far within its outline that is looked at
_MORE_THAN_A_FRAME = 0.3  # of a backdrop, that is dark and joined to its outline


class Remark(NamedTuple):
    """A notice, with {} for the picture's name, and the inks that may do better."""

    text: str
    cures: tuple[Ink, ...] = ()


@dataclass(frozen=True)
class Reading:
    """One way to make a mark of a picture."""

    ink: Region
    tones: frozenset[Tone]  # of the mark, on the page or beyond it
    remarks: tuple[Remark, ...] = ()


def read(paint: Paint, frame: Region, ink: Ink) -> Reading:
    """The mark in the paint on a page. Tones that are only beyond the page have an empty area.

    `frame` is the page, and is empty if the drawing has none.
    """
    plain = _in_one_colour(paint, frame)
    dark = plain or _dark_colours(paint, frame)
    light = _on_backdrop(paint, frame, dark) if dark else None
    colours = [] if plain else names_in(_mixed_colours(paint))
    chosen = _chosen(ink, plain, dark, light, colours)
    if ink == "auto" and light:
        text = "The backdrop of {} fills its page, so it prints with the drawing cut out of it."
        return replace(chosen, remarks=(Remark(text, ("light",)), *chosen.remarks))
    return chosen


def read_black_and_white(paint: Paint, frame: Region, ink: Ink, colours: list[str]) -> Reading:
    """As `read`, for a picture with too many `colours` to mix, repainted by `black_or_white`."""
    dark = _dark_colours(paint, frame)
    light = _on_backdrop(paint, frame, dark) if dark else None
    chosen = _chosen(ink, None, dark, light, colours)
    text = "There are many colours in {}. Dark ones run together, and so do light ones."
    return replace(chosen, remarks=(Remark(f"{text} Check the preview."),))


def black_or_white(solid: Tone) -> Tone:
    """Black for a dark colour, and white for a light one."""
    shade = BLACK if _is_dark(solid) else WHITE
    return Tone(shade, shade, shade, 1)


def coloured(paint: Paint) -> Paint:
    """The paint that is not white, or nearly so, on white paper."""
    return {tone: area for tone, area in paint.items() if not _is_whitish(tone)}


def _chosen(
    ink: Ink, plain: Reading | None, dark: Reading | None, light: Reading | None, colours: list[str]
) -> Reading:
    chosen = {"auto": plain, "dark": dark, "light": light or dark}[ink]
    if chosen is None:
        tried: dict[Ink, Reading | None] = {"light": light, "dark": dark}
        raise ColoursError(colours, tuple(name for name, reading in tried.items() if reading))
    return chosen


def _in_one_colour(paint: Paint, frame: Region) -> Reading | None:
    """Near white is white only where it would be a second colour: alone, it is the ink."""
    for whitens in (False, True):
        seen = {tone: _whitened(tone) if whitens else tone for tone in paint}
        for paper in (WHITE, BLACK):  # a white icon is made for a dark screen
            shown = {tone: area for tone, area in paint.items() if _shows(seen[tone], paper)}
            if not _are_one([seen[tone].on(paper) for tone in _wide(shown)]):
                break
            reading = _reading(shown)
            if paper == BLACK and (reading.ink.is_empty or _fills(reading.ink, frame)):
                raise PictureError(SHOWS_NOTHING)
            if not reading.ink.is_empty:
                return reading
    return None


def _dark_colours(paint: Paint, frame: Region) -> Reading | None:
    dark = {tone: area for tone, area in paint.items() if _is_dark(tone)}
    reading = _reading(dark)
    if reading.ink.is_empty or _fills(reading.ink, frame):
        return None
    lost = _wide({tone: area for tone, area in coloured(paint).items() if tone not in dark})
    if not lost:
        return reading
    text = f"What is light in {{}} ({named(names_in(lost))}) is left out of the mark."
    remark = Remark(f"{text} To keep it, paint it black in a drawing program.")
    return replace(reading, remarks=(*reading.remarks, remark))


def _on_backdrop(paint: Paint, frame: Region, dark: Reading) -> Reading | None:
    """What the dark ink leaves bare, if that ink is a backdrop."""
    backdrop = dark.ink.convex_hull
    if frame.is_empty or not _is_backdrop(backdrop, dark.ink, paint, frame):
        return None
    bare = islands(frame.difference(dark.ink))
    within = [own for own in bare if own.intersection(backdrop).area > own.area / 2]
    ink = _without_hairs(shapely.MultiPolygon(within), hair_of(covered(paint)))
    if ink.is_empty:
        return None
    remarks = _buried_details({tone: paint[tone] for tone in paint if tone in dark.tones}, dark.ink)
    return Reading(ink, frozenset(paint) - dark.tones, tuple(remarks))


def _is_backdrop(outline: Region, dark: Region, paint: Paint, frame: Region) -> bool:
    """A convex shape from edge to edge of the page, with a drawing on it.

    A black icon may be a disc or a rounded square with holes. So holes count as a drawing only in
    a backdrop that is the whole page, and in any other the drawing must be painted.
    """
    if (np.array(extent(outline)) < _SPAN * np.array(extent(frame))).any():
        return False
    rim = outline.buffer(-_RIM * min(extent(outline))).boundary
    dark_rim = rim.intersection(dark).length / rim.length
    joined = sum(island.area for island in islands(dark) if island.intersects(rim))
    if dark_rim < _DARK_RIM or joined < _MORE_THAN_A_FRAME * outline.area:
        return False
    is_painted = from_section(covered(paint)).intersection(outline).area > _WHOLE * outline.area
    is_stencil = _fills(outline, frame) and dark_rim > _WHOLE and joined > outline.area / 2
    return bool(is_painted or is_stencil)


def _reading(shown: Paint) -> Reading:
    area = covered(shown)
    require_few_corners(area)
    ink = from_section(area)
    if ink.is_empty:
        return Reading(ink, frozenset(shown))
    ink = _without_hairs(ink, FLATNESS * max(extent(ink)))
    return Reading(ink, frozenset(shown), tuple(_buried_details(shown, ink)))


def _buried_details(shown: Paint, ink: Region) -> Iterator[Remark]:
    """About shapes that only their shade sets off from the ink around them."""
    shades = _shades(coloured(shown))
    if len(shades) < 2 or ink.is_empty:
        return
    hair = FLATNESS * max(extent(ink))
    edge = ink.boundary
    shapely.prepare(edge)

    def is_buried(shape: Region) -> bool:
        probes = shapely.line_interpolate_point(shape.exterior, _PROBES, normalized=True)
        return bool(np.mean(~shapely.dwithin(edge, probes, hair)) >= _BURIED)

    def has_buried_shape(area: CrossSection) -> bool:
        shapes = islands(from_section(area))
        return any(_is_wide(own, _SMALLEST_DETAIL * hair) and is_buried(own) for own in shapes)

    buried = {tone: area for tone, area in shades.items() if has_buried_shape(area)}
    if buried:
        yield Remark(
            f"A detail of {{}} ({named(names_in(buried))}) is dark on dark, and vanishes in the "
            "mark. To keep it, paint it white in a drawing program."
        )


def _shades(paint: Paint) -> Paint:
    """The paint, with tones that look alike under the first of them."""
    shades: Paint = {}
    for tone, area in paint.items():
        alike = (own for own in shades if _are_alike([own.on(WHITE), tone.on(WHITE)]))
        shade = next(alike, tone)
        shades[shade] = shades.get(shade, CrossSection()) + area
    return shades


def _mixed_colours(paint: Paint) -> Paint:
    """Those that stand in the way of one mark: on white paper, or else on black."""
    return _wide(coloured(paint)) or paint


def _shows(tone: Tone, paper: float) -> bool:
    return not _are_alike([tone.on(paper), np.full(3, paper)])


def _are_alike(colours: Iterable[Colour]) -> bool:
    return bool(np.ptp(list(colours), axis=0).max() <= _ALIKE)


def _are_one(colours: list[Colour]) -> bool:
    return not colours or float(np.max(colours)) <= _BLACKISH or _are_alike(colours)


def _is_whitish(tone: Tone) -> bool:
    return bool(tone.on(WHITE).min() >= _WHITISH)


def _whitened(tone: Tone) -> Tone:
    return Tone(*[tone.opacity] * 4) if _is_whitish(tone) else tone


def _is_dark(tone: Tone) -> bool:
    red, green, blue = tone.on(WHITE)
    return contrast(Tone(red, green, blue, 1).name, "white") >= _DARK_CONTRAST


def _fills(ink: Region, frame: Region) -> bool:
    return bool(0 < _WHOLE * frame.area < ink.area)


def _wide(paint: Paint) -> Paint:
    """Without the tones that show only as hairs beside the others."""
    paint = {tone: area for tone, area in paint.items() if not area.is_empty()}
    if len(paint) < 2:
        return paint
    for area in paint.values():
        require_few_corners(area)
    hair = hair_of(covered(paint))
    return {tone: area for tone, area in paint.items() if not area.offset(-hair).is_empty()}


def _is_wide(polygon: Region, width: float) -> bool:
    return bool(polygon.area > width * polygon.length / 2)


def _without_hairs(region: Region, hair: float) -> Region:
    """Two shapes that share a curve leave slivers and cracks, as each is flattened on its own."""
    kept = []
    for island in islands(region):
        if _is_wide(island, hair):
            holes = [ring for ring in island.interiors if _is_wide(shapely.Polygon(ring), hair)]
            kept.append(shapely.Polygon(island.exterior, holes))
    return shapely.MultiPolygon(kept)
