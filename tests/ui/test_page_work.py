"""The page never loses or changes the user's work."""

import shlex
import signal
import socket
from urllib.parse import urlsplit

import pytest
from browser import (
    button,
    choose,
    command,
    download,
    drawn_width,
    field,
    members,
    message,
    opened,
    pick_colour,
    served,
    settled,
    show,
    unpacked,
    upload,
)
from page_fixtures import *  # noqa: F403
from page_fixtures import font_bytes
from playwright.sync_api import expect
from support import cli, font_file, snapshot

import tentiles

pytestmark = pytest.mark.browser

KEPT = "JSON.parse(sessionStorage.tentiles).isKept"


def make_it_theirs(page):
    field(page, "size").fill("27")
    upload(page, "Upload a font", {"Mine.ttf": font_bytes("Lato-Black.ttf")})
    expect_theirs(page)
    page.wait_for_function(KEPT)


def expect_theirs(page, size=27):
    expect(field(page, "size")).to_have_value(str(size))
    expect(field(page, "font")).to_have_value("Mine.ttf")
    expect(page.locator("#summary")).to_contain_text("numerals in Lato Black")
    drawn_width(page, size)


def test_work_returns_after_a_reload_and_after_back_and_forward(page, server):
    make_it_theirs(page)
    page.reload()
    expect_theirs(page)
    page.go_back()
    page.go_forward()
    expect_theirs(page)
    page.goto(server.address + "api/gallery")
    page.go_back()
    expect_theirs(page)
    button(page, "Undo").click()
    expect(page.locator("#summary")).to_contain_text(
        "27 x 27 x 4.1 mm tiles, raised numerals in At"
    )


def test_work_returns_after_a_restart_in_the_open_tab_and_on_another_port(browser, tmp_path):
    with served(data=tmp_path) as first, opened(browser, first) as page:
        make_it_theirs(page)
        first.process.kill()
        field(page, "size").fill("28")
        expect(page.locator("#refused")).to_contain_text("tentiles is not answering")
        with served(data=tmp_path) as second:
            assert second.address == first.address
            expect_theirs(page, 28)
            page.wait_for_function(KEPT)
    with (
        socket.create_server(("127.0.0.1", urlsplit(first.address).port)),
        served(data=tmp_path) as third,
        opened(browser, third) as page,
    ):
        assert third.address != first.address
        expect_theirs(page, 28)
        expect(page.locator("#news")).to_contain_text("Your design from last time is back")
        button(page, "Start afresh").click()
        drawn_width(page, 20)


def test_work_returns_after_the_server_hangs_for_a_minute(page, server):
    make_it_theirs(page)
    server.process.send_signal(signal.SIGSTOP)
    try:
        field(page, "size").fill("29")
        expect(page.get_by_text("Working…")).to_be_visible()
        page.wait_for_timeout(62_000)
    finally:
        server.process.send_signal(signal.SIGCONT)
    expect_theirs(page, 29)


def test_tabs_are_apart_and_a_closed_tabs_design_is_in_the_gallery(page, browser, server):
    with opened(browser, server) as other:
        field(other, "size").fill("33")
        drawn_width(other, 33)
        other.wait_for_function(KEPT)
    field(page, "size").fill("24")
    page.reload()
    drawn_width(page, 24)
    button(page, "Examples").click()
    button(page, "33 x 33").click()
    drawn_width(page, 33)


def test_a_damaged_store_of_work_costs_only_that_work(page, browser, server):
    field(page, "size").fill("23")
    drawn_width(page, 23)
    page.wait_for_function(KEPT)
    (server.data / "tentiles/page/designs" / f"{'0' * 32}.json").write_text('{"steps": [')
    with opened(browser, server) as other:
        drawn_width(other, 23)


