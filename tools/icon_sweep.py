"""Put real icons on tiles, and hold each mark against librsvg's drawing of its file.

python tools/icon_sweep.py [ICONS_FROM_EACH_SET]

The sets are installed with npm into a temporary folder. Each icon of a seeded sample goes on a
default tile. Its ink and its mark are compared, and for some also a section of the checked mesh.
"""

import random
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from shapely import affinity

from tentiles import Design, DesignError
from tentiles.design.compiler import compile_design, drawn_fronts
from tentiles.geometry.regions import Region, centred, extent, from_section, scaled
from tentiles.ink.pictures.load import Svg, load_picture
from tentiles.output.plan import make_plan
from tentiles.pieces.stack import Side
from tentiles.validator.topology import solid_of

sys.path.append(str(Path(__file__).parents[1] / "tests/helpers"))
from rsvg import rendered, sampled, wrong_pixels

SETS = {  # the package, and its folder of icons
    "lucide-static@1.94.0": "lucide-static/icons",
    "@tabler/icons@3.57.0": "@tabler/icons/icons/outline",
    "bootstrap-icons@1.13.2": "bootstrap-icons/icons",
    "@fortawesome/fontawesome-free@7.3.1": "@fortawesome/fontawesome-free/svgs/solid",
}
ICONS_FROM_EACH_SET = 150
MODELLED_EVERY = 4
MOST_WRONG_PIXELS = 16  # of 160,000: a speck of about 0.15 mm on a tile of the default size
REASONS = ("a stroke", "a dot", "a counter", "a hole", "a gap", "intricate", "several colours")
FAILURES = ("WRONG PICTURE", "TRACEBACK")


@dataclass
class Outcome:
    """What became of one icon."""

    result: str = "built"
    is_modelled: bool = False
    wrong: int = 0  # pixels, in the worst of its ink, its mark and its solid
    wrong_for_next: int | None = None  # against the set's next icon, unless the two are the same


def on_page(mark: Region, picture: Svg) -> Region:
    """A mark moved and scaled to where the picture's ink lies. It is not turned or stretched."""
    mark = scaled(centred(mark), max(extent(picture.ink)) / max(extent(mark)))
    centre = picture.ink.envelope.centroid
    return affinity.translate(mark, centre.x, centre.y)


def difference(mark: Region, picture: Svg, image: np.ndarray) -> int:
    return wrong_pixels(sampled(on_page(mark, picture), picture.frame, image.shape), image)


def solid_mark(design: Design) -> Region:
    """The mark of a tile that has been modelled, meshed and checked as in any build."""
    (piece,) = make_plan(compile_design(design)).pieces.values()
    top = from_section(solid_of(piece.whole).slice(piece.stack.layers.middle_of(piece.stack.count)))
    return top.intersection(drawn_fronts(design)[piece.name].body.area(Side.FRONT))


def outcome_of(path: Path, following: Path, is_modelled: bool) -> Outcome:
    outcome = Outcome()
    design = Design(game="tiles", values="1:1", icons={"1": str(path)})
    image = rendered(path.read_bytes())
    marks = []
    try:
        picture = load_picture(path, "icons")
        marks.append(picture.ink)
        marks.append(drawn_fronts(design)["tile 1"].marks())
        if is_modelled:
            marks.append(solid_mark(design))
            outcome.is_modelled = True
    except DesignError as error:
        message = str(error)
        outcome.result = "refused: " + next((why for why in REASONS if why in message), message)
    except Exception:
        traceback.print_exc()
        return Outcome("TRACEBACK")
    if not marks:
        return outcome
    outcome.wrong = max(difference(mark, picture, image) for mark in marks)
    if outcome.wrong > MOST_WRONG_PIXELS:
        outcome.result = "WRONG PICTURE"
    other = rendered(following.read_bytes())
    if other.shape == image.shape and not np.array_equal(other, image):
        outcome.wrong_for_next = difference(marks[-1], picture, other)
    return outcome


def sweep(folder: Path, count: int) -> list[Outcome]:
    """A seeded sample. The next icon by name is often a near twin, so it tests the measure."""
    paths = sorted(folder.glob("*.svg"))
    chosen = sorted(random.Random(0).sample(range(len(paths) - 1), count))
    icons = [paths[index] for index in chosen]
    following = [paths[index + 1] for index in chosen]
    is_modelled = [number % MODELLED_EVERY == 0 for number in range(count)]
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(outcome_of, icons, following, is_modelled))
    for path, twin, outcome in zip(icons, following, outcomes, strict=True):
        if outcome.result != "built":
            print(f"  {path.name}: {outcome.result} ({outcome.wrong} wrong pixels)")
        if outcome.wrong_for_next is not None and outcome.wrong_for_next <= MOST_WRONG_PIXELS:
            print(f"  {path.name} is not told from {twin.name} ({outcome.wrong_for_next} pixels)")
    return outcomes


def report(name: str, outcomes: list[Outcome]) -> None:
    results = Counter(outcome.result for outcome in outcomes)
    modelled = [outcome for outcome in outcomes if outcome.is_modelled]
    twins = [outcome.wrong_for_next for outcome in outcomes if outcome.wrong_for_next is not None]
    told_apart = [pixels for pixels in twins if pixels > MOST_WRONG_PIXELS]
    print(f"{name}: {len(outcomes)} icons, {dict(results.most_common())}")
    print(f"  {len(modelled)} solids; at most {max(each.wrong for each in outcomes)} wrong pixels")
    print(f"  {len(told_apart)} of {len(twins)} told from the next icon", flush=True)
    if told_apart:
        print(f"  by at least {min(told_apart)} pixels, median {np.median(told_apart):.0f}")


def main(count: int) -> int:
    everything = []
    with tempfile.TemporaryDirectory() as folder:
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *SETS]
        subprocess.run(install, check=True)
        for package, icons in SETS.items():
            outcomes = sweep(Path(folder, "node_modules", icons), count)
            report(package, outcomes)
            everything += outcomes
    report("All", everything)
    return int(any(outcome.result in FAILURES for outcome in everything))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else ICONS_FROM_EACH_SET))
