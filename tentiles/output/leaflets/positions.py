"""The positions that the leaflet shows, made from the design's own tiles."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import NamedTuple, TypeAlias

from ...design.kit import Rules
from ...design.values import Value

Cell: TypeAlias = tuple[int, int]  # column, and row from the top
Line: TypeAlias = tuple[int, ...]  # what each tile is worth

_GOAL = 10
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
_BEST_LENGTH = 4
_OPENING = ((0, 1), (1, 1), (0, 0))
_FIELD = ((0, 0), (0, 1), (1, 1), (2, 1), (3, 1), (3, 0))


class Laid(NamedTuple):
    """A tile on the table."""

    player: int  # an index of the design's players
    value: Value


@dataclass(frozen=True)
class Position:
    """Tiles on the table. `name` is also the key of its caption in the catalogues."""

    name: str
    tiles: dict[Cell, Laid]
    focus: tuple[Cell, ...]  # what the caption speaks of
    is_good: bool

    @property
    def columns(self) -> int:
        """Its width in tiles."""
        return 1 + max(column for column, _ in self.tiles)

    @property
    def rows(self) -> int:
        """Its height in tiles."""
        return 1 + max(row for _, row in self.tiles)

    @property
    def sum_text(self) -> str:
        """What the tiles in focus add up to, such as "2 + 3 + 5 = 10"."""
        numbers = [self.tiles[cell].value.number for cell in self.focus]
        if len(numbers) == 1:
            return str(numbers[0])
        return f"{' + '.join(map(str, numbers))} = {sum(numbers)}"


def positions(rules: Rules) -> dict[str, Position]:
    """The positions by name. One that the design's tiles cannot make is left out."""
    shown = [
        _move(rules, "edge", (*_OPENING, (2, 1)), (2, 1), is_good=True),
        _move(rules, "corner", (*_OPENING, (2, 0)), (2, 0), is_good=False),
        _move(rules, "lift", _FIELD, (3, 0), is_good=True),
        _move(rules, "split", _FIELD, (2, 1), is_good=False),
    ]
    lines = sorted(_lines(counts_by_number(rules.tiles)), key=_hardness_to_read)
    winning = [line for line in lines if sum(line) == _GOAL]
    if winning:
        shown.append(_line(rules, "win", winning[0]))
    too_long = [line for line in lines if not _holds_goal(line)]
    if too_long:
        shown.append(_line(rules, "over", too_long[0]))
    return {position.name: position for position in shown if position}


def player_count(rules: Rules) -> int:
    """How many play. A set of one colour is half of a game for two."""
    return max(len(rules.players), 2)


def counts_by_number(values: Iterable[Value]) -> Counter[int]:
    """How many tiles of each worth a player has, whatever they show."""
    counts: Counter[int] = Counter()
    for value in values:
        counts[value.number] += value.count
    return counts


def _move(
    rules: Rules, name: str, cells: Sequence[Cell], moved: Cell, *, is_good: bool
) -> Position | None:
    tiles = _dealt(rules, cells, range(len(rules.players)))
    if len(tiles) < len(cells):
        return None
    return Position(name, tiles, (moved,), is_good)


def _line(rules: Rules, name: str, line: Line) -> Position:
    """A line of the first player's, with a few of the others' tiles beside it."""
    cells = tuple((column, 1) for column in range(len(line)))
    beside = [(0, 0), (len(line) - 1, 2), (len(line) // 2, 0)][: len(line)]
    tiles = _dealt(rules, beside, range(1, len(rules.players)))
    left = _hand(rules)
    for cell, number in zip(cells, line, strict=True):
        value = next(value for value in +left if value.number == number)
        left[value] = left.pop(value) - 1  # to the back, so that its other labels get a turn
        tiles[cell] = Laid(0, value)
    return Position(name, tiles, cells, is_good=sum(line) == _GOAL)


def _hand(rules: Rules) -> Counter[Value]:
    return Counter({value: value.count for value in rules.tiles})


def _dealt(rules: Rules, cells: Sequence[Cell], players: Sequence[int]) -> dict[Cell, Laid]:
    """Tiles for the cells, with the players taking turns, for as long as they have any."""
    hands = {player: _hand(rules) for player in players}
    tiles: dict[Cell, Laid] = {}
    for turn, (cell, player) in enumerate(zip(cells, cycle(players), strict=False)):
        values = list(+hands[player])
        if not values:
            break
        first = (turn * 2 + turn // 3) % len(values)  # looks shuffled
        choices = [Laid(player, value) for value in values[first:] + values[:first]]
        # A win that the caption does not speak of would puzzle the reader.
        harmless = [choice for choice in choices if not _has_win(tiles | {cell: choice})]
        tiles[cell] = (harmless or choices)[0]
        hands[player][tiles[cell].value] -= 1
    return tiles


def _has_win(tiles: Mapping[Cell, Laid]) -> bool:
    for start in tiles:
        for direction in _DIRECTIONS:
            if _holds_goal(_line_from(start, direction, tiles)):
                return True
    return False


def _line_from(start: Cell, direction: Cell, tiles: Mapping[Cell, Laid]) -> Line:
    numbers = []
    cell = start
    while cell in tiles and tiles[cell].player == tiles[start].player:
        numbers.append(tiles[cell].value.number)
        cell = (cell[0] + direction[0], cell[1] + direction[1])
    return tuple(numbers)


def _lines(counts: Mapping[int, int], start: Line = ()) -> Iterator[Line]:
    """Every line of one player's tiles that has just reached ten or more."""
    for number, count in counts.items():
        if number == 0 or start.count(number) >= count:
            continue
        longer = (*start, number)
        if sum(longer) >= _GOAL:
            yield longer
        else:
            yield from _lines(counts, longer)


def _holds_goal(line: Line) -> bool:
    for end in range(len(line) + 1):
        if any(sum(line[start:end]) == _GOAL for start in range(end)):
            return True
    return False


def _hardness_to_read(line: Line) -> tuple[int, int, int]:
    """Lines of about four tiles, with unlike neighbours, read best."""
    like_neighbours = [left for left, right in pairwise(line) if left == right]
    return sum(line), abs(len(line) - _BEST_LENGTH), len(like_neighbours)
