"""Each control of the page, in real Chromium."""

import re

import pytest
from browser import (
    button,
    choose,
    command,
    drawn_width,
    field,
    message,
    pick_colour,
    redrawn,
    settled,
    show,
    unpacked,
    upload,
)
from page_fixtures import *  # noqa: F403
from page_fixtures import DISC, TRIANGLE, font_bytes
from playwright.sync_api import expect
from support import ROOT

import tentiles
from tentiles.design.parameters import PARAMETERS
from tentiles.ui.form import field_of

pytestmark = pytest.mark.browser


def shown_fields(page):
    ids = page.locator(".field").evaluate_all("fields => fields.map(own => own.id)")
    return {own.removeprefix("field-") for own in ids}


def test_every_parameter_has_a_field_which_is_hidden_while_it_has_no_effect(page):
    tiles = shown_fields(page)
    assert not tiles & {"counters", "title", "corner_value"}
    page.get_by_label("Solitaire").check()
    settled(page)
    solitaire = shown_fields(page)
    assert not solitaire & {"size", "font", "box"}
    expect(page.locator("#field-players").get_by_role("button")).to_have_count(1)
    text = b'spools = "several"\nbox = true\nstyle = "inlay"\nvalues = "1:1:A"\nfont = "a.ttc"'
    upload(page, "Open a design", {"a.toml": text})
    expect(page.locator("#field-title")).to_be_attached()
    lettered = shown_fields(page)
    text = b'game = "dominoes"\nback = "b.svg"\nhole = 3\nbox = true\nearlier_ways = "open-box"'
    upload(page, "Open a design", {"b.toml": text})
    expect(page.locator("#field-up_to")).to_be_attached()
    dominoes = shown_fields(page)
    page.get_by_role("radio", name="Table").check()
    shown = tiles | solitaire | lettered | dominoes | shown_fields(page)
    assert shown == set(map(field_of, PARAMETERS))


def test_players_are_added_named_coloured_and_removed(page):
    button(page, "Add a player").click()
    page.keyboard.type("Cy")
    button(page, "Tile colour of player 3").click()
    page.get_by_label("Any colour").fill("#12ab34")
    button(page, "Done").click()
    pick_colour(page, "Mark colour of player 3", "yellow")
    button(page, "Remove player 1").click()
    assert command(page) == "tentiles build --players 'white,Cy=#12ab34/yellow'"
    page.get_by_label("Name of player 1").fill("cy")
    expect(message(page, "players")).to_contain_text("Give them different names")


def test_values_get_counts_labels_pictures_blanks_and_runs(page, tmp_path):
    page.get_by_label("How many in row 1").fill("2")
    page.get_by_label("Label in row 1").fill("A")
    page.get_by_label("Value in row 2").fill("1")
    page.get_by_label("Label in row 2").fill("B")
    for row, picture in ((2, TRIANGLE), (3, DISC)):
        upload(page, f"Picture in row {row}", {"mark.svg": picture})
        expect(button(page, "Remove the picture")).to_have_count(row - 1)
    button(page, "Add blanks").click()
    button(page, "Add a value").click()
    field(page, "corner_value").check()
    design = tentiles.load_design(unpacked(page, "Download the plates", tmp_path) / "design.toml")
    assert design.values == tentiles.Design(values="0:2:blank,1:2:A,1:5:B,3:5,4:2").values
    assert design.corner_value
    pictures = {word: (tmp_path / path).read_bytes() for word, path in design.icons}
    assert pictures == {"1-b": TRIANGLE, "3": DISC}
    button(page, "Remove the picture mark (2).svg").click()
    expect(page.get_by_label("Label in row 3")).to_be_focused()

    button(page, "Run of numbers").click()
    page.get_by_label("To", exact=True).fill("6")
    button(page, "Replace the rows").click()
    button(page, "Remove row 1").click()
    assert "--values 2-6:2" in command(page)


@pytest.mark.system
def test_the_font_list_shows_digits_and_weights(page):
    field(page, "font").fill("dejavu s")
    options = page.get_by_role("listbox").get_by_role("option")
    expect(options.first).to_contain_text("Regular, Bold")
    drawings = options.locator("path").evaluate_all("all => all.map(own => own.getAttribute('d'))")
    assert len(set(drawings)) == options.count() >= 3
    choose(page, "font", "Lato")
    field(page, "weight").select_option(label="Black")
    expect(page.locator("#summary")).to_contain_text("Lato Black")
    choose(page, "font", "DejaVu Serif")  # which has no such weight
    assert command(page) == "tentiles build --font 'DejaVu Serif'"


