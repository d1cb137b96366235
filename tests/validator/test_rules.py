"""Each rule at both levels: a good plate is damaged in that one way, and just that is found."""

import json
import re

import manifold3d
import numpy as np
import pytest
from faults import FAULTS, NEED_A_PRINTER, UNSLICEABLE, cube, damaged, write_stl
from packages import text_stl
from support import bodies, findings, members, mesh_of, resign, rules, write_zip

import tentiles
from tentiles.validator import crossings
from tentiles.validator.findings import RULES

P1S = {"printer": "bambu-p1s"}
SMALL = {"values": "1:2,2:1", "players": "black"}
LEVELS = ("exact", "printable")
WARNINGS = {
    "degenerate-triangles",
    "self-intersection",
    "overhang",
    "thin-feature",
    "missing-thumbnail",
}
# Of the damage that is done here. The tile that is put off the bed is on a plate that still fits.
MENDED_BY_SETTING_DOWN = {"off-bed", "excluded-area"}
PUT_UP_WITH = {
    "unwelded-vertices",
    "non-manifold-edges",
    "duplicate-triangles",
    "overlapping-bodies",
    "malformed-stl",
    "stray-triangles",
    "inconsistent-winding",
}


def severity(rule, level):
    if rule in WARNINGS or (level == "printable" and rule in PUT_UP_WITH):
        return "warning"
    return "error"


@pytest.mark.slow
def test_the_good_plate_has_no_finding(built):
    assert [
        file for file in tentiles.validate(built(), **P1S).files if file.findings or file.left_out
    ] == []


@pytest.mark.parametrize("rule", FAULTS)
def test_a_mesh_fault(built, tmp_path, rule):
    path = write_stl(tmp_path / "plate.stl", damaged(rule, bodies(built() / "plates/black.stl")))
    [finding] = findings(path, **({} if rule == "self-intersection" else P1S))
    assert finding.rule == rule
    assert finding.severity == severity(rule, "exact")
    counts = {"open-edges": 3, "inconsistent-winding": 3, "unwelded-vertices": 4}
    counts |= {"overhang": 2, "self-intersection": 14}  # the shelf's underside; pairs at the spike
    assert finding.count == counts.get(rule, 1)
    assert -5 <= finding.place[0] <= 62  # the damaged tile is the front left one
    assert 10 <= finding.place[1] <= 78
    assert finding.remedy
    assert rules(path) == (set() if rule in NEED_A_PRINTER else {rule})


@pytest.mark.parametrize("rule", FAULTS)
def test_a_mesh_fault_at_the_printable_level(built, tmp_path, rule):
    path = write_stl(tmp_path / "plate.stl", damaged(rule, bodies(built() / "plates/black.stl")))
    found = findings(path, level="printable", **({} if rule == "self-intersection" else P1S))
    wanted = [] if rule in MENDED_BY_SETTING_DOWN else [(rule, severity(rule, "printable"))]
    assert [(finding.rule, finding.severity) for finding in found] == wanted


@pytest.mark.parametrize("rule", UNSLICEABLE)
def test_a_right_file_that_does_not_slice(tmp_path, rule):
    path = UNSLICEABLE[rule](tmp_path / "a.stl")
    assert rules(path) == set()
    [finding] = findings(path, level="printable")
    assert (finding.rule, finding.severity) == (rule, "error")


def edit(path, old, new):
    """In a text file, or in every member of an archive."""
    if path.suffix in (".3mf", ".curaprofile"):
        before = members(path)
        after = {name: re.sub(old, new, data) for name, data in before.items()}
        write_zip(path, after)
    else:
        before, after = path.read_bytes(), re.sub(old, new, path.read_bytes())
        path.write_bytes(after)
    assert before != after


WORDY = text_stl(cube(50, 60) - (0, 0, 50)).replace(b"endfacet", b"endfacet and more", 1)
FILE_FAULTS = {
    "malformed-stl": ("stl", lambda path: path.write_bytes(WORDY)),
    "unreadable": ("stl", lambda path: path.write_bytes(path.read_bytes()[:-25])),
    "no-geometry": ("stl", lambda path: write_stl(path, np.zeros((0, 3, 3)))),
    "broken-package": (
        "3mf",
        lambda path: edit(path, b'<item objectid="2"', b'<item objectid="99"'),
    ),
    "unsupported": (
        "3mf",
        lambda path: edit(path, b"<model ", b'<model xmlns:x="urn:new" requiredextensions="x" '),
    ),
    "missing-thumbnail": (
        "3mf",
        lambda path: edit(path, b"/Metadata/thumbnail.png", b"/Metadata/gone.png"),
    ),
    "too-large": (
        "3mf",
        lambda path: write_zip(path, members(path) | {"padding.png": bytes(60 << 20)}),
    ),
}


