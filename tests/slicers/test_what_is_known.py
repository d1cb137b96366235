"""What tentiles knows of real printers: their spools, their pause and their slicer's projects."""

import json
from xml.etree import ElementTree

import homes
import orca
import pytest
from homes import edit_json, needs_shared
from support import cli, manifest_of, members

import tentiles
from tentiles import Design
from tentiles.design.compiler import compile_design
from tentiles.design.printer import printer_of

pytestmark = needs_shared
home = pytest.fixture(homes.move_home, name="home")
FOUR_COLOURS = ("--one-job", "--players", "red/white,blue/yellow")
H2D = "Bambu Lab H2D 0.4 nozzle"
J1 = "Snapmaker J1 (0.4 nozzle)"


def build(home, printer, *flags):
    """The real command's run for a tile for each player, into the folder `out`."""
    small = ("--values", "1:1", "--marks", "pips", "--out", home / "out")
    return cli("build", "--printer", printer, *small, *flags)


def first_plate(home, run):
    assert run.returncode == 0, run.stderr
    return min(home.glob("out/plates/*.3mf"))


def card_start(home):
    return (home / "out/PRINT.md").read_text().split("\n\n")[1]


@pytest.mark.parametrize("printer", ["ender-3", "Creality Ender-3 Pro 0.4 nozzle"])
def test_an_ender_3s_card_begins_with_how_to_tell_and_with_a_stop_that_works(home, printer):
    homes.add_orca(home / ".config", vendors=["Creality"])
    run = build(home, printer, "--slicer", "orca")
    assert orca.load(first_plate(home, run)).events == [("4", 4.09, "M600")]
    assert all(words in card_start(home) for words in ("GD32", "--sample", "--slicer cura"))
    assert "GD32" in run.stderr

    run = cli("build", "design.toml", "--out", ".", "--slicer", "cura", cwd=home / "out")
    card = (home / "out/PRINT.md").read_text()
    assert (run.returncode, "Marlin (M0)" in card, "M600" in card) == (0, True, False)


def test_the_users_own_pause_wins_on_an_ender_3(home):
    run = build(home, "ender-3", "--slicer", "orca", "--change-gcode", "M25")
    assert orca.load(first_plate(home, run)).events == [("4", 4.09, "M25")]
    assert "Warning" not in card_start(home)


@pytest.mark.parametrize(
    ("slicer", "printer"),
    [("creality", "Creality K2 Plus 0.4 nozzle"), ("flashforge", "Flashforge AD5X 0.4 nozzle")],
)
def test_a_printer_with_a_feeder_gets_a_project_of_two_filaments(home, slicer, printer):
    homes.add_makers(home / ".config", slicer, printer)
    project = orca.load(first_plate(home, build(home, "installed", "--style", "inlay"))).project
    assert (project["printer_settings_id"], len(project["filament_colour"])) == (printer, 2)


def test_the_users_word_on_spools_gives_a_project_with_presets(home):
    run = build(home, "creality-k1c", "--style", "inlay", "--spools", "several")
    project = orca.load(first_plate(home, run)).project
    assert project["filament_settings_id"] == ["Creality Generic PLA @K1-all"] * 2


def test_the_spools_and_slots_of_real_presets(home):
    vendors = ["Creality", "Flashforge", "Raise3D", "Ratrig", "Snapmaker", "Volumic", "BBL"]
    homes.add_orca(home / ".config", vendors=vendors)
    expected = {
        "Creality K2 Plus 0.4 nozzle": (None, 4),
        "Creality Hi 0.4 nozzle": (None, 4),
        "Flashforge AD5X 0.4 nozzle": ("several", 4),
        "Bambu Lab X1E 0.4 nozzle": (None, 4),
        "Raise3D Pro3 0.4 nozzle (Dual)": ("several", 2),
        "Raise3D Pro3 0.4 nozzle (Left)": ("one", None),
        "RatRig V-Core 4 IDEX 300 0.4 nozzle": ("several", 2),
        "RatRig V-Core 4 IDEX 300 COPY MODE 0.4 nozzle": ("one", None),
        "EXO42 IDRE MIRROR MODE (0.4 nozzle)": ("one", None),
        "Snapmaker U1 (0.4 nozzle)": ("several", 4),
    }
    printers = {name: printer_of(Design(printer=name)) for name in expected}
    found = {name: (printer.spools, printer.filament_slots) for name, printer in printers.items()}
    assert found == expected


