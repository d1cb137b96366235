"""The validator's quick searches, against slow and plain ones."""

import numpy as np
import pytest
import trimesh
from faults import write_stl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from support import findings

from tentiles.validator import neighbours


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
