"""Printers from the settings of PrusaSlicer and Cura, and the record that a design keeps of one."""

import copy
import pickle
import shutil
import tomllib

import homes
import numpy as np
import prusa
import pytest
import shapely
from PIL import Image, ImageColor
from support import cli, imported_by, members, plan_of, snapshot

import tentiles
from tentiles import Design, DesignError
from tentiles.design.file import design_text
from tentiles.design.printer import printer_of
from tentiles.output.preview import BED
from tentiles.plates.printer import PRINTERS
from tentiles.slicers.installed.catalogue import catalogue

PRINTER, PROCESS, FILAMENT = prusa.MK3S
ROUND = "100x0,71x71,0x100,-71x71,-100x0,-71x-71,0x-100,71x-71"
home = pytest.fixture(homes.move_home, name="home")


@pytest.fixture
def tuned(home):
    """PrusaSlicer, with the user's own three presets selected."""
    folder = homes.add_prusa(home / ".config", "Attic", "Sturdy", "Cheap PLA")
    homes.save_prusa_preset(
        folder,
        PRINTER,
        "Attic",
        bed_shape=ROUND,
        start_gcode="G28 ; my own start",
        color_change_gcode="G1 X0 Y-95\\nM0",
        print_host="192.168.7.42",
        printer_notes="The door code is 8812.\\nPRINTER_VENDOR_PRUSA3D\\nPRINTER_MODEL_MK3",
        bed_custom_texture="/home/ann-example/bed.svg",
    )
    homes.save_prusa_preset(folder, PROCESS, "Sturdy", perimeter_speed="37", notes="ann-example")
    homes.save_prusa_preset(folder, FILAMENT, "Cheap PLA", temperature="203")
    return folder


def full_plate(**changes):
    design = Design(printer="installed").replace(values="1:400", marks="pips", **changes)
    placements = plan_of(design).plates[0].placements
    return shapely.union_all([shapely.box(*own.footprint) for own in placements])


@pytest.mark.slicer
def test_slice_uses_the_users_own_presets(tuned, tmp_path):
    assert cli("build", "--printer", "installed", "--sample", cwd=tmp_path).returncode == 0
    run = cli("slice", cwd=tmp_path)
    assert "Attic, Sturdy, Cheap PLA" in run.stdout, run.stderr
    text = (tmp_path / "output/gcode/sample.gcode").read_text()
    for own in (
        "G28 ; my own start\n",
        "; perimeter_speed = 37\n",
        "M104 S203",
        "G1 X0 Y-95\nM0\n",
    ):
        assert own in text
    paths = prusa.Toolpaths(text, "M0")
    assert {line.z for line in paths.after_change} == {4.1}
    assert prusa.plastic(paths.lines).centroid.distance(shapely.Point(0, 0)) < 1
    for data in snapshot(tmp_path / "output").values():
        assert not any(secret in data for secret in (b"192.168", b"8812.", b"ann-example"))

    (tuned / "filament/Cheap PLA.ini").unlink()
    assert "no preset 'Cheap PLA'" in cli("slice", cwd=tmp_path).stderr


@pytest.mark.slicer
def test_another_nozzle_keeps_the_selected_kind_of_filament(home):
    printer = "Original Prusa i3 MK3S & MK3S+"
    homes.add_prusa(home / ".config", printer, "0.15mm QUALITY @MK3", "Prusament PETG")
    presets = printer_of(Design(printer="installed", nozzle=0.6)).presets["prusa"]
    assert presets.printer == f"{printer} 0.6 nozzle"
    assert presets.filament == "Prusament PETG @0.6 nozzle"


@pytest.mark.slicer
def test_a_full_plate_keeps_to_prusaslicers_bed(tuned):
    corners = [tuple(map(float, point.split("x"))) for point in ROUND.split(",")]
    assert shapely.Polygon(corners).buffer(-4.99).covers(full_plate())


@pytest.mark.slicer
def test_a_plate_stops_although_the_presets_change_is_empty(tuned, tmp_path):
    homes.save_prusa_preset(tuned, PRINTER, "Attic", color_change_gcode="")
    tentiles.build(Design(printer="installed", sample=True), tmp_path / "out")
    paths = prusa.sliced(tmp_path / "out/plates/sample.3mf", color_change_gcode="")
    assert {line.z for line in paths.after_change} == {4.1}


