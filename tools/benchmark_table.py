"""Time a table of 200 different pieces against a plain CadQuery script, and print the ratios.

python tools/benchmark_table.py [ROUNDS]

Needs Linux. tentiles has every core, and the script one. The figures are medians.
"""

import contextlib
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tentiles.ink.fonts.installed import default_font_file

SCRIPT = Path(__file__).parent / "rivals/table_cadquery.py"
FIRST = "Iron Swift Old Red Wild Dark Holy Lone Grey Bold"
SECOND = "Knight Guard Archer Wolf Mage Thief Giant Queen Monk Raven"
SECOND += " Smith Troll Scout Witch Bard Ogre King Elf Hound Drake"
TABLE = "\n".join(["text", *map(" ".join, itertools.product(FIRST.split(), SECOND.split()))])


def megabytes(process: int) -> float:
    """Of a process and all its descendants, with the pages that they share counted once."""
    total = 0
    with contextlib.suppress(OSError):
        lines = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
        total += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024
        for thread in Path(f"/proc/{process}/task").iterdir():
            total += sum(map(megabytes, (thread / "children").read_text().split()))
    return total


def run(*command: object, cache: Path) -> tuple[float, float]:
    """Seconds, and the most memory in MB."""
    start = time.perf_counter()
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    peak = 0
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
        while process.returncode is None:
            peak = max(peak, megabytes(process.pid))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read())
    return time.perf_counter() - start, peak


def one_round(work: Path) -> tuple[float, ...]:
    table = work / "pieces.csv"
    table.write_text(TABLE)
    font = shutil.copy(default_font_file(700), work / "font.ttf")
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    script, _ = run(*one_core, sys.executable, SCRIPT, font, table, work, cache=work)
    build = [
        sys.executable,
        "-m",
        "tentiles",
        "build",
        table,
        "--size",
        "30",
        "--out",
        work / "set",
    ]
    cold, memory = run(*build, cache=work)
    table.write_text(TABLE.replace("Iron Wolf", "Iron Bear"))
    changed, _ = run(*build, cache=work)
    return script, cold, changed, memory


def main(rounds: int = 3) -> int:
    samples = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as work:
            samples.append(one_round(Path(work)))
    script, cold, changed, memory = map(statistics.median, zip(*samples, strict=True))
    rows = (
        ("200 pieces, empty cache", "plain CadQuery script", cold, script, "s", 0.6),
        ("One cell changed", "200 pieces, empty cache", changed, cold, "s", 0.2),
        ("200 pieces, all processes", "the limit", memory, 1500, "MB", 1),
    )
    print("| Work | Against | Measured | Ratio | Target |\n|---|---|---|---|---|")
    for work, base, own, other, unit, target in rows:
        bound = f"≤ {target}" + (", **missed**" if own > target * other else "")
        figures = f"{own:.1f} {unit} / {other:.1f} {unit}".replace(".0 MB", " MB")
        print(f"| {work} | {base} | {figures} | {own / other:.2f} | {bound} |")
    return int(any(own > target * other for _, _, own, other, _, target in rows))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
