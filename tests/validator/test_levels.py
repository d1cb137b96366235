"""What the printable level puts up with, what it does not, and where findings point."""

import numpy as np
import pytest
import trimesh
from faults import cube, write_stl
from manifold3d import Manifold
from packages import CUBE, at, mesh_object, model, text_stl, write_package
from support import findings, mesh_of

import tentiles
from tentiles.geometry.area import Area
from tentiles.geometry.bed import Bed
from tentiles.validator.check_file import check_file, verdict_on
from tentiles.validator.findings import Setup, Verdict

ASKEW = trimesh.transformations.rotation_matrix(0.3001, (0, 0, 1))[:3, :3]
BLOCK = cube(0, 10)
BESIDE = BLOCK + np.array([10, 0, 0])
MIRRORED = (BLOCK * (-1, 1, 1) + (20, 0, 0))[:, ::-1]  # beside it, with the same diagonals
WALL = np.array([[(0, 0, 0), (10, 10, 0), (10, 10, 10)]], dtype=float)
TOUCH = {"non-manifold-edges"}
TWICE = {"duplicate-triangles"}


def shaken(triangles, by):
    """Each corner moved along X by itself, so that no two triangles share a vertex."""
    moves = np.random.default_rng(1).uniform(0, by, (len(triangles), 3, 1))
    return triangles + moves * (1, 0, 0)


def inner_wall(triangles):
    """A tent inside the block, on the three edges of a triangle of its floor."""
    floor = triangles[np.all(triangles[:, :, 2] == 0, axis=1)]
    raised = np.array([[floor[0, n], floor[0, n - 1], (5, 5, 5)] for n in range(3)])
    return np.concatenate([triangles, raised])


MESHES = {  # the shells; the rules that are broken; whether it is printable
    "cubes that share a face": ([BLOCK, MIRRORED], TOUCH | TWICE, True),
    "the same, with other diagonals": ([BLOCK, BESIDE], TOUCH, True),
    "cubes that share an edge": ([BLOCK, cube((10, 10, 0), (20, 20, 10))], TOUCH, True),
    "cubes that overlap": ([BLOCK, cube(5, 15)], {"overlapping-bodies"}, True),
    "a triangle twice": ([BLOCK, BLOCK[:1]], TWICE, True),
    "a triangle twice, back to back": ([BLOCK, BLOCK[:1, ::-1]], TWICE, True),
    "the same, with the wrong one first": ([BLOCK[:1, ::-1], BLOCK], TWICE, True),
    "a flap with two sides": ([BLOCK, WALL - 30, WALL[:, ::-1] - 30], TWICE, True),
    "everything twice": ([BLOCK, BLOCK], TOUCH | TWICE, True),
    "seams within reach": ([shaken(BLOCK, 9e-5)], {"unwelded-vertices"}, True),
    "all inside out": ([cube(0, 10, True), cube(20, 22, True)], {"inside-out"}, True),
    "hollow, and inside out": ([cube(0, 10, True), cube(2, 8)], {"inside-out"}, True),
    "a hole": ([BLOCK[1:]], {"open-edges"}, False),
    "a hole in a doubled mesh": ([BLOCK[1:], BLOCK[1:]], TWICE | {"open-edges"}, False),
    "seams and a hole": ([shaken(BLOCK, 9e-5)[1:]], {"unwelded-vertices", "open-edges"}, False),
    "a small body inside out": ([BLOCK, cube(20, 22, True)], {"inside-out"}, False),
    "a large body inside out": ([cube(0, 10, True), cube(20, 22)], {"inside-out"}, False),
    "one inside out, edge to edge": (
        [BLOCK, cube((10, 10, 0), (12, 12, 10), True)],
        TOUCH | {"inside-out"},
        False,
    ),
    "one inside out, face to face": (
        [BLOCK, cube((10, 0, 0), (12, 10, 10), True)],
        TOUCH | {"inside-out"},
        False,
    ),
    "a wall with one side": ([inner_wall(BLOCK)], TOUCH, False),
}


def verdicts(path, **options):
    return [tentiles.validate(path, level=level, **options).ok for level in ("exact", "printable")]


