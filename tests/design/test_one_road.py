"""A row of a table is drawn, judged and cured as a tile is, through the real command."""

import os
import re

import pytest
import shapely
from support import ROOT, about_its_middle, cli, made, manifest_of, mark, section

OWL = ROOT / "examples/animals/owl.svg"


@pytest.fixture
def table(tmp_path):
    def written(*lines):
        (tmp_path / "set.csv").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "set.csv"

    return written


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def refusal(out, *arguments):
    run = cli("build", *arguments, "--out", out)
    assert (run.returncode, out.exists()) == (2, False), run.stderr
    return run.stderr


def islands(out, name):
    return len(shapely.get_parts(mark(about_its_middle(out / f"tiles/{name}.stl"))))


def test_numbers_that_read_as_others_are_underlined_unless_the_set_is_older(table, out):
    path = table("text", "66", "99", "68", "89", "69", "18")
    made(out, path)
    assert [islands(out, name) for name in (66, 99, 68, 89, 69, 18)] == [3, 3, 3, 3, 2, 2]
    path.with_name("old.toml").write_text('version = 3\ntable = "set.csv"')
    made(out, path.with_name("old.toml"))
    assert islands(out, 66) == 2


def test_a_row_gets_the_cautions_on_colours(table, out):
    said = made(out, table("text,colour,text colour", "A,black,black", "B,white,ivory"))
    assert "black pieces with marks of the same colour are a relief" in said
    assert "ivory marks on white will be hard to read" in said


@pytest.mark.parametrize("size", ["", "12"])
def test_the_remedies_for_a_row_were_tried_and_work(table, out, size):
    path = table("text,size", "A,30", f"Extraordinarily,{size}")
    said = refusal(out, path, "--size", "12")
    assert "row 3, text:" in said
    if size:
        larger = re.search(r"a size of (\d+) for this row", said)[1]
        cured = [table("text,size", "A,30", f"Extraordinarily,{larger}")]
    else:
        cured = [path, *re.search(r"--size \d+", said)[0].split()]
    assert cli("build", *cured, "--out", out).returncode == 0


def test_every_kind_of_fault_comes_in_one_round(table, out):
    rows = ["A,,many", "B,gone.svg", "Incomprehensibilities", "中", "C,,,300"]
    said = refusal(out, table("text,picture,count,size", *rows), "--size", "14")
    cells = re.findall(r"row (\d), (\w+):", said)
    assert cells == [("2", "count"), ("3", "picture"), ("4", "text"), ("5", "text"), ("6", "size")]


def test_a_long_text_builds(table, out):
    made(out, table("text,size", f"{'Draw two cards now. ' * 5},100"))
    assert len(manifest_of(out)["spares"]) == 1


def test_counters_take_a_hole_and_give_spares_unless_the_design_is_older(out, tmp_path):
    made(out, "--game", "solitaire", "--hole", "3", "--only", "counter,counter")
    [plate] = manifest_of(out)["plates"]
    assert plate["pieces"] == {"counter": 2}
    assert len(section(about_its_middle(out / "tiles/counter.stl"), 1).interiors) == 1
    old = tmp_path / "old.toml"
    old.write_text('version = 3\ngame = "solitaire"\nhole = 3\nsample = true')
    made(out, old)
    assert not section(about_its_middle(next(out.glob("tiles/*.stl"))), 1).interiors


def test_a_tile_with_nothing_on_it_is_a_plain_piece(out):
    flags = "--game tiles --values 0:1:blank --players red/red --no-rim --style cutout"
    made(out, *flags.split())
    tile = about_its_middle(out / "tiles/red-0.stl")
    assert tile.volume == pytest.approx(tile.convex_hull.volume, rel=1e-3)


def test_a_hole_that_leaves_no_room_is_blamed(out):
    assert refusal(out, "--hole", "15").startswith("Error: hole: a hole of 15 mm leaves no room")


def test_signs_get_names_that_tell_them_apart(table, out):
    made(out, table("text", "'+", "−", "×", "÷"))
    names = {spare["name"] for spare in manifest_of(out)["spares"]}
    assert names == {"plus_sign", "minus_sign", "multiplication_sign", "division_sign"}
    assert "1 piece, raised" in made(out, table("text", "A"))


def test_two_sizes_share_a_plate_and_get_no_false_notice(table, out):
    said = made(out, table("text,back,shape,size", "1,3,hexagon,18", "5,10,hexagon,22"))
    assert "Note:" not in said
    names = [plate["name"] for plate in manifest_of(out)["plates"]]
    assert names == ["black_white"]


def test_a_large_row_takes_a_large_mark_size(table, out):
    made(out, table("text,size", "H,60"), "--mark-size", "30")
    _, bottom, _, top = mark(about_its_middle(out / "tiles/h.stl")).bounds
    assert top - bottom == pytest.approx(30, abs=0.02)


def test_too_many_colours_are_refused_before_anything_is_drawn(table, out):
    said = refusal(out, table("text,colour", *(f"A,#{number:06x}" for number in range(201))))
    assert said.startswith("Error: table: its colours need 201 plates")


def test_a_long_temporary_folder_does_no_harm(table, out, tmp_path):
    folder = tmp_path / ("t" * 100)
    folder.mkdir()
    path = table("text", *map(str, range(100, 190)))
    flags = ["--out", out, "--jobs", 2, "--no-cache", "--format", "stl"]
    run = cli("build", path, *flags, env={"TMPDIR": os.fspath(folder)})
    assert run.returncode == 0, run.stderr
