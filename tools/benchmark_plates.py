"""Measure how long arranging takes against `import cadquery`, and how full the plates are.

python tools/benchmark_plates.py [ROUNDS]

Times are the processor's, and medians. The pieces are modelled first, which is not timed.
"""

import math
import resource
import statistics
import subprocess
import sys
import time

from tentiles import Design
from tentiles.design.compiler import compile_design
from tentiles.output.plan import make_plan
from tentiles.plates import arrange
from tentiles.plates.prints import Prints

SHAPES = ("square", "circle", "hexagon", "triangle")
COLOURS = ("red", "blue", "green", "black")
SETS = (  # what is arranged, its rows, outlines and colours, the copies of a row, the most ratio
    ("5,000 pieces of 50 outlines", 50, 50, 1, 100, 1),
    ("A table of 200 rows, 10 outlines and 4 colours", 200, 10, 4, 2, 0.05),
)


def importing_cadquery() -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", "import cadquery"], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def prints_of(rows: int, outlines: int, colours: int, copies: int) -> Prints:
    table = [
        {
            "name": f"piece {row}",
            "text": "I",
            "shape": SHAPES[row % outlines % len(SHAPES)],
            "size": 16 + row % outlines / 2,
            "colour": COLOURS[row // outlines % colours],
            "count": copies,
        }
        for row in range(rows)
    ]
    kit = compile_design(Design(table=table, printer="bambu-p1s"))
    return Prints(kit.inventory, make_plan(kit).pieces, kit.settings)


def arranging(prints: Prints) -> float:
    """Seconds for the plates and the spares, with no layout remembered."""
    arrange._grid.cache_clear()
    arrange._best_grid.cache_clear()
    start = time.process_time()
    prints.spares(prints.plates())
    return time.process_time() - start


def fullness(prints: Prints) -> str:
    """The prints, and the share of their beds that the pieces' bounds and gaps take."""
    room = prints.settings.room
    count = sum(plate.copies for plate in prints.plates())
    taken = sum(
        batch.count * math.prod(side + room.gap for side in batch.outline.extent)
        for batch in prints.inventory
    )
    bed = math.prod(side - 2 * room.margin + room.gap for side in room.bed.size)
    return f"{count}, {taken / count / bed:.0%} full"


def main(rounds: int) -> int:
    base = statistics.median(importing_cadquery() for _ in range(rounds))
    print("| Arranging | Prints | Against `import cadquery` | Ratio | Target |\n|" + "---|" * 5)
    missed = False
    for name, *measures, target in SETS:
        prints = prints_of(*measures)
        seconds = statistics.median(arranging(prints) for _ in range(rounds))
        missed |= seconds > target * base
        figures = f"{seconds:.3f} s / {base:.2f} s | {seconds / base:.2f}"
        print(f"| {name} | {fullness(prints)} | {figures} | ≤ {target} |")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 3))
