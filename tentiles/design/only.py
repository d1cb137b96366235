"""The single tiles that a design may be narrowed to, to replace lost ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ..errors import DesignError, did_you_mean, quoted, refusal
from ..kinds import Kind, OneLine, listed
from ..text import file_stem
from .players import stems_of
from .values import MOST_TILES, value_called, words_of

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


def tile_names(design: Parameters) -> list[str]:
    """What the files of each sort of tile in the whole set are called."""
    words = words_of(design.values).values()
    return [f"{stem}-{word}" for stem in stems_of(design.players).values() for word in words]


def spares_named(names: Iterable[str], known: Sequence[str]) -> Counter[str]:
    """How often each of some files in tiles/ is named, in any spelling."""
    by_stem = {file_stem(spare, with_signs=True): spare for spare in known}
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


def tile_called(design: Parameters, name: str) -> str:
    """The name of a tile's files. In `name` its player and its label may be written in full."""
    name = _without_suffix(name)
    stems = stems_of(design.players).values()
    for hyphen in (index for index, character in enumerate(name) if character == "-"):
        spellings = (file_stem(name[:hyphen], with_signs=True), file_stem(name[:hyphen]))
        stem = next((spelling for spelling in spellings if spelling in stems), None)
        value = value_called(name[hyphen + 1 :], design.values) if stem else None
        if value:
            return f"{stem}-{words_of(design.values)[value]}"
    raise _unknown(name, tile_names(design))


def _unknown(name: str, known: Sequence[str]) -> DesignError:
    return refusal(
        "only",
        f"the set has no tile {quoted(name)}.{did_you_mean(name, known)}",
        typed=f"Use the names of the files in tiles/, such as {known[0]}.",
        plain="Remove it from the list.",
    )
