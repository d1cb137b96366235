"""A table gives the same rows however it was saved, and names each cell that it cannot use."""

import csv
import datetime
import io
import re
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from odf import opendocument, table, text
from support import read_table

from tentiles.design.table import TableRow, table_csv
from tentiles.design.tables.faults import faulty_cells
from tentiles.errors import DesignError, message_of
from tentiles.ink.paths import is_table_path

GRID = [
    ["text", "picture", "corner", "back", "count", "colour", "mark colour", "shape", "size"],
    ["Épée, +1; “new”", "art/fish.svg", 3, "Two\nlines", 3, "Red", "#FFF", "round", 25.5],
    [7, "", "1/2", "art\\fish.svg", "", "", "", "", "48x24"],
    ["Left out", "gone.svg", "", "", 0, "", "", "", ""],
    ["", "art/fish.svg", "", "a\\nb", 2, "", "", "art/fish.svg", "1in"],
]
FORMATS = ["csv", "xlsx", "ods"]
SHEET = "xl/worksheets/sheet1.xml"


def expected(folder):
    fish = str(folder / "art" / "fish.svg")
    sword = ("Épée, +1; “new”", fish, "3", "Two\nlines", "", 3, "red", "#ffffff", "circle", (25.5,))
    return [
        TableRow(0, "épée_1_new", *sword),
        TableRow(0, "7", "7", corner="1/2", back_picture=fish, size=(48, 24)),
        TableRow(0, "fish", picture=fish, back="a\nb", count=2, shape=fish, size=(25.4,)),
    ]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "fish.svg").write_text("<svg/>")
    return tmp_path


def as_csv(grid, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(grid)
    return stream.getvalue()


def ods_cell(value):
    if value == "":
        return table.TableCell()
    if isinstance(value, datetime.date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, datetime.time):
        return table.TableCell(valuetype="time", timevalue=f"PT{value.hour}H{value.minute}M0S")
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=float(value))
    if value.startswith("="):
        return table.TableCell(formula=f"of:{value}")
    is_error = value == "#REF!"
    stored = {"formula": "of:=#REF!", "stringvalue": ""} if is_error else {}
    cell = table.TableCell(valuetype="string", **stored)
    for line in value.split("\n"):
        cell.addElement(text.P(text=line))
    return cell


def saved(folder, suffix, grid, **earlier_sheets):
    path = folder / f"pieces.{suffix}"
    sheets = {**earlier_sheets, "Pieces": grid}
    if suffix == "csv":
        path.write_bytes(as_csv(grid).encode())
    elif suffix == "xlsx":
        book = openpyxl.Workbook()
        for name, lines in sheets.items():
            sheet = book.create_sheet(name)
            for line in lines:
                sheet.append([None if value == "" else value for value in line])
        book.remove(book["Sheet"])
        book.save(path)
    else:
        book = opendocument.OpenDocumentSpreadsheet()
        for name, lines in sheets.items():
            sheet = table.Table(name=name)
            for line in lines:
                row = table.TableRow()
                for value in line or [""]:
                    row.addElement(ods_cell(value))
                sheet.addElement(row)
            book.spreadsheet.addElement(sheet)
        book.save(str(path))
    return path


