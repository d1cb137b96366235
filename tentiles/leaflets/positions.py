"""The positions that the leaflet shows, made from the design's own tiles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..design.design import Design
from ..design.sets import Value

Cell = tuple[int, int]  # column, and row from the top
Tile = tuple[int, int]  # the player's index, and the value


@dataclass(frozen=True)
class Position:
    name: str
    caption: str
    tiles: dict[Cell, Tile]
    focus: tuple[Cell, ...]  # what the caption speaks of
    is_good: bool


def _lines(values: Sequence[Value], line: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """Every line of one player's tiles that has just reached ten or more."""
    for value in values:
        if value.number and line.count(value.number) < value.count:
            longer = (*line, value.number)
            yield from [longer] if sum(longer) >= 10 else _lines(values, longer)


def _holds_ten(line: tuple[int, ...]) -> bool:
    return any(sum(line[start:end]) == 10 for end in range(len(line) + 1) for start in range(end))


def _dealt(design: Design, cells: Sequence[Cell], players: Sequence[int]) -> dict[Cell, Tile]:
    """Tiles for the cells, with the players taking turns, for as long as they have any."""
    left = {
        player: Counter({value.number: value.count for value in design.values})
        for player in players
    }
    tiles = {}
    for turn, cell in enumerate(cells):
        player = players[turn % len(players)]
        if not (numbers := sorted(+left[player])):
            break
        tiles[cell] = (player, numbers[(turn * 2 + turn // 3) % len(numbers)])
        left[player][tiles[cell][1]] -= 1
    return tiles


def _line(design: Design, name: str, line: tuple[int, ...], verdict: str) -> Position:
    cells = tuple((column, 1) for column in range(len(line)))
    others = range(1, len(design.players))
    beside = [(0, 0), (len(line) - 1, 2), (len(line) // 2, 0)][: min(3, len(line))]
    tiles = _dealt(design, beside, others) if others else {}
    tiles |= {cell: (0, number) for cell, number in zip(cells, line, strict=True)}
    total = " + ".join(map(str, line)) + (f" = {sum(line)}" if len(line) > 1 else "")
    return Position(name, f"**{total}.** {verdict}", tiles, cells, sum(line) == 10)


def positions(design: Design) -> dict[str, Position]:
    """By name. One that these tiles cannot make is left out."""
    players, start = range(len(design.players)), [(0, 1), (1, 1), (0, 0)]
    field = [(0, 0), (0, 1), (1, 1), (2, 1), (3, 1), (3, 0)]
    placings = (
        ("edge", "**Allowed.** A full edge touches.", [*start, (2, 1)], (2, 1), True),
        ("corner", "**Not allowed.** Only a corner touches.", [*start, (2, 0)], (2, 0), False),
        (
            "split",
            "**Not allowed.** Lifting this tile would split the field in two.",
            field,
            (2, 1),
            False,
        ),
    )
    shown = []
    for name, caption, cells, focus, is_good in placings:
        tiles = _dealt(design, cells, players)
        if len(tiles) == len(cells):
            shown.append(Position(name, caption, tiles, (focus,), is_good))
    # Short lines with unlike neighbours read best.
    lines = sorted(
        _lines(design.values),
        key=lambda c: (sum(c), abs(len(c) - 4), sum(a == b for a, b in pairwise(c))),
    )
    if win := next((line for line in lines if sum(line) == 10), None):
        shown.append(_line(design, "win", win, "This line wins."))
    if over := next((line for line in lines if not _holds_ten(line)), None):
        shown.append(_line(design, "over", over, "Over ten: no win."))
    return {position.name: position for position in shown}
