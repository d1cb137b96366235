"""One file is the design, and nothing takes the place of a design unasked."""

import json
import shutil

import pytest
from browser import (
    button,
    choose,
    command,
    download,
    drawn_width,
    field,
    members,
    opened,
    pick_colour,
    settled,
    upload,
)
from page_fixtures import *  # noqa: F403
from page_fixtures import TRIANGLE, font_bytes
from playwright.sync_api import expect
from support import ROOT, cli, snapshot

pytestmark = pytest.mark.browser


FONT = "Inter_opsz,wght.ttf"
CAT = ROOT / "examples/animals/cat.svg"


def forget_uploads(server):
    """As on another computer."""
    shutil.rmtree(server.data / "tentiles/page/uploads")


def open_gallery(page):
    page.route("**/api/card", lambda route: route.abort())  # they take long
    button(page, "Examples").click()


def start_from(page, example):
    open_gallery(page)
    page.locator(".card", has=page.get_by_text(example, exact=True)).click()
    expect(page.locator("#news")).to_contain_text(f"You start from “{example}”")


def row_pictures(page):
    sources = page.locator(".values img").evaluate_all("all => all.map(own => own.src)")
    return [page.request.get(source).body() for source in sources]


def test_an_example_with_a_picture_of_ones_own_is_saved_whole(page, server, tmp_path):
    start_from(page, "Animals")
    button(page, "Remove the picture dog.svg").click()
    upload(page, "Picture in row 2", {"cat.svg": TRIANGLE})
    expect(button(page, "Remove the picture cat.svg")).to_have_count(2)
    pictures = row_pictures(page)
    assert pictures[:2] == [CAT.read_bytes(), TRIANGLE]
    saved = download(page, "Save the design", tmp_path)
    start_from(page, "Classic")
    drawn_width(page, 20)
    forget_uploads(server)
    upload(page, "Open a design", {saved.name: saved.read_bytes()})
    drawn_width(page, 25)
    assert row_pictures(page) == pictures
    assert cli("build", saved, "--only", "white-2", cwd=tmp_path).returncode == 0
    assert {own.read_bytes() for own in tmp_path.glob("output/pictures/*")} == set(pictures)


def test_a_file_of_release_1_1_asks_for_two_pictures_of_one_name_singly(page):
    text = b'version = 3\nvalues = "1-2:1"\nsize = 25\nicons = "1=animals/cat.svg,2=cat.svg"'
    upload(page, "Open a design", {"design.toml": text})
    expect(button(page, "Upload animals/cat.svg")).to_be_visible()
    expect(button(page, "Upload these files")).to_have_count(0)
    button(page, "Use the example's pictures").click()
    expect(button(page, "Upload animals/cat.svg")).to_have_count(0)
    upload(page, "Upload cat.svg", {"my cat.svg": TRIANGLE})
    drawn_width(page, 25)
    assert row_pictures(page) == [CAT.read_bytes(), TRIANGLE]


@pytest.mark.system
def test_the_download_opens_and_its_font_is_known_by_its_content(page, server, tmp_path):
    def open_elsewhere(files):
        start_from(page, "Classic")
        expect(page.locator("#summary")).to_contain_text("Atkinson")
        forget_uploads(server)
        upload(page, "Open a design", files)

    field(page, "sample").check()
    upload(page, "Upload a font", {FONT: font_bytes("Lato-Black.ttf")})
    downloaded = download(page, "Download the plates", tmp_path)
    open_elsewhere({downloaded.name: downloaded.read_bytes()})
    expect(page.locator("#summary")).to_contain_text("Lato Black")

    open_elsewhere({"design.toml": members(downloaded)["design.toml"]})
    [copy] = [name.removeprefix("font/") for name in members(downloaded) if "font/" in name]
    upload(page, f"Upload {copy}", {copy: font_bytes("Lato-Bold.ttf")})
    expect(page.locator("#news")).to_contain_text("is not a file that this design was made with")
    upload(page, f"Upload {copy}", {FONT: font_bytes("Lato-Black.ttf")})
    expect(page.locator("#summary")).to_contain_text("Lato Black")

    assert cli("build", downloaded, cwd=tmp_path).returncode == 0
    assert snapshot(tmp_path / "output") == members(downloaded)


