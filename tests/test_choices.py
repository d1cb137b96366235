"""Styles, marks, sets and beds, alone and together."""

import tempfile
from pathlib import Path
from xml.etree import ElementTree

import prusa
import pytest
import shapely
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from shapely import affinity
from support import (
    ROOT,
    bodies,
    font_file,
    manifest_of,
    mark,
    marks_by_value,
    members,
    rules,
    section,
    strict_model,
)

import tentiles
from tentiles import Design, DesignError, Player
from tentiles.design.parameters import PARAMETERS
from tentiles.printers.listed import PRINTERS


def test_cutout_covers_the_face_and_swaps_the_spools(built):
    folder = built(style="cutout", sample=True)
    assert manifest_of(folder)["plates"][0]["spools"] == ["white", "black"]
    paths = prusa.sliced(folder / "plates/sample.3mf")
    top = affinity.translate(prusa.plastic(paths.after_change), -90, -90)
    numeral = marks_by_value(Design())[3]
    assert (paths.changes, {line.z for line in paths.after_change}) == (1, {4.1})
    assert top.area > 250
    assert top.intersection(numeral).area < 0.05 * numeral.area


def test_inlay_is_flush(built):
    folder = built(style="inlay", mark_layers=3)
    body, marks = (
        trimesh.load_mesh(folder / f"tiles/black-2{suffix}.stl") for suffix in ("", "-marks")
    )
    assert body.bounds[1, 2] == marks.bounds[1, 2]
    assert marks.extents[2] == pytest.approx(0.45, abs=1e-4)
    assert section(body, 4.2).area + section(marks, 4.2).area == pytest.approx(
        section(body, 2).area, rel=1e-4
    )
    assert rules(folder) == set()


def test_other_print_settings_move_the_geometry_the_change_and_the_profile(built):
    folder = built(
        sample=True,
        nozzle=0.6,
        layer_height=0.3,
        first_layer=0.35,
        mark_layers=3,
        thickness=5,
        infill=100,
    )
    paths = prusa.sliced(
        folder / "plates/sample.3mf", [folder / "profiles/prusaslicer.ini"], extrusion_width=0.65
    )
    assert sorted({line.z for line in paths.after_change}) == [5.45, 5.75, 6.05]
    assert (paths.heights[0], paths.steps, paths.heights.index(5.45) + 1) == (0.35, {0.3}, 18)
    assert "layer 18, 5.15 to 5.45 mm" in (folder / "PRINT.md").read_text()


@pytest.mark.parametrize(("kind", "most"), [("strokes", 10), ("pips", 9), ("pips", 12)])
def test_strokes_and_pips_count_the_value_from_both_sides(kind, most):
    values = ",".join(f"{value}:1" for value in range(1, most + 1))
    for value, ink in marks_by_value(Design().replace(marks=kind, values=values, size=30)).items():
        assert len(ink.geoms) == value
        assert ink.hausdorff_distance(affinity.rotate(ink, 180, origin=(0, 0))) < 0.03


@pytest.mark.parametrize(("one", "other"), [(6, 9), (68, 89)])
def test_a_number_cannot_be_taken_for_another_upside_down(one, other):
    marks = marks_by_value(Design().replace(values=f"{one}:1,{other}:1", font="DejaVu Sans"))
    turned = affinity.rotate(marks[other], 180, origin=(0, 0))
    assert marks[one].symmetric_difference(turned).area > 0.4 * marks[one].area


def test_details_scale_with_the_tile(built):
    small, large = (
        trimesh.load_mesh(built(size=size, sample=True) / "plates/sample.stl") for size in (30, 60)
    )
    for z in (2, 4):
        assert section(large, z).area == pytest.approx(4 * section(small, z).area, rel=0.01)
    assert mark(large).area == pytest.approx(4 * mark(small).area, rel=0.01)


