"""The real PrusaSlicer, with a preset loader and a G-code reader that share no code with tentiles."""

import configparser
import math
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import shapely

MK3S = (
    "printer:Original Prusa i3 MK3S & MK3S+",
    "print:0.15mm QUALITY @MK3",
    "filament:Prusament PLA",
)


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not installed: python3 run.py test installs it on Debian"
    return Path(path)


@cache
def vendor():
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    parser.read(
        program("prusa-slicer").resolve().parents[1]
        / "share/PrusaSlicer/profiles/PrusaResearch.ini",
        "utf-8",
    )
    return parser


def preset(*sections):
    values = {}
    for section in sections:
        own = dict(vendor()[section])
        parents = [name.strip() for name in own.pop("inherits", "").split(";") if name.strip()]
        values |= preset(*(f"{section.split(':')[0]}:{name}" for name in parents)) | own
    values.pop("renamed_from", None)
    return values


def write_config(path, **changes):
    path.write_text(
        "".join(f"{key} = {value}\n" for key, value in (preset(*MK3S) | changes).items())
    )
    return path


def sliced(model, load=(), **changes):
    """With Prusa's stock MK3S presets, then `changes`, then the files in `load`."""
    with tempfile.TemporaryDirectory() as folder:
        configs = [write_config(Path(folder, "stock.ini"), **changes), *load]
        command = [
            program("prusa-slicer"),
            "-g",
            "--dont-arrange",
            "-o",
            f"{folder}/out.gcode",
            model,
        ]
        run = subprocess.run(
            command + [f"--load={path}" for path in configs], capture_output=True, text=True
        )
        assert run.returncode == 0, run.stdout + run.stderr
        return Toolpaths(Path(folder, "out.gcode").read_text())


@dataclass
class Line:
    z: float
    kind: str
    tool: int
    changes: int  # filament changes before it
    width: float
    points: tuple


class Toolpaths:
    def __init__(self, text, change="M600"):
        self.text, self.all_lines, self.changes = text, [], 0
        at, kind, width, tool, fed, absolute = {"X": 0, "Y": 0, "Z": 0}, "Custom", 0, 0, 0, True
        for row in text.splitlines():
            words = row.split(";")[0].split() or [""]
            if row.startswith(";TYPE:"):
                kind = row[6:]
            elif row.startswith(";WIDTH:"):
                width = float(row[7:])
            elif words[0] == change:
                self.changes += 1
            elif words[0] in ("M82", "M83"):
                absolute = words[0] == "M82"
            elif re.fullmatch(r"T\d", words[0]):
                tool = int(words[0][1])
            elif words[0] in ("G0", "G1", "G92"):
                to = at | {word[0]: float(word[1:]) for word in words[1:] if word[0] in "XYZE"}
                feed = to.pop("E", None)
                points = ((at["X"], at["Y"]), (to["X"], to["Y"]))
                if (
                    words[0] != "G92"
                    and feed is not None
                    and feed > fed * absolute
                    and points[0] != points[1]
                ):
                    self.all_lines.append(
                        Line(round(to["Z"], 3), kind, tool, self.changes, width, points)
                    )
                at, fed = to, fed if feed is None else feed
        self.lines = [
            line for line in self.all_lines if not line.kind.startswith(("Custom", "Skirt", "Wipe"))
        ]
        self.heights = sorted({line.z for line in self.lines})
        self.steps = {
            round(high - low, 3) for low, high in zip(self.heights, self.heights[1:], strict=False)
        }
        self.has_support = any(line.kind.startswith("Support") for line in self.all_lines)
        self.after_change = [line for line in self.lines if line.changes]

    def infill(self, z=2.0):
        """The length of sparse infill in one layer."""
        return sum(
            math.dist(*line.points)
            for line in self.lines
            if (line.kind, line.z) == ("Internal infill", z)
        )

    @property
    def minutes(self):
        time = re.search(r"estimated printing time \(normal mode\) = (?:(\d+)h )?(\d+)m", self.text)
        return 60 * int(time[1] or 0) + int(time[2])


def plastic(lines):
    """The area that some lines cover."""
    paths = shapely.linestrings([line.points for line in lines]) if lines else []
    return shapely.union_all(shapely.buffer(paths, [line.width / 2 for line in lines], quad_segs=2))