@pytest.mark.parametrize("name", MESHES)
def test_a_mesh_at_both_levels(tmp_path, name):
    shells, broken, is_printable = MESHES[name]
    path = write_stl(tmp_path / "a.stl", np.concatenate(shells))
    assert verdicts(path) == [False, is_printable]
    assert {finding.rule for finding in findings(path)} == broken
    assert {finding.rule for finding in findings(path, level="printable")} == broken
    assert not tentiles.validate(path, level="printable", strict=True).ok


@pytest.mark.parametrize("name", [name for name in MESHES if MESHES[name][2]])
def test_the_bed_rules_run_on_what_is_put_up_with(tmp_path, name):
    path = write_stl(tmp_path / "a.stl", np.concatenate(MESHES[name][0]))
    [file] = tentiles.validate(path, level="printable", bed="60x60").files
    assert file.left_out == ()


@pytest.mark.parametrize("seed", range(20))
def test_dropping_duplicates_never_makes_a_hole(tmp_path, seed):
    """Closed cubes, with copies of some of their triangles that face either way."""
    chance = np.random.default_rng(seed)
    closed = np.concatenate([BLOCK, MIRRORED])
    copies = chance.choice(closed, 6)
    copies[:3] = copies[:3, ::-1].copy()
    path = write_stl(tmp_path / "a.stl", np.concatenate([closed, copies]))
    found = {finding.rule for finding in findings(path)}
    assert "duplicate-triangles" in found
    assert "open-edges" not in found


def test_a_crack_out_of_reach_is_a_hole(tmp_path):
    triangles = BLOCK.copy()
    triangles[0, 0, 0] += 1.2e-4
    [finding] = findings(write_stl(tmp_path / "a.stl", triangles), level="printable")
    assert (finding.rule, finding.severity) == ("open-edges", "error")


def test_the_reach_is_in_millimetres_after_the_transform(tmp_path):
    points = shaken(BLOCK, 9e-5).reshape(-1, 3)
    soup = mesh_object(1, np.arange(36).reshape(-1, 3), vertices=points)
    for stretch, is_printable in ((1, True), (100, False)):
        path = write_package(tmp_path / "a.3mf", model(soup, at(1, mirror=stretch)))
        assert verdicts(path) == [False, is_printable]


def test_switching_off_open_edges_covers_unwelded_ones(tmp_path):
    path = write_stl(tmp_path / "a.stl", shaken(BLOCK, 9e-5))
    assert findings(path, ignore="open-edges") == []


def test_the_solids_of_an_stl_are_reversed_together_or_not_at_all(tmp_path):
    inverted = text_stl(cube(20, 22, True))
    for first, is_printable in ((cube(0, 10, True), True), (BLOCK, False)):
        (tmp_path / "a.stl").write_bytes(text_stl(first) + inverted)
        assert verdicts(tmp_path) == [False, is_printable]


@pytest.mark.parametrize(
    ("shells", "printer", "errors"),
    [
        ([cube(-5, 5)], "prusa-mk3s", set()),
        ([cube(500, 510)], "prusa-mk3s", set()),
        ([cube(0, (250, 210, 210))], "prusa-mk3s", set()),
        ([cube(0, (20, 240, 5))], "prusa-mk3s", set()),  # once it is turned across
        ([cube(0, (43, 288, 5))], "bambu-a1", set()),  # at 45 degrees
        ([cube(0, (43, 319, 5))], "bambu-a1", set()),
        ([cube(0, (43, 320, 5))], "bambu-a1", {"off-bed"}),
        ([cube(0, (20, 300, 5))], "prusa-mk3s", set()),  # along a diagonal that is not at 45
        ([cube(0, (20, 335, 5))], "bambu-p1s", set()),  # the one without the excluded corner
        ([cube(0, (249, 209, 5)) @ ASKEW], "prusa-mk3s", set()),
        ([cube(0, (251, 200, 5))], "prusa-mk3s", {"off-bed"}),
        ([cube(0, (20, 20, 211))], "prusa-mk3s", {"off-bed"}),
        ([cube(0, (251, 200, 5))[1:]], "prusa-mk3s", {"off-bed", "open-edges"}),
        ([cube(0, (235, 256, 5))], "bambu-p1s", set()),  # beside the excluded corner
        ([cube(0, (250, 250, 5))], "bambu-p1s", {"excluded-area"}),
        ([BLOCK, cube((2, 2, 10.3), (8, 8, 12))], "prusa-mk3s", set()),  # a hinge's clearance
        ([BLOCK, cube((2, 2, 11), (8, 8, 12))], "prusa-mk3s", {"floating"}),
    ],
)
def test_a_loose_part_is_set_on_the_bed(tmp_path, shells, printer, errors):
    path = write_stl(tmp_path / "a.stl", np.concatenate(shells))
    found = findings(path, level="printable", printer=printer)
    assert {finding.rule for finding in found if finding.severity == "error"} == errors


