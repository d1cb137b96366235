"""Validate a folder of 100 parts beside admesh, with one core and with two, and print the ratios.

python tools/benchmark_validator.py [ROUNDS]

Needs Linux, two cores and admesh. Each round runs every command once; the figures are medians.
The last rows show how memory grows with the triangles of one file.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from manifold3d import Manifold, OpType

from tentiles.geometry.files import stl
from tentiles.validator.bodies import Body

PARTS = 100
FEWEST_TRIANGLES = 300
MOST_TRIANGLES_IN_A_PART = 100_000
VALIDATE = [shutil.which("tentiles", path=Path(sys.executable).parent), "validate", "--no-settings"]
CHECKS = {
    "topology rules": ["--ignore", "self-intersection,overlapping-bodies"],
    "all mesh rules": [],
    "printable, on a printer": ["--level", "printable", "--printer", "prusa-mk3s"],
}
TARGETS = dict(zip(CHECKS, (2, 3.3, 4.5), strict=True))  # times admesh, on two cores
LARGE_PARTS = (400_000, 1_600_000)  # triangles
CORES = {1: "one core", 2: "two cores"}


def drilled_plate(triangles: int) -> Manifold:
    """Flat faces of long thin triangles, as CAD programs write them."""
    across = max(1, round((triangles / 400) ** 0.5))
    drill = Manifold.cylinder(9, 2, quality=max(8, triangles // (4 * across**2)))
    spots = np.ndindex(across, across)
    holes = [drill.translate((5 + 10 * x, 5 + 10 * y, -1)) for x, y in spots]
    plate = Manifold.cube((10 * across, 10 * across, 4))
    return Manifold.batch_boolean([plate, *holes], OpType.Subtract)


def flanged_pipe(triangles: int) -> Manifold:
    sides = max(8, round((triangles * 3) ** 0.5))
    dome = Manifold.sphere(18, sides).trim_by_plane((0, 0, 1), 0)
    pipe = Manifold.cylinder(30, 9, quality=sides) + Manifold.cylinder(3, 25, quality=sides)
    return pipe + dome - Manifold.cylinder(30, 6, quality=sides)


def figurine(triangles: int) -> Manifold:
    """Small even triangles, as in a scan or a sculpture."""

    def rippled(points: np.ndarray) -> np.ndarray:
        return points * (1 + 0.05 * np.sin(points / 3).sum(axis=1, keepdims=True))

    ball = Manifold.sphere(25, round((2.5 * triangles) ** 0.5))
    return ball.warp_batch(rippled).trim_by_plane((0, 0, 1), -15)


def write_parts(folder: Path) -> list[int]:
    """Three kinds in turn, with sizes spread evenly in ratio. Gives their triangles."""
    kinds = (drilled_plate, flanged_pipe, figurine)
    counts = []
    for number, wanted in enumerate(
        np.geomspace(FEWEST_TRIANGLES, MOST_TRIANGLES_IN_A_PART, PARTS)
    ):
        mesh = Body(kinds[number % len(kinds)](round(wanted))).mesh
        (folder / f"{number:02}.stl").write_bytes(stl.write([(mesh, 0, 0)]))
        counts.append(len(mesh.faces))
    return counts


def seconds(command: list, cores: int, given: bytes = b"") -> float:
    """Of a whole command that is held to so many cores."""
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    start = time.perf_counter()
    run = subprocess.run(["taskset", "-c", allowed, *command], input=given, capture_output=True)
    if run.returncode:
        sys.exit(f"{command} failed:\n{run.stdout.decode()}{run.stderr.decode()}")
    return time.perf_counter() - start


def one_round(folder: Path) -> dict[tuple[str, int], float]:
    names = b"\0".join(map(os.fsencode, sorted(folder.iterdir())))
    times = {}
    for cores in CORES:
        on_each = ["xargs", "-0", "-n", "1", "-P", str(cores), "admesh"]
        times["admesh", cores] = seconds(on_each, cores, names)
        for check, options in CHECKS.items():
            times[check, cores] = seconds([*VALIDATE, folder, f"--jobs={cores}", *options], cores)
    return times


def peak_megabytes(path: Path, options: list[str]) -> float:
    """Measured from a small process, since a child's peak counts what it was forked from."""
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=2); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, *VALIDATE, path, *options]
    return int(subprocess.run(command, check=True, capture_output=True).stdout) / 1024


def memory_rows(folder: Path) -> Iterator[str]:
    meshes = [Body(figurine(triangles)).mesh for triangles in LARGE_PARTS]
    paths = [folder / "small.stl", folder / "large.stl"]
    for path, mesh in zip(paths, meshes, strict=True):
        path.write_bytes(stl.write([(mesh, 0, 0)]))
    few, many = (len(mesh.faces) for mesh in meshes)
    for check, options in CHECKS.items():
        small, large = (peak_megabytes(path, options) for path in paths)
        work = f"Memory for {many:,} triangles, {check}"
        yield row(work, f"{few:,} triangles", large, small, round(many / few, 1), "MB")


def row(work: str, base: str, ours: float, other: float, target: float = 0, unit: str = "s") -> str:
    digits = 2 if unit == "s" else 0
    measured = f"{ours:.{digits}f} {unit} / {other:.{digits}f} {unit}"
    verdict = f"{target} | {'met' if ours / other <= target else 'MISSED'}" if target else "|"
    return f"| {work} | {base} | {measured} | {ours / other:.2f} | {verdict} |"


def main(rounds: int) -> None:
    if not shutil.which("admesh"):
        sys.exit("admesh is missing: sudo apt-get install admesh")
    if len(os.sched_getaffinity(0)) < max(CORES):
        sys.exit("This benchmark needs two cores.")
    samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        counts = write_parts(Path(folder))
        for _ in range(rounds):
            for key, sample in one_round(Path(folder)).items():
                samples[key].append(sample)
        memory = list(memory_rows(Path(folder)))
    medians = {key: statistics.median(times) for key, times in samples.items()}
    print("| Work | Against | Measured | Ratio | Target | |\n|---|---|---|---|---|---|")
    for check in CHECKS:
        work = f"{PARTS} parts, {check}"
        for cores, words in CORES.items():
            base = f"admesh on each, {words}"
            times = medians[check, cores], medians["admesh", cores]
            print(row(f"{work}, {words}", base, *times, TARGETS[check] if cores == 2 else 0))
        print(row(f"{work}, {CORES[2]}", CORES[1], medians[check, 2], medians[check, 1]))
    print(*memory, sep="\n")
    print(f"\nThe parts have {min(counts):,} to {max(counts):,} triangles, {sum(counts):,} in all.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
