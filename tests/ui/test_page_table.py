"""The page's table: how files and pasted cells come in, how it is edited, and its pictures."""

import base64
import io
import json
import re
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import (
    PHONE,
    button,
    download,
    drop,
    field,
    members,
    opened,
    paste,
    settled,
    upload,
)
from page_fixtures import *  # noqa: F403
from page_fixtures import DISC, TRIANGLE
from page_table import *  # noqa: F403
from page_table import (
    FROM_CALC,
    assert_lines,
    cell,
    keys,
    marked,
    paste_cells,
    paste_forms,
    saved_rows,
    start,
)
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from support import write_zip

import tentiles

pytestmark = pytest.mark.browser

THREE = "Text,Count\nA,1\nB,2\nC,3\n"
# The rows of the table in which a cell changes, from now on.
WATCH_ROWS = """() => {
    window.touched = new Set();
    const note = ({ target }) => touched.add(target.closest("[data-row]")?.dataset.row);
    new MutationObserver((changes) => changes.forEach(note)).observe(
        document.querySelector(".sheet tbody"), { subtree: true, attributeFilter: ["value"] }
    );
}"""


def assert_summary(page, words):
    expect(page.locator("#summary")).to_contain_text(words)


def mean(page, header, meaning):
    cell(page, f"Meaning of {header}").select_option(label=meaning)
    settled(page)


def png():
    image = Image.new("RGB", (200, 200), "white")
    ImageDraw.Draw(image).ellipse((20, 20, 180, 180), "black")
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


# ---- A file ----


def test_a_sheet_keeps_its_columns_and_a_meaning_is_chosen_over_each(tab, tmp_path):
    start(tab, "Qty;Cost;Label;Notes\n2;3;A;rare\n")
    assert tab.locator(".sheet .title").all_inner_texts() == ["Qty", "Cost", "Label", "Notes"]
    cell(tab, "Count in row 2").fill("4")
    tab.reload()
    expect(tab.locator("#headers")).to_contain_text("not used: “Cost”, “Notes”")
    expect(tab.locator("#warned")).to_contain_text("Table of pieces")
    mean(tab, "Cost", "Corner")
    button(tab, "Leave it out").click()
    expect(tab.locator("#headers")).to_have_count(0)
    assert_lines(tab, "4|3|A|rare")
    [row] = saved_rows(tab, tmp_path)
    assert (row.count, row.corner, row.text) == (4, "3", "A")

    [saved] = tmp_path.glob("*.zip")
    mean(tab, "Notes", "Remove this column")
    assert_lines(tab, "4|3|A")
    drop(tab, {saved.name: saved.read_bytes()})
    expect(cell(tab, "Notes (not used) in row 2")).to_have_value("rare")
    expect(tab.locator("#headers")).to_have_count(0)


def test_headers_in_doubt_stop_the_download_and_their_answers_hold(tab):
    table = b"Type,Number\nOrc,2\nElf,3\nTotal,5\n"
    drop(tab, {"cards.csv": table})
    for doubt, header, meaning in (
        ("does not say what to print", "Type", "Text"),
        ("may or may not mean the count", "Number", "Count"),
    ):
        expect(tab.locator("#refused")).to_contain_text(doubt)
        expect(button(tab, "Download the plates")).to_be_disabled()
        assert "--" not in tab.inner_text(".page")
        mean(tab, header, meaning)
    assert_lines(tab, "Orc|2", "Elf|3")
    assert_summary(tab, "5 pieces of 2 sorts")
    drop(tab, {"cards.csv": table.replace(b"Total,5", b"Imp,1")})
    assert_summary(tab, "6 pieces of 3 sorts")


def test_a_list_loses_no_row_to_its_header_and_a_class_list_prints_its_names(tab):
    start(tab, "Fig\nPear\n")
    button(tab, "The header is a piece too").click()
    assert_lines(tab, "Fig", "Pear")
    expect(cell(tab, "Text in row 1")).to_have_value("Fig")
    start(tab, "Name\nMia\n")
    expect(cell(tab, "Text in row 2")).to_have_value("Mia")
    expect(tab.locator("#warned")).to_have_count(0)