@pytest.mark.parametrize("rule", FILE_FAULTS)
@pytest.mark.parametrize("level", LEVELS)
def test_a_file_fault(copied, rule, level):
    suffix, damage = FILE_FAULTS[rule]
    path = copied() / f"plates/black.{suffix}"
    damage(path)
    [finding] = findings(path, level=level, **P1S)
    assert (finding.rule, finding.severity) == (rule, severity(rule, level))


def assert_fails_at_both_levels(folder, rule):
    for level in LEVELS:
        found = findings(folder, level=level)
        assert {(finding.rule, finding.severity) for finding in found} == {(rule, "error")}


def retile(folder, change):
    tiles = sorted(bodies(folder / "plates/black.stl"), key=lambda tile: len(tile.faces))
    write_stl(
        folder / "plates/black.stl", np.concatenate([tile.triangles for tile in change(tiles)])
    )


def swap_a_value(tiles):
    return [
        *tiles[:-1],
        tiles[0].copy().apply_translation(tiles[-1].bounds[0] - tiles[0].bounds[0]),
    ]


def widen_a_foot(tiles):
    foot, middle = tiles[0].vertices[:, 2] == 0, tiles[0].bounds.mean(axis=0)[:2]
    tiles[0].vertices[foot, :2] = middle + 1.02 * (tiles[0].vertices[foot, :2] - middle)
    return tiles


def in_plate(old, new):
    return lambda folder: edit(folder / "plates/black.3mf", old, new)


def in_file(name, old, new):
    return lambda folder: edit(folder / name, old, new)


A1 = {"printer": "bambu-a1"}
FOLDER_FAULTS = [
    ("tile-count", {}, lambda folder: retile(folder, lambda tiles: tiles[1:])),
    ("tile-count", {}, lambda folder: retile(folder, swap_a_value)),
    ("tile-count", {}, in_plate(rb'<item objectid="3"', b'<item objectid="2"')),
    ("tile-count", {}, in_file("design.toml", b"1:2,", b"1:3,")),
    ("backs-differ", {}, lambda folder: retile(folder, widen_a_foot)),
    ("colour-change", {}, in_plate(rb"<code .*", b"")),
    ("colour-change", {}, in_plate(b'print_z="4.027"', b'print_z="3.95"')),
    ("colour-change", {}, in_plate(b'print_z="4.027"', b'print_z="4.2"')),
    ("colour-change", A1, in_plate(b'type="1"', b'type="0"')),
    ("colour-change", A1, in_plate(rb'top_z="[\d.]+"', b'top_z="3.95"')),
    (
        "colour-change",
        {"style": "inlay"},
        in_plate(b'"extruder" value="2"', b'"extruder" value="1"'),
    ),
    (
        "colour-change",
        {"slicer": "cura"},
        in_file("manifest.json", b'"change_layer": 27', b'"change_layer": 26'),
    ),
    ("profile-mismatch", {}, in_file("profiles/prusaslicer.ini", b"15%", b"40%")),
    ("profile-mismatch", {}, in_plate(b'value="0.15"', b'value="0.2"')),
    (
        "profile-mismatch",
        A1,
        in_file("profiles/bambustudio-bambu-a1.json", b'support": "0"', b'support": "1"'),
    ),
    (
        "profile-mismatch",
        {"slicer": "cura"},
        in_file("profiles/tentiles-generic.curaprofile", b"= 0.2", b"= 0.3"),
    ),
    ("bad-manifest", {}, in_file("design.toml", b"size = 20", b"size = big")),
]


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "changes", "damage"), FOLDER_FAULTS)
def test_a_folder_fault_that_the_manifest_vouches_for(copied, rule, changes, damage):
    folder = copied(**SMALL, **changes)
    damage(folder)
    resign(folder)
    assert_fails_at_both_levels(folder, rule)


