"""Read a font file's bytes, or refuse the file."""

import io
import logging
import struct
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from fontTools.ttLib import TTFont

from ...disk import ZIP
from ...errors import DesignError, TentilesError, one_line, quoted, refusal
from ..paths import FONT_SUFFIXES

LARGEST = 128 * 1024 * 1024
IS_BITMAP = "is a bitmap font, with no outlines to model. Use an outline font."
_PLAIN = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_PACKED = (b"wOFF", b"wOF2")
_LFS_POINTER = b"version https://git-lfs"

# fontTools logs harmless oddities, such as a creation date in 1904.
logging.getLogger("fontTools").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class FontFile:
    """A font's file, and the design's parameter that asked for it."""

    path: Path
    field: str

    def refusal(self, why: str) -> DesignError:
        """The error for this file. `why` goes on from its path: "is damaged ..."."""
        return refusal(self.field, f"{one_line(str(self.path))} {why}")

    @contextmanager
    def damage_named(self) -> Iterator[None]:
        """Refuse the file on any exception: fontTools raises all kinds on a bad table."""
        try:
            yield
        except TentilesError:
            raise
        except Exception as error:
            detail = one_line(str(error))[:80] or type(error).__name__
            raise self.refusal(f"is damaged ({detail}). Get a fresh copy of the font.") from None

    def read(self) -> bytes:
        """The file's bytes, as they are stored."""
        try:
            if self.path.stat().st_size > LARGEST:
                raise self.refusal(f"is over {LARGEST >> 20} MiB. Use a smaller font file.")
            if not self.path.is_file():
                raise self.refusal("is not a file. Give the path of one font file.")
            return self.path.read_bytes()
        except OSError as error:
            raise self.refusal(f"cannot be read: {error.strerror}. Check the path.") from None

    def unpacked(self, source: bytes) -> bytes:
        """The bytes that `read` gave, as an uncompressed font."""
        if source.startswith(_PLAIN):
            return source
        if not source.startswith(_PACKED):
            raise self.refusal(_what_it_is(source))
        (unpacked_size,) = struct.unpack_from(">I", source, 16)
        if unpacked_size > LARGEST:
            raise self.refusal(f"unpacks to over {LARGEST >> 20} MiB. Use a smaller font file.")
        tables = TTFont(io.BytesIO(source), recalcBBoxes=False, recalcTimestamp=False)
        tables.flavor = None
        plain = io.BytesIO()
        tables.save(plain)
        return plain.getvalue()


def _what_it_is(source: bytes) -> str:
    if source.startswith(ZIP):
        return _about_zip(source)
    if source.startswith(_LFS_POINTER):
        return "is a Git LFS pointer, not the font itself. Run `git lfs pull`."
    return (
        "is damaged, or not a TTF, OTF, TTC, WOFF or WOFF2 font. "
        "Get the font in one of these formats, and unpack it if it comes in an archive."
    )


def _about_zip(source: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(source)) as archive:
        members = [PurePosixPath(name) for name in archive.namelist()]
    fonts = [
        member
        for member in members
        if member.suffix.lower() in FONT_SUFFIXES and not member.name.startswith(".")
    ]
    if not fonts:
        return "is a ZIP archive with no font in it. Use the font's TTF or OTF file."
    return f"is a ZIP archive. Unpack it, and give a font inside, such as {quoted(fonts[0])}."
