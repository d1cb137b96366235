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
from .faces import BOLD, Face, faces_in
from .installed import DEFAULT_FAMILY, find_face

LARGEST = 128 * 1024 * 1024
_PLAIN = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_PACKED = (b"wOFF", b"wOF2")
_BITMAP = (b"STAR", b"\1fcp")

# fontTools logs harmless oddities, such as a creation date in 1904.
logging.getLogger("fontTools").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Font:
    face: Face
    weight: int
    data: bytes = field(repr=False)  # uncompressed
    source: bytes | None = field(repr=False)  # the user's file, if the design named one
    siblings: tuple[str, ...]  # the names of all fonts in the file

    @property
    def name(self) -> str:
        style = f"at weight {self.weight}" if self.face.is_variable else self.face.style
        return one_line(f"{self.face.family} {style}".strip())

    @property
    def suffix(self) -> str:
        """By the file's content, whatever it was called."""
        kinds = {b"OTTO": ".otf", b"ttcf": ".ttc", b"wOFF": ".woff", b"wOF2": ".woff2"}
        return kinds.get((self.source or self.data)[:4], ".ttf")

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def tables(self) -> TTFont:
        return TTFont(io.BytesIO(self.data), fontNumber=self.face.index, lazy=True)


def _refusal(path: Path, why: str) -> DesignError:
    return DesignError(f"font: {one_line(str(path))} {why}", "font")


@contextmanager
def damage_named(path: Path) -> Iterator[None]:
    """fontTools raises nearly any exception on a bad table."""
    try:
        yield
    except TentilesError:
        raise
    except Exception as error:
        detail = one_line(str(error))[:80] or type(error).__name__
        raise _refusal(path, f"is damaged ({detail}). Get a fresh copy of the font.") from None


def load_font(font: str | None, weight: int | None = None, index: int | None = None) -> Font:
    is_file = font is not None and is_font_path(font)
    if font and is_file:
        path = Path(font).expanduser() if font.startswith(("~/", "~\\")) else Path(font)
    elif index is not None:
        raise DesignError(
            "font_index: it counts the fonts of a file. Give a file, or drop it.", "font_index"
        )
    else:
        found = find_face(font or DEFAULT_FAMILY, weight)
        path, index = found.path, found.index
    source = _read(path)
    with damage_named(path):
        data = _unpacked(source, path)
        faces = faces_in(hb.Blob(data), path)
        if not faces:
            raise ValueError("its table directory cannot be read")
        names = tuple(one_line(f"{face.index}: {face.family} {face.style}") for face in faces)
        if (index or 0) >= len(faces):
            raise DesignError(
                f"font_index: {path.name} holds only {', '.join(names)}.", "font_index"
            )
        face = faces[index or 0]
        loaded = Font(
            face, face.nearest_weight(weight or BOLD), data, source if is_file else None, names
        )
        _require_whole(loaded)
    if not face.has_outlines:
        raise _refusal(path, "is a bitmap font, with no outlines to model. Use an outline font.")
    if weight and loaded.weight != weight:
        raise DesignError(
            f"weight: {path.name} has only weight {face.weights_text}. Use that, or another file.",
            "weight",
        )
    return loaded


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
    if source[:4] in _PLAIN:
        return source
    if source[:4] in _BITMAP or path.name.lower().endswith((".fon", ".pcf.gz")):
        raise _refusal(path, "is a bitmap font, with no outlines to model. Use an outline font.")
    if source[:4] not in _PACKED:
        raise _refusal(path, "is damaged or not a font. Use a TTF, OTF, TTC, WOFF or WOFF2 file.")
    if struct.unpack_from(">I", source, 16)[0] > LARGEST:
        raise _refusal(path, f"unpacks to over {LARGEST >> 20} MiB. Use a smaller font file.")
    font, plain = (
        TTFont(io.BytesIO(source), recalcBBoxes=False, recalcTimestamp=False),
        io.BytesIO(),
    )
    font.flavor = None
    font.save(plain)
    return plain.getvalue()


def _require_whole(font: Font) -> None:
    """A changed byte in the outlines would still draw, as a wrong glyph."""
    reader = font.tables().reader
    for tag in ("cmap", "head", "maxp", "hmtx"):
        if tag not in reader and font.face.has_outlines:
            raise ValueError(f"it has no {tag} table")
    for tag, entry in reader.tables.items():
        if entry.offset + entry.length > len(font.data):
            raise ValueError("it is cut short")
        guarded = tag in ("glyf", "loca", "CFF ", "CFF2", "cmap") and entry.checkSum
        if guarded and calcChecksum(reader[tag]) != entry.checkSum:
            raise ValueError(f"its {tag.strip()} table does not match its checksum")
