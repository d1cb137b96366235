"""Printers from settings folders that OrcaSlicer and Bambu Studio wrote."""

import json
import shlex
import shutil
import subprocess
import zipfile

import homes
import orca
import pytest
from homes import edit_json, needs_shared
from support import cli, members, snapshot

import tentiles
from tentiles import Design, DesignError
from tentiles.design.printer import printer_notices, printer_of

pytestmark = needs_shared
OWN = "user/default/machine/Workshop CC.json"
SECRETS = {
    "print_host": "http://192.168.7.42:7125",
    "print_host_webui": "voron-attic.local",
    "printhost_apikey": "9F3A77C1D0E24B",
    "printhost_user": "ann.example",
    "printhost_password": "hunter2hunter2",
    "flashforge_serial_number": "SNMQRE9400951",
    "user_id": "2837465019",
    "printer_notes": "The door code is 8812.",
    "bed_custom_texture": "/home/ann-example/bed.svg",
}
home = pytest.fixture(homes.move_home, name="home")


@pytest.fixture
def folder(home):
    return homes.add_orca(home / ".config")


def sample(out, **changes):
    tentiles.build(Design(printer="installed", sample=True).replace(**changes), out)
    return orca.load(out / "plates/sample.3mf")


def refusal(**values):
    with pytest.raises(DesignError) as raised:
        Design(**values)
    return str(raised.value)


def test_the_users_preset_opens_whole_as_in_the_project_that_sliced_right(home, folder, tmp_path):
    before = snapshot(home)
    run = cli("build", "--printer", "installed", "--sample", cwd=tmp_path)
    assert "Workshop CC, selected in OrcaSlicer, the only slicer" in run.stderr
    assert snapshot(home) == before
    ours = orca.load(tmp_path / "output/plates/sample.3mf")
    with zipfile.ZipFile(homes.SHARED / "projects/orca-user-preset.3mf") as file:
        theirs = json.loads(file.read(orca.PROJECT))
    assert (
        ours.project["different_settings_to_system"][1:]
        == theirs.pop("different_settings_to_system")[1:]
    )
    # This printer offers no choice of bed, so the slicer shows its default, not the stored one.
    assert ours.project.items() >= (theirs | {"curr_bed_type": "Textured PEI Plate"}).items()
    assert ours.events == [("1", 4.09, "")]
    assert ours.centres == [(128.5, 128.5)]
    assert "hold your own G-code" in (tmp_path / "output/PRINT.md").read_text()


def test_bambu_studios_selection_gives_its_project(home, tmp_path):
    main_file = homes.add_orca(home / ".config", "bambu") / "BambuStudio.conf"
    loaded = sample(tmp_path / "out")
    printer, _ = orca.check_against_profiles("bambu", loaded)
    assert printer["name"] == "Bambu Lab P2S 0.4 nozzle"
    assert loaded.project["filament_settings_id"] == ["Bambu PLA Basic @BBL P2S"]
    assert loaded.project["curr_bed_type"] == "Textured PEI Plate"  # it has no Cool Plate
    assert "your own" not in (tmp_path / "out/PRINT.md").read_text().replace("select your own", "")

    presets = {"machine": "Bambu Lab A1 0.6 nozzle", "process": "0.24mm Optimal @BBL A1 0.6 nozzle"}
    presets["filaments"] = ["Generic PETG @BBL A1"]
    edit_json(main_file, presets=presets, app={"curr_bed_type": "3"})
    project = sample(tmp_path / "other").project
    assert project["nozzle_diameter"] == ["0.6"]
    assert project["print_settings_id"] == presets["process"]
    assert project["filament_settings_id"] == presets["filaments"]
    assert project["curr_bed_type"] == "High Temp Plate"


def test_the_design_file_builds_the_same_files_with_no_slicer(home, folder, tmp_path):
    edit_json(folder / OWN, machine_end_gcode='; "ünï" \'\'\' \\ \ufffd\r\n# M84\n"""')
    sample(tmp_path / "first")
    shutil.rmtree(home / ".config")
    assert cli("build", tmp_path / "first/design.toml", "--out", tmp_path / "again").returncode == 0
    assert snapshot(tmp_path / "again") == snapshot(tmp_path / "first")
    assert cli("validate", "--strict", tmp_path / "again").returncode == 0