def test_a_design_has_its_table_read_as_it_says_and_a_new_table_is_read_afresh(tab):
    upload(tab, "Open a design", {"a.toml": b'table = "t.csv"\ncolumns = "Type=text"'})
    upload(tab, "Upload t.csv", {"t.csv": b"Type\nOrc\n"})
    expect(cell(tab, "Text in row 2")).to_have_value("Orc")
    names = b"Name\nMia\n"
    drop(tab, {"old.toml": b'version = 3\ntable = "t.csv"', "t.csv": names})
    expect(cell(tab, "Name in row 2")).to_have_value("Mia")
    drop(tab, {"new.csv": names})
    expect(cell(tab, "Text in row 2")).to_have_value("Mia")


def test_every_wrong_cell_is_marked_by_the_sheets_numbers_and_cured_where_it_stands(tab):
    start(tab, "My set\n\nText,Picture,Count,Colour\nA,art/peak.svg,,\n\nB,,many,\nC,,1,blu\nD,,,")
    assert marked(tab) == ["Picture in row 4", "Count in row 6", "Colour in row 7"]
    expect(tab.locator("#refused")).to_contain_text("Row 4, picture: This design uses art/peak.svg")
    expect(cell(tab, "Colour in row 7")).to_have_accessible_description(re.compile("mean blue"))
    assert not re.search("uploads|Ann=", tab.inner_text(".page"))
    expect(tab.get_by_alt_text("Front of row 8")).to_be_visible()
    button(tab, "Go to it").click()
    button(tab, "Next").click()
    expect(cell(tab, "Count in row 6")).to_be_focused()
    button(tab, "Empty the cell").click()
    cell(tab, "Colour in row 7").click()
    button(tab, "Use blue").click()
    assert marked(tab) == ["Picture in row 4"]
    upload(tab, "Choose peak.svg", {"mine.svg": TRIANGLE})
    assert_summary(tab, "4 pieces of 4 sorts")
    assert_lines(tab, "A|art/peak.svg||", "B|||", "C||1|blue", "D|||")


def test_more_faults_than_a_terminal_lists_are_marked_and_no_cell_reads_a_file(tab, tmp_path):
    (tmp_path / "mine.svg").write_bytes(TRIANGLE)
    start(tab, "Text,Count,Back\n" + "A,x,\n" * 60)
    assert len(marked(tab)) == 60
    cell(tab, "Back in row 2").fill(f"{tmp_path}/mine.svg\u200b ")
    expect(cell(tab, "Back in row 2")).to_have_accessible_description(
        re.compile("reads only the files that you give it")
    )


def test_a_date_in_a_workbook_is_one_marked_cell(tab, tmp_path):
    text = '<c:table-cell o:value-type="string"><t:p>{}</t:p></c:table-cell>'.format
    date = (
        '<c:table-cell o:value-type="date" o:date-value="2025-01-02"><t:p>1/2</t:p></c:table-cell>'
    )
    rows = [text("Text") + text("Back"), text("A") + date, text("B") + text("b")]
    space = 'xmlns:{}="urn:oasis:names:tc:opendocument:xmlns:{}:1.0"'.format
    content = (
        f"<o:document-content {space('o', 'office')} {space('c', 'table')} {space('t', 'text')}>"
        f"<o:body><o:spreadsheet><c:table c:name='One'>"
        f"{''.join(f'<c:table-row>{row}</c:table-row>' for row in rows)}"
        "</c:table></o:spreadsheet></o:body></o:document-content>"
    )
    kind = b"application/vnd.oasis.opendocument.spreadsheet"
    write_zip(tmp_path / "t.ods", {"mimetype": kind, "content.xml": content.encode()})
    drop(tab, {"t.ods": (tmp_path / "t.ods").read_bytes()})
    expect(tab.locator("#cell-fault")).to_contain_text("into a date or a time. Type it again here")
    assert marked(tab) == ["Back in row 2"]
    assert_lines(tab, "A|", "B|b")
    saved = download(tab, "Save the design", tmp_path)
    with pytest.raises(tentiles.DesignError):
        tentiles.build(saved, tmp_path / "out")
    cell(tab, "Back in row 2").fill("1/2")
    assert_summary(tab, "2 pieces")
    drop(tab, {saved.name: saved.read_bytes()})
    expect(tab.locator("#cell-fault")).to_contain_text("into a date")


