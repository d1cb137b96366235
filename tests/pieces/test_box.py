"""The box and its lid, from the solids."""

import numpy as np
import prusa
import pytest
import trimesh
from manifold3d import Manifold, OpType
from support import ROOT, box_of, manifest_of, plan_of, rules, section, solid

from tentiles import Design, load_design
from tentiles.geometry.regions import extent, holes

CASES = [
    {},
    {
        "size": 10,
        "thickness": 2,
        "marks": "pips",
        "values": "1:1",
        "players": "red",
        "clearance": 0.1,
    },
    {"size": 14, "values": "1:7,2:7,3:11", "players": "red,green,blue", "clearance": 0.5},
    {"size": 35, "thickness": 6, "mark_layers": 8, "clearance": 0.8},
    {"size": 60, "thickness": 10, "bed": "300x300", "layer_height": 0.3, "style": "cutout"},
    {"size": 25, "values": "1:20,2:20,3:20", "printer": "prusa-xl", "corner_radius": 10},
]
FOUR_INLAID = {
    "style": "inlay",
    "size": 26,
    "players": "red,green,blue,gold",
    "values": "1:10,2:10,3:10",
}
NOTHING = 1e-3  # mm³


class Packed:
    """The box, its lid shut, and every tile standing in it."""

    def __init__(self, changes):
        self.design = Design().replace(box=True, **changes)
        made = plan_of(self.design)
        self.plan = plan = made.kit.drawn["box"].body.measures
        solids = {name: solid(piece.whole) for name, piece in made.pieces.items()}
        self.box, self.lid = (
            solids["box"],
            solids["lid"].translate((plan.lid_shut_x, 0, plan.ledge)),
        )
        names = [f"tile {v.number}" for v in self.design.values for _ in range(v.count)] * len(
            self.design.players
        )
        height, self.rows = solids[names[0]].bounding_box()[5], []
        for index, count in enumerate(plan.rows):
            places = [
                ((n - count / 2) * height, plan.row_y(index), plan.floor + self.design.size / 2)
                for n in range(count)
            ]
            tiles = [solids[names.pop()].rotate((0, 90, 0)).translate(place) for place in places]
            self.rows.append(Manifold.batch_boolean(tiles, OpType.Add))
        assert not names


@pytest.fixture(scope="module", params=CASES, ids=range(len(CASES)))
def packed(request):
    return Packed(request.param)


def clash(fixed, moving, x=0, y=0, z=0):
    return (fixed ^ moving.translate((x, y, z + 1e-3))).volume()


@pytest.mark.slow
def test_the_tiles_fit_with_the_clearance_and_no_more(packed):
    play, shut = packed.design.clearance, packed.box + packed.lid
    for row, count in zip(packed.rows, packed.plan.rows, strict=True):
        for side in (1, -1):
            assert clash(shut, row, side * 0.98 * play, side * 0.98 * play, 0.98 * play) < NOTHING
            assert clash(shut, row, y=side * (play + 0.05)) > NOTHING
            assert clash(shut, row, x=side * (play + 0.01 * count + 0.25)) > NOTHING
        assert clash(shut, row, z=play + packed.design.layer_height + 0.05) > NOTHING
        assert clash(shut, row, z=-0.05) > NOTHING


def test_a_row_can_be_pinched_and_lifted_out(packed):
    plan, width = packed.plan, min(0.6 * packed.design.size, 18)
    for index, row in enumerate(packed.rows):
        finger = Manifold.cylinder(2 * plan.length, width / 2, center=True).rotate((0, 90, 0))
        for z in np.linspace(0.7 * packed.design.size, plan.height + width, 4):
            assert clash(packed.box, finger, 0, plan.row_y(index), plan.floor + z) < NOTHING
            assert clash(packed.box, row, z=z) < NOTHING


def test_the_shut_lid_has_its_clearance_and_cannot_lift_off(packed):
    play = packed.design.clearance
    assert clash(packed.box, packed.lid) < NOTHING
    for x, y in ((0, 1), (0, -1), (1, 0)):
        assert clash(packed.box, packed.lid, (play - 0.03) * x, (play - 0.03) * y) < NOTHING
        assert clash(packed.box, packed.lid, (play + 0.05) * x, (play + 0.05) * y) > NOTHING
    assert clash(packed.box, packed.lid, z=play / 0.7 + 0.2) > 1
    assert packed.lid.bounding_box()[0] == pytest.approx(packed.box.bounding_box()[0], abs=1e-3)


