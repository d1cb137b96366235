"""Tell the path of a font file, a picture or a table from a name or a text."""

import re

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
PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp")
_OTHER_PICTURES = (".gif", ".bmp", ".pdf", ".eps", ".dxf", ".svgz")
ICON = "icon:"  # begins the name of a packaged icon
ANY_PICTURE = "an SVG, PNG, JPEG or WebP file, an emoji, or icon:NAME"
_ICON_NAME = re.compile(rf"{ICON}\s*[\w-]+(?: [\w-]+)*", re.IGNORECASE)
_SIGNS = re.compile(r"[^\w\x00-\x7f]+|.\ufe0f?\u20e3|.\ufe0f")


def is_font_path(font: str) -> bool:
    """Whether `font` means a file, not an installed family."""
    if "/" in font or "\\" in font:
        return True
    return font.lower().endswith(FONT_SUFFIXES + _UNUSABLE_SUFFIXES)


def is_picture_file(text: str) -> bool:
    """Whether this names a picture's file. Other formats count, to be refused as pictures."""
    return text.lower().endswith(PICTURE_SUFFIXES + _OTHER_PICTURES)


def is_icon_name(text: str) -> bool:
    """Whether this is written as icon:NAME."""
    return bool(_ICON_NAME.fullmatch(text))


def is_picture_path(text: str) -> bool:
    """Where a text may stand too: whether this is a picture. An emoji there is a text."""
    return is_picture_file(text) or is_icon_name(text)


def is_packaged(picture: str) -> bool:
    """Where only a picture may stand: whether this is an icon or an emoji, and so no file."""
    return is_icon_name(picture) or bool(_SIGNS.fullmatch(picture))


def read_picture_path(cell: str) -> str:
    """The picture that a table's cell names. A path gets the slashes that every system takes."""
    portable = PATH.read(cell).replace("\\", "/")
    if not (is_packaged(portable) or portable.lower().endswith(PICTURE_SUFFIXES)):
        raise WrongValue(f"{quoted(cell)} is not a picture. Give {ANY_PICTURE}.")
    return portable


def is_table_path(text: str) -> bool:
    """Whether this names a table of pieces."""
    return text.lower().endswith(TABLE_SUFFIXES + _OTHER_TABLES)
