"""`tentiles ui` as a process, and real Chromium in front of it."""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def served(*arguments):
    command = [sys.executable, "-m", "tentiles", "ui", "--no-browser", *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server:
            try:
                if address := re.search(r"http://\S+", server.stdout.readline()):
                    yield address[0]
            finally:
                server.terminate()
        log.seek(0)
        said = log.read()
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


def opened(browser, address):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.set_default_timeout(90_000)
    page.goto(address)
    page.wait_for_selector("body[data-drawn]")
    return page


def field(page, name):
    return page.locator(f"#field-{name} input:not([type=file])").first


@contextmanager
def redrawn(page):
    before = page.get_attribute("body", "data-drawn")
    yield
    page.wait_for_function("before => document.body.dataset.drawn !== before", arg=before)
