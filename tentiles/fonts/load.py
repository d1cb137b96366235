"""Open the font that a design asks for, and never another."""

import hashlib
import io
import logging
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import uharfbuzz as hb
from fontTools.ttLib import TTFont
from fontTools.ttLib.sfnt import calcChecksum

from ..errors import DesignError, TentilesError, one_line
from ..inputs.font_paths import is_font_path
from .installed import DEFAULT_FAMILY, find_typeface
from .typefaces import BOLD, Typeface, typefaces_in

LARGEST = 128 * 1024 * 1024
_PLAIN = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_PACKED = (b"wOFF", b"wOF2")
_BITMAP = (b"STAR", b"\1fcp")
_SUFFIXES = {b"OTTO": ".otf", b"ttcf": ".ttc", b"wOFF": ".woff", b"wOF2": ".woff2"}
_IS_BITMAP = "is a bitmap font, with no outlines to model. Use an outline font."
_NEEDED_TABLES = ("cmap", "head", "maxp", "hmtx")
_CHECKSUMMED_TABLES = ("glyf", "loca", "CFF ", "CFF2", "cmap")

# fontTools logs harmless oddities, such as a creation date in 1904.
logging.getLogger("fontTools").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Font:
    """A typeface at one weight, read from its file and found whole."""

    typeface: Typeface
    weight: int
    data: bytes = field(repr=False)  # uncompressed
    source: bytes | None = field(repr=False)  # the user's file, if the design named one
    siblings: tuple[str, ...]  # the names of all typefaces in the file

    @property
    def face(self) -> Typeface:
        """Another name for `typeface`."""
        return self.typeface

    @property
    def name(self) -> str:
        """Its family and style, safe to print."""
        style = self.typeface.style
        if self.typeface.is_variable:
            style = f"at weight {self.weight}"
        return one_line(f"{self.typeface.family} {style}".strip())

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


def _refusal(path: Path, why: str) -> DesignError:
    return DesignError(f"font: {one_line(str(path))} {why}", "font")


@contextmanager
def damage_named(path: Path) -> Iterator[None]:
    """Refuse the file as damaged on any exception: fontTools raises all kinds on a bad table."""
    try:
        yield
    except TentilesError:
        raise
    except Exception as error:
        detail = one_line(str(error))[:80] or type(error).__name__
        raise _refusal(path, f"is damaged ({detail}). Get a fresh copy of the font.") from None


def load_font(font: str | None, weight: int | None = None, index: int | None = None) -> Font:
    """The font that a family's name or a file's path means; the default font for None.

    Without `weight` it is as near to bold as the font comes. `index` picks from a collection.
    """
    if font and is_font_path(font):
        return _open(_expanded(font), weight, index or 0, is_users_file=True)
    if index is not None:
        raise DesignError(
            "font_index: it counts the fonts of a file. Give a file, or drop it.", "font_index"
        )
    found = find_typeface(font or DEFAULT_FAMILY, weight)
    return _open(found.path, weight, found.index, is_users_file=False)


def _expanded(path: str) -> Path:
    if path.startswith(("~/", "~\\")):
        return Path(path).expanduser()
    return Path(path)


def _open(path: Path, weight: int | None, index: int, *, is_users_file: bool) -> Font:
    source = _read(path)
    with damage_named(path):
        data = _unpacked(source, path)
        typefaces = typefaces_in(hb.Blob(data), path)
        if not typefaces:
            raise ValueError("its table directory cannot be read")
        names = tuple(one_line(f"{one.index}: {one.family} {one.style}") for one in typefaces)
        if index >= len(typefaces):
            raise DesignError(
                f"font_index: {path.name} holds only {', '.join(names)}.", "font_index"
            )
        typeface = typefaces[index]
        font = Font(
            typeface=typeface,
            weight=typeface.nearest_weight(weight or BOLD),
            data=data,
            source=source if is_users_file else None,
            siblings=names,
        )
        _require_whole(font)
    if not typeface.has_outlines:
        raise _refusal(path, _IS_BITMAP)
    if weight and font.weight != weight:
        raise DesignError(
            f"weight: {path.name} has only weight {typeface.weights_text}. "
            "Use that, or another file.",
            "weight",
        )
    return font


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST:
            raise _refusal(path, f"is over {LARGEST >> 20} MiB. Use a smaller font file.")
        if not path.is_file():
            raise _refusal(path, "is not a file. Give the path of one font file.")
        return path.read_bytes()
    except OSError as error:
        raise _refusal(path, f"cannot be read: {error.strerror}. Check the path.") from None


def _unpacked(source: bytes, path: Path) -> bytes:
    signature = source[:4]
    if signature in _PLAIN:
        return source
    if signature in _BITMAP or path.name.lower().endswith((".fon", ".pcf.gz")):
        raise _refusal(path, _IS_BITMAP)
    if signature not in _PACKED:
        raise _refusal(path, "is damaged or not a font. Use a TTF, OTF, TTC, WOFF or WOFF2 file.")
    (unpacked_size,) = struct.unpack_from(">I", source, 16)
    if unpacked_size > LARGEST:
        raise _refusal(path, f"unpacks to over {LARGEST >> 20} MiB. Use a smaller font file.")
    tables = TTFont(io.BytesIO(source), recalcBBoxes=False, recalcTimestamp=False)
    tables.flavor = None
    plain = io.BytesIO()
    tables.save(plain)
    return plain.getvalue()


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
