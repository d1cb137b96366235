"""The presets that `slice` chooses, held against the PrusaSlicers themselves."""

import json
import subprocess
from dataclasses import replace

import homes
import prusa
import pytest

from tentiles import Design, DesignError
from tentiles.design.printer import settings_of
from tentiles.plates.printer import PRINTERS
from tentiles.slicers.prusa import presets
from tentiles.slicers.prusa.library import PrusaLibrary

pytestmark = pytest.mark.slicer

CHOICES = [
    ("2.5", "prusa-mk3s", 1, "Original Prusa i3 MK3S & MK3S+"),
    ("2.5", "prusa-mk3s", 2, "Original Prusa i3 MK3S & MK3S+ MMU2S"),
    ("2.5", "prusa-mini", 1, "Original Prusa MINI & MINI+"),
    ("2.9", "prusa-mk3s", 2, "Original Prusa i3 MK3S & MK3S+ MMU3"),
    ("2.9", "prusa-mini", 1, "Original Prusa MINI & MINI+ Input Shaper"),
    ("2.9", "prusa-mk4", 1, "Original Prusa MK4 Input Shaper 0.4 nozzle"),
    ("2.9", "prusa-mk4", 2, "Original Prusa MK4 MMU3 0.4 nozzle"),
    ("2.9", "prusa-mk4s", 1, "Original Prusa MK4S 0.4 nozzle"),
    ("2.9", "prusa-mk4s", 4, "Original Prusa MK4S MMU3 0.4 nozzle"),
    ("2.9", "prusa-core-one", 1, "Prusa CORE One 0.4 nozzle"),
    ("2.9", "prusa-xl", 1, "Original Prusa XL Input Shaper 0.4 nozzle"),
    ("2.9", "prusa-xl", 2, "Original Prusa XL - 2T Input Shaper 0.4 nozzle"),
    ("2.9", "prusa-xl", 3, "Original Prusa XL - 5T Input Shaper 0.4 nozzle"),
]
RELEASES = {"2.5": prusa.OLD, "2.9": prusa.NEW}


def bundles(slicer):
    return slicer.path.resolve().parents[1] / "share/PrusaSlicer/profiles"


def stock(slicer, printer, filaments=1):
    design = Design(printer=printer, slicer="prusa", multi_material=filaments > 1)
    colours = ("red", "green", "blue", "gold", "white")[:filaments]
    return presets.stock(replace(settings_of(design), slots_used=len(colours)), [bundles(slicer)])


def names_in(config):
    return [config[f"{kind}_settings_id"].strip('"') for kind in ("printer", "print", "filament")]


def offered(tmp_path, config, vendor):
    """By print preset, the filaments that PrusaSlicer 2.9 offers for the config's printer."""
    bundle = bundles(prusa.NEW) / f"{vendor}.ini"
    folder = homes.add_prusa(tmp_path, *names_in(config), [bundle])
    with (folder / "PrusaSlicer.ini").open("a") as file:
        model = f"model:{config['printer_model']} = {config['printer_variant']}"
        file.write(f"\n[vendor:{vendor}]\n{model}\n".replace("\n[vendor:PrusaResearch]", ""))
    command = [prusa.NEW.path, "--datadir", folder, "--query-print-filament-profiles"]
    command += ["--printer-profile", names_in(config)[0], "--output", tmp_path / "out.json"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (tmp_path / "out.json").exists(), run.stdout + run.stderr
    profiles = json.loads((tmp_path / "out.json").read_text())["print_profiles"]
    return {own["name"]: own.get("filament_profiles", []) for own in profiles}


@pytest.mark.parametrize(("release", "printer", "filaments", "preset"), CHOICES)
def test_a_listed_printer_gets_its_makers_defaults(release, printer, filaments, preset):
    slicer = RELEASES[release]
    config = stock(slicer, printer, filaments)
    name, process, filament = names_in(config)
    assert name == preset
    theirs = slicer.preset(f"print:{process}", f"filament:{filament}", f"printer:{name}")
    assert process == theirs["default_print_profile"].strip('"')
    assert filament == theirs["default_filament_profile"].strip('"')
    same = [key for key in theirs if not key.endswith("_settings_id") and key != "alias"]
    assert {key: config[key] for key in same} == {key: theirs[key] for key in same}
    assert presets.bed_of(config) == PRINTERS[printer].bed.area


@pytest.mark.parametrize("printer", ["prusa-mk4s", "ender-3", "sovol-sv06", "voron-2.4"])
def test_prusaslicer_agrees_on_what_suits_a_printer(tmp_path, printer):
    config = stock(prusa.NEW, printer)
    name, process, filament = names_in(config)
    vendor = PRINTERS[printer].presets["prusa"].vendor
    theirs = offered(tmp_path, config, vendor)
    assert filament in theirs[process]
    library = PrusaLibrary([bundles(prusa.NEW) / f"{vendor}.ini"])
    machine = library.find("printer", name)
    ours = {
        own.name for own in library.offered("process", vendor) if own.suits(machine) is not False
    }
    assert ours == theirs.keys()


@pytest.mark.parametrize(("printer", "filaments"), [("prusa-mk4s", 1), ("prusa-mini", 2)])
def test_no_preset_is_invented(printer, filaments):
    with pytest.raises(DesignError, match="does not invent start G-code"):
        stock(prusa.OLD, printer, filaments)
