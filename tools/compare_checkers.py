"""Damage the default plate in each way, and print what each checker says, as a Markdown table.

python tools/compare_checkers.py
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import trimesh

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests/helpers"))

from faults import FAULTS, NEED_A_PRINTER, damaged, write_stl  # noqa: E402
from support import bodies  # noqa: E402

ADMESH_SIGNS = (
    r"(Total disconnected facets|Degenerate facets|Facets removed|Facets reversed|Backwards edges)"
    r" *: +[1-9]"
)
PRUSA_SIGNS = (
    r"manifold = no"
    r"|(?:open_edges|degenerate_facets|facets_removed|facets_reversed|backwards_edges) = [1-9]"
)


def said(command: list, signs: str) -> str:
    try:
        run = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60)
    except subprocess.TimeoutExpired:
        return "hangs"
    return f"exit {run.returncode}, " + (
        "reported" if re.search(signs, run.stdout + run.stderr) else "silent"
    )


def trimesh_says(path: Path) -> str:
    mesh = trimesh.load(path)
    return (
        ", ".join(
            f"not `{name}`" for name in ("is_watertight", "is_volume") if not getattr(mesh, name)
        )
        or "passes"
    )


def main() -> None:
    tiles = bodies(ROOT / "output/plates/black.stl")
    plates = {"none": np.concatenate([tile.triangles for tile in tiles])}
    plates |= {rule: damaged(rule, tiles) for rule in FAULTS if rule not in NEED_A_PRINTER}
    print("| Fault | tentiles | admesh | trimesh | `prusa-slicer --info` |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for fault, triangles in plates.items():
            path = write_stl(Path(folder, "plate.stl"), triangles)
            ours = said([sys.executable, "-m", "tentiles", "validate", path], "  (error|warning) ")
            others = (
                said(["admesh", path], ADMESH_SIGNS),
                trimesh_says(path),
                said(["prusa-slicer", "--info", path], PRUSA_SIGNS + "|rror|ailed"),
            )
            print(f"| {fault} | {ours} | {' | '.join(others)} |")


if __name__ == "__main__":
    main()
