"""One server and one browser for a module of the page's tests, and a new tab for each test."""

from pathlib import Path

import pytest
from browser import PHONE, chromium, opened, served
from support import font_file

TRIANGLE = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 9H9L4 0z"/></svg>'
)
DISC = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4"/></svg>'
)


def font_bytes(name):
    return Path(font_file(name)).read_bytes()


@pytest.fixture(scope="module")
def server():
    with served() as own:
        yield own


@pytest.fixture(scope="module")
def browser():
    with chromium() as own:
        yield own


@pytest.fixture
def page(browser, server):
    server.forget_work()
    with opened(browser, server) as own:
        yield own


@pytest.fixture
def phone(browser, server):
    server.forget_work()
    with opened(browser, server, PHONE) as own:
        yield own
