"""The default set, through the real PrusaSlicer and lib3mf."""

import hashlib
import io
from collections import Counter

import numpy as np
import prusa
import pytest
import shapely
import trimesh
from font_sweep import freetype_ink, likeness
from PIL import Image
from support import bodies, each, manifest_of, mark, members, section, solid, strict_model

from tentiles.ink.fonts.installed import default_font_file

HOSTILE = {"layer_height": 0.2, "fill_density": "40%", "support_material": 1}


def assert_only_marks_follow_the_change(paths, stl, z=4.0):
    marks = section(trimesh.load_mesh(stl), z)
    after = prusa.plastic(paths.after_change)
    assert paths.changes == 1
    assert after.difference(marks.buffer(0.15)).area < 0.001 * marks.area
    assert after.intersection(marks).area > 0.95 * marks.area
    last_of_body = max(line.z for line in paths.lines if not line.changes)
    assert last_of_body < min(line.z for line in paths.after_change)
    assert (
        prusa.plastic([line for line in paths.lines if line.z == last_of_body]).area
        > 2 * marks.area
    )


def test_a_plate_slices_with_stock_presets(built, prusaslicer):
    plate = "black" if prusaslicer is prusa.OLD else "white"
    paths = prusaslicer.sliced(built() / f"plates/{plate}.3mf")
    assert (paths.heights[0], paths.steps, len(paths.heights)) == (0.2, {0.15}, 27)
    assert not paths.has_support
    assert {line.z for line in paths.after_change} == {4.1}
    assert_only_marks_follow_the_change(paths, built() / f"plates/{plate}.stl")
    assert 90 < paths.minutes <= 112


def test_the_3mf_wins_over_the_selected_preset(built, prusaslicer):
    stock = prusaslicer.sliced(built() / "plates/black.3mf")
    paths = prusaslicer.sliced(built() / "plates/black.3mf", **HOSTILE)
    assert paths.steps == {0.15}
    assert paths.infill() == pytest.approx(stock.infill(), rel=0.02)
    assert paths.changes == 1
    # The same preset does get its way with the bare STL.
    bare = prusaslicer.sliced(built() / "plates/black.stl", **HOSTILE)
    assert bare.steps == {0.2}
    assert bare.infill() > 1.5 * stock.infill()


def test_support_stays_off_where_the_preset_would_add_it(built, prusaslicer):
    eager = HOSTILE | {"support_material_threshold": 89, "support_material_xy_spacing": 0}
    folder = built(sample=True, chamfer=1.9)
    assert prusaslicer.sliced(folder / "plates/sample.stl", **eager).has_support
    assert not prusaslicer.sliced(folder / "plates/sample.3mf", **eager).has_support
    assert not prusaslicer.sliced(
        folder / "plates/sample.stl", [folder / "profiles/prusaslicer.ini"], **eager
    ).has_support


@pytest.mark.parametrize("first", [0.15, 0.2, 0.24, 0.25, 0.275, 0.28, 0.3, 0.35])
def test_the_change_holds_for_any_first_layer(built, prusaslicer, first):
    folder = built(sample=True)
    paths = prusaslicer.sliced(folder / "plates/sample.3mf", first_layer_height=first, **HOSTILE)
    assert (paths.heights[0], paths.steps) == (first, {0.15})
    assert_only_marks_follow_the_change(paths, folder / "plates/sample.stl")


@pytest.mark.parametrize("plate", ["black", "white"])
def test_an_stl_plate_has_fifteen_closed_tiles_of_the_right_values(built, plate):
    tiles = bodies(built() / f"plates/{plate}.stl")
    inks = {digit: freetype_ink(default_font_file(700), digit, 700)[::4, ::4] for digit in "123"}
    seen = Counter(
        digit for tile in tiles for digit, ink in inks.items() if likeness(mark(tile), ink) > 0.9
    )
    assert (len(tiles), seen) == (15, {"1": 5, "2": 5, "3": 5})
    for tile in tiles:
        assert tile.is_volume
        assert tile.extents == pytest.approx([20, 20, 4.1], abs=0.003)
        assert tile.bounds[0, 2] == 0
        assert 0 <= tile.bounds.min() <= tile.bounds.max() <= 180


