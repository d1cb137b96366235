"""Print a checksum of every file that some varied designs build, with what each build says.

A change that is meant to leave the files alone must leave this output alone:

    python3 run.py tool digests > before.txt
"""

import hashlib
import tempfile
from pathlib import Path

import tentiles

ROOT = Path(__file__).parents[1]
FILES = [
    *sorted(ROOT.glob("examples/**/*.toml")),
    *sorted(ROOT.glob("tests/stored/release-1.1.0/*/design.toml")),
]
CHANGES = [
    {},
    {"box": True, "printer": "prusa-mk4s", "format": "3mf,stl,step", "language": "de"},
    {"style": "cutout", "marks": "strokes", "printer": "ender-3", "back": "TEN", "box": True},
    {"style": "cutout", "multi_material": True, "printer": "bambu-a1", "rim": False},
    {"style": "inlay", "face_down": True, "magnet": "6x2", "printer": "bambu-p1s", "box": True},
    {"style": "inlay", "one_job": True, "printer": "bambu-a1", "mark_layers": 3},
    {"one_job": True, "printer": "prusa-mk3s", "players": "red,blue/gold", "corner_radius": 0},
    {"slicer": "cura", "change_gcode": "M0", "draft": True, "first_layer": 0.275, "box": True},
    {"slicer": "orca", "values": "0:1:blank,6:2,9:1:Q", "corner_value": True, "thicken": 0.1},
    {"game": "tiles", "marks": "pips", "values": "1-12:1", "size": 30, "box": True, "rim": False},
    {"only": "white-2,white-2", "font": "Lato", "mark_size": 9, "chamfer": 1.5, "bed": "300x300"},
    {"sample": True, "nozzle": 0.6, "layer_height": 0.3, "printer": "voron-2.4", "size": 28},
    {"game": "solitaire", "printer": "prusa-mini"},
    {"game": "solitaire", "counters": 9, "counter_size": 13, "counter_thickness": 1.3},
]


def show(name, design):
    with tempfile.TemporaryDirectory() as folder:
        result = tentiles.build(design, folder, cache=False)
        for path in result.files:
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
            print(name, path.relative_to(folder), digest)
        for line in [*result.summary.splitlines(), *result.notices]:
            print(name, line)


if __name__ == "__main__":
    for file in FILES:
        show(file.relative_to(ROOT), tentiles.load_design(file))
    for number, changes in enumerate(CHANGES, 1):
        show(f"design {number}", tentiles.Design().replace(**changes))
