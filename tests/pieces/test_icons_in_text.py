"""Icons in a text."""

import shutil

import pytest
import shapely
from support import fronts_drawn, rules, snapshot, svg_file

from tentiles import Design, DesignError, Picture, Piece, Text, build
from tentiles.design.completion import pieces_of
from tentiles.geometry.regions import islands

DISC = '<circle cx="50" cy="50" r="30"/>'


def front_of(text, **design):
    [front] = fronts_drawn(Design(table=[{"text": text}], size=50, **design))
    return sorted(islands(front), key=lambda island: island.bounds[0])


@pytest.mark.parametrize("icon", ["{icon:sword}", "🪙", "{FOLDER/disc.svg}"])
def test_an_icon_stands_on_the_line_as_high_as_the_capitals(tmp_path, icon):
    svg_file(tmp_path / "disc.svg", DISC)
    letter, *others = front_of("H " + icon.replace("FOLDER", str(tmp_path)))
    left, bottom, _, top = shapely.total_bounds(others)
    assert (bottom, top) == pytest.approx(letter.bounds[1::2], abs=0.15)
    assert left > letter.bounds[2] + 1


def test_braces_round_anything_else_are_text():
    assert len(front_of("{H}")) == 3


def test_a_cell_that_is_only_an_emoji_is_that_picture():
    [piece] = pieces_of(Design(table=[{"text": "🐝"}]))
    assert (piece.name, piece.front) == ("honeybee", (Picture("🐝"),))


def test_a_stored_design_leaves_an_emoji_to_the_font():
    with pytest.raises(DesignError, match="no glyph"):
        front_of("2 🐝", earlier_ways="earlier-faces")


def test_a_missing_file_is_a_fault_of_its_cell():
    with pytest.raises(DesignError, match=r"(?s)row 2, text.*no file .*coin\.svg"):
        front_of("2 {coin.svg}")


@pytest.mark.parametrize("is_table", [True, False])
def test_the_folder_and_its_zip_hold_the_icons(tmp_path, is_table):
    mine = tmp_path / ("a long name " * 15).strip()
    mine.mkdir()
    svg_file(mine / "my coin.svg", DISC)
    (mine / "set.csv").write_text("text\n2 {my coin.svg} {icon:sword}\n")
    piece = Piece("two", front=[Text(f"2 {{{mine}/my coin.svg}} {{icon:sword}}")])
    source = {"table": mine / "set.csv"} if is_table else {"pieces": [piece]}
    first = build(Design(size=40, **source), tmp_path / "first").folder
    shutil.rmtree(mine)
    assert rules(first) == set()
    assert (first / "CREDITS.md").exists()
    archive = shutil.make_archive(tmp_path / "set", "zip", first)
    again = build(archive, tmp_path / "again").folder
    assert snapshot(again / "tiles") == snapshot(first / "tiles")
