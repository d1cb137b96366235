"""The designs in examples/."""

from string import ascii_uppercase

import pytest
from support import ROOT, manifest_of, rules

import tentiles
from tentiles import load_design

EXAMPLES = [*sorted((ROOT / "examples").glob("*.toml")), ROOT / "examples/tile-rummy.csv"]
IN_TABLES = {"tokens": 26, "tile-rummy": 106}


@pytest.mark.slow
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_builds_clean_with_all_its_tiles(tmp_path, path):
    design = load_design(path)
    said = [notice.partition(":")[0] for notice in tentiles.build(design, tmp_path).notices]
    assert said == (["This is a long print"] if path.stem == "tile-rummy" else [])
    assert rules(tmp_path) == set()
    plates = [own for own in manifest_of(tmp_path)["plates"] if own["kind"] in ("tiles", "pieces")]
    made = sum(sum(plate["pieces"].values()) * plate["copies"] for plate in plates)
    of_players = len(design.players) * sum(value.count for value in design.values)
    assert made == IN_TABLES.get(path.stem, of_players)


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
