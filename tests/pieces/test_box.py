"""The box and its lid, from their meshes."""

import math
from collections import Counter

import numpy as np
import prusa
import pytest
import shapely
import trimesh
from manifold3d import Manifold, OpType
from poppler import pages_of
from support import ROOT, box_of, manifest_of, notices_of, plan_of, rules, section, solid

from tentiles import Circle, Design, Piece, Text, load_design
from tentiles.design.compiler import compile_design, rules_of
from tentiles.design.inventory import inventory_of
from tentiles.geometry.regions import extent, holes, islands
from tentiles.output.leaflets.ten import leaflet

TOKENS = [
    Piece("boss", Circle(40), front=[Text("Boss")], count=3, colour="red", mark_colour="gold"),
    Piece("one", Circle(14), front=[Text("1")], count=10, colour="black", thickness=2),
    Piece("gold", Circle(25), front=[Text("G")], count=3, colour="red", group="Loot"),
    Piece("gem", Circle(19), front=[Text("S")], count=4, colour="red", group="Loot"),
]
TINY = {"size": 10, "thickness": 2, "marks": "pips", "values": "1:1", "players": "red"}
CASES = {
    "ten": {},
    "tiny": TINY | {"clearance": 0.1},
    "loose": {"size": 35, "thickness": 6, "clearance": 0.8, "values": "1:7", "shape": "hexagon"},
    "several": {"size": 60, "thickness": 10, "layer_height": 0.3, "values": "1:9"},
    "tokens": {"pieces": TOKENS},
}
NOTHING = 1e-3  # mm³
DISC = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'
)
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


def stowed(tile, middle, stands):
    """A piece about its middle, with its longer side across the box if it stands."""
    left, front, _, right, back, top = tile.bounding_box()
    tile = tile.translate((0, 0, -top / 2))
    if (back - front > right - left) != stands:
        tile = tile.rotate((0, 0, 90))
    return (tile.rotate((0, 90, 0)) if stands else tile).translate(middle)


class Packed:
    """The first box of a set, its lid shut, and its pieces in it."""

    def __init__(self, design):
        self.design = design
        self.plan = plan_of(design)
        self.body = body = box_of(design)
        solids = {name: solid(piece.whole) for name, piece in self.plan.pieces.items()}
        name = next(name for name in solids if name.startswith("box"))
        self.box_mesh = self.plan.pieces[name].whole
        self.box = solids[name]
        self.lid = solids["lid"].translate((body.slide.shut_x, 0, body.ledge))
        self.pieces = [stowed(solids[put.name], put.middle, put.stands) for put in body.contents]
        self.thinnest = min(solids[put.name].bounding_box()[5] for put in body.contents)

    def wells(self, z):
        return holes(section(self.box_mesh, z))

    @property
    def compartments(self):
        return self.wells(2)

    @property
    def divider_top(self):
        return self.body.walls.layers.model_top_of(self.body.divider_layer)


@pytest.fixture(scope="module", params=CASES)
def packed(request):
    return Packed(Design().replace(box=True, **CASES[request.param]))


def clash(fixed, moving, x=0, y=0, z=0):
    return (fixed ^ moving.translate((x, y, z + 1e-3))).volume()


def lots_of(design, kind):
    batches = [batch for batch in inventory_of(design) if batch.category.name == kind]
    return [lot for batch in batches for lot in batch.lots]


def test_the_boxes_have_a_place_for_every_piece(packed):
    inventory = packed.plan.kit.inventory
    wanted = Counter(name for each in inventory if each.category.is_played for name in each.copies)
    boxes = lots_of(packed.design, "box")
    assert sum(len(lot.sort.body.contents) * lot.amount for lot in boxes) == wanted.total()
    assert {put.name for lot in boxes for put in lot.sort.body.contents} == set(wanted)
    assert sum(lot.amount for lot in boxes) == lots_of(packed.design, "lid")[0].amount


def test_the_pieces_fit_with_the_clearance_and_lift_out(packed):
    play = 0.98 * packed.design.clearance
    pieces = Manifold.batch_boolean(packed.pieces, OpType.Add)
    assert pieces.volume() == pytest.approx(sum(piece.volume() for piece in packed.pieces))
    for side in (1, -1):
        assert clash(packed.box + packed.lid, pieces, side * play, side * play, play) < NOTHING
    for z in np.linspace(0, packed.body.ledge, 5):
        assert clash(packed.box, pieces, z=z) < NOTHING


def test_each_compartment_has_room_for_a_finger(packed):
    shadows = [shapely.box(*np.take(piece.bounding_box(), [0, 1, 3, 4])) for piece in packed.pieces]
    for well in packed.compartments:
        held = shapely.union_all([shadow for shadow in shadows if well.covers(shadow)])
        assert min(extent(well)) > 17.99
        assert held.bounds[0] - well.bounds[0] > 7


