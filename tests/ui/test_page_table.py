"""A table of pieces is dropped or pasted, and then edited in rows."""

import re

import pytest
from browser import button, command, download, drop, field, paste, settled, unpacked, upload
from page_fixtures import *  # noqa: F403
from page_fixtures import DISC, TRIANGLE
from playwright.sync_api import expect

import tentiles
from tentiles.design.games.from_table import table_of

pytestmark = pytest.mark.browser


# The rows of the table in which anything changes, from now on.
WATCH_ROWS = """() => {
    window.touched = new Set();
    const note = ({ target }) => touched.add(target.closest?.("tbody")?.dataset.row);
    new MutationObserver((changes) => changes.forEach(note)).observe(
        document.querySelector(".sheet table"), { subtree: true, childList: true, attributes: true }
    );
}"""


def cell(page, label):
    return page.get_by_label(label, exact=True)


def saved_rows(page, folder):
    return table_of(tentiles.load_design(download(page, "Save the design", folder))).rows


def test_a_dropped_table_is_edited_and_built(page, tmp_path):
    text = "My tokens\nLabel;Qty;Image;Notes\nÄ;2;art/peak.svg;rare\nB;1;;\nC;1;;\n"
    drop(page, {"Tokens.csv": text.encode("cp1252")})
    expect(page.locator("#news")).to_contain_text("3 rows. These parts of the table are not used")
    expect(page.locator("#refused")).to_contain_text("art/peak.svg")
    drop(page, {"peak.svg": TRIANGLE})
    expect(page.locator("#summary")).to_contain_text("4 pieces of 3 sorts")

    button(page, "Remove row 3").click()
    button(page, "Add a row").click()
    page.keyboard.type("D")
    page.keyboard.press("Shift+Enter")
    expect(cell(page, "Text in row 3")).to_be_focused()
    upload(page, "Picture in row 3", {"disc.svg": DISC})
    expect(button(page, "Remove the picture disc.svg")).to_be_focused()
    page.get_by_label("Add a column").select_option(label="Shape")
    cell(page, "Shape in row 4").select_option("circle")
    cell(page, "Colour in row 4").fill("navy")
    folder = unpacked(page, "Download the plates", tmp_path)
    rows = table_of(tentiles.load_design(folder / "design.toml")).rows
    assert [(row.text, row.count, row.shape, row.colour) for row in rows] == [
        ("Ä", 2, "", ""),
        ("C", 1, "", ""),
        ("D", 1, "circle", "navy"),
    ]
    assert {own.read_bytes() for own in folder.glob("pictures/*")} == {TRIANGLE, DISC}

    page.get_by_label("TEN", exact=True).check()
    assert command(page) == "tentiles build"
    drop(page, {"tentiles.zip": (tmp_path / "tentiles.zip").read_bytes()})
    expect(page.locator("#summary")).to_contain_text("4 pieces of 3 sorts")


def test_pasted_cells_are_a_table_or_fill_it_from_the_cursor(page, tmp_path):
    field(page, "size").focus()
    paste(page, 'Text\tCount\r\n"a\nb"\t2\r\nB\t3\r\n')
    expect(cell(page, "Text in row 2")).to_have_value("a\\nb")
    cell(page, "Text in row 3").focus()
    paste(page, "X, Y\nBack\n")
    expect(cell(page, "Text in row 4")).to_have_value("Back")
    page.get_by_label("TEN", exact=True).check()
    page.get_by_role("radio", name="Table").check()
    rows = saved_rows(page, tmp_path)
    assert [(row.text, row.count) for row in rows] == [("a\nb", 2), ("X, Y", 3), ("Back", 1)]


def test_an_empty_cell_in_a_paste_clears_its_cell_and_a_text_stays_as_shown(page, tmp_path):
    paste(page, "Text\tBack\tCount\nA\t1\t2\nB\t2\t2\nC\t3\t2\nD\t4\t2\n")
    cell(page, "Back in row 2").focus()
    paste(page, "F\n\nG\nR\n")
    expect(cell(page, "Back in row 5")).to_have_value("R")
    backs = [cell(page, f"Back in row {row}").input_value() for row in range(2, 6)]
    assert backs == ["F", "", "G", "R"]
    cell(page, "Back in row 4").focus()
    paste(page, "\t3\r\n1.0\t\r\n")
    expect(cell(page, "Back in row 5")).to_have_value("1.0")
    rows = saved_rows(page, tmp_path)
    assert [(row.back, row.count) for row in rows] == [("F", 2), ("", 2), ("", 3), ("1.0", 1)]


def test_each_faulty_cell_is_marked_and_no_cell_reads_the_servers_files(page, tmp_path):
    drop(page, {"t.csv": b"text,count,colour,back\nA,1,red\nB,many,red\nC,1,blu"})
    marked = page.locator(".sheet [aria-invalid=true]")
    expect(marked).to_have_count(2)
    assert [own.get_attribute("aria-label") for own in marked.all()] == [
        "Count in row 3",
        "Colour in row 4",
    ]
    expect(marked.last).to_have_accessible_description(re.compile("Did you mean blue"))
    assert not re.search("uploads|Ann=", page.inner_text(".page"))
    (tmp_path / "mine.svg").write_bytes(TRIANGLE)
    page.get_by_label("Add a column").select_option(label="Back")
    cell(page, "Back in row 2").fill(f"{tmp_path}/mine.svg\u200b ")
    expect(page.locator("#refused")).to_contain_text("reads only the files that you give it")


def test_an_edit_to_200_rows_touches_one_row_and_sends_one_piece(page):
    # Most rows have a count of 0, or modelling them would take a minute.
    lines = [f"{number}\t{int(number % 50 < 2)}\tred" for number in range(200)]
    paste(page, "\n".join(["text\tcount\tcolour", *lines]))
    expect(page.locator("#summary")).to_contain_text("8 pieces of 8 sorts")
    cell(page, "Text in row 152").focus()
    expect(page.locator("#stage")).to_contain_text("Rows 142 to 161")
    settled(page)
    page.evaluate(WATCH_ROWS)
    with page.expect_response("**/api/preview") as answer:
        cell(page, "Text in row 152").fill("X")
    assert page.evaluate("[...touched]") in ([], ["150"])
    assert ["corners" in mesh for mesh in answer.value.json()["scene"]["meshes"]] == [True, False]
    page.reload()
    expect(cell(page, "Text in row 152")).to_have_value("X")
