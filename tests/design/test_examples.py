"""The designs in examples/."""

from string import ascii_uppercase

import pytest
from prusa import NEW
from support import ROOT, cli, manifest_of, rules

import tentiles
from tentiles import load_design
from tentiles.design.completion import pieces_of

EXAMPLES = [*sorted((ROOT / "examples").glob("*.toml")), ROOT / "examples/tile-rummy.csv"]
PLAYED = ("tiles", "pieces")
IN_TABLES = {"tokens": 26, "tile-rummy": 106}
DESIGNED = {
    "number-tokens": 18,
    "status-tokens": 19,
    "poker-chips": 48,
    "name-tags": 10,
    "picture-pairs": 16,
}


@pytest.mark.slow
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_builds_clean_with_all_its_tiles(tmp_path, path):
    design = load_design(path)
    said = [notice.partition(":")[0] for notice in tentiles.build(design, tmp_path).notices]
    assert said == (["This is a long print"] if path.stem == "tile-rummy" else [])
    assert rules(tmp_path) == set()
    plates = [plate for plate in manifest_of(tmp_path)["plates"] if plate["kind"] in PLAYED]
    made = sum(sum(plate["pieces"].values()) * plate["copies"] for plate in plates)
    of_players = len(design.players) * sum(value.count for value in design.values)
    assert made == (IN_TABLES | DESIGNED).get(path.stem, of_players)


def test_the_word_game_has_a_hundred_tiles_and_every_letter():
    blank, *letters = load_design(ROOT / "examples/word-game.toml").values
    assert blank.is_blank
    assert sorted(value.label for value in letters) == list(ascii_uppercase)
    assert blank.count + sum(value.count for value in letters) == 100


def test_the_numbers_run_to_13_in_four_colours_on_like_tiles():
    design = load_design(ROOT / "examples/numbers.toml")
    assert [value.number for value in design.values] == list(range(1, 14))
    assert len({player.mark_colour for player in design.players}) == 4
    assert len({player.colour for player in design.players}) == 1


@pytest.mark.slicer
@pytest.mark.parametrize("name", DESIGNED)
def test_an_example_slices_and_is_read_back(tmp_path, name):
    """One piece of each sort, which is quicker than the whole set and has all its faces."""
    design = load_design(ROOT / f"examples/{name}.toml", printer="prusa-mk3s")
    design = design.replace(only=[piece.name for piece in pieces_of(design)])
    tentiles.build(design, tmp_path)
    run = cli("slice", tmp_path, *NEW.flags)
    assert run.returncode == 0, run.stderr
    assert len(list(tmp_path.glob("gcode/*.gcode"))) == len(manifest_of(tmp_path)["plates"])


def test_chips_with_a_rim_text_get_a_box(tmp_path):
    design = load_design(ROOT / "examples/poker-chips.toml", box=True)
    plates = manifest_of(tentiles.build(design, tmp_path).folder)["plates"]
    assert {"box", "lid"} <= {plate["kind"] for plate in plates}
