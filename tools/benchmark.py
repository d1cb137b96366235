"""Measure whole processes side by side, and print their ratios against the targets.

python tools/benchmark.py [ROUNDS]

Needs Linux, OpenSCAD and Chromium. Each round runs every command once; the figures are medians.
"""

import compileall
import math
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmark_page import page_times

HERE = Path(__file__).parent
PYTHON = sys.executable
TENTILES = [shutil.which("tentiles", path=Path(PYTHON).parent)]
TOPOLOGY_ONLY = ["--ignore", "self-intersection,overlapping-bodies"]
# In processes of their own, since a child starts with its parent's peak memory.
MAKE_INPUTS = """
import shutil, sys, trimesh
from tentiles.ink.fonts.installed import default_font_file
shutil.copy(default_font_file(700), sys.argv[1] + "/font.ttf")
torus = trimesh.creation.torus(40, 15, major_sections=1000, minor_sections=500)
torus.export(sys.argv[1] + "/million.stl")
"""
TRIMESH = "import sys, trimesh; assert trimesh.load(sys.argv[1]).is_watertight"

ROWS = (  # what is measured, against what, the most that time and memory may be
    ("Default build, empty cache", "import cadquery", 1.5, 1.5),
    ("Default build, empty cache", "OpenSCAD, two plates", 1, None),
    ("Default build, empty cache", "plain CadQuery script", 1.1, None),
    ("Default build, empty cache", "the same script, cycle collector off", math.inf, None),
    ("Rebuild, no solid changed", "import cadquery", 0.5, None),
    ("300 tiles, empty cache", "Default build, empty cache", 1.5, None),
    ("--help", "import cadquery", 0.15, None),
    ("--version", "import cadquery", 0.15, None),
    ("Page: new size until redrawn", "import cadquery", 0.25, None),
    ("Page: new font until redrawn", "import cadquery", 0.25, None),
    ("Topology rules, 1,000,000 triangles", "trimesh.load and is_watertight", 2, 2),
)


def run(*commands: list, cache: Path | None = None) -> tuple[float, float]:
    """Seconds in all, and the highest peak memory in MB."""
    start = time.perf_counter()
    peak = 0
    for command in commands:
        with tempfile.TemporaryFile() as log:
            env = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
            process = subprocess.Popen(command, stdout=log, stderr=log, env=env)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = status
            peak = max(peak, usage.ru_maxrss)
            if status:
                log.seek(0)
                sys.exit(f"{command} failed:\n{log.read().decode()}")
    return time.perf_counter() - start, peak / 1024


def one_round(inputs: Path, work: Path) -> dict[str, tuple[float, float]]:
    build = [*TENTILES, "build", "--out", work / "out"]
    million = inputs / "million.stl"
    other = [
        "--printer",
        "prusa-mk4s",
        "--players",
        "red,blue",
        "--values",
        "1:6,2:5,3:4",
        "--infill",
        "20",
    ]
    many = [*TENTILES, "build", "--out", work / "many", "--values", "1:50,2:50,3:50"]
    script = [PYTHON, HERE / "rivals/plain_cadquery.py", inputs / "font.ttf", work]
    scad = [
        ["openscad", "-o", work / f"{name}.stl", inputs / "plate.scad"]
        for name in ("black", "white")
    ]
    return {
        "import cadquery": run([PYTHON, "-c", "import cadquery"]),
        "Default build, empty cache": run(build, cache=work / "cache"),
        "Rebuild, no solid changed": run(build + other, cache=work / "cache"),
        "300 tiles, empty cache": run(many, cache=work / "another cache"),
        "--help": run([*TENTILES, "--help"]),
        "--version": run([*TENTILES, "--version"]),
        "OpenSCAD, two plates": run(*scad),
        "plain CadQuery script": run(script),
        "the same script, cycle collector off": run([*script, "--no-collector"]),
        "Topology rules, 1,000,000 triangles": run(
            [*TENTILES, "validate", million, *TOPOLOGY_ONLY]
        ),
        "trimesh.load and is_watertight": run([PYTHON, "-c", TRIMESH, million]),
    }


def main(rounds: int) -> int:
    if not shutil.which("openscad"):
        sys.exit("OpenSCAD is missing: sudo apt-get install openscad")
    compileall.compile_dir(HERE.parent / "tentiles", quiet=1)  # as pip does for the rivals
    samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as inputs:
        run(
            [PYTHON, "-c", MAKE_INPUTS, inputs], [PYTHON, "-c", "import cadquery"]
        )  # also warms the disk cache
        shutil.copy(HERE / "rivals/plate.scad", inputs)
        for _ in range(rounds):
            with tempfile.TemporaryDirectory() as work:
                for name, sample in one_round(Path(inputs), Path(work)).items():
                    samples[name].append(sample)
    page_times(rounds, samples)
    medians = {
        name: [statistics.median(column) for column in zip(*own, strict=True)]
        for name, own in samples.items()
    }
    print("| Work | Against | Measured | Ratio | Target |\n|---|---|---|---|---|")
    missed = 0
    for work, base, *targets in ROWS:
        for own, other, target, unit in zip(
            medians[work], medians[base], targets, ("{:.2f} s", "{:.0f} MB"), strict=True
        ):
            if target:
                missed += own > target * other
                bound = "none" if target == math.inf else f"≤ {target}"
                bound += ", **missed**" if own > target * other else ""
                figures = f"{unit.format(own)} / {unit.format(other)}"
                print(f"| {work} | {base} | {figures} | {own / other:.2f} | {bound} |")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 5))
