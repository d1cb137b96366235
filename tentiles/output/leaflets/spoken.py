"""The rules of TEN as plain text for a screen reader, with the diagrams in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ...design.kit import Rules
from .positions import Cell, Position, counts_by_number, player_count, positions
from .sheet import Catalogue, load_catalogue

_Paragraph: TypeAlias = Sequence[str]  # its lines

_RIMS = ("unbroken", "dashed", "four_pieces", "eight_pieces")  # in the order of the players
_MOVES = {"edge": "laid", "corner": "laid", "lift": "lifted", "split": "lifted"}  # by position


def spoken_rules(rules: Rules) -> bytes:
    """The leaflet's sections as UTF-8 text, for a tactile set of at most four players."""
    speaker = _Speaker(rules, load_catalogue(rules.language), positions(rules))
    paragraphs = ["\n".join(lines) for lines in speaker.paragraphs()]
    return ("\n\n".join(paragraphs) + "\n").encode()


@dataclass(frozen=True)
class _Speaker:
    rules: Rules
    words: Catalogue
    shown: dict[str, Position]

    def paragraphs(self) -> Iterator[_Paragraph]:
        yield ["TEN", self._say("ten.subtitle")]
        yield list(self._touch())
        if self.shown:
            yield self._section("spoken.examples")
        heading, setup = self._section("ten.setup", tiles=self._own_tiles())
        yield [heading, self._say("ten.setup.players", count=player_count(self.rules)), setup]
        if self.rules.needs_key:
            yield [self._say("ten.key.heading"), self._say("spoken.key", tiles=self._counts())]
        yield self._section("ten.placing")
        yield from self._examples("edge", "corner")
        remarks = [] if "win" in self.shown else [self._say("ten.winning.impossible")]
        yield [*self._section("ten.winning"), *remarks]
        yield from self._examples("win", "over")
        yield self._section("ten.second_phase")
        yield from self._examples("lift", "split")
        yield self._section("ten.open_variant")
        yield [self._say("ten.credit")]

    def _say(self, key: str, **fields: object) -> str:
        """The bold marks go before the fields come in, so that a name keeps its asterisks."""
        return self.words.texts[key].replace("**", "").format(**fields)

    def _section(self, table: str, **fields: object) -> _Paragraph:
        return [self._say(f"{table}.heading"), self._say(f"{table}.text", **fields)]

    def _touch(self) -> Iterator[str]:
        yield self._say("spoken.touch.heading")
        yield self._say("spoken.touch.pips")
        if any(value.number == 0 for value in self.rules.tiles):
            yield self._say("spoken.touch.no_pips")
        yield self._say("spoken.touch.rim")
        for index, player in enumerate(self.rules.players):
            yield self._say(f"spoken.rims.{_RIMS[index]}", name=player.name)

    def _own_tiles(self) -> str:
        """What one player's tiles are, as part of a sentence."""
        if self.rules.needs_key:
            total = counts_by_number(self.rules.tiles).total()
            return self._say("ten.setup.all_tiles", total=total)
        return self._counts()

    def _counts(self) -> str:
        return ", ".join(
            self._say("ten.setup.some_tiles", count=count, number=number)
            for number, count in counts_by_number(self.rules.tiles).items()
        )

    def _examples(self, *names: str) -> Iterator[_Paragraph]:
        for name in names:
            if name in self.shown:
                yield list(self._example(self.shown[name]))

    def _example(self, position: Position) -> Iterator[str]:
        yield self._say("spoken.example.opening", count=len(position.tiles))
        for cell in sorted(position.tiles, key=_reading_order):
            tile = position.tiles[cell]
            yield self._say(
                "spoken.example.tile",
                place=self._place(cell),
                name=self.rules.players[tile.player].name,
                number=tile.value.number,
            )
        yield self._focus(position)
        yield self._say(f"ten.captions.{position.name}", sum=self._sum(position))

    def _place(self, cell: Cell) -> str:
        column, row = cell
        return self._say("spoken.example.place", row=row + 1, column=column + 1)

    def _focus(self, position: Position) -> str:
        """Which tiles the caption speaks of."""
        places = [self._place(cell) for cell in position.focus]
        if position.name in _MOVES:
            return self._say(f"spoken.focus.{_MOVES[position.name]}", place=places[0])
        if len(places) == 1:
            return self._say("spoken.focus.line_of_one", place=places[0])
        return self._say("spoken.focus.line", first=places[0], last=places[-1])

    def _sum(self, position: Position) -> str:
        """What the tiles in focus add up to, such as "2 plus 3 plus 5 makes 10"."""
        numbers = [position.tiles[cell].value.number for cell in position.focus]
        if len(numbers) == 1:
            return self._say("spoken.sum.of_one", total=numbers[0])
        terms = f" {self._say('spoken.sum.plus')} ".join(map(str, numbers))
        return self._say("spoken.sum.of_several", terms=terms, total=sum(numbers))


def _reading_order(cell: Cell) -> tuple[int, int]:
    column, row = cell
    return row, column
