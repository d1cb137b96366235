"""What PrusaSlicer's G-code does: where it lays plastic, with which tool, and what it says of itself."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

_NOT_THE_OBJECT = ("Custom", "Skirt", "Skirt/Brim", "Wipe tower")
_WORD = re.compile(r"([XYE])([-+]?(?:\d+\.?\d*|\.\d+))")


class Stroke(NamedTuple):
    line: int
    z: float  # the top of its layer
    tool: int
    feature: str
    start: tuple[float, float]
    end: tuple[float, float]
    filament: float  # mm fed


@dataclass
class Gcode:
    strokes: list[Stroke] = field(default_factory=list)
    commands: list[tuple[int, str]] = field(default_factory=list)  # all but moves, with their line
    notes: dict[str, str] = field(default_factory=dict)  # the "; key = value" comments

    @property
    def object_strokes(self) -> list[Stroke]:
        return [stroke for stroke in self.strokes if stroke.feature not in _NOT_THE_OBJECT]

    @property
    def seconds(self) -> int | None:
        units = {"d": 86400, "h": 3600, "m": 60, "s": 1}
        found = re.findall(
            r"(\d+)([dhms])", self.notes.get("estimated printing time (normal mode)", "")
        )
        return sum(int(number) * units[unit] for number, unit in found) if found else None

    @property
    def grams(self) -> float:
        return float(self.notes.get("total filament used [g]", 0))

    def minutes_left_at(self, line: int) -> int | None:
        """By the slicer's last progress message before a line, if it writes them."""
        found = [
            re.match(r"M73 P\d+ R(\d+)", command) for at, command in self.commands if at < line
        ]
        return next((int(match[1]) for match in reversed(found) if match), None)


def command_of(line: str) -> str:
    """A line of G-code without its comment and its spare spaces."""
    return " ".join(line.partition(";")[0].split())


def parse(text: str) -> Gcode:
    gcode = Gcode()
    at, fed, z, tool, feature, relative = (0.0, 0.0), 0.0, 0.0, 0, "Custom", False
    for number, line in enumerate(text.splitlines()):
        if line.startswith(";"):
            if line.startswith(";Z:"):
                z = float(line[3:])
            elif line.startswith(";TYPE:"):
                feature = line[6:].strip()
            elif " = " in line:
                key, _, value = line[1:].partition(" = ")
                gcode.notes[key.strip()] = value
            continue
        command = command_of(line)
        name = command.partition(" ")[0]
        if name in ("G0", "G1", "G2", "G3", "G92"):
            words = {letter: float(value) for letter, value in _WORD.findall(command)}
            to = (words.get("X", at[0]), words.get("Y", at[1]))
            feed = words.get("E", 0.0) if relative else words.get("E", fed) - fed
            if name != "G92" and feed > 0 and to != at:
                gcode.strokes.append(Stroke(number, z, tool, feature, at, to, feed))
            at, fed = to, words.get("E", fed)
        elif command:
            gcode.commands.append((number, command))
            relative = {"M82": False, "M83": True}.get(name, relative)
            if re.fullmatch(r"T\d+", name):
                tool = int(name[1:])
    return gcode