def test_a_row_with_a_count_of_0_needs_no_picture_and_stays_in_the_download(tab, tmp_path):
    start(tab, "Text,Picture,Count\nA,lost.svg,0\nB,,2\nC,peak.svg,0\n", {"peak.svg": TRIANGLE})
    assert_summary(tab, "2 pieces of one sort")
    plates = download(tab, "Download the plates", tmp_path)
    assert members(plates)["pictures/peak.svg"] == TRIANGLE
    assert len(list(tentiles.build(plates, tmp_path / "out").folder.glob("tiles/*.stl"))) == 1
    drop(tab, {plates.name: plates.read_bytes()})
    expect(cell(tab, "Name in row 3")).to_have_value("b")
    assert_lines(tab, "|A|table/lost.svg|0|", "b|B||2|", "|C|pictures/peak.svg|0|")


def test_a_table_comes_with_a_png_and_with_folders_of_namesakes(tab, tmp_path):
    table = "Picture,Back picture\nfront/1.svg,back/1.svg\ndot.png,\n"
    start(tab, table, {"dot.png": png(), "1.svg": DISC})
    expect(tab.locator("#news")).to_contain_text("Several pictures are called 1.svg")
    assert marked(tab) == ["Picture in row 2", "Back picture in row 2"]
    for side, picture in (("front", TRIANGLE), ("back", DISC)):
        (tmp_path / side).mkdir()
        (tmp_path / side / "1.svg").write_bytes(picture)
        (tmp_path / side / "Thumbs.db").write_bytes(b"x")
    drag_in(tab, tab.locator("canvas"), tmp_path / "front", tmp_path / "back")
    assert_summary(tab, "2 pieces of 2 sorts")
    saved = members(download(tab, "Save the design", tmp_path))
    assert (saved["front/1.svg"], saved["back/1.svg"], saved["dot.png"]) == (TRIANGLE, DISC, png())


def drag_in(page, target, *paths):
    """As the system drags real files and folders."""
    box = target.bounding_box()
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "data": data}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, **where})


def test_a_table_that_release_1_2_kept_opens_with_every_cell(browser, server):
    kept = Path(__file__).parents[1] / "stored/release-1.2.0/page"
    server.forget_work()
    shutil.copytree(kept, server.data, dirs_exist_ok=True)
    [file] = kept.glob("tentiles/page/designs/*.json")
    work = json.loads(file.read_text())
    rows = work["steps"][work["at"]]["draft"]["entries"]["pieces"]
    with opened(browser, server) as page:
        for number, row in enumerate(rows, 2):
            for column, text in row.items():
                expect(cell(page, f"{column.capitalize()} in row {number}")).to_have_value(text)
        assert_summary(page, f"of {len(rows)} sorts")


def test_save_guards_a_formula_that_follows_a_space(tab, tmp_path):
    start(tab, THREE)
    cell(tab, "Text in row 2").fill(" =1+1")
    assert saved_rows(tab, tmp_path)[0].text == "=1+1"
    [table] = [data for name, data in members(*tmp_path.glob("*.zip")).items() if "csv" in name]
    assert b'"\'=1+1"' in table


# ---- The clipboard ----


def test_what_libreoffice_really_copies_arrives_cell_for_cell(tab):
    field(tab, "size").focus()
    paste_forms(tab, FROM_CALC["A1:C5"])
    assert_lines(tab, "two\\nlines|2|", '6" nail|3|F', '"Hi" there||a\tb', "7|1|R")
    for copied, target in (("C2:C5", "Text in row 2"), ("B4:C4", "Count in row 3")):
        cell(tab, target).click()
        paste_forms(tab, FROM_CALC[copied])
        settled(tab)
    for copied, target in (("A2", "Text in row 4"), ("C2", "Back in row 5")):
        cell(tab, target).click()
        paste_forms(tab, FROM_CALC[copied])
        settled(tab)
    assert_lines(tab, "|2|", "F||a\tb", "two\\nlines||a\tb", "R|1|")


def test_in_plain_text_an_empty_cell_clears_and_a_text_stays_as_shown(tab):
    paste(tab, "Text\tBack\r\nA\t1\r\nB\t2\r\nC\t3\r\n1.0\t4\r\n")
    cell(tab, "Back in row 2").click()
    paste(tab, 'F\r\n\r\n"G\nH"\r\n"R"\r\n')
    assert_lines(tab, "A|F", "B|", "C|G\\nH", '1.0|"R"')


