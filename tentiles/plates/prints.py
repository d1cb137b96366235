"""From batches to the plates that print them: grouped by colour, arranged, named and loaded."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..colours import hex_of
from ..geometry.area import Area
from ..pieces.batch import Inventory
from ..text import file_stem
from .arrange import Load, arrange, footprint_of
from .by_object import by_object
from .plate import MeshedPiece, Plate
from .settings import PrintSettings
from .sharing import Group, colour_groups, owner_of, palette_of
from .slots import loaded_in_turn

_MOST_COLOURS_IN_A_NAME = 4


class _Arranged(NamedTuple):
    group: Group
    loads: list[Load]
    tower: Area | None
    is_by_object: bool = False


@dataclass(frozen=True)
class Prints:
    """Lays one build's pieces out."""

    inventory: Inventory
    pieces: Mapping[str, MeshedPiece]  # by the name of the sort
    settings: PrintSettings
    may_go_by_object: bool = False  # whether the slicer can finish one block after another

    def plates(self) -> list[Plate]:
        """Every plate. One job joins the colours of bodies only if that saves a print."""
        settings = self.settings
        spools = self._spools_on_a_plate()
        arranged = []
        for is_one_job in sorted({False, settings.is_one_job}):
            groups = colour_groups(self.inventory, spools, is_one_job=is_one_job)
            arranged.append([self._arranged(group) for group in groups])
        fewest = min(arranged, key=lambda way: sum(len(group.loads) for group in way))
        plates = list(self._named(fewest))
        if not settings.is_multi_material:
            return plates
        colours = [colour for batch in self.inventory for colour in batch.colours]
        return loaded_in_turn(plates, colours, settings.spools)

    def spares(self, plates: Sequence[Plate]) -> list[Plate]:
        """Each distinct playing piece by itself, with the slots of a plate that holds it."""
        loaded = {placed[:2]: plate.loaded for plate in plates for placed in plate.placements}
        spares = []
        for batch in self.inventory:
            for lot in batch.lots:
                if lot.spare:
                    alone = self._arranged((replace(batch, lots=(lot._replace(amount=1),)),))
                    [plate] = _plates_of(alone, batch.name)
                    slots = loaded[plate.placements[0][:2]]
                    spares.append(replace(plate, name=lot.spare, loaded=slots))
        return spares

    def _spools_on_a_plate(self) -> int:
        """The wipe tower grows with each colour, and must leave room for every playing piece."""
        settings = self.settings
        sizes = {footprint_of(batch) for batch in self.inventory if batch.category.is_played}
        for spools in range(min(settings.spools, len(palette_of(self.inventory))), 2, -1):
            room = settings.room_with(spools)
            if all(room.holds(size.width, size.depth) for size in sizes):
                return spools
        return min(settings.spools, 2)

    def _arranged(self, group: Group) -> _Arranged:
        settings = self.settings
        is_joined = len({owner_of(batch, settings.spools) for batch in group}) > 1
        if is_joined and self.may_go_by_object:
            load = by_object(group, self.pieces, settings.room, settings.printer)
            if load:
                return _Arranged(group, [load], None, is_by_object=True)
        room = settings.room_with(len(palette_of(group)))
        return _Arranged(group, arrange(group, self.pieces, room), room.tower)

    def _named(self, arranged: Sequence[_Arranged]) -> Iterator[Plate]:
        taken = {group[0].name for group, *_ in arranged if len(group) == 1}
        for each in arranged:
            name = each.group[0].name
            if len(each.group) > 1:
                name = _free(self._name_of(each.group), taken)
                taken.add(name)
            yield from _plates_of(each, name)

    def _name_of(self, group: Group) -> str:
        """What the plates of several batches are called."""
        first = group[0]
        players = {batch.player for batch in group}
        if not first.category.is_played or (first.player and len(players) == 1):
            return first.name
        is_whole = len(group) == sum(batch.category.is_played for batch in self.inventory)
        colours = {hex_of(colour): colour for batch in group for colour in batch.colours}
        if is_whole and (self.settings.is_one_job or len(players) > 1):
            return "all"
        if len(colours) > _MOST_COLOURS_IN_A_NAME:
            return f"{file_stem(first.colours[0])}_and_more"
        return "_".join(map(file_stem, colours.values()))


def _free(name: str, taken: set[str]) -> str:
    numbered = (f"{name}_{number}" for number in range(2, len(taken) + 2))
    return next(free for free in (name, *numbered) if free not in taken)


def _plates_of(arranged: _Arranged, name: str) -> Iterator[Plate]:
    """Prints that would be identical become one plate, with a number of copies."""
    player, *others = {batch.player for batch in arranged.group}
    loads = Counter(arranged.loads)
    for number, (load, copies) in enumerate(loads.items(), 1):
        needs_tower = len({hex_of(colour) for placed in load for colour in placed.colours}) > 1
        yield Plate(
            name if len(loads) == 1 else f"{name}-{number}",
            arranged.group[0].category,
            load,
            player="" if others else player,
            batch="" if player or others else name,
            copies=copies,
            tower=arranged.tower if needs_tower else None,
            is_by_object=arranged.is_by_object,
        )
