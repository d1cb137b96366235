"""Paint laid over paint.

Areas are cross-sections, whose arithmetic is exact: shapely can fail where shapes share an edge.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np
from manifold3d import CrossSection
from numpy.typing import NDArray

from .effort import Effort
from .refusals import ColoursError, PictureError

WHITE = 1.0
BLACK = 0.0
_MOST_TONES = 12  # so many will not come to one colour, and mixing them is slow

Colour = NDArray[np.float64]  # red, green and blue
Key = TypeVar("Key")


class Tone(NamedTuple):
    """A colour, already multiplied by its opacity."""

    red: float
    green: float
    blue: float
    opacity: float

    def on(self, paper: float) -> Colour:
        """How it looks on WHITE or BLACK paper."""
        return np.array(self[:3]) + paper * (1 - self.opacity)

    @property
    def name(self) -> str:
        """As a drawing program shows it."""
        digits = "".join(f"{round(255 * part / self.opacity):02x}" for part in self[:3])
        return f"#{digits} at {self.opacity:.0%}".removesuffix(" at 100%")


Paint = dict[Tone, CrossSection]  # areas that do not overlap


@dataclass(frozen=True)
class Layer:
    """Paint, and where there is something that cannot be drawn, by the refusal that it earns.

    Such a doubt hides nothing, but is clipped and covered as paint is, and so may come to nothing.
    """

    paint: Paint = field(default_factory=dict)
    doubts: dict[str, CrossSection] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.paint or self.doubts)

    @property
    def areas(self) -> list[CrossSection]:
        """Those of its paint and of its doubts."""
        return [*self.paint.values(), *self.doubts.values()]


def painted(area: CrossSection, solid: Tone, opacity: float) -> Layer:
    """An area in one colour."""
    return faded(Layer({solid: area}), opacity)


def doubted(area: CrossSection, refusal: PictureError) -> Layer:
    """An area where something cannot be drawn. If any of it stays in sight, that is the refusal."""
    return Layer(doubts=_without_empties({str(refusal): area}))


def faded(layer: Layer, opacity: float) -> Layer:
    """The layer as a whole made see-through."""
    if opacity == 0:
        return Layer()
    paint = {Tone(*(part * opacity for part in tone)): area for tone, area in layer.paint.items()}
    return Layer({tone: area for tone, area in paint.items() if tone.opacity}, layer.doubts)


def clipped(layer: Layer, window: CrossSection, effort: Effort) -> Layer:
    """The part of a layer that lies within a window."""
    effort.allow_areas([*layer.areas, window])
    paint = {tone: area ^ window for tone, area in layer.paint.items()}
    doubts = {refusal: area ^ window for refusal, area in layer.doubts.items()}
    return Layer(_without_empties(paint), _without_empties(doubts))


def stacked(layers: list[Layer], effort: Effort) -> Layer:
    """Layers painted in order. Halving keeps a thousand shapes quick."""
    layers = [layer for layer in layers if layer]
    if len(layers) < 2:
        return layers[0] if layers else Layer()
    middle = len(layers) // 2
    top = stacked(layers[middle:], effort)
    bottom = stacked(layers[:middle], effort)
    effort.allow_areas(top.areas + bottom.areas)
    return Layer(_over(top.paint, bottom.paint), _doubts_left(top, bottom))


def covered(paint: Paint) -> CrossSection:
    """Wherever there is any of the paint."""
    return sum(paint.values(), CrossSection())


def reach(layer: Layer) -> CrossSection:
    """Wherever the layer has paint or a doubt."""
    return sum(layer.areas, CrossSection())


def names_in(paint: Paint) -> list[str]:
    """Of its tones, from the one that covers most."""
    tones = sorted(paint, key=lambda tone: -paint[tone].area())
    return [tone.name for tone in tones]


def _over(top: Paint, bottom: Paint) -> Paint:
    paint: Paint = defaultdict(CrossSection)
    for tone, area in bottom.items():
        for upper, cover in top.items():
            if _mixed(upper, tone) != tone:
                area = area - cover
        paint[tone] += area
    for upper, area in top.items():
        if upper.opacity < 1:
            for tone, beneath in bottom.items():
                paint[_mixed(upper, tone)] += top[upper] ^ beneath
                area = area - beneath
        paint[upper] += area
    paint = _without_empties(paint)
    if len(paint) > _MOST_TONES:
        raise ColoursError(names_in(paint))
    return paint


def _doubts_left(top: Layer, bottom: Layer) -> dict[str, CrossSection]:
    if not bottom.doubts:
        return top.doubts
    opaque = covered({tone: area for tone, area in top.paint.items() if tone.opacity == 1})
    doubts = {refusal: area - opaque for refusal, area in bottom.doubts.items()}
    for refusal, area in top.doubts.items():
        doubts[refusal] = doubts.get(refusal, CrossSection()) + area
    return _without_empties(doubts)


def _mixed(upper: Tone, lower: Tone) -> Tone:
    parts = zip(upper, lower, strict=True)
    return Tone(*(above + below * (1 - upper.opacity) for above, below in parts))


def _without_empties(areas: dict[Key, CrossSection]) -> dict[Key, CrossSection]:
    return {key: area for key, area in areas.items() if not area.is_empty()}
