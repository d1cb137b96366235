"""What to print, as the page lists it: the plates, their command line and their times."""

import base64
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ..commands import can_be_pasted, tentiles_command
from ..design.design import Design
from ..design.inventory import inventory_of
from ..design.parameters import PARAMETERS, origin_of
from ..design.paths import DESIGN_FILE, paths_named
from ..design.printer import settings_of
from ..errors import TentilesError
from ..geometry.files.archive import zipped
from ..kinds import Switch
from ..output.advice import print_steps
from ..output.folder import publish
from ..output.loading import totals_line
from ..output.plan import Plan
from ..output.slicing import slice_folder
from ..plates.order import in_printing_order
from ..plates.plate import Plate
from ..plates.sharing import palette_of
from ..slicers.prusa import presets
from ..slicers.prusa.program import Program
from ..slicers.registry import slicer_of
from .form import Json

_LONGEST_SLICE = 600  # seconds for a plate


def to_print(plan: Plan) -> Json:
    """The plates in the order to print them, and the print card's steps."""
    settings = plan.kit.settings
    slicer = slicer_of(settings)
    has_changes = any(plate.changes for plate in plan.plates)
    steps = chain(*print_steps(plan.plates, settings).values())
    return {
        "totals": totals_line(plan),
        "headline": plan.kit.headline,
        "printer": settings.printer.title,
        "bed": f"{settings.printer.bed.describe()} mm bed, {settings.nozzle:g} mm nozzle",
        "slicer": slicer.title,
        "plates": [_plate(plate, plan.grams[plate]) for plate in in_printing_order(plan.plates)],
        "steps": [step.on_page for step in steps if step.on_page],
        "remarks": [remark.on_page for remark in plan.kit.remarks],
        "lacks_pause": has_changes and not slicer.carries_change(settings),
    }


def _plate(plate: Plate, grams: Mapping[str, float]) -> Json:
    changes = [
        {"colour": change.colour, "layer": change.layer, "height": f"{change.z:g}"}
        for change in plate.changes
    ]
    return {
        "name": plate.name,
        "contents": plate.contents,
        "copies": plate.copies,
        "filaments": [filament._asdict() for filament in plate.filaments],
        "has_slots": len(plate.loaded) > 1,
        "changes": changes,
        "grams": dict(grams),
    }


def has_prusa_slicer() -> bool:
    """Whether the page can offer G-code for any printer."""
    try:
        Program.find(None, _LONGEST_SLICE)
    except TentilesError:
        return False
    return True


def can_slice(design: Design) -> bool:
    """Whether the installed PrusaSlicer has presets for a design's printer."""
    try:
        settings = settings_of(design.replace(slicer="prusa"))
        colours = len(palette_of(inventory_of(design)))
        settings = replace(settings, slots_used=min(settings.spools, colours))
        presets.stock(settings, Program.find(None, _LONGEST_SLICE).vendor_folders)
    except TentilesError:
        return False
    return True


def sliced(files: Mapping[str, bytes], scratch: Path) -> Json:
    """Slice a build's files. `scratch` is in the user's home, which a sandboxed slicer can see."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix="slicing-") as name:
        folder = Path(name)
        publish(folder, dict(files))
        result = slice_folder(folder, Program.find(None, _LONGEST_SLICE))
    gcode = {f"{plate.name}.gcode": plate.gcode for plate in result.plates}
    times = {
        plate.name: {
            "seconds": plate.seconds,
            "change_after": next(iter(plate.changes_after), None),
        }
        for plate in result.plates
    }
    return {
        "presets": result.presets,
        "times": times,
        "notices": [notice.on_page for notice in result.notices],
        "zip": base64.b64encode(zipped(gcode)).decode(),
    }


def command(design: Design) -> Json:
    """The command, and where to run it: flags cannot hold an upload or a slicer's printer."""
    flags = _flags(design)
    has_backs = any(player.back for player in design.players)
    needs_file = paths_named(vars(design)) or design.pieces or has_backs
    if needs_file or origin_of(design).record or not can_be_pasted(*flags):
        return {
            "text": tentiles_command("build", DESIGN_FILE, "--out", "."),
            "note": "Unpack the download and run this in its folder, which has all that it needs.",
        }
    return {"text": tentiles_command("build", *flags), "note": ""}


def _flags(design: Design) -> list[str]:
    default = Design(game=design.game)
    words = [] if design.game == Design.game else ["--game", str(design.game)]
    for name, declared in PARAMETERS.items():
        value = getattr(design, name)
        if value == getattr(default, name):
            continue
        if isinstance(declared.kind, Switch):
            words.append(declared.flag if value else declared.off_flag)
        else:
            words += [declared.flag, str(declared.write(value))]
    return words
