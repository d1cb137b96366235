"""A design that leaves the page takes its installed fonts along: another computer may lack them."""

import contextlib
from dataclasses import replace

from ..design.completion import pen_of
from ..errors import TentilesError
from ..ink.fonts.installed import DEFAULT_FAMILY
from ..ink.fonts.load import Font, load_fallback_font, load_font
from ..ink.paths import is_font_path
from .draft import Draft, buildable, entry_of, read
from .store import Store, base_name


def with_fonts_as_files(draft: Draft, store: Store) -> Draft:
    """A draft that draws the same marks from uploads. A font whose file would not stays a name."""
    design = read(draft).shown()
    if not (design.font or design.fallback_font):
        return draft
    files = dict(draft.files)

    def path_of(font: Font) -> str:
        key = store.add_upload(font.file.path.stem + font.suffix, font.data)
        path = base_name(key)
        if files.get(path, key) != key:  # an upload has that name
            path = key
        files[path] = key
        return path

    def fallback(name: str, font: Font, weight: int) -> str:
        as_file = load_fallback_font(str(font.file.path), weight)
        return path_of(font) if _is_installed(name) and _are_alike(font, as_file) else name

    changes = {}
    with contextlib.suppress(TentilesError):  # a design that is refused is saved as it is
        pen = pen_of(buildable(draft, store))
        font = pen.font
        as_file = load_font(str(font.file.path), font.weight, font.typeface.index)
        if _is_installed(design.font) and _are_alike(font, as_file):
            index = entry_of("font_index", font.typeface.index if font.siblings[1:] else None)
            changes = {"font": path_of(font), "weight": str(font.weight), "font_index": index}
        named = zip(design.fallback_font or (), pen.fallbacks, strict=True)
        if fallbacks := [fallback(name, own, font.weight) for name, own in named]:
            changes["fallback_font"] = ",".join(fallbacks)
    return replace(draft.edited(changes), files=files)


def _is_installed(name: str | None) -> bool:
    """The default font comes with tentiles."""
    return name not in (None, DEFAULT_FAMILY) and not is_font_path(name or "")


def _are_alike(font: Font, other: Font) -> bool:
    """A name can pick a style of a variable font, or a fallback in a collection; a file cannot."""
    return (font.typeface.index, font.axes) == (other.typeface.index, other.axes)
