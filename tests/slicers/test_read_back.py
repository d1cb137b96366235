"""Each check of `slice`, fed real G-code that has been given just that one fault."""

import re
import sys
from dataclasses import replace
from functools import cache

import prusa
import pytest
from support import cli, plan_of, snapshot

from tentiles import Design
from tentiles.geometry.area import Area
from tentiles.slicers.toolpaths.gcode import parse
from tentiles.slicers.toolpaths.job import Job
from tentiles.slicers.toolpaths.read_back import ReadBack

PAIR = {"printer": "prusa-mk3s", "values": "1:1,2:1", "marks": "pips", "players": "red"}
MMU = ("printer:Original Prusa i3 MK3S & MK3S+ MMU3", *prusa.MK3S[1:])


@cache
def middles():
    """Each tile's X, by its name. The two stand side by side at Y 105."""
    [plate] = plan_of(Design().replace(**PAIR)).plates
    assert {placement.y for placement in plate.placements} == {105}
    return {placement.piece.name: placement.x for placement in plate.placements}


@pytest.fixture(scope="module")
def good(built):
    @cache
    def gcode_of(style):
        presets = prusa.NEW.preset(*MMU) if style == "inlay" else {}
        return prusa.NEW.sliced(built(**PAIR, style=style) / "plates/red.3mf", **presets).text

    return gcode_of


def defect_in(text, style="raised", **bed_changes):
    plan = plan_of(Design().replace(**PAIR, style=style))
    printer = plan.kit.settings.printer
    printer = replace(printer, bed=replace(printer.bed, **bed_changes))
    fault = ReadBack().first_fault(Job(plan.plates[0], parse(text.encode()), printer))
    return fault and fault.cause


def edited(text, edit):
    """`edit` gets each move's line, its layer, its feature and its end, and gives a line."""
    lines = []
    z = 0
    kind = "Custom"
    for line in text.splitlines():
        if line.startswith(";Z:"):
            z = float(line[3:])
        if line.startswith(";TYPE:"):
            kind = line[6:]
        move = re.match(r"G1 X(\S+) Y(\S+)", line)
        lines.append(edit(line, z, kind, float(move[1]), float(move[2])) if move else line)
    return "\n".join(lines)


def dry(line):
    return re.sub(r" E\S+", "", line)


def moved(line, x, y):
    return re.sub(r"X\S+ Y\S+", f"X{x:.3f} Y{y:.3f}", line)


def without_a_pip(line, z, kind, x, y):
    is_upper_pip = z > 4 and 1 < x - middles()["tile 2"] < 7 and 1 < y - 105 < 7
    return dry(line) if is_upper_pip else line


def without_the_face(line, z, kind, x, y):
    return dry(line) if z == 3.95 and "infill" in kind else line


def with_the_two_turned(when):
    def edit(line, z, kind, x, y):
        two = middles()["tile 2"]
        is_on_two = abs(x - two) < 11 and abs(y - 105) < 11 and "Skirt" not in kind
        return moved(line, two - (y - 105), 105 + x - two) if is_on_two and when(z) else line

    return edit


def with_the_back_turned(line, z, kind, x, y):
    """Only its infill, so the seam stays."""
    two = middles()["tile 2"]
    is_inside = abs(x - two) < 8.9 and abs(y - 105) < 8.75
    return moved(line, 2 * two - x, y) if z == 0.2 and is_inside else line


def shifted_feature(text, feature, by_x, by_y):
    """With the first layer's strokes of a feature laid again, somewhere else."""
    added = [f";TYPE:{feature}"]
    for line in prusa.Toolpaths(text).all_lines:
        if line.kind == feature and line.z == 0.2:
            (x0, y0), (x1, y1) = line.points
            feed = f"{line.filament:.5f}"
            added += [f"G1 X{x0 + by_x} Y{y0 + by_y}", f"G1 X{x1 + by_x} Y{y1 + by_y} E{feed}"]
    return text.replace(";Z:0.35\n", "\n".join(added) + "\n;Z:0.35\n", 1)


