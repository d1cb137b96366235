"""Projects for every printer in the real profiles of OrcaSlicer and Bambu Studio.

The listed printers are held against the makers' programs too.
"""

import shutil
from dataclasses import replace

import firmware
import homes
import orca
import pytest
from homes import needs_shared
from projects import loaded
from support import plan_of

from tentiles import Design, DesignError
from tentiles.design.printer import printer_of
from tentiles.plates.printer import PRINTERS

pytestmark = needs_shared
ROWS = [
    (slicer, name)
    for name, printer in PRINTERS.items()
    for slicer in sorted(printer.presets.keys() & homes.ARCHIVES.keys())
]
home = pytest.fixture(homes.move_home, name="home")


@pytest.mark.slow
@pytest.mark.parametrize("slicer", homes.NAMES)
def test_every_preset_for_the_usual_nozzle_gives_a_project_or_a_clear_refusal(home, slicer):
    presets = orca.system_presets(slicer, "machine").values()
    wanted = [preset for preset in presets if orca.nozzles(preset)[0] == 0.4]
    assert len(wanted) == {"orca": 333, "bambu": 12}[slicer]
    vendors = {preset["vendor"] for preset in wanted}
    system = homes.add_orca(home / ".config", slicer, vendors) / "system"
    shelf = shutil.move(system, home / "shelf")
    refusals = []
    of_four = 0
    for preset in wanted:
        _install_only(system, shelf, [preset["vendor"], "OrcaFilamentLibrary"])
        try:
            project = loaded(printer=preset["name"].upper(), values="1:15")
        except DesignError as error:
            refusals.append(str(error))
            continue
        printer, stop = orca.check_against_profiles(slicer, project)
        assert printer is preset
        assert len(project.centres) == 15 or orca.usable_bed(preset).area < 150**2
        assert firmware.source_for(preset, stop), (preset["name"], stop)
        if printer_of(Design(printer=preset["name"].upper())).changes_filament:
            _check_four_filaments(slicer, preset)
            of_four += 1
    assert of_four >= {"orca": 50, "bambu": 12}[slicer]
    assert all("has no process preset" in refusal for refusal in refusals), refusals
    assert len(refusals) <= 0.05 * len(wanted)


def _check_four_filaments(slicer, preset):
    """Each list has the length that the loader needs, and the plate has no stop."""
    changes = {"players": "red/white,blue/gold", "values": "1:2", "spools": 4, "one_job": True}
    opened = loaded(printer=preset["name"].upper(), **changes)
    assert orca.check_presets(slicer, opened) is preset
    project = opened.project
    assert project["filament_colour"] == ["#FF0000", "#FFFFFF", "#0000FF", "#FFD700"]
    nozzles = len(orca.nozzles(preset))
    lengths = dict.fromkeys(["filament_diameter", "filament_settings_id", "filament_map"], 4)
    lengths |= {"inherits_group": 6, "different_settings_to_system": 6}
    lengths |= {"nozzle_volume_type": nozzles}
    assert {key: len(project[key]) for key in lengths} == lengths
    is_by_nozzle = slicer == "bambu" or preset["name"].startswith("Bambu Lab H2D")
    assert len(project["flush_volumes_matrix"]) == 16 * (nozzles if is_by_nozzle else 1)
    assert not opened.events


def _install_only(system, shelf, vendors):
    shutil.rmtree(system, ignore_errors=True)
    system.mkdir()
    for vendor in vendors:
        for name in (vendor, f"{vendor}.json"):
            if (shelf / name).exists():
                (system / name).symlink_to(shelf / name)


@pytest.mark.slow
@pytest.mark.parametrize(("slicer", "name"), ROWS)
def test_a_listed_printer_agrees_with_its_real_presets(slicer, name):
    project = loaded(printer=name, slicer=slicer, values="1:400")
    preset, stop = orca.check_against_profiles(slicer, project)
    printer = PRINTERS[name]
    assert stop.split(";")[0].strip() == printer.change_gcode
    assert firmware.source_for(preset, stop)
    assert printer.purges_without_tower == (
        "flush_length" in preset.get("change_filament_gcode", "")
    )
    radii = [preset.get(f"extruder_clearance{key}_radius", "0") for key in ("", "_max")]
    assert printer.head_clearance >= max(float("".join(radius)) for radius in radii)


def test_every_listed_printer_has_a_project():
    assert {name for _, name in ROWS} == PRINTERS.keys() - {"generic"}


@pytest.mark.parametrize(
    ("wrong", "failure"),
    [
        ({"printer": "Elegoo Neptune 4 0.4 nozzle"}, KeyError),
        ({"process": "0.20mm Standard @Elegoo N4 0.4 nozzle"}, KeyError),
        ({"process": "0.20mm Standard @BBL A1"}, AssertionError),
        ({"filament": "Generic PLA @BBL A1"}, AssertionError),
    ],
)
def test_a_wrong_preset_name_is_caught(monkeypatch, wrong, failure):
    presets = PRINTERS["neptune-4"].presets
    monkeypatch.setitem(presets, "orca", replace(presets["orca"], **wrong))
    printer_of.cache_clear()
    with pytest.raises(failure):
        orca.check_against_profiles("orca", loaded(printer="neptune-4", slicer="orca"))


@pytest.mark.parametrize(
    ("vendor", "name", "nozzle"),
    [
        ("FLSun", "flsun q5", 0.4),
        ("Anycubic", "anycubic kobra 3", 0.6),
        ("Qidi", "qidi q1 pro", 0.8),
        ("Qidi", "qidi x-plus 4", 0.2),
        ("Flashforge", "flashforge adventurer 5m", 0.25),
        ("Snapmaker", "snapmaker artisan", 0.6),
    ],
)
def test_a_full_plate_keeps_to_the_true_bed_with_any_nozzle(home, vendor, name, nozzle):
    homes.add_orca(home / ".config", vendors=[vendor])
    project = loaded(printer=name, nozzle=nozzle, values="1:400")
    preset, _ = orca.check_against_profiles("orca", project)
    assert orca.nozzles(preset)[0] == nozzle
    assert 400 * len(project.centres) > 0.45 * orca.usable_bed(preset).area


def test_a_full_plate_keeps_off_an_unlisted_printers_purge_lines(home):
    homes.add_orca(home / ".config", "bambu")
    project = loaded(printer="x1e", values="1:400", margin=0)
    assert min(y for _, y in project.centres) - 10 > 12  # its start G-code extrudes up to Y 12


def test_a_printer_that_purges_into_its_tower_prints_by_layer_and_has_the_room(home):
    homes.add_orca(home / ".config", vendors=["Co Print"])
    design = Design().replace(printer="co print chromaset", one_job=True, values="1:2")
    [plate] = plan_of(design).plates
    assert not plate.is_by_object
    project = loaded(printer=design.printer, style="inlay")
    volume = float(project.kept(0)["prime_tower_width"]) * plate.tower.depth * design.layer_height
    assert volume > max(map(float, project.project["flush_volumes_matrix"]))


@pytest.mark.parametrize(("printer", "is_by_object"), [("installed", True), ("kobra-s1", False)])
def test_only_a_printer_that_flushes_prints_by_object(home, printer, is_by_object):
    homes.add_orca(home / ".config", "bambu")
    [plate] = plan_of(Design().replace(printer=printer, one_job=True, values="1:2")).plates
    assert plate.is_by_object == is_by_object
