"""What every slicer's module provides."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol
from xml.etree.ElementTree import Element

from ..design.derived import room_for, two_parts
from ..design.parameters import Design
from ..geometry.area import Area
from ..geometry.layers import Layers
from ..plates.plate import Plate
from ..version import __version__

APPLICATION = f"tentiles {__version__}"
PART_NAMES = ("body", "marks")


@dataclass(frozen=True)
class Project:
    """What a slicer would take from a 3MF's own files."""

    change_layers: tuple[int, ...] = ()
    extruders: tuple[tuple[str, ...], ...] | None = (
        None  # of each object's parts; None if not kept there
    )
    settings: tuple[Mapping[str, str], ...] = ()  # one for each object, and for the project


class Slicer(Protocol):
    title: str

    def settings(self, design: Design) -> dict[str, str]:
        """The design's print settings, in this slicer's words."""

    def project(self, plate: Plate, design: Design, thumbnail: bytes) -> bytes:
        """The plate as a 3MF."""

    def carries_change(self, design: Design) -> bool:
        """Whether the 3MF holds the filament change, or the user has to add it."""

    def profiles(self, design: Design, *, every_printer: bool) -> dict[str, bytes]:
        """Importable profiles, by file name."""

    def steps(self, design: Design, plates: list[Plate]) -> list[str]:
        """How to open a plate, as Markdown list items."""

    def read_project(self, members: Mapping[str, bytes], layers: Layers) -> Project: ...

    def read_profile(self, name: str, data: bytes) -> dict[str, str] | None:
        """None if the file is another slicer's."""


def metadata_of(node: Element) -> dict[str, str]:
    return {entry.get("key", ""): entry.get("value", "") for entry in node.iterfind("metadata")}


def preset_name(design: Design) -> str:
    return f"tentiles {design.layer_height:g}mm"


def tower_of(design: Design) -> Area | None:
    return room_for(design, tower=two_parts(design)).tower


def per_layer(plates: list[Plate], sentence: str, offset: int = 0) -> str:
    """`sentence` with its {layer} and {z} filled in, for each height at which some plates change."""
    names: dict[Layers, list[str]] = {}
    for plate in plates:
        if plate.has_change:
            names.setdefault(plate.layers, []).append(plate.kind)
    filled = [
        sentence.format(layer=layers.change_layer + offset, z=f"{layers.change_z:g}")
        + (f" for the {kinds[0]}" if len(names) > 1 else "")
        for layers, kinds in names.items()
    ]
    return ", or ".join(filled)
