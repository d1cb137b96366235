"""ZIP files with no timestamp, and XML in which text stays text."""

import io
import zipfile
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_UNIX = 3
_EFFORT = 1  # of 9: the usual 6 takes three times as long, for meshes that are a fifth smaller
_READABLE_FILE = 0o100644 << 16


def zipped(members: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same members, on any system and at any time."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in members.items():
            info = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            info.create_system = _UNIX
            info.external_attr = _READABLE_FILE
            compression = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            archive.writestr(info, data, compression, _EFFORT)
    return stream.getvalue()


def element(tag: str, *children: Element, text: str | None = None, **attributes: object) -> Element:
    """An XML element. Attributes may be numbers."""
    node = Element(tag, {key: str(value) for key, value in attributes.items()})
    node.extend(children)
    node.text = text
    return node


def document(root: Element) -> bytes:
    """An indented XML file."""
    ElementTree.indent(root, " ")
    body = ElementTree.tostring(root, "unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()
