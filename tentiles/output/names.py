"""The names of the files in a build's folder."""

from ..pieces.parts import Part, Role

MANIFEST = "manifest.json"
DESIGN_FILE = "design.toml"
CARD = "PRINT.md"
PREVIEW = "preview.png"
RULES = "rules.pdf"
GCODE_FOLDER = "gcode/"
FONT_FOLDER = "font/"
PICTURE_FOLDER = "pictures/"


def is_input_copy(name: str) -> bool:
    """Whether a file is a copy of one that the design names."""
    return name.startswith((FONT_FOLDER, PICTURE_FOLDER))


def stl_suffix(part: Part) -> str:
    """An STL holds one colour, so a part of the second colour has a file of its own."""
    return f"-{part.name}.stl" if part.role is Role.SECOND else ".stl"
