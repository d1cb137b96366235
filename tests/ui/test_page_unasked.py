"""The page never changes a design unasked."""

import json
import shutil

import pytest
from browser import (
    button,
    choose,
    command,
    download,
    drawn_width,
    drop,
    field,
    members,
    opened,
    paste,
    served,
    settled,
    unpacked,
    upload,
)
from homes import add_orca, needs_shared
from page_fixtures import *  # noqa: F403
from page_fixtures import DISC, TRIANGLE
from playwright.sync_api import expect
from support import ROOT, centred, is_same

import tentiles

pytestmark = pytest.mark.browser

KEPT = "JSON.parse(sessionStorage.tentiles).isKept"
RELEASE = ROOT / "tests/stored/release-1.2.0"


def cell(page, label):
    return page.get_by_label(label, exact=True)


def play(page, game):
    page.get_by_role("radio", name=game, exact=True).check()


def open_gallery(page):
    page.route("**/api/card", lambda route: route.abort())  # they take long
    button(page, "Examples").click()


def test_a_spare_of_an_opened_design_is_as_thick_as_its_set(page, tmp_path):
    field(page, "only")
    button(page, "Add this tile").click()
    whole = unpacked(page, "Download the plates", tmp_path / "set")
    field(page, "layer_height").fill("0.2")
    expect(page.locator("#summary")).to_contain_text("4.2 mm")
    drop(page, {"tentiles.zip": (tmp_path / "set/tentiles.zip").read_bytes()})
    expect(page.locator("#summary")).to_contain_text("4.1 mm")
    spare = unpacked(page, "Download the plates", tmp_path / "spare")
    assert is_same(centred(whole / "tiles/black-1.stl"), centred(spare / "tiles/black-1.stl"))


def test_an_earlier_design_is_that_design_and_another_printer_keeps_its_layers(page):
    field(page, "size").fill("21")
    drawn_width(page, 21)
    upload(page, "Open a design", {"a.toml": b'printer = "prusa-mini"\nlayer_height = 0.2'})
    drawn_width(page, 20)
    page.wait_for_function(KEPT)
    open_gallery(page)
    button(page, "21 x 21").click()
    drawn_width(page, 21)
    assert command(page) == "tentiles build --size 21"
    button(page, "Use my printer").click()
    assert command(page) == "tentiles build --size 21 --printer prusa-mini"


def test_my_printer_asks_before_it_changes_the_pieces(page):
    field(page, "nozzle").fill("0.6")
    upload(page, "Open a design", {"a.toml": b"size = 30"})
    button(page, "Use my printer").click()
    expect(page.locator("#question")).to_contain_text("Nozzle: 0.6 mm")
    page.keyboard.press("Escape")
    assert command(page) == "tentiles build --size 30"


@needs_shared
def test_the_printer_from_a_slicer_brings_its_slicer_and_bed(browser, tmp_path):
    add_orca(tmp_path)  # the user's own Workshop CC is selected in it
    with served(env={"XDG_CONFIG_HOME": str(tmp_path)}) as home, opened(browser, home) as page:
        upload(page, "Open a design", {"a.toml": b'slicer = "cura"\nbed = "150x150"'})
        expect(page.locator("#summary")).to_contain_text("Cura")
        button(page, "Use Workshop CC").click()
        expect(page.locator("#summary")).to_contain_text("OrcaSlicer")
        expect(page.get_by_text("you add the pause yourself")).to_have_count(0)
        open_gallery(page)
        button(page, "Travel").click()
        drawn_width(page, 14)
        expect(page.locator("#summary")).to_contain_text("257 x 257 mm bed")


