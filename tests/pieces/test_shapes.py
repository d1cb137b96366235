"""Outlines other than the square, the hole, and the box round each."""

import math

import pytest
import shapely
import trimesh
from manifold3d import Manifold, OpType
from support import (
    ROOT,
    about_its_middle,
    bodies,
    box_of,
    centred,
    cli,
    made,
    manifest_of,
    plan_of,
    section,
    svg_file,
)

from tentiles import Design, DesignError, load_design
from tentiles.geometry.regions import extent, holes, islands

SHARP = ("--corner-radius", "0")
FEW = ("--values", "1:3,2:3", "--players", "red")
CAT = ROOT / "examples/animals/cat.svg"
OUTLINES = {  # flags, width, depth, area
    "circle": (("--shape", "circle", "--size", "25"), 25, 25, math.pi * 12.5**2),
    "hexagon": (("--shape", "Hexagon", "--size", "26", *SHARP), 26, 30.02, 585.43),
    "triangle": (("--shape", "triangle", "--size", "40", *SHARP), 40, 34.64, 692.82),
    "oblong": (("--size", "48x24", *SHARP), 48, 24, 48 * 24),
}


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "width", "depth", "area"), OUTLINES.values(), ids=OUTLINES)
def test_chamfer_rim_mark_and_magnet_follow_the_outline(tmp_path, flags, width, depth, area):
    made(tmp_path, *flags, *FEW, "--chamfer", "0.6", "--magnet", "6x2")
    tile = about_its_middle(tmp_path / "tiles/red-1.stl")
    outline = section(tile, 3.5)
    assert extent(outline) == pytest.approx((width, depth), abs=0.06)
    assert outline.area == pytest.approx(area, rel=0.005)
    foot = section(tile, 0.01)
    assert foot.exterior.hausdorff_distance(outline.buffer(-0.59).exterior) < 0.08
    [pocket] = holes(foot)
    assert extent(pocket) == pytest.approx((6.6, 6.6), abs=0.02)
    rim, numeral = sorted(islands(section(tile, 4)), key=lambda own: -own.envelope.area)
    inset = rim.exterior.distance(outline.exterior)
    assert rim.exterior.hausdorff_distance(outline.buffer(-inset).exterior) < 0.12
    assert holes(rim)[0].contains(numeral)


@pytest.mark.slow
def test_a_drawing_gives_the_outline_the_right_way_round(tmp_path):
    corners = [(0, 0), (60, 0), (60, 30), (100, 30), (100, 80), (0, 80)]
    points = " ".join(f"{x},{y}" for x, y in corners)
    drawing = svg_file(tmp_path / "boot.svg", f'<polygon points="{points}"/>')
    made(tmp_path / "set", "--shape", drawing, "--size", "40", *FEW)
    wanted = shapely.Polygon([(0.4 * x - 20, 16 - 0.4 * y) for x, y in corners])
    outline = section(about_its_middle(tmp_path / "set/tiles/red-1.stl"), 2)
    assert outline.symmetric_difference(wanted).area < 0.005 * wanted.area
    drawing.unlink()
    made(tmp_path / "again", tmp_path / "set/design.toml")
    assert manifest_of(tmp_path / "again") == manifest_of(tmp_path / "set")


def test_a_drawing_in_two_parts_is_no_outline(tmp_path):
    two = svg_file(tmp_path / "two.svg", *(f'<circle cx="{x}" cy="50" r="20"/>' for x in (22, 78)))
    with pytest.raises(DesignError, match=r"shape: the drawing 'two\.svg' is in several parts"):
        plan_of(Design(shape=str(two)))


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["square", "circle", "hexagon", "triangle"])
def test_a_hole_goes_through_and_is_clear_of_the_marks(tmp_path, shape):
    made(tmp_path, "--shape", shape, "--size", "36", "--hole", "4", "--back", "A", *FEW)
    tile = about_its_middle(tmp_path / "tiles/red-2.stl")
    body = section(tile, 2)
    [hole] = holes(body)
    assert extent(hole) == pytest.approx((4, 4), abs=0.04)
    assert hole.distance(body.exterior) >= 1.98
    assert hole.intersection(section(tile, 4)).area < 0.01
    numeral = min(islands(section(tile, 4)), key=lambda own: own.envelope.area)
    grooves = [own for own in holes(section(tile, 0.1)) if not own.intersects(hole)]
    assert min(hole.distance(own) for own in (numeral, *grooves)) >= 0.95


def test_a_hole_that_leaves_no_wall_is_refused(tmp_path):
    run = cli("build", "--hole", "17", cwd=tmp_path)
    assert "hole: a hole of 17 mm leaves too thin a wall" in run.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [*(own[0] for own in OUTLINES.values()), ("--shape", CAT, "--size", "40")],
    ids=[*OUTLINES, "drawing"],
)
def test_the_box_holds_each_shape_closely(tmp_path, flags):
    made(tmp_path, *flags, "--box", "--values", "1:5", "--players", "red,blue")
    design = load_design(tmp_path / "design.toml")
    box = box_of(design)
    lid = centred(tmp_path / "plates/lid.stl").translate((box.slide.shut_x, 0, box.ledge))
    shut = centred(tmp_path / "plates/box.stl") + lid
    tile = centred(tmp_path / "tiles/red-1.stl")
    tile = tile.translate((0, 0, -tile.bounding_box()[5] / 2))

    def stowed(turn):
        turned = tile.rotate((0, 0, turn))
        placed = [
            turned.rotate((0, 90 * put.stands, 0)).translate(put.middle) for put in box.contents
        ]
        return Manifold.batch_boolean(placed, OpType.Add).translate((0, 0, 0.01))

    assert len(box.contents) == 10
    [tiles, *_] = [tiles for tiles in map(stowed, (0, 90)) if (tiles ^ shut).volume() < 1e-3]
    for shift in ((2.5, 0, 0), (0, 0, 5)):
        assert (tiles.translate(shift) ^ shut).volume() > 1e-3


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_round_and_hexagonal_pieces_nest_and_keep_their_gap(built, shape):
    changes = {"shape": shape, "size": 25, "bed": "250x210", "players": "red", "rim": False}
    on_a_grid = int((240 + 3) / 28) * int((200 + 3) / (28 if shape == "circle" else 31.1))
    count = math.ceil(1.1 * on_a_grid)
    folder = built(**changes, values=f"1:{count}", format="stl")
    outlines = [section(own, 2) for own in bodies(folder / "plates/red.stl")]
    assert len(outlines) == count
    assert shapely.box(5, 5, 245, 205).buffer(0.01).covers(shapely.union_all(outlines))
    assert len(islands(shapely.union_all(shapely.buffer(outlines, 1.49)))) == count


def test_plates_are_even():
    plates = plan_of(Design().replace(values="1:43,2:42", players="red")).plates
    loads = [len(plate.placements) for plate in plates for _ in range(plate.copies)]
    assert sum(loads) == 85
    assert max(loads) - min(loads) <= 1


@pytest.mark.slow
def test_a_new_lid_slides_along_the_longer_side_and_an_old_one_as_it_did(tmp_path):
    text = 'size = 35\nthickness = 5.9\nmarks = "pips"\nmark_layers = 8\nbox = true\n'
    lids = {}
    for version in (2, 3):
        file = tmp_path / f"{version}.toml"
        file.write_text(f"version = {version}\n{text}")
        made(tmp_path / str(version), file)
        lids[version] = trimesh.load_mesh(tmp_path / f"{version}/plates/lid.stl")
    assert lids[2].extents[:2] == pytest.approx((60, 152), abs=6)
    assert lids[3].extents[0] > lids[3].extents[1]
