"""A PDF sheet in the default font, with the few styles that the rules use."""

from datetime import UTC, datetime

from fpdf import FPDF

from ..fonts.installed import default_font_file

MARGIN = 15.0
INK, FAINT = (35, 33, 30), (120, 115, 108)


class Sheet(FPDF):
    def __init__(self, paper: str, title: str, subtitle: str) -> None:
        super().__init__(format=paper)
        self.set_creation_date(
            datetime(2000, 1, 1, tzinfo=UTC)
        )  # the same design gives the same bytes
        self.set_title(title)
        self.set_creator("tentiles")
        self.set_margins(MARGIN, MARGIN - 3)
        self.set_auto_page_break(True, MARGIN - 5)
        self.c_margin = 0
        self.add_font("text", "", default_font_file(400))
        self.add_font("text", "B", default_font_file(700))
        self.start_page(title, subtitle)

    def start_page(self, title: str, subtitle: str) -> None:
        self.add_page()
        self.paragraph(f"**{title}**", size=28, leading=11)
        self.paragraph(subtitle, size=11, colour=FAINT)

    def heading(self, text: str) -> None:
        self.ln(2)
        self.paragraph(f"**{text}**", size=12.5, leading=6)

    def paragraph(
        self,
        text: str,
        size: float = 10,
        leading: float = 4.7,
        colour: tuple[int, int, int] = INK,
        width: float = 0,
    ) -> None:
        self.set_font("text", size=size)
        self.set_text_color(*colour)
        self.multi_cell(
            width, leading, text, align="L", markdown=True, new_x="LMARGIN", new_y="NEXT"
        )

    def finish(self) -> bytes:
        return bytes(self.output())
