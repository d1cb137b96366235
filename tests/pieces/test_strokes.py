"""The stroke threshold, against PrusaSlicer's toolpaths."""

import random
import re
from itertools import product

import manifold3d
import prusa
import pytest
import shapely
import trimesh
from shapely import affinity
from support import cli, fronts_drawn, mesh_of, notices_of, section

import tentiles
from tentiles import Design, DesignError
from tentiles.geometry.regions import narrowest_stroke, thin_strokes
from tentiles.pieces.faces.finishing import finished
from tentiles.pieces.faces.printable import cautions, defect_in, dot_cautions

SHARES = (0.15, 0.28, 0.52, 0.75, 1.02, 1.5)  # of the nozzle


@pytest.mark.parametrize("nozzle", [0.25, 0.4, 0.6])
def test_what_is_accepted_gets_plastic_and_what_vanishes_is_refused(
    built, prusaslicer, tmp_path, nozzle
):
    slab = manifold3d.Manifold.cube((30, 14, 1.102)).translate((50, 50, 0))
    for number, share in enumerate(SHARES):
        slab += manifold3d.Manifold.cube((share * nozzle, 10, 0.25)).translate(
            (53 + 4 * number, 52, 1.002)
        )
    mesh_of(slab).export(tmp_path / "bars.stl")
    widths = {
        key: 1.125 * nozzle
        for key in prusaslicer.preset(*prusa.MK3S)
        if key.endswith("extrusion_width")
    }
    profile = built(sample=True, nozzle=nozzle) / "profiles/prusaslicer.ini"
    paths = prusaslicer.sliced(
        tmp_path / "bars.stl", [profile], perimeter_generator="classic", **widths
    )
    top = prusa.plastic([line for line in paths.lines if line.z > 1.2])
    for number, share in enumerate(SHARES):
        printed = top.intersection(shapely.box(52 + 4 * number, 54, 55 + 4 * number, 60)).area / 6
        bar = shapely.box(0, 0, share * nozzle, 10)
        assert (defect_in("bar", bar, nozzle, gaps_print=False) is None) == (printed > 0)
        if printed:
            is_as_drawn = printed == pytest.approx(share * nozzle, rel=0.1)
            assert is_as_drawn == (not list(cautions("bar", bar, nozzle)))


def dots(nozzle):
    """Ovals, rectangles and triangles, from as wide as the nozzle up, and of many lengths."""
    chance = random.Random(1)
    disc = shapely.Point(0, 0).buffer(0.5)
    triangle = shapely.Polygon([(-0.87, -0.5), (0.87, -0.5), (0, 1)])
    blunt = triangle & shapely.box(-1, -1, 1, 0.9)
    for column, row in product(range(18), repeat=2):
        width = nozzle * chance.uniform(1, 2.2)
        length = width * chance.choice([1, chance.uniform(1, 4)])
        outline = chance.choice([disc, disc, disc.envelope, triangle, blunt])
        if outline in (triangle, blunt):
            length = width * chance.uniform(1, 1.5)
        shape = affinity.scale(outline, length, width)
        turned = affinity.rotate(shape, chance.uniform(0, 180))
        placed = affinity.translate(turned, 20 + 11 * nozzle * column, 20 + 11 * nozzle * row)
        yield finished(placed, 0, "marks").geoms[0]


def is_doubted(dot, nozzle):
    fault = defect_in("dot", dot, nozzle, gaps_print=False)
    return fault or any(dot_cautions("dot", [dot], nozzle, "dot"))


