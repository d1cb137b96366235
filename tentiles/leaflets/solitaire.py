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
    ("You take a hand", "+10"),
    ("You clear a row", "+10 for every row you held, so 30 if you held three"),
    ("You took just 10", "+20"),
    ("You took just 20", "+250 with no row, +50 with one, otherwise +80 × (rows – 1)"),
    (
        "Your extras would clear any of several rows",
        "+10 for the one you clear; +5, +20, +80 for a 2nd, 3rd, 4th",
    ),
    ("You top up 8 or 9 from a reserve row, and leave that row empty", "+10, with a bonus of 10"),
    (
        "You took 16 to 19, and the extras fill a short row (1 to 4) rather than begin a long one",
        "+10 each for the hand, the row and every extra: 17 on a row of 3 scores 90",
    ),
    ("You run past four seconds", "–(25 + the hand's size) to keep it; –50 to look and return it"),
    ("You took under 8", "–10; return the hand"),
    ("You took over 20", "–50 for every row you hold; return the hand"),
    (
        "You begin a third long row",
        "–100, and –50 for every five-row, so –200 with two; return the reserve",
    ),
    ("You fill a row past ten", "–20 for every counter too many; return that row"),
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
        "Where points depend on rows, this sheet counts all rows of the reserve. "
        "The original says “rows” there, though in two of its examples only long rows count.",
        size=9,
        leading=4.2,
    )
    sheet.heading("The end")
    sheet.paragraph(
        "Once the bowl is down to about 30, forget the clock. You may then feel out a hand of 8 to 15, eyes off "
        "the bowl, to clear your reserve. The original awards a bonus for that, but does not say how much. "
        "For a game without an end, pour the stock back into the bowl and carry on as before."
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
