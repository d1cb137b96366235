"""Marks on both sides, each player's own back, and tiles to play by touch."""

import orca
import pytest
import shapely
from support import (
    ROOT,
    about_its_middle,
    centred,
    is_same,
    made,
    manifest_of,
    members,
    resign,
    rules,
    section,
    write_zip,
)

from tentiles import Design, Player, solids
from tentiles.geometry.regions import centred as about_origin
from tentiles.geometry.regions import extent, holes, islands, turned_over

TOKEN = {"shape": "circle", "size": 25, "values": "1:2:F", "players": "red", "game": "tiles"}
TWO_SIDED = TOKEN | {"back": "F", "two_sided": True}


def letter_in(layer):
    """The one that is cut out of a layer, inside its rim."""
    return min(
        (hole for island in islands(layer) for hole in holes(island)),
        key=lambda own: own.envelope.area,
    )


def test_both_sides_read_the_right_way_round(built):
    token = about_its_middle(built(**TWO_SIDED) / "tiles/red-1.stl")
    front = letter_in(section(token, token.extents[2] - 0.05))
    back = turned_over(letter_in(section(token, 0.1)))
    for letter in (front, back):
        assert about_origin(letter).centroid.x < -0.3  # an F has its stem on the left
        assert about_origin(letter).centroid.y > 0.3
    assert not holes(section(token, 2))


def test_one_spool_goes_face_core_face(built):
    folder = built(**TWO_SIDED)
    [plate] = manifest_of(folder)["plates"]
    assert [(own["layer"], own["colour"]) for own in plate["changes"]] == [
        (4, "white"),
        (27, "red"),
    ]
    assert (plate["change_layer"], plate["change_z"]) == (4, 0.65)
    assert (
        "from layer 4 (0.5 to 0.65 mm), then **red** from layer 27 (3.95 to 4.1 mm)"
        in (folder / "PRINT.md").read_text()
    )
    assert rules(folder) == set()


@pytest.mark.parametrize("printer", ["bambu-a1", "creality-k1"])
def test_the_orca_project_has_each_change(built, printer):
    folder = built(**TWO_SIDED, printer=printer)
    heights = [z for _, z, _ in orca.load(folder / "plates/red.3mf").events]
    assert heights == pytest.approx([0.65, 4.1], abs=0.02)
    assert rules(folder) == set()


def test_several_filaments_need_no_change(built):
    changes = TWO_SIDED | {"printer": "bambu-a1", "multi_material": True}
    loaded = orca.load(built(**changes) / "plates/red.3mf")
    assert loaded.events == []
    assert loaded.extruders == {("1", "2")}
    assert rules(built(**changes)) == set()
    assert solids(Design().replace(**changes))["tile 1"].keys() == {"body", "marks"}


def test_the_audit_misses_a_lost_second_change(copied):
    folder = copied(**TWO_SIDED)
    inside = members(folder / "plates/red.3mf")
    [name] = [own for own in inside if "custom_gcode" in own]
    lines = inside[name].splitlines(keepends=True)
    inside[name] = b"".join(line for line in lines if b'print_z="4.' not in line)
    write_zip(folder / "plates/red.3mf", inside)
    resign(folder)
    assert "colour-change" in rules(folder)


@pytest.mark.slow
def test_each_player_has_their_own_back_on_all_their_tiles(tmp_path):
    owl = (ROOT / "examples/animals/owl.svg").as_posix()
    players = [("red", "Ann"), ("blue", owl)]
    tables = "".join(f'[[players]]\ncolour = "{own}"\nback = "{back}"\n' for own, back in players)
    (tmp_path / "ours.toml").write_text(f"version = 3\nsize = 34\n{tables}")
    made(tmp_path / "set", tmp_path / "ours.toml")
    backs = {
        (colour, value): section(
            about_its_middle(tmp_path / f"set/tiles/{colour}-{value}.stl"), 0.1
        )
        for colour, _ in players
        for value in (1, 3)
    }
    for colour, _ in players:
        assert backs[colour, 1].symmetric_difference(backs[colour, 3]).area < 0.01
    assert backs["red", 1].symmetric_difference(backs["blue", 1]).area > 50
    made(tmp_path / "again", tmp_path / "set/design.toml")
    assert manifest_of(tmp_path / "again") == manifest_of(tmp_path / "set")


def test_a_program_can_give_a_player_a_back():
    players = (Player("red", "white", "red", back="A"), Player("blue", "white", "blue"))
    shapes = solids(Design().replace(players=players, values="1:1"))
    sunk, plain = (own["body"].Volume() for own in shapes.values())
    assert plain - sunk > 10


@pytest.mark.slow
def test_a_fingertip_finds_the_owner_and_nothing_else_shows_it(tmp_path):
    colours = ["red", "green", "blue", "gold"]
    made(tmp_path, "--tactile", "--size", "35", "--players", ",".join(colours))
    files = [tmp_path / f"tiles/{colour}-3.stl" for colour in colours]
    rims = set()
    for file in files:
        tile = about_its_middle(file)
        assert tile.extents[2] - 3.95 >= 1
        raised = islands(section(tile, 4.9))
        pips = [own for own in raised if shapely.box(-13, -13, 13, 13).covers(own)]
        assert len(pips) == 3
        assert min(extent(pips[0])) > 1.1
        assert not any(own.buffer(-0.54).is_empty for own in raised)
        rims.add(len(raised) - len(pips))
    assert len(rims) == len(colours)
    first, *others = (centred(file).trim_by_plane((0, 0, -1), -3.9) for file in files)
    assert all(is_same(first, other) for other in others)
    assert "pips" in (tmp_path / "rules.txt").read_text(encoding="utf-8")
