"""Lay equal footprints out on a bed in a centred grid."""

import math
from dataclasses import dataclass

from ..design.area import Area
from ..design.printers import Printer

TOWER = (60.0, 45.0)  # PrusaSlicer's width; the depth grows as layers get thinner
_TOWER_BRIM = 4.0
_KEEP_OFF = 2.0  # from excluded areas and purge lines


@dataclass(frozen=True)
class Bed:
    area: Area  # inside the margins
    obstacles: tuple[Area, ...]
    gap: float
    tower: Area | None

    @classmethod
    def of(cls, printer: Printer, margin: float, gap: float, *, tower: bool = False) -> "Bed":
        obstacles = [area.grown(_KEEP_OFF) for area in printer.excluded + printer.purge_lines]
        place = _tower_place(printer, margin, obstacles) if tower else None
        if place:
            obstacles.append(place.grown(_TOWER_BRIM + _KEEP_OFF))
        elif tower:
            obstacles.append(printer.area)  # no room for a tower, so none for pieces that need it
        return cls(printer.area.grown(-margin), tuple(obstacles), gap, place)

    @property
    def clear_areas(self) -> list[Area]:
        """The largest rectangles that no obstacle enters."""
        areas = {self.area}
        for obstacle in self.obstacles:
            areas = {part for area in areas for part in _beside(area, obstacle)}
        return sorted(areas, key=lambda area: (-area.width * area.depth, area))[:8]

    def capacity(self, width: float, depth: float) -> int:
        return max(
            len(self._cells(area, width, depth, *self._largest(area, width, depth)))
            for area in (self.area, *self.clear_areas)
        )

    def places(self, width: float, depth: float, count: int) -> list[tuple[float, float]]:
        """Centres in reading order: on the bed's middle if they fit there, else in a clear area."""
        for area in (self.area, *self.clear_areas):
            most_columns, most_rows = self._largest(area, width, depth)
            grids = [(n, math.ceil(count / n)) for n in range(1, min(count, most_columns) + 1)]
            # Compact first, and full rows before a ragged one; of two equals, the wider.
            grids.sort(key=lambda grid: (max(grid) + 1.5 * (grid[0] * grid[1] > count), -grid[0]))
            for columns, rows in grids:
                cells = self._cells(area, width, depth, columns, rows) if rows <= most_rows else []
                if len(cells) >= count:
                    return cells[:count]
        for area in (self.area, *self.clear_areas):
            if len(cells := self._cells(area, width, depth, *self._largest(area, width, depth))) >= count:
                return cells[:count]
        raise ValueError(f"{count} pieces are more than the bed's capacity")

    def _largest(self, area: Area, width: float, depth: float) -> tuple[int, int]:
        columns = (area.width + self.gap + 1e-3) // (width + self.gap)
        return int(columns), int((area.depth + self.gap + 1e-3) // (depth + self.gap))

    def _cells(self, area: Area, width: float, depth: float, columns: int, rows: int) -> list[tuple[float, float]]:
        (x, y), footprint = area.centre, Area(-width / 2, -depth / 2, width / 2, depth / 2)
        xs = [round(x + (n - (columns - 1) / 2) * (width + self.gap), 3) for n in range(columns)]
        ys = [round(y - (n - (rows - 1) / 2) * (depth + self.gap), 3) for n in range(rows)]
        return [(x, y) for y in ys for x in xs if not any(map(footprint.moved(x, y).overlaps, self.obstacles))]


def _beside(area: Area, obstacle: Area) -> list[Area]:
    if not area.overlaps(obstacle):
        return [area]
    sides = (
        area._replace(x1=obstacle.x0),
        area._replace(x0=obstacle.x1),
        area._replace(y1=obstacle.y0),
        area._replace(y0=obstacle.y1),
    )
    return [side for side in sides if side.width > 0 and side.depth > 0]


def _tower_place(printer: Printer, margin: float, obstacles: list[Area]) -> Area | None:
    """Where the maker's presets put it, else the first free corner, from the back right."""
    room, (width, depth) = printer.area.grown(-margin - _TOWER_BRIM), TOWER
    corners = [(x, y) for y in (room.y1 - depth, room.y0) for x in (room.x1 - width, room.x0)]
    if room.width < width or room.depth < depth:
        return None
    places = (Area(x, y, x + width, y + depth) for x, y in ([printer.tower] if printer.tower else []) + corners)
    return next((p for p in places if not any(map(p.grown(_TOWER_BRIM).overlaps, obstacles))), None)
