"""Plates whose pieces differ in outline, height and colours, from the build to the G-code."""

import json

import prusa
import pytest
from support import bodies, cli, manifest_of, members, resign, rules, write_zip

from tentiles import Circle, Hexagon, Piece, Rectangle, Text
from tentiles.errors import TentilesError
from tentiles.output.slicing import slice_folder
from tentiles.slicers.prusa.program import Program

PIECES = [
    Piece(
        "big",
        Rectangle(30, 30),
        front=[Text("B")],
        colour="red",
        mark_colour="white",
        thickness=1.7,
    ),
    Piece(
        "disc",
        Circle(16),
        front=[Text("1")],
        colour="red",
        mark_colour="white",
        thickness=1.7,
        count=3,
    ),
    Piece(
        "hex",
        Hexagon(18),
        front=[Text("1")],
        colour="red",
        mark_colour="white",
        thickness=1.7,
        count=2,
    ),
    Piece("low", Rectangle(16, 16), colour="red", rim=False, thickness=1.1),
]
OF_MORE_COLOURS = [
    Piece("tall", Circle(16), front=[Text("1")], colour="red", mark_colour="black", thickness=2.3),
    Piece(
        "two",
        Rectangle(24, 24),
        front=[Text("A", colour="gold"), Text("B", colour="white")],
        colour="red",
        mark_colour="white",
        thickness=1.7,
    ),
    Piece("plain", Rectangle(14, 14), colour="blue", rim=False, thickness=1.1),
]
WAYS = {
    "one spool": {"pieces": PIECES, "printer": "prusa-mk4s"},
    "mmu": {"pieces": PIECES + OF_MORE_COLOURS, "printer": "prusa-mk4s", "spools": "several"},
}


@pytest.fixture(params=WAYS)
def folder(request, copied):
    return copied(**WAYS[request.param])


def test_one_plate_holds_them_and_every_file_is_true(folder):
    plate, *others = manifest_of(folder)["plates"]
    assert [other["pieces"] for other in others] == ([{"plain": 1}] if plate["loaded"] else [])
    count = sum(plate["pieces"].values())
    assert count == sum(run["count"] for run in plate["runs"]) == (9 if others else 7)
    assert len(bodies(folder / f"plates/{plate['name']}.stl")) == count
    assert plate["grams"].keys() == set(plate["spools"])
    assert rules(folder) == set()


@pytest.mark.slicer
def test_it_slices_and_passes_the_read_back(folder):
    run = cli("slice", folder, *prusa.NEW.flags)
    assert run.returncode == 0, run.stderr
    for plate in manifest_of(folder)["plates"]:
        paths = prusa.Toolpaths((folder / f"gcode/{plate['name']}.gcode").read_text())
        assert paths.changes == len(plate["changes"])
        if plate["loaded"]:
            used = {plate["loaded"][line.tool] for line in paths.lines}
            assert used == set(plate["spools"])


@pytest.mark.parametrize("slicer", ["bambu", "cura"])
def test_the_other_slicers_projects_pass_the_audit(built, slicer):
    assert rules(built(**WAYS["mmu"] | {"printer": "bambu-p1s", "slicer": slicer})) == set()


def test_a_piece_that_is_too_tall_for_the_change_gets_its_own_plate(built):
    tall = Piece("tall", Rectangle(16, 16), colour="red", rim=False, thickness=2.3)
    plates = manifest_of(built(pieces=[PIECES[1], tall]))["plates"]
    assert [(plate["pieces"], plate["spools"]) for plate in plates] == [
        ({"disc": 3}, ["red", "white"]),
        ({"tall": 1}, ["red"]),
    ]


def test_a_missing_piece_is_found(folder):
    plate = folder / manifest_of(folder)["plates"][0]["files"][0]
    inside = members(plate)
    before, _, item = inside["3D/3dmodel.model"].rpartition(b"<item ")
    write_zip(plate, inside | {"3D/3dmodel.model": before + item.partition(b"/>")[2]})
    resign(folder)
    assert "tile-count" in rules(folder)


def test_a_manifest_with_the_wrong_slots_is_found(copied):
    folder = copied(**WAYS["mmu"])
    manifest = manifest_of(folder)
    manifest["plates"][0]["loaded"].reverse()
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert rules(folder) == {"colour-change"}


@pytest.mark.slicer
@pytest.mark.parametrize("spoiled", [1, 9])
def test_a_misplaced_tower_is_sliced_again_and_never_kept(copied, monkeypatch, spoiled):
    real = Program.slice
    runs = []

    def now_and_then(*arguments):
        runs.append(runs[0] if runs and spoiled > 1 else real(*arguments))
        head, tower, rest = runs[-1].rpartition(b";TYPE:Wipe tower\n")
        stray = b"G1 X-60 Y-20\nG1 X-50 Y-20 E1\n" if len(runs) <= spoiled else b""
        return head + tower + stray + rest

    monkeypatch.setattr(Program, "slice", now_and_then)
    folder = copied(printer="prusa-mk4s", spools=2, sample=True, thickness=1.1)
    program = Program(prusa.NEW.path, timeout=600)
    if spoiled == 1:
        assert "sliced again" in str(slice_folder(folder, program).notices)
        assert "X-60 Y-20" not in (folder / "gcode/sample.gcode").read_text()
    else:
        with pytest.raises(TentilesError, match="wipe tower that reaches off the bed"):
            slice_folder(folder, program)
        assert not (folder / "gcode").exists()
