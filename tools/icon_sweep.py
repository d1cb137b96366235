"""Put real pictures on 25 mm round tokens, and hold each mark against librsvg's drawing.

python tools/icon_sweep.py [FROM_EACH_SET] [--sheet FILE] [--make MAKE] [--packages FOLDER]

Twemoji and game-icons are installed with npm into a temporary folder, unless --packages has them.
Each picture of a seeded sample is a set of its own, alone and over a name, on white. It is drawn,
judged and meshed as in any build, but gets no plates.

The overlap is the share of pixels that have the right colour, among those that librsvg or the mark
paints. librsvg's pixels are given the spool that tentiles chose for the nearest tone, so this
measures shapes. The choice of spools is for the eye: look at the sheet.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageColor

from tentiles import Circle, Design, Pen, Picture, Piece, TentilesError, Text
from tentiles.cache import Cache
from tentiles.design.compiler import compile_design
from tentiles.design.completion import pen_of
from tentiles.ink.pictures import packaged
from tentiles.ink.pictures.palette import tones_by_spool
from tentiles.pieces.elements.picture import survey_at
from tentiles.pieces.faces.marks import Mark, Placed, decoded_mark, encoded_mark
from tentiles.plates.meshing import meshed
from tentiles.workshop import Workshop

sys.path.append(str(Path(__file__).parents[1] / "tests/helpers"))
from rsvg import image_of

PACKAGES = ("@twemoji/svg@15.0.0", "@iconify-json/game-icons@1.2.4")
MAKES = {
    "one-spool": {},
    "parts": {"multi_material": True, "spools": "several"},
    "inlay": {"style": "inlay", "spools": "several"},
    "cutout": {"style": "cutout"},
}
LEAST_BUILT = 0.98
LEAST_OVERLAP = 0.85
LEAST_MEDIAN = 0.97
PIXELS = 400
THUMBNAIL = 100
ON_SHEET = 18  # of each set
_PAGE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{}</svg>'


class Sample(NamedTuple):
    """A picture as tentiles is given it, and the file that librsvg draws for it."""

    picture: str
    reference: bytes


class Outcome(NamedTuple):
    """What became of one picture on one token."""

    refusal: str = ""
    overlap: float = 0
    image: Image.Image | None = None


def samples(packages: Path, folder: Path, count: int) -> dict[str, list[Sample]]:
    """A seeded sample of each set. game-icons.net saves an icon in white on a black square."""

    def chosen(members) -> list:
        return random.Random(0).sample(sorted(members), count)

    def saved(name: str, body: str, reference: str) -> Sample:
        path = folder / f"{name}.svg"
        path.write_text(_PAGE.format(body))
        return Sample(str(path), _PAGE.format(reference).encode())

    def from_package(pictures) -> list[Sample]:
        names = chosen(picture.written for picture in pictures)
        return [Sample(name, packaged.packaged(name).svg) for name in names]

    modules = packages / "node_modules"
    icons = json.loads((modules / "@iconify-json/game-icons/icons.json").read_text())["icons"]
    bodies = {name: icons[name]["body"] for name in chosen(icons)}
    on_black = '<path d="M0 0h512v512H0z"/><g color="#fff">{}</g>'
    twemoji = chosen((modules / "@twemoji/svg").glob("*.svg"))
    every = packaged.everything()
    return {
        "game-icons": [saved(name, body, body) for name, body in bodies.items()],
        "game-icons, as saved": [
            saved(f"{name}-saved", on_black.format(body), body) for name, body in bodies.items()
        ],
        "Twemoji": [Sample(str(path), path.read_bytes()) for path in twemoji],
        "OpenMoji": from_package(picture for picture in every if picture.is_emoji),
        "Material": from_package(picture for picture in every if not picture.is_emoji),
    }


def design_of(picture: str, name: str, make: str) -> Design:
    front = [Picture(picture), *([Text(name)] if name else [])]
    return Design(pieces=[Piece("token", Circle(25), front=front, colour="white")], **MAKES[make])


class Watched(Workshop):
    """Keeps the first element that it is given to finish, as it was placed and as it became."""

    seen: ClassVar[list] = []

    def each(self, work, tasks, doing=""):
        results = super().each(work, tasks, doing)
        if work is encoded_mark:
            first = next(iter(tasks))
            self.seen[:] = [tasks[first][0], decoded_mark(results[first])]
        return results


def outcome_of(sample: Sample, name: str, make: str, workshop: Watched) -> Outcome:
    design = design_of(sample.picture, name, make)
    try:
        kit = compile_design(design, workshop)
        meshed([lot.sort for batch in kit.inventory for lot in batch.lots], kit.drawn, workshop)
    except TentilesError as error:
        return Outcome(str(error))
    return compared(*workshop.seen, pen_of(design), sample.reference)


def compared(placed: Placed, mark: Mark, pen: Pen, reference: bytes) -> Outcome:
    """A mark against the reference, which is put where the layout put the unfitted picture."""
    picture, ink = placed.element, mark.ink.moved(-placed.x, -placed.y)
    survey = survey_at(picture.path, "pieces", pen)
    page = shapely.get_coordinates([region for _, region in picture._on_page(pen).regions])
    piece = shapely.get_coordinates([region for _, region in placed.ink.regions])
    matrix = np.linalg.lstsq(np.column_stack([page, np.ones(len(page))]), piece)[0]
    image = np.array(image_of(reference, PIXELS), float)
    rows, columns = np.indices(image.shape[:2])
    on_page = np.stack([columns + 0.5, -rows - 0.5], axis=2) * survey.sheet.page.side / PIXELS
    x, y = np.moveaxis(on_page @ matrix[:2] + matrix[2], 2, 0)
    got = np.zeros(rows.shape, int)
    for number, (_, region) in enumerate(ink.regions, 1):
        shapely.prepare(region)
        got[shapely.contains_xy(region, x, y)] = number
    colours = [colour for colour, _ in ink.regions]
    wanted = expected(image, picture, survey, colours)
    overlap = ((got == wanted) & (got > 0)).sum() / ((got > 0) | (wanted > 0)).sum()
    looks = [ImageColor.getrgb(colour or "black") for colour in ("white", *colours)]
    return Outcome("", overlap, Image.fromarray(np.array(looks, np.uint8)[got]))


def expected(image: np.ndarray, picture: Picture, survey, colours: list[str]) -> np.ndarray:
    """For each of librsvg's pixels, the number of its colour from 1, or 0 if it is bare."""
    is_painted = image[..., 3] >= 128
    if colours == [""]:
        is_white = image[..., :3].min(axis=2) > (255 + image[is_painted][:, :3].min()) / 2
        return (is_painted & ~is_white if (is_painted & ~is_white).any() else is_painted) * 1
    by_spool = tones_by_spool(survey, picture.spools, "white")
    spool_of = {tone: spool for spool, tones in by_spool.items() for tone in tones}
    numbers = [
        colours.index(spool_of[tone]) + 1 if spool_of.get(tone) in colours else 0
        for tone in survey.tones
    ]
    distances = [((image[..., :3] - tone.rgb) ** 2).sum(axis=2) for tone in survey.tones]
    return np.array(numbers)[np.argmin(distances, axis=0)] * is_painted