def test_more_rows_of_the_dropped_sheet_land_in_its_columns(tab):
    start(tab, "Qty,Notes,,Label\n1,rare,,A\n")
    button(tab, "Add a row").click()
    paste_cells(tab, "2|old||B")
    assert_lines(tab, "1|rare||A", "2|old||B")
    tab.locator("h1").click()
    paste_cells(tab, "3|||C")
    assert_lines(tab, "1|rare||A", "2|old||B", "3|||C")
    assert_summary(tab, "6 pieces of 3 sorts")


def test_pasted_headers_say_where_their_cells_go(tab):
    start(tab, THREE)
    cell(tab, "Text in row 2").click()
    paste_cells(tab, "Text", "X", "Y")
    assert_lines(tab, "X|1", "Y|2", "C|3")
    button(tab, "It is a piece").click()
    assert_lines(tab, "Text|1", "X|2", "Y|3")
    cell(tab, "Text in row 2").click()
    paste_cells(tab, "Colour|Count", "red|4", "navy|5")
    assert_lines(tab, "Text|4|red", "X|5|navy", "Y|3|")
    tab.locator("h1").click()
    paste_cells(tab, "Count|Colour", "6|", "7|red")
    assert_lines(tab, "Text|6|", "X|7|red", "Y|3|")


def test_cells_are_copied_cut_and_repeated_and_a_wide_paste_gets_a_column(tab):
    start(tab, "Text,Count\nCount,1\nB,2\nC,3\n")
    tab.context.grant_permissions(["clipboard-read"])
    cell(tab, "Text in row 2").click()
    cell(tab, "Count in row 3").click(modifiers=["Shift"])
    keys(tab, "Control+x")
    assert tab.evaluate("navigator.clipboard.readText()") == "Count\t1\nB\t2"
    keys(tab, "Control+ArrowDown", "Control+v")
    assert_lines(tab, "|", "|", "Count|1", "B|2")
    keys(tab, "Escape", "Control+c", "Control+Space", "Control+v")
    assert_lines(tab, "Count|", "Count|", "Count|1", "Count|2")
    cell(tab, "Count in row 5").click()
    paste_cells(tab, "#REF!|more")
    assert_lines(tab, "Count||", "Count||", "Count|1|", "Count|#REF!|more")
    assert marked(tab) == ["Count in row 5"]


# ---- Editing ----


def test_the_keyboard_types_moves_fills_and_undoes(tab):
    start(tab, THREE)
    cell(tab, "Text in row 2").click()
    keys(tab, "X", "Y", "ArrowDown", "F2", "ArrowLeft", "a", "Tab", "9", "Escape")
    assert_lines(tab, "XY|1", "aB|2", "C|3")
    keys(tab, "Alt+Shift+ArrowUp")
    assert_lines(tab, "aB|2", "XY|1", "C|3")
    keys(tab, "Shift+PageDown", "Control+d")
    assert_lines(tab, "aB|2", "XY|2", "C|2")
    keys(tab, "Control+z", "Control+End", "Enter", "Home", "D", "Shift+Enter", "Alt+Insert", "E")
    assert_lines(tab, "aB|2", "XY|1", "E|", "C|3", "D|")
    keys(tab, "Shift+ArrowUp", "Alt+Delete", "End", "Control+Space", "5", "Control+Enter")
    assert_lines(tab, "aB|5", "C|5", "D|5")
    keys(tab, "Shift+Tab", "Shift+Space", "Delete")
    assert_lines(tab, "|", "C|5", "D|5")
    keys(tab, "Control+a", "Delete", "Control+z", "End", "Tab")
    assert_lines(tab, "|", "C|5", "D|5")
    expect(tab.locator(".sheet input:focus")).to_have_count(0)


