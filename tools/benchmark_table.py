"""Measure tables of 200 different pieces, built and on the page, and print the ratios.

Needs Linux, and for the page Chromium. tentiles has every core, and the plain script one. That
script takes minutes, and only the row "texts" runs it. The figures are medians of the rounds.
"""

import csv
import itertools
import os
import shutil
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

from benchmark_page import TableTimes, table_times
from timing import IMPORT, TENTILES, Row, Sample, compare, import_cadquery, run

from tentiles.ink.fonts.installed import default_font_file

FIRST = "Iron Swift Old Red Wild Dark Holy Lone Grey Bold"
SECOND = "Knight Guard Archer Wolf Mage Thief Giant Queen Monk Raven"
SECOND += " Smith Troll Scout Witch Bard Ogre King Elf Hound Drake"
NAMES = list(map(" ".join, itertools.product(FIRST.split(), SECOND.split())))
COLOURS = ("navy", "firebrick", "darkgreen", "ivory")
SIZE = 30
TEXTS = [{"text": name} for name in NAMES]
ANIMALS = sorted((Path(__file__).parents[1] / "examples/animals").glob("*.svg"))

RAISED = "200 different pieces, empty cache"
SCRIPT = "a plain CadQuery script"
ROWS = (
    Row("texts", RAISED, SCRIPT, 0.05),
    Row("import", RAISED, IMPORT, None),
    Row("cutouts", "The same as two-sided cutouts", RAISED, 2),
    Row("pictures", "The same with another picture on each", RAISED, 3),
    Row("cell", "One cell of the 200 changed", IMPORT, 1),
    Row("memory", "The memory of all processes for the 200", None, 1000, "megabytes"),
    Row("page", "The page's first view of 200 rows", IMPORT, 1.5),
    Row("page", "The page has checked all 200 rows", IMPORT, None),
    Row("page", "The page: an edit of one row", IMPORT, 0.1),
)


def written(path: Path, rows: list[dict[str, str]]) -> Path:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def build(folder: Path, rows: list[dict[str, str]], *flags: str, **watching: bool) -> Sample:
    """A folder's table, its cache and its set stay from one call to the next."""
    table = written(folder / "pieces.csv", rows)
    command = [*TENTILES, "build", table, "--size", SIZE, "--out", folder / "set", *flags]
    return run(*command, cache=folder, **watching)


def fresh(folder: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=folder))


def script(folder: Path) -> Sample:
    font = shutil.copy(default_font_file(700), folder / "font.ttf")
    one_core = ["taskset", "--cpu-list", min(os.sched_getaffinity(0))]
    rival = Path(__file__).parent / "rivals/table_cadquery.py"
    return run(*one_core, sys.executable, rival, font, written(folder / "plain.csv", TEXTS), folder)


def texts(folder: Path, **watching: bool) -> Sample:
    return build(fresh(folder), TEXTS, **watching)


def cutouts(folder: Path) -> Sample:
    """Every back is another, too. They are larger, or the nozzle could not part f from t."""
    rows = [row | {"back": str(number)} for number, row in enumerate(TEXTS, 1)]
    return build(fresh(folder), rows, "--style", "cutout", "--two-sided", "--size", "40")


def pictures(folder: Path) -> Sample:
    """The example's animals, each turned by another angle, so that no two pictures are alike."""
    folder = fresh(folder)
    rows = []
    for number, (row, animal) in enumerate(zip(TEXTS, itertools.cycle(ANIMALS))):
        opening, _, drawing = animal.read_text().partition("<svg")
        attributes, _, drawing = drawing.partition(">")
        drawing = drawing.replace("</svg>", "</g></svg>")
        turned = f'<g transform="rotate({number / 200})">'
        (folder / f"{number}.svg").write_text(f"{opening}<svg{attributes}>{turned}{drawing}")
        rows.append(row | {"picture": f"{number}.svg"})
    return build(folder, rows)


def one_cell(folder: Path) -> Sample:
    folder = fresh(folder)
    build(folder, TEXTS)
    return build(folder, [*TEXTS[:3], {"text": "Iron Bear"}, *TEXTS[4:]])


@cache  # a round's one page gives all its times
def on_page(_: Path) -> TableTimes:
    """Rows as a designer has them: a name, a count, and the colour of one of four factions."""
    counts = [1 + number % 3 for number in range(len(NAMES))]
    rows = zip(NAMES, counts, itertools.cycle(COLOURS))
    lines = [f"{name}\t{count}\t{colour}\t{SIZE}" for name, count, colour in rows]
    cells = "\n".join(["text\tcount\tcolour\tsize", *lines])
    return table_times(cells, sum(counts), ["Iron Bear", "Iron Fox", "Iron Lion"])


WORKS = {
    IMPORT: import_cadquery,
    SCRIPT: script,
    RAISED: texts,
    "The same as two-sided cutouts": cutouts,
    "The same with another picture on each": pictures,
    "One cell of the 200 changed": one_cell,
    "The memory of all processes for the 200": partial(texts, is_watched=True),
    "The page's first view of 200 rows": lambda folder: on_page(folder).first_view,
    "The page has checked all 200 rows": lambda folder: on_page(folder).all_checked,
    "The page: an edit of one row": lambda folder: on_page(folder).edit,
}

if __name__ == "__main__":
    sys.exit(compare(ROWS, WORKS, 3, __doc__))
