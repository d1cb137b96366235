"""The rules of TEN, with diagrams in the design's own marks and colours."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...design.kit import Rules
from ...pieces.drawn import Drawn
from .diagrams import Diagrams
from .positions import Position, counts_by_number, player_count, positions
from .sheet import NO_BREAK_SPACE, Catalogue, Sheet

_MOST_LISTED = 8  # values, in the sentence about the set-up


class _Scale(NamedTuple):
    """How large tiles are drawn."""

    cell: float  # millimetres for a tile of a position
    key_columns: int


_LARGE_SCALE = _Scale(20, 7)
_USUAL_SCALE = _Scale(14, 12)
_SMALLER_SCALES = (_Scale(12, 13), _Scale(10, 15), _Scale(8.5, 15))


def leaflet(rules: Rules) -> bytes:
    """The rules as a PDF. In usual print the tiles shrink if that keeps it to one page."""
    if rules.is_large:
        return _set(rules, _LARGE_SCALE).finish()
    sheet = _set(rules, _USUAL_SCALE)
    if sheet.pages_count > 1:
        blanks = {value: Drawn(tile.body) for value, tile in rules.tiles.items()}
        for scale in _SMALLER_SCALES:
            if _set(replace(rules, tiles=blanks), scale).pages_count == 1:  # far quicker to draw
                return _set(rules, scale).finish()
    return sheet.finish()


def _set(rules: Rules, scale: _Scale) -> Sheet:
    sheet = Sheet(rules, "TEN")
    words = sheet.words
    diagrams = Diagrams(sheet, rules.players, rules.tiles, scale.cell, scale.key_columns)
    shown = positions(rules)

    def section(name: str, *position_names: str, remark: str = "") -> None:
        text = f"{words.text(f'ten.{name}.text')} {remark}".strip()
        drawn = [shown[position] for position in position_names if position in shown]
        _illustrated(diagrams, words.text(f"ten.{name}.heading"), text, drawn)

    sheet.start_page("TEN", words.text("ten.subtitle"))
    setup = words.text("ten.setup.text", tiles=_tiles_text(rules, words))
    players = words.text("ten.setup.players", count=player_count(rules))
    sheet.section(words.text("ten.setup.heading"), f"{players} {setup}")
    if rules.needs_key:
        _key(rules, diagrams)
    section("placing", "edge", "corner")
    remark = "" if "win" in shown else words.text("ten.winning.impossible")
    section("winning", "win", "over", remark=remark)
    section("second_phase", "lift", "split")
    _last_section(sheet)
    return sheet


def _last_section(sheet: Sheet) -> None:
    """The open variant, with the credit kept on its page."""
    words = sheet.words
    credit = words.text("ten.credit")
    if sheet.folds:
        credit += " " + words.text("ten.folding")
    sheet.section(
        words.text("ten.open_variant.heading"),
        words.text("ten.open_variant.text"),
        followed_by=sheet.styles.gap + sheet.height_of(credit, sheet.styles.credit),
    )
    sheet.note(credit, sheet.styles.credit)


def _illustrated(diagrams: Diagrams, heading: str, text: str, drawn: Sequence[Position]) -> None:
    rows = diagrams.rows_of(drawn)
    first_height = diagrams.row_height(rows[0]) if rows else 0
    diagrams.sheet.section(heading, text, followed_by=first_height)
    for row in rows:
        diagrams.draw_row(row)


def _key(rules: Rules, diagrams: Diagrams) -> None:
    words = diagrams.sheet.words
    text = words.text("ten.key.text")
    if rules.has_corner_values:
        text += " " + words.text("ten.key.corner")
    diagrams.sheet.section(words.text("ten.key.heading"), text, diagrams.key_row_height)
    diagrams.draw_key()


def _tiles_text(rules: Rules, words: Catalogue) -> str:
    """What one player's tiles are, as part of a sentence."""
    counts = counts_by_number(rules.tiles)
    if rules.needs_key:
        return words.text("ten.setup.all_tiles", total=counts.total())
    if len(counts) > _MOST_LISTED:
        return words.text(
            "ten.setup.all_tiles_with_range",
            total=counts.total(),
            lowest=min(counts),
            highest=max(counts),
        )
    phrases = [
        words.text("ten.setup.some_tiles", count=count, number=number)
        for number, count in counts.items()
    ]
    return ", ".join(phrase.replace(" ", NO_BREAK_SPACE) for phrase in phrases)
