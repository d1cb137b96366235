"""Folders of betas and newer releases, some in forms that tentiles does not read.

We have no real file of a newer OrcaSlicer or of PrusaSlicer 3. These folders have the names that
their source gives, and nothing may depend on what is in the files that cannot be read.
"""

import re
import shlex
import shutil

import firmware
import homes
import orca
import pytest
from homes import edit_json, needs_shared
from projects import loaded
from support import cli

from tentiles import Design, DesignError
from tentiles.design.printer import printer_notices, printer_of
from tentiles.errors import message_of
from tentiles.plates.printer import PRINTERS
from tentiles.ui import choices

pytestmark = needs_shared
home = pytest.fixture(homes.move_home, name="home")
OWN = "user/default/machine/Workshop CC.json"
UNLISTED = "Qidi Q1 Pro 0.4 nozzle"
UNLISTEDS_PRESETS = {
    "process": "0.20mm Standard @Qidi Q1 Pro",
    "filament": "Qidi Generic PLA @Qidi Q1 Pro 0.4 nozzle",
}


@pytest.fixture
def packed(home):
    folder = homes.add_orca(home / ".config")
    shutil.rmtree(folder / "system")
    (folder / "system").mkdir()
    for vendor in ("BBL", "Elegoo", "Qidi", "OrcaFilamentLibrary"):
        (folder / f"system/{vendor}.opc").write_bytes(bytes(range(256)))
    return folder


def select(folder, printer, **last_used):
    remembered = [{"machine": printer, **last_used}]
    edit_json(folder / "OrcaSlicer.conf", presets={"machine": printer}, orca_presets=remembered)


def add_prusa_3(home):
    main_file = home / ".config/PrusaSlicer3-dev/shared_runtime/PrusaSlicer.json"
    edit_json(main_file, app_settings_advanced={"last_printer_preset_id": "AbCd+EfGh"})
    return main_file


def refusal(**values):
    with pytest.raises(DesignError) as raised:
        Design(**values)
    return message_of(raised.value)


def follow(message, folder):
    """Run the command that a refusal gives, and return the card."""
    words = shlex.split(re.search("`(.*?)`", message.typed)[1])
    assert cli(*words[words.index("build") :], "--sample", cwd=folder).returncode == 0
    return (folder / "output/PRINT.md").read_text()


@pytest.mark.parametrize("name", [name for name, own in PRINTERS.items() if "orca" in own.presets])
def test_a_packed_preset_of_a_listed_printer_gives_its_project(packed, name):
    select(packed, PRINTERS[name].presets["orca"].printer)
    preset, stop = orca.check_against_profiles("orca", loaded(printer="installed"))
    assert firmware.source_for(preset, stop)
    found, listed = printer_of(Design(printer="installed")), PRINTERS[name]
    assert found.bed == listed.bed
    assert found.purges_without_tower == listed.purges_without_tower


def test_the_selected_nozzle_process_and_filament_are_kept(packed):
    process, filament = "0.24mm Optimal @BBL A1 0.6 nozzle", "Generic PLA Silk @BBL A1"
    select(packed, "Bambu Lab A1 0.6 nozzle", process=process, filament=filament)
    project = loaded(printer="installed")
    orca.check_against_profiles("orca", project)
    assert project.project["print_settings_id"] == process
    assert project.project["filament_settings_id"] == [filament]
    assert "built-in Bambu Lab A1 stands in" in str(printer_notices(Design(printer="installed")))
    assert "Bambu Lab A1 0.6 nozzle" in choices.printers()["options"][0]["label"]
    assert choices.printers()["problems"] == []


def test_the_users_changes_to_a_packed_preset_give_the_same_project_as_before(home, packed):
    ours = loaded(printer="installed")
    shutil.rmtree(packed)
    homes.add_orca(home / ".config")
    before = loaded(printer="installed")
    assert (ours.project, ours.centres) == (before.project, before.centres)
    assert ours.events


