"""`tentiles ui` as a process, real Chromium in front of it, and what a user does there."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect, sync_playwright

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 375, "height": 700}
PATIENCE = 90_000  # ms

expect.set_options(timeout=PATIENCE)


class Server(NamedTuple):
    address: str
    process: subprocess.Popen
    data: Path  # its XDG_DATA_HOME, under which it keeps the user's work

    def forget_work(self):
        shutil.rmtree(self.data / "tentiles/page/designs", ignore_errors=True)


@contextmanager
def served(*arguments, data=None, env=None):
    """A running server. Without `data` it starts with no earlier work, and leaves none."""
    command = [sys.executable, "-m", "tentiles", "ui", "--no-browser", *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as log, tempfile.TemporaryDirectory() as own_data:
        data = Path(data or own_data)
        env = os.environ | {"XDG_DATA_HOME": str(data)} | (env or {})
        pipes = {"stdout": subprocess.PIPE, "stderr": log, "text": True}
        with subprocess.Popen(command, env=env, **pipes) as process:
            try:
                address = re.search(r"http://\S+", process.stdout.readline())
                if address:
                    yield Server(address[0], process, data)
            finally:
                process.kill()
                log.seek(0)
                said = log.read()
                print(said, end="", file=sys.stderr)
    assert address and "Traceback" not in said, said


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Chromium is not installed: python3 run.py test installs it on Debian"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=["--enable-unsafe-swiftshader"]
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def opened(browser, server, viewport=LAPTOP):
    """A new tab with the tiles drawn. An error in its scripts fails the test."""
    errors = []
    with browser.new_page(viewport=viewport) as page:
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: line.text.startswith("TypeError") and errors.append(line))
        page.set_default_timeout(PATIENCE)
        page.goto(server.address)
        page.wait_for_selector("body[data-drawn]")
        yield page
    assert not errors


def settled(page):
    """Wait until the page shows the answer to its newest change."""
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")


@contextmanager
def redrawn(page):
    before = page.get_attribute("body", "data-drawn")
    yield
    page.wait_for_function("before => document.body.dataset.drawn !== before", arg=before)


def drawn_width(page, width):
    expect(page.locator("body")).to_have_attribute("data-width", f"{width:.1f}")


def field(page, name):
    """A field's first input, with its section unfolded."""
    own = page.locator(f"#field-{name}")
    for folded in page.locator("details:not([open])", has=own).all():
        folded.locator("summary").click()
    return own.locator("input, select").first


def message(page, name):
    return page.locator(f"#field-{name} .message")


def button(page, name):
    return page.get_by_role("button", name=name)


def choose(page, name, option):
    """Type into a field that has a list, and click an option."""
    field(page, name).fill(option)
    page.get_by_role("option").filter(has=page.get_by_text(option, exact=True)).first.click()


def pick_colour(page, which, colour):
    button(page, which).click()
    page.locator(".palette").get_by_role("button", name=colour, exact=True).click()


def show(page, view):
    with redrawn(page):
        page.locator("#stage").get_by_role("radio", name=view).check()


def upload(page, label, files):
    """Press a button, and choose files in its dialog. `files` has their bytes by name."""
    if button(page, label).get_attribute("aria-haspopup") == "dialog":  # it offers icons first
        button(page, label).click()
        label = "Use a file of my own"
    with page.expect_file_chooser() as chooser:
        button(page, label).click()
    kind = "application/octet-stream"
    chosen = [{"name": name, "mimeType": kind, "buffer": data} for name, data in files.items()]
    chooser.value.set_files(chosen)


def drop(page, files):
    """Drag files from outside the browser onto the page."""
    make = """files => {
        const dragged = new DataTransfer();
        for (const [name, bytes] of files) {
            dragged.items.add(new File([Uint8Array.from(bytes)], name));
        }
        return dragged;
    }"""
    dragged = page.evaluate_handle(make, [[name, list(data)] for name, data in files.items()])
    for event in ("dragover", "drop"):
        page.dispatch_event("canvas", event, {"dataTransfer": dragged})


def paste(page, text):
    """Through the browser's clipboard, wherever the keyboard is."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def download(page, label, folder):
    """Press a button, and keep the file under the name that the page gives it."""
    with page.expect_download() as started:
        button(page, label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def unpacked(page, label, folder):
    with zipfile.ZipFile(download(page, label, folder)) as archive:
        archive.extractall(folder / "unpacked")
    return folder / "unpacked"


def command(page):
    """The shown command, once it is that of the newest change."""
    settled(page)
    assert page.inner_text("#refused") == ""
    return page.text_content("#command")