LISTED_FAULTS = [
    ("missing-file", lambda folder: (folder / "plates/black.stl").unlink()),
    ("missing-file", lambda folder: (folder / "preview.png").unlink()),
    ("altered-file", in_file("PRINT.md", b"layer 27", b"layer 28")),
    ("bad-manifest", in_file("manifest.json", rb'(?s)"spares".*', b"")),
    ("bad-manifest", in_file("manifest.json", b'"version": 1', b'"version": 2')),
]


@pytest.mark.parametrize(("rule", "damage"), LISTED_FAULTS)
def test_a_folder_that_differs_from_its_manifest(copied, rule, damage):
    folder = copied(**SMALL)
    damage(folder)
    assert_fails_at_both_levels(folder, rule)


def test_every_rule_is_covered():
    assert {
        *FAULTS,
        *FILE_FAULTS,
        *UNSLICEABLE,
        *(case[0] for case in FOLDER_FAULTS + LISTED_FAULTS),
    } == RULES.keys()


def test_a_folder_is_still_counted_where_its_font_is_not_installed(copied):
    folder = copied(**SMALL)
    edit(folder / "design.toml", b'font = "auto"', b'font = "Not Here"')
    resign(folder)
    report = tentiles.validate(folder)
    assert report.ok
    assert "tile-count by value" in str(report)
    retile(folder, lambda tiles: tiles[1:])
    resign(folder)
    assert rules(folder) == {"tile-count"}


def test_another_programs_manifest_is_left_alone(copied):
    folder = copied(**SMALL)
    (folder / "manifest.json").write_text(json.dumps({"name": "a web app"}))
    assert rules(folder) == set()


@pytest.mark.parametrize(
    ("shells", "found"),
    [
        ([cube(0, 10), cube(2, 8, True)], set()),  # a cavity
        ([cube(0, 10), cube(2, 8, True), cube(4, 6)], set()),  # and a body loose inside it
        ([cube(0, 10), cube(2, 8)], {"overlapping-bodies"}),
        ([cube(0, 10, True), cube(2, 8)], {"inside-out"}),
        ([cube(0, 10), cube(2, 8, True), cube(4, 6, True)], {"inside-out"}),
        ([cube(0, 10), cube(20, 22, True)], {"inside-out"}),
        ([cube(0, 10)[1:], cube(2, 8, True)], {"open-edges"}),
        ([cube(0, 10), cube((2, 2, 10), (8, 8, 12))], set()),  # they only touch
        ([cube(0, 10), cube(10, 12)], set()),  # at one corner
    ],
)
def test_cavities_and_contact(tmp_path, shells, found):
    assert rules(write_stl(tmp_path / "a.stl", np.concatenate(shells))) == found


def test_a_heap_of_overlaps_fails_without_all_being_counted(tmp_path):
    heap = np.concatenate([cube(n / 100, 10 + n / 100) for n in range(300)])
    [file] = tentiles.validate(
        write_stl(tmp_path / "a.stl", heap), ignore=["self-intersection"]
    ).files
    assert [(finding.rule, finding.count) for finding in file.findings] == [
        ("overlapping-bodies", 100)
    ]
    assert "in part" in file.left_out[0]


def test_ordinary_shapes_raise_nothing_on_a_bed(tmp_path):
    solids = manifold3d.Manifold
    shapes = [
        solids.cylinder(20, 10, 0),
        solids.cylinder(8, 5, 12),
        solids.sphere(9, 96).trim_by_plane((0, 0, 1), 0),
    ]
    shapes.append(solids.cylinder(5, 9, 9, 200) - solids.cylinder(5, 8.2, 8.2, 200))
    triangles = [
        mesh_of(shape.translate((20 + 30 * n, 40, 0))).triangles for n, shape in enumerate(shapes)
    ]
    stack = [cube((0, 0, 0), (10, 10, 10)), cube((2, 2, 10), (8, 8, 12))]
    assert (
        rules(write_stl(tmp_path / "a.stl", np.concatenate(triangles + stack)), bed="180x180")
        == set()
    )


def test_the_report_says_when_a_rule_is_left_out(built, monkeypatch):
    monkeypatch.setattr(crossings, "MOST_TRIANGLES_CROSSED", 1000)
    [file] = tentiles.validate(built() / "plates/black.stl").files
    assert file.left_out == ("self-intersection: over 1,000 triangles",)