def test_how_a_file_was_read_is_shown(page):
    upload(page, "Open a design", {"old.toml": b'version = 2\nback = "Auto"'})
    expect(page.locator("#news")).to_contain_text("in the file: 'Auto' is read as a plain back")


def test_work_that_an_earlier_release_kept_goes_on(browser, server):
    entries = {"printer": "bambu-a1", "found": "", "size": "23", "one_job": True}
    step = {"draft": {"entries": entries, "files": {}, "source": ""}, "is_good": True}
    server.forget_work()
    kept = server.data / "tentiles/page/designs" / f"{'0' * 32}.json"
    kept.parent.mkdir()
    kept.write_text(json.dumps({"steps": [step], "at": 0, "origin": None}))
    with opened(browser, server) as page:
        flags = "--size 23 --mark-layers 1 --printer bambu-a1 --one-job"
        flags += " --earlier-ways unchecked-spools"
        assert command(page) == f"tentiles build {flags}"
        expect(field(page, "one_job")).to_be_checked()
        page.get_by_role("radio", name="Table").check()
        expect(page.locator("#summary")).to_contain_text("2 pieces")


def test_a_duplicated_tab_keeps_a_design_of_its_own(page):
    field(page, "size").fill("21")
    drawn_width(page, 21)
    with page.expect_popup() as popup:
        page.evaluate("open(location.href)")  # it gets a copy of the tab's storage, as a duplicate
    for tab, size in ((popup.value, 23), (page, 22)):
        tab.bring_to_front()
        field(tab, "size").fill(str(size))
        drawn_width(tab, size)
        tab.wait_for_function("JSON.parse(sessionStorage.tentiles).isKept")
    open_gallery(page)
    for size in (22, 23):
        expect(button(page, f"{size} x {size}")).to_be_visible()


def test_ones_own_design_outlasts_two_examples_and_an_example_is_whole(page):
    field(page, "size").fill("21")
    drawn_width(page, 21)
    start_from(page, "Three players")
    start_from(page, "Word game")
    expect(field(page, "gap")).to_have_value("2")
    open_gallery(page)
    expect(button(page, "21 x 21")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#summary")).to_contain_text("19 x 19")
    expect(page.locator(".plate")).to_have_count(2)
    start_from(page, "Classic")
    expect(field(page, "gap")).to_have_value("3")
    button(page, "Back to my design").click()
    assert command(page) == "tentiles build --size 21"


@pytest.mark.system
def test_a_hidden_field_has_no_effect_and_each_game_keeps_its_choices(page):
    page.get_by_label("Solitaire").check()
    field(page, "counters").fill("500")
    pick_colour(page, "Colour of the counters", "white")
    solitaire = "tentiles build --game solitaire --players white --counters 500"
    assert command(page) == solitaire
    page.get_by_label("TEN", exact=True).check()
    assert command(page) == "tentiles build"
    choose(page, "font", "Lato")
    page.get_by_label("Pips").check()
    assert command(page) == "tentiles build --marks pips"
    page.get_by_label("Solitaire").check()
    assert command(page) == solitaire


def test_a_download_says_that_it_lacks_a_later_change(page):
    held = []
    field(page, "sample").check()
    page.route("**/api/plates", lambda route: held.append(route))
    button(page, "Download the plates").click()
    while not held:
        settled(page)
    field(page, "size").fill("21")
    held[0].continue_()
    expect(page.locator("#news")).to_contain_text("it lacks your last change")
    expect(button(page, "Download it again")).to_be_visible()
