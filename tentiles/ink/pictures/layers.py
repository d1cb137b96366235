"""Paint laid over paint, and which of it is ink.

Areas are cross-sections, whose arithmetic is exact: shapely can fail where shapes share an edge.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import CrossSection
from numpy.typing import NDArray

from ...geometry.regions import Region, extent, from_section, islands
from .refusals import several_colours
from .shapes import FLATNESS

WHITE = 1.0
BLACK = 0.0
_ALIKE = 0.06  # colours this near each other, in red, green and blue, are one
_DARK = 0.21  # up to here all is black: a print shop's is #231f20, and a web page's #333
_MOST_TONES = 12  # so many will not come to one colour, and mixing them is slow


class Tone(NamedTuple):
    """A colour, already multiplied by its opacity."""

    red: float
    green: float
    blue: float
    opacity: float


Layer = dict[Tone, CrossSection]  # areas that do not overlap


def painted(area: CrossSection, colour: list[float], opacity: float) -> Layer:
    """An area in one colour: red, green, blue and the colour's own opacity."""
    red, green, blue, own_opacity = colour
    return faded({Tone(red, green, blue, 1): area}, opacity * own_opacity)


def faded(layer: Layer, opacity: float) -> Layer:
    """The layer as a whole made see-through."""
    if opacity == 0:
        return {}
    return {Tone(*(part * opacity for part in tone)): area for tone, area in layer.items()}


def clipped(layer: Layer, window: CrossSection) -> Layer:
    """The part of a layer that lies within a window."""
    return _without_empties({tone: area ^ window for tone, area in layer.items()})


def stacked(layers: list[Layer]) -> Layer:
    """Layers painted in order. Halving keeps a thousand shapes quick."""
    layers = [layer for layer in layers if layer]
    if len(layers) < 2:
        return layers[0] if layers else {}
    middle = len(layers) // 2
    return _over(stacked(layers[middle:]), stacked(layers[:middle]))


def covered(layer: Layer) -> CrossSection:
    """Wherever the layer has any paint."""
    return sum(layer.values(), CrossSection())


def shown_on(paper: float, layer: Layer) -> Layer:
    """The paint that differs from WHITE or BLACK paper."""
    return {
        tone: area
        for tone, area in layer.items()
        if np.abs(_colour_on(paper, tone) - paper).max() > _ALIKE
    }


def ink_on(paper: float, layer: Layer) -> Region:
    """What shows on the paper, which must be all of one colour."""
    shown = shown_on(paper, layer)
    ink = from_section(covered(shown))
    if ink.is_empty:
        return ink
    hair = FLATNESS * max(extent(ink))
    colours = [
        _colour_on(paper, tone) for tone, area in shown.items() if not area.offset(-hair).is_empty()
    ]
    if colours and np.max(colours) > _DARK and np.ptp(colours, axis=0).max() > _ALIKE:
        raise several_colours()
    return _without_hairs(ink, hair)


def _colour_on(paper: float, tone: Tone) -> NDArray[np.float64]:
    return np.array(tone[:3]) + paper * (1 - tone.opacity)


def _over(top: Layer, bottom: Layer) -> Layer:
    layer: Layer = defaultdict(CrossSection)
    for tone, area in bottom.items():
        for upper, cover in top.items():
            if _mixed(upper, tone) != tone:
                area = area - cover
        layer[tone] += area
    for upper, area in top.items():
        if upper.opacity < 1:
            for tone, beneath in bottom.items():
                layer[_mixed(upper, tone)] += top[upper] ^ beneath
                area = area - beneath
        layer[upper] += area
    layer = _without_empties(layer)
    if len(layer) > _MOST_TONES:
        raise several_colours()
    return layer


def _mixed(upper: Tone, lower: Tone) -> Tone:
    parts = zip(upper, lower, strict=True)
    return Tone(*(above + below * (1 - upper.opacity) for above, below in parts))


def _without_empties(layer: Layer) -> Layer:
    return {tone: area for tone, area in layer.items() if not area.is_empty()}


def _without_hairs(region: Region, hair: float) -> Region:
    """Two shapes that share a curve leave slivers and cracks, as each is flattened on its own."""

    def is_wide(polygon: Region) -> bool:
        return polygon.area > hair * polygon.length / 2

    kept = []
    for island in filter(is_wide, islands(region)):
        holes = [ring for ring in island.interiors if is_wide(shapely.Polygon(ring))]
        kept.append(shapely.Polygon(island.exterior, holes))
    return shapely.MultiPolygon(kept)
