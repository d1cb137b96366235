"""The rules, the scoring table and the score sheet of the solitaire counting game."""

from fpdf.fonts import FontFace

from .sheet import FAINT, INK, MARGIN, Sheet

_SECTIONS = {
    "You need": "At least 200 counters (500 or more is better) heaped in a low bowl, a pencil and the score sheet.",
    "A turn": (
        "Reach into the bowl with four fingers, leaving out the little one, and take what feels like ten counters. "
        "You have four seconds. The clock stops when your hand leaves the bowl; until then you may let some go, "
        "or drop them all and start over. Now count them: a hand of 8 to 20 is legal."
    ),
    "Stock and reserve": (
        "Stack ten of the hand in the **stock**. Ten stacks make a row of the stock, and ten rows a square. "
        "The extras go to the **reserve**, in rows of no more than ten; if they fit no row, they begin a new one. "
        "A row that comes to exactly ten is **cleared** into the stock. A **long row** began with 6 to 9 counters, "
        "from a hand of 16 to 19. Any other is a **five-row**."
    ),
}
SCORES = (
    ("Each hand", "+10"),
    ("Clearing a row", "+10 × the rows held before it (three held: 30)"),
    ("A hand of exactly 10", "+20"),
    ("A hand of exactly 20", "+80 × (rows - 1); with one row +50; with none +250"),
    ("The extras could clear more than one row", "+10 for the row cleared; +5, +20, +80 for a 2nd, 3rd, 4th"),
    ("A hand of 8 or 9, made up to ten from a reserve row, empties that row", "+10, and 10 more"),
    (
        "Extras that would have begun a long row complete a short one (1 to 4) instead",
        "+10 for the hand, +10 for the row, +10 for each extra (17 onto a row of 3: 90)",
    ),
    ("Keeping a hand held over four seconds", "-(25 + its size); -50 if you look and then put it back"),
    ("Fewer than 8", "-10, and the hand goes back"),
    ("More than 20", "-50 × the rows held, and the hand goes back"),
    ("A third long row", "-100, and -50 for each five-row (two: -200); the whole reserve goes back"),
    ("Overfilling a row", "-20 for each counter over ten; that row goes back"),
)
_COLUMNS = {"Turn": 14, "Hand": 16, "Rows held": 22, "What happened": 0, "Points": 22, "Total": 24}


def solitaire_rules(paper: str) -> bytes:
    sheet = Sheet(paper, "Ten", "A counting game for one: feel for ten counters at a time.")
    for heading, text in _SECTIONS.items():
        sheet.heading(heading)
        sheet.paragraph(text)
    sheet.heading("Scoring")
    _scoring_table(sheet)
    sheet.ln(1.5)
    sheet.paragraph(
        "The author's rules multiply by “rows”, while two of their examples count only long rows. "
        "This sheet counts all rows of the reserve.",
        size=9,
        leading=4.2,
    )
    sheet.heading("The end")
    sheet.paragraph(
        "With fewer than about 30 counters in the bowl there is no time limit. You may then count out a hand of "
        "8 to 15 by touch, without looking, to clear the reserve. That earns a bonus, whose size the author does "
        "not give. To play on for fun instead, tip the stock back into the bowl and keep to the usual rules."
    )
    sheet.start_page("Score sheet", "Name and date:")
    _score_sheet(sheet)
    return sheet.finish()


def _scoring_table(sheet: Sheet) -> None:
    sheet.set_font("text", size=9)
    sheet.set_draw_color(190)
    heads = FontFace(emphasis="BOLD", color=INK)
    with sheet.table(
        borders_layout="HORIZONTAL_LINES",
        line_height=4.1,
        padding=(1, 3, 1, 0),
        text_align="LEFT",
        headings_style=heads,
    ) as table:
        for row in (("Event", "Points"), *SCORES):
            table.row(row)


def _score_sheet(sheet: Sheet) -> None:
    widths = [width or sheet.epw - sum(_COLUMNS.values()) for width in _COLUMNS.values()]
    sheet.ln(4)
    sheet.set_draw_color(*FAINT)
    sheet.set_font("text", "B", 9.5)
    sheet.set_text_color(*INK)
    for name, width in zip(_COLUMNS, widths, strict=True):
        sheet.cell(width, 7.5, name, border=1, align="C")
    sheet.set_font("text", size=9)
    for turn in range(1, int((sheet.h - sheet.y - MARGIN) / 7.5)):
        sheet.ln()
        for column, width in enumerate(widths):
            sheet.cell(width, 7.5, "" if column else str(turn), border=1, align="C")
