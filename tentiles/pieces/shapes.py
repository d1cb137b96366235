"""The shapes that a piece can be asked to have. outline.py has their exact geometry."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

import shapely

from ..errors import curable, quoted
from ..geometry.regions import Region, centred, extent, holes, islands, scaled
from ..ink.pictures.load import file_name_of
from ..kinds import PATH, Length
from .checked import read_fields
from .elements.pen import Pen
from .elements.picture import EARLIER, silhouette_at
from .faces.printable import whereabouts
from .outline import Disc, Freeform, Outline, Regular, RoundedRectangle

_SIZE = Length(4, 200)
_LEAST_KEPT = 0.9  # of a drawing's area, once its corners are rounded
_SMOOTH = 0.02  # mm between a drawing and its polygon
_MOST_CORNERS = 1500
_LONGEST_LOST = 0.2  # of a drawing's size: a shorter thin part is only a tip, or a whisker
_LARGEST_FILLED = 0.15  # of a piece's area
_WIDEST_LINE = 0.12  # of a drawing's size


class Rounding(NamedTuple):
    """How round a piece's corners are, in millimetres."""

    radius: float  # as the design has it, or as suits the size
    least: float  # that a drawn outline needs for its chamfer, or more if the design asks


@dataclass(frozen=True)
class Shape(ABC):
    """A piece as seen from above. `size` is in millimetres."""

    size: float

    breadth_share: ClassVar[float] = 1
    adjective: ClassVar[str]

    def __post_init__(self) -> None:
        read_fields(self, size=_SIZE.read)

    @abstractmethod
    def outline(self, rounding: Rounding, pen: Pen) -> Outline:
        """The exact outline."""

    @property
    def breadth(self) -> float:
        """About the diameter of the largest circle in it, by which a piece's details are sized."""
        return self.size * self.breadth_share

    def resized(self, size: float) -> Self:
        """The same shape in another size."""
        return replace(self, size=size)

    @property
    def written_size(self) -> str:
        """The size as a flag or a table has it."""
        return f"{self.size:g}"

    def measures(self, height: float) -> str:
        """Such as "25 x 4.1 mm round"."""
        return f"{self.size:g} x {height:g} mm {self.adjective}"

    def with_paths(self, change: Callable[[str], str]) -> Self:
        """The same shape, with `change` applied to the path of any file that it names."""
        return self


@dataclass(frozen=True)
class Rectangle(Shape):
    """A square, or with a depth an oblong."""

    depth: float | None = None

    adjective = "rectangular"

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, depth=_SIZE.read)

    @property
    def sides(self) -> tuple[float, float]:
        """The width and the depth."""
        return self.size, self.depth or self.size

    def outline(self, rounding: Rounding, pen: Pen) -> Outline:
        return RoundedRectangle(*self.sides, radius=rounding.radius)

    @property
    def breadth(self) -> float:
        return min(self.sides)

    def resized(self, size: float) -> Self:
        return replace(self, size=size, depth=self.depth and round(self.depth * size / self.size))

    @property
    def written_size(self) -> str:
        return "x".join(f"{side:g}" for side in dict.fromkeys(self.sides))

    def measures(self, height: float) -> str:
        return "{:g} x {:g} x {:g} mm".format(*self.sides, height)


class Circle(Shape):
    """A disc. Its size is its diameter."""

    adjective = "round"

    def outline(self, rounding: Rounding, pen: Pen) -> Outline:
        return Disc(self.size)


class Hexagon(Shape):
    """A hexagon with a corner at the top. Its size is its width across the flats."""

    adjective = "hexagonal"

    def outline(self, rounding: Rounding, pen: Pen) -> Outline:
        return Regular.centred(6, self.size / 2, rounding.radius)


class Triangle(Shape):
    """A triangle with a corner at the top. Its size is the length of a side."""

    breadth_share = 1 / math.sqrt(3)
    adjective = "triangular"

    def outline(self, rounding: Rounding, pen: Pen) -> Outline:
        return Regular.centred(3, self.size / (2 * math.sqrt(3)), rounding.radius)


@dataclass(frozen=True)
class Silhouette(Shape):
    """The outline of a picture. Its size is its longer side."""

    path: str

    breadth_share = 0.7
    adjective = "shaped"

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, path=PATH.read)

    def outline(self, rounding: Rounding, pen: Pen) -> Outline:
        ink = silhouette_at(self.path, "shape", pen)
        ink = scaled(ink, self.size / max(extent(ink)))
        filled = shapely.union_all([shapely.Polygon(island.exterior) for island in islands(ink)])
        rounded = filled.buffer(-rounding.least).buffer(rounding.least, quad_segs=4)
        parts = islands(rounded.simplify(_SMOOTH))
        name = f"the drawing {quoted(file_name_of(self.path))}"
        if len(parts) != 1 or parts[0].area < _LEAST_KEPT * filled.area:
            cause = f"{name} is in several parts, or too thin in places to be one piece"
            raise curable("shape", cause, "Use a drawing of one solid shape, or a larger size")
        if EARLIER not in pen.earlier_ways:
            self._require_as_drawn(name, ink, parts[0], rounding)
        if len(parts[0].exterior.coords) > _MOST_CORNERS:
            raise curable("shape", f"{name} is too intricate for an outline", "Use a plainer one")
        whole = shapely.Polygon(parts[0].exterior)
        return Freeform(centred(scaled(whole, self.size / max(extent(whole)))))

    def _require_as_drawn(self, name: str, ink: Region, piece: Region, rounding: Rounding) -> None:
        """Refuse to drop a limb, or to fill a hole that makes the shape what it is.

        A small hole is a detail, such as an eye. One within a thin line is the shape's inside.
        """
        reach = max(3 * rounding.least, _LONGEST_LOST * self.size)
        for limb in islands(ink.difference(piece.buffer(reach))):
            cause = f"{name} has a part {whereabouts(limb, ink)} that is too thin for a piece"
            raise curable("shape", cause, "Draw that part wider, or use a larger size")
        is_line = ink.buffer(-_WIDEST_LINE * self.size / 2).area < ink.area / 10
        for hole in holes(ink):
            if hole.area > _LARGEST_FILLED * piece.area and not is_line:
                cause = (
                    f"{name} has a hole {whereabouts(hole, ink)}, and a piece's outline has none"
                )
                raise curable("shape", cause, "Fill it in, and give --hole for a round one")

    def with_paths(self, change: Callable[[str], str]) -> Self:
        return replace(self, path=change(self.path))


def shape_called(name: str, size: float, depth: float | None = None) -> Shape:
    """The shape that a design or a table names: by a word, or by the path of a picture."""
    if name == "square":
        return Rectangle(size, depth)
    by_word: dict[str, Callable[[float], Shape]] = {
        "circle": Circle,
        "hexagon": Hexagon,
        "triangle": Triangle,
    }
    return by_word[name](size) if name in by_word else Silhouette(size, name)
