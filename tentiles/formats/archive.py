"""ZIP files with no timestamp, and XML in which text stays text."""

import io
import zipfile
from collections.abc import Mapping
from xml.etree import ElementTree


def zipped(members: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in members.items():
            info = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
            info.create_system, info.external_attr = 3, 0o100644 << 16
            archive.writestr(
                info, data, zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            )
    return stream.getvalue()


def element(
    tag: str, *children: ElementTree.Element, text: str | None = None, **attributes: object
) -> ElementTree.Element:
    node = ElementTree.Element(tag, {key: str(value) for key, value in attributes.items()})
    node.extend(children)
    node.text = text
    return node


def document(root: ElementTree.Element) -> bytes:
    ElementTree.indent(root, " ")
    return (
        b'<?xml version="1.0" encoding="UTF-8"?>\n'
        + ElementTree.tostring(root, "unicode").encode()
        + b"\n"
    )