def test_rows_are_sorted_moved_inserted_filled_and_recoloured_with_the_mouse(tab):
    start(tab, "Text,Count\nA,10\nB,\nC,9\n")
    cell(tab, "Count in row 2").click()
    button(tab, "Sort A").click()
    assert_lines(tab, "C|9", "A|10", "B|")
    tab.locator(".sheet .title").first.click()
    button(tab, "Sort Z").click()
    tab.get_by_role("rowheader", name="4").click()
    button(tab, "Move row 4 up").click()
    button(tab, "Insert above row 3").click()
    assert_lines(tab, "C|9", "|", "A|10", "B|")
    button(tab, "Move row 3 down").click()
    cell(tab, "Count in row 2").click()
    tab.locator(".handle").drag_to(cell(tab, "Count in row 3"))
    cell(tab, "Text in row 3").drag_to(cell(tab, "Text in row 4"))
    button(tab, "Fill down").click()
    button(tab, "Pick a colour").click()
    button(tab, "firebrick").click()
    assert_lines(tab, "C|9|", "A|9|firebrick", "A||firebrick", "B||")
    cell(tab, "Add a column").select_option(label="Shape")
    keys(tab, "Alt+ArrowDown")
    button(tab, "circle").click()
    cell(tab, "Text in row 5").dblclick()
    keys(tab, "o")
    assert_lines(tab, "C|9||", "A|9|firebrick|circle", "A||firebrick|", "Bo|||")


def test_an_added_row_is_empty_and_a_double_click_removes_one_row(tab):
    start(tab, "Text,Back,Count\nA,a,1\nB,b,2\nC,c,3\n")
    button(tab, "Add a row").click()
    assert_lines(tab, "A|a|1", "B|b|2", "C|c|3", "||")
    assert_summary(tab, "6 pieces of 3 sorts")
    cell(tab, "Text in row 2").click()
    button(tab, "Remove row 2").dblclick()
    assert_lines(tab, "B|b|2", "C|c|3", "||")


def test_a_bad_cell_is_taken_back_after_its_row_has_moved(tab):
    start(tab, THREE)
    cell(tab, "Count in row 2").fill("many")
    keys(tab, "Alt+Shift+ArrowDown", "Alt+Insert")
    assert marked(tab) == ["Count in row 4"]
    button(tab, "Take back my change").click()
    assert_lines(tab, "B|2", "|", "A|1", "C|3")


# ---- Pieces and pictures ----


