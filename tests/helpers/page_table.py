"""What a user does in the page's table, in one tab that all the tests of a module share."""

import html
import itertools
import json
from pathlib import Path

import pytest
from browser import LAPTOP, download, drop, opened, settled
from playwright.sync_api import expect

import tentiles
from tentiles.design.table import table_of

# What Chromium got from LibreOffice 7.4 on X11, by the range that was copied from one sheet.
FROM_CALC = json.loads((Path(__file__).parents[1] / "ui/calc_clipboard.json").read_text())
COPY = """forms => {
    const give = (event) => {
        for (const [kind, text] of Object.entries(forms)) event.clipboardData.setData(kind, text);
        event.preventDefault();
        event.stopPropagation();
    };
    addEventListener("copy", give, { capture: true, once: true });
    document.execCommand("copy");
}"""
LINES = """() => [...document.querySelectorAll(".sheet tbody tr")].map(
    (row) => [...row.querySelectorAll("input")].map((box) => box.value).join("|"))"""
_names = (f"table{number}.csv" for number in itertools.count())


@pytest.fixture(scope="module")
def shared_tab(browser, server):
    with opened(browser, server) as page:
        yield page


@pytest.fixture
def tab(shared_tab):
    """With the first design of all, in a laptop's window."""
    shared_tab.keyboard.press("Escape")
    shared_tab.set_viewport_size(LAPTOP)
    drop(shared_tab, {"new.toml": b"version = 4\nsize = 30"})
    expect(shared_tab.locator(".sheet")).to_have_count(0)
    return shared_tab


def start(page, text, files=None):
    """Drop a table that the page has not seen, and wait for the answer to it."""
    drop(page, {next(_names): text.encode()} | (files or {}))
    expect(page.locator("#news")).to_contain_text("The table has")
    settled(page)


def cell(page, label):
    return page.get_by_label(label, exact=True)


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def assert_lines(page, *lines):
    """Each row's cells, with bars between."""
    settled(page)
    assert page.evaluate(LINES) == list(lines)


def marked(page):
    settled(page)
    return [
        box.get_attribute("aria-label") for box in page.locator("[aria-invalid=true]:visible").all()
    ]


def saved_rows(page, folder):
    return table_of(tentiles.load_design(download(page, "Save the design", folder))).rows


def paste_forms(page, forms):
    page.evaluate(COPY, forms)
    page.keyboard.press("Control+v")


def as_from_calc(*lines):
    """The forms that LibreOffice gives cells, which have bars between them here."""
    rows = [line.split("|") for line in lines]
    text = "".join("\t".join(row) + "\n" for row in rows).lstrip("\n")
    head = FROM_CALC["C2"]["text/html"].partition("\t<tr>")[0]
    cells = [[html.escape(text) or "<br>" for text in row] for row in rows]
    tags = ["".join(f'\t\t<td align="left">{text}</td>\n' for text in row) for row in cells]
    body = "".join(f"\t<tr>\n{row}\t</tr>\n" for row in tags)
    return {"text/plain": text, "text/html": f"{head}{body}</table>\n</body>\n\n</html>\n"}


def paste_cells(page, *lines):
    paste_forms(page, as_from_calc(*lines))
