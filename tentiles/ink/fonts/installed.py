"""The fonts on this computer, and finding one by name."""

import os
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import uharfbuzz as hb

from ...errors import DesignError, did_you_mean, quoted, refusal
from .typefaces import BOLD, Typeface, plain_name, typefaces_in

DEFAULT_FAMILY = "Atkinson Hyperlegible"
# The families that come with tentiles, each from a package, and what each is like.
BUNDLED = {
    DEFAULT_FAMILY: "plain and clear",
    "Fredoka": "round and playful",
    "Arvo": "slab serifs",
    "Oleo Script": "a brush script",
    "Lexend": "for children who learn to read",
}
_INSTALLED_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".otb")


def font_folders(platform: str = sys.platform) -> list[Path]:
    """Where this kind of system keeps fonts, the user's own first."""
    home = Path.home()
    if platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local")
        windows = Path(os.environ.get("WINDIR") or "C:/Windows")
        return [local / "Microsoft/Windows/Fonts", windows / "Fonts"]
    if platform == "darwin":
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")]
    personal = os.environ.get("XDG_DATA_HOME") or home / ".local/share"
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    data_folders = [Path(folder) for folder in (personal, *shared.split(":")) if folder]
    return [home / ".fonts", *(folder / "fonts" for folder in data_folders)]


def _font_files_under(folder: Path) -> list[Path]:
    files = []
    for parent, _, names in os.walk(folder):
        for name in names:
            path = Path(parent, name)
            is_font = path.suffix.lower() in _INSTALLED_SUFFIXES
            if is_font and path.is_file() and os.access(path, os.R_OK):
                files.append(path)
    return sorted(files)


@cache
def _typefaces_under(folder: Path) -> list[Typeface]:
    typefaces = []
    for path in _font_files_under(folder):
        typefaces += typefaces_in(hb.Blob.from_file_path(path), path)
    return typefaces


def _bundled_typefaces(family: str) -> list[Typeface]:
    package = import_module("fontpkg_" + family.lower().replace(" ", "_"))
    return _typefaces_under(package.ROOT / "files")


def installed_typefaces() -> list[Typeface]:
    """Every typeface on this computer, after those that come with tentiles."""
    typefaces = [typeface for family in BUNDLED for typeface in _bundled_typefaces(family)]
    for folder in font_folders():
        typefaces += _typefaces_under(folder)
    return typefaces


def usable_families(*, need_digits: bool = True) -> dict[str, list[Typeface]]:
    """The families with outlines: ours, and then by the alphabet. A fallback needs no digits."""
    families: dict[str, list[Typeface]] = {}
    in_order = sorted(installed_typefaces(), key=lambda one: (one.family.casefold(), one.weights))
    for typeface in in_order:
        is_hidden = typeface.family.startswith(".")
        has_enough = typeface.has_digits or not need_digits
        if typeface.has_outlines and has_enough and not is_hidden:
            families.setdefault(typeface.family, []).append(typeface)
    return {family: families[family] for family in (*BUNDLED, *families)}


def find_typeface(
    name: str, weight: int | None, field: str = "font", usual_weight: int = BOLD
) -> Typeface:
    """The plainest typeface that a family's or a typeface's name means.

    It must have `weight`. Without one, it is the nearest to `usual_weight`.
    """
    named = _typefaces_called(name)
    if not named:
        raise _not_installed(name, field)
    least_oddness = min(typeface.oddness for typeface in named)
    plainest = [typeface for typeface in named if typeface.oddness == least_oddness]
    best = _nearest_in_weight(plainest, weight or usual_weight)
    if weight and best.nearest_weight(weight) != weight:
        by_weight = sorted(plainest, key=lambda typeface: typeface.weights)
        offered = ", ".join(dict.fromkeys(typeface.weights_text for typeface in by_weight))
        raise refusal("weight", f"{best.family} has no weight {weight}. Use {offered}.")
    return best


def default_font_file(weight: int) -> Path:
    """The file of the font that comes with tentiles, at weight 400 or 700."""
    return find_typeface(DEFAULT_FAMILY, weight).path


def _typefaces_called(name: str) -> list[Typeface]:
    wanted = plain_name(name)
    if not wanted:
        return []
    bundled = [family for family in BUNDLED if plain_name(family) == wanted]
    known = _bundled_typefaces(bundled[0]) if bundled else installed_typefaces()
    return (
        [typeface for typeface in known if plain_name(typeface.family) == wanted]
        or [typeface for typeface in known if wanted in map(plain_name, typeface.aliases)]
        or [typeface for typeface in known if plain_name(typeface.old_family) == wanted]
        or [typeface for typeface in known if typeface.style_called(name)]
        or [typeface for typeface in known if wanted in map(plain_name, typeface.other_names)]
    )


def _not_installed(name: str, field: str) -> DesignError:
    is_main = field == "font"
    near = did_you_mean(name, usable_families(need_digits=is_main), cutoff=0.45)
    command = "tentiles fonts" if is_main else "tentiles fonts --all"
    return refusal(
        field,
        f"no installed font is called {quoted(name)}.{near}",
        typed=f"`{command}` lists them; a font file's path works too.",
        plain="Choose one from the list, or upload a font file.",
    )


def _nearest_in_weight(typefaces: list[Typeface], weight: int) -> Typeface:
    def distance(typeface: Typeface) -> tuple[bool, int, int]:
        weight_gap = abs(typeface.nearest_weight(weight) - weight)
        return not typeface.has_outlines, weight_gap, len(typeface.style)

    return min(typefaces, key=distance)