def test_900_typed_a_key_at_a_time_is_refused_over_the_tiles_from_before(page):
    field(page, "size").select_text()
    page.evaluate("performance.now = () => 0")  # however slow the machine, there is no pause
    for key, width in (("9", 9), ("0", 90)):
        page.keyboard.press(key)
        drawn_width(page, width)
    page.keyboard.press("0")
    page.keyboard.press("Tab")
    expect(page.locator("#refused")).to_contain_text("Size: '900' is out of range")
    drawn_width(page, 20)
    expect(button(page, "Size: 170 mm")).to_be_visible()
    page.reload()
    expect(field(page, "size")).to_have_value("900")
    drawn_width(page, 20)


def test_looking_at_the_box_changes_only_the_view(page):
    show(page, "Box")
    assert float(page.get_attribute("body", "data-width")) > 60
    expect(field(page, "box")).not_to_be_checked()
    expect(button(page, "Undo")).to_be_disabled()
    assert command(page) == "tentiles build"
    button(page, "Add the box").click()
    assert command(page) == "tentiles build --box"
    page.get_by_label("Solitaire").check()
    assert command(page) == "tentiles build --game solitaire"
    page.get_by_label("TEN", exact=True).check()
    assert command(page) == "tentiles build --box"


def test_the_mark_colour_follows_the_tile_until_it_is_chosen(page):
    pick_colour(page, "Tile colour of player 1", "white")
    expect(button(page, "Mark colour of player 1: black")).to_be_visible()
    expect(message(page, "players")).to_contain_text("same colour")
    pick_colour(page, "Tile colour of player 2", "blue")
    expect(button(page, "Mark colour of player 2: white")).to_be_visible()
    assert command(page) == "tentiles build --players white,blue"
    pick_colour(page, "Mark colour of player 2", "gold")
    pick_colour(page, "Tile colour of player 2", "navy")
    assert command(page) == "tentiles build --players white,navy/gold"
    pick_colour(page, "Tile colour of player 2", "gold")
    assert command(page) == "tentiles build --players white,gold"


@pytest.mark.system
@pytest.mark.parametrize(
    ("typed", "key", "place", "words"),
    [
        ("Lato Hairline", "Enter", "#refused", "Lato Hairline"),
        ("Lato Black", "Tab", "#summary", "numerals in Lato Black"),
        ("Latto", "Tab", "#refused", "Did you mean Lato"),
    ],
)
def test_a_typed_font_gives_that_face_or_a_message(page, typed, key, place, words):
    field(page, "font").fill(typed)
    page.keyboard.press(key)
    expect(page.locator(place)).to_contain_text(words)
    expect(field(page, "font")).to_have_value(typed)
    assert "tentiles fonts" not in page.inner_text(place)


@pytest.mark.system
@pytest.mark.parametrize("second", ["my-font.ttf", "My Font.ttf"])
def test_uploads_with_like_names_stay_apart(page, tmp_path, second):
    first = font_bytes("Lato-Black.ttf")
    upload(page, "Upload a font", {"My Font.ttf": first})
    expect(page.locator("#summary")).to_contain_text("Lato Black")
    upload(page, "Upload a font", {second: font_bytes("DejaVuSerif-Bold.ttf")})
    expect(page.locator("#summary")).to_contain_text("DejaVu Serif")
    choose(page, "font", "My Font.ttf")
    expect(page.locator("#summary")).to_contain_text("Lato Black")
    folder = unpacked(page, "Download the plates", tmp_path)
    assert [path.read_bytes() for path in folder.glob("font/*")] == [first]


@pytest.mark.system
def test_a_saved_design_keeps_its_name_its_paths_and_its_comments(page, tmp_path):
    text = '# For Oma\nfont = "fonts/x.ttf"  # her favourite\nsize = 22  # fits the tin\n'
    upload(page, "Open a design", {"Oma's set.toml": text.encode()})
    expect(page.locator("#refused")).to_contain_text("fonts/x.ttf")
    upload(page, "Upload x.ttf", {"x.ttf": font_bytes("Lato-Black.ttf")})
    drawn_width(page, 22)
    field(page, "size").fill("24")
    saved = download(page, "Save the design", tmp_path)
    assert saved.name == "Oma's set.zip"
    edited = text.replace("22", "24").encode()
    assert members(saved) == {"Oma's set.toml": edited, "fonts/x.ttf": font_bytes("Lato-Black.ttf")}