def test_nothing_private_reaches_any_file(folder, tmp_path):
    account = SECRETS["user_id"]
    name = "Attic 192.168.7.42"
    own = (folder / "user/default").rename(folder / "user" / account)
    (own / "machine/Workshop CC.json").rename(own / f"machine/{name}.json")
    gcode = f"M84 ; then see {SECRETS['print_host']} with {SECRETS['printhost_apikey']}"
    edit_json(own / f"machine/{name}.json", **SECRETS, machine_end_gcode=gcode)
    parent = "0.20mm Standard @Elegoo CC 0.4 nozzle"
    script = ["/home/ann-example/upload.sh"]
    edit_json(
        own / "process/Mine.json", inherits=parent, post_process=script, outer_wall_speed="37"
    )
    edit_json(
        folder / "OrcaSlicer.conf",
        app={"preset_folder": account},
        presets={"machine": name},
        orca_presets=[{"machine": name, "process": "Mine"}],
    )
    loaded = sample(tmp_path / "out")
    assert loaded.kept(0)["outer_wall_speed"] == "37"
    assert loaded.kept(-1)["machine_end_gcode"].startswith("M84 ;")
    assert "post-processing script is left out" in (tmp_path / "out/PRINT.md").read_text()
    files = snapshot(tmp_path / "out")
    texts = [*files.values(), *map(str.encode, files)]
    for path in (tmp_path / "out").rglob("*.3mf"):
        texts += members(path).values()
    for secret in (*SECRETS.values(), *SECRETS.keys(), "192.168", "ann-example", str(folder)):
        assert not any(secret.encode() in text for text in texts), secret


def test_a_key_inside_a_command_is_refused(folder):
    edit_json(folder / OWN, **SECRETS, machine_end_gcode="NOTIFY KEY=9F3A77C1D0E24B")
    message = refusal(printer="installed")
    assert "machine_end_gcode" in message
    assert "9F3A" not in message


def test_the_users_filament_is_given_for_each_colour(home, tmp_path):
    folder = homes.add_orca(home / ".config", "bambu")
    changes = {"nozzle_temperature": ["207", "nil"], "filament_flow_ratio": ["nil", "0.9"]}
    parent = "Generic PLA @BBL P2S"
    edit_json(folder / "user/default/filament/Mine.json", inherits=parent, **changes)
    presets = {"machine": "Bambu Lab P2S 0.4 nozzle", "filaments": ["Mine"]}
    edit_json(folder / "BambuStudio.conf", presets=presets)
    loaded = sample(tmp_path / "out", style="inlay")
    flow = orca.system_presets("bambu", "filament")[parent]["filament_flow_ratio"][0]
    assert loaded.project["inherits_group"] == ["", parent, parent, ""]
    assert loaded.kept(1) == {"nozzle_temperature": ["207"] * 2, "filament_flow_ratio": [flow] * 2}


@pytest.mark.parametrize(
    ("changes", "event"),
    [
        ({"machine_pause_gcode": "MY_SWAP"}, ("1", 4.09, "")),
        ({"machine_pause_gcode": "; nothing\nM400", "printer_model": "X"}, ("4", 4.09, "PAUSE")),
        ({"machine_pause_gcode": "", "gcode_flavor": "reprapfirmware"}, ("4", 4.09, "M226")),
    ],
)
def test_an_empty_pause_command_never_gives_a_silent_plate(folder, tmp_path, changes, event):
    edit_json(folder / OWN, **changes)
    assert sample(tmp_path / "out").events == [event]
    note = str(printer_of(Design(printer="installed")).pause_note)
    assert "untried" in note
    assert "`--sample` first" in note


@pytest.mark.parametrize(
    "place",
    [
        ".var/app/com.orcaslicer.OrcaSlicer/config",
        ".var/app/io.github.softfever.OrcaSlicer/config",
        "Library/Application Support",
        "APPDATA",
        "XDG_CONFIG_HOME",
    ],
)
def test_the_folder_is_found_on_every_system(home, monkeypatch, place):
    main_file = homes.add_orca(home / place) / "OrcaSlicer.conf"
    if place.isupper():
        monkeypatch.setenv(place, str(home / place))
    as_on_windows = main_file.read_text() + "\n# MD5 checksum 0CC175B9C0F1B6A831C399E269772661\n"
    main_file.write_text(as_on_windows, newline="\r\n")
    assert Design(printer="Installed").printer == "Workshop CC"


def test_of_several_slicers_the_last_used_is_taken_and_named(home, folder):
    homes.used_last(homes.add_orca(home / ".config", "bambu") / "BambuStudio.conf")
    notice = str(printer_notices(Design(printer="installed"))[0])
    assert "P2S 0.4 nozzle, selected in Bambu Studio, the slicer that you used last" in notice
    assert "--slicer orca" in notice
    assert Design(printer="installed", slicer="orca").printer == "Workshop CC"
    assert "no printer is selected in Cura" in refusal(printer="installed", slicer="cura")


def test_names_are_found_as_people_type_them(home):
    folder = homes.add_orca(home / ".config", vendors=["Qidi", "Creality"])
    shutil.copy(folder / OWN, folder / "user/default/machine/Ender 3.json")
    for typed, meant in {
        "qidi q1 pro": "Qidi Q1 Pro 0.4 nozzle",
        "Q1PRO": "Qidi Q1 Pro 0.4 nozzle",
        "qidi q1 pro 0.6": "Qidi Q1 Pro 0.6 nozzle",
        "workshop": "Workshop CC",
        "elegoo centauri": "Elegoo Centauri 0.4 nozzle",
        "creality ender3 v2": "Creality Ender-3 V2 0.4 nozzle",
        "Ender 3": "ender-3",
        "orca: Ender 3": "orca: Ender 3",
    }.items():
        assert Design(printer=typed).printer == meant
    ambiguous = refusal(printer="centauri")
    assert "--printer 'Workshop CC'" in ambiguous
    assert "--printer 'Elegoo Centauri 0.4 nozzle'" in ambiguous
    unknown = refusal(printer="qidi q1 por")
    assert all(part in unknown for part in ("qidi q1 pro?", "Add the printer", "--bed"))


