"""Put random designs through `slice`, print each refusal, and time the read-back.

python tools/slice_sweep.py [DESIGNS [FIRST SEED]]
"""

import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import install_debian_13

import tentiles
from tentiles.output import slicing_run
from tentiles.output.slicing import slice_folder
from tentiles.slicers.prusa.program import Program
from tentiles.slicers.toolpaths.read_back import ReadBack

ANIMALS = sorted(map(str, (Path(__file__).parents[1] / "examples/animals").glob("*.svg")))
PRINTERS = ["prusa-mk3s", "prusa-mk4s", "prusa-mini", "prusa-xl", "prusa-core-one", "ender-3"]
PRINTERS += ["sovol-sv06", "voron-2.4"]
CHOICES = {  # each is taken with a chance of one in four
    "size": [12, 15, 18, 25, 32],
    "corner_radius": [0, 1, 4],
    "chamfer": [0, 0.3],
    "rim": [False],
    "style": ["cutout", "inlay"],
    "face_down": [True],
    "marks": ["pips", "strokes"],
    "mark_layers": [2, 3, 6],
    "font": ["Lato", "Vollkorn", "DejaVu Serif", "Inter"],
    "layer_height": [0.1, 0.2, 0.25],
    "first_layer": [0.15, 0.25, 0.3],
    "infill": [5, 40, 100],
    "draft": [True],
    "gap": [1, 6],
    "margin": [0, 10],
}
RARE = [
    {"back": "Oma"},
    {"back": ANIMALS[0]},
    {"magnet": "6x1", "thickness": 3},
    {"icons": f"1={ANIMALS[1]}", "corner_value": True, "size": 30},
    {"box": True, "title": "Zehn"},
    {"multi_material": True},
    {"one_job": True, "players": "red/white,white/red"},
    {"game": "solitaire", "counters": 3},
    *[{}] * 8,
]
seconds = Counter()


def design_of(seed: int) -> dict:
    chance = random.Random(seed)
    changes = {"printer": chance.choice(PRINTERS), "players": "red"}
    changes["thickness"] = chance.choice([1.5, 2, 3, 3.95])
    changes["values"] = f"1:1,{chance.randint(2, 9)}:1"
    changes |= {key: chance.choice(own) for key, own in CHOICES.items() if chance.random() < 0.25}
    return changes | chance.choice(RARE)


def time_as(name: str, owner: object, function: str) -> None:
    real = getattr(owner, function)

    def timed(*arguments):
        start = time.perf_counter()
        try:
            return real(*arguments)
        finally:
            seconds[name] += time.perf_counter() - start

    setattr(owner, function, timed)


def sliced(changes: dict, program: Program) -> str:
    """What became of a design."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            tentiles.build(tentiles.Design().replace(**changes), folder)
            slice_folder(Path(folder), program)
        except tentiles.DesignError:
            return "not built, or no preset"
        except tentiles.TentilesError as error:
            print(f"{changes} with {program.path.name}\n  {error}", flush=True)
            return "refused"
    return "kept"


def share() -> str:
    ratio = seconds["read-back"] / seconds["slicer"]
    return f"{seconds['read-back']:.1f} s / {seconds['slicer']:.1f} s = {ratio:.2f}"


def main(designs: int = 100, seed: int = 0) -> None:
    time_as("slicer", Program, "slice")
    time_as("read-back", slicing_run, "parse")
    time_as("read-back", ReadBack, "first_fault")
    new = Program(install_debian_13.launcher("prusa-slicer"), timeout=600)
    old = Program.find("prusa-slicer", timeout=600)
    for printer in PRINTERS[:2]:
        sliced({"printer": printer}, new)
        print(f"Read-back over slicer, default set, {printer}: {share()}", flush=True)
        seconds.clear()
    outcomes = Counter()
    while outcomes["kept"] + outcomes["refused"] < designs:
        outcomes[sliced(design_of(seed), old if seed % 4 == 3 else new)] += 1
        seed += 1
    print(f"{dict(outcomes)}. Read-back over slicer: {share()}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