def test_the_spools_follow_the_printer_and_flush_marks_go_only_if_agreed(page, tmp_path):
    choose(page, "printer", "Bambu Lab A1")
    settled(page)
    page.get_by_label("Several").check()
    page.get_by_label("Flush").check()
    field(page, "sample").check()
    flush = command(page)
    choose(page, "printer", "Creality Ender-3")
    expect(page.locator("#question li")).to_have_text(["Style: Raised"])
    button(page, "Keep the design as it is").click()
    assert command(page) == flush
    expect(field(page, "printer")).to_have_value("Bambu Lab A1")

    choose(page, "printer", "Bambu Lab A1 mini")
    button(page, "It has several spools").click()
    assert command(page) == flush.replace("bambu-a1", "bambu-a1-mini")

    choose(page, "printer", "Creality Ender-3")
    button(page, "Change the pieces").click()
    assert command(page) == "tentiles build --printer ender-3 --sample"
    expect(page.get_by_role("radio", name="One", exact=True)).to_be_checked()
    expect(page.locator(".plate")).to_contain_text("Load black")


def test_each_game_keeps_its_own_choices(page):
    field(page, "size").fill("30")
    field(page, "hole").fill("3")
    ten = command(page)
    play(page, "Dominoes")
    assert command(page) == "tentiles build --game dominoes"
    page.get_by_label("Cut out").check()
    field(page, "depth").fill("1")
    button(page, "Other side:").first.click()  # a remedy
    field(page, "layer_height").fill("0.2")
    dominoes = command(page)
    play(page, "TEN")
    assert command(page) == ten
    page.reload()
    play(page, "Dominoes")
    assert command(page) == dominoes


def pictures_saved(page, folder):
    saved = members(download(page, "Save the design", folder))
    return [data for name, data in saved.items() if name.endswith(".svg")]


def test_a_redrawn_picture_takes_the_place_of_the_old_one(page, tmp_path):
    table = b"text,picture\n,art/peak.svg\n"
    drop(page, {"t.csv": table, "peak.svg": TRIANGLE})
    expect(page.locator("#news")).to_contain_text("The table has one row")
    drop(page, {"t.csv": table, "peak.svg": DISC})
    expect(page.locator("#news")).to_contain_text("your new art/peak.svg")
    assert pictures_saved(page, tmp_path) == [DISC]
    drop(page, {"peak.svg": TRIANGLE})
    expect(page.locator("#news")).to_contain_text("your new art/peak.svg")
    assert pictures_saved(page, tmp_path) == [TRIANGLE]
    drop(page, {"another.csv": table})
    expect(page.locator("#refused")).to_contain_text("This design uses art/peak.svg")


def column(page, name):
    boxes = page.locator(f'.sheet [data-column="{name}"] input')
    return [box.input_value() for box in boxes.all()]


def test_only_the_bad_cell_is_taken_back(page):
    paste(page, "Text\tCount\nA\t1\nB\t2\nC\t3\n")
    expect(page.locator("#summary")).to_contain_text("6 pieces")
    cell(page, "Count in row 3").fill("many")
    cell(page, "Text in row 3").fill("X")
    cell(page, "Count in row 4").fill("5")
    cell(page, "Text in row 2").click()
    button(page, "Remove row 2").click()
    expect(cell(page, "Count in row 2")).to_have_attribute("aria-invalid", "true")
    settled(page)
    button(page, "Take back my change").click()
    expect(page.locator("#summary")).to_contain_text("7 pieces")
    assert (column(page, "text"), column(page, "count")) == (["X", "C"], ["2", "5"])


def test_a_bad_cell_that_came_with_the_table_takes_no_later_edit_with_it(page):
    paste(page, "Text\tCount\nA\tmany\nB\t2\n")
    cell(page, "Text in row 3").fill("X")
    settled(page)
    button(page, "Take back my change").click()
    expect(page.locator("#news")).to_contain_text("cannot be taken back by itself")
    assert column(page, "text") == ["A", "X"]


def test_only_the_bad_box_of_a_value_is_taken_back(page):
    page.get_by_label("How many in row 1").fill("3000")
    page.get_by_label("How many in row 2").fill("4")
    expect(page.locator(".refusal")).to_be_visible()
    settled(page)
    button(page, "Take back my change").click()
    assert command(page) == "tentiles build --values 1:5,2:4,3:5"


