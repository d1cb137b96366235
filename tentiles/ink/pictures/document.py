"""The bytes of an SVG file as a tree of elements, with nothing fetched."""

import re
from collections import Counter
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ...text import decoded
from .refusals import (
    DEEPEST,
    MOST_BYTES,
    MOST_ELEMENTS,
    SAVE_AGAIN,
    USE_A_PICTURE,
    PictureError,
    outside,
    require_at_most,
)

_SVG = "{http://www.w3.org/2000/svg}"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
# A declaration that this can read is not in UTF-16, whatever it says.
_CODE_PAGE = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf))([\w.-]+)""")


def parse(source: bytes) -> Element:
    """The `svg` element. SVG's own tags are bare; those of other programs begin with "{"."""
    declared = _CODE_PAGE.match(source)
    text = decoded(source, declared[1].decode() if declared else None).text.lstrip()
    try:
        root = _Reader(text).read()
    except expat.ExpatError as error:
        raise PictureError(f"is damaged or not a picture ({error}). {USE_A_PICTURE}") from None
    if root.tag != "svg":
        raise PictureError(f"is not a picture. {USE_A_PICTURE}")
    return root


def link_of(element: Element) -> str:
    """What an element refers to, in the old spelling or the new."""
    return element.get("href", element.get(_XLINK_HREF, "")).strip()


def _qualified(name: str) -> str:
    if "}" in name:
        return "{" + name
    return name


class _Reader:
    """Unlike formats.safe_xml, this takes the plain entities that Illustrator declares."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.mentions = Counter(re.findall(r"&([^\s&;]+);", text))
        self.expansion = 0
        self.depth = 0
        self.elements = 0
        self.builder = TreeBuilder()

    def read(self) -> Element:
        parser = expat.ParserCreate(namespace_separator="}")
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self.builder.data
        parser.EntityDeclHandler = self._entity
        parser.ProcessingInstructionHandler = self._instruction
        parser.Parse(self.text, True)
        return self.builder.close()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        self.elements += 1
        require_at_most(self.depth, DEEPEST, "levels of groups within groups")
        require_at_most(self.elements, MOST_ELEMENTS, "elements")
        named = {_qualified(name): value for name, value in attributes.items()}
        self.builder.start(_qualified(tag).removeprefix(_SVG), named)

    def _end(self, tag: str) -> None:
        self.depth -= 1
        self.builder.end(_qualified(tag).removeprefix(_SVG))

    def _entity(
        self,
        name: str,
        _is_parameter: bool,
        value: str | None,
        _base: str | None,
        address: str | None,
        *_: str | None,
    ) -> None:
        if value is None:
            raise outside(address or name)
        if "&" in value:
            raise PictureError(f"has abbreviations (XML entities) within others. {SAVE_AGAIN}")
        self.expansion += len(value) * self.mentions[name]
        require_at_most(self.expansion, MOST_BYTES, "characters in abbreviations (XML entities)")

    def _instruction(self, target: str, content: str) -> None:
        if target == "xml-stylesheet":
            raise outside(content)