@pytest.mark.slicer
def test_a_name_gives_the_makers_preset_with_defaults_that_suit(tuned):
    design = Design(printer="original prusa mini & mini+", nozzle=0.6)
    presets = printer_of(design).presets["prusa"]
    assert presets.printer == "Original Prusa MINI & MINI+ 0.6 nozzle"
    assert presets.process == prusa.preset(f"printer:{presets.printer}")["default_print_profile"]


@pytest.mark.slicer
@pytest.mark.parametrize("name", ["PrusaSlicer.ini", "printer/Attic.ini", "print/Sturdy.ini"])
def test_a_half_written_ini_file_is_named(tuned, name):
    path = tuned / name
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3].rstrip())
    with pytest.raises(DesignError, match=f"{path.name}.*half-written"):
        Design(printer="installed")


def add_ender(home, **changes):
    folders = (home / ".config", home / ".local/share")
    names = ("Attic Ender", "creality_ender3", "creality_base_extruder_0", "creality_ender3_0.6")
    return homes.add_cura(*folders, *names, **changes)


@pytest.mark.slicer
def test_curas_ender_has_its_bed_nozzle_and_quality_type(home, tmp_path):
    add_ender(home, machine_height=240, machine_start_gcode="G1 X20 Y20\n; 100%\nG1 Y200 E15")
    design = Design(printer="installed", sample=True)
    assert design.nozzle == 0.6
    assert printer_of(design).bed.height == 240
    pieces = full_plate(margin=0)
    assert shapely.box(21, 9.5, 235, 225.5).covers(pieces)
    assert pieces.bounds[2] > 220
    tentiles.build(design, tmp_path / "out")
    [profile] = members(tmp_path / "out/profiles/tentiles-creality.curaprofile").values()
    assert b"quality_type = standard" in profile


@pytest.mark.slicer
def test_curas_delta_is_round_and_counts_from_the_corner(home):
    data = home / ".var/app/com.ultimaker.cura"
    homes.add_cura(data / "config", data / "data", "Delta", "kossel_mini", "kossel_mini_extruder_0")
    pieces = full_plate()
    assert shapely.Point(85, 85).buffer(80.01).covers(pieces)
    assert pieces.area >= 20 * 400


@pytest.mark.slicer
def test_a_printer_with_other_quality_types_gets_a_profile_of_its_own(home, tmp_path):
    add_ender(home)
    tentiles.build(Design(printer="deltacomb dc-20", sample=True), tmp_path / "out")
    [path] = (tmp_path / "out/profiles").glob("*.curaprofile")
    [line] = [own for own in next(iter(members(path).values())).splitlines() if b"_type =" in own][
        :1
    ]
    qualities = prusa.program("CuraEngine").parents[1] / "share/cura/resources/quality/deltacomb"
    assert any(line + b"\n" in own.read_bytes() for own in qualities.glob("*global*"))


def test_cura_without_its_program_says_what_to_do(home, monkeypatch):
    add_ender(home)
    monkeypatch.setenv("XDG_DATA_DIRS", str(home))
    with pytest.raises(DesignError, match=r"creality_ender3.*install Cura.*printer's bed"):
        Design(printer="installed")


def test_a_damaged_file_of_curas_is_named(home):
    add_ender(home)
    stack = home / ".local/share/cura/4.13/machine_instances/Attic+Ender.global.cfg"
    for text in (stack.read_text()[:90], "not a stack", ""):
        stack.write_text(text)
        with pytest.raises(DesignError, match=r"Ender.global.cfg"):
            Design(printer="installed")


@pytest.mark.slicer
def test_every_offer_gives_its_own_printer(home, tuned):
    add_ender(home)
    offers = catalogue().offers
    assert {offer.title for offer in offers[:2]} == {"Attic", "Attic Ender"}
    for offer in offers[::100]:
        printer = printer_of(Design(printer=offer.value, layer_height=0.1, margin=0))
        assert (printer.title, printer.slicer) == (offer.title, offer.slicer)


def test_with_no_slicer_the_listed_printers_are_all(home):
    assert [line.split()[0] for line in cli("printers").stdout.splitlines()[1:]] == list(PRINTERS)
    assert "no printer is selected" in cli("build", "--printer", "installed", cwd=home).stderr


@pytest.mark.slicer
def test_a_listed_name_asks_no_slicer(tuned, tmp_path):
    run = cli("init", "--printer", "Prusa MK3S", cwd=tmp_path, python=["-X", "importtime"])
    assert run.returncode == 0
    assert "tentiles.slicers.installed.catalogue" not in imported_by(run)


