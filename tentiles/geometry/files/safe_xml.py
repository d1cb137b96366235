"""XML from files of unknown origin: no document types, so no entities."""

import io
from collections.abc import Callable
from typing import IO, NoReturn
from xml.etree import ElementTree
from xml.parsers import expat

from ...errors import UnreadableError
from .contents import require_at_most

_DEEPEST = 100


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