def test_no_piece_can_leave_its_compartment_or_the_shut_box(packed):
    wells = shapely.union_all(packed.compartments)
    for z in np.linspace(2, packed.divider_top - 0.01, 8):
        assert shapely.union_all(packed.wells(z)).symmetric_difference(wells).area < 0.01
    [opening] = packed.wells(packed.body.ledge - 0.01)
    lifts = np.arange(0, 3, 0.02)
    lift = next(z for z in lifts if clash(packed.box, packed.lid, z=z) > NOTHING)
    assert packed.body.ledge + lift - packed.divider_top < packed.thinnest
    underside = section(packed.plan.pieces["lid"].whole, 0.1)
    uncovered = opening - shapely.affinity.translate(underside, packed.body.slide.shut_x)
    assert uncovered.buffer(-0.5).is_empty  # no piece is thinner than 1 mm


def test_the_shut_lid_has_its_clearance_and_cannot_lift_off(packed):
    play = packed.design.clearance
    assert clash(packed.box, packed.lid) < NOTHING
    for x, y in ((0, 1), (0, -1), (1, 0)):
        assert clash(packed.box, packed.lid, (play - 0.03) * x, (play - 0.03) * y) < NOTHING
        assert clash(packed.box, packed.lid, (play + 0.05) * x, (play + 0.05) * y) > NOTHING
    far_rail = packed.box.trim_by_plane((0, -1, 0), 0)
    assert clash(far_rail, packed.lid, y=play, z=2 * play / 0.7 + 0.3) > 1
    assert packed.lid.bounding_box()[0] == pytest.approx(packed.box.bounding_box()[0], abs=1e-3)


def test_the_lid_slides_the_long_way_and_only_the_detent_resists(packed):
    full = Manifold.batch_boolean([packed.box, *packed.pieces], OpType.Add)
    pressed = (full ^ packed.lid.translate((-3.5, 0, 1e-3))).decompose()
    assert len(pressed) == 2  # one bump on each side
    assert all(0.1 < bump.volume() < 4 for bump in pressed)
    for x in np.linspace(9, packed.body.slide.box_length, 6):
        assert clash(full, packed.lid, -x) < NOTHING
    length, width = extent(packed.wells(packed.body.ledge - 0.01)[0])
    assert length > width - 0.01


def test_sorts_and_groups_have_labelled_compartments_in_the_main_colour():
    packed = Packed(Design(pieces=TOKENS, box=True, title="Loot"))
    labels = islands(section(packed.box_mesh, packed.body.walls.base - 0.1))
    held = {}
    for well in packed.compartments:
        inside = [put for put in packed.body.contents if well.covers(shapely.Point(put.middle[:2]))]
        letters = [label for label in labels if well.buffer(-0.9).covers(label)]
        held[frozenset(put.name for put in inside)] = len(letters)
    assert held == {frozenset({"boss"}): 4, frozenset({"one"}): 1, frozenset({"gold", "gem"}): 4}
    colours = {batch.name: batch.colours for batch in packed.plan.kit.inventory}
    assert (colours["box"], colours["lid"]) == (("red",), ("red", "gold"))


def test_many_single_pieces_of_one_size_share_rows():
    box = box_of(Design(game="dominoes"))
    assert len(box.contents) == 28
    assert len(box.compartments) <= 4


@pytest.mark.parametrize("group", ["Unbreakable" * 3, "\U000f0001"])
def test_a_label_that_would_not_print_is_left_off_in_silence(group):
    def kit(name):
        piece = Piece("a", Circle(16), front=[Text("A")], count=3, group=name)
        return compile_design(Design(pieces=[piece], box=True))

    unlabelled, labelled = kit(group), kit("Ore")
    assert unlabelled.drawn["box"].marks().is_empty
    assert not labelled.drawn["box"].marks().is_empty
    assert unlabelled.drawn["box"].body == labelled.drawn["box"].body
    assert unlabelled.notices == labelled.notices


@pytest.mark.system
@pytest.mark.parametrize(
    "changes",
    [{}, {"paper": "letter", "language": "fr"}, {"large_print": True, "language": "de"}, TINY],
    ids=["a4", "letter", "large", "thin"],
)
def test_the_rules_fold_to_fit_under_the_lid(tmp_path, changes):
    packed = Packed(Design().replace(box=True, **changes))
    printed = rules_of(packed.design)
    (tmp_path / "rules.pdf").write_bytes(leaflet(printed))
    sheets = math.ceil(len(pages_of(tmp_path / "rules.pdf")) / 2)
    sides = sorted(np.divide(PAPERS[packed.design.paper], printed.folds), reverse=True)
    wad = Manifold.cube((*sides, 0.1 * sheets * math.prod(printed.folds)), center=True)
    shut = Manifold.batch_boolean([packed.box, packed.lid, *packed.pieces], OpType.Add)
    assert clash(shut, wad, z=(packed.divider_top + packed.body.ledge) / 2) < NOTHING


