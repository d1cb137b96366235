"""A refusal marks its own box, and each way on that it offers works."""

import re

import pytest
from browser import (
    button,
    command,
    drawn_width,
    field,
    message,
    pick_colour,
    redrawn,
    settled,
    upload,
)
from page_fixtures import *  # noqa: F403
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


MARKED = "[aria-invalid=true]"


def remedies(page):
    expect(page.locator(".refusal").first).to_be_visible()
    settled(page)
    return [text.strip() for text in page.locator(".refusal .main").all_text_contents()]


@pytest.mark.parametrize(
    ("box", "typed", "words", "remedy"),
    [
        ("Value in row 2", "", "A value is a whole number from 0 to 99.", "Leave out this row"),
        ("How many in row 2", "3000", "up to 2000 tiles in all.", "How many: 990"),
        ("How many in row 3", "1500", "That makes 3020 tiles.", "How many: 990"),
    ],
)
def test_a_rows_refusal_is_plain_and_marks_its_box(page, box, typed, words, remedy):
    page.get_by_label(box).fill(typed)
    expect(message(page, "values")).to_contain_text(words)
    expect(page.locator(MARKED)).to_have_attribute("aria-label", box)
    assert not re.search(r"':|row \d", page.inner_text("#refused"))
    button(page, remedy).click()
    assert command(page)


def test_only_the_refused_change_is_taken_back(page):
    field(page, "size").fill("abc")
    pick_colour(page, "Tile colour of player 1", "navy")
    button(page, "Take back my change").click()
    assert command(page) == "tentiles build --players navy,white"


def test_a_slip_after_a_pause_is_refused_over_what_was_typed_before_it(page):
    field(page, "size").fill("30")
    drawn_width(page, 30)
    page.wait_for_timeout(1100)
    with redrawn(page):
        page.keyboard.type("x")
    expect(page.locator("#refused")).to_contain_text("'30x'")
    drawn_width(page, 30)


def test_each_remedy_works(page):
    field(page, "mark_size").fill("30")
    for number in range(len(remedies(page))):
        page.locator(".refusal .main").nth(number).click()
        assert command(page)
        button(page, "Undo").click()
        assert remedies(page)

    field(page, "size").fill("abc")
    field(page, "thickness").fill("99")
    expect(page.locator(".refusal")).to_have_count(2)
    button(page, "Size: 20 mm").click()
    button(page, "Thickness: 3.95 mm").click()
    field(page, "mark_size").fill("")
    assert command(page) == "tentiles build"

    page.get_by_label("Solitaire").check()
    field(page, "counters").fill("1,000")
    assert remedies(page)[0] == "Counters: 1000"


def test_a_remedy_suits_the_printer(page):
    text = b'printer = "ender-3"\none_job = true\nsize = 35'
    upload(page, "Open a design", {"a.toml": text})
    assert remedies(page)[0] == "Turn off “All colours in one print”"
    button(page, "Turn off").click()
    assert command(page).startswith("tentiles build --size 35 --printer ender-3")
