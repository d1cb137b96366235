"""Pictures, corner values, and marks that could not be modelled or told apart."""

import shutil

import pytest
import shapely
import trimesh
from shapely import affinity
from support import (
    ROOT,
    cli,
    font_file,
    fronts_drawn,
    mark,
    marks_by_value,
    notices_of,
    plan_of,
    rules,
    snapshot,
)

import tentiles
from tentiles import Design, DesignError, load_design
from tentiles.design.compiler import drawn_fronts
from tentiles.errors import message_of
from tentiles.geometry.regions import extent
from tentiles.pieces.stack import Side

CAT = ROOT / "examples/animals/cat.svg"
ELL = '<path d="M0 0h3v7h5v3H0z"/>'
DOT = '<circle cx="5" cy="5" r="{}"/>'


def svg(path, shapes, page="0 0 10 10"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{page}">{shapes}</svg>')
    return path


def test_a_picture_stands_on_its_values_tiles_the_right_way_round(tmp_path):
    design = Design().replace(icons={2: svg(tmp_path / "l.svg", ELL)}, mark_size=10, players="red")
    folder = tentiles.build(design, tmp_path / "out").folder
    wanted = shapely.box(-4, -5, -1, 5) | shapely.box(-4, -5, 4, -2)
    assert mark(trimesh.load_mesh(folder / "tiles/red-2.stl")).hausdorff_distance(wanted) < 0.02
    assert marks_by_value(design)[3].equals(marks_by_value(Design(mark_size=10))[3])
    assert rules(folder) == set()


def test_icons_on_square_pages_keep_their_sizes_and_a_drawing_on_paper_fills_the_tile(tmp_path):
    icons = {
        1: svg(tmp_path / "small.svg", DOT.format(2)),
        2: svg(tmp_path / "large.svg", DOT.format(4)),
        3: svg(tmp_path / "a4.svg", ELL, page="0 0 210 297"),
    }
    marks = marks_by_value(Design().replace(icons=icons, mark_size=12))
    assert [extent(own)[1] for own in marks.values()] == pytest.approx([6, 12, 12], abs=0.03)


@pytest.mark.system
def test_a_moved_folder_builds_again_with_its_pictures_and_fonts(tmp_path):
    svg(tmp_path / "mine/a, b/Pet.svg", ELL)
    svg(tmp_path / "mine/pet.svg", DOT.format(4))
    shutil.copy(font_file("DejaVuSans-Bold.ttf"), tmp_path / "mine/more.ttf")
    flags = [
        "--values",
        "1:1:A,1:1:B,2:1:♥",
        "--players",
        "red",
        "--fallback-font",
        "mine/more.ttf",
    ]
    flags += ["--icons", "1-A=mine/a, b/Pet.svg", "--icons", "1-b=mine/pet.svg"]
    assert cli("init", "sets/set.toml", *flags, cwd=tmp_path).returncode == 0
    tentiles.build(load_design(tmp_path / "sets/set.toml"), tmp_path / "out")
    shutil.rmtree(tmp_path / "mine")
    moved = (tmp_path / "out").rename(tmp_path / "moved")
    before = snapshot(moved)
    assert {"pictures/pet.svg", "pictures/pet_2.svg", "font/more.ttf"} <= before.keys()
    tentiles.build(load_design(moved / "design.toml"), moved)
    assert snapshot(moved) == before


@pytest.mark.system
@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"icons": "4=cat.svg"}, "no value '4'. Use one of 1, 2, 3"),
        ({"icons": "1=cat.svg", "values": "1:1:A,1:1:B"}, "Use one of 1-a, 1-b"),
        ({"icons": "1=cat.svg,1=dog.svg"}, "two pictures"),
        ({"icons": "0=cat.svg", "values": "0:1:blank"}, "is blank"),
        ({"icons": "cat.svg"}, "VALUE=PICTURE"),
        ({"icons": "1=nowhere.svg"}, "icons: nowhere.svg cannot be read"),
        ({"icons": {1: CAT, 3: CAT}}, "tile 1 and tile 3 would look the same"),
        ({"marks": "pips", "values": "1:1:A,1:1:B"}, "tile 1-a and tile 1-b would look the same"),
        ({"font": "DejaVu Sans", "values": "1:1:A,2:1:Α"}, "tile 1 and tile 2 would look the same"),
    ],
)
def test_marks_that_cannot_be_meant_are_refused(changes, said):
    with pytest.raises(DesignError, match=said):
        fronts_drawn(Design().replace(**changes))


def test_a_corner_value_tells_one_pictures_values_apart():
    one, three = fronts_drawn(Design().replace(icons={1: CAT, 3: CAT}, corner_value=True))[::2]
    assert one.symmetric_difference(three).area > 1


