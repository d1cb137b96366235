"""The names of the files in a build's folder."""

from ..design.paths import FONT_FOLDER, PICTURE_FOLDER
from ..pieces.stack import MARKS, Part

MANIFEST = "manifest.json"
CARD = "PRINT.md"
PREVIEW = "preview.png"
RULES = "rules.pdf"
GCODE_FOLDER = "gcode/"


def is_input_copy(name: str) -> bool:
    """Whether a file is a copy of one that the design names."""
    return name.startswith((FONT_FOLDER, PICTURE_FOLDER))


def stl_suffix(part: Part) -> str:
    """An STL holds one colour, so a part of the second colour has a file of its own."""
    return f"-{part.name}.stl" if part == MARKS else ".stl"
