"""An element's flat shape, by colour."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import shapely
from shapely import affinity

from ...geometry.regions import Region, scaled
from ...ink.pictures.fitting import Change

ITS_OWN = ""  # stands for the element's colour, or else the marks'


@dataclass(frozen=True)
class Ink:
    """Regions that do not overlap, each with its colour."""

    regions: tuple[tuple[str, Region], ...]
    digest: str = ""  # of a file that has more detail than the regions, for the cache's key
    change: Change | None = None  # what it took to fit it to the nozzle, if that was done

    @classmethod
    def of(cls, shape: Region | Mapping[str, Region]) -> "Ink":
        """From one region in the element's own colour, or from regions by colour."""
        return cls(tuple(shape.items()) if isinstance(shape, Mapping) else ((ITS_OWN, shape),))

    @cached_property
    def whole(self) -> Region:
        """All its colours as one region."""
        first, *others = (region for _, region in self.regions)
        return shapely.union_all([first, *others]) if others else first

    @property
    def bounds(self) -> list[float]:
        """Its left, front, right and back."""
        return shapely.total_bounds([region for _, region in self.regions]).tolist()

    @property
    def side(self) -> float:
        """The longer side of its bounds."""
        left, front, right, back = self.bounds
        return max(right - left, back - front)

    def normalised(self, side: float = 1) -> "Ink":
        """About the origin, with a longer side of some length."""
        left, front, right, back = self.bounds
        middle = (left + right) / 2, (front + back) / 2
        scale = side / self.side
        return self.changed(
            lambda region: shapely.transform(region, lambda points: (points - middle) * scale)
        )

    def changed(self, change: Callable[[Region], Region]) -> "Ink":
        """With the same change to the region of each colour."""
        regions = tuple((colour, change(region)) for colour, region in self.regions)
        return replace(self, regions=regions)

    def scaled(self, factor: float) -> "Ink":
        """Larger or smaller, about the origin."""
        return self.changed(lambda region: scaled(region, factor))

    def moved(self, x: float, y: float) -> "Ink":
        """The same ink, elsewhere."""
        return self.changed(lambda region: affinity.translate(region, x, y))

    def turned(self, degrees: float) -> "Ink":
        """Turned anticlockwise about the origin."""
        if not degrees:
            return self
        return self.changed(lambda region: affinity.rotate(region, degrees, origin=(0, 0)))

    def centred(self) -> "Ink":
        """Moved so that the middle of its bounds is the origin."""
        left, front, right, back = self.bounds
        return self.moved(-(left + right) / 2, -(front + back) / 2)