def test_tiles_too_thin_to_lie_under_the_rules_get_a_notice():
    design = Design().replace(box=True, large_print=True, **TINY | {"thickness": 1.2})
    assert rules_of(design).folds is None
    assert any("no room for the rules" in notice.text for notice in notices_of(design))


@pytest.mark.slicer
@pytest.mark.parametrize("case", ["ten", "tokens"])
def test_every_plate_validates_and_slices_without_support(built, case):
    changes = CASES[case] | {"pieces": tuple(TOKENS)} if case == "tokens" else {}
    folder = built(box=True, title="TEN", racks=1, **changes)
    assert rules(folder) == set()
    sliced = [prusa.sliced(folder / f"plates/{name}.3mf") for name in ("box", "lid", "tile-rack")]
    assert [each.changes for each in sliced] == [0, 1, 0]
    kinds = {line.kind for each in sliced for line in each.lines}
    assert not any(kind.startswith(("Support", "Overhang")) for kind in kinds)


@pytest.mark.slow
def test_a_set_too_large_for_one_box_gets_several(built):
    folder = built(box=True, size=40, values="1:15", bed="120x120", excluded="0-120x0-30")
    plates = manifest_of(folder)["plates"]
    boxes, lids = (
        sum(sum(p["pieces"].values()) * p["copies"] for p in plates if p["kind"] == kind)
        for kind in ("box", "lid")
    )
    assert boxes == lids == 2
    assert rules(folder) == set()


@pytest.mark.system
def test_the_lid_shows_the_name_in_the_designs_font():
    def title(**changes):
        return compile_design(Design(box=True, **changes)).drawn["lid"].marks()

    assert len(title().geoms) == 3
    in_serif = title(font="DejaVu Serif", marks="pips")
    assert title().symmetric_difference(in_serif).area > 0.3 * title().area


def test_the_title_is_large_and_has_a_margin(built):
    lid = trimesh.load_mesh(built(box=True) / "plates/lid.stl")
    face, title = section(lid, 1.8), section(lid, 1.9)
    assert extent(title)[0] > 0.6 * lid.extents[0]
    assert face.convex_hull.buffer(-5).covers(title)
    grooves = holes(face)
    assert len(grooves) == 3
    assert all(groove.bounds[2] < lid.bounds[0, 0] + 10 for groove in grooves)
    assert shapely.union_all(grooves).distance(title) > 5


@pytest.mark.parametrize("line_end", ["\\n", "\n"], ids=["typed", "real"])
def test_a_title_may_be_a_picture_over_words_and_is_stored_whole(tmp_path, line_end):
    picture = tmp_path / "disc.svg"
    picture.write_text(DISC)
    design = Design(box=True, values="1:9", title=f"{picture}{line_end}TEN")
    stored = compile_design(design).sources()
    picture.unlink()
    for name, data in stored.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    title = compile_design(load_design(tmp_path / "design.toml")).drawn["lid"].marks()
    *letters, disc = sorted(islands(title), key=lambda island: island.centroid.y)
    assert len(letters) == 3
    assert disc.area == pytest.approx(math.pi * (extent(disc)[0] / 2) ** 2, rel=0.02)
    assert disc.bounds[1] > max(letter.bounds[3] for letter in letters)


def test_a_new_lid_fits_the_box_of_release_1():
    def at_origin(mesh):
        x, y, _ = mesh.bounds.mean(axis=0)
        return solid(mesh).translate((-x, -y, 0))

    stored = ROOT / "tests/stored/release-1.0.0/prusa-box"
    old_box = trimesh.load_mesh(stored / "plates/box.stl")
    old_lid = trimesh.load_mesh(stored / "plates/lid.stl")
    box = at_origin(old_box)
    new_lid = solid(plan_of(load_design(stored / "design.toml")).pieces["lid"].whole)
    x = (old_lid.extents[0] - old_box.extents[0]) / 2
    z = old_box.extents[2] - (old_lid.extents[2] - 0.15)  # its face is level with the box's top
    lid = new_lid.translate((x, 0, z))
    assert clash(box, lid) < NOTHING
    for shift in ({"y": 0.35}, {"y": -0.35}, {"x": 0.35}, {"x": -3.5}, {"z": 0.7}, {"z": -0.05}):
        assert clash(box, lid, **shift) > NOTHING
    assert clash(box, lid, x=-12) < NOTHING
