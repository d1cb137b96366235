"""Lay equal footprints out on a bed in a centred grid."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, product

from .area import Area, Point
from .bed import SLACK, Bed

_KEEP_OFF = 2.0  # mm from excluded areas, purge lines and the tower's brim
_TOWER_WIDTH = 60.0  # PrusaSlicer's
_TOWER_BRIM = 4.0
NESTED_ROWS = math.sqrt(3) / 2  # from row to row, over from piece to piece
_MOST_AREAS = 8
_MOST_AREAS_UNDER_WAY = 256  # a bed with many obstacles would have thousands
_CORNER_ANGLES = (45, 35, 55, 25, 65)  # degrees: the diagonals of the rectangles in a round bed


@dataclass(frozen=True)
class Room:
    """The part of a bed that pieces may use, and the space to leave between them."""

    bed: Bed
    margin: float
    gap: float
    tower: Area | None = None
    is_nested: bool = False  # whether rows interlock, as discs and hexagons can

    def with_tower(self, usual_place: Point | None, depth: float) -> "Room":
        """Less the space for a wipe tower: at its usual place, or else in a free corner."""
        for tower in self._tower_places(usual_place, depth):
            with_brim = tower.grown(_TOWER_BRIM)
            if self.bed.misfit(with_brim, keep_off=_KEEP_OFF) is None:
                return replace(self._without(with_brim), tower=tower)
        return self._without(self.bed.area)  # no room for a tower, so none for what needs one

    @cached_property
    def clear_areas(self) -> list[Area]:
        """The largest rectangles that no obstacle enters, the largest first."""
        areas = self._rectangles
        for obstacle in self.bed.excluded + self.bed.purge_lines:
            sides = {side for area in areas for side in area.beside(obstacle.grown(_KEEP_OFF))}
            areas = _largest_first(sides)[:_MOST_AREAS_UNDER_WAY]
        return _largest_first(areas)[:_MOST_AREAS]

    def holds(self, width: float, depth: float) -> bool:
        """Whether one piece of this size fits."""
        is_clear = any(width <= area.width and depth <= area.depth for area in self.clear_areas)
        return is_clear or self.capacity(width, depth) > 0

    def capacity(self, width: float, depth: float) -> int:
        """How many pieces of this size fit."""
        return max(len(self._all_cells(area, width, depth)) for area in self._areas)

    def places(self, width: float, depth: float, count: int) -> list[Point]:
        """Centres in reading order: on the bed's middle if they fit there, else in a clear area."""
        layouts = (
            cells[:count] for cells in self._layouts(width, depth, count) if len(cells) >= count
        )
        first = next(layouts, None)
        if first is None:
            raise ValueError(f"{count} pieces are more than the bed's capacity")
        footprint = Area.centred(width, depth)
        for layout in chain([first], layouts):
            if self.may_be_centred([footprint.moved(*place) for place in layout]):
                return layout
        return first

    def _layouts(self, width: float, depth: float, count: int) -> Iterator[list[Point]]:
        """The best first. The last ones stand on the bed's middle, round whatever is in the way."""
        for area in self._areas:
            for columns, rows in _grids(count, *self._largest_grid(area, width, depth)):
                yield self._cells(area, width, depth, columns, rows)
        if self.tower:
            most_columns, most_rows = self._largest_grid(self._inside, width, depth)
            for grid in sorted(
                product(range(most_columns + 1), range(most_rows + 1)), key=math.prod
            ):
                if math.prod(grid) >= count:
                    yield self._cells(self._inside, width, depth, *grid)
        for area in self._areas:
            yield self._all_cells(area, width, depth)

    def may_be_centred(self, footprints: Sequence[Area]) -> bool:
        """Whether pieces stay off the tower when PrusaSlicer moves them to the bed's middle."""
        if self.tower is None:
            return True
        x, y = Area.around_all(footprints).centre
        middle_x, middle_y = self.bed.area.centre
        tower = self.tower.grown(_TOWER_BRIM).moved(x - middle_x, y - middle_y)
        return not any(map(tower.overlaps, footprints))

    @property
    def _inside(self) -> Area:
        return self.bed.area.grown(-self.margin)

    @cached_property
    def _rectangles(self) -> list[Area]:
        """Large rectangles inside the margin, obstacles aside."""
        if not self.bed.shape:
            return [self._inside]
        return [self._largest_rectangle(math.radians(angle)) for angle in _CORNER_ANGLES]

    def _largest_rectangle(self, angle: float) -> Area:
        """On the bed's middle, with its diagonal at this angle."""
        bare = replace(self.bed, excluded=(), purge_lines=())
        unit = Area.centred(math.cos(angle), math.sin(angle))

        def scaled(diagonal: int) -> Area:
            return Area(*(diagonal * edge for edge in unit)).moved(*bare.area.centre)

        def is_too_large(diagonal: int) -> bool:
            return bare.misfit(scaled(diagonal), margin=self.margin + SLACK) is not None

        diagonals = range(1, math.ceil(math.hypot(*bare.size)))
        return scaled(bisect_left(diagonals, True, key=is_too_large))

    @property
    def _areas(self) -> list[Area]:
        return [self._inside, *self.clear_areas]

    def _without(self, area: Area) -> "Room":
        return replace(self, bed=replace(self.bed, excluded=(*self.bed.excluded, area)))

    def _tower_places(self, usual_place: Point | None, depth: float) -> list[Area]:
        """The usual place, then the corners from the back right: the bed's, then clear areas'."""
        corners = [usual_place] if usual_place else []
        for area in (self._rectangles[0], *self.clear_areas):
            inside = area.grown(-_TOWER_BRIM)
            if inside.width >= _TOWER_WIDTH and inside.depth >= depth:
                for y in (inside.y1 - depth, inside.y0):
                    corners += [(inside.x1 - _TOWER_WIDTH, y), (inside.x0, y)]
        return [Area(x, y, x + _TOWER_WIDTH, y + depth) for x, y in corners]

    def _largest_grid(self, area: Area, width: float, depth: float) -> tuple[int, int]:
        columns = (area.width + self.gap + SLACK) // (width + self.gap)
        pitch = self._row_pitch(width, depth)
        rows = (area.depth - depth + pitch + SLACK) // pitch
        return int(columns), int(rows)

    def _row_pitch(self, width: float, depth: float) -> float:
        return NESTED_ROWS * (width + self.gap) if self.is_nested else depth + self.gap

    def _all_cells(self, area: Area, width: float, depth: float) -> list[Point]:
        return self._cells(area, width, depth, *self._largest_grid(area, width, depth))

    def _cells(
        self, area: Area, width: float, depth: float, columns: int, rows: int
    ) -> list[Point]:
        """The places of a grid on the area's middle at which a piece fits."""
        middle_x, middle_y = area.centre
        pitch = width + self.gap
        across = [_steps(columns, pitch)] * 2  # of the even rows and of the odd ones
        if self.is_nested and rows > 1:
            across[1] = _steps(columns - 1, pitch)
            if columns * pitch - self.gap + pitch / 2 <= area.width:  # the odd ones are full too
                across = [[step + shift for step in across[0]] for shift in (-pitch / 4, pitch / 4)]
        places = [
            (round(middle_x + step, 3), round(middle_y - down, 3))
            for row, down in enumerate(_steps(rows, self._row_pitch(width, depth)))
            for step in across[row % 2]
        ]
        footprint = Area.centred(width, depth)
        return [place for place in places if self.fits(footprint.moved(*place))]

    def fits(self, footprint: Area) -> bool:
        """Whether a piece may stand there."""
        return self.bed.misfit(footprint, margin=self.margin, keep_off=_KEEP_OFF) is None


def _largest_first(areas: Iterable[Area]) -> list[Area]:
    return sorted(areas, key=lambda area: (-area.width * area.depth, area))


def _steps(count: int, pitch: float) -> list[float]:
    return [(index - (count - 1) / 2) * pitch for index in range(count)]


def _grids(count: int, most_columns: int, most_rows: int) -> list[tuple[int, int]]:
    """Compact grids first, and full rows before a ragged one; of two equals, the wider."""

    def awkwardness(grid: tuple[int, int]) -> tuple[float, int]:
        columns, rows = grid
        raggedness = 1.5 if columns * rows > count else 0
        return max(grid) + raggedness, -columns

    widths = range(1, min(count, most_columns) + 1)
    grids = [(columns, math.ceil(count / columns)) for columns in widths]
    return sorted((grid for grid in grids if grid[1] <= most_rows), key=awkwardness)
