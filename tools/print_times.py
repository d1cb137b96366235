"""Print PrusaSlicer 2.9's estimates for the default pieces, as the table in docs/printing.md.

python tools/print_times.py
"""

import tempfile
from pathlib import Path

import install_debian_13

import tentiles
from tentiles.output.slicing import slice_folder
from tentiles.slicers.prusa.program import Program

PRINTERS = {"MK3S": "prusa-mk3s", "MK4S": "prusa-mk4s"}
ONE_PLAYER = {"players": "black"}
PLATES = (  # what the table calls it, its design, and its name
    ("15 tiles; a set has two such plates", ONE_PLAYER, "black"),
    ("The same as a draft", ONE_PLAYER | {"draft": True}, "black"),
    ("`--sample`, one tile", {"sample": True}, "sample"),
    ("Box", {"box": True}, "box"),
    ("Lid", {"box": True}, "lid"),
    ("40 counters", {"game": "solitaire", "counters": 40}, "counters"),
    ("Bowl for 200 counters", {"game": "solitaire"}, "bowl"),
)


def estimates(design: tentiles.Design) -> dict[str, str]:
    program = Program(install_debian_13.launcher("prusa-slicer"), timeout=600)
    with tempfile.TemporaryDirectory() as folder:
        tentiles.build(design, folder)
        plates = slice_folder(Path(folder), program).plates
    return {plate.name: f"{round(plate.seconds / 60)} min, {plate.grams:.1f} g" for plate in plates}


def main() -> None:
    known = {}
    print(f"| Plate | {' | '.join(PRINTERS)} |")
    print("|---" * (1 + len(PRINTERS)) + "|")
    for title, changes, name in PLATES:
        cells = []
        for printer in PRINTERS.values():
            design = tentiles.Design().replace(printer=printer, **changes)
            if design not in known:
                known[design] = estimates(design)
            cells.append(known[design][name])
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