def test_a_bad_upload_is_named_and_changes_nothing_for_good(page):
    upload(page, "Upload a font", {"photo.png": b"x"})
    expect(page.locator("#news")).to_contain_text("photo.png was not used")
    upload(page, "Upload a font", {"broken.ttf": b"not a font"})
    expect(message(page, "font")).to_have_text(re.compile(r"^\s*broken.ttf is damaged"))
    button(page, "Take back my change").click()
    assert command(page) == "tentiles build"


@pytest.mark.system
def test_each_remedy_of_a_refusal_is_a_button_that_cures_it(page):
    upload(page, "Upload a font", {"thin.ttf": font_bytes("Lato-Thin.ttf")})
    field(page, "size").fill("12")
    remedies = page.locator(".refusal .main")
    expect(page.locator("#refused")).to_contain_text("would vanish")
    settled(page)
    assert "--" not in page.inner_text("#refused")
    assert remedies.count() >= 2
    for number in range(remedies.count()):
        remedies.nth(number).click()
        assert command(page)
        button(page, "Undo").click()
        expect(remedies.first).to_be_visible()


def test_a_refused_row_has_a_button_that_cures_it(page):
    page.get_by_label("Label in row 1").fill("A")
    page.get_by_label("Label in row 2").fill("A")
    expect(page.locator("[aria-invalid=true]")).to_have_attribute("aria-label", "Label in row 2")
    button(page, "Remove this label").click()
    assert "--values 1:5:A,2:5,3:5" in command(page)
    expect(page.get_by_label("Label in row 2")).to_have_value("")


@pytest.mark.system
def test_a_missing_character_gets_a_fallback_font(page):
    page.get_by_label("Label in row 1").fill("♥")
    button(page, "Fonts for missing characters: DejaVu Sans Mono").click()
    assert "--fallback-font 'DejaVu Sans Mono'" in command(page)
    button(page, "Remove DejaVu Sans").click()
    choose(page, "fallback_font", "DejaVu Serif")
    assert "--fallback-font 'DejaVu Serif'" in command(page)


def test_a_warning_stands_beside_its_field(page):
    field(page, "thickness").fill("4")
    expect(message(page, "thickness")).to_contain_text("snapped to 3.95")
    page.locator("#warned").get_by_role("button", name="Thickness").click()
    expect(field(page, "thickness")).to_be_focused()


def test_undo_and_redo_take_a_typed_number_or_a_drag_as_one_step(page):
    field(page, "size").select_text()
    page.keyboard.type("25")
    track = page.get_by_label("Size slider").bounding_box()
    level = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + 20, level)
    page.mouse.down()
    for share in (0.9, 0.3, 1.1):
        page.mouse.move(track["x"] + share * track["width"], level, steps=8)
    page.mouse.up()
    drawn_width(page, 60)
    button(page, "Undo").click()
    drawn_width(page, 25)
    page.keyboard.press("Control+z")
    drawn_width(page, 20)
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Redo").click()
    expect(field(page, "size")).to_have_value("25")


def test_the_gallery_has_every_example_and_keeps_the_printer(page):
    choose(page, "printer", "Bambu Lab A1")
    page.route("**/api/card", lambda route: route.abort())  # they take long
    button(page, "Examples").click()
    cards = page.locator("#gallery .cards:not(#earlier) .card")
    expect(cards).to_have_count(1 + len(list((ROOT / "examples").rglob("*.toml"))))
    button(page, "Travel").click()
    drawn_width(page, 14)
    assert "--printer bambu-a1" in command(page)
    button(page, "Back to my design").click()
    drawn_width(page, 20)


def test_plain_fields_choices_and_switches_reach_the_design(page):
    page.get_by_label("Pips").check()
    page.get_by_label("Cut out").check()
    field(page, "box").check()
    field(page, "language").select_option(label="Deutsch")
    field(page, "format")
    page.get_by_label("STL", exact=True).uncheck()
    flags = ("--marks pips", "--style cutout", "--box", "--language de", "--format 3mf")
    assert all(flag in command(page) for flag in flags)
    page.get_by_label("Plain tiles").check()
    expect(field(page, "title")).to_have_value("")


def picture_of(page, view):
    settled(page)
    if page.get_attribute("body", "data-view") != view:
        page.locator(f"#stage [value={view}]").check()
        expect(page.locator("body")).to_have_attribute("data-view", view)
    return page.locator("canvas").screenshot(mask=[page.locator("#stage :is(.segments, .turn)")])


def test_a_word_a_picture_or_a_magnet_shows_on_the_backs(page):
    backs = {picture_of(page, "backs")}
    field(page, "back").fill("O")
    assert "--back O" in command(page)
    backs.add(picture_of(page, "backs"))
    upload(page, "Picture: On every back", {"peak.svg": TRIANGLE})
    expect(field(page, "back")).to_have_value("peak.svg")
    backs.add(picture_of(page, "backs"))
    field(page, "magnet").fill("6x2")
    expect(page.locator(".refusal")).to_be_visible()
    field(page, "back").fill("")
    assert "--magnet 6x2" in command(page)
    backs.add(picture_of(page, "backs"))
    assert len(backs) == 4


