"""The validator's quick searches, against slow and plain ones."""

from collections import Counter

import numpy as np
import pytest
import trimesh
from faults import write_stl
from manifold3d import Manifold
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from support import findings

from tentiles.geometry.mesh import Mesh, sorted_with_order
from tentiles.geometry.regions import thin_strokes
from tentiles.validator import neighbours
from tentiles.validator.bodies import Body
from tentiles.validator.narrows import may_be_narrow


def pairs_of(lows, highs):
    batches = neighbours.overlapping_pairs(lows, highs)
    return sorted(tuple(pair) for batch in batches for pair in batch.tolist())


def boxes(count):
    """On a coarse grid, so that many only touch and many are flat."""
    chance = np.random.default_rng(count)
    lows = chance.integers(-9, 9, (count, 3)) / 2
    return lows, lows + chance.integers(0, 8, (count, 3)) / 2


@pytest.mark.parametrize("count", [0, 1, 2, 3, 5, 64, 65, 1500])
def test_the_pairs_of_boxes_that_overlap(count):
    lows, highs = boxes(count)
    starts_before = (lows[:, None] < highs).all(axis=2)
    wanted = np.argwhere(np.triu(starts_before & starts_before.T, 1))
    assert pairs_of(lows, highs) == list(map(tuple, wanted.tolist()))


def test_coarser_ranks_lose_no_pair(monkeypatch):
    exact = set(pairs_of(*boxes(300)))
    monkeypatch.setattr(neighbours, "_TOP", 7)
    assert exact < set(pairs_of(*boxes(300)))


@pytest.mark.parametrize("links", [0, 300, 900, 3000])
def test_linked_groups(links):
    one, other = np.random.default_rng(links).integers(0, 1000, (2, links))
    _, labels = connected_components(coo_array((np.ones(links), (one, other)), (1000, 1000)))
    _, lowest = np.unique(labels, return_index=True)
    assert np.array_equal(neighbours.linked_groups(1000, one, other), lowest[labels])


def pierces(triangles):
    """For each pair, whether an edge of the first goes through the inside of the second."""

    def side(a, b, c, d):
        volume = (np.cross(b - a, c - a) * (d - a)).sum(axis=-1)
        return np.sign(volume.round(6))

    a, b, c = triangles.transpose(1, 0, 2)[:, None]
    result = np.zeros((len(triangles), len(triangles)), dtype=bool)
    for corner in range(3):
        p = triangles[:, None, corner]
        q = triangles[:, None, corner - 1]
        is_through = abs(side(p, q, a, b) + side(p, q, b, c) + side(p, q, c, a)) == 3
        result |= is_through & (side(a, b, c, p) * side(a, b, c, q) < 0)
    return result


@pytest.mark.parametrize("seed", range(3))
def test_the_crossings_of_a_crumpled_ball_are_all_counted(tmp_path, seed):
    ball = trimesh.creation.icosphere(2, 500)
    ball.vertices += np.random.default_rng(seed).normal(0, 70, ball.vertices.shape)
    triangles = ball.triangles.round(0)
    crossed = pierces(triangles)
    [finding] = findings(write_stl(tmp_path / "a.stl", triangles))
    assert (finding.rule, finding.count) == ("self-intersection", (crossed | crossed.T).sum() // 2)


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_welding_joins_equal_points_and_no_others(kind):
    corners = np.random.default_rng(1).integers(-9, 9, (5000, 3, 3)).astype(kind) * kind(-0.1)
    mesh = Mesh.welded(corners)
    assert np.array_equal(mesh.corners, corners)
    assert len(mesh.vertices) == len(np.unique(corners.reshape(-1, 3) + 0, axis=0))


@pytest.mark.parametrize("largest", [50, 1 << 62])
def test_keys_are_sorted_whether_or_not_they_leave_room_for_a_position(largest):
    keys = np.random.default_rng(1).integers(0, largest, 1000)
    in_order, order = sorted_with_order(keys)
    assert in_order.tolist() == keys[order].tolist() == sorted(keys)


def test_no_section_with_a_thin_stroke_is_passed_over():
    """Blocks, wedges and bores at random, so that walls and tips of every width arise."""
    random = np.random.default_rng(1)
    outcomes = Counter()
    for _ in range(60):
        solid = Manifold.cylinder(4, 5, random.uniform(0.1, 5), int(random.integers(3, 40)))
        for _ in range(random.integers(0, 3)):
            cutter = Manifold.cylinder(9, random.uniform(1, 5), 2, int(random.integers(3, 20)))
            solid -= cutter.rotate(random.uniform(0, 30, 3)).translate(random.uniform(-4, 2, 3))
        body = Body(solid)
        heights = np.linspace(*body.box[:, 2], 8)[1:-1]
        for z, is_suspect in zip(heights, may_be_narrow(body.mesh, heights, 0.4), strict=True):
            outcomes[bool(thin_strokes(body.section(z), 0.39)), bool(is_suspect)] += 1
    assert outcomes[True, False] == 0
    assert min(outcomes[True, True], outcomes[False, False]) > 10, outcomes
