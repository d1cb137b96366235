"""How long the page takes to redraw, for benchmark.py."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/helpers"))

from browser import chromium, field, opened, redrawn, served

FONTS = ("DejaVu Serif", "Lato", "DejaVu Sans", "Vollkorn", "DejaVu Sans Mono")
STOPWATCH = """() => {
    for (const kind of ["input", "keydown"]) {
        addEventListener(kind, () => window.asked = performance.now(), true);
    }
    new MutationObserver(() => window.took = performance.now() - asked)
        .observe(document.body, {attributeFilter: ["data-drawn"]});
}"""


def page_times(rounds: int, samples: dict[str, list]) -> None:
    """From the browser's input event to the frame that shows the new mesh, by its own clock."""
    with served("--no-cache") as server, chromium() as browser, opened(browser, server) as page:
        page.evaluate(STOPWATCH)
        for number in range(rounds):
            with redrawn(page):
                field(page, "size").fill(str(21 + number))
            samples["Page: new size until redrawn"].append((page.evaluate("took") / 1000, 0))
        for number in range(rounds):
            if number and number % len(FONTS) == 0:  # so that no plan is still in memory
                with redrawn(page):
                    field(page, "size").fill(str(20.5 + number))
            field(page, "font").fill(FONTS[number % len(FONTS)])
            page.get_by_role("listbox").wait_for()
            with redrawn(page):
                page.keyboard.press("Enter")
            samples["Page: new font until redrawn"].append((page.evaluate("took") / 1000, 0))