def test_an_stl_plate_gets_the_five_settings_from_the_profile(built, prusaslicer):
    wrong = HOSTILE | {"first_layer_height": 0.3, "nozzle_diameter": 0.6}
    paths = prusaslicer.sliced(
        built() / "plates/white.stl", [built() / "profiles/prusaslicer.ini"], **wrong
    )
    assert (paths.heights[0], paths.steps) == (0.2, {0.15})
    for line in (
        "nozzle_diameter = 0.4",
        "fill_density = 15%",
        "support_material = 0",
        "printer_model = MK3S",
    ):
        assert f"; {line}\n" in paths.text


def test_the_3mf_is_strictly_valid_named_welded_and_instanced(built):
    model = strict_model(built() / "plates/black.3mf")
    meshes = list(each(model.GetMeshObjects(), "GetCurrentMeshObject"))
    assert [mesh.GetName() for mesh in meshes] == ["tile 1", "tile 2", "tile 3"]
    assert all(mesh.IsManifoldAndOriented() for mesh in meshes)
    assert model.GetBuildItems().Count() == 15
    assert model.HasPackageThumbnailAttachment()
    inside = members(built() / "plates/black.3mf")
    assert Image.open(io.BytesIO(inside["Metadata/thumbnail.png"])).size == (256, 256)
    assert "Metadata/Slic3r_PE.config" not in inside  # it would replace the user's printer


def test_nothing_but_the_mark_tells_tiles_apart(built):
    tiles = [trimesh.load_mesh(built() / f"tiles/black-{value}.stl") for value in (1, 2, 3)]
    backs = [solid(tile).trim_by_plane((0, 0, -1), -3.95) for tile in tiles]
    for tile, back in zip(tiles, backs, strict=True):
        assert (back - backs[0]).volume() + (backs[0] - back).volume() < 1e-6
        assert section(tile, 4.1).convex_hull.area > 0.8 * 20**2  # face down, it lies on the rim
        assert section(tile, 0.001).bounds[2] - section(tile, 0.001).bounds[0] == pytest.approx(
            19, abs=0.01
        )
        assert np.reshape(mark(tile).bounds, (2, 2)).sum(axis=0) == pytest.approx([0, 0], abs=0.02)
        assert not shapely.contains_xy(
            section(tile, 2), *tile.bounds[0, :2] + 0.3
        )  # the corner is round


def test_a_spare_tile_carries_its_own_change(built, prusaslicer):
    assert_only_marks_follow_the_change(
        prusaslicer.sliced(built() / "tiles/white-2.3mf"), built() / "tiles/white-2.stl"
    )


def test_the_card_and_the_manifest_say_the_same(built):
    card, manifest = (built() / "PRINT.md").read_text(), manifest_of(built())
    assert "Load **black**, then **white** from layer 27 (3.95 to 4.1 mm)." in card
    assert "Load **white**, then **black** from layer 27 (3.95 to 4.1 mm)." in card
    assert "purge until the colour runs clean" in card
    assert "--mark-layers 3" in card
    assert manifest["version"] == 1
    plates = [
        (plate["spools"], plate["change_layer"], plate["change_z"]) for plate in manifest["plates"]
    ]
    assert plates == [(["black", "white"], 27, 4.1), (["white", "black"], 27, 4.1)]
    files = {
        path.relative_to(built()).as_posix(): path
        for path in built().rglob("*.*")
        if path.name != "manifest.json"
    }
    assert manifest["files"] == {
        name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()
    }


def test_the_preview_shows_each_plate_in_its_colours(built):
    image = Image.open(built(players="red/yellow,blue/lime", mark_layers=4) / "preview.png")
    halves = np.split(np.array(image).astype(int)[300:], 2, axis=1)

    def share(half, colour):
        return (np.abs(half - 255 * np.array(colour)).max(axis=2) < 110).mean()

    for body, marks in [((1, 0, 0), (1, 1, 0)), ((0, 0, 1), (0, 1, 0))]:
        shown = [share(half, body) > share(half, marks) > 0.005 for half in halves]
        assert sorted(shown) == [False, True]


def test_step_files_hold_the_solids(built):
    import cadquery

    folder = built(format="step,stl")
    shape = cadquery.importers.importStep(str(folder / "tiles/black-3.step")).val()
    assert len(shape.Solids()) == 1
    assert shape.Volume() == pytest.approx(
        trimesh.load_mesh(folder / "tiles/black-3.stl").volume, rel=1e-3
    )
    assert not list((folder / "tiles").glob("*.3mf"))