def test_the_nozzle_is_the_slicers_unless_one_is_given(folder, tmp_path):
    edit_json(folder / "OrcaSlicer.conf", presets={"machine": "Elegoo Centauri 0.6 nozzle"})
    design = Design(printer="installed")
    assert design.nozzle == design.replace(size=25).nozzle == 0.6
    assert design.replace(printer="prusa-mk3s") == Design(printer="prusa-mk3s")
    assert design.replace(nozzle=0.8).printer == "Elegoo Centauri 0.8 nozzle"
    assert Design(printer=str(design.printer), nozzle=0.8) == design.replace(nozzle=0.8)
    asked = Design(printer="installed", nozzle=0.4)
    assert asked.printer == "Elegoo Centauri 0.4 nozzle"
    assert "you asked for 0.4 mm" in str(printer_notices(asked)[1])
    assert "Use 0.2, 0.4, 0.6, 0.8 mm" in refusal(printer="installed", nozzle=0.5)
    cli("init", cwd=tmp_path)
    assert tentiles.load_design(tmp_path / "design.toml", printer="installed") == design


def test_another_nozzle_keeps_the_selected_filament(folder):
    machine = "Elegoo Centauri Carbon 0.4 nozzle"
    remembered = [{"machine": machine, "filament": "Elegoo PETG PRO @ECC"}]
    edit_json(folder / "OrcaSlicer.conf", presets={"machine": machine}, orca_presets=remembered)
    presets = printer_of(Design(printer="installed", nozzle=0.6)).presets["orca"]
    assert presets.filament == "Elegoo PETG PRO @ECC"


def test_printers_lists_the_selected_first_and_searches(folder):
    assert cli("printers").stdout.splitlines()[1].startswith("'Workshop CC'")
    lines = cli("printers", "CENTAURI", "carb").stdout.splitlines()
    names = [shlex.split(line)[0] for line in lines if line and line[0] != "-"]
    assert names[:3] == ["Workshop CC", "Elegoo Centauri Carbon 0.4 nozzle", "centauri-carbon"]
    assert all(Design(printer=name).printer == name for name in names)
    assert "No printer has" in cli("printers", "hologram").stderr


def test_a_listed_name_can_be_pasted_whatever_is_in_it(folder):
    name = """Ann's 12" $5 `CC`"""
    shutil.copy(folder / OWN, folder / f"user/default/machine/{name}.json")
    pasted = cli("printers", "ann").stdout.splitlines()[1].split("  ")[0]
    assert subprocess.check_output(["sh", "-c", f"printf %s {pasted}"], text=True) == name
    assert f"--printer {pasted}" in refusal(printer="centauri")


def test_validate_takes_the_same_names(folder, built):
    plate = built(printer="adventurer-5m", sample=True) / "plates/sample.stl"
    assert cli("validate", "--printer", "adventurer-5m", plate).returncode == 0
    assert "off-bed" in cli("validate", "--printer", "workshop cc", plate).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "OrcaSlicer.conf",
        OWN,
        "system/Elegoo.json",
        "system/Elegoo/machine/ECC/Elegoo Centauri Carbon 0.4 nozzle.json",
        "system/Elegoo/process/ECC/0.20mm Standard @Elegoo CC 0.4 nozzle.json",
    ],
)
def test_a_damaged_file_is_named(folder, name):
    path = folder / name
    whole = path.read_bytes()
    for data in (whole[: len(whole) // 2], b"", b"\0" * 100, b"[]", b"[" * 100_000):
        path.write_bytes(data)
        for printer in ("installed", "workshop cc"):
            message = refusal(printer=printer)
            assert path.name in message
            assert "Open OrcaSlicer" in message
    assert Design(printer="centauri-carbon").printer == "centauri-carbon"
    assert "centauri-carbon" in cli("printers").stdout


@pytest.mark.parametrize(
    "changes",
    [
        {"inherits": "Workshop CC"},
        {"inherits": "Gone"},
        {"printable_area": ["0x0"]},
        {"printable_area": {"a": 1}},
        {"printable_height": "tall"},
        {"bed_exclude_area": ["1e99x1e99", "0x0", "5x9"]},
        {"nozzle_diameter": []},
    ],
)
def test_a_preset_that_makes_no_sense_is_refused(folder, changes):
    edit_json(folder / OWN, **changes)
    assert "Workshop CC" in refusal(printer="installed")
