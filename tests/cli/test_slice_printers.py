"""`tentiles slice` with the makers' presets of both PrusaSlicers, and with presets that spoil."""

import re
import signal
import subprocess
import sys

import prusa
import pytest
import shapely
import trimesh
from support import cli, manifest_of, section

import tentiles
from tentiles import TentilesError
from tentiles.output.slicing import slice_folder
from tentiles.slicers.prusa.program import Program

SMALL = {"values": "1:2,2:1,3:1", "players": "red"}
MMU2S = ("printer:Original Prusa i3 MK3S & MK3S+ MMU2S", *prusa.MK3S[1:])
VASE = {"spiral_vase": 1, "top_solid_layers": 0, "perimeters": 1, "fill_density": "0%"}


def through_slice(folder, slicer, *flags):
    run = cli("slice", folder, *slicer.flags, *flags)
    assert run.returncode == 0, run.stderr
    name = manifest_of(folder)["plates"][0]["name"]
    return prusa.Toolpaths((folder / f"gcode/{name}.gcode").read_text()), run.stderr


def tower_of(paths):
    return shapely.multilinestrings(
        [own.points for own in paths.all_lines if own.kind == "Wipe tower"]
    )


def reserved(folder):
    card = (folder / "PRINT.md").read_text()
    x0, x1, y0, y1 = map(float, re.search(r"X (\S+) to (\S+), Y (\S+) to (\S+) mm", card).groups())
    return shapely.box(x0, y0, x1, y1).buffer(4, join_style="mitre")


def assert_grams_are_near(folder, paths):
    first, second = manifest_of(folder)["plates"][0]["grams"].values()
    for estimate, is_second in ((first, False), (second, True)):
        own = [line for line in paths.lines if bool(line.changes or line.tool) == is_second]
        assert estimate == pytest.approx(
            prusa.GRAMS_PER_MM * sum(line.filament for line in own), rel=0.1
        )


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("printer", "model"),
    [("prusa-mk4s", "MK4S"), ("prusa-core-one", "COREONE"), ("prusa-xl", "XLIS")],
)
def test_todays_printers_with_one_filament(copied, printer, model):
    folder = copied(printer=printer, **SMALL)
    paths, _ = through_slice(folder, prusa.NEW)
    assert f"; printer_model = {model}\n" in paths.text
    assert (paths.changes, {line.z for line in paths.after_change}) == (1, {4.1})
    assert_grams_are_near(folder, paths)


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("printer", "model"),
    [("prusa-xl", "XL2IS"), ("prusa-mk4s", "MK4SMMU3"), ("prusa-mk3s", "MK3SMMU3")],
)
def test_todays_printers_with_an_inlay(copied, printer, model):
    folder = copied(printer=printer, style="inlay", **SMALL)
    paths, _ = through_slice(folder, prusa.NEW)
    marks = section(trimesh.load_mesh(folder / "plates/red-marks.stl"), 4.05)
    second = prusa.plastic([line for line in paths.lines if line.tool == 1])
    assert f"; printer_model = {model}\n" in paths.text
    assert second.symmetric_difference(marks).area < 0.06 * marks.area
    assert reserved(folder).covers(tower_of(paths))
    assert_grams_are_near(folder, paths)


@pytest.mark.slicer
def test_an_xl_with_two_tools_keeps_them_for_a_change_by_hand(copied, tmp_path):
    presets = prusa.NEW.preset(
        "printer:Original Prusa XL - 2T Input Shaper 0.4 nozzle",
        "print:0.20mm SPEED @XLIS 0.4",
        "filament:Prusament PLA @XLIS",
    )
    config = tmp_path / "xl.ini"
    config.write_text("".join(f"{key} = {value}\n" for key, value in presets.items()))
    paths, _ = through_slice(copied(sample=True), prusa.NEW, "--config", config)
    assert "; nozzle_diameter = 0.4,0.4\n" in paths.text
    assert (paths.changes, {line.z for line in paths.after_change}) == (1, {4.1})


def test_the_towers_place_travels_in_the_3mf(built, prusaslicer):
    """2.5 takes it from the print preset, so on an MK3S the space is kept where that has it."""
    printer = "prusa-mk3s" if prusaslicer is prusa.OLD else "generic"
    folder = built(printer=printer, style="inlay", sample=True)
    paths = prusaslicer.sliced(folder / "plates/sample.3mf", **prusaslicer.preset(*MMU2S))
    assert reserved(folder).covers(tower_of(paths))