@pytest.mark.slicer
@pytest.mark.parametrize("style", ["raised", "cutout", "inlay"])
def test_good_gcode_has_no_fault(good, style):
    assert defect_in(good(style), style) is None


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("style", "edit", "said"),
    [
        ("raised", without_a_pip, "leaves out a white part of the marks of tile 2"),
        ("inlay", without_a_pip, "leaves out a white part of the marks of tile 2"),
        ("raised", without_the_face, "leaves the top of tile 1 open"),
        ("inlay", without_the_face, "leaves the top of tile 1 open"),
        ("raised", with_the_two_turned(lambda z: 1 < z < 3), "tile 2 and tile 1 different seams"),
        ("raised", with_the_back_turned, "tile 2 and tile 1 different lines on their backs"),
        ("raised", with_the_two_turned(lambda z: z > 4), "lays white on tile 2 where the preview"),
        ("cutout", with_the_two_turned(lambda z: z > 4), "lays red on tile 2 where the preview"),
    ],
)
def test_a_fault_in_the_strokes(good, style, edit, said):
    assert said in defect_in(edited(good(style), edit), style)


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("style", "feature", "shift", "said"),
    [
        ("raised", "Skirt/Brim", (-110, 0), "skirt or brim that reaches off the bed"),
        ("inlay", "Wipe tower", (0, 80), "wipe tower that reaches off the bed"),
        ("inlay", "Skirt/Brim", (0, -12), "skirt or brim that runs into the wipe tower"),
        ("raised", "Skirt/Brim", (0, 8), "skirt or brim that runs into tile"),
        ("raised", "Solid infill", (0, 40), "prints something where the plate has no piece"),
    ],
)
def test_plastic_in_the_wrong_place(good, style, feature, shift, said):
    assert said in defect_in(shifted_feature(good(style), feature, *shift), style)


@pytest.mark.slicer
def test_a_tower_in_a_tile_names_that_tile(good):
    nearest = max(middles(), key=middles().get)
    gcode = shifted_feature(good("inlay"), "Wipe tower", -30, -20)
    assert f"wipe tower that runs into {nearest}" in defect_in(gcode, "inlay")


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("style", "area", "said"),
    [
        ("raised", Area(110, 100, 112, 102), "a piece that stands in an excluded area"),
        ("raised", Area(120, 116, 122, 125), "a skirt or brim that stands in an excluded area"),
        ("inlay", Area(200, 130, 202, 132), "a wipe tower that stands in an excluded area"),
    ],
)
def test_plastic_in_an_excluded_area(good, style, area, said):
    assert said in defect_in(good(style), style, excluded=(area,))


@pytest.mark.slicer
def test_the_makers_purge_line_may_lie_off_the_bed(good):
    lines = prusa.Toolpaths(good("raised")).all_lines
    assert min(y for line in lines for _, y in line.points) < 0
    assert defect_in(good("raised")) is None


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("style", "old", "new", "said"),
    [
        ("raised", "\nM600\n", "\n", "has 0 filament changes"),
        ("raised", ";Z:2\n", ";Z:2\nM600\n", "has 2 filament changes"),
        ("raised", ";Z:2\n", ";Z:2\nM601\n", "also stops with 'M601' above 1.85 mm"),
        ("raised", ";Z:2\n", ";Z:2\nm00 ; wait\n", "also stops with 'M0' above 1.85 mm"),
        ("raised", "\nM600\n", "\nM600\nM0\n", "also stops with 'M0' above 3.95 mm"),
        ("inlay", ";Z:2\n", ";Z:2\n@pause\n", "also stops with '@PAUSE'"),
        ("raised", "\nM600\n", "\nM600\nG1 E-2\n", "pulls the filament back by 1."),
        ("raised", ";Z:2\n", ";Z:2\nG1 X400 Y400\n", "moves off the bed, to X400 Y400"),
        ("raised", ";Z:2\n", ";Z:2\nG1 Z1\nG1 Z2\n", "drives the nozzle into tile"),
        ("raised", ";Z:4.1\n", ";Z:4.1\nG92 Z-1.05\n", "lays plastic at 9."),
        ("raised", "\nG21 ", "\nG1 X5 Y105\nG1 X240 E20\nG21 ", "draws a purge line through tile"),
        ("raised", ";TYPE:Internal infill", ";TYPE:Support material", "has support"),
        ("raised", ";Z:2\n", ";Z:2\nT1\n", "uses a second tool"),
        ("inlay", ";Z:2\n", ";Z:2\nT1\n", "uses the second tool on the body"),
        ("inlay", "\nT1\n", "\nT0\n", "never uses the second tool"),
    ],
)
def test_a_fault_in_the_commands(good, style, old, new, said):
    assert said in defect_in(good(style).replace(old, new), style)


