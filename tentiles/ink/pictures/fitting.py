"""Mend a picture at its printed size, so that the nozzle can print what the preview shows.

A thin line is widened, a small dot enlarged and a pinhole filled. Specks and hair-fine tips go.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import shapely

from ...geometry.regions import Region, holes, islands, thin_strokes

_MOST_ROUNDS = 5
_MARGIN = 0.03  # mm, for the rounding of outlines that follows
_BETWEEN_COLOURS = 0.04  # mm that a colour loses where it lies beside others
_TOUCH = 0.015  # mm
_LONGEST_TIP = 2.7  # widths: a shorter thin part is a corner or a pinch, and prints
_LONGEST_DOT = 4  # nozzles
_LONGEST_OVAL = 8
_EVEN = 0.85  # of the area that an island would have if it did not taper
_NOTHING = shapely.MultiPolygon()


class Change(NamedTuple):
    """What fitting did to a picture, in shares of its area."""

    moved: float  # all that differs
    lost: float  # what has gone or been filled in, and not just been made wider or narrower


class Fitter:
    """Fits pictures to one nozzle.

    With `gaps_print`, there is plastic round the marks too. With `side_by_side`, several colours
    share their layers. Otherwise each also lies under the darker ones, and may show only a sliver.
    """

    def __init__(self, nozzle: float, *, gaps_print: bool, side_by_side: bool) -> None:
        self.nozzle = nozzle
        spare = _BETWEEN_COLOURS if side_by_side else 0
        self.width = nozzle + (_MARGIN if gaps_print else _MARGIN / 3) + spare
        self.dot = (
            max(1.8 * nozzle, nozzle + 0.22) + _MARGIN + spare
        )  # slicers keep one that is so wide
        self.gaps_print = gaps_print
        self.side_by_side = side_by_side

    def fitted(self, regions: Mapping[str, Region]) -> dict[str, Region]:
        """Regions by colour, the darkest first, as it has the right of way. None ends up empty."""
        if not self.side_by_side:
            return self._as_terraces(regions)
        fitted = self._as_parts(regions, {})
        if any(region.is_empty for region in fitted.values()):
            fitted = self._as_parts(regions, self._dots_for(regions, fitted))
        return self._without_cracks(fitted)

    def change(self, drawn: Mapping[str, Region], fitted: Mapping[str, Region]) -> Change:
        """How far the fitted regions are from those that were drawn."""
        area = sum(region.area for region in fitted.values())
        differences = {colour: drawn[colour] ^ fitted[colour] for colour in drawn}
        moved = sum(difference.area for difference in differences.values()) / area
        if moved < 0.15:
            return Change(moved, 0)
        lost = 0.0
        for colour, difference in differences.items():
            blurred = _grown(_grown(fitted[colour], self.width / 4), -self.width / 4)
            near_an_edge = _grown(blurred.boundary, 0.75 * self.width)
            lost += difference.difference(near_an_edge).area
        return Change(moved, lost / area)

    def _as_terraces(self, regions: Mapping[str, Region]) -> dict[str, Region]:
        above = _NOTHING
        fitted = {}
        for colour, region in regions.items():
            above = _grown(above, _BETWEEN_COLOURS / 2)  # a terrace has a ledge round the next
            terrace = self._mended(above | region)
            seen = _grown(_grown(terrace - above, -_TOUCH), 2 * _TOUCH) if above else terrace
            fitted[colour] = seen or self._dot_in(region)
            above = terrace | above if seen else terrace | above | fitted[colour]
        return fitted

    def _as_parts(
        self, regions: Mapping[str, Region], dots: Mapping[str, Region]
    ) -> dict[str, Region]:
        taken = shapely.union_all([_NOTHING, *dots.values()])
        fitted = {}
        for colour, region in regions.items():
            if taken:
                region = self._mended(_opened(region - taken, self.width / 4))
                region = self._printable_part_of(region - taken)
            else:
                region = self._mended(region)
            fitted[colour] = region | dots[colour] if colour in dots else region
            taken = taken | region
        return fitted

    def _dot_in(self, region: Region) -> Region:
        middle = shapely.get_point(shapely.maximum_inscribed_circle(region, 0.01), 0)
        return middle.buffer(self.dot / 2, quad_segs=4)

    def _dots_for(
        self, regions: Mapping[str, Region], fitted: Mapping[str, Region]
    ) -> dict[str, Region]:
        """A dot for each colour where it is widest, clear of the other dots."""
        dots: dict[str, Region] = {}
        for colour in sorted(regions, key=lambda colour: fitted[colour].area):
            others = _grown(shapely.union_all([_NOTHING, *dots.values()]), self.dot / 2)
            free = (regions[colour] - others) or _grown(others, self.dot) - others
            dots[colour] = self._dot_in(free)
        return dots

    def _mended(self, region: Region) -> Region:
        region = self._with_wide_holes(self._without_specks(region))
        if region.is_empty:
            return region
        if self.gaps_print:
            region = region - self._widened(self._thin_gaps(region), finest=self.width / 3)
        thin = self._thin_parts(region)
        if thin.parts:
            region = region | self._widened(thin, finest=0)
        region = self._with_large_dots(_opened(region, self.width / 3))
        return self._settled(self._with_wide_holes(_sealed(region)))

    def _settled(self, region: Region) -> Region:
        """Each mending can leave a thin place beside it. This only adds, so it comes to an end."""
        for _ in range(_MOST_ROUNDS):
            strokes = thin_strokes(region, self.width - _MARGIN / 3)
            gaps = self._thin_gaps(region).parts if self.gaps_print else []
            if not (strokes or gaps):
                break
            patches = [_grown(part, 2 * _TOUCH) for part in (*strokes, *gaps)]
            region = self._with_wide_holes(_sealed(shapely.union_all([region, *patches])))
        return region

    def _thin_parts(self, region: Region) -> "_Thin":
        """What a disc of the nozzle's width cannot reach, apart from ordinary corners."""
        reached = _grown(_grown(region, -self.width / 2 + _TOUCH / 2), self.width / 2 + _TOUCH)
        parts = np.array(islands(region - reached), dtype=object)
        lengths = shapely.length(parts) / 2
        is_thin = lengths > _LONGEST_TIP * self.width
        small = [island for island in islands(region) if island.area < 12 * self.width**2]
        on_small = shapely.intersects(shapely.MultiPolygon(small), parts)
        is_thin |= on_small & (shapely.area(parts) > self.width**2 / 8)
        return _Thin(list(parts[is_thin]), reached)

    def _thin_gaps(self, region: Region) -> "_Thin":
        around = region.envelope.buffer(2 * self.width, join_style="mitre")
        return self._thin_parts(around - region)

    def _widened(self, thin: "_Thin", finest: float) -> Region:
        """Lines of full width along the middles of thin parts, but for their hair-fine tips."""
        parts = [part for part in thin.parts if 2 * part.area / part.length > finest]
        if not parts:
            return _NOTHING
        outlines = shapely.segmentize(parts, self.width / 2)
        triangles, owners = shapely.get_parts(
            shapely.constrained_delaunay_triangles(outlines), return_index=True
        )
        corners = shapely.get_coordinates(triangles).reshape(-1, 4, 2)
        starts, ends = corners[:, :3], corners[:, 1:]
        middles = (starts + ends) / 2
        _, edge, uses = np.unique(middles @ [1, 1j], return_inverse=True, return_counts=True)
        is_chord = uses[edge].reshape(-1, 3) == 2
        mean_widths = 2 * shapely.area(outlines) / shapely.length(outlines)
        hair = np.minimum(self.width / 4, mean_widths / 2)[owners, None]
        is_chord &= np.linalg.norm(ends - starts, axis=2) > hair
        wide = _grown(thin.reached, _TOUCH)
        shapely.prepare(wide)
        at_root = shapely.contains_xy(wide, starts[..., 0], starts[..., 1])
        is_chord &= ~(at_root | np.roll(at_root, -1, axis=1))
        links = np.stack([middles, np.roll(middles, -1, axis=1)], axis=2)
        links = links[is_chord & np.roll(is_chord, -1, axis=1)]
        lines = shapely.line_merge(shapely.multilinestrings(shapely.linestrings(links)))
        return lines.simplify(self.width / 8).buffer(self.width / 2 + _TOUCH / 3, quad_segs=3)

    def _without_specks(self, region: Region) -> Region:
        kept = [island for island in islands(region) if island.length > 2.2 * self.width]
        return shapely.MultiPolygon(kept)

    def _with_large_dots(self, region: Region) -> Region:
        """Slicers often leave out a dot that is too narrow for a loop and too short for a line."""
        region = self._without_specks(region)
        dots = [self._dot_in(island) for island in islands(region) if self._may_vanish(island)]
        return shapely.union_all([region, *dots]) if dots else region

    def _may_vanish(self, island: Region) -> bool:
        """Whether it is too narrow for a loop, and too short or too tapered for a line."""
        length = island.length / 2
        if length > _LONGEST_OVAL * self.nozzle + self.width:
            return False
        width = 2 * shapely.maximum_inscribed_circle(island, 0.005).length
        is_even = island.area > _EVEN * width * (length - width / 2)
        is_line = is_even and length > _LONGEST_DOT * self.nozzle + 2 * self.width
        return width < self.dot - _MARGIN / 2 and not is_line

    def _printable_part_of(self, region: Region) -> Region:
        """Of a colour that darker ones hem in, so that it cannot be widened."""
        region = _opened(region, self.width)
        for _ in range(_MOST_ROUNDS):
            printed = _grown(region, -_BETWEEN_COLOURS / 2)
            strokes = thin_strokes(printed, self.width - _BETWEEN_COLOURS - _MARGIN / 3)
            if not strokes:
                break
            region = _opened(region - _grown(shapely.MultiPolygon(strokes), 3 * _TOUCH), self.width)
        return shapely.MultiPolygon(
            [part for part in islands(region) if not self._may_vanish(part)]
        )

    def _with_wide_holes(self, region: Region) -> Region:
        """Without the holes that would close."""
        least = self.width - _MARGIN / 2 if self.gaps_print else 0.65 * self.width
        pinholes = [
            hole
            for hole in holes(region)
            if hole.length < 100 * least and _grown(hole, -least / 2).is_empty
        ]
        return shapely.union_all([region, *pinholes]) if pinholes else region

    def _without_cracks(self, fitted: dict[str, Region]) -> dict[str, Region]:
        """What is left bare between colours, too narrow to print, goes to a colour beside it."""
        fitted = dict(fitted)
        for _ in range(_MOST_ROUNDS):
            whole = shapely.union_all([_grown(region, _TOUCH) for region in fitted.values()])
            cracks = [hole for hole in holes(whole) if not _grown(hole, _MARGIN - self.width / 2)]
            if self.gaps_print:
                around = whole.envelope.buffer(2 * self.width, join_style="mitre") - whole
                cracks += filter(self._may_vanish, holes(whole))
                cracks += thin_strokes(around, self.width - 2 * _MARGIN + _TOUCH)
            if not cracks:
                break
            for crack in cracks:
                patch = _grown(crack, 3 * _TOUCH)
                beside = max(fitted, key=lambda colour: (patch & fitted[colour]).area)
                for colour in (colour for colour in fitted if colour != beside):
                    patch -= fitted[colour]
                fitted[beside] |= patch
        return {colour: self._with_wide_holes(_sealed(fitted[colour])) for colour in fitted}


class _Thin(NamedTuple):
    parts: list[Region]
    reached: Region  # the rest of their region


def _grown(region: Region, distance: float) -> Region:
    return region.buffer(distance, quad_segs=4)


def mitred(region: Region, distance: float, longest: float = 2) -> Region:
    """Grown with sharp corners, which stand out by at most `longest` times the distance."""
    with np.errstate(divide="ignore", invalid="ignore"):  # GEOS tries the mitre of a straight line
        return region.buffer(distance, join_style="mitre", mitre_limit=longest)


def _sealed(region: Region) -> Region:
    """Without hairline cracks, which would turn the bays behind them into pinholes later."""
    return mitred(mitred(region, 2 * _TOUCH), -2 * _TOUCH)


def _opened(region: Region, width: float) -> Region:
    """Without what is narrower than a width. Ordinary corners stay sharp."""
    core = _grown(region, -width / 2)
    reached = mitred(core, width / 2 + _TOUCH / 3, longest=2.5)
    kept = islands(region & reached)
    return shapely.MultiPolygon([island for island in kept if island.intersects(core)])