def test_the_users_own_preset_can_give_enough_for_a_printer_that_is_not_listed(packed):
    (packed / OWN).unlink()
    bed = ["0x0", "240x0", "240x200", "0x200"]
    edit_json(packed / OWN, inherits=UNLISTED, printable_area=bed, printable_height="230")
    select(packed, "Workshop CC", **UNLISTEDS_PRESETS)
    assert "cannot read" in refusal(printer="installed").text  # nothing says how it pauses
    edit_json(packed / OWN, gcode_flavor="klipper")
    project = loaded(printer="installed", sample=True)
    assert project.project["inherits_group"][-1] == UNLISTED
    assert project.centres == [(120, 100)]
    assert project.events == [("4", 4.09, "PAUSE")]


def test_any_other_packed_printer_is_refused_with_a_command_that_works(packed, tmp_path):
    select(packed, UNLISTED, **UNLISTEDS_PRESETS)
    for printer in ("installed", "qidi q1 pro"):
        message = refusal(printer=printer)
        assert f"OrcaSlicer has the printer '{UNLISTED}'" in message.text
        assert "binary file" in message.text
        assert "Open OrcaSlicer" not in str(message)
    assert "This file holds no pause, so add it" in follow(message, tmp_path)
    assert Design(**message.remedies[0]).slicer == "orca"
    [problem] = choices.printers()["problems"]
    assert UNLISTED in problem
    assert "--" not in problem
    assert "Did you mean bambu-a1" in refusal(printer="bambu-a2").text


def test_a_maker_that_an_update_has_unpacked_is_read_beside_the_packed_filaments(home):
    folder = homes.add_orca(home / ".config", vendors=["Voron"])
    shutil.rmtree(folder / "system/OrcaFilamentLibrary")
    (folder / "system/OrcaFilamentLibrary.json").rename(folder / "system/OrcaFilamentLibrary.opc")
    (folder / "system/Voron.opc").write_bytes(b"\0")
    select(folder, "Voron Trident 300 0.4 nozzle", process="Deleted since")
    orca.check_against_profiles("orca", loaded(printer="installed"))


def test_prusaslicer_3_is_named_with_a_command_that_works(home, tmp_path):
    add_prusa_3(home)
    message = refusal(printer="installed")
    assert "PrusaSlicer 3 was found" in message.text
    assert "PrusaSlicer 3" in follow(message, tmp_path)
    assert "PrusaSlicer 3" in cli("printers").stderr


def test_prusaslicer_3_hides_no_other_slicer(home):
    homes.add_orca(home / ".config")
    homes.used_last(add_prusa_3(home))
    taken, passed_over = map(str, printer_notices(Design(printer="installed")))
    assert taken == "The printer is Workshop CC, selected in OrcaSlicer."
    assert "PrusaSlicer 3 was found" in passed_over


@pytest.mark.parametrize("place", ["_local", "_subscribed"])
def test_a_preset_in_a_bundle_is_found_under_its_long_name(home, place):
    folder = homes.add_orca(home / ".config")
    bundle = folder / "user/default" / place / "7c1e"
    edit_json(bundle / "machine/Base.json", inherits="Elegoo Centauri 0.4 nozzle", z_hop=["0.7"])
    edit_json(bundle / "machine/Shed.json", inherits="Base")
    parent = "0.20mm Standard @Elegoo C 0.4 nozzle"
    edit_json(bundle / "process/Slow.json", inherits=parent, outer_wall_speed="37")
    select(folder, f"{place}/7c1e/Shed", process=f"{place}/7c1e/Slow")
    project = loaded(printer="installed")
    assert project.project["printer_settings_id"] == f"{place}/7c1e/Shed"
    assert project.kept(-1) == {"z_hop": ["0.7"]}
    assert project.kept(0)["outer_wall_speed"] == "37"
    assert Design(printer="shed").printer == f"{place}/7c1e/Shed"


def test_bambu_studios_beta_is_found(home):
    homes.add_orca(home / ".config", "bambu").rename(home / ".config/BambuStudioBeta")
    assert Design(printer="installed").printer == "Bambu Lab P2S 0.4 nozzle"


@pytest.mark.slicer
@pytest.mark.parametrize("name", ["PrusaSlicer-alpha", "PrusaSlicer-beta"])
def test_prusaslicers_alpha_and_beta_are_found(home, name):
    printer = "Original Prusa i3 MK3S & MK3S+"
    folder = homes.add_prusa(home / ".config", printer, "0.15mm QUALITY @MK3", "Prusament PLA")
    folder.rename(folder.with_name(name))
    assert Design(printer="installed").printer == printer
