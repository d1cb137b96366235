"""A new sort of piece takes one short description, and passes through all the stages."""

from itertools import combinations_with_replacement

import prusa
import pytest
import shapely
import trimesh
from support import about_its_middle, manifest_of, rules, section

import tentiles
from tentiles.design.compiler import GAMES
from tentiles.design.derived import layers_of
from tentiles.design.kit import Game
from tentiles.output.slicing import slice_folder
from tentiles.pieces.elements import Pips, Place
from tentiles.pieces.outline import Circle, Rectangle
from tentiles.pieces.piece import Batch, Category, Face, Lot, Piece, Rim
from tentiles.pieces.stack import Band, Side, Stack
from tentiles.slicers.prusa.program import Program


def dominoes(design):
    raised = Band(2, surround=None, marks=1, side=Side.FRONT)
    stack = stack_of(design, Band(20), raised)
    for left, right in combinations_with_replacement((0, 1, 5), 2):
        halves = (Pips(left, place=Place.LEFT), Pips(right, place=Place.RIGHT))
        front = Face(tuple(pips for pips in halves if pips.number), border=2, rim=Rim(0.8, 0.9))
        yield Piece(
            f"domino {left}-{right}", Rectangle(48, 24, radius=2), stack, front, chamfer=0.5
        )


def discs(design):
    stack = stack_of(design, Band(10), Band(10, surround=1))
    yield Piece("disc", Circle(30), stack, chamfer=0.5, top_chamfer=0.5)


def stack_of(design, *bands):
    return Stack.of(layers_of(design), *bands, is_multi_material=design.multi_material)


@pytest.fixture
def build(monkeypatch, tmp_path):
    """Builds a description, in the place of the plain set of tiles."""

    def built(describe, copies, **changes):
        def batches(design, pieces):
            category = Category("set", "piece", "pieces", sized_by="bed", is_played=True)
            lots = tuple(Lot(own, copies, spare=own.name.replace(" ", "-")) for own in pieces)
            return [Batch("set", category, lots, ("white", "black"))]

        monkeypatch.setitem(GAMES, "tiles", Game(lambda design: list(describe(design)), batches))
        design = tentiles.Design(game="tiles", printer="prusa-mk3s", **changes)
        return tentiles.build(design, tmp_path / "set").folder

    return built


def test_a_domino_has_its_pips_in_two_places(build):
    folder = build(dominoes, copies=1)
    domino = about_its_middle(folder / "tiles/domino-1-5.stl")
    assert domino.extents == pytest.approx((48, 24, 3.35), abs=0.005)
    pips = [own.centroid for own in shapely.get_parts(section(domino, 3.3)) if not own.interiors]
    left, right = ([own for own in pips if side * own.x > 0] for side in (-1, 1))
    assert (len(left), len(right)) == (1, 5)
    assert shapely.MultiPoint(left).centroid.distance(shapely.Point(-12, 0)) < 0.01
    assert shapely.MultiPoint(right).centroid.distance(shapely.Point(12, 0)) < 0.01
    card = (folder / "PRINT.md").read_text()
    assert "Load **white**, then **black** from layer 21 (3.05 to 3.2 mm)." in card


def test_a_disc_is_round_and_changes_halfway_up(build):
    folder = build(discs, copies=6)
    disc = about_its_middle(folder / "tiles/disc.stl")
    assert section(disc, 2).hausdorff_distance(shapely.Point(0, 0).buffer(15, 64)) < 0.03
    [plate] = manifest_of(folder)["plates"]
    assert (plate["spools"], plate["change_layer"]) == (["white", "black"], 11)


@pytest.mark.slow
@pytest.mark.parametrize("describe", [dominoes, discs])
@pytest.mark.parametrize("slicer", ["prusa", "orca", "cura"])
@pytest.mark.parametrize("multi_material", [False, True])
def test_they_pass_the_audit(build, describe, slicer, multi_material):
    assert rules(build(describe, 2, slicer=slicer, multi_material=multi_material)) == set()


def test_the_audit_tells_one_domino_from_another(build):
    folder = build(dominoes, copies=1)
    plate = trimesh.load_mesh(folder / "plates/set.stl")
    plate.apply_transform(trimesh.transformations.reflection_matrix(plate.centroid, (1, 0, 0)))
    plate.export(folder / "plates/set.stl")
    details = [own.detail for file in tentiles.validate(folder).files for own in file.findings]
    assert "the .stl plates hold 0 of domino 1-5, and the design has 1" in details


@pytest.mark.slicer
@pytest.mark.parametrize(("describe", "change_z"), [(dominoes, 3.2), (discs, 1.7)])
@pytest.mark.parametrize("multi_material", [False, True])
def test_they_slice_and_pass_the_read_back(build, describe, change_z, multi_material):
    folder = build(describe, copies=1, multi_material=multi_material)
    [plate] = slice_folder(folder, Program(prusa.NEW.path, timeout=600)).plates
    lines = prusa.Toolpaths(plate.gcode.decode()).lines
    second = {line.z for line in lines if line.changes or line.tool}
    assert second == {line.z for line in lines if line.z >= change_z}
    assert min(second) == change_z