def test_the_towers_space_follows_the_layer_height(copied, tmp_path, prusaslicer):
    folder = copied(bed="250x210", style="inlay", sample=True, thickness=1, layer_height=0.05)
    config = prusaslicer.write_config(tmp_path / "c.ini", **prusaslicer.preset(*MMU2S))
    paths, _ = through_slice(folder, prusaslicer, "--config", config)
    _, front, _, back = tower_of(paths).bounds
    assert back - front > 53  # more than the space at 0.15 mm, brim and all
    assert reserved(folder).covers(tower_of(paths))
    assert shapely.box(0, 0, 250, 210).covers(prusa.plastic(paths.lines).union(tower_of(paths)))


@pytest.mark.slicer
def test_a_skirt_that_would_leave_the_bed_is_left_out(copied):
    folder = copied(printer="prusa-mini", size=26, margin=0, gap=50, values="1:3", players="red")
    paths, said = through_slice(folder, prusa.OLD)
    laid = [line for line in paths.all_lines if line.kind != "Custom"]
    assert shapely.box(0, 0, 180, 180).covers(prusa.plastic(laid))
    assert "skirt or brim that reaches off the bed, so that is left out" in said
    assert "turn off the skirt" in (folder / "PRINT.md").read_text()


def test_the_new_colour_is_never_primed_on_the_bare_face(copied, prusaslicer):
    folder = copied(printer="prusa-mk3s", rim=False, values="1:1,3:1")
    through_slice(folder, prusaslicer)
    for name in ("black", "white"):
        before, after = (folder / f"gcode/{name}.gcode").read_text().split("\nM600\n")
        spot = shapely.Point(*map(float, re.findall(r"G1 X(\S+) Y(\S+)", before)[-1]))
        tiles = trimesh.load_mesh(folder / f"plates/{name}.stl")
        assert after.startswith("G1 E0.")
        assert not section(tiles, 3).difference(section(tiles, 4.05)).intersects(spot)


def top_of_body(paths):
    return prusa.plastic([line for line in paths.lines if line.z == 3.95]).area


def test_a_vase_preset_still_gives_a_solid_face(copied, tmp_path, prusaslicer):
    folder = copied(sample=True)
    config = prusaslicer.write_config(tmp_path / "vase.ini", **VASE)
    assert top_of_body(through_slice(folder, prusaslicer, "--config", config)[0]) > 385
    # A user who opens the plate turns the mode off, as the card says, and the rest stays behind.
    assert "Spiral vase" in (folder / "PRINT.md").read_text()
    left_behind = VASE | {"spiral_vase": 0}
    assert top_of_body(prusaslicer.sliced(folder / "plates/sample.3mf", **left_behind)) > 385
    assert top_of_body(prusaslicer.sliced(folder / "plates/sample.stl", **left_behind)) < 100


@pytest.mark.slicer
def test_a_deep_inlay_may_have_infill_beside_its_marks(copied):
    folder = copied(printer="prusa-xl", style="inlay", sample=True, mark_layers=9, draft=True)
    paths, _ = through_slice(folder, prusa.NEW)
    assert top_of_body(paths) < 300


def test_wiping_into_objects_is_overridden(built, prusaslicer):
    folder = built(printer="prusa-mk3s", style="inlay", sample=True)
    presets = prusaslicer.preset(*MMU2S) | {"wipe_into_objects": 1, "wipe_into_infill": 1}
    paths = prusaslicer.sliced(folder / "plates/sample.3mf", **presets)
    marks = section(trimesh.load_mesh(folder / "plates/sample-marks.stl"), 4.05)
    second = prusa.plastic([line for line in paths.lines if line.tool == 1])
    assert second.symmetric_difference(marks).area < 0.06 * marks.area


@pytest.mark.slicer
@pytest.mark.parametrize(
    "presets",
    [
        prusa.MK3S,
        (
            "printer:Original Prusa MK4S 0.4 nozzle",
            "print:0.20mm SPEED @MK4S 0.4",
            "filament:Prusament PLA @MK4S",
        ),
    ],
    ids=["MK3S", "MK4S"],
)
def test_a_plate_is_never_slower_than_with_the_stock_preset(built, presets):
    four = {"layer_height": 0.15, "first_layer_height": 0.2, "fill_density": "15%"}
    stock = prusa.NEW.preset(*presets) | four | {"support_material": 0, "binary_gcode": 0}
    ours, theirs = (
        prusa.NEW.sliced(built() / f"plates/black.{kind}", base=(), **stock)
        for kind in ("3mf", "stl")
    )
    assert ours.seconds <= 1.02 * theirs.seconds
    fed = [sum(line.filament for line in own.lines) for own in (ours, theirs)]
    assert fed[0] <= 1.02 * fed[1]


