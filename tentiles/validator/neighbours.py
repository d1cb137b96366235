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


class TooManyPairs(Exception):
    """The work would no longer grow in step with the input."""


def overlapping_pairs(lows: Array, highs: Array) -> Iterator[Array]:
    """Batches of (i, j), i < j, for boxes that do more than touch. Raises TooManyPairs.

    The boxes are the leaves of a balanced tree, in which node n has the children 2n and 2n + 1.
    Two boxes can overlap only if all the pairs of nodes above them do.
    """
    if len(lows) < 2:
        return
    ranks = _ranks(lows, highs)
    order = _leaf_order(ranks)
    starts, ends = _packed_tree(ranks[:, order], is_spare=order == len(lows))
    leaves = len(order)
    budget = 10_000_000 + _TESTS_PER_BOX * len(lows)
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
        guards = (ends[one] - starts[other]) & (ends[other] - starts[one]) & _GUARDS
        overlap = np.flatnonzero(guards == _GUARDS)
        one = one[overlap]
        other = other[overlap]
        is_leaf = one >= leaves
        if is_leaf.any():
            first = order[one[is_leaf] - leaves]
            second = order[other[is_leaf] - leaves]
            yield np.column_stack([np.minimum(first, second), np.maximum(first, second)])
        if not is_leaf.all():
            waiting.append(_children(one[~is_leaf], other[~is_leaf]))


def _children(one: Array, other: Array) -> tuple[Array, Array]:
    left = 2 * one
    right = 2 * other
    return (
        np.concatenate([left, left, left + 1, left + 1]),
        np.concatenate([right, right + 1, right, right + 1]),
    )


def _ranks(lows: Array, highs: Array) -> Array:
    """Six rows, three of lows and three of highs, with each coordinate's place among its axis's.

    Past a million different ones the ranks are coarser, and a few more pairs seem to overlap.
    """
    count = len(lows)
    ranks = np.empty((6, count), dtype=np.int32)
    for axis in range(3):
        coordinates = np.concatenate([lows[:, axis], highs[:, axis]])
        values, places = np.unique(coordinates, return_inverse=True)
        step = len(values) // _TOP + 1
        ranks[axis] = places[:count] // step
        ranks[axis + 3] = -(-places[count:] // step)
    return np.column_stack([ranks, ranks[:, -1]])  # and a stand-in for the tree's spare leaves


def _leaf_order(ranks: Array) -> Array:
    """Halve each node's boxes by the one of their six measures in which they differ most."""
    count = ranks.shape[1] - 1
    leaves = 1 << (count - 1).bit_length()
    order = np.minimum(np.arange(leaves), count)
    size = leaves
    while size > 2:
        # A row for each place in a node, so that numpy reduces across long rows.
        nodes = order.reshape(-1, size)
        sample = ranks[:, nodes[:, :: max(1, size // 16)].T]
        widest = np.ptp(sample, axis=1).argmax(axis=0)
        keys = ranks.ravel()[widest[:, None] * (count + 1) + nodes].astype(np.int64)
        keys[nodes == count] = _TOP + 1  # the spare leaves stay together at the end
        order = np.sort(keys << 32 | nodes, axis=1).ravel() & 0xFFFFFFFF
        size //= 2
    return order


def _packed_tree(ranks: Array, is_spare: Array) -> tuple[Array, Array]:
    """For each node, its box's lowest corner; and the highest, less one and with its guards."""
    lows = [np.where(is_spare, _TOP, ranks[:3])]
    highs = [np.where(is_spare, 0, ranks[3:])]
    while lows[0].shape[1] > 1:
        lows.insert(0, np.minimum(lows[0][:, ::2], lows[0][:, 1::2]))
        highs.insert(0, np.maximum(highs[0][:, ::2], highs[0][:, 1::2]))
    return _packed(lows), _packed(highs) + _GUARDS - _ONES


def _packed(levels: list[Array]) -> Array:
    corners = np.column_stack([levels[0], *levels]).astype(np.int64)  # there is no node 0
    return (corners << _SHIFTS[:, None]).sum(axis=0)


def linked_groups(count: int, one: Array, other: Array) -> Array:
    """For each of `count` things, the lowest that the links from `one` to `other` join it to."""
    lowest = np.arange(count, dtype=np.int32)
    while len(one):
        np.minimum.at(lowest, np.maximum(one, other), np.minimum(one, other).astype(np.int32))
        while not np.array_equal(further := lowest[lowest], lowest):
            lowest = further
        one = lowest[one]
        other = lowest[other]
        are_apart = one != other
        one = one[are_apart]
        other = other[are_apart]
    return lowest
