"""What every slicer's folder provides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from ..errors import Message, in_a_sentence
from ..geometry.layers import Layers
from ..pieces.batch import Change
from ..plates.plate import Plate
from ..plates.settings import PrintSettings
from ..version import __version__
from .installed.installation import Opener

APPLICATION = f"tentiles {__version__}"
Values = dict[str, str]  # settings, in one slicer's words


@dataclass(frozen=True)
class StoredProject:
    """A 3MF on disk, which has passed the validator's limits."""

    path: Path
    metadata: Mapping[str, bytes]  # its slicers' files, by name
    layers: Layers


@dataclass(frozen=True)
class Instructions:
    """What a slicer would take from a 3MF, beside its meshes."""

    change_layers: tuple[int, ...] = ()
    filaments: tuple[tuple[int, ...], ...] = ()  # of the parts of each piece on the bed
    settings: tuple[Values, ...] | None = None  # the objects' and the project's; None in Cura
    is_plain: bool = False  # written for its user to add the change, whatever is written today


@dataclass(frozen=True)
class Slicer:
    """One slicer's functions."""

    title: str
    # A way to read each of its settings folders on this computer, by the folder's main file.
    installations: Callable[[], dict[Path, Opener]]
    # The design's own settings, which every project and profile of any release holds.
    core_settings: Callable[[PrintSettings], Values]
    # With all others that this release writes.
    all_settings: Callable[[PrintSettings], Values]
    # A plate as a 3MF, given its thumbnail.
    project: Callable[[Plate, PrintSettings, bytes], bytes]
    # Whether that holds the filament change, or the user has to add it.
    carries_change: Callable[[PrintSettings], bool]
    # Importable profiles by file name: for this printer, or for every printer.
    profiles: Callable[[PrintSettings, bool], dict[str, bytes]]
    # How to open a plate, as Markdown list items. The card and the page show each by itself.
    steps: Callable[[PrintSettings, Sequence[Plate]], list[Message]]
    # What the user must set that no file can, as Markdown; empty if nothing.
    checks: Callable[[PrintSettings], str]
    read_project: Callable[[StoredProject], Instructions]
    # A profile's values, given its name and bytes; None if it is another slicer's.
    read_profile: Callable[[str, bytes], Values | None]
    # Whether its 3MF can have pieces of several filaments finished one group after another.
    prints_by_object: Callable[[PrintSettings], bool] = lambda settings: False
    # About what a change of filament wastes with its usual presets, in mm³.
    purge: float = 160


def metadata_of(node: Element) -> Values:
    """The keys and values that stand directly under an element of a slicer's XML."""
    return {entry.get("key", ""): entry.get("value", "") for entry in node.iterfind("metadata")}


def filaments_of(parts: Sequence[Element]) -> tuple[int, ...]:
    """The filament that each part's element is set to."""
    return tuple(int(metadata_of(part).get("extruder", "1")) for part in parts)


def preset_name(settings: PrintSettings) -> str:
    """What a slicer lists tentiles' profile as."""
    return f"tentiles {settings.layer_height:g}mm"


def change_places(plates: Sequence[Plate], words_for: Callable[[Change], str]) -> str:
    """Where the plates stop for a change, in the caller's words; empty if none does."""
    by_places: dict[str, list[Plate]] = {}
    for plate in plates:
        if plate.changes:
            by_places.setdefault(" and ".join(map(words_for, plate.changes)), []).append(plate)
    if len(by_places) == 1:
        return next(iter(by_places))
    names = [f"the {alike[0].category.name}" for alike in by_places.values()]
    if len(set(names)) < len(names):  # plates of one kind differ
        names = [
            in_a_sentence([f"`{plate.name}`" for plate in alike]) for alike in by_places.values()
        ]
    return ", or ".join(
        f"{places} for {name}" for places, name in zip(by_places, names, strict=True)
    )
