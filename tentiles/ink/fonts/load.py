"""Open the font that a design asks for, and never another."""

import hashlib
import io
from dataclasses import dataclass, field, replace
from pathlib import Path

import uharfbuzz as hb
from fontTools.ttLib import TTFont
from fontTools.ttLib.sfnt import calcChecksum

from ...errors import one_line, refusal
from ..paths import is_font_path
from .files import IS_BITMAP, FontFile
from .installed import DEFAULT_FAMILY, find_typeface
from .typefaces import BOLD, NamedStyle, Typeface, typefaces_in

_SUFFIXES = {b"OTTO": ".otf", b"ttcf": ".ttc", b"wOFF": ".woff", b"wOF2": ".woff2"}
_NEEDED_TABLES = ("cmap", "head", "maxp", "hmtx")
# A changed byte in these would still draw, as a wrong glyph.
_CHECKSUMMED_TABLES = ("glyf", "loca", "CFF ", "CFF2", "cmap")


@dataclass(frozen=True)
class Font:
    """A typeface at one weight, read from its file and found whole."""

    file: FontFile
    typeface: Typeface
    weight: int
    data: bytes = field(repr=False)  # uncompressed
    source: bytes | None = field(repr=False)  # the user's file, if the design named one
    siblings: tuple[str, ...]  # the names of all typefaces in the file
    named_style: NamedStyle | None = None  # of a variable font, if the design named one
    has_plain_zero: bool = False  # whether the default family's zero loses its slash

    @property
    def name(self) -> str:
        """Its family and style, safe to print."""
        words = [self.typeface.family]
        if self.named_style:
            words.append(self.named_style.name)
        elif not self.typeface.is_variable:
            words.append(self.typeface.style)
        if self.typeface.is_variable:
            words.append(f"at weight {self.weight}")
        return one_line(" ".join(words).strip())

    @property
    def axes(self) -> dict[str, float]:
        """Where a variable font's axes are set. Those left out keep their defaults."""
        axes = dict(self.named_style.axes) if self.named_style else {}
        if self.typeface.is_variable:
            axes["wght"] = self.weight
        return axes

    @property
    def suffix(self) -> str:
        """The right suffix for the file's content, whatever it was called."""
        signature = (self.source or self.data)[:4]
        return _SUFFIXES.get(signature, ".ttf")

    @property
    def digest(self) -> str:
        """The SHA-256 of the uncompressed file."""
        return hashlib.sha256(self.data).hexdigest()

    def tables(self) -> TTFont:
        """The font as fontTools reads it."""
        return TTFont(io.BytesIO(self.data), fontNumber=self.typeface.index, lazy=True)


def load_font(font: str | None, weight: int | None = None, index: int | None = None) -> Font:
    """The font that a family's name or a file's path means; the default font for None.

    Without `weight` it is as near to bold as the font comes, unless the name has a style in it.
    `index` picks from a collection.
    """
    if font and is_font_path(font):
        loaded = _open(FontFile(_expanded(font), "font"), index or 0, weight or BOLD)
    elif index is None:
        loaded = _installed(font or DEFAULT_FAMILY, weight, "font", BOLD)
    else:
        raise refusal("font_index", "it counts the fonts of a file. Give a file, or drop it.")
    if weight and loaded.weight != weight:
        raise refusal(
            "weight",
            f"{loaded.file.path.name} has only weight {loaded.typeface.weights_text}. "
            "Use that, or another file.",
        )
    return loaded


def load_fallback_font(font: str, weight: int = BOLD) -> Font:
    """A font for the characters that the main one lacks, by a family's name or a file's path.

    It comes as near as it can to `weight`, the main font's. Refusals name `fallback_font`.
    """
    if is_font_path(font):
        return _open(FontFile(_expanded(font), "fallback_font"), 0, weight)
    return _installed(font, None, "fallback_font", weight)


def _expanded(path: str) -> Path:
    if path.startswith(("~/", "~\\")):
        return Path(path).expanduser()
    return Path(path)


def _installed(name: str, weight: int | None, field: str, usual_weight: int) -> Font:
    typeface = find_typeface(name, weight, field, usual_weight)
    style = typeface.style_called(name)
    if style:
        usual_weight = round(dict(style.axes).get("wght", usual_weight))
    font = _open(FontFile(typeface.path, field), typeface.index, weight or usual_weight)
    return replace(font, source=None, named_style=style)


def _open(file: FontFile, index: int, weight: int) -> Font:
    """One typeface of a file, as near to `weight` as it comes."""
    source = file.read()
    with file.damage_named():
        data = file.unpacked(source)
        typefaces = typefaces_in(hb.Blob(data), file.path)
        if not typefaces:
            raise ValueError("its table directory cannot be read")
        names = tuple(one_line(f"{one.index}: {one.family} {one.style}") for one in typefaces)
        if index >= len(typefaces):
            raise refusal("font_index", f"{file.path.name} holds only {', '.join(names)}.")
        typeface = typefaces[index]
        font = Font(file, typeface, typeface.nearest_weight(weight), data, source, names)
        _require_whole(font)
    if not typeface.has_outlines:
        raise file.refusal(IS_BITMAP)
    return font


def _require_whole(font: Font) -> None:
    """A changed byte in the outlines would still draw, as a wrong glyph."""
    reader = font.tables().reader
    for tag in _NEEDED_TABLES:
        if tag not in reader and font.typeface.has_outlines:
            raise ValueError(f"it has no {tag} table")
    for tag, entry in reader.tables.items():
        if entry.offset + entry.length > len(font.data):
            raise ValueError("it is cut short")
        has_checksum = tag in _CHECKSUMMED_TABLES and entry.checkSum
        if has_checksum and calcChecksum(reader[tag]) != entry.checkSum:
            raise ValueError(f"its {tag.strip()} table does not match its checksum")
