"""The XML files in a workbook."""

import zipfile
from xml.etree import ElementTree

from ...errors import WrongValue
from ..sheets import TOO_LARGE, UNREADABLE

_MOST_XML = 10 * 10**6  # bytes


class Archive:
    """A workbook's ZIP file, of which no more than a limit is ever unpacked."""

    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file = file
        self._names = {name.lower(): name for name in file.namelist()}
        self._bytes_left = _MOST_XML

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._names

    def xml(self, name: str) -> ElementTree.Element:
        """The root of one file, whose name may be in any letter case."""
        with self._file.open(self._names[name.lower()]) as member:
            data = member.read(self._bytes_left + 1)
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise WrongValue(TOO_LARGE)
        if b"<!ENTITY" in data:
            raise WrongValue(UNREADABLE)
        return ElementTree.fromstring(data)


def attribute_values(node: ElementTree.Element, name: str) -> list[str]:
    """The values that a node has for an attribute, in any namespace."""
    return [value for key, value in node.items() if key.endswith("}" + name)]
