"""Measure the usual set and the validator beside their rivals, and print the ratios.

Needs Linux, and for some rows OpenSCAD or Chromium. The figures are medians of the rounds.
"""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmark_page import new_font, new_size
from timing import IMPORT, TENTILES, Row, Sample, compare, import_cadquery, run

from tentiles.ink.fonts.installed import default_font_file

RIVALS = Path(__file__).parent / "rivals"
TOPOLOGY_ONLY = ["--ignore", "self-intersection,overlapping-bodies"]
TRIMESH = "import sys, trimesh; assert trimesh.load(sys.argv[1]).is_watertight"
OTHER_PRINT = ["--printer", "prusa-mk4s", "--players", "red,blue", "--values", "1:6,2:5,3:4"]

USUAL = "The usual set, empty cache"
SCRIPT = "a plain CadQuery script"
TOPOLOGY = "Topology rules on a million triangles"
WATERTIGHT = "trimesh's is_watertight"
ROWS = (
    Row("usual", USUAL, SCRIPT, 0.9),
    Row("collector", USUAL, "that script, with the cycle collector off", None),
    Row("import", USUAL, IMPORT, 1.5),
    Row("openscad", USUAL, "OpenSCAD", 1),
    Row("memory", "The usual set's memory", "that of import cadquery", 1.5, "megabytes"),
    Row("font", "The usual set again, in another font", IMPORT, 0.5),
    Row("printer", "The usual set again, for another printer", IMPORT, 0.5),
    Row("many", "300 tiles, empty cache", USUAL, 1.5),
    Row("help", "--help", IMPORT, 0.15),
    Row("help", "--version", IMPORT, 0.15),
    Row("page", "The page: a new size", IMPORT, 0.25),
    Row("page", "The page: a new font", IMPORT, 0.25),
    Row("topology", TOPOLOGY, WATERTIGHT, 2),
    Row("topology", f"{TOPOLOGY}: memory", f"{WATERTIGHT}: memory", 2, "megabytes"),
)


def build(folder: Path, *flags: str, again: bool = False, is_watched: bool = False) -> Sample:
    """Into a new folder with an empty cache; or `again`, after the usual set."""
    fresh = Path(tempfile.mkdtemp(dir=folder))
    command = [*TENTILES, "build", "--out", fresh / "set"]
    if again:
        run(*command, cache=fresh)
    return run(*command, *flags, cache=fresh, is_watched=is_watched)


def script(folder: Path, *flags: str) -> Sample:
    font = shutil.copy(default_font_file(700), folder / "font.ttf")
    return run(sys.executable, RIVALS / "plain_cadquery.py", font, folder, *flags)


def openscad(folder: Path) -> Sample:
    if not shutil.which("openscad"):
        sys.exit("OpenSCAD is missing: sudo apt-get install openscad")
    shutil.copy(default_font_file(700), folder / "font.ttf")
    source = shutil.copy(RIVALS / "plate.scad", folder)
    plates = [run("openscad", "-o", folder / f"{name}.stl", source) for name in ("black", "white")]
    return Sample(sum(plate.seconds for plate in plates))


def million(folder: Path) -> Path:
    """A mesh of a million triangles."""
    import trimesh

    path = folder / "million.stl"
    if not path.exists():
        trimesh.creation.torus(40, 15, major_sections=1000, minor_sections=500).export(path)
    return path


def topology(folder: Path, *, is_watched: bool = False) -> Sample:
    return run(*TENTILES, "validate", million(folder), *TOPOLOGY_ONLY, is_watched=is_watched)


def watertight(folder: Path, *, is_watched: bool = False) -> Sample:
    return run(sys.executable, "-c", TRIMESH, million(folder), is_watched=is_watched)


WORKS = {
    IMPORT: import_cadquery,
    USUAL: build,
    SCRIPT: script,
    "that script, with the cycle collector off": lambda folder: script(folder, "--no-collector"),
    "OpenSCAD": openscad,
    "The usual set's memory": partial(build, is_watched=True),
    "that of import cadquery": partial(import_cadquery, is_watched=True),
    "The usual set again, in another font": lambda folder: build(
        folder, "--font", "Lato", again=True
    ),
    "The usual set again, for another printer": lambda folder: build(
        folder, *OTHER_PRINT, again=True
    ),
    "300 tiles, empty cache": lambda folder: build(folder, "--values", "1:50,2:50,3:50"),
    "--help": lambda _: run(*TENTILES, "--help"),
    "--version": lambda _: run(*TENTILES, "--version"),
    "The page: a new size": new_size,
    "The page: a new font": new_font,
    TOPOLOGY: topology,
    WATERTIGHT: watertight,
    f"{TOPOLOGY}: memory": partial(topology, is_watched=True),
    f"{WATERTIGHT}: memory": partial(watertight, is_watched=True),
}

if __name__ == "__main__":
    sys.exit(compare(ROWS, WORKS, 5, __doc__))
