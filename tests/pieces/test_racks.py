"""Racks, from their meshes, with a full hand in them."""

import math

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, OpType
from support import mesh_of, plan_of, section, solid

from tentiles import Design, DesignError
from tentiles.design.inventory import inventory_of

ONE_SORT = {"game": "tiles", "values": "1:1", "players": "ivory", "racks": 4}
CASES = {
    "words": (ONE_SORT | {"size": 19}, 7),
    "rummy": (ONE_SORT | {"size": 27, "depth": 38, "bed": "250x210"}, 14),
    "dominoes": ({"game": "dominoes", "up_to": 1, "racks": 4}, 7),
    "discs": (ONE_SORT | {"size": 30, "shape": "circle"}, 7),
}


@pytest.fixture(scope="module", params=CASES)
def full(request):
    """The rack's mesh, its tiles, and how many a hand has."""
    changes, hand = CASES[request.param]
    plan = plan_of(Design().replace(**changes))
    assert plan.kit.inventory[-1].copies == ["rack"] * 4
    rack = plan.pieces["rack"].drawn.body
    piece = next(iter(plan.pieces.values()))
    tile = solid(piece.whole)
    if abs(piece.footprint.width - rack.tile_width) > 0.1:
        tile = tile.rotate((0, 0, 90))
    tile = tile.translate((0, rack.tile_height / 2, 0)).rotate((75, 0, 0))
    xs = (np.arange(rack.per_row) - (rack.per_row - 1) / 2) * (rack.tile_width + 0.5)
    tiles = [tile.translate((x, y - 0.01, rack.floor + 0.01)) for y in rack.wall_feet for x in xs]
    return plan.pieces["rack"].whole, tiles, hand


def test_a_hand_stands_in_it_and_is_held(full):
    mesh, tiles, hand = full
    rack, all_tiles = solid(mesh), Manifold.batch_boolean(tiles, OpType.Add)
    assert len(all_tiles.decompose()) == len(tiles) >= hand
    assert (rack ^ all_tiles).volume() < 1e-3
    for shift in ((0, 0.2, 0), (0, -1.5, 0), (0, 0, -0.5)):
        assert all((rack ^ tile.translate(shift)).volume() > 1e-3 for tile in tiles)


def test_from_behind_it_hides_every_tile(full):
    mesh, tiles, _ = full
    wall = solid(mesh).rotate((90, 0, 0)).project()
    assert all((tile.rotate((90, 0, 0)).project() - wall).area() < 1e-3 for tile in tiles)


def test_full_or_with_one_row_it_can_be_tilted_far_before_it_tips(full):
    mesh, tiles, _ = full
    _, front, _, back = section(mesh, 0.05).bounds
    for load in (tiles, tiles[:4], tiles[-4:]):
        whole = trimesh.util.concatenate([mesh_of(part) for part in (solid(mesh), *load)])
        _, y, z = whole.center_mass
        assert abs(y - (front + back) / 2) < (back - front) / 4
        assert math.degrees(math.atan2(min(y - front, back - y), z)) > 35


def test_a_rack_that_cannot_fit_the_bed_is_refused():
    with pytest.raises(DesignError, match="does not fit the bed"):
        inventory_of(Design().replace(**ONE_SORT, size=70))