def colour_in_middle(page, alt):
    address = page.get_by_alt_text(alt).get_attribute("src")
    image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    return image.getpixel((image.width // 2, image.height // 2))[:3]


def test_each_row_shows_its_piece_and_a_click_on_a_piece_goes_to_its_row(tab):
    table = "Picture,Colour,Mark colour\n\ndisc.svg,red,yellow\ndisc.svg,blue,white\n"
    start(tab, table, {"disc.svg": DISC})
    for alt, is_bright in (
        ("Front of row 3", [True, True, False]),
        ("Back of row 3", [True, False, False]),
        ("Back of row 4", [False, False, True]),
    ):
        assert [channel > 150 for channel in colour_in_middle(tab, alt)] == is_bright
    box = tab.locator("canvas").bounding_box()
    for across, number in ((0.65, 4), (0.35, 3)):
        tab.mouse.click(box["x"] + across * box["width"], box["y"] + box["height"] / 2)
        expect(cell(tab, f"Picture in row {number}")).to_be_focused()


def test_a_picture_is_dropped_on_a_cell_or_on_a_back_or_chosen(tab, tmp_path):
    start(tab, THREE)
    (tmp_path / "dot.png").write_bytes(png())
    (tmp_path / "peak.svg").write_bytes(TRIANGLE)
    drag_in(tab, cell(tab, "Text in row 3"), tmp_path / "dot.png")
    expect(cell(tab, "Picture in row 3")).to_have_value("dot.png")
    drag_in(tab, tab.get_by_alt_text("Back of row 2"), tmp_path / "peak.svg")
    expect(cell(tab, "Back picture in row 2")).to_have_value("peak.svg")
    cell(tab, "Picture in row 4").click()
    button(tab, "Pick from a list").click()
    upload(tab, "Use a file of my own", {"disc.svg": DISC})
    assert_lines(tab, "A|1||peak.svg", "B|2|dot.png|", "C|3|disc.svg|")
    assert marked(tab) == []
    button(tab, "Undo").click()
    assert_lines(tab, "A|1||peak.svg", "B|2|dot.png|", "C|3||")


def test_a_picture_is_picked_in_the_spools_that_are_asked_for_once(tab, browser, server, tmp_path):
    start(tab, "Text,Colour\nA,ivory\n")
    button(tab, "Pick a picture").click()
    for spool in ("black", "orange"):
        tab.get_by_role("group", name="Your spools").get_by_title(spool, exact=True).click()
    button(tab, "Done").click()
    cell(tab, "Search icons and emoji").fill("honeybee")
    bee = button(tab, "honeybee")
    picture = tab.request.get(server.address + bee.locator("img").get_attribute("src")[1:]).text()
    assert set(re.findall("#[0-9a-f]{6}", picture.lower())) == {"#fffff0", "#000000", "#ffa500"}
    bee.click()
    expect(cell(tab, "Picture in row 2")).to_be_focused()
    assert_lines(tab, "A|ivory|🐝")
    expect(tab.locator("#plates")).to_contain_text("orange")

    server.forget_work()
    with opened(browser, server) as later:
        later.get_by_role("radio", name="Table").check()
        button(later, "Pick a picture").click()
        expect(button(later, "List my spools")).to_be_visible()
        cell(later, "Search icons and emoji").fill("icon:sword")
        expect(button(later, "sword cross")).to_be_visible()
        keys(later, "Enter")
        expect(cell(later, "Picture in row 2")).to_have_value("icon:sword")
        design = tentiles.load_design(download(later, "Save the design", tmp_path))
        assert design.palette == ("black", "orange")

    drop(tab, {"old.toml": b'table = "t.csv"', "t.csv": "Picture\n🐝\n".encode()})
    assert_lines(tab, "🐝")
    expect(field(tab, "palette")).to_have_value("")
    button(tab, "Pick a picture").click()
    button(tab, "Use my spools").click()
    expect(tab.locator("#palette")).to_have_value("black,orange")


# ---- Any window, and any length ----


@pytest.mark.parametrize("window", [{"width": 1280, "height": 720}, PHONE])
def test_the_table_can_be_read_and_axe_finds_nothing(tab, window):
    tab.set_viewport_size(window)
    start(tab, "Text,Picture,Back,Count,Cost,Colour,Size\nA,,a,1,2,forestgreen,30\nB,,,x,,,\n")
    cell(tab, "Text in row 2").click()
    keys(tab, "End")
    for part in (cell(tab, "Size in row 2"), tab.get_by_alt_text("Front of row 2")):
        expect(part).to_be_in_viewport(ratio=0.95)
    expect(tab.get_by_role("rowheader", name="2")).to_be_in_viewport(ratio=0.95)
    assert cell(tab, "Colour in row 2").evaluate("box => box.scrollWidth <= box.clientWidth")
    for part in ("html", ".panels", "#pieces", ".tools"):
        assert tab.locator(part).evaluate("part => part.scrollWidth") <= window["width"]
    assert_accessible(tab)
    button(tab, "Enlarge").click()
    assert tab.locator(".scroller").bounding_box()["height"] > 0.4 * window["height"]
    button(tab, "Pick a picture").click()
    expect(button(tab, "heart").first).to_be_visible()
    assert_accessible(tab)
    keys(tab, "Escape")
    button(tab, "Shrink").click()
    expect(tab.locator("canvas")).to_be_visible()


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_an_edit_to_200_rows_touches_one_row_and_sends_one_piece(tab):
    paste_cells(tab, "text|colour", *(f"{number}|red" for number in range(200)))
    assert_summary(tab, "200 pieces")
    cell(tab, "Text in row 152").click()
    expect(tab.locator("#stage")).to_contain_text("Rows 142 to 161")
    expect(tab.get_by_alt_text("Front of row 152")).to_be_visible()
    assert tab.locator(".piece img").count() <= 60
    settled(tab)
    tab.evaluate(WATCH_ROWS)
    with (
        tab.expect_response("**/api/glance") as glance,
        tab.expect_response("**/api/preview") as whole,
    ):
        cell(tab, "Text in row 152").fill("X")
    assert tab.evaluate("[...touched]") == ["150"]
    first, checked = (answer.value.json()["scene"]["meshes"] for answer in (glance, whole))
    assert [mesh["row"] for mesh in first if "corners" in mesh] == [150]
    assert [mesh["id"] for mesh in checked if "corners" not in mesh] == [
        mesh["id"] for mesh in first
    ]
    tab.reload()
    expect(cell(tab, "Text in row 152")).to_have_value("X")
