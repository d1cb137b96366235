"""A table of pieces is dropped or pasted, and then edited in rows."""

import re

import pytest
from browser import button, command, download, drop, field, paste, settled, unpacked, upload
from page_fixtures import *  # noqa: F403
from page_fixtures import DISC, TRIANGLE
from playwright.sync_api import expect

import tentiles
from tentiles.design.table import table_of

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
    expect(page.locator("#news")).to_contain_text("The table has 3 rows")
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
    paste(page, "Text\tBack\tCount\nA\t1\t2\nB\t2\t2\nC\t3\t2\n1.0\t4\t2.0\n")
    expect(cell(page, "Text in row 5")).to_have_value("1.0")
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


def texts(page):
    return page.locator('.sheet [data-column="text"] input').evaluate_all(
        "boxes => boxes.map(box => box.value)"
    )


def test_a_class_list_prints_its_names(page):
    drop(page, {"class.csv": b"Name\nMia\nNoah\n"})
    expect(page.locator("#summary")).to_contain_text("2 pieces of 2 sorts")
    assert texts(page) == ["Mia", "Noah"]
    expect(page.locator("#warned")).to_have_count(0)


def test_unknown_and_ambiguous_headers_are_answered_on_the_page(page, tmp_path):
    table = b"Type,Number\nOrc,2\nElf,3\nTotal,5\n"
    drop(page, {"cards.csv": table})
    for doubt, header, meaning in (
        ("does not say what to print", "Type", "Text"),
        ("may or may not mean the count", "Number", "Count"),
    ):
        expect(page.locator("#refused")).to_contain_text(doubt)
        expect(button(page, "Download the plates")).to_be_disabled()
        assert "--" not in page.inner_text(".page")
        cell(page, f"Meaning of {header}").select_option(label=meaning)
    expect(page.locator("#summary")).to_contain_text("5 pieces of 2 sorts")
    assert [(row.text, row.count) for row in saved_rows(page, tmp_path)] == [("Orc", 2), ("Elf", 3)]
    drop(page, {"cards.csv": table.replace(b"Total,5", b"Imp,1")})  # the answers hold
    expect(page.locator("#summary")).to_contain_text("6 pieces of 3 sorts")
    drop(page, {"cards.csv": b"Kind,Number\nOrc,4\n"})
    expect(page.locator("#refused")).to_contain_text("has no header 'Type'")
    cell(page, "Meaning of Kind").select_option(label="Text")
    expect(page.locator("#summary")).to_contain_text("4 pieces")


def test_the_warning_about_unused_columns_stays_until_it_is_answered(page):
    table = b"picture,Cost,Notes\npeak.svg,3,rare\n"
    drop(page, {"t.csv": table, "peak.svg": TRIANGLE})
    warning = page.locator("#headers.message")
    cell(page, "Count in row 2").fill("2")
    page.reload()
    expect(page.locator("#summary")).to_contain_text("2 pieces")
    expect(warning).to_contain_text("not used: “Cost”, “Notes”")
    expect(page.locator("#warned")).to_contain_text("Table of pieces")

    cell(page, "Meaning of Cost").select_option(label="Corner")
    button(page, "Keep my changes").click()
    expect(cell(page, "Meaning of Cost")).to_have_value("?")
    button(page, "Leave them out").click()
    expect(warning).to_have_count(0)
    expect(cell(page, "Count in row 2")).to_have_value("2")

    page.get_by_text("What the columns of your file mean").click()
    cell(page, "Meaning of Cost").select_option(label="Corner")
    button(page, "Read it again").click()
    expect(cell(page, "Corner in row 2")).to_have_value("3")


def test_a_design_has_its_table_read_as_it_says_and_a_new_table_is_read_afresh(page):
    upload(page, "Open a design", {"a.toml": b'table = "t.csv"\ncolumns = "Type=text"'})
    upload(page, "Upload t.csv", {"t.csv": b"Type\nOrc\n"})
    expect(cell(page, "Text in row 2")).to_have_value("Orc")
    names = b"Name\nMia\n"
    drop(page, {"old.toml": b'version = 3\ntable = "t.csv"', "t.csv": names})
    expect(cell(page, "Name in row 2")).to_have_value("Mia")
    assert texts(page) == [""]
    drop(page, {"new.csv": names})
    expect(cell(page, "Text in row 2")).to_have_value("Mia")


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
    lines = [f"{number}\tred\t30" for number in range(200)]
    paste(page, "\n".join(["text\tcolour\tsize", *lines]))
    expect(page.locator("#summary")).to_contain_text("200 pieces")
    cell(page, "Text in row 152").focus()
    expect(page.locator("#stage")).to_contain_text("Rows 142 to 161")
    settled(page)
    page.evaluate(WATCH_ROWS)
    with (
        page.expect_response("**/api/glance") as glance,
        page.expect_response("**/api/preview") as whole,
    ):
        cell(page, "Text in row 152").fill("X")
    assert page.evaluate("[...touched]") in ([], ["150"])
    first, checked = (answer.value.json()["scene"]["meshes"] for answer in (glance, whole))
    assert ["corners" in mesh for mesh in first] == [row == 152 for row in range(142, 162)]
    assert checked == [{"id": mesh["id"], "places": mesh["places"]} for mesh in first]
    page.reload()
    expect(cell(page, "Text in row 152")).to_have_value("X")
