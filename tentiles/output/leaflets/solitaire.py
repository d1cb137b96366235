"""The rules, the scoring table and the score sheet of the solitaire counting game."""

from fpdf.fonts import FontFace

from ...design.kit import Rules
from .sheet import FAINT, INK, Sheet

_RULE_GREY = 190
_COLUMNS = ("turn", "hand", "rows", "event", "points", "total")
_WIDE_COLUMN = "event"
_CELL = (20.0, 7.5)  # the least width, and the height, in millimetres
_LARGE_CELL = (25.0, 13.0)
_LEAST_TURNS = 25  # 200 counters last 25 hands of 8


def leaflet(rules: Rules) -> bytes:
    """The rules, and then the score sheet on pages of its own, as a PDF."""
    sheet = Sheet(rules, "Ten")
    words = sheet.words
    sheet.start_page("Ten", words.text("solitaire.subtitle"))
    for name in ("needs", "turn", "stock"):
        _section(sheet, name)
    _scoring(sheet)
    _section(sheet, "end")
    _score_sheet(sheet)
    return sheet.finish()


def _section(sheet: Sheet, name: str) -> None:
    words = sheet.words
    sheet.section(words.text(f"solitaire.{name}.heading"), words.text(f"solitaire.{name}.text"))


def _scoring(sheet: Sheet) -> None:
    words = sheet.words
    style = sheet.styles.small
    if sheet.is_large:
        sheet.add_page()  # players look the table up at every turn
    sheet.section(words.text("solitaire.scoring.heading"))
    sheet.use(style)
    sheet.set_draw_color(_RULE_GREY)
    with sheet.table(
        borders_layout="HORIZONTAL_LINES",
        line_height=style.leading,
        padding=(1, 3, 1, 0),
        text_align="LEFT",
        headings_style=FontFace(emphasis="BOLD", color=INK),
    ) as table:
        for row in ("solitaire.scoring", *words.keys_under("solitaire.scores")):
            table.row([words.text(f"{row}.event"), words.text(f"{row}.points")])
    sheet.note(words.text("solitaire.scoring.note"), style)


def _score_sheet(sheet: Sheet) -> None:
    """Numbered rows down to the foot of the page, on as many pages as a game needs."""
    words = sheet.words
    least_width, height = _LARGE_CELL if sheet.is_large else _CELL
    heads = [words.text(f"score_sheet.{column}") for column in _COLUMNS]
    blanks = [""] * (len(heads) - 1)
    turns = 0
    while turns < _LEAST_TURNS:
        sheet.start_page(words.text("score_sheet.title"), words.text("score_sheet.subtitle"))
        sheet.ln(2 * sheet.styles.gap)
        sheet.set_draw_color(*FAINT)
        sheet.use(sheet.styles.caption, bold=True)
        widths = _column_widths(sheet, heads, least_width)
        _ruled_row(sheet, heads, widths, height)
        sheet.use(sheet.styles.small)
        while not sheet.will_page_break(height):
            turns += 1
            _ruled_row(sheet, [str(turns), *blanks], widths, height)


def _column_widths(sheet: Sheet, heads: list[str], least_width: float) -> list[float]:
    """Each column fits its head, and the one to write in takes the rest."""
    padded = [sheet.get_string_width(head) + 4 for head in heads]
    widths = [max(width, least_width) for width in padded]
    widths[_COLUMNS.index(_WIDE_COLUMN)] += sheet.epw - sum(widths)
    return widths


def _ruled_row(sheet: Sheet, texts: list[str], widths: list[float], height: float) -> None:
    for text, width in zip(texts, widths, strict=True):
        sheet.cell(width, height, text, border=1, align="C")
    sheet.ln(height)
