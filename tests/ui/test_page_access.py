"""The page with the keyboard alone, at phone width, and under axe-core."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import (
    PHONE,
    button,
    choose,
    command,
    drawn_width,
    field,
    redrawn,
    settled,
    show,
    upload,
)
from page_fixtures import *  # noqa: F403
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# Whether the middle of an element is on the screen, with nothing over it.
IS_IN_SIGHT = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
EVERY_CHOICE = b"""
box = true
players = "Ann=red,Bo=blue,Cy=gold"
values = "1:2:A,2:1"
fallback_font = "DejaVu Sans"
style = "inlay"
"""


def unfold_all(page):
    page.evaluate("document.querySelectorAll('details').forEach(own => own.open = true)")


def assert_accessible(page):
    """Stricter than "no serious finding": none of any weight."""
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


@pytest.mark.parametrize("window", ["page", "phone"])
def test_axe_finds_nothing(request, window):
    page = request.getfixturevalue(window)
    upload(page, "Open a design", {"all.toml": EVERY_CHOICE})
    expect(page.locator("#plates")).to_contain_text("lid.3mf")
    unfold_all(page)
    button(page, "Run of numbers").click()
    button(page, "Mark colour of player 1").click()
    field(page, "font").click()
    expect(page.locator(".digits").first).to_be_visible()
    assert_accessible(page)
    field(page, "size").fill("900")
    upload(page, "Open a design", {"bad.toml": b"size"})
    expect(page.locator(".refusal")).to_be_visible()
    expect(page.locator(".banner")).to_be_visible()
    assert_accessible(page)
    button(page, "Examples").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_accessible(page)


def test_axe_finds_nothing_in_a_question(page):
    upload(page, "Open a design", {"a.toml": b'printer = "bambu-a1"\nstyle = "inlay"'})
    settled(page)
    choose(page, "printer", "Creality Ender-3")
    expect(page.locator("#question")).to_be_visible()
    assert_accessible(page)


def tab_to(page, locator, key="Tab"):
    for _ in range(120):
        page.keyboard.press(key)
        if locator.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"{key} never reaches {locator}")


@pytest.mark.system
def test_a_set_is_made_and_downloaded_with_the_keyboard_alone(page):
    keys = page.keyboard
    tab_to(page, page.get_by_role("radio", name="Tiles", exact=True))
    keys.press("ArrowRight")
    expect(page.locator("body")).to_have_attribute("data-view", "backs")
    tab_to(page, field(page, "printer"))
    keys.type("mk3")
    keys.press("Enter")
    tab_to(page, button(page, "Tile colour of player 1"))
    keys.press("Enter")
    tab_to(page, button(page, "firebrick"))
    keys.press("Space")
    expect(button(page, "Tile colour of player 1")).to_be_focused()
    tab_to(page, button(page, "Add a player"))
    keys.press("Enter")
    keys.type("Cy")
    tab_to(page, field(page, "size"))
    keys.type("7")
    tab_to(page, button(page, "Size: 8 mm"), "Shift+Tab")
    keys.press("Enter")
    expect(field(page, "size")).to_be_focused()
    keys.press("Control+a")
    keys.type("21")
    tab_to(page, field(page, "font"))
    keys.type("dejavu sans")
    keys.press("ArrowDown")
    keys.press("Enter")
    assert command(page) == (
        "tentiles build --size 21 --font 'DejaVu Sans Mono' "
        "--players firebrick,white,Cy=blue --printer prusa-mk3s"
    )
    tab_to(page, button(page, "Download the plates"))
    with page.expect_download():
        keys.press("Enter")


def test_arrow_keys_turn_the_pieces(page):
    canvas = page.locator("canvas")
    canvas.focus()
    before = canvas.screenshot()
    page.keyboard.press("ArrowLeft")
    assert canvas.screenshot() != before


def test_at_phone_width_the_focus_is_always_in_sight(phone):
    unfold_all(phone)
    phone.get_by_text("The same as a command").focus()
    seen = 0
    while phone.evaluate("document.activeElement.textContent") != "Skip to printing":
        focused = phone.locator(":focus")
        assert focused.evaluate(IS_IN_SIGHT), focused.evaluate("element => element.outerHTML")
        phone.keyboard.press("Shift+Tab")
        seen += 1
    assert seen > 50
    phone.keyboard.press("Enter")
    phone.keyboard.press("Tab")
    expect(button(phone, "Download the plates")).to_be_focused()


def test_at_phone_width_nothing_sticks_out_and_a_refusal_is_in_sight(phone):
    with redrawn(phone):
        upload(phone, "Open a design", {"all.toml": EVERY_CHOICE})
    unfold_all(phone)
    show(phone, "Plates")
    for part in ("html", ".bar", ".panels"):
        assert phone.locator(part).evaluate("own => own.scrollWidth") <= PHONE["width"]
    field(phone, "layer_height").fill("0.5")
    expect(phone.locator(".refusal p")).to_be_in_viewport(ratio=1)
    assert button(phone, "Layer height: 0.32 mm").evaluate(IS_IN_SIGHT)
    assert field(phone, "layer_height").evaluate(IS_IN_SIGHT)


def test_a_three_player_summary_is_whole_on_a_laptop(page):
    upload(page, "Open a design", {"three.toml": b'players = "red,blue,gold"\nsize = 21'})
    drawn_width(page, 21)
    settled(page)
    expect(page.locator(".plate")).to_have_count(3)
    for part in (page.locator("#summary"), page.locator("#plates"), button(page, "the plates")):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("window", ["page", "phone"])
def test_a_table_is_accessible_and_edited_with_the_keyboard_alone(request, window):
    page = request.getfixturevalue(window)
    field(page, "printer").focus()
    tab_to(page, page.get_by_label("TEN", exact=True))
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("radio", name="Table")).to_be_checked()
    button(page, "Add a row").press("Enter")
    for key in ("B", "Tab", "Tab", "x"):
        page.keyboard.press(key)
    expect(page.locator(".sheet .message")).to_be_in_viewport()
    assert page.get_by_label("Count in row 3").evaluate(IS_IN_SIGHT)
    for part in ("html", ".bar", ".panels"):
        assert page.locator(part).evaluate("own => own.scrollWidth") <= page.viewport_size["width"]
    assert_accessible(page)