@pytest.mark.parametrize("nozzle", [0.25, 0.4, 0.6])
def test_every_dot_that_a_slicer_drops_gets_a_notice(built, prusaslicer, tmp_path, nozzle):
    slab = manifold3d.Manifold.cube((200 * nozzle, 200 * nozzle, 0.202))
    slab = slab.translate((20 - 6 * nozzle, 20 - 6 * nozzle, 0))
    outlines = [shapely.orient_polygons(dot).exterior.coords[:-1] for dot in dots(nozzle)]
    slab += manifold3d.CrossSection(outlines).extrude(0.25).translate((0, 0, 0.102))
    mesh_of(slab).export(tmp_path / "dots.stl")
    keys = [key for key in prusaslicer.preset(*prusa.MK3S) if key.endswith("extrusion_width")]
    profile = built(sample=True, nozzle=nozzle) / "profiles/prusaslicer.ini"
    paths = prusaslicer.sliced(
        tmp_path / "dots.stl", [profile], **dict.fromkeys(keys, 1.125 * nozzle)
    )
    top = prusa.plastic([line for line in paths.lines if line.z > 0.3])
    dropped = [dot for dot in dots(nozzle) if not top.intersects(dot)]
    accepted = [dot for dot in dots(nozzle) if not is_doubted(dot, nozzle)]
    assert dropped
    assert len(accepted) > 80
    assert [dot.bounds for dot in dropped if dot in accepted] == []


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("changes", "plate", "is_printed"),
    [
        ({"values": "9:1,12:1", "size": 8, "marks": "pips"}, "black", True),
        (
            {
                "values": "1:1,2:1",
                "box": True,
                "title": "Familie Möller",
                "earlier_ways": "open-box",
            },
            "lid",
            False,
        ),
    ],
)
def test_small_dots_get_a_notice_and_the_read_back_decides(tmp_path, changes, plate, is_printed):
    design = Design().replace(players="black", printer="prusa-mk3s", **changes)
    notices = tentiles.build(design, tmp_path).notices
    assert any(re.search(r"a dot of 0\.\d+ mm, and slicers may", notice) for notice in notices)
    mesh = trimesh.load_mesh(tmp_path / f"plates/{plate}.stl")
    marks = shapely.get_parts(section(mesh, mesh.bounds[1, 2] - 0.05))
    top = prusa.plastic(prusa.NEW.sliced(tmp_path / f"plates/{plate}.3mf").after_change)
    assert shapely.intersects(marks, top).all() == is_printed
    run = cli("slice", tmp_path, *prusa.NEW.flags)
    assert (run.returncode == 0, "leaves out" not in run.stderr) == (is_printed, is_printed)


def bare_share(folder):
    """How much of the marks' outline has no plastic near it."""
    marks = section(trimesh.load_mesh(folder / "plates/sample.stl"), 4)
    paths = prusa.sliced(folder / "plates/sample.3mf", perimeter_generator="classic")
    top = prusa.plastic([line for line in paths.lines if line.z > 4])
    return marks.boundary.difference(top.buffer(0.2)).length / marks.boundary.length


@pytest.mark.system
def test_a_hairline_is_refused_with_its_width_and_remedies_that_print(tmp_path):
    design = Design(font="Lato", weight=100, sample=True)
    with pytest.raises(
        DesignError, match=r"stroke of 0\.1\d mm, which would vanish with a 0\.4 mm nozzle"
    ) as refusal:
        tentiles.build(design, tmp_path)
    remedies = dict(re.findall(r"--(\w+) (\d+(?:\.\d+)?)", str(refusal.value)))
    assert remedies.keys() == {"thicken", "weight", "size"}
    for name, value in remedies.items():
        assert bare_share(tentiles.build(design.replace(**{name: value}), tmp_path).folder) < 0.01


@pytest.mark.system
def test_a_refused_hairline_really_would_vanish(tmp_path, monkeypatch):
    design = Design(font="Lato", weight=100, mark_size=7, rim=False, sample=True, values="1:1")
    monkeypatch.setattr("tentiles.pieces.faces.marks.defect_in", lambda *_, **__: None)
    folder = tentiles.build(design, tmp_path).folder
    assert bare_share(folder) > 0.5


@pytest.mark.system
@pytest.mark.parametrize(
    "font", ["Nimbus Roman Regular", "DejaVu Serif", "EB Garamond 12 Regular", "Lato Light"]
)
def test_ordinary_fonts_build_and_print_whole(built, font):
    assert bare_share(built(font=font, sample=True)) < 0.02


@pytest.mark.system
def test_a_cutout_needs_wider_strokes():
    design = Design(font="Lato", weight=200)
    assert "will print about as wide as the 0.4 mm nozzle" in str(notices_of(design)[0])
    with pytest.raises(DesignError, match="would vanish"):
        fronts_drawn(design.replace(style="cutout"))


BLOCK = shapely.box(0, 0, 4, 8)


@pytest.mark.parametrize(
    ("shape", "count"),
    [
        (shapely.Polygon([(0, 0), (9, 0), (9, 2.4)]), 0),  # a corner of 15 degrees
        (BLOCK | shapely.box(-1.5, 0, 5.5, 0.15), 0),  # serifs
        (BLOCK | shapely.box(4, 4, 4.3, 4.2) | shapely.box(4.3, 0, 8, 8), 0),  # a pinch
        (BLOCK | shapely.box(4, 4, 9, 4.2), 1),  # a long thin arm
        (
            BLOCK | shapely.box(4, 4, 6, 4.2) | shapely.box(6, 0, 8, 8),
            1,
        ),  # a thin bar between stems
        (BLOCK | shapely.Point(9, 9).buffer(0.1), 1),  # a dot
    ],
)
def test_tips_are_not_strokes(shape, count):
    assert len(thin_strokes(shape, 0.4)) == count
    assert not count or narrowest_stroke(shape, 0.4) == pytest.approx(0.2, abs=0.01)