@pytest.mark.parametrize(
    ("vendor", "printer"),
    [
        ("Flashforge", "Flashforge Adventurer 3 Series 0.4 Nozzle"),
        ("Ratrig", "RatRig V-Core 4 IDEX 300 MIRROR MODE 0.4 nozzle"),
    ],
)
def test_two_nozzles_that_print_one_colour_stop_for_both_sides(home, vendor, printer):
    homes.add_orca(home / ".config", vendors=[vendor])
    loaded = orca.load(first_plate(home, build(home, printer, "--two-sided", "--back", "A")))
    assert (len(loaded.project["filament_colour"]), len(loaded.events)) == (1, 2)


def test_two_tools_never_get_four_filaments(home):
    homes.add_orca(home / ".config", vendors=["Snapmaker"])
    run = build(home, J1, *FOUR_COLOURS, "--spools", "several")
    assert "2 prints and not one, for lack of more than 2 spools" in run.stdout
    project = orca.load(first_plate(home, run)).project
    assert len(project["filament_colour"]) == 2
    assert len(project["flush_volumes_matrix"]) == 4  # this release has one for all nozzles


def test_every_ams_that_the_slicer_has_seen_counts_and_so_does_the_users_word(home):
    main_file = homes.add_orca(home / ".config", "bambu") / "BambuStudio.conf"
    six = {"printer": "installed", "one_job": True, "players": "red/white,blue/gold,green/black"}
    answers = ({}, {"spools": "several"}, {"spools": 6})
    kits = [compile_design(Design().replace(**six | answer)) for answer in answers]
    assert [kit.settings.spools for kit in kits] == [4, 4, 6]
    presets = json.loads(main_file.read_text())["presets"]
    edit_json(main_file, presets=presets | {"extruder_ams_count": "1#0|4#2"})
    assert compile_design(Design().replace(**six)).settings.spools == 8


def test_creality_print_takes_a_project_for_its_own(home):
    plate = first_plate(home, build(home, "creality-k1", "--slicer", "creality"))
    badge = ElementTree.fromstring(members(plate)["Metadata/creality.config"])
    assert orca.entries(badge)["Application"] == "Creality_Print"
    orca.check_against_profiles("creality", orca.load(plate))
    assert cli("validate", home / "out").returncode == 0


def test_each_nozzle_keeps_the_flow_that_the_user_chose(home):
    main_file = homes.add_orca(home / ".config", "bambu") / "BambuStudio.conf"
    edit_json(main_file, nozzle_volume_types={H2D: "Standard,High Flow"})
    project = orca.load(first_plate(home, build(home, H2D, "--style", "inlay"))).project
    assert project["nozzle_volume_type"] == ["Standard", "High Flow"]
    assert [len(project[f"flush_{key}"]) for key in ("volumes_matrix", "multiplier")] == [8, 2]
    stored = printer_of(tentiles.load_design(home / "out/design.toml"))
    assert stored.presets["bambu"].nozzle_flows == ("Standard", "High Flow")


def test_a_newer_orcaslicer_gets_flush_volumes_for_each_nozzle(home):
    main_file = homes.add_orca(home / ".config", vendors=["Snapmaker"]) / "OrcaSlicer.conf"
    assert json.loads(main_file.read_text())["header"].startswith("OrcaSlicer 2.3.1")
    edit_json(main_file, header="OrcaSlicer 2.3.2")
    project = orca.load(first_plate(home, build(home, J1, "--style", "inlay"))).project
    assert project["flush_volumes_matrix"] == ["0", "600", "600", "0"] * 2
    assert project["flush_multiplier"] == ["1", "1"]
    assert project["nozzle_volume_type"] == ["Standard", "Standard"]


def test_one_job_turns_off_what_bars_printing_by_object(home):
    folder = homes.add_orca(home / ".config", "bambu")
    switches = {"timelapse_type": "1", "enable_wrapping_detection": "1"}
    head = {"name": "Mine", "from": "User", "inherits": "0.20mm Standard @BBL P2S"}
    edit_json(folder / "user/default/process/Mine.json", **head, **switches)
    presets = json.loads((folder / "BambuStudio.conf").read_text())["presets"]
    edit_json(folder / "BambuStudio.conf", presets=presets | {"process": "Mine"})

    run = build(home, "installed", "--one-job", "--spools", "several")
    kept = orca.load(first_plate(home, run)).kept(0)
    assert [kept[key] for key in ("print_sequence", *switches)] == ["by object", "0", "0"]
    assert all(words in run.stderr for words in ("smooth timelapse", "clumping detection"))

    run = build(home, "installed")
    assert len(manifest_of(home / "out")["plates"]) == 2
    assert orca.load(first_plate(home, run)).kept(0).items() >= switches.items()
    assert "timelapse" not in run.stderr