def typed(folder, content, name="pieces.csv"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def edited(path, member, old, new):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in members[member]
    members[member] = members[member].replace(old.encode(), new.encode())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def rows_of(path):
    return [replace(row, number=0) for row in read_table(path).rows]


def refusal_of(path):
    with pytest.raises(DesignError) as caught:
        read_table(path)
    assert caught.value.field == "table"
    assert not re.search(r"\s--\w", message_of(caught.value).on_page)
    return str(caught.value)


OTHER_WORDS = ["Label", "ICON", "Corner", "Back:", "Qty.", "Color", "mark_color", "Shape"]
LAYOUTS = {
    "plain": GRID,
    "title": [["My game, 2nd ed."], ["Text"], [], *GRID],
    "empty rows": [[], *(line for row in GRID for line in (row, [""] * 9))],
    "empty columns": [["", row[0], "", *row[1:], ""] for row in GRID],
    "spaces": [[f" {cell}\xa0" for cell in row] for row in GRID],
    "other order": [row[::-1] for row in GRID],
    "other words": [[*OTHER_WORDS, "Size (mm)"], *GRID[1:]],
    "3.0": [[*row[:4], f"{row[4]}.0" if row[4] in (0, 3) else row[4], *row[5:]] for row in GRID],
    "decimal comma": [[*row[:8], str(row[8]).replace(".", ",")] for row in GRID],
}


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_rows(folder, suffix, layout):
    path = saved(folder, suffix, LAYOUTS[layout])
    assert rows_of(path) == expected(folder)
    assert read_table(path).notices == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("is_declared", [False, True])
def test_every_csv_gives_the_same_rows(folder, encoding, separator, is_declared):
    content = f"sep={separator}\r\n" * is_declared + as_csv(LAYOUTS["title"], delimiter=separator)
    path = typed(folder, content.encode(encoding))
    assert rows_of(path) == expected(folder)
    assert [row.number for row in read_table(path).rows] == [5, 6, 8]


def test_one_column_keeps_its_commas_and_words_that_are_headers(folder):
    path = typed(folder, 'text\nGo, go\n"a; b"\nBack\nCount\n\'Tis\ne\u0301')
    assert [row.text for row in rows_of(path)] == ["Go, go", "a; b", "Back", "Count", "'Tis", "é"]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_other_columns_and_sheets_are_named_and_not_judged(folder, suffix):
    grid = [["text", "Notes", "", "Due"], ["A", "=1+1", "x", datetime.date(2026, 1, 2)]]
    grid += [["", "a note alone"]]
    path = saved(folder, suffix, grid, Cover=[["My game"], ["#REF!"]], Empty=[[""]])
    assert rows_of(path) == [TableRow(0, "a", "A")]
    columns, sheets = map(str, read_table(path).notices)
    assert "not used: 'Notes', 'column C' and 'Due'." in columns
    assert "the sheet 'Pieces', and not 'Cover'." in sheets


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_whole_number_has_no_point(folder, suffix):
    path = saved(folder, suffix, [["text", "corner", "back"], [3.0, -1.0, 2.5]])
    assert rows_of(path) == [TableRow(0, "3", "3", corner="-1", back="2.5")]


def test_names_are_unique_and_safe(folder):
    lines = ["A,", "a,", "x,A-2", "?,", "!,", "x,../Big Cat", "CON,", "long " * 39 + ","]
    names = [row.name for row in rows_of(typed(folder, "\n".join(["text,name", *lines])))]
    assert names[:-1] == [
        "a",
        "a-3",
        "a-2",
        "question_mark",
        "exclamation_mark",
        "big_cat",
        "con_piece",
    ]
    assert names[-1] == "_".join(["long"] * 12)


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("text", "x" * 201, "201 characters"),
        ("text", "#REF!", "formula's error"),
        ("picture", "gone.svg", "there is no file"),
        ("picture", "fish.gif", "not a picture"),
        ("back", "fish.gif", "not a picture"),
        ("corner", "123456789", "too long"),
        ("count", 2.5, "whole number"),
        ("count", -1, "out of range"),
        ("colour", "rde", "Did you mean red"),
        ("shape", "hexgon", "Did you mean hexagon"),
        ("size", 7, "8 to 200 mm"),
        ("size", "48x240", "8 to 200 mm"),
        ("name", "??", "no letter"),
    ],
)
def test_a_faulty_cell_is_named(folder, suffix, column, cell, cause):
    grid = [["Title"], [], ["", column, "back picture"], ["", cell]]
    said = refusal_of(saved(folder, suffix, grid))
    assert re.search(rf"1 faulty cell:\n  row 4, {column}: .*{cause}", said)
    assert "player" not in said.split("\n")[1]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_dates_and_empty_formulas_are_refused_together(folder, suffix):
    grid = [["text", "count"], [datetime.date(2026, 1, 2), 1], [datetime.time(1, 2)], ["", "=1+1"]]
    lines = refusal_of(saved(folder, suffix, grid)).splitlines()[1:]
    assert [line.split(":")[0] for line in lines] == [
        "  row 2, text",
        "  row 3, text",
        "  row 4, count",
    ]
    assert "a date" in lines[0] and "a time" in lines[1] and "no stored value" in lines[2]