@pytest.mark.slicer
def test_the_record_travels_with_the_design(home, tuned, tmp_path):
    design = Design(printer="installed")
    file = tmp_path / "design.toml"
    file.write_text(design_text(design).replace("size = 20\n", "", 1) + "size = 25\n")
    assert tomllib.loads(file.read_text())["found"]["process"] == "Sturdy"
    shutil.rmtree(home / ".config")
    assert tentiles.load_design(file) == design.replace(size=25)
    assert pickle.loads(pickle.dumps(design)) == copy.deepcopy(design) == design
    assert printer_of(tentiles.load_design(file, slicer="cura")).bed.area.centre == (100, 100)
    assert tentiles.load_design(file, printer="generic") == Design(size=25)
    with pytest.raises(DesignError, match=r"is for 0.4 mm"):
        tentiles.load_design(file, nozzle=0.6)


RECORD = {
    "name": '"X"',
    "slicer": '"orca"',
    "process": '"P"',
    "filament": '"F"',
    "outline": "[[0, 0], [200, 0], [200, 200], [0, 200]]",
    "height": "100",
    "change_gcode": '"M600"',
}


def design_with(path, printer="X", **changes):
    lines = [f"found.{key} = {value}" for key, value in (RECORD | changes).items() if value]
    path.write_text("\n".join([f"printer = '{printer}'", "sample = true", *lines]))
    return tentiles.load_design(path)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"own.process.post_process": '["rm -rf ~"]'}, "own: 'post_process' is not a setting"),
        ({"own.printer.print_host": '"x"'}, "own: 'print_host' is not a setting"),
        ({'own.printer."a;b"': '"x"'}, "own.printer.a;b: 'a;b' is not the name of a setting."),
        ({"own.printer.z_hop": "{a = 1}"}, "own: z_hop: "),
        ({"own": "3"}, "own: '3' is not a table."),
        ({"outline": "[[0, 0], [1, 1], [2, 2]]"}, "outline: a bed of X 0 to 2"),
        ({"outline": "[[0, 0], [nan, 0], [0, 200]]"}, "outline: 'nan' is not a length."),
        ({"outline": "[[0, 0, 0]]"}, "outline: '[0, 0, 0]' has too many entries. Give at most 2."),
        ({"outline": ""}, "outline is missing."),
        ({"excluded": "[[9, 9, 0, 0]]"}, "runs backwards."),
        ({"change_gcode": '"{if 1}"'}, "change_gcode: '{if 1}' is not a printer command."),
        ({"process": '"a\\nb"'}, "holds a line break"),
        ({"process": ""}, "wrong: process and filament are both needed."),
        ({"nozzles": "[]"}, "nozzles: '[]' has too few entries. Give at least 1."),
        ({"nozzles": "0.4"}, "nozzles: '0.4' is not a list."),
        ({"slicer": '"paint"'}, "slicer: 'paint' is unknown."),
    ],
)
def test_a_wrong_record_is_refused(tmp_path, changes, said):
    with pytest.raises(DesignError, match=r"record of its printer is wrong.*Delete the") as refusal:
        design_with(tmp_path / "design.toml", **changes)
    assert said in str(refusal.value)


def test_a_records_unknown_key_is_no_damage(tmp_path):
    usual = design_with(tmp_path / "design.toml")
    assert design_with(tmp_path / "design.toml", hologram="1") == usual
    assert "'found.hologram'" in cli("build", "design.toml", cwd=tmp_path).stderr


def test_a_records_text_stays_text(tmp_path):
    name = "../../<img src=x> `[a](b)`"
    design = design_with(tmp_path / "design.toml", name, name=f"'{name}'", filament='"`<img>`"')
    folder = tentiles.build(design, tmp_path / "out").folder
    assert (folder / "profiles/orcaslicer-img-src-x-a-b.json").exists()
    outside_code = (folder / "PRINT.md").read_text().replace("\\`", "").split("`")[::2]
    assert "<img" not in "".join(outside_code).replace("\\<", "")
    assert tentiles.validate(folder, strict=True).ok


@pytest.mark.slicer
def test_the_preview_shows_a_round_bed_as_round(tuned, built, tmp_path):
    def bed_pixels(folder):
        pixels = np.array(Image.open(folder / "preview.png").convert("RGB"))
        return (pixels == ImageColor.getrgb(BED)).all(axis=2).sum()

    folder = tentiles.build(Design(printer="installed", sample=True), tmp_path / "out").folder
    share = bed_pixels(folder) / bed_pixels(built(bed="200x200", sample=True))
    assert share == pytest.approx(0.71, abs=0.05)  # an octagon's, of the square around it