def test_mark_size_is_the_height_of_the_tallest_mark():
    heights = [
        ink.bounds[3] - ink.bounds[1]
        for ink in marks_by_value(Design(mark_size=8, thicken=0.2)).values()
    ]
    assert max(heights) == pytest.approx(8, abs=0.02)


def test_tiles_spill_over_with_their_margin_and_gap(built):
    folder = built(bed="100x80", margin=8, gap=4, players="red")
    plates = manifest_of(folder)["plates"]
    tiles = [bodies(folder / f"plates/{plate['name']}.stl") for plate in plates]
    assert [len(own) for own in tiles] == [6, 6, 3]
    for own in tiles:
        boxes = [shapely.box(*tile.bounds[:, :2].ravel()) for tile in own]
        assert shapely.box(8, 8, 92, 72).covers(shapely.union_all(boxes))
        assert min(a.distance(b) for a in boxes for b in boxes if a is not b) >= 3.999


@pytest.mark.parametrize("slicer", ["prusa", "orca", "cura"])
def test_a_name_stays_text_in_every_file(tmp_path, slicer):
    name = "../<b>&\"x'|[a](b) `#` ü"
    design = Design().replace(
        players=[Player("red", name=name)], values='1:1:<&",2:1:../', slicer=slicer
    )
    result = tentiles.build(design, tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert tmp_path / "out/plates/b_x_a_b_ü.3mf" in result.files
    for path in (tmp_path / "out").rglob("*.3mf"):
        strict_model(path)
        assert all(
            len(ElementTree.fromstring(data))
            for n, data in members(path).items()
            if not n.endswith(".png")
        )
    page = MarkdownIt().enable("table").render((tmp_path / "out/PRINT.md").read_text())
    assert "<td>2 tiles for ../&lt;b&gt;&amp;&quot;x'|[a](b) `#` ü</td>" in page
    assert manifest_of(tmp_path / "out")["plates"][0]["player"] == name
    assert tentiles.load_design(tmp_path / "out/design.toml") == design


@pytest.mark.parametrize(
    "changes",
    [{"players": "a\nb=red"}, {"players": "..=red"}, {"values": "1:1:a\nb"}, {"title": "\x1b[2J"}],
)
def test_text_that_cannot_stay_text_is_refused(changes):
    with pytest.raises(DesignError) as refusal:
        Design().replace(**changes)
    assert str(refusal.value).isprintable()


def lengths(usual, name):
    """Mostly usual values, so that most designs build, and some from the whole allowed range."""
    kind = PARAMETERS[name].kind
    return st.sampled_from([usual] * 5 + [(kind.low, kind.high)]).flatmap(
        lambda ends: st.floats(*ends)
    )


VALUES = st.dictionaries(
    st.integers(1, 10) | st.integers(0, 12), st.integers(1, 6), min_size=1, max_size=3
)
SPACE = {
    "size": lengths((10, 45), "size"),
    "thickness": lengths((1, 8), "thickness"),
    "corner_radius": lengths((0, 4), "corner_radius"),
    "chamfer": lengths((0, 0.9), "chamfer"),
    "rim": st.booleans(),
    "style": st.sampled_from(["raised", "cutout", "inlay"]),
    "marks": st.sampled_from(["numerals", "strokes", "pips"]),
    "mark_size": lengths((5, 9), "mark_size"),
    "mark_layers": st.integers(1, 20),
    "font": st.sampled_from(
        ["Lato", "Vollkorn", "DejaVu Serif", "Inter", font_file("wqy-microhei.ttc")]
    ),
    "weight": st.sampled_from([400, 700, 400, 700, 100]),
    "font_index": st.sampled_from([None, None, None, 1]),
    "thicken": lengths((0, 0.3), "thicken"),
    "players": st.sampled_from(["red", "Ann=#123/gold,white", "red,green,blue"]),
    "printer": st.sampled_from(list(PRINTERS)),
    "slicer": st.sampled_from(["prusa", "orca", "bambu", "cura"]),
    "bed": st.tuples(st.floats(90, 400), st.floats(90, 400)),
    "max_height": lengths((30, 300), "max_height"),
    "excluded": st.sampled_from(["0-30x0-30", "80-100x80-100;0-200x0-9"]),
    "change_gcode": st.sampled_from(["M0", "M400\nPAUSE"]),
    "multi_material": st.booleans(),
    "nozzle": lengths((0.3, 0.8), "nozzle"),
    "layer_height": lengths((0.04, 0.3), "layer_height"),
    "first_layer": lengths((0.05, 0.35), "first_layer"),
    "infill": st.integers(5, 100),
    "draft": st.booleans(),
    "one_job": st.booleans(),
    "margin": lengths((0, 15), "margin"),
    "gap": lengths((1, 10), "gap"),
    "box": st.booleans(),
    "clearance": st.floats(0.1, 0.8),
    "title": st.sampled_from(["Zehn", "10", "A & B"]),
    "language": st.sampled_from(["de", "fr", "es"]),
    "large_print": st.booleans(),
    "fallback_font": st.just("DejaVu Sans"),
    "icons": st.just({1: str(ROOT / "examples/animals/cat.svg")}),
    "corner_value": st.booleans(),
    "face_down": st.booleans(),
    "back": st.sampled_from([None, "X", "Oma", str(ROOT / "examples/animals/fish.svg")]),
    "magnet": st.none() | st.tuples(st.floats(2, 16), st.floats(0.5, 3)),
    "only": st.sampled_from([None, None, "red-1", "black-1,white-1,black-1"]),
    "paper": st.sampled_from(["a4", "letter"]),
    "game": st.sampled_from(["ten", "ten", "ten", "solitaire"]),
    "counters": st.integers(1, 60),
    "counter_size": st.floats(12, 25),
    "counter_thickness": st.floats(1.2, 4),
    "format": st.sampled_from(["stl", "3mf", "step"]),
    "sample": st.booleans(),
}


def builds_right(changes, folder):
    """False for a clear refusal. Anything else but a right build fails."""
    try:
        design = Design().replace(**changes)
        tentiles.build(design, folder, cache=False)
    except DesignError as refusal:
        assert refusal.field in PARAMETERS, (
            refusal
        )  # so not a failure of the kernel or of a mesh's check
        assert (
            "Use " in str(refusal)
            or "Give " in str(refusal)
            or "Leave " in str(refusal)
            or "Make " in str(refusal)
        )
        assert not folder.exists()
        return False
    report = tentiles.validate(folder, ignore=["thin-feature"])
    assert not any(file.findings for file in report.files), str(report)
    plate = manifest_of(folder)["plates"][0]
    piece = bodies(folder / f"plates/{plate['name']}.stl")[0]
    is_tile = design.game == "ten"
    assert piece.is_volume
    assert piece.extents[:2] == pytest.approx(
        [design.size if is_tile else design.counter_size] * 2, abs=0.05
    )
    if is_tile:
        body = design.first_layer + (plate["change_layer"] - 2) * design.layer_height
        assert (
            abs(body - design.thickness) <= design.layer_height / 2 + 1e-3
            or plate["change_layer"] == 3
        )
        assert section(piece, body - 1e-3).area > 0.85 * design.size**2
        assert (
            section(piece, body + design.layer_height / 2).area
            < section(piece, body - 1e-3).area - 0.1
        )
        top = body + design.mark_layers * design.layer_height * (
            not design.multi_material or design.style == "inlay"
        )
        assert piece.extents[2] == pytest.approx(top, abs=0.004)
    return True


def test_any_design_builds_right_or_is_refused_clearly():
    outcomes = []

    @settings(max_examples=70)
    @given(st.fixed_dictionaries({"values": VALUES}, optional=SPACE))
    def check(changes):
        with tempfile.TemporaryDirectory() as folder:
            outcomes.append(builds_right(changes, Path(folder, "out")))

    check()
    assert {*SPACE, "values"} == PARAMETERS.keys()
    assert 0.25 < sum(outcomes) / len(outcomes) < 1
