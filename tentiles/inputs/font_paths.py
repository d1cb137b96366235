"""Tell a font file's path from the name of an installed font."""

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
# These are taken for files too, so that the refusal can say what kind of file it is.
_UNUSABLE_SUFFIXES = (
    *(".otb", ".bdf", ".pcf", ".fon"),
    *(".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2"),
    *(".pfb", ".pfa", ".pfm", ".afm", ".t1"),
    *(".eot", ".dfont", ".svg", ".sfd", ".ufo", ".glyphs"),
)


def is_font_path(font: str) -> bool:
    """Whether `font` means a file, not an installed family."""
    if "/" in font or "\\" in font:
        return True
    return font.lower().endswith(FONT_SUFFIXES + _UNUSABLE_SUFFIXES)
