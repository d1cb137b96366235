"""Paint laid over paint, and which of it is ink."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import shapely

from ..geometry.regions import Region, extent, islands
from .refusals import several_colours
from .shapes import FLATNESS

WHITE = 1.0
BLACK = 0.0
_AS_PAPER = 0.06  # a colour this near the paper's, in red, green and blue, does not show
_AS_INK = (
    0.21  # colours this near each other are one: a printer's black is #231f20, a web page's #333
)
_MOST_TONES = 32


class Tone(NamedTuple):
    """A colour, already multiplied by its opacity."""

    red: float
    green: float
    blue: float
    opacity: float


Layer = dict[Tone, Region]  # regions that do not overlap


def painted(region: Region, colour: list[float], opacity: float) -> Layer:
    """A region in one colour: red, green, blue and the colour's own opacity."""
    red, green, blue, own_opacity = colour
    return faded({Tone(red, green, blue, 1): region}, opacity * own_opacity)


def faded(layer: Layer, opacity: float) -> Layer:
    """The layer as a whole made see-through."""
    if opacity == 0:
        return {}
    return {Tone(*(part * opacity for part in tone)): region for tone, region in layer.items()}


def clipped(layer: Layer, window: Region) -> Layer:
    """The part of a layer that lies within a window."""
    return _gathered({tone: [region.intersection(window)] for tone, region in layer.items()})


def stacked(layers: list[Layer]) -> Layer:
    """Layers painted in order. Halving keeps a thousand shapes quick."""
    layers = [layer for layer in layers if layer]
    if len(layers) < 2:
        return layers[0] if layers else {}
    middle = len(layers) // 2
    return _over(stacked(layers[middle:]), stacked(layers[:middle]))


def covered(layer: Layer) -> Region:
    """Wherever the layer has any paint."""
    return shapely.union_all(list(layer.values()))


def ink_on(paper: float, layer: Layer) -> Region:
    """What shows on WHITE or BLACK paper, which must be all of one colour."""
    regions = []
    colours = []
    for tone, region in layer.items():
        colour = np.array(tone[:3]) + paper * (1 - tone.opacity)
        if np.abs(colour - paper).max() > _AS_PAPER:
            regions.append(region)
            colours.append(colour)
    if not regions:
        return shapely.MultiPolygon()
    ink = shapely.union_all(regions)
    hair = FLATNESS * max(extent(ink))
    seen = [
        colour
        for colour, region in zip(colours, regions, strict=True)
        if not _without_hairs(region, hair).is_empty
    ]
    if seen and np.ptp(seen, axis=0).max() > _AS_INK:
        raise several_colours()
    return _without_hairs(ink, hair)


def _over(top: Layer, bottom: Layer) -> Layer:
    pieces = defaultdict(list)
    for tone, region in bottom.items():
        for upper, cover in top.items():
            if _mixed(upper, tone) != tone:
                region = region.difference(cover)
        pieces[tone].append(region)
    for upper, region in top.items():
        if upper.opacity < 1:
            for tone, beneath in bottom.items():
                pieces[_mixed(upper, tone)].append(top[upper].intersection(beneath))
                region = region.difference(beneath)
        pieces[upper].append(region)
    layer = _gathered(pieces)
    if len(layer) > _MOST_TONES:
        raise several_colours()
    return layer


def _mixed(upper: Tone, lower: Tone) -> Tone:
    parts = zip(upper, lower, strict=True)
    return Tone(*(above + below * (1 - upper.opacity) for above, below in parts))


def _gathered(pieces: dict[Tone, list[Region]]) -> Layer:
    """One region for each tone, without the lines and points where shapes only touched."""
    layer = {}
    for tone, regions in pieces.items():
        polygons = islands(shapely.union_all(regions))
        if polygons:
            layer[tone] = shapely.MultiPolygon(polygons)
    return layer


def _without_hairs(region: Region, hair: float) -> Region:
    """Two shapes that share a curve leave slivers and cracks, as each is flattened on its own."""

    def is_wide(polygon: Region) -> bool:
        return polygon.area > hair * polygon.length / 2

    kept = []
    for island in filter(is_wide, islands(region)):
        holes = [ring for ring in island.interiors if is_wide(shapely.Polygon(ring))]
        kept.append(shapely.Polygon(island.exterior, holes))
    return shapely.MultiPolygon(kept)