def test_each_object_of_a_plain_3mf_is_set_down_by_itself(tmp_path):
    path = write_package(tmp_path / "a.3mf", model(mesh_object(), at(1), at(1, x=900, z=30)))
    assert findings(path, level="printable", bed="50x50") == []
    assert {finding.rule for finding in findings(path, bed="50x50")} == {"off-bed", "floating"}


@pytest.mark.parametrize(("diameter", "found"), [(98, []), (102, ["off-bed"])])
def test_a_round_part_on_a_round_bed(tmp_path, diameter, found):
    angles = np.radians(np.arange(0, 360, 5))
    outline = tuple(zip(50 * np.cos(angles), 50 * np.sin(angles), strict=True))
    bed = Bed(Area.around(outline), 100, shape=outline)
    disc = mesh_of(Manifold.cylinder(2, diameter / 2, quality=90)).triangles
    path = write_stl(tmp_path / "a.stl", disc)
    for level in ("exact", "printable"):
        assert [own.rule for own in verdict_on(path, Setup(bed, level=level)).findings] == found


@pytest.mark.parametrize(
    ("rule", "places", "scale", "options"),
    [
        ("overlapping-bodies", [(0, 0, 0), (0, 0, 2)], 1, {}),
        ("floating", [(50, 50, 3)], 1, {"bed": "100x100"}),
        ("off-bed", [(50, 95, 0)], 1, {"bed": "100x100"}),
        ("off-bed", [(0, 0, 0)], 3, {"bed": "100x100", "level": "printable"}),
        ("excluded-area", [(24, 24, 0)], 1, {"printer": "bambu-p1s"}),
    ],
)
def test_the_place_is_on_the_fault_and_not_in_the_middle_of_a_box(
    tmp_path, rule, places, scale, options
):
    ring = Manifold.cylinder(4, 20, quality=48) - Manifold.cylinder(4, 16, quality=48)
    solids = [ring.scale((scale, scale, 1)).translate(place) for place in places]
    path = write_stl(tmp_path / "a.stl", np.concatenate([mesh_of(own).triangles for own in solids]))
    [finding] = findings(path, **options)
    assert finding.rule == rule
    speck = Manifold.cube((0.01, 0.01, 0.01), True).translate(finding.place)
    assert all((speck ^ solid).volume() > 0 for solid in solids)


def test_the_place_of_a_hole_is_not_lost_among_unwelded_edges(tmp_path):
    missing = trimesh.Trimesh(CUBE.vertices, CUBE.faces[7:8])
    path = write_stl(tmp_path / "a.stl", np.delete(shaken(CUBE.triangles, 9e-5), 7, axis=0))
    [hole] = findings(path, ignore="unwelded-vertices")
    middles = missing.vertices[missing.edges].mean(axis=1)
    assert hole.count == 3
    assert np.linalg.norm(middles - hole.place, axis=1).min() < 0.001


@pytest.mark.parametrize("seed", range(20))
def test_any_heap_of_touching_cubes_is_printable_and_keeps_its_volume(tmp_path, seed):
    chance = np.random.default_rng(seed)
    cells = np.argwhere(chance.random((3, 3, 3)) < 0.5)
    cubes = [(BLOCK, MIRRORED - (10, 0, 0))[chance.integers(2)] + 10 * cell for cell in cells]
    path = write_stl(tmp_path / "a.stl", chance.permutation(np.concatenate(cubes)))
    verdict = Verdict()
    _, found = check_file(path, Setup(Bed(Area(0, 0, 50, 50), 50), level="printable"), verdict)
    assert {own.rule for own in verdict.findings} <= TOUCH | TWICE | {"floating", "overhang"}
    assert all(own.harmless for own in verdict.findings if own.rule in TOUCH | TWICE)
    assert sum(body.solid.volume() for body in found) == pytest.approx(1000 * len(cells))
