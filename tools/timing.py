"""What the benchmarks of builds share: whole processes measured, and ratios against targets."""

import argparse
import compileall
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

IMPORT = "import cadquery"
TENTILES = [sys.executable, "-m", "tentiles"]
_LOOK_EVERY = 0.02  # seconds. A look at the memory slows a process, so timed runs get none


class Sample(NamedTuple):
    seconds: float
    megabytes: float = 0


class Row(NamedTuple):
    """One ratio, and the most that it may be. With no `against`, the figure itself is limited."""

    name: str  # by which it is asked for
    work: str
    against: str | None
    target: float | None
    measure: str = "seconds"


Work = Callable[[Path], Sample]  # it gets the round's folder, which is empty at the round's start


def megabytes(process: int | str) -> float:
    """Of a process and all its descendants, with the pages that they share counted once."""
    total = 0
    with contextlib.suppress(OSError):
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
        total += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024
        for thread in Path(f"/proc/{process}/task").iterdir():
            total += sum(map(megabytes, (thread / "children").read_text().split()))
    return total


def run(*command: object, cache: Path | None = None, is_watched: bool = False) -> Sample:
    """The time of a command. If it is watched, also the most memory of all its processes."""
    environment = os.environ | ({"XDG_CACHE_HOME": str(cache)} if cache else {})
    peak = 0
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, env=environment)
        while is_watched and process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(_LOOK_EVERY)
        status = process.wait()
        seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read()}")
    return Sample(seconds, peak)


def import_cadquery(_: Path, *, is_watched: bool = False) -> Sample:
    return run(sys.executable, "-c", IMPORT, is_watched=is_watched)


def compare(rows: Sequence[Row], works: Mapping[str, Work], rounds: int, about: str) -> int:
    """Measure the rows that the command line names, or all. Gives 1 if a target is missed."""
    names = list(dict.fromkeys(row.name for row in rows))
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(names)}")
    parser.add_argument("--rounds", type=int, default=rounds)
    asked = parser.parse_args()
    if unknown := set(asked.rows) - set(names):
        parser.error(f"there is no row {min(unknown)}. Choose from {', '.join(names)}.")
    chosen = [row for row in rows if row.name in (asked.rows or names)]
    needed = {work for row in chosen for work in (row.work, row.against)}
    compileall.compile_dir(Path(__file__).parents[1] / "tentiles", quiet=1)  # as pip would
    import_cadquery(Path())  # so that its files are in the system's cache
    samples = defaultdict(list)
    for _ in range(asked.rounds):
        with tempfile.TemporaryDirectory() as folder:
            for name in filter(needed.__contains__, works):
                samples[name].append(works[name](Path(folder)))
    return _report(chosen, samples)


def _report(rows: Sequence[Row], samples: Mapping[str, list[Sample]]) -> int:
    print("| Work | Against | Measured | Ratio | Target |\n|---|---|---|---|---|")
    is_any_missed = False
    for _, work, against, target, measure in rows:
        figures = [
            statistics.median(getattr(sample, measure) for sample in samples[name])
            for name in filter(None, (work, against))
        ]
        unit = "{:.2f} s" if measure == "seconds" else "{:.0f} MB"
        judged = figures[0] / figures[1] if against else figures[0]
        is_missed = target is not None and judged > target
        is_any_missed |= is_missed
        bound = "none" if target is None else f"≤ {target}" + ", **missed**" * is_missed
        ratio = f"{judged:.3g}" if against else ""
        measured = " / ".join(map(unit.format, figures))
        print(f"| {work} | {against or ''} | {measured} | {ratio} | {bound} |")
    return int(is_any_missed)
