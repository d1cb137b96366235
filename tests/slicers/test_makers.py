"""The slicers that come with printers, with the real profiles of four of them."""

import re
import shutil

import firmware
import homes
import orca
import pytest
from homes import edit_json, needs_shared
from projects import loaded
from support import cli, members, plan_of, rules, snapshot

import tentiles
from tentiles import Design, DesignError
from tentiles.output.card import print_card
from tentiles.plates.printer import PRINTERS
from tentiles.ui import choices
from tentiles.ui.draft import Draft, entries_of
from tentiles.ui.form import sections
from tentiles.ui.preview import Previewer
from tentiles.ui.store import Store
from tentiles.ui.to_print import to_print

pytestmark = needs_shared
home = pytest.fixture(homes.move_home, name="home")
# For each program: its title, a printer, and a process and a filament that are not its defaults.
CHOSEN = {
    "creality": (
        "Creality Print",
        "Creality K1C 0.4 nozzle",
        "0.16mm Standard @Creality K1C 0.4 nozzle",
        "CR-PLA @Creality K1C 0.4 nozzle",
    ),
    "elegoo": (
        "ElegooSlicer",
        "Elegoo Centauri Carbon 0.4 nozzle",
        "0.16mm Optimal @Elegoo CC 0.4 nozzle",
        "Elegoo PLA Silk @ECC",
    ),
    "anycubic": (
        "Anycubic Slicer Next",
        "Anycubic Kobra 3 0.4 nozzle",
        "0.12mm Detail @Anycubic Kobra 3 0.4 nozzle",
        "Anycubic PLA Matte @Anycubic Kobra 3 0.4 nozzle",
    ),
    "qidi": (
        "QIDI Studio",
        "Q2 0.4 nozzle",
        "0.12mm Fine @Q2",
        "Generic PLA @Qidi Q2 0.4 nozzle",
    ),
    "flashforge": (
        "Orca-Flashforge",
        "Flashforge AD5X 0.4 nozzle",
        "0.16mm Standard @FF AD5X",
        "Flashforge PLA Silk @FF AD5X",
    ),
    "snapmaker": (
        "Snapmaker Orca",
        "Snapmaker A350 (0.4 nozzle)",
        "0.12 Fine @Snapmaker (0.4 nozzle)",
        "Snapmaker PLA Silk",
    ),
}
IN_MAIN_FILE = {
    "anycubic_cloud": {"access_token": "eyJhbGciOiJSUzI1NiJ9.planted", "user_email": "a@b.example"},
    "access_code": {"01P00A3B1700123": "73019284"},
    "local_machines": {"K1C-7F3A": {"dev_ip": "10.20.30.41", "dev_id": "SNPLANTED55"}},
}
IN_PRESET = {
    "print_host": "10.20.30.42:7125",
    "printhost_apikey": "PLANTEDKEY0017",
    "printer_select_mac": "FC:EE:28:0A:1B:2C",
    "device_address": "printer-7.example.net",
    "cloud_token": "tok-PLANTED-91",
    "check_code": "c4ec0de9",
}
ACCOUNT = "5550123987"
PLANTED = [
    *("eyJhbGciOiJSUzI1NiJ9", "a@b.example", "01P00A3B1700123", "73019284", "SNPLANTED55"),
    *("10.20.30", ACCOUNT, *IN_PRESET.values()),
]


def install(home, slicer, **changes):
    _, printer, process, filament = CHOSEN[slicer]
    last_used = {"process": process, "filament": filament} | changes
    return homes.add_makers(home / ".config", slicer, printer, **last_used)


