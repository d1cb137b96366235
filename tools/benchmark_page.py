"""How long the page takes to redraw, with no cache on disk, for the other benchmarks.

Each time runs from the browser's input event to the frame that shows the result, by its own clock.
"""

import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/helpers"))

from browser import chromium, field, opened, paste, redrawn, served, settled
from playwright.sync_api import Page
from timing import Sample

FONTS = ("DejaVu Serif", "Lato", "DejaVu Sans")
STOPWATCH = """() => {
    for (const kind of ["input", "keydown"]) {
        addEventListener(kind, () => [window.asked, window.took] = [performance.now(), []], true);
    }
    let scene = document.body.dataset.drawn;  // the same one is drawn again if the canvas changes
    new MutationObserver(() => {
        if (scene !== document.body.dataset.drawn) took.push((performance.now() - asked) / 1000);
        scene = document.body.dataset.drawn;
    }).observe(document.body, {attributeFilter: ["data-drawn"]});
}"""


@contextmanager
def new_page() -> Iterator[Page]:
    with served("--no-cache") as server, chromium() as browser, opened(browser, server) as page:
        page.evaluate(STOPWATCH)
        yield page


def seconds_for(page: Page, action: Callable[..., None], *arguments: object) -> list[float]:
    """The time of each redrawing. A long table has two: the rows in view, and all checked."""
    with redrawn(page):
        action(*arguments)
    settled(page)
    assert page.inner_text("#refused") == ""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    return page.evaluate("took")


def new_size(_: Path) -> Sample:
    with new_page() as page:
        size = field(page, "size")
        times = [seconds_for(page, size.fill, text)[0] for text in ("21", "22", "23")]
    return Sample(statistics.median(times))


def new_font(_: Path) -> Sample:
    times = []
    with new_page() as page:
        for font in FONTS:
            field(page, "font").fill(font)
            page.get_by_role("listbox").wait_for()
            times.append(seconds_for(page, page.keyboard.press, "Enter")[0])
    return Sample(statistics.median(times))


class TableTimes(NamedTuple):
    first_view: Sample
    all_checked: Sample
    edit: Sample


def table_times(cells: str, pieces: int, edits: list[str]) -> TableTimes:
    """Of a pasted table, and the median for some new texts in its first row."""
    with new_page() as page:
        pasted = seconds_for(page, paste, page, cells)
        assert len(pasted) == 2, pasted
        assert f"{pieces} pieces" in page.inner_text("#summary")
        cell = page.get_by_label("Text in row 2", exact=True)
        times = [seconds_for(page, cell.fill, text)[0] for text in edits]
    return TableTimes(Sample(pasted[0]), Sample(pasted[-1]), Sample(statistics.median(times)))
