"""Dominoes and reversi; and that every new sort of piece slices as its card says."""

from itertools import combinations_with_replacement

import prusa
import pytest
import shapely
from support import ROOT, about_its_middle, cli, made, manifest_of, plan_of, section

from tentiles import Design
from tentiles.geometry.regions import islands

FEW = ("--values", "1:2,2:2", "--players", "red")
SLICED = {
    "circle": ("--shape", "circle", "--hole", "3", *FEW),
    "hexagon": ("--shape", "hexagon", "--back", "A", *FEW),
    "triangle": ("--shape", "triangle", "--size", "32", *FEW),
    "oblong": ("--size", "36x18", *FEW),
    "drawing": ("--shape", ROOT / "examples/animals/cat.svg", "--size", "45", *FEW),
    "dominoes": ("--game", "dominoes", "--up-to", "2"),
    "reversi": ("--game", "reversi", "--size", "20"),
    "tokens": (ROOT / "examples/tokens.toml",),
    "two-sided ten": ("--two-sided", "--back", "X", "--shape", "circle", "--size", "25", *FEW),
    "tactile": ("--tactile", "--size", "25", "--values", "1:1,3:1"),
}


def made_in_all(folder, kind):
    plates = [plate for plate in manifest_of(folder)["plates"] if plate["kind"] == kind]
    return sum(sum(plate["pieces"].values()) * plate["copies"] for plate in plates)


@pytest.mark.slow
def test_dominoes_have_every_pair_once(tmp_path):
    made(tmp_path, "--game", "dominoes", "--box")
    assert made_in_all(tmp_path, "dominoes") == 28
    assert made_in_all(tmp_path, "box") == 1
    for pair in combinations_with_replacement(range(7), 2):
        domino = about_its_middle(tmp_path / "tiles/domino-{}-{}.stl".format(*pair))
        assert domino.extents == pytest.approx((48, 24, 8), abs=0.01)
        middles = [own.centroid.x for own in islands(section(domino, 7.9))]
        assert tuple(sum(side * x > 2 for x in middles) for side in (-1, 1)) == pair
    assert not list(tmp_path.glob("rules*"))


@pytest.mark.slow
def test_up_to_nine_are_55():
    assert len(plan_of(Design().replace(game="dominoes", up_to=9)).pieces) == 55


@pytest.mark.slow
def test_reversi_has_64_discs_that_change_halfway_up(tmp_path):
    made(tmp_path, "--game", "reversi", "--box")
    assert made_in_all(tmp_path, "discs") == 64
    [plate] = [own for own in manifest_of(tmp_path)["plates"] if own["kind"] == "discs"]
    disc = about_its_middle(tmp_path / "tiles/disc.stl")
    [change] = plate["changes"]
    assert plate["spools"] == ["black", "white"]
    assert change["z"] - 0.15 == pytest.approx(disc.extents[2] / 2, abs=0.08)
    assert section(disc, 2).hausdorff_distance(shapely.Point(0, 0).buffer(17.5, 64)) < 0.03
    assert section(disc, 0.1).area == pytest.approx(section(disc, 4.75).area, rel=0.001)


@pytest.mark.slicer
@pytest.mark.parametrize("flags", SLICED.values(), ids=SLICED)
def test_it_slices_with_each_change_on_its_layer(tmp_path, flags):
    made(tmp_path, *flags, "--printer", "prusa-mk3s")
    run = cli("slice", tmp_path, *prusa.NEW.flags)
    assert run.returncode == 0, run.stderr
    for plate in manifest_of(tmp_path)["plates"]:
        [gcode] = tmp_path.rglob(f"{plate['name']}.gcode")
        lines = prusa.Toolpaths(gcode.read_text()).lines
        first_lines = {line.changes: line.z for line in reversed(lines) if line.changes}
        assert sorted(first_lines.values()) == [change["z"] for change in plate["changes"]]
        for colour, estimate in plate["grams"].items():
            laid = sum(own.filament for own in lines if plate["spools"][own.changes] == colour)
            assert estimate == pytest.approx(prusa.GRAMS_PER_MM * laid, rel=0.15)
