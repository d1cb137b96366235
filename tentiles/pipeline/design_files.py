"""design.toml and copies of the files that it names, so that a moved folder builds again."""

from itertools import count
from pathlib import PurePath

from ..design.design import Design
from ..design.file import design_text
from ..design.paths import with_paths
from ..design.sets import file_stem
from ..faces.lettering import design_font
from ..fonts.load import load_fallback_font
from ..output.names import DESIGN_FILE, FONT_FOLDER


def design_files(design: Design) -> dict[str, bytes]:
    """By path within the output folder. A file that cannot be used is refused, even if idle."""
    files: dict[str, bytes] = {}

    def copied(field: str, path: str) -> str:
        font = design_font(design) if field == "font" else load_fallback_font(path)
        stem = file_stem(PurePath(path).stem) or "font"
        return _add(files, FONT_FOLDER + stem, font.suffix, font.source or font.data)

    portable = with_paths(design, copied)
    return files | {DESIGN_FILE: design_text(portable).encode()}


def _add(files: dict[str, bytes], stem: str, suffix: str, data: bytes) -> str:
    """Gives the copy's name, which is numbered if another file has taken it."""
    name = stem + suffix
    numbers = count(2)
    while files.setdefault(name, data) != data:
        name = f"{stem}_{next(numbers)}{suffix}"
    return name