@pytest.mark.slicer
@pytest.mark.parametrize(
    "spoiler",
    [
        {"xy_size_compensation": -0.3},
        {"min_feature_size": "300%"},
        {"slice_closing_radius": 2},
        {"slicing_mode": "close_holes"},
    ],
    ids=str,
)
def test_a_setting_that_spoils_the_marks_is_overridden(built, spoiler):
    folder = built(sample=True, values="8:1")
    marks = section(trimesh.load_mesh(folder / "plates/sample.stl"), 4.05)

    def wrong_share(kind):
        four = {"layer_height": 0.15, "first_layer_height": 0.2}
        paths = prusa.NEW.sliced(folder / f"plates/sample.{kind}", **four, **spoiler)
        top = prusa.plastic([line for line in paths.lines if line.z > 4])
        return top.symmetric_difference(marks).area / marks.area

    assert wrong_share("3mf") < 0.08 < wrong_share("stl")


def test_a_draft_keeps_the_settings_and_the_shape_in_less_time(built, prusaslicer):
    standard, draft = built(), built(draft=True)
    slow, quick = (prusaslicer.sliced(own / "plates/black.3mf") for own in (standard, draft))
    assert quick.minutes <= 0.95 * slow.minutes
    assert (draft / "plates/black.stl").read_bytes() == (standard / "plates/black.stl").read_bytes()
    assert (quick.heights, quick.changes, quick.has_support) == (slow.heights, 1, False)
    assert top_of_body(quick) == pytest.approx(top_of_body(slow), rel=0.01)
    for folder, paths in ((standard, slow), (draft, quick)):
        assert_grams_are_near(folder, paths)
        total = float(re.search(r"total filament used \[g\] = (.*)", paths.text)[1])
        assert sum(manifest_of(folder)["plates"][0]["grams"].values()) == pytest.approx(
            total, rel=0.1
        )


@pytest.mark.parametrize(
    "changes",
    [
        {"size": 12, "thickness": 2},
        {"size": 40, "thickness": 10, "mark_layers": 10, "marks": "pips", "values": "2:1"},
        {"style": "cutout", "mark_layers": 3},
        {"layer_height": 0.3, "infill": 40},
    ],
    ids=str,
)
def test_the_grams_hold_for_other_tiles(built, prusaslicer, changes):
    folder = built(**SMALL | changes)
    assert_grams_are_near(folder, prusaslicer.sliced(folder / "plates/red.3mf"))


@pytest.mark.slicer
def test_a_config_of_another_model_than_the_one_asked_for_is_refused(copied, tmp_path):
    config = prusa.write_config(tmp_path / "mk3s.ini")
    run = cli("slice", copied(sample=True), "--printer", "prusa-mini", "--config", config)
    assert (run.returncode, "is for the model 'MK3S'" in run.stderr) == (2, True)


@pytest.mark.slicer
@pytest.mark.parametrize("next_run", ["slice", "build"])
def test_what_a_killed_run_leaves_is_cleared(copied, tmp_path, next_run):
    folder = copied(sample=True)
    (tmp_path / "slicer").write_text(
        f"#!{sys.executable}\nimport os, sys\nopen(sys.argv[-2], 'w')\nos.kill(os.getppid(), 9)"
    )
    (tmp_path / "slicer").chmod(0o755)
    command = [sys.executable, "-m", "tentiles", "slice", folder]
    command += ["--config", prusa.write_config(tmp_path / "c.ini")]
    killed = subprocess.run([*command, "--prusa-slicer", tmp_path / "slicer"], capture_output=True)
    assert killed.returncode == -signal.SIGKILL
    assert list(folder.glob(".tentiles-slice-*/*.gcode"))
    if next_run == "slice":
        subprocess.run(command, check=True, capture_output=True)
    else:
        tentiles.build(tentiles.Design(sample=True), folder)
    assert not list(folder.glob(".*"))


@pytest.mark.slicer
@pytest.mark.parametrize("spoiled", [1, 9])
def test_a_move_to_infinity_is_sliced_again_and_never_kept(copied, monkeypatch, spoiled):
    real = Program.slice
    runs = []

    def now_and_then(*arguments):
        runs.append(real(*arguments))
        return runs[-1].replace(b"\nG1 X", b"\nG1 X-inf Y1\nG1 X", int(len(runs) <= spoiled))

    monkeypatch.setattr(Program, "slice", now_and_then)
    folder = copied(printer="prusa-mk3s", sample=True)
    program = Program(prusa.NEW.path, timeout=600)
    if spoiled == 1:
        assert "sliced again" in str(slice_folder(folder, program).notices)
        assert "X-inf" not in (folder / "gcode/sample.gcode").read_text()
    else:
        with pytest.raises(TentilesError, match="move to nowhere"):
            slice_folder(folder, program)
        assert not (folder / "gcode").exists()
