"""The single tiles that a design may be narrowed to, to replace lost ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ..errors import DesignError, did_you_mean, quoted, refusal
from ..kinds import Kind, OneLine, listed
from ..text import file_stem
from .players import Player, stems_of
from .values import MOST_TILES, Value, value_called, words_of

if TYPE_CHECKING:
    from .parameters import Parameters

_NAME = OneLine(200, "a tile's name")
_SUFFIXES = (".3mf", ".stl", ".step")


class TileNames(Kind):
    """Written as black-2,white-1-a: the names of the files in tiles/."""

    is_list = True

    def read(self, raw: object) -> tuple[str, ...]:
        names = []
        for entry in listed(raw, ","):
            names += listed(_NAME.read(entry), ",")
        if not 1 <= len(names) <= MOST_TILES:
            raise self.refusal(raw, f"names {len(names)} tiles")
        return tuple(names)

    @property
    def allowed(self) -> str:
        return (
            "PLAYER-VALUE with commas between, such as black-2,black-3; name a tile twice for two"
        )

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


def tile_names(design: Parameters) -> dict[str, tuple[Player, Value]]:
    """Each sort of tile in the whole set, by the name of its files."""
    words = words_of(design.values)
    return {
        f"{stem}-{word}": (player, value)
        for player, stem in stems_of(design.players).items()
        for value, word in words.items()
    }


def tiles_to_make(design: Parameters) -> dict[Player, dict[Value, int]]:
    """How many of each value each player gets. A player who gets none is left out."""
    if design.only is None:
        return {player: {own: own.count for own in design.values} for player in design.players}
    named = Counter(_tile_called(name, design) for name in design.only)
    tiles = {}
    for player in design.players:
        amounts = {value: named[player, value] for value in design.values if named[player, value]}
        if amounts:
            tiles[player] = amounts
    return tiles


def spares_named(names: Iterable[str], known: Sequence[str]) -> Counter[str]:
    """How often each of some files in tiles/ is named, in any spelling."""
    by_stem = {file_stem(own, with_signs=True): own for own in known}
    wanted: Counter[str] = Counter()
    for name in map(_without_suffix, names):
        stem = file_stem(name, with_signs=True)
        if stem not in by_stem:
            raise _unknown(name, known)
        wanted[name if name in known else by_stem[stem]] += 1
    return wanted


def _without_suffix(name: str) -> str:
    for suffix in _SUFFIXES:
        name = name.removesuffix(suffix)
    return name


def _tile_called(name: str, design: Parameters) -> tuple[Player, Value]:
    """The player's name may be written in full, and so may hold hyphens too."""
    name = _without_suffix(name)
    players = {stem: player for player, stem in stems_of(design.players).items()}
    for hyphen in (index for index, character in enumerate(name) if character == "-"):
        owner = name[:hyphen]
        player = players.get(file_stem(owner, with_signs=True)) or players.get(file_stem(owner))
        value = value_called(name[hyphen + 1 :], design.values) if player else None
        if player and value:
            return player, value
    raise _unknown(name, list(tile_names(design)))


def _unknown(name: str, known: Sequence[str]) -> DesignError:
    return refusal(
        "only",
        f"the set has no tile {quoted(name)}.{did_you_mean(name, known)}",
        typed=f"Use the names of the files in tiles/, such as {known[0]}.",
        plain="Remove it from the list.",
    )
