"""Sunk backs, magnets' pockets, and tiles that are printed face down."""

import numpy as np
import prusa
import pytest
import shapely
import trimesh
from shapely import affinity
from support import bodies, cli, manifest_of, marks_by_value, plan_of, resign, rules, section

import tentiles
from tentiles import Design, DesignError
from tentiles.design.compiler import compile_design
from tentiles.errors import message_of
from tentiles.geometry.regions import extent, holes, islands
from tentiles.pieces.stack import Side

SET = {"values": "1:1,2:1,8:1", "players": "red"}
DOWN = {"style": "inlay", "face_down": True}
MMU = ("printer:Original Prusa i3 MK3S & MK3S+ MMU2S", *prusa.MK3S[1:])
PAGE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


def tile(folder, name="red-2.stl"):
    return trimesh.load_mesh(folder / "tiles" / name)


def from_behind(mesh, *, is_face_down):
    """The tile turned in the hand so that its back is up, with its top at z = 0."""
    mesh = mesh.copy()
    if not is_face_down:
        mesh.apply_transform(trimesh.transformations.rotation_matrix(np.pi, (0, 1, 0)))
    x, y, _ = mesh.bounds.mean(axis=0)
    return mesh.apply_translation((-x, -y, -mesh.bounds[1, 2]))


def sunk(mesh, depth):
    return shapely.union_all(holes(section(mesh, -depth)))


@pytest.mark.slow
@pytest.mark.parametrize("way", [{}, {"style": "cutout"}, DOWN], ids=["raised", "cutout", "down"])
@pytest.mark.parametrize("back", ["L", "l.svg"])
def test_a_back_reads_the_right_way_round(tmp_path, monkeypatch, way, back):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "l.svg").write_text(PAGE.format('<path d="M0 0h2v8h5v2H0z"/>'))
    folder = tentiles.build(Design().replace(**SET, **way, back=back)).folder
    mesh = from_behind(tile(folder), is_face_down=way is DOWN)
    letter = sunk(mesh, 0.4)
    assert extent(letter)[1] == pytest.approx(13, abs=0.03)
    assert letter.centroid.x < -1  # an L has its weight at the lower left
    assert letter.centroid.y < -1
    assert sunk(mesh, 0.55).is_empty
    assert (folder / "pictures/l.svg").exists() == (back == "l.svg")
    assert rules(folder) == set()


@pytest.mark.slow
@pytest.mark.parametrize("way", [{}, DOWN], ids=["up", "down"])
@pytest.mark.parametrize(("magnet", "clearance"), [((6, 2), 0.3), ((12, 1.5), 0.1)])
def test_a_pocket_takes_its_magnet_with_the_clearance(built, way, magnet, clearance):
    folder = built(**SET, **way, magnet=magnet, clearance=clearance)
    mesh = from_behind(tile(folder), is_face_down=way is DOWN)
    depth = magnet[1] + clearance
    for z in (0.01, depth - 0.01):
        width = 2 * sunk(mesh, z).exterior.distance(shapely.Point(0, 0))
        assert width == pytest.approx(magnet[0] + 2 * clearance, abs=0.02)
    assert sunk(mesh, depth + 0.16).is_empty
    assert rules(folder) == set()
    assert "Swallowed magnets" in (folder / "PRINT.md").read_text()


def by_tile(folder, lines):
    """The lines of each tile of the plate, about its centre."""
    for body in bodies(folder / "plates/red.stl"):
        centre = body.bounds.mean(axis=0)[:2]
        own = [line for line in lines if np.abs(line.points[0] - centre).max() < 10.5]
        paths = shapely.MultiLineString([line.points for line in own])
        yield affinity.translate(paths, *-centre)


@pytest.mark.parametrize(
    ("recess", "roof"),
    [({"back": "Oma"}, 0.65), ({"magnet": "10x3"}, 3.5)],
)
def test_a_recess_is_bridged_alike_on_every_value_and_asks_for_no_support(
    built, prusaslicer, recess, roof
):
    folder = built(**SET, **recess)
    paths = prusaslicer.sliced(folder / "plates/red.3mf")
    assert not paths.has_support
    hollow = sunk(from_behind(tile(folder), is_face_down=False), 0.3)
    hollow = hollow.difference(section(from_behind(tile(folder), is_face_down=False), -0.3))
    hollow = affinity.scale(hollow, -1, 1, origin=(0, 0))
    first = list(by_tile(folder, [line for line in paths.lines if line.z == 0.2]))
    roofs = list(by_tile(folder, [line for line in paths.lines if line.z == roof]))
    seen = [own.intersection(hollow) for own in roofs]
    assert not first[0].intersects(hollow)
    assert seen[0].buffer(0.3).intersection(hollow).area > 0.97 * hollow.area
    for usual, *others in (first, seen):
        assert len(others) == 2
        assert all(usual.hausdorff_distance(other) < 0.03 for other in others)


def back_of(design):
    drawn = compile_design(design).drawn["tile 1"]
    return drawn.body.pocket_region() if drawn.body.pocket else drawn.marks(Side.BACK)