def test_switching_between_earlier_designs_costs_none_of_them(browser, tmp_path):
    works = tmp_path / "tentiles/page/designs"
    with served(data=tmp_path) as server, opened(browser, server) as page:
        for size in (21, 22, 23):
            upload(page, "Open a design", {"a.toml": f"size = {size}".encode()})
            drawn_width(page, size)
            page.wait_for_function(KEPT)
        for size in (22, 23):
            open_gallery(page)
            button(page, f"{size} x {size}").click()
            drawn_width(page, size)
            page.wait_for_function(KEPT)
    newest = max(works.iterdir(), key=lambda path: path.stat().st_mtime)
    for number in range(60):  # as more switches would leave, and as many other designs
        shutil.copy(newest, works / f"{number:032}.json")
        other = {"steps": [{"draft": {"entries": {"size": str(30 + number)}}}], "at": 0}
        (works / f"{100 + number:032}.json").write_text(json.dumps(other))
    with served(data=tmp_path) as server, opened(browser, server) as page:
        assert len(list(works.iterdir())) == 63
        open_gallery(page)
        button(page, "21 x 21").click()
        drawn_width(page, 21)


@pytest.mark.parametrize(
    ("label", "name", "data"),
    [("Upload a font", "bad.ttf", b"no font"), ("Picture in row 1", "bad.svg", b"no picture")],
)
def test_saving_says_what_is_wrong_with_a_refused_file(page, tmp_path, label, name, data):
    upload(page, label, {name: data})
    expect(page.locator("#refused")).to_contain_text(name)
    saved = download(page, "Save the design", tmp_path)
    expect(page.locator("#news")).to_contain_text("it cannot be built yet")
    expect(page.locator("#news")).to_contain_text(name)
    assert members(saved)[name] == data
    button(page, "Take back my change").click()
    download(page, "Save the design", tmp_path)
    expect(page.locator("#news")).to_contain_text("It opens on any computer")


def work_of_release_1_2(**entries):
    [file] = RELEASE.glob("page/tentiles/page/designs/*.json")
    first = json.loads(file.read_text())["steps"][0]
    first["draft"]["entries"] |= entries
    return {"steps": [first], "at": 0, "origin": None}


def test_an_old_tabs_work_keeps_its_earlier_ways_through_edits_games_and_saving(page, tmp_path):
    dominoes = {"title": "", "size": "40", "thickness": "7.4", "mark_layers": "4", "table": ""}
    work = work_of_release_1_2(printer="ender-3", style="inlay", games={"dominoes": dominoes})
    in_tab = json.dumps({"id": "0" * 32, "work": work, "isKept": False})
    page.evaluate("text => sessionStorage.tentiles = text", in_tab)
    page.reload()
    field(page, "size").fill("22")
    for game, size in (("TEN", 22), ("Dominoes", 40), ("TEN", 22)):
        play(page, game)
        design = tentiles.load_design(download(page, "Save the design", tmp_path))
        assert (design.size, design.style) == (size, "inlay")
        assert "unchecked-spools" in design.earlier_ways
    assert "unchecked-spools" in command(page)


def test_the_table_of_release_1_2_gives_the_same_pieces_after_an_edit_and_saving(page, tmp_path):
    drop(page, {"saved.zip": (RELEASE / "saved.zip").read_bytes()})
    cell(page, "Count in row 2").fill("7")
    built = tentiles.build(download(page, "Save the design", tmp_path), tmp_path / "out").folder
    tiles = list(RELEASE.glob("table/tiles/*.stl"))
    assert tiles
    for tile in tiles:
        assert is_same(centred(tile), centred(built / "tiles" / tile.name)), tile.name


def test_another_table_in_a_design_of_release_1_2_gets_todays_pieces(page, tmp_path):
    drop(page, {"saved.zip": (RELEASE / "saved.zip").read_bytes()})
    cell(page, "Count in row 2").wait_for()
    before = tentiles.load_design(download(page, "Save the design", tmp_path))
    drop(page, {"another.csv": b"text\nX\nY\nZ\n"})
    expect(page.locator("#news")).to_contain_text("The table has 3 rows")
    after = tentiles.load_design(download(page, "Save the design", tmp_path))
    dropped = set(before.earlier_ways) - set(after.earlier_ways or ())
    assert dropped == {"unguessed-table", "earlier-faces", "earlier-pictures"}
