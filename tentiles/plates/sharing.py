"""Which batches can be printed together, by their colours alone. The bed comes into it later."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..colours import hex_of
from ..pieces.batch import Batch

Group = tuple[Batch, ...]  # batches that can share a plate
Palette = frozenset[str]  # colours, by their codes
_MOST_SEARCHED = 40  # palettes: more are only joined as they come
_MOST_STEPS = 3000  # of the search for fewer groups


def colour_groups(batches: Sequence[Batch], spools: int, *, is_one_job: bool) -> list[Group]:
    """The fewest groups, in the order of the batches. Each has one kind of thing.

    `spools` is how many filaments the printer changes between by itself. Players, and the
    colours of bodies, are kept apart but in one job.
    """
    families: dict[object, list[Batch]] = defaultdict(list)
    for batch in batches:
        owner = None if is_one_job and batch.category.is_played else owner_of(batch, spools)
        families[batch.category, owner].append(batch)
    groups = []
    for family in families.values():
        groups += _by_palette(family, spools) if spools > 1 else _by_layers(family)
    order = {id(batch): index for index, batch in enumerate(batches)}
    ordered = [tuple(sorted(group, key=lambda batch: order[id(batch)])) for group in groups]
    return sorted(ordered, key=lambda group: order[id(group[0])])


def owner_of(batch: Batch, spools: int) -> tuple[str, str]:
    """Its player, and the colour that most of its layers have or, with one spool, the first."""
    slot = batch.stack.core.slots[0] if spools > 1 else 0
    return batch.player, hex_of(batch.colours[slot])


def palette_of(batches: Iterable[Batch]) -> Palette:
    """Every colour that some batches have."""
    return frozenset(hex_of(colour) for batch in batches for colour in batch.colours)


def _by_layers(batches: Sequence[Batch]) -> list[list[Batch]]:
    """With one spool a layer has one colour. A piece may join any whose layers begin as its own."""
    alike: dict[tuple[str, ...], list[Batch]] = defaultdict(list)
    for batch in batches:
        alike[_layer_colours(batch)].append(batch)
    groups: list[list[Batch]] = []
    open_to: dict[tuple[str, ...], list[list[Batch]]] = defaultdict(list)
    heights = {len(layers) for layers in alike}
    for layers in sorted(alike, key=len, reverse=True):
        if layers in open_to:
            min(open_to[layers], key=_bed_taken).extend(alike[layers])
            continue
        groups.append(alike[layers])
        for height in heights:
            open_to[layers[:height]].append(alike[layers])
    return groups


def _layer_colours(batch: Batch) -> tuple[str, ...]:
    codes = [hex_of(colour) for colour in batch.colours]
    return tuple(codes[band.slots[0]] for band in batch.stack.bands for _ in band.layers)


def _bed_taken(batches: Sequence[Batch]) -> float:
    return sum(batch.count * math.prod(batch.outline.extent) for batch in batches)


def _by_palette(batches: Sequence[Batch], spools: int) -> list[list[Batch]]:
    palettes = [palette_of([batch]) for batch in batches]
    loads = fewest_loads(list(dict.fromkeys(palettes)), spools)
    groups: dict[Palette, list[Batch]] = defaultdict(list)
    for batch, palette in zip(batches, palettes, strict=True):
        groups[next(load for load in loads if palette <= load)].append(batch)
    return list(groups.values())


def fewest_loads(palettes: Sequence[Palette], spools: int) -> list[Palette]:
    """Sets of up to `spools` colours, so that each palette lies within one.

    No quick method always finds the fewest. A search improves on a first answer for a limited
    number of steps, which is enough for all but large and tangled sets.
    """
    palettes = sorted(palettes, key=len, reverse=True)
    best: list[Palette] = []
    for palette in palettes:
        best = next(_with_palette(best, palette, spools))
    in_all = frozenset.intersection(*palettes)
    others = frozenset.union(*palettes) - in_all
    fewest_possible = math.ceil(len(others) / max(spools - len(in_all), 1))

    def search(loads: list[Palette], done: int) -> Iterator[None]:
        nonlocal best
        yield
        if done == len(palettes):
            best = loads
            return
        for more in _with_palette(loads, palettes[done], spools):
            if len(more) < len(best) > fewest_possible:
                yield from search(more, done + 1)

    if len(palettes) <= _MOST_SEARCHED:
        for _ in islice(search([], 0), _MOST_STEPS):
            pass
    return best


def _with_palette(loads: list[Palette], palette: Palette, spools: int) -> Iterator[list[Palette]]:
    """Each way to make room for a palette, beginning with the one that adds the fewest colours."""
    added = [(len(palette - load), index) for index, load in enumerate(loads)]
    for count, index in sorted(added):
        if not count:
            yield loads
            return
        if len(loads[index]) + count <= spools:
            yield [*loads[:index], loads[index] | palette, *loads[index + 1 :]]
    yield [*loads, palette]
