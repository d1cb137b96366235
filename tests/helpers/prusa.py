"""The real PrusaSlicers, with a preset loader and a G-code reader that share no code with tentiles.

A test that takes the fixture `prusaslicer` runs once with each release.
"""

import configparser
import math
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import install_debian_13
import shapely

GRAMS_PER_MM = 2.405 * 1.24e-3  # of 1.75 mm PLA
TRIES = 8  # 2.9.2 now and then writes X-inf in a wipe tower, and not the next time
MK3S = (
    "printer:Original Prusa i3 MK3S & MK3S+",
    "print:0.15mm QUALITY @MK3",
    "filament:Prusament PLA",
)


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not installed: python3 run.py test installs it on Debian"
    return Path(path)


class PrusaSlicer:
    def __init__(self, version, command):
        self.version = version
        self.command = command

    @cached_property
    def is_its_release(self):
        said = subprocess.run([program(self.command), "--help"], capture_output=True, text=True)
        return f"PrusaSlicer-{self.version}." in said.stdout

    @cached_property
    def path(self):
        assert self.is_its_release, f"{self.command} is not release {self.version}"
        return program(self.command)

    @property
    def flags(self):
        """For `tentiles slice`."""
        return ["--prusa-slicer", self.path]

    @cached_property
    def vendor(self):
        parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
        profiles = self.path.resolve().parents[1] / "share/PrusaSlicer/profiles"
        parser.read(profiles / "PrusaResearch.ini", "utf-8")
        return parser

    def preset(self, *sections):
        values = {}
        for section in sections:
            own = dict(self.vendor[section])
            kind = section.split(":")[0]
            for parent in own.pop("inherits", "").split(";"):
                if parent.strip():
                    values |= self.preset(f"{kind}:{parent.strip()}")
            values |= own
        values.pop("renamed_from", None)
        return values

    def write_config(self, path, base=MK3S, **changes):
        values = self.preset(*base) | {"binary_gcode": 0} | changes
        path.write_text("".join(f"{key} = {value}\n" for key, value in values.items()))
        return path

    def sliced(self, model, load=(), **changes):
        """With Prusa's stock MK3S presets, then `changes`, then the files in `load`."""
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "out.gcode")
            configs = [self.write_config(Path(folder, "stock.ini"), **changes), *load]
            command = [self.path, "-g", "--dont-arrange", "-o", output, model]
            command += [f"--load={path}" for path in configs]
            for _ in range(TRIES):
                run = subprocess.run(command, capture_output=True, text=True)
                assert run.returncode == 0, run.stdout + run.stderr
                text = output.read_text()
                if not re.search(r"^G[0-3] [^;\n]*(inf|nan)", text, re.MULTILINE):
                    return Toolpaths(text)
            raise AssertionError(f"each of {TRIES} runs has a move to nowhere")


OLD = PrusaSlicer("2.5", "prusa-slicer")
NEW = PrusaSlicer("2.9", install_debian_13.launcher("prusa-slicer"))
# For tests in which the release plays no part.
preset = OLD.preset
write_config = OLD.write_config
sliced = OLD.sliced


@dataclass
class Line:
    z: float
    kind: str
    tool: int
    changes: int  # filament changes before it
    width: float
    points: tuple
    filament: float = 0  # mm fed


def arc_points(start, end, offset, is_clockwise):
    centre = complex(*start) + complex(*offset)
    first = complex(*start) - centre
    ratio = (complex(*end) - centre) / first
    angle = math.atan2(ratio.imag, ratio.real) % math.tau
    if is_clockwise:
        angle -= math.tau
    steps = 1 + int(abs(angle) / 0.2)
    turns = [angle * step / steps for step in range(1, steps)]
    between = [centre + first * complex(math.cos(turn), math.sin(turn)) for turn in turns]
    return [start, *((point.real, point.imag) for point in between), end]


class Toolpaths:
    def __init__(self, text, change="M600"):
        self.text = text
        self.all_lines = []
        self.changes = 0
        self._read(change)
        others = ("Custom", "Skirt", "Wipe")
        self.lines = [line for line in self.all_lines if not line.kind.startswith(others)]
        self.heights = sorted({line.z for line in self.lines})
        pairs = pairwise(self.heights)
        self.steps = {round(high - low, 3) for low, high in pairs}
        self.has_support = any(line.kind.startswith("Support") for line in self.all_lines)
        self.after_change = [line for line in self.lines if line.changes]

    def _read(self, change):
        at = {"X": 0, "Y": 0, "Z": 0, "E": 0}
        kind = "Custom"
        width = tool = 0
        is_absolute = True
        for row in self.text.splitlines():
            name, *words = row.split(";")[0].split() or [""]
            if row.startswith(";TYPE:"):
                kind = row[6:]
            elif row.startswith(";WIDTH:"):
                width = float(row[7:])
            elif name == change:
                self.changes += 1
            elif name in ("M82", "M83"):
                is_absolute = name == "M82"
            elif re.fullmatch(r"T\d", name):
                tool = int(name[1])
            elif name in ("G0", "G1", "G2", "G3", "G92"):
                given = {word[0]: float(word[1:]) for word in words if word[0] in "XYZEIJ"}
                to = at | given
                fed = to["E"] - at["E"] if is_absolute else given.get("E", 0)
                points = [(at["X"], at["Y"]), (to["X"], to["Y"])]
                if name != "G92" and fed > 0 and points[0] != points[1]:
                    if name in ("G2", "G3"):
                        offset = (given.get("I", 0), given.get("J", 0))
                        points = arc_points(*points, offset, is_clockwise=name == "G2")
                    fed /= len(points) - 1
                    z = round(to["Z"], 3)
                    for ends in pairwise(points):
                        self.all_lines.append(Line(z, kind, tool, self.changes, width, ends, fed))
                at = to

    def infill(self, z=2.0):
        """The length of sparse infill in one layer."""
        sparse = [line for line in self.lines if (line.kind, line.z) == ("Internal infill", z)]
        return sum(math.dist(*line.points) for line in sparse)

    @property
    def minutes(self):
        pattern = r"estimated printing time \(normal mode\) = (?:(\d+)h )?(\d+)m"
        hours, minutes = re.search(pattern, self.text).groups()
        return 60 * int(hours or 0) + int(minutes)

    @property
    def seconds(self):
        return 60 * self.minutes + int(re.search(r"\(normal mode\) = .*m (\d+)s", self.text)[1])


def plastic(lines):
    """The area that some lines cover."""
    paths = shapely.linestrings([line.points for line in lines]) if lines else []
    return shapely.union_all(shapely.buffer(paths, [line.width / 2 for line in lines], quad_segs=2))
