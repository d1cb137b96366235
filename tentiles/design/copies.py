"""design.toml and copies of the files that it names, so that a moved folder builds again."""

from itertools import count
from pathlib import PurePath

from ..file_names import file_stem
from ..ink.fonts.load import load_fallback_font
from ..pieces.faces.inks import picture_at
from .artwork import pen_of
from .design import Design
from .file import design_text
from .paths import DESIGN_FILE, FONT_FOLDER, PICTURE_FOLDER, with_paths


def design_files(design: Design) -> dict[str, bytes]:
    """By path within the output folder. A file that cannot be used is refused, even if idle."""
    files: dict[str, bytes] = {}

    def copied(field: str, path: str) -> str:
        stem = file_stem(PurePath(path).stem)
        if field in ("font", "fallback_font"):
            font = pen_of(design).font if field == "font" else load_fallback_font(path)
            return _add(
                files, FONT_FOLDER + (stem or "font"), font.suffix, font.source or font.data
            )
        source = picture_at(path, field).source
        return _add(files, PICTURE_FOLDER + (stem or "picture"), ".svg", source)

    portable = with_paths(design, copied)
    return files | {DESIGN_FILE: design_text(portable).encode()}


def _add(files: dict[str, bytes], stem: str, suffix: str, data: bytes) -> str:
    """Gives the copy's name, which is numbered if another file has taken it."""
    name = stem + suffix
    numbers = count(2)
    while files.setdefault(name, data) != data:
        name = f"{stem}_{next(numbers)}{suffix}"
    return name