def test_a_picture_is_made_small_enough_to_bridge(tmp_path):
    (tmp_path / "disc.svg").write_text(PAGE.format('<circle cx="5" cy="5" r="5"/>'))
    design = Design().replace(size=40, back=tmp_path / "disc.svg", sample=True)
    assert 13.5 < extent(back_of(design))[0] <= 15
    assert extent(back_of(design.replace(**DOWN)))[0] == pytest.approx(26, abs=0.03)
    assert rules(tentiles.build(design, tmp_path / "out").folder) == set()


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"back": "A", "magnet": "6x2"}, "Leave one of them out"),
        ({"magnet": "6x4"}, "Use --thickness 5"),
        ({"magnet": "6x4", **DOWN}, "Use --thickness 5"),
        ({"back": "A", "thickness": 1}, "Use --thickness 1.1"),
        ({"magnet": "20x2", "size": 30}, "at most 14.4 mm"),
        ({"magnet": "10x2", "size": 12}, "at most 8.4 mm"),
        ({"back": "Für Oma Käthe"}, "on the back .* Use .*--size"),
    ],
)
def test_a_back_that_cannot_print_is_refused_with_remedies_that_work(changes, said):
    with pytest.raises(DesignError, match=said) as refusal:
        back_of(Design().replace(**changes))
    assert message_of(refusal.value).remedies
    for edit in message_of(refusal.value).remedies:
        assert back_of(Design().replace(**changes | edit)).area > 10


@pytest.mark.parametrize(
    ("changes", "said"),
    [({"magnet": "6"}, "such as 6x2"), ({"back": "logo.png"}, "logo.png cannot be read")],
)
def test_a_wrong_back_is_refused(changes, said):
    with pytest.raises(DesignError, match=said):
        back_of(Design().replace(**changes))


def test_a_face_down_tile_has_its_marks_and_its_chamfer_on_the_bed(built):
    folder = built(**SET, **DOWN, mark_layers=2)
    body = tile(folder)
    marks = tile(folder, "red-2-marks.stl")
    assert marks.bounds[:, 2] == pytest.approx([0, 0.352], abs=1e-4)
    assert body.extents[2] == pytest.approx(4.252, abs=1e-4)
    assert extent(section(body, 0.001))[0] == pytest.approx(19, abs=0.01)
    assert extent(section(body, 4.25))[0] == pytest.approx(20, abs=0.01)
    face = from_behind(marks, is_face_down=False)  # this turns the side on the bed upwards
    numeral = min(islands(section(face, -0.1)), key=lambda island: extent(island)[0])
    assert numeral.hausdorff_distance(marks_by_value(Design().replace(**SET))[2]) < 0.02
    plate = manifest_of(folder)["plates"][0]
    assert (plate["change_layer"], plate["change_z"]) == (1, 0.2)
    assert cli("validate", "--strict", folder).returncode == 0


def test_the_audit_finds_face_down_marks_that_would_read_backwards(copied):
    folder = copied(**SET, **DOWN)
    for name in ("plates/red.stl", "plates/red-marks.stl"):
        mesh = trimesh.load_mesh(folder / name)
        mesh.apply_transform(trimesh.transformations.reflection_matrix((90, 0, 0), (1, 0, 0)))
        mesh.export(folder / name)
    resign(folder)
    assert rules(folder) == {"tile-count"}


@pytest.mark.parametrize("changes", [{}, {"size": 14}, {"magnet": "6x2", "rim": False}], ids=str)
def test_face_down_marks_survive_first_layer_compensation(built, prusaslicer, changes):
    folder = built(**SET, **DOWN, **changes, printer="prusa-mk3s")
    config = prusaslicer.preset(*MMU) | {"elefant_foot_compensation": 0.2, "wipe_tower": 0}
    paths = prusaslicer.sliced(folder / "plates/red.3mf", **config)
    assert not paths.has_support
    assert {line.z for line in paths.lines if line.tool == 1} == {0.2}
    for tool, name in enumerate(["red.stl", "red-marks.stl"]):
        wanted = section(trimesh.load_mesh(folder / "plates" / name), 0.1)
        laid = prusa.plastic([line for line in paths.lines if (line.z, line.tool) == (0.2, tool)])
        assert laid.difference(wanted.buffer(0.15)).area < 0.1
        for island in islands(wanted):
            assert laid.intersection(island).area > (0.95 if tool else 0.75) * island.area


def test_only_an_inlay_is_turned_over(tmp_path):
    result = tentiles.build(Design(face_down=True, sample=True), tmp_path)
    assert [notice.split(",")[0] for notice in result.notices] == ["--face-down has no effect"]
    assert manifest_of(tmp_path)["plates"][0]["change_layer"] == 27


@pytest.mark.slicer
@pytest.mark.parametrize(
    "recess", [{}, {"back": "Oma"}, {"magnet": "6x3"}], ids=["plain", "back", "magnet"]
)
def test_a_face_down_plate_slices_for_the_xl(copied, recess):
    folder = copied(**SET, **DOWN, **recess, printer="prusa-xl")
    run = cli("slice", folder, *prusa.NEW.flags)
    assert run.returncode == 0, run.stderr
    paths = prusa.Toolpaths((folder / "gcode/red.gcode").read_text())
    marks = section(trimesh.load_mesh(folder / "plates/red-marks.stl"), 0.1)
    second = [line for line in paths.lines if line.tool == 1]
    assert {line.z for line in second} == {0.2}
    assert prusa.plastic(second).symmetric_difference(marks).area < 0.15 * marks.area


@pytest.mark.parametrize("recess", [{"back": "Oma"}, {"magnet": "6x3"}], ids=["back", "magnet"])
def test_slice_keeps_the_gcode_of_tiles_with_a_recess(copied, prusaslicer, recess):
    folder = copied(**SET, **recess, printer="prusa-mk3s")
    run = cli("slice", folder, *prusaslicer.flags)
    assert run.returncode == 0, run.stderr
    assert not prusa.Toolpaths((folder / "gcode/red.gcode").read_text()).has_support


def test_the_magnet_that_a_refusal_offers_builds():
    with pytest.raises(DesignError, match=r"at most 14\.4 mm"):
        Design().replace(magnet="20x2")
    assert plan_of(Design().replace(magnet="14.4x2", sample=True)).plates
