"""Take the manual's pictures of the page, in Chromium.

python tools/page_pictures.py
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests/helpers"))

from browser import button, choose, chromium, field, opened, pick_colour, served, settled, show  # noqa: E402

IMAGES = ROOT / "docs/images"
PRINTER_STEP = {"x": 0, "y": 53, "width": 400, "height": 254}
STAGE_AND_PRINTING = {"x": 400, "y": 53, "width": 966, "height": 715}


def take(page, name: str, clip: dict | None = None) -> None:
    settled(page)
    page.mouse.move(0, 0)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    picture = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
    picture.save(IMAGES / f"{name}.png", optimize=True)


def page_pictures() -> None:
    """Follow the guide to the first print. No slicer's settings are in sight of the server."""
    with (
        tempfile.TemporaryDirectory() as empty,
        served(env={"XDG_CONFIG_HOME": empty}) as server,
        chromium() as browser,
        opened(browser, server) as page,
    ):
        field(page, "printer").fill("prusa mk")
        page.get_by_role("listbox").wait_for()
        take(page, "page-printer", PRINTER_STEP)
        choose(page, "printer", "Prusa MK4S")

        page.get_by_label("Name of player 1").fill("Ann")
        page.get_by_label("Name of player 2").fill("Bo")
        pick_colour(page, "Tile colour of player 1", "firebrick")
        pick_colour(page, "Mark colour of player 2", "firebrick")
        page.evaluate("document.activeElement.blur(); form.scrollTo(0, 0)")
        take(page, "page")

        field(page, "sample").check()
        settled(page)
        take(page, "page-test-piece", STAGE_AND_PRINTING)
        field(page, "sample").uncheck()
        settled(page)
        show(page, "Plates")
        take(page, "page-plates", STAGE_AND_PRINTING)

        show(page, "Tiles")
        field(page, "font").fill("Lato Hairline")
        page.keyboard.press("Enter")
        page.locator(".refusal").wait_for()
        take(page, "page-refusal", page.locator(".over").bounding_box())

        button(page, "Examples").click()
        page.locator(".card", has=page.get_by_text("Tokens", exact=True)).click()
        button(page, "Close the message").click()
        take(page, "page-table", STAGE_AND_PRINTING)


if __name__ == "__main__":
    page_pictures()
