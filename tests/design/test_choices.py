"""Styles, marks, sets and beds, alone and together."""

from xml.etree import ElementTree

import prusa
import pytest
import shapely
import trimesh
from markdown_it import MarkdownIt
from shapely import affinity
from support import bodies, manifest_of, mark, marks_by_value, members, rules, section, strict_model

import tentiles
from tentiles import Design, DesignError, Player


@pytest.mark.slicer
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


@pytest.mark.slicer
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
    assert "layer 18 (5.15 to 5.45 mm)" in (folder / "PRINT.md").read_text()


@pytest.mark.parametrize(("kind", "most"), [("strokes", 10), ("pips", 9), ("pips", 12)])
def test_strokes_and_pips_count_the_value_from_both_sides(kind, most):
    values = ",".join(f"{value}:1" for value in range(1, most + 1))
    for value, ink in marks_by_value(Design().replace(marks=kind, values=values, size=30)).items():
        assert len(ink.geoms) == value
        assert ink.hausdorff_distance(affinity.rotate(ink, 180, origin=(0, 0))) < 0.03


@pytest.mark.system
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
    assert [len(own) for own in tiles] == [5, 5, 5]
    assert [plate["copies"] for plate in plates] == [1, 1, 1]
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
    assert "2 tiles for ../&lt;b&gt;&amp;&quot;x'|[a](b) `#` ü, 20 x 20" in page
    assert f"2 tiles for {name}, 20 x 20" in result.summary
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
