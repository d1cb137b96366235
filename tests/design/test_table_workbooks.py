"""A workbook is read as it is shown, whether openpyxl or LibreOffice has saved it."""

import datetime
import random
from dataclasses import replace

import libreoffice
import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from support import read_table
from tables import build, counts_in, pieces_in, refusal

from tentiles.design.tables.formulas import sums_its_column
from tentiles.errors import DesignError

pytestmark = pytest.mark.system
WRITERS = ["openpyxl", "xlsx", "ods"]  # the last two are LibreOffice's
FORMATS = r"""
General | 0 | 0.0 | 0.00 | 0.### | 000 | 00.0 | #,##0 | #,##0.00 | 0% | 0.0% | 0.00% | \$#,##0
"$"#,##0.00 | [$€-407]\ #,##0.00 | #,##0.00\ [$€-407] | [$£-809]#,##0 | \+0 | +0;-0;0 | \+0;\-0;\±0
0" VP" | "Level "0 | 0\x | \#0 | 0.0" cm" | 0;(0) | #,##0_);(#,##0) | 0;[Red]-0 | 0;-0;"none"
[>=100]"many";0 | 0.00E+00 | # ?/8 | ?/8 | #,##0,"k" | 00-00 | General" days" | @
_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_) | "["@"]" | [Blue]0 | 0"°"
"""
SEEDS = range(3)
WORDS = ["Sword", "007", "1.0", "Złoto", "a, b", 'say "hi"', "two\nlines", "two  spaces"]


def workbook(*rows):
    """A cell is a value, or a value with its format."""
    book = openpyxl.Workbook()
    fill(book.active, rows)
    return book


def fill(sheet, rows):
    for row_number, row in enumerate(rows, 1):
        for column_number, cell in enumerate(row, 1):
            value, code = cell if isinstance(cell, tuple) else (cell, None)
            written = sheet.cell(row_number, column_number, value)
            written.number_format = code or written.number_format


def formats():
    shown = [(0.5, "0%"), (5, r"\$#,##0"), (7, "000"), (1, r"\+0"), (3, '0" VP"')]
    shown += [(2.5, r"#,##0.00\ [$€-407]"), (1000, "#,##0"), "1.0"]
    rows = [[cell, (1, '0" pcs"')] for cell in shown]
    return workbook(["text", "count", "size"], *rows, ["B", (2, "0.0"), (10, '0" cm"')])


def arranged():
    """Merged cells, a filter, a hidden column and totals, in the second of three sheets."""
    book = workbook(["text", "count"], ["OLD", 1])
    book.active.title = "v1 old"
    sheet = book.create_sheet("v2 final")
    rows = [["Our game"], ["text", "colour", "count", "corner"], ["A", "red", 3, "x"], ["B"]]
    rows += [["The reds", None, "=SUBTOTAL(9,C3:C4)"], ["H", "blue", 40], ["Other colours"]]
    rows += [["C", "navy", 2], [], ["Grand Total", None, "=SUM(C3:C4)+C6+C8"]]
    fill(sheet, rows)
    for block in ("A1:C1", "B3:B4", "C3:C4", "A7:C7"):
        sheet.merge_cells(block)
    sheet.row_dimensions[6].hidden = True
    sheet.column_dimensions["D"].hidden = True
    fill(book.create_sheet("v3 draft"), [["text", "count"], ["DRAFT", 1]])
    book.active = 1
    book.worksheets[0].sheet_view.tabSelected = False
    return book


def two_rows_each():
    rows = [["text", "count", "notes"], [], ["A", 2, "one"], [None, None, "two"], ["B", 1]]
    book = workbook(*rows)
    for block in ("A1:A2", "B1:B2", "A3:A4", "B3:B4"):
        book.active.merge_cells(block)
    return book


def decorated():
    bold = TextBlock(InlineFont(b=True), "Big")
    book = workbook(["text"], [CellRichText(bold, " cat")], ["Link"])
    book.active["A2"].comment = Comment("Ask Ann", "Bo")
    book.active["A3"].hyperlink = "cat.html"
    return book


def behind_a_cover():
    book = workbook(["My game"], ["Second edition"])
    fill(hidden := book.create_sheet("Hidden"), [["text", "count"], ["OLD", 1]])
    hidden.sheet_state = "hidden"
    fill(book.create_sheet("Pieces"), [["text"], ["NEW"]])
    return book


def formulas():
    rows = [["A", "=SUM(C2:D2)", 1, 2], ["B", "=B2"], ["C", "=SUM(B2:B3)/2"], ['="D"&1', 1]]
    return workbook(["text", "count", "red", "blue"], *rows, ["All", "=B2+B3+B4+B5"])


def dates():
    codes = ["d-mmm", "mm-dd-yy", "[h]", "mm:ss", '"day "d']
    return workbook(["text"], [datetime.date(2026, 1, 2)], *([(45000.5, code)] for code in codes))