def test_only_the_detent_resists_sliding(packed):
    pressed = (packed.box ^ packed.lid.translate((-3.5, 0, 1e-3))).decompose()
    assert len(pressed) == 2  # one bump on each side
    assert all(0.2 < bump.volume() < 4 for bump in pressed)
    assert clash(packed.box, packed.lid, -3.5, 0) > clash(packed.box, packed.lid, -1, 0)
    for x in np.linspace(9, packed.plan.length, 6):
        assert clash(packed.box, packed.lid, -x) < NOTHING


@pytest.mark.slicer
@pytest.mark.parametrize("changes", CASES[:4], ids=range(4))
def test_every_plate_validates_and_slices_without_support(built, changes):
    folder = built(box=True, **changes)
    assert rules(folder) == set()
    assert (folder / "rules.pdf").read_bytes().startswith(b"%PDF")
    box, lid = (prusa.sliced(folder / f"plates/{name}.3mf") for name in ("box", "lid"))
    assert (box.changes, lid.changes, min(line.z for line in lid.after_change)) == (0, 1, 2.6)
    assert not any(line.kind.startswith(("Support", "Overhang")) for line in box.lines + lid.lines)
    plates = manifest_of(folder)["plates"]
    assert [plate["pieces"] for plate in plates[-2:]] == [{"box": 1}, {"lid": 1}]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "boxes"),
    [
        ({"size": 40, "players": "red,green,blue,gold"}, 2),
        ({"size": 40, "players": "red,green", "bed": "120x120", "excluded": "0-120x0-30"}, 2),
        (FOUR_INLAID, 2),
        ({"size": 90, "thickness": 10, "values": "1:20", "players": "red"}, 2),
    ],
)
def test_a_set_too_large_for_one_box_gets_several(built, changes, boxes):
    folder = built(box=True, **changes)
    plates = manifest_of(folder)["plates"]
    assert [
        sum(p["pieces"].get(name, 0) * p["copies"] for p in plates) for name in ("box", "lid")
    ] == [boxes] * 2
    tiles = sum(sum(p["pieces"].values()) * p["copies"] for p in plates if p["kind"] == "tiles")
    assert boxes * sum(box_of(Design().replace(**changes)).rows) == tiles
    assert rules(folder) == set()


@pytest.mark.system
def test_the_lid_shows_the_name_in_the_designs_font():
    def title(**changes):
        return plan_of(Design(box=True, **changes)).kit.drawn["lid"].marks()

    assert len(title().geoms) == 3
    assert (
        title().symmetric_difference(title(font="DejaVu Serif", marks="pips")).area
        > 0.3 * title().area
    )


@pytest.mark.parametrize(
    ("changes", "axis"),
    [
        ({}, 0),
        (
            {
                "size": 40,
                "thickness": 7,
                "bed": "250x250",
                "title": "Für Oma Käthe",
                "long_lid": False,
            },
            1,
        ),
    ],
    ids=["long", "wide"],
)
def test_the_name_fills_the_lids_longer_side(built, changes, axis):
    lid = trimesh.load_mesh(built(box=True, **changes) / "plates/lid.stl")
    face = section(lid, 2.4)
    name = section(lid, 2.5)
    assert np.argmax(lid.extents) == axis
    assert extent(name)[axis] > lid.extents[axis] - 15.1
    assert face.buffer(-1).covers(name)


def test_the_lid_has_grooves_for_a_thumb_at_its_outer_end(built):
    lid = trimesh.load_mesh(built(box=True) / "plates/lid.stl")
    grooves = holes(section(lid, 1.9))
    assert len(grooves) == 3
    assert all(groove.bounds[2] < lid.bounds[0, 0] + 10 for groove in grooves)
    assert all(extent(groove)[1] > 18 for groove in grooves)
    assert holes(section(lid, 1.4)) == []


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
