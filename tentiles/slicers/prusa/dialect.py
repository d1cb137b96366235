"""What a reader must know of PrusaSlicer's 3MF."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from ...formats.dialect import Dialect, Project
from ...formats.safe_xml import broken, tree
from .names import MODEL_CONFIG


def _read(files: Mapping[str, bytes]) -> Project:
    objects = tree(files[MODEL_CONFIG], MODEL_CONFIG).iterfind("object[volume]")
    try:
        return Project({int(node.attrib["id"]): _printed_ranges(node) for node in objects})
    except (KeyError, ValueError):
        raise broken(f"{MODEL_CONFIG} has a volume without a range of triangles") from None


def _printed_ranges(node: Element) -> list[slice]:
    """An object's parts and modifiers are kept in one mesh, as ranges of triangles."""
    ranges = []
    for volume in node.iterfind("volume"):
        kinds = volume.iterfind("metadata[@key='volume_type']")
        if all(kind.get("value") == "ModelPart" for kind in kinds):
            ranges.append(slice(int(volume.attrib["firstid"]), int(volume.attrib["lastid"]) + 1))
    return ranges


DIALECT = Dialect((MODEL_CONFIG,), _read)
