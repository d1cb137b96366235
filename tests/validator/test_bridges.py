"""A short bridge is not an overhang."""

import pytest
from faults import write_stl
from manifold3d import Manifold
from support import findings, mesh_of


def block(size, at=(0, 0, 0)):
    return Manifold.cube(size).translate(at)


def disc(diameter, depth=2):
    return Manifold.cylinder(depth, diameter / 2, quality=96).translate((20, 20, 0))


def tunnel(width):
    return block((width, 40, 2), (10, 0, 0))


def slab():
    return block((40, 40, 5))


# Made when asked for: a solid that outlives the tests is reported as a leak.
BRIDGES = {
    "a magnet's pocket": lambda: slab() - disc(12.4),
    "a wide letter O": lambda: slab() - (disc(34, 0.6) - disc(28, 0.6)),
    "a tunnel": lambda: slab() - tunnel(14.9),
    "a tunnel at an odd angle": lambda: (slab() - tunnel(14.9)).rotate((0, 0, 7)),
    "pockets of two depths": lambda: slab() - disc(10) - block((3, 30, 1), (2, 5, 0)),
}
OVERHANGS = {
    "a wide pocket": lambda: slab() - disc(18),
    "a wide tunnel": lambda: slab() - tunnel(15.5),
    "a short ledge": lambda: slab() - block((2, 40, 2)),
    "a roof on two walls that meet": lambda: slab() - block((8, 8, 2)),
    "a long shelf in a niche": lambda: slab() - block((4, 30, 2), (0, 5, 0)),
}


def overhangs(folder, *solids):
    triangles = [row for solid in solids for row in mesh_of(solid.translate((9, 9, 0))).triangles]
    return findings(write_stl(folder / "a.stl", triangles), bed="100x100")


@pytest.mark.parametrize("name", BRIDGES)
def test_a_short_bridge_passes(tmp_path, name):
    assert overhangs(tmp_path, BRIDGES[name]()) == []


@pytest.mark.parametrize("name", OVERHANGS)
def test_a_long_or_one_sided_ceiling_is_an_overhang(tmp_path, name):
    [finding] = overhangs(tmp_path, OVERHANGS[name]())
    assert finding.rule == "overhang"
    assert finding.place[2] == 2


def test_a_bridge_may_rest_on_other_bodies(tmp_path):
    piers = [block((5, 12, 3)), block((5, 12, 3), (15, 0, 0))]
    deck = block((18, 10, 2), (1, 1, 3))
    assert overhangs(tmp_path, *piers, deck) == []
    assert [finding.rule for finding in overhangs(tmp_path, piers[0], deck)] == ["overhang"]