def on_the_page(tmp_path, value):
    """What the page shows once that printer has been picked."""
    draft = Draft(entries_of(Design(sample=True)) | choices.printer_entries(value))
    return draft.entries, to_print(Previewer(Store(tmp_path / "page"), cache=True).plan(draft))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slicer", "count", "refused"),
    [
        ("creality", 18, []),
        ("elegoo", 15, []),
        ("qidi", 5, []),
        ("flashforge", 11, ["Flashforge Guider 2s 0.4 nozzle"]),  # it hides all its processes
    ],
)
def test_every_preset_for_the_usual_nozzle_gives_a_project_or_a_clear_refusal(
    home, slicer, count, refused
):
    presets = orca.system_presets(slicer, "machine").values()
    wanted = [preset for preset in presets if orca.nozzles(preset)[0] == 0.4]
    assert len(wanted) == count
    main_file = install(home, slicer)
    for preset in wanted:
        homes.select(main_file, slicer, preset["name"])
        if preset["name"] in refused:
            processes = orca.system_presets(slicer, "process").values()
            assert not any(orca.suits(process, preset) for process in processes)
            with pytest.raises(DesignError, match=r"has no process preset .* --bed"):
                Design(printer="installed")
            continue
        project = loaded(printer="installed", values="1:60")
        printer, stop = orca.check_against_profiles(slicer, project)
        assert printer is preset
        assert len(project.centres) >= 30
        assert firmware.source_for(preset, stop), (preset["name"], stop)


@pytest.mark.parametrize("slicer", CHOSEN)
def test_the_selection_gives_a_whole_build_that_speaks_of_that_program(home, tmp_path, slicer):
    title, printer, process, filament = CHOSEN[slicer]
    install(home, slicer)
    out = tmp_path / "out"
    result = tentiles.build(Design(printer="installed", sample=True, spools=1), out)
    project = orca.load(out / "plates/sample.3mf").project
    assert project["printer_settings_id"] == printer
    assert project["print_settings_id"] == process
    assert project["filament_settings_id"] == [filament]
    card = (out / "PRINT.md").read_text()
    assert title in card
    assert title in result.summary
    assert not re.search("OrcaSlicer|Bambu Studio", card + result.summary)
    assert (out / re.search(r"`(profiles/.*?)`", card)[1]).is_file()
    shutil.rmtree(home / ".config")
    assert rules(out) == set()
    tentiles.build(tentiles.load_design(out / "design.toml"), tmp_path / "again")
    assert snapshot(tmp_path / "again") == snapshot(out)


def test_all_are_listed_and_the_page_offers_them(home, tmp_path):
    main_files = {slicer: install(home, slicer) for slicer in CHOSEN}
    homes.used_last(main_files["qidi"])
    assert Design(printer="installed").printer == "Q2 0.4 nozzle"
    listing = cli("printers").stdout
    offered = choices.printers()
    assert offered["problems"] == []
    selected = {own["label"]: own for own in offered["options"] if own["is_selected"]}
    fields = {own["name"]: own for section in sections() for own in section["fields"]}
    labels = {own["value"]: own["label"] for own in fields["slicer"]["options"]}
    for slicer, (title, printer, *_) in CHOSEN.items():
        assert Design(printer="installed", slicer=slicer).printer == printer
        assert re.search(rf"{re.escape(printer)}.* {title} +selected", listing)
        assert title in selected[printer]["detail"]
        assert labels[slicer] == title
        _, shown = on_the_page(tmp_path, selected[printer]["value"])
        assert (shown["printer"], shown["slicer"], shown["lacks_pause"]) == (printer, title, False)


@pytest.mark.parametrize(
    ("stored", "bed_type"),
    [("6", "Epoxy Resin Plate"), ("4", "Textured PEI Plate"), ("1", "High Temp Plate")],
)
def test_creality_print_numbers_its_beds_otherwise(home, stored, bed_type):
    install(home, "creality", curr_bed_type=stored, filament="")
    assert loaded(printer="installed").project["curr_bed_type"] == bed_type


def test_a_preset_is_called_what_its_file_says_and_not_its_list(home):
    homes.add_makers(home / ".config", "flashforge", "Flashforge AD5X 0.25 nozzle")
    orca.check_against_profiles("flashforge", loaded(printer="installed"))


