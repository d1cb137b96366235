"""A PDF with the words of one language, and the few styles of usual and large print."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any

from fpdf import FPDF

from ...design.kit import Rules
from ...ink.fonts.installed import default_font_file

INK = (35, 33, 30)
FAINT = (120, 115, 108)
_SIDE_MARGIN = 15.0
_TOP_MARGIN = 12.0
_FOOT_MARGIN = 10.0
_FOLD_MARK = 9.0  # from the edge, of which a printer leaves about half blank
_FIXED_DATE = datetime(2000, 1, 1, tzinfo=UTC)  # the same design gives the same bytes
NO_BREAK_SPACE = "\u00a0"
# French sets a space before some punctuation and inside its quotes. No line may break there.
_BOUND_SPACE = re.compile(r" (?=[:;!?»])|(?<=«) ")


@dataclass(frozen=True)
class TextStyle:
    """A size in points, the distance between lines in millimetres, and a colour."""

    size: float
    leading: float
    colour: tuple[int, int, int] = INK


@dataclass(frozen=True)
class Styles:
    """How each kind of text is set."""

    title: TextStyle
    subtitle: TextStyle
    heading: TextStyle
    body: TextStyle
    caption: TextStyle
    small: TextStyle
    credit: TextStyle
    gap: float  # millimetres above a heading, and about a diagram
    gutter: float  # millimetres between two diagrams


_USUAL = Styles(
    title=TextStyle(28, 11),
    subtitle=TextStyle(11, 4.7, FAINT),
    heading=TextStyle(12.5, 6),
    body=TextStyle(10, 4.7),
    caption=TextStyle(9.5, 4.7),
    small=TextStyle(9, 4.1),
    credit=TextStyle(8, 3.8, FAINT),
    gap=2,
    gutter=8,
)
# Nothing is under 16 points, and nothing is grey.
_LARGE = Styles(
    title=TextStyle(36, 15),
    subtitle=TextStyle(18, 8.5),
    heading=TextStyle(22, 11),
    body=TextStyle(18, 8.5),
    caption=TextStyle(16, 7.5),
    small=TextStyle(16, 7.2),
    credit=TextStyle(16, 7.5),
    gap=5,
    gutter=20,
)


class Sheet(FPDF):
    """Pages on a design's paper, with the `words` of its language and the `styles` of its size."""

    def __init__(self, rules: Rules, title: str) -> None:
        super().__init__(format=rules.paper)
        self.words = load_catalogue(rules.language)
        self.is_large = rules.is_large
        self.folds = rules.folds
        self.styles = _LARGE if self.is_large else _USUAL
        self.set_creation_date(_FIXED_DATE)
        self.set_title(title)
        self.set_creator("tentiles")
        self.set_lang(rules.language)
        self.set_margins(_SIDE_MARGIN, _TOP_MARGIN)
        footer_height = self.styles.small.leading if self.is_large else 0
        self.set_auto_page_break(True, _FOOT_MARGIN + footer_height)
        self.c_margin = 0
        self.add_font("text", "", default_font_file(400))
        self.add_font("text", "B", default_font_file(700))

    def header(self) -> None:
        """Mark at the edges of each page where it folds to fit the box."""
        across, down = self.folds or (1, 1)
        with self.local_context(draw_color=FAINT, line_width=0.2):
            for x in (self.w * panel / across for panel in range(1, across)):
                self.line(x, 0, x, _FOLD_MARK)
                self.line(x, self.h - _FOLD_MARK, x, self.h)
            for y in (self.h * panel / down for panel in range(1, down)):
                self.line(0, y, _FOLD_MARK, y)
                self.line(self.w - _FOLD_MARK, y, self.w, y)

    def footer(self) -> None:
        """Large print runs over several sheets, so its pages are numbered."""
        if self.is_large:
            self.set_y(-self.b_margin + 1)
            self.use(self.styles.small)
            self.cell(0, self.styles.small.leading, str(self.page), align="C")

    def start_page(self, title: str, subtitle: str) -> None:
        """Begin a page that has a title."""
        self.add_page()
        self.paragraph(f"**{title}**", self.styles.title)
        self.paragraph(subtitle, self.styles.subtitle)

    def section(self, heading: str, text: str = "", followed_by: float = 0) -> None:
        """A heading and its text, on a page that has room for `followed_by` millimetres more."""
        styles = self.styles
        height = styles.gap + self.height_of(f"**{heading}**", styles.heading)
        if text:
            height += self.height_of(text, styles.body)
        self.keep_together(height + followed_by)
        if self.y > self.t_margin:
            self.ln(styles.gap)
        self.paragraph(f"**{heading}**", styles.heading)
        if text:
            self.paragraph(text, styles.body)

    def note(self, text: str, style: TextStyle) -> None:
        """A paragraph that stands apart, and whole on one page."""
        self.keep_together(self.styles.gap + self.height_of(text, style))
        self.ln(self.styles.gap)
        self.paragraph(text, style)

    def keep_together(self, height: float) -> None:
        """Turn the page unless this many millimetres are left on it."""
        if self.will_page_break(height):
            self.add_page()

    def use(self, style: TextStyle, *, bold: bool = False) -> None:
        """Set the font and colour of the text that follows."""
        self.set_font("text", "B" if bold else "", style.size)
        self.set_text_color(*style.colour)

    def paragraph(self, text: str, style: TextStyle, width: float = 0, align: str = "L") -> None:
        """Set text from the current place, `width` wide or up to the right margin."""
        self.use(style)
        self.multi_cell(
            width, style.leading, text, align=align, markdown=True, new_x="LMARGIN", new_y="NEXT"
        )

    def height_of(self, text: str, style: TextStyle, width: float = 0) -> float:
        """How tall `paragraph` would set this text."""
        self.use(style)
        lines = self.multi_cell(
            width, style.leading, text, align="L", markdown=True, dry_run=True, output="LINES"
        )
        assert isinstance(lines, list)
        return len(lines) * style.leading

    def finish(self) -> bytes:
        """The PDF."""
        return bytes(self.output())


@dataclass(frozen=True)
class Catalogue:
    """One language's texts by their dotted keys, such as `ten.setup.heading`."""

    language: str
    texts: Mapping[str, str]

    def text(self, key: str, **fields: object) -> str:
        """A text with its {fields} filled in. Two asterisks surround what is bold."""
        return _BOUND_SPACE.sub(NO_BREAK_SPACE, self.texts[key].format(**fields))

    def keys_under(self, table: str) -> list[str]:
        """The dotted keys of what stands directly in a table, in the file's order."""
        prefix = f"{table}."
        inside = [key.removeprefix(prefix) for key in self.texts if key.startswith(prefix)]
        return list(dict.fromkeys(prefix + key.split(".")[0] for key in inside))


def load_catalogue(language: str) -> Catalogue:
    """The catalogue for a language's two-letter code."""
    file = files(__package__) / "languages" / f"{language}.toml"
    tables = tomllib.loads(file.read_text(encoding="utf-8"))
    return Catalogue(language, dict(_flattened(tables, "")))


def _flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, entry in table.items():
        if isinstance(entry, str):
            yield prefix + key, entry
        else:
            yield from _flattened(entry, f"{prefix}{key}.")
