"""A 3MF of unknown origin: its ZIP within limits, and its XML with no entities."""

import io
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import IO, NoReturn
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.parsers import expat

from ...errors import UnreadableError
from .contents import require_at_most

LARGEST_UNPACKED = 1 << 30
LARGEST_RATIO = 100  # for archives that unpack to over LARGEST_SMALL; meshes pack about tenfold
LARGEST_SMALL = 8 << 20
MOST_MEMBERS = 10_000
_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_SLICER_FILE = re.compile(r"metadata/[^/]+\.(config|xml)")
_DEEPEST = 100


def key_of(name: str) -> str:
    """The same for all the ways to write one member's name."""
    return unquote(name).lstrip("/").casefold()


class Archive:
    """Members by name, in any letter case. Raises UnreadableError."""

    def __init__(self, opened: zipfile.ZipFile) -> None:
        members = opened.infolist()
        require_at_most(len(members), MOST_MEMBERS, "members")
        unpacked = sum(member.file_size for member in members)
        require_at_most(unpacked, LARGEST_UNPACKED, "bytes unpacked")
        packed = Path(opened.filename or "").stat().st_size
        if unpacked > max(LARGEST_SMALL, LARGEST_RATIO * packed):
            raise UnreadableError("too-large", f"it unpacks to over {LARGEST_RATIO} times its size")
        if any(member.compress_type not in _COMPRESSIONS for member in members):
            raise broken("it uses a compression that 3MF forbids")
        self._opened = opened
        self._members = {key_of(member.filename): member for member in members}

    def __contains__(self, name: str) -> bool:
        return key_of(name) in self._members

    def ending_in(self, suffix: str) -> list[str]:
        """The names of the members of one kind."""
        return [member.filename for key, member in self._members.items() if key.endswith(suffix)]

    def repeated_names(self) -> list[str]:
        """The names of the files that a later one of the same name hides."""
        files = [member for member in self._opened.infolist() if not member.is_dir()]
        return [file.filename for file in files if self._member(file.filename) is not file]

    def open(self, name: str) -> IO[bytes]:
        """A member of any size, as a stream."""
        return self._opened.open(self._member(name))

    def small(self, name: str) -> bytes:
        """A small member, whole."""
        require_at_most(self._member(name).file_size, LARGEST_SMALL, f"bytes in {name}")
        with self.open(name) as stream:
            return stream.read(LARGEST_SMALL)

    def small_if_there(self, name: str) -> bytes | None:
        """A small member that may be absent."""
        return self.small(name) if name in self else None

    def slicer_files(self) -> dict[str, bytes]:
        """The small files of settings in Metadata/, by name."""
        return {
            member.filename: self.small(member.filename)
            for key, member in self._members.items()
            if _SLICER_FILE.fullmatch(key) and member.file_size <= LARGEST_SMALL
        }

    def _member(self, name: str) -> zipfile.ZipInfo:
        if name not in self:
            raise broken(f"{name[:200]} is missing from it")
        return self._members[key_of(name)]


def broken(why: str) -> UnreadableError:
    """The error for a package that breaks the format's rules."""
    return UnreadableError("broken-package", why)


def scan(
    stream: IO[bytes],
    name: str,
    start: Callable[[str, dict[str, str]], object],
    end: Callable[[str], object] | None = None,
    namespace: Callable[[str, str], object] | None = None,
    metadata_text: Callable[[str], object] | None = None,
) -> None:
    """Stream a document's elements. A name in a namespace arrives as "URI name".

    Only the text of <metadata> is handed on, since the blanks in a mesh would double the cost.
    """
    depth = 0

    def refuse(*_: object) -> NoReturn:
        raise broken(f"{name} has a document type declaration, which 3MF forbids")

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > _DEEPEST:
            require_at_most(depth, _DEEPEST, "levels of XML")
        start(tag, attributes)
        if tag.endswith("metadata"):
            parser.CharacterDataHandler = metadata_text

    def leave(tag: str) -> None:
        nonlocal depth
        depth -= 1
        parser.CharacterDataHandler = None
        if end:
            end(tag)

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = enter
    parser.EndElementHandler = leave
    parser.StartNamespaceDeclHandler = namespace
    try:
        while chunk := stream.read(1 << 20):
            parser.Parse(chunk, False)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise broken(f"{name} is not well-formed XML: {error}") from None
    except KeyError as error:
        raise broken(f"{name}, line {parser.CurrentLineNumber}: an element lacks {error}") from None
    except (ValueError, OverflowError, LookupError) as error:
        raise broken(f"{name}, line {parser.CurrentLineNumber}: {str(error)[:80]}") from None


def tree(data: bytes | None, name: str) -> ElementTree.Element:
    """A small document whole; an empty element if there is none."""
    if data is None:
        return ElementTree.Element("none")
    builder = ElementTree.TreeBuilder()
    scan(io.BytesIO(data), name, builder.start, builder.end)
    return builder.close()