@pytest.mark.slicer
def test_missing_layers_are_missed_whatever_the_comments_say(good):
    gcode = edited(good("raised"), lambda line, z, *_: dry(line) if 2 <= z <= 2.3 else line)
    assert defect_in(gcode).startswith("lacks layer 13 of tile")


@pytest.mark.slicer
@pytest.mark.parametrize(("rise", "said"), [(5, "at 9.1 mm on tile"), (-0.05, "lacks layer 27")])
def test_marks_at_another_height(good, rise, said):
    body, marks = good("raised").split(";Z:4.1\n")
    marks = re.sub(r"(?m)(?<= Z)[\d.]+", lambda z: f"{float(z[0]) + rise:.3f}", marks)
    assert said in defect_in(f"{body};Z:4.1\n{marks}")


@pytest.mark.slicer
def test_starved_marks_are_missed_whatever_width_the_comments_give(good):
    def starved(line, z, *_):
        return re.sub(r" E[\d.]+", " E.00001", line) if z > 4 else line

    assert "leaves out a white part" in defect_in(edited(good("raised"), starved))


@pytest.mark.slicer
def test_the_comments_on_heights_and_widths_prove_nothing(good):
    assert defect_in(re.sub(r";(Z|WIDTH|HEIGHT):.*", r";\1:77", good("raised"))) is None


@pytest.mark.slicer
def test_priming_on_the_face(good):
    before, after = good("raised").split("\nM600\n")
    start = re.findall(r"G1 X\S+ Y\S+", before)[-1]

    def primed_at(x):
        return defect_in(f"{before}\nG1 X{x} Y105\nM600\nG1 E0.4\n{start}\n{after}")

    left = min(middles().values())
    assert primed_at(left + 5) == "primes the new colour on the bare face of a piece"
    assert primed_at(left - 12) is None


def test_arcs_are_followed():
    gcode = parse(b"M83\nG1 X10 Y0\n;TYPE:Perimeter\nG3 X-10 Y0 I-10 J0 E1\nG2 X10 Y0 I10 J0 E1")
    heights = gcode.moves.ends[:, 1, 1]
    assert (min(heights), max(heights)) == pytest.approx((0, 10), abs=0.05)


def sliced_by_a_stand_in(folder, tmp_path, gcode):
    """With a program that writes this G-code, whatever it is asked."""
    (tmp_path / "given.gcode").write_text(gcode)
    script = f"import shutil, sys\nshutil.copy({str(tmp_path / 'given.gcode')!r}, sys.argv[-2])"
    (tmp_path / "slicer").write_text(f"#!{sys.executable}\n{script}")
    (tmp_path / "slicer").chmod(0o755)
    config = prusa.NEW.write_config(tmp_path / "mine.ini")
    return cli("slice", folder, "--prusa-slicer", tmp_path / "slicer", "--config", config)


@pytest.mark.slicer
@pytest.mark.parametrize(("release", "is_warned"), [("2.9.2", False), ("3.0.0-alpha1", True)])
def test_an_unknown_major_release_gets_a_warning(good, copied, tmp_path, release, is_warned):
    gcode = re.sub(r"(generated by PrusaSlicer) \S+", rf"\1 {release}", good("raised"))
    run = sliced_by_a_stand_in(copied(**PAIR), tmp_path, gcode)
    assert run.returncode == 0
    assert ("has only been run with PrusaSlicer 2.5 and 2.9" in run.stderr) == is_warned


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("old", "new"), [("printer_model = MK3S", "printer_model = COREONE"), ("250x210,", "250x220,")]
)
def test_gcode_for_another_printer_is_refused(good, copied, tmp_path, old, new):
    folder = copied(**PAIR)
    before = snapshot(folder)
    run = sliced_by_a_stand_in(folder, tmp_path, good("raised").replace(old, new))
    assert (run.returncode, snapshot(folder)) == (1, before)
    assert "is for another printer than the one asked for" in run.stderr