def report(title: str, chosen: list[Sample], outcomes: list[Outcome]) -> bool:
    """Print a set's figures, and say whether they are good enough."""
    overlaps = [outcome.overlap for outcome in outcomes if not outcome.refusal]
    for sample, outcome in zip(chosen, outcomes, strict=True):
        if outcome.overlap < LEAST_OVERLAP:
            print(f"  {Path(sample.picture).name}: {outcome.refusal or f'{outcome.overlap:.1%}'}")
    least, median = min(overlaps, default=0), np.median(overlaps or [0])
    built = f"{len(overlaps)} of {len(outcomes)} built"
    print(f"{title}: {built}; overlap at least {least:.1%}, median {median:.1%}", flush=True)
    is_built = len(overlaps) >= LEAST_BUILT * len(outcomes)
    return is_built and least >= LEAST_OVERLAP and median >= LEAST_MEDIAN


def sheet_of(rows: list[list[Image.Image | None]]) -> Image.Image:
    sheet = Image.new("RGB", (ON_SHEET * THUMBNAIL, len(rows) * THUMBNAIL), "white")
    for row, images in enumerate(rows):
        for column, image in enumerate(images):
            if image:
                small = image.resize((THUMBNAIL - 4,) * 2, Image.Resampling.LANCZOS)
                sheet.paste(small, (column * THUMBNAIL, row * THUMBNAIL))
    return sheet


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=150)
    parser.add_argument("--sheet", type=Path)
    parser.add_argument("--make", choices=MAKES, default="one-spool")
    parser.add_argument("--packages", type=Path)
    asked = parser.parse_args()
    verdicts, rows = [], []
    with tempfile.TemporaryDirectory() as folder:
        if not asked.packages:
            install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder]
            subprocess.run([*install, *PACKAGES], check=True)
        sets = samples(asked.packages or Path(folder), Path(folder), asked.count)
        workshop = Watched(Cache(Path(folder, "cache")))
        for title, chosen in sets.items():
            originals = [image_of(sample.reference, paper="white") for sample in chosen[:ON_SHEET]]
            rows.append(originals)
            for name in ("", "Dragon"):
                outcomes = [outcome_of(sample, name, asked.make, workshop) for sample in chosen]
                verdicts.append(report(title + (", named" if name else ""), chosen, outcomes))
                rows.append([outcome.image for outcome in outcomes[:ON_SHEET]])
    if asked.sheet:
        sheet_of(rows).save(asked.sheet)
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
