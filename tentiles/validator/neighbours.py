"""Which boxes overlap, without comparing all with all; and which things hang together.

Both work on whole arrays. An R-tree that is asked box by box takes over ten times as long.
"""

from collections.abc import Iterator

import numpy as np

from ..geometry.mesh import Array

# A corner of a box is one integer: three fields, each of a coordinate's rank and a guard bit.
_RANK_BITS = 20
_SHIFTS = np.arange(3) * (_RANK_BITS + 1)
_ONES = int((1 << _SHIFTS).sum())
_GUARDS = _ONES << _RANK_BITS
_TOP = (1 << _RANK_BITS) - 1
_BATCH = 16_384  # pairs, so that a step's arrays stay in the processor's cache
_TESTS_PER_BOX = 1000
_SAMPLE = 16  # boxes of a node, by which it is judged


class TooManyPairs(Exception):
    """The work would no longer grow in step with the input."""


def overlapping_pairs(lows: Array, highs: Array) -> Iterator[Array]:
    """Batches of (i, j), i < j, for boxes that do more than touch. Raises TooManyPairs."""
    corners = np.concatenate([lows, highs])
    own = np.arange(len(corners)).reshape(2, -1)
    for one, other in overlapping_boxes(corners, own):
        yield np.column_stack([np.minimum(one, other), np.maximum(one, other)])


def overlapping_boxes(points: Array, members: Array) -> Iterator[tuple[Array, Array]]:
    """`overlapping_pairs`, in no order, for the box round the points of each column of `members`.

    The boxes are the leaves of a balanced tree, in which node n has the children 2n and 2n + 1.
    Two boxes can overlap only if all the pairs of nodes above them do.
    """
    count = members.shape[1]
    if count < 2:
        return
    ranks = _ranks(points, members)
    order = _leaf_order(ranks)
    starts, ends = _packed_tree(ranks.take(order, axis=1))
    leaves = len(order)
    budget = 10_000_000 + _TESTS_PER_BOX * count
    # Any two leaves lie below one pair of siblings.
    waiting = [(np.arange(2, 2 * leaves, 2), np.arange(3, 2 * leaves, 2))]
    while waiting:
        one, other = waiting.pop()
        if len(one) > _BATCH:
            waiting.append((one[_BATCH:], other[_BATCH:]))
            one = one[:_BATCH]
            other = other[:_BATCH]
        budget -= len(one)
        if budget < 0:
            raise TooManyPairs
        # A guard bit outlives the subtraction if its field's start lies before the end.
        guards = ends.take(one) - starts.take(other)
        guards &= ends.take(other) - starts.take(one)
        guards &= _GUARDS
        overlap = guards == _GUARDS
        is_leaf = one >= leaves
        met = np.flatnonzero(overlap & is_leaf)
        if len(met):
            yield order.take(one.take(met) - leaves), order.take(other.take(met) - leaves)
        above = np.flatnonzero(overlap & ~is_leaf)
        if len(above):
            waiting.append(_children(one.take(above), other.take(above)))


def _children(one: Array, other: Array) -> tuple[Array, Array]:
    left = 2 * one
    right = 2 * other
    return (
        np.concatenate([left, left, left + 1, left + 1]),
        np.concatenate([right, right + 1, right, right + 1]),
    )


def _ranks(points: Array, members: Array) -> Array:
    """Six rows, three of lows and three of highs, with each coordinate's place among its axis's.

    Past a million different ones the ranks are coarser, and a few more pairs seem to overlap.
    A last column is an empty box, for the tree's spare leaves.
    """
    ranks = np.empty((6, members.shape[1] + 1), dtype=np.int32)
    ranks[:3, -1] = _TOP
    ranks[3:, -1] = 0
    members = np.ascontiguousarray(members, dtype=np.intp)
    for axis in range(3):
        values, places = np.unique(points[:, axis], return_inverse=True)
        step = len(values) // _TOP + 1
        own = places.astype(np.int32).take(members)
        ranks[axis, :-1] = own.min(axis=0) // step
        ranks[axis + 3, :-1] = -(-own.max(axis=0) // step)
    return ranks


def _leaf_order(ranks: Array) -> Array:
    """Halve each node's boxes by the one of their six measures in which they differ most."""
    count = ranks.shape[1] - 1
    leaves = 1 << (count - 1).bit_length()
    order = np.minimum(np.arange(leaves), count)
    # A measure in the high bits and its box in the low ones, so that the box moves with it.
    keys = ranks.astype(np.int64) << 32 | np.arange(count + 1)
    keys[:, count] = (_TOP + 1) << 32 | count  # the spare leaves stay together at the end
    size = leaves
    while size > 2:
        nodes = order[: -(-count // size) * size].reshape(-1, size)
        # A row for each place in a node, so that numpy reduces across long rows.
        sample = ranks.take(nodes[:, :: max(1, size // _SAMPLE)].T, axis=1, mode="clip")
        widest = np.ptp(sample, axis=1).argmax(axis=0)
        own = keys.take(widest[:, None] * (count + 1) + nodes)
        size //= 2
        own.partition(size, axis=1)
        np.bitwise_and(own, 0xFFFFFFFF, out=nodes)
    return order


def _packed_tree(ranks: Array) -> tuple[Array, Array]:
    """For each node, its box's lowest corner; and the highest, less one and with its guards."""
    return _packed(ranks[:3], np.minimum), _packed(ranks[3:], np.maximum) + (_GUARDS - _ONES)


def _packed(leaves: Array, outermost: np.ufunc) -> Array:
    size = leaves.shape[1]
    corners = np.zeros(2 * size, dtype=np.int64)  # there is no node 0
    for level, shift in zip(leaves, _SHIFTS, strict=True):
        levels = [level]
        while len(level) > 1:
            level = outermost(level[::2], level[1::2])
            levels.insert(0, level)
        corners[1:] |= np.concatenate(levels, dtype=np.int64) << shift
    return corners


def linked_groups(count: int, one: Array, other: Array) -> Array:
    """For each of `count` things, the lowest that the links from `one` to `other` join it to."""
    lowest = np.arange(count)
    while len(one):
        np.minimum.at(
            lowest, np.maximum(one, other, dtype=np.intp), np.minimum(one, other, dtype=np.intp)
        )
        while not np.array_equal(further := lowest.take(lowest), lowest):
            lowest = further
        one = lowest.take(one)
        other = lowest.take(other)
        apart = np.flatnonzero(one != other)
        one = one.take(apart)
        other = other.take(apart)
    return lowest