def test_face_down_tiles_are_shown_face_up_and_all_players_share_a_print(page):
    page.get_by_label("Several").check()
    page.get_by_label("Flush").check()
    settled(page)
    field(page, "face_down").check()
    field(page, "one_job").check()
    field(page, "draft").check()
    assert all(flag in command(page) for flag in ("--face-down", "--one-job", "--draft"))
    expect(page.locator(".plate")).to_contain_text(re.compile(r"30 tiles.*Filament 2: white"))
    # A PNG of marks has more in it than one of plain backs.
    assert len(picture_of(page, "fronts")) > 1.2 * len(picture_of(page, "backs"))
    show(page, "Box")
    expect(page.get_by_text("This box is not part of your set")).to_be_visible()


def test_lost_tiles_are_picked_from_the_set(page):
    for name in ("white-3", "black-2", "black-2"):
        field(page, "only").select_option(name)
        button(page, "Add this tile").click()
    button(page, "Remove white-3").click()
    assert command(page) == "tentiles build --only black-2,black-2"
    expect(page.locator(".plate")).to_contain_text("2 tiles")


@pytest.mark.parametrize(("game", "views"), [("TEN", 4), ("Solitaire", 3)])
def test_each_view_shows_something_else(page, game, views):
    page.get_by_label(game, exact=True).check()
    settled(page)
    radios = page.locator("#stage").get_by_role("radio").all()
    pictures = {picture_of(page, radio.get_attribute("value")) for radio in radios}
    assert len(pictures) == views


@pytest.mark.parametrize(("game", "plate"), [("Dominoes", "dominoes-1"), ("Reversi", "discs")])
def test_other_games_can_be_chosen_and_downloaded(page, tmp_path, game, plate):
    choice = page.get_by_role("radio", name=game)
    panel = page.locator("#field-game").bounding_box()
    assert (
        choice.bounding_box()["x"] + choice.bounding_box()["width"] <= panel["x"] + panel["width"]
    )
    with redrawn(page):
        choice.check()
    settled(page)
    assert (unpacked(page, "Download the plates", tmp_path) / f"plates/{plate}.3mf").exists()


def test_a_two_sided_circle_lists_both_changes_and_is_turned_over(page):
    page.get_by_role("radio", name="circle").check()
    expect(page.locator("#summary")).to_contain_text("round")
    expect(button(page, "Turn over")).to_have_count(0)
    field(page, "back").fill("X")
    field(page, "two_sided").check()
    expect(page.get_by_text("Then white, at layer 4").first).to_be_visible()
    expect(page.get_by_text("Then black, at layer 27").first).to_be_visible()
    fronts = picture_of(page, "fronts")
    for view in ("backs", "fronts"):
        button(page, "Turn over").click()
        expect(page.locator("body")).to_have_attribute("data-view", view)
        assert (picture_of(page, view) == fronts) == (view == "fronts")


def test_what_a_set_of_ten_needs_fits_the_first_screen(page):
    page.set_viewport_size({"width": 1366, "height": 650})  # what a browser leaves of a laptop's
    for name in ("printer", "spools", "players", "size", "font"):
        expect(page.locator(f"#field-{name}")).to_be_in_viewport(ratio=1)
    expect(button(page, "Download the plates")).to_be_in_viewport(ratio=1)


def test_a_shape_is_picked_by_its_picture_or_drawn(page):
    page.get_by_role("radio", name="hexagon").check()
    assert command(page) == "tentiles build --shape hexagon"
    upload(page, "Own drawing", {"coin.svg": DISC})
    expect(page.get_by_role("radio", name="coin.svg")).to_be_checked()
    expect(page.locator("#summary")).to_contain_text("shaped")
    assert page.locator(".shapes img").evaluate("async own => (await own.decode(), own.complete)")


def test_the_slider_starts_from_a_size_in_inches(page):
    field(page, "size").fill("1in")
    drawn_width(page, 25.4)
    page.get_by_label("Size slider").press("ArrowRight")
    expect(field(page, "size")).to_have_value("26")


def test_typing_is_undone_in_its_own_box_and_no_box_vanishes_under_the_cursor(page):
    page.get_by_label("Label in row 1").fill("A")
    page.get_by_label("Pips").check()
    button(page, "Run of numbers").click()
    page.get_by_label("To", exact=True).press("End")
    page.keyboard.type("5")
    page.keyboard.press("Control+z")
    expect(page.get_by_label("To", exact=True)).to_have_value("13")
    page.get_by_label("Label in row 1").press("End")
    page.keyboard.press("Backspace")
    assert command(page) == "tentiles build --marks pips"
    expect(page.get_by_label("Label in row 1")).to_be_focused()