def test_a_stored_designs_thin_picture_is_refused_with_remedies_that_work(tmp_path):
    line = '<path d="M0 0L10 10" stroke="black" stroke-width="0.1"/>'
    design = Design().replace(icons={1: svg(tmp_path / "line.svg", line)})
    design = design.replace(earlier_ways="earlier-pictures")
    with pytest.raises(
        DesignError, match=r"icons: the picture 'line\.svg' has a stroke"
    ) as refusal:
        notices_of(design)
    edits = message_of(refusal.value).remedies
    assert [list(edit) for edit in edits] == [["thicken"], ["size"]]
    for edit in edits:
        assert len(plan_of(design.replace(**edit)).pieces) == 3


@pytest.mark.parametrize(
    "changes",
    [
        {"layer_height": 0.35},
        {"size": 190},
        {"mark_size": 18},
        {"corner_radius": 9},
        {"chamfer": 0.01},
    ],
)
def test_a_limit_carries_the_edit_that_meets_it(changes):
    with pytest.raises(DesignError) as refusal:
        fronts_drawn(Design().replace(**changes))
    [edit] = message_of(refusal.value).remedies
    assert edit.keys() == changes.keys()
    assert len(fronts_drawn(Design().replace(**edit))) == 3


@pytest.mark.parametrize("changes", [{}, {"corner_radius": 8}, {"rim": False, "size": 30}])
def test_the_corner_value_is_the_numeral_small_and_clear_of_the_label(changes):
    design = Design().replace(values="1:1,2:1:W,3:1:Q", corner_value=True, **changes)
    marks = marks_by_value(design)
    assert len(marks[1].geoms) == 1  # it shows its number already
    for number in (2, 3):
        label, small = marks[number].geoms
        assert drawn_fronts(design)["tile 1"].body.area(Side.FRONT).covers(marks[number])
        assert label.distance(small) >= design.nozzle
        assert small.centroid.x > 0 > small.centroid.y
        large = marks_by_value(Design())[number]
        factor = extent(large)[1] / extent(small)[1]
        grown = affinity.scale(small, factor, factor)
        shift = [large.bounds[axis] - grown.bounds[axis] for axis in (0, 1)]
        assert affinity.translate(grown, *shift).hausdorff_distance(large) < 0.1


def squares(*cells):
    return "".join(f'<rect x="{x}" y="{y}" width="1" height="1"/>' for x, y in cells)


TOUCHING = {
    "two squares": squares((0, 0), (1, 1)),
    "a ring of squares": squares((1, 0), (0, 1), (2, 1), (1, 2)),
    "a counter and the outside": squares((0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2)),
    "two counters": '<path fill-rule="evenodd" d="M0 0h4v4H0z M1 1h1v1H1z M2 2h1v1H2z"/>',
    "a point and an edge": '<path d="M0 0h4v1H0z M2 1L3 3H1z"/>',
}


@pytest.mark.parametrize("style", ["raised", "inlay"])
def test_outlines_that_touch_at_a_corner_make_sound_tiles(tmp_path, style):
    icons = {
        number: svg(tmp_path / f"{number}.svg", shapes, page="0 0 5 4")
        for number, shapes in enumerate(TOUCHING.values(), 1)
    }
    design = Design().replace(values="1-5:1", players="red", icons=icons, style=style)
    folder = tentiles.build(design, tmp_path / "out").folder
    assert all(trimesh.load_mesh(path).is_volume for path in folder.glob("tiles/*.stl"))
    assert rules(folder) == set()


@pytest.mark.system
def test_an_unused_fallback_font_gets_a_notice(tmp_path):
    design = Design().replace(fallback_font="DejaVu Sans", values="1:10", sample=True)
    [notice] = tentiles.build(design, tmp_path).notices
    assert notice.startswith("--fallback-font has no effect")
    assert tentiles.build(design.replace(values="1:10:♥"), tmp_path / "heart").notices == ()


def test_a_picture_that_is_cut_off_by_its_page_gets_a_notice(tmp_path):
    design = Design().replace(icons={1: svg(tmp_path / "big.svg", DOT.format(6))})
    [notice] = notices_of(design)
    assert "lies beyond its page" in str(notice)


def test_every_digit_prints_in_the_corner_of_the_usual_inlay():
    values = ",".join(f"{number}:1:{label}" for number, label in enumerate("ABCDEFGHIJ"))
    design = Design().replace(values=values, corner_value=True, style="inlay")
    assert [len(front.geoms) for front in fronts_drawn(design)] == [2] * 10
