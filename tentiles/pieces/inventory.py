"""What a game is made of: which pieces, how many, and in which colours. No font is needed."""

from dataclasses import dataclass
from typing import NamedTuple

from ..colours import hex_of
from ..geometry.layers import Layers
from .parts import Parts, Role


@dataclass(frozen=True)
class Category:
    """A sort of piece, and the words for it."""

    name: str  # the manifest's "kind"
    singular: str
    plural: str
    sized_by: str  # the parameter to change if one does not fit the bed
    is_played: bool = False  # a playing piece, and not something to keep them in
    tip: str = ""  # for the print card


class Colours(NamedTuple):
    """A piece's colours, in the order of printing."""

    first: str
    second: str | None = None

    @property
    def used(self) -> tuple[str, ...]:
        """The one or the two."""
        return (self.first, self.second) if self.second else (self.first,)

    def at_start_of(self, role: Role) -> str:
        """The colour in which a part begins."""
        return self.used[1] if role is Role.SECOND else self.first


class Filament(NamedTuple):
    """A spool that is loaded before a plate starts."""

    number: int  # its slot or tool, from 1
    colour: str


class Change(NamedTuple):
    """A stop at which someone loads another spool, above the body of `layers`."""

    layers: Layers
    colour: str


class Lot(NamedTuple):
    """So many of one piece."""

    piece: str  # its name
    amount: int
    spare: str = ""  # the name of a plate that holds just one; empty for no such plate


@dataclass(frozen=True)
class Batch:
    """Pieces that can share a plate, since they share their colours, parts and layers."""

    name: str  # safe as a file name
    category: Category
    lots: tuple[Lot, ...]
    colours: Colours
    parts: Parts
    layers: Layers
    player: str = ""
    loaded: tuple[str, ...] = ()  # the colours by filament number, if the whole build shares them

    @property
    def filaments(self) -> tuple[Filament, ...]:
        """One for each colour in which a part begins."""
        colours = dict.fromkeys(self.colours.at_start_of(part.role) for part in self.parts)
        loaded = self.loaded or tuple(colours)
        slots = {hex_of(own): Filament(number, own) for number, own in enumerate(loaded, 1)}
        return tuple(slots[hex_of(colour)] for colour in colours)

    @property
    def changes(self) -> tuple[Change, ...]:
        """One, if a part has both colours."""
        if any(part.role is Role.BOTH for part in self.parts):
            return (Change(self.layers, self.colours.used[1]),)
        return ()

    @property
    def is_multi_material(self) -> bool:
        """Whether the printer changes between filaments by itself."""
        return len(self.filaments) > 1


Inventory = tuple[Batch, ...]