@pytest.mark.system
def test_the_commands_own_file_is_opened_with_its_font_and_saved_as_it_was(browser, tmp_path):
    (tmp_path / "fonts").mkdir()
    (tmp_path / "fonts/x.ttf").symlink_to(font_file("Lato-Bold.ttf"))
    text = 'size = 17 # small\nfont = "fonts/x.ttf"\n'
    (tmp_path / "d.toml").write_text(text)
    with served(tmp_path / "d.toml") as server:
        with opened(browser, server) as page:
            expect(page.locator("#summary")).to_contain_text("numerals in Lato Bold")
            field(page, "size").fill("18")
            drawn_width(page, 18)
            page.wait_for_function(KEPT)
            saved = download(page, "Save the design", tmp_path / "saved")
        assert members(saved)["d.toml"].decode() == text.replace("17", "18")
        with opened(browser, server) as page:
            drawn_width(page, 18)
            button(page, "Go back to the file").click()
            drawn_width(page, 17)


def test_the_shown_command_gives_the_downloaded_files(page, tmp_path):
    field(page, "size").fill("1in")
    assert command(page) == "tentiles build --size 25.4"
    downloaded = unpacked(page, "Download the plates", tmp_path)
    assert cli(*shlex.split(command(page))[1:], cwd=tmp_path).returncode == 0
    assert snapshot(downloaded) == snapshot(tmp_path / "output")


def test_after_an_upload_the_command_says_where_to_run_it(page, tmp_path):
    make_it_theirs(page)
    folder = unpacked(page, "Download the plates", tmp_path)
    tentiles.assert_valid(folder, strict=True)
    downloaded = snapshot(folder)
    expect(page.locator("#terminal")).to_contain_text("Unpack the download and run this in its")
    (folder / "plates/black.3mf").unlink()
    assert cli(*shlex.split(command(page))[1:], cwd=folder).returncode == 0
    assert snapshot(folder) == downloaded


def test_a_bad_design_gets_one_message_and_a_good_one_clears_it(page):
    field(page, "size").fill("23")
    for name, text in (("first.toml", b"size = 900"), ("second.toml", b"thicknes = 2")):
        upload(page, "Open a design", {name: text})
        expect(page.locator(".banner")).to_contain_text(f"{name} was not opened")
    expect(page.locator(".banner")).to_contain_text("Did you mean thickness")
    drawn_width(page, 23)
    upload(page, "Open a design", {"third.toml": "size = 2.2cm".encode("utf-16")})
    drawn_width(page, 22)
    expect(page.locator(".banner")).to_have_count(0)


def test_the_command_is_marked_while_a_field_is_in_error(page):
    page.get_by_text("The same as a command").click()
    field(page, "thickness").fill("thick")
    expect(page.locator("#terminal").get_by_text("Out of date")).to_be_visible()
    expect(page.locator("#summary")).to_contain_text("Out of date")
    expect(button(page, "Download the plates")).to_be_disabled()
    field(page, "thickness").fill("5")
    assert command(page) == "tentiles build --thickness 5"
    expect(page.get_by_text("Out of date")).to_have_count(0)


def test_a_download_shows_that_it_is_busy(page):
    held = []
    page.route("**/api/plates", lambda route: held.append(route))
    button(page, "Download the plates").click()
    expect(button(page, "Making the files")).to_have_attribute("aria-busy", "true")
    while not held:
        settled(page)
    with page.expect_download():
        held[0].continue_()
    expect(button(page, "Download the plates")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#news")).to_contain_text("tentiles.zip is in your downloads")
