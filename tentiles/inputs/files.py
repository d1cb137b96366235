"""The kinds of value that may name files."""

from .font_paths import FONT_SUFFIXES
from .kinds import Kind, Text

_LONGEST_PATH = 1000
_MOST_FONTS = 8
_WORDS = Text(24)
_OTHER_PICTURES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".bmp",
    ".webp",
    ".pdf",
    ".eps",
    ".dxf",
    ".svgz",
)
PATH = Text(_LONGEST_PATH, "a file")
FONT = Text(_LONGEST_PATH, "a font file or an installed family")


class FontList(Kind):
    """Families and font files, in the order in which they are tried."""

    is_list = True

    def read(self, raw: object) -> tuple[str, ...]:
        entries = raw if isinstance(raw, list | tuple) else _split_fonts(str(raw))
        fonts = tuple(dict.fromkeys(map(FONT.read, entries)))
        if not 1 <= len(fonts) <= _MOST_FONTS:
            raise self.refusal(raw, f"names {len(fonts)} fonts")
        return fonts

    @property
    def allowed(self) -> str:
        return f"up to {_MOST_FONTS} font files or installed families, with commas between"

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


def _split_fonts(text: str) -> list[str]:
    """At commas, but not at one in the middle of a path."""
    fonts: list[str] = []
    for piece in text.split(","):
        if fonts and _is_unfinished_path(fonts[-1]):
            fonts[-1] += f",{piece}"
        elif piece.strip():
            fonts.append(piece)
    return fonts


def _is_unfinished_path(text: str) -> bool:
    has_folder = "/" in text or "\\" in text
    return has_folder and not text.strip().lower().endswith(FONT_SUFFIXES)


def is_picture_path(text: str) -> bool:
    """Whether this names a picture. Other formats count, so that they are refused as pictures."""
    return text.lower().endswith((".svg", *_OTHER_PICTURES))


class TextOrPicture(Kind):
    """A few words, or the path of an SVG file."""

    keeps_case = True

    def read(self, raw: object) -> str:
        if is_picture_path(str(raw).strip()):
            return PATH.read(raw)
        return _WORDS.read(raw)

    @property
    def allowed(self) -> str:
        return f"text of up to {_WORDS.longest} characters, or a file whose name ends in .svg"
