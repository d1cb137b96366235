"""Which of the elements that play one part share a scale, and which of them wrap."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import chain, pairwise

_BETTER = 1.05  # a text takes another line only if that makes it this much larger
_BETTER_FOR_ALL = 1.25  # and one that leaves the baseline of others, only for this much
_STEP_BY_STEP = 2 / 3  # of the least share: what several texts together may shrink another to


def best_of(scales: Sequence[float]) -> float:
    """An element's scale by itself, given its scale in each wrapping from the fewest lines on."""
    best, *others = scales
    for scale in others:
        if scale > _BETTER * best:
            best = scale
    return best


def classes_of(scales: Sequence[float], rooms: Sequence[Hashable], least: float) -> list[list[int]]:
    """The indices of some elements, in classes that each get one scale.

    One leaves its class if it would shrink the rest to under the share `least` of their scale.
    Those that have the same room are classed first, so a crowded face never parts plain ones.
    """
    by_room: dict[Hashable, list[list[int]]] = defaultdict(list)
    for index, room in enumerate(rooms):
        by_room[room].append([index])
    within_rooms = [_merged(singles, scales, least) for singles in by_room.values()]
    return _merged(list(chain(*within_rooms)), scales, least)


def _merged(groups: list[list[int]], scales: Sequence[float], least: float) -> list[list[int]]:
    """Groups as one class; or if that shrinks some too far, cut where their scales differ most."""

    def scale_of(group: list[int]) -> float:
        return min(scales[index] for index in group)

    groups = sorted(groups, key=scale_of)
    members = list(chain(*groups))
    ranked = list(map(scale_of, groups))
    steps = [smaller / larger if larger else 1 for smaller, larger in pairwise(ranked)]
    floor = _STEP_BY_STEP * least * max(scales[index] for index in members)
    if not steps or (min(steps) >= least and ranked[0] >= floor):
        return [members]
    cut = steps.index(min(steps)) + 1
    return _merged(groups[:cut], scales, least) + _merged(groups[cut:], scales, least)


def wrappings_for(members: Sequence[Sequence[float]]) -> list[int]:
    """For each member of a class, the index of the first wrapping that fits at their one scale."""
    scale = min(map(best_of, members))
    unwrapped = min(scales[0] for scales in members)
    if len(members) > 1 and scale < _BETTER_FOR_ALL * unwrapped:
        scale = unwrapped
    return [[fitting >= scale for fitting in scales].index(True) for scales in members]