def random_cells(seed):
    """Each format with values of every kind."""
    chance = random.Random(seed)
    codes = [code.strip() for code in FORMATS.strip().replace("\n", " | ").split(" | ")]
    values = [
        lambda: chance.randint(0, 12),
        lambda: chance.randint(-5000, 5000),
        lambda: chance.randint(0, 10**7),
        lambda: chance.randint(-80, 80) / 8,
        lambda: round(chance.uniform(-100, 100), chance.randint(1, 4)),
        lambda: round(chance.random(), 3),
        lambda: chance.choice(WORDS),
    ]
    cells = [(value(), code) for code in codes for value in values]
    # Only exact fractions: for others, Excel and LibreOffice choose different near ones.
    cells += [(chance.randint(-80, 80) / 8, code) for code in ("# ?/?", "# ??/??") * 5]
    rows = [[cell, (chance.randint(1, 5), chance.choice(["0", "0.0", "000"]))] for cell in cells]
    return workbook(["text", "count"], *rows, [True, 1], [1 / 3, 1], [0.00001, 1])


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Every workbook by its writer and its name, from three starts of LibreOffice."""
    folder = tmp_path_factory.mktemp("workbooks")
    makers = (formats, arranged, two_rows_each, decorated, behind_a_cover, formulas, dates)
    books = {maker.__name__: maker() for maker in makers}
    books |= {f"random_{seed}": random_cells(seed) for seed in SEEDS}
    written = {name: folder / f"{name}.xlsx" for name in books}
    for name, book in books.items():
        book.save(written[name])
    by_libreoffice = {
        suffix: libreoffice.saved_as(suffix, written.values(), folder / suffix)
        for suffix in ("xlsx", "ods", "csv")
    }
    libreoffice.leave_open(by_libreoffice["ods"]["arranged"], "v2 final")
    return {"openpyxl": written} | by_libreoffice


def rows_of(path):
    return [replace(row, number=0) for row in read_table(path).rows]


def counts_of(path):
    return [(row.text, row.count) for row in rows_of(path)]


@pytest.mark.slow
@pytest.mark.parametrize("writer", ["xlsx", "ods"])
def test_a_piece_shows_what_its_cell_shows(saved, tmp_path, writer):
    build(saved[writer]["formats"], tmp_path)
    texts = ["50%", "$5", "007", "+1", "3 VP", "2.50 €", "1,000", "1.0"]
    assert counts_in(tmp_path) == dict.fromkeys(texts, 1) | {"B": 2}
    assert pieces_in(tmp_path)[-1]["size"] == "100"


@pytest.mark.slow
@pytest.mark.parametrize("writer", ["xlsx", "ods"])
def test_the_open_sheet_gives_the_pieces_that_it_shows(saved, tmp_path, writer):
    card = build(saved[writer]["arranged"], tmp_path)
    pieces = [
        (row["text"], row["colour"], row["count"], row["corner"]) for row in pieces_in(tmp_path)
    ]
    assert pieces == [("A", "red", 3, ""), ("B", "red", 3, ""), ("C", "navy", 2, "")]
    assert "the sheet 'v2 final', and not 'v1 old' and 'v3 draft'" in card
    assert "hidden columns, which are left out: 'corner'" in card
    assert "Rows 5 and 10 of the table are left out, since each is a total" in card
    assert "Row 6 of the table is hidden" in card
    assert "Row 7 of the table is a heading" in card


@pytest.mark.parametrize("name", ["formats", "arranged"])
def test_a_workbook_that_a_program_wrote_gives_the_same(saved, name):
    assert read_table(saved["openpyxl"][name]) == read_table(saved["xlsx"][name])


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("two_rows_each", [("A", 2), ("B", 1)]),
        ("decorated", [("Big cat", 1), ("Link", 1)]),
        ("behind_a_cover", [("NEW", 1)]),
    ],
)
def test_only_the_rows_that_are_seen_are_pieces(saved, writer, name, counts):
    assert counts_of(saved[writer][name]) == counts


@pytest.mark.parametrize("writer", ["xlsx", "ods"])
def test_a_formula_is_a_total_only_if_it_adds_other_counts(saved, writer):
    assert counts_of(saved[writer]["formulas"]) == [("A", 3), ("B", 3), ("C", 3), ("D1", 1)]


@pytest.mark.parametrize(
    ("formula", "is_total"),
    [
        ("SUM($B$2:$B$9)", True),
        ("SUM(B:B)", True),
        ("SUM(B2,B5:B7)", True),
        ('SUMIF(C2:C9,"red",B2:B9)', True),
        ("SUBTOTAL(109,Table1[count])", True),
        ("of:=SUM([.B2:.B4];[.B6])", True),
        ("SUM(Cards!B2:B9)", False),
        ("of:=SUM([$Cards.B2:.B9])", False),
        ("SUM(AB2:AB9)", False),
        ("SUBTOTAL(4,B2:B9)", False),
        ("B2+1", False),
    ],
)
def test_a_sum_is_known_in_each_way_of_writing_it(formula, is_total):
    assert sums_its_column(formula, 1) is is_total


@pytest.mark.parametrize("writer", WRITERS)
def test_every_date_is_refused(saved, writer):
    with pytest.raises(DesignError, match="has 6 faulty cells") as caught:
        read_table(saved[writer]["dates"])
    assert str(caught.value).count("into a date or a time") == 6


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_workbook_gives_the_pieces_of_the_csv_that_libreoffice_exports(saved, writer, seed):
    exported = rows_of(saved["csv"][f"random_{seed}"])
    assert len(exported) > 290
    assert rows_of(saved[writer][f"random_{seed}"]) == exported


def test_an_xls_file_is_refused_with_the_way_to_save_it(saved, tmp_path):
    source = saved["xlsx"]["formats"]
    old = libreoffice.saved_as("xls", [source], source.parent)["formats"]
    said = refusal(old, tmp_path / "set")
    assert "old XLS format" in said
    assert "choose XLSX, ODS or CSV" in said