def test_a_formula_gives_its_stored_value(folder):
    path = saved(folder, "xlsx", [["text", "count"], ['=""', "=1+1"]])
    edited(path, SHEET, "<f>1+1</f><v />", "<f>1+1</f><v>2</v>")
    edited(path, SHEET, '<c r="A2">', '<c r="A2" t="str">')
    assert rows_of(path) == [TableRow(0, "piece", count=2)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text\n02-Jan", "row 2, text: .*a date"),
        ("corner\n1/2/2026", "row 2, corner: .*a date"),
        ("count,text\n01-Feb", "row 2, count: .*a date"),
        ("size,text\n2026-01-02", "row 2, size: .*a date"),
        ("text\na\x07b", "row 2, text: .*control character"),
        ("text\na\ufffdb", "row 2, text: .*lost a letter"),
        ("name,text\nCat\ncat", "row 3, name: row 2 is named 'cat' too"),
        ("back,back picture\nart/fish.svg,art/fish.svg", "row 2, back: .*already"),
        ("count,text\n1,Go, go", "row 2, column C: .*beyond the header"),
        ('text,notes\nA,"open\nB,', "quotation mark in row 2"),
        ("text,qty,Copies\nA,1,2", "two columns for the count: 'qty' and 'Copies'"),
        ("", "is empty"),
        ("Sword,3", "Row 1 reads 'Sword' and '3'"),
        ("text,count\n", "no pieces"),
        ("text,count\nA,0", "no pieces"),
        pytest.param("text\n" + "A\n" * 501, "over 500 rows", id="sorts"),
        ("text,count\nA,5000\nB,1", "5,001 pieces"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (b"PK\3\4 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "old XLS format.*Save As"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        ("<html><table><tr><td>text", "a web page.*Save As"),
    ],
)
def test_a_refusal_gives_its_cause(folder, content, cause):
    assert re.search(cause, refusal_of(typed(folder, content)))


def test_a_missing_file_and_a_huge_one_are_refused(folder):
    assert "is not a file" in refusal_of(folder / "gone.csv")
    assert "too large" in refusal_of(typed(folder, "text\n" + "A\n" * 2_000_000))


def test_the_limits_themselves_are_allowed(folder):
    assert len(rows_of(typed(folder, "text,count\n" + "A,10\n" * 500 + "B,0"))) == 500


def test_a_far_cell_costs_nothing_and_a_zip_bomb_is_refused(folder):
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    path = edited(saved(folder, "xlsx", GRID), SHEET, "</sheetData>", far)
    assert rows_of(path) == expected(folder)
    merged = '</sheetData><mergeCells><mergeCell ref="J1:XFD1048576"/></mergeCells>'
    assert "too large" in refusal_of(edited(path, SHEET, "</sheetData>", merged))
    path = edited(saved(folder, "xlsx", GRID), SHEET, "<sheetData>", " " * 2**24 + "<sheetData>")
    assert "too large" in refusal_of(path)


def test_a_million_repeated_rows_are_refused_unless_empty(folder):
    def ending_in(cell):
        rows = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
        end = "</table:table>"
        return edited(saved(folder, "ods", GRID), "content.xml", end, rows + end)

    empty = '<table:table-cell table:number-columns-repeated="16384"/>'
    assert rows_of(ending_in(empty)) == expected(folder)
    filled = '<table:table-cell office:value-type="float" office:value="1"/>'
    assert "too large" in refusal_of(ending_in(filled))


def test_at_most_fifty_faults_are_listed_in_order(folder):
    faults = [(number, "text", "Why.") for number in range(53, 0, -1)]
    lines = str(faulty_cells(folder / "a.csv", faults)).splitlines()
    assert lines[1:] == [*(f"  row {row}, text: Why." for row in range(1, 51)), "  and 3 more"]


def test_the_cache_follows_the_file_and_its_pictures(folder):
    path = typed(folder, "picture\nart/fish.svg")
    assert read_table(path).rows is read_table(path).rows
    (folder / "art" / "fish.svg").unlink()
    assert "there is no file" in refusal_of(path)
    assert rows_of(typed(folder, "text\nB")) == [TableRow(0, "b", "B")]


def test_a_picture_may_start_from_home(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder / "art"))
    monkeypatch.setenv("USERPROFILE", str(folder / "art"))
    assert rows_of(typed(folder, "icon\n~/fish.svg"))[0].picture == str(folder / "art/fish.svg")


def test_written_rows_read_back_and_hold_no_formula(folder):
    texts = ["=1+1", "+1", "-1", "@a", "007", "3.0", "02-Jan", "#REF!", "'=1", "'Tis", 'a"b\n=c']
    rows = [TableRow(0, f"0{n}", own, corner=own[:3], back=own) for n, own in enumerate(texts)]
    rows += expected(folder)
    path = typed(folder, table_csv(rows))
    assert rows_of(path) == rows
    cells = [cell for line in csv.reader(io.StringIO(path.read_text("utf-8-sig"))) for cell in line]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


@given(st.lists(st.text("01aJné'\"=-.,;/\\ \n\t#ß", max_size=8), min_size=1, max_size=4))
def test_whatever_is_read_is_written_back(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("table")
    try:
        rows = rows_of(saved(folder, "csv", [["text", "count"], *([own, 1] for own in texts)]))
    except DesignError:
        assume(False)
    assert rows_of(typed(folder, table_csv(rows))) == rows


def test_a_table_is_known_by_its_suffix():
    assert is_table_path("My Game.XLSX")
    assert not is_table_path("design.toml")
