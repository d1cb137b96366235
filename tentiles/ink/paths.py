"""Tell the path of a font file, a picture or a table from a name or a text."""

from ..errors import WrongValue, quoted
from ..kinds import PATH

TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods")
# These are taken for tables too, so that their refusal says how to save them.
_OTHER_TABLES = (".xls", ".xlsb", ".numbers", ".fods")
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
# These are taken for files too, so that they are refused as files, not as unknown families.
_UNUSABLE_SUFFIXES = (
    *(".otb", ".bdf", ".pcf", ".fon"),
    *(".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2"),
    *(".pfb", ".pfa", ".pfm", ".afm", ".t1"),
    *(".eot", ".dfont", ".svg", ".sfd", ".ufo", ".glyphs"),
)
_OTHER_PICTURES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"),
    *(".pdf", ".eps", ".dxf", ".svgz"),
)


def is_font_path(font: str) -> bool:
    """Whether `font` means a file, not an installed family."""
    if "/" in font or "\\" in font:
        return True
    return font.lower().endswith(FONT_SUFFIXES + _UNUSABLE_SUFFIXES)


def is_picture_path(text: str) -> bool:
    """Whether this names a picture. Other formats count, so that they are refused as pictures."""
    return text.lower().endswith((".svg", *_OTHER_PICTURES))


def read_picture_path(cell: str) -> str:
    """The picture that a table's cell names, with slashes that every system takes."""
    portable = PATH.read(cell).replace("\\", "/")
    if not portable.lower().endswith(".svg"):
        raise WrongValue(f"{quoted(cell)} is not an SVG file. Name a file that ends in .svg.")
    return portable


def is_table_path(text: str) -> bool:
    """Whether this names a table of pieces."""
    return text.lower().endswith(TABLE_SUFFIXES + _OTHER_TABLES)