@pytest.mark.parametrize(
    "place",
    [
        "AppData/Roaming/Creality/Creality Print/7.0 Alpha",
        ".var/app/io.github.crealityofficial.CrealityPrint/config/Creality/Creality Print/7.3",
    ],
)
def test_of_two_releases_of_creality_print_the_last_used_counts(home, place):
    older = install(home, "creality").parent
    newer = shutil.copytree(older, home / place) / "Creality.conf"
    homes.select(newer, "creality", "Creality Hi 0.4 nozzle")
    homes.used_last(newer)
    assert Design(printer="installed").printer == "Creality Hi 0.4 nozzle"


@pytest.mark.parametrize("slicer", CHOSEN)
def test_no_token_or_address_reaches_an_output(home, tmp_path, slicer):
    main_file = install(home, slicer)
    name = "Shed 10.20.30.42"
    own = main_file.parent / "user" / ACCOUNT / "machine" / f"{name}.json"
    comment = "M84 ; " + " ".join(IN_PRESET.values())
    edit_json(own, inherits=CHOSEN[slicer][1], machine_end_gcode=comment, **IN_PRESET)
    homes.select(main_file, slicer, name)
    edit_json(main_file, app={"preset_folder": ACCOUNT}, **IN_MAIN_FILE)

    out = tmp_path / "out"
    result = tentiles.build(Design(printer="installed", sample=True), out)
    assert orca.load(out / "plates/sample.3mf").kept(-1)["machine_end_gcode"].startswith("M84 ;")
    offered = choices.printers()
    said = [result, offered, on_the_page(tmp_path, offered["options"][0]["value"])]
    if slicer == "anycubic":  # the commands know no difference between the programs
        said += [
            cli("printers"),
            cli("build", "--printer", "installed", "--sample", "--out", tmp_path / "other"),
            cli("init", "--printer", "installed", cwd=tmp_path),
            cli("profile", "--printer", "installed", cwd=tmp_path),
            cli("validate", "--json", "--printer", "installed", out / "plates/sample.stl"),
        ]
        assert {run.returncode for run in said[3:]} == {0}
    own.unlink()
    with pytest.raises(DesignError, match="Shed") as refusal:
        Design(printer="installed")
    shutil.rmtree(home / ".config")
    files = snapshot(tmp_path)
    texts = [*files.values(), *map(str.encode, files), repr([*said, refusal.value]).encode()]
    for path in tmp_path.rglob("*.3mf"):
        texts += members(path).values()
    assert [own for own in PLANTED if any(own.encode() in text for text in texts)] == []


@pytest.mark.parametrize("name", [name for name, own in PRINTERS.items() if own.makers_slicer])
def test_a_listed_printers_card_says_what_to_do_in_the_makers_program(home, name):
    slicer = PRINTERS[name].makers_slicer
    card = print_card(plan_of(Design(printer=name, sample=True))).decode()
    told = re.search(rf"are for (OrcaSlicer|Cura)\. If you use {CHOSEN[slicer][0]}, .*`(.*)`", card)
    words = told[2].replace("--", "").split()
    changes = {"printer": name} | dict(zip(words[::2], words[1::2], strict=True))
    if changes["printer"] == "installed":
        homes.add_makers(home / ".config", slicer, PRINTERS[name].presets["orca"].printer)
    profiles = slicer if slicer in homes.ARCHIVES else "orca"
    orca.check_against_profiles(profiles, loaded(**changes))
    assert (
        "If you use" + f" {CHOSEN[slicer][0]}"
        not in print_card(plan_of(Design(sample=True, **changes))).decode()
    )


def test_every_listed_printer_of_these_makers_names_their_program():
    for printer in PRINTERS.values():
        maker = printer.title.split()[0].lower()
        assert printer.makers_slicer == (maker if maker in CHOSEN else None)
