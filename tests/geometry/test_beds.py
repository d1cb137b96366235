"""Beds of any shape, held against Shapely."""

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tentiles.geometry.area import Area
from tentiles.geometry.bed import Bed, Misfit, covering, ellipse, holds
from tentiles.geometry.packing import Room

SHAPES = {
    "round": ellipse(Area.centred(200, 200)),
    "oval, from a corner": ellipse(Area(0, 0, 300, 220)),
    "notched": ((0, 0), (90, 0), (90, 40), (110, 40), (110, 0), (200, 0), (200, 200), (0, 200)),
    "hexagon": ((-50, -87), (50, -87), (100, 0), (50, 87), (-50, 87), (-100, 0)),
}


def bed_of(shape):
    return Bed(Area.around(shape), 100, shape=shape)


@given(
    st.sampled_from(list(SHAPES.values())),
    st.floats(-110, 300),
    st.floats(-110, 220),
    st.floats(1, 120),
    st.floats(0, 12),
)
def test_a_thing_fits_if_it_keeps_the_margin_from_the_true_edge(shape, x, y, side, margin):
    area = Area.centred(side, side / 2).moved(x, y)
    outline = shapely.Polygon(shape)
    is_inside = outline.buffer(0.01).covers(shapely.box(*area))
    spare = outline.exterior.distance(shapely.box(*area)) - margin
    misfit = bed_of(shape).misfit(area, margin=margin)
    if not is_inside or spare < -0.01:
        assert misfit is Misfit.OFF_BED
    elif spare > 0.01:
        assert misfit is None


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("has_tower", [False, True])
def test_a_full_plate_stays_on_the_true_shape(name, has_tower):
    room = Room(bed_of(SHAPES[name]), margin=5, gap=3)
    usable = shapely.Polygon(SHAPES[name]).buffer(-4.99)
    if has_tower:
        room = room.with_tower(None, 45)
        assert usable.covers(shapely.box(*room.tower))
        usable -= shapely.box(*room.tower)
    places = room.places(20, 20, room.capacity(20, 20))
    tiles = shapely.union_all([shapely.box(*Area.centred(20, 20).moved(*at)) for at in places])
    assert usable.covers(tiles)
    assert tiles.area == pytest.approx(400 * len(places))
    assert tiles.area > 0.35 * usable.area
    assert all(usable.covers(shapely.box(*area)) for area in room.clear_areas)


def test_an_outline_that_crosses_itself_holds_what_is_in_a_loop():
    bow_tie = ((0, 0), (200, 200), (200, 0), (0, 200))
    for margin in (0, 5):
        assert holds(bow_tie, Area(10, 90, 30, 110), margin)
        assert not holds(bow_tie, Area(10, 90, 190, 110), margin)


def test_a_few_tiles_stand_in_the_middle_of_a_round_bed():
    places = Room(bed_of(SHAPES["round"]), margin=5, gap=3).places(20, 20, 15)
    assert Area.around(places) == Area.centred(92, 46)


@pytest.mark.parametrize("name", SHAPES)
def test_rectangles_cover_a_polygon_with_little_over(name):
    exact = shapely.Polygon(SHAPES[name])
    cover = shapely.union_all([shapely.box(*area) for area in covering(SHAPES[name])])
    assert cover.buffer(1e-6).covers(exact)
    assert cover.area < 1.05 * exact.area


def test_a_frame_leaves_its_middle_free():
    outer = [(0, 0), (100, 0), (100, 100), (0, 100), (0, 0)]
    inner = [(3, 3), (3, 97), (97, 97), (97, 3), (3, 3)]
    cover = shapely.union_all([shapely.box(*area) for area in covering(outer + inner)])
    assert cover.equals(shapely.box(0, 0, 100, 100) - shapely.box(3, 3, 97, 97))
