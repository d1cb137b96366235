"""The rules as text for a screen reader, checked by reading them back."""

import re
from dataclasses import replace
from functools import cache
from typing import get_args

import pytest

from tentiles import Design
from tentiles.design.compiler import rules_of
from tentiles.design.parameters import Language
from tentiles.output.leaflets.positions import positions
from tentiles.output.leaflets.sheet import load_catalogue
from tentiles.output.leaflets.spoken import spoken_rules

LANGUAGES = get_args(Language)
FOUR_PLAYERS = "Ann=red,Bo=blue,Cy=green,Di=white"
SETS = {
    "usual": {},
    "one player": {"players": "red"},
    "three players": {"players": "red,blue,green"},
    "four players with a zero": {"players": FOUR_PLAYERS, "values": "0-4:3"},
    "labels": {"values": "1:3:A,1:2:B,4:5:C"},
    "no win": {"values": "3:9"},
    "lines of one": {"values": "10:3,11:3"},
    "longest line": {"values": "1:12"},
    "no examples": {"values": "1:1"},
}
PLACE = r"row (\d+), column (\d+)"
CAPTIONS = {
    "edge": ("just laid", "Allowed. A full edge touches."),
    "corner": ("just laid", "Not allowed. Only a corner touches."),
    "win": ("The line", "This line wins."),
    "over": ("The line", "Over ten: no win."),
    "lift": ("to be moved", "Allowed. The field stays in one piece."),
    "split": ("to be moved", "Not allowed. Lifting this tile would split the field."),
}
SECTION_OF = {
    "edge": "Placing",
    "corner": "Placing",
    "win": "Winning",
    "over": "Winning",
    "lift": "The second phase",
    "split": "The second phase",
}

every_set = pytest.mark.parametrize("changes", SETS.values(), ids=SETS)
every_language = pytest.mark.parametrize("language", LANGUAGES)


@cache
def rules_with(**changes):
    return rules_of(Design().replace(**changes))


def spoken(language="en", **changes):
    return spoken_rules(replace(rules_with(**changes), language=language)).decode("utf-8")


def paragraphs_of(text):
    return [paragraph.splitlines() for paragraph in text.split("\n\n")]


def examples_in(text):
    """Each example's lines and the heading above it, by the position that its caption names."""
    examples = {}
    heading = None
    for lines in paragraphs_of(text):
        if not lines[0].startswith("Example."):
            heading = lines[0]
            continue
        (name,) = [name for name, (_, end) in CAPTIONS.items() if lines[-1].endswith(end)]
        assert name not in examples
        examples[name] = heading, lines
    return examples


def cell_at(row, column):
    return int(column) - 1, int(row) - 1


def laid_out(lines):
    tiles = {}
    for line in lines:
        row, column, name, number = re.fullmatch(rf"In {PLACE}: (.+), value (\d+)\.", line).groups()
        tiles[cell_at(row, column)] = name, int(number)
    return tiles


def cells_spoken_of(sentence):
    ends = [cell_at(*place) for place in re.findall(PLACE, sentence)]
    (left, top), (right, bottom) = ends[0], ends[-1]
    assert top == bottom
    return tuple((column, top) for column in range(left, right + 1))


def figures_in(text):
    return [int(figure) for figure in re.findall(r"\d+", text)]


def require_the_positions(**changes):
    rules = rules_with(**changes)
    shown = positions(rules)
    examples = examples_in(spoken(**changes))
    assert set(examples) == set(shown)
    for name, (heading, (opening, *tile_lines, focus, _)) in examples.items():
        position = shown[name]
        tiles = laid_out(tile_lines)
        assert tiles == {
            cell: (rules.players[tile.player].name, tile.value.number)
            for cell, tile in position.tiles.items()
        }
        assert list(tiles) == sorted(tiles, key=lambda cell: cell[::-1])
        assert figures_in(opening) == [len(tile_lines)]
        assert cells_spoken_of(focus) == position.focus
        assert CAPTIONS[name][0] in focus
        assert heading == SECTION_OF[name]


@every_set
def test_each_position_can_be_laid_out_from_its_words(changes):
    require_the_positions(**changes)


def test_the_usual_set_has_every_example():
    assert list(examples_in(spoken())) == list(CAPTIONS)


@pytest.mark.parametrize("name", ["win", "over"])
@pytest.mark.parametrize("values", ["1-3:5", "10:3,11:3"])
def test_a_line_is_added_up_in_words(values, name):
    _, lines = examples_in(spoken(values=values))[name]
    sum_text = positions(rules_with(values=values))[name].sum_text
    in_words = sum_text.replace("+", "plus").replace("=", "makes")
    assert lines[-1].removeprefix("It is worth ").startswith(f"{in_words}. ")


@every_language
@pytest.mark.parametrize("changes", [SETS["usual"], SETS["labels"]], ids=["usual", "labels"])
def test_each_language_has_the_sections_of_the_leaflet_in_order(language, changes):
    texts = load_catalogue(language).texts
    tables = ["spoken.touch", "spoken.examples", "ten.setup", "ten.key", "ten.placing"]
    tables += ["ten.winning", "ten.second_phase", "ten.open_variant"]
    if not rules_with(**changes).needs_key:
        tables.remove("ten.key")
    text = spoken(language, **changes)
    headings = {words for key, words in texts.items() if key.endswith(".heading")}
    found = [lines[0] for lines in paragraphs_of(text) if lines[0] in headings]
    assert found == [texts[f"{table}.heading"] for table in tables]

    keys = ["ten.subtitle", "ten.credit", *(f"ten.captions.{name}" for name in CAPTIONS)]
    keys += [f"{table}.text" for table in tables if table not in ("spoken.touch", "ten.key")]
    for key in keys:
        for part in re.split(r"\{\w+\}", texts[key].replace("**", "")):
            assert part in text, key


@every_set
@pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
def test_each_line_has_the_same_figures_as_in_english(language, changes):
    english = spoken(**changes).splitlines()
    translated = spoken(language, **changes).splitlines()
    assert list(map(figures_in, translated)) == list(map(figures_in, english))


@every_set
@every_language
def test_there_are_only_words_figures_and_plain_punctuation(language, changes):
    assert re.findall(r"[^\w \n.,:'’-]|_", spoken(language, **changes)) == []


@every_set
def test_nothing_points_at_a_picture(changes):
    assert not re.search(r"frame|picture|diagram|brackets|you see", spoken(**changes))


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_each_player_is_told_their_rim(count):
    rims = [
        "Ann: the rim is unbroken.",
        "Bo: the rim is cut into many short dashes.",
        "Cy: the rim is in 4 long pieces.",
        "Di: the rim is in 8 pieces.",
    ]
    text = spoken(players=",".join(FOUR_PLAYERS.split(",")[:count]))
    assert [line for line in text.splitlines() if ": the rim is" in line] == rims[:count]


def test_a_zero_is_explained_only_in_a_set_that_has_one():
    assert "A tile worth 0 has no pips." in spoken(values="0-3:5")
    assert "no pips" not in spoken()


def test_a_set_that_cannot_win_says_so():
    assert "This set cannot make such a line." in spoken(**SETS["no win"])
    assert "cannot make" not in spoken()


def test_examples_are_explained_only_if_there_are_any():
    assert "example" not in spoken(**SETS["no examples"]).lower()


def test_a_players_tiles_are_counted_by_what_they_are_worth():
    assert "tiles: 5 worth 1, 5 worth 2, 5 worth 3." in spoken()
    assert "tiles: 10 in all." in spoken(**SETS["labels"])
    assert "tiles: 5 worth 1, 5 worth 4." in spoken(**SETS["labels"])


@pytest.mark.parametrize("name", ["**Ann**", "{name} {0} {", "Zoë ! « 花子 »"])
def test_a_name_stays_as_it_was_written(name):
    players = f"{name}=red,Bo=blue"
    require_the_positions(players=players)
    for language in LANGUAGES:
        plain = spoken(language, players="Xavier=red,Bo=blue")
        assert spoken(language, players=players) == plain.replace("Xavier", name)


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", ("For 3 players.", "Agree who begins.")),
        ("de", ("Für 3 Personen.", "Einigt euch, wer beginnt.")),
        ("fr", ("Pour 3 joueurs.", "Décidez ensemble qui commence.")),
        ("es", ("Para 3 jugadores.", "Acordad quién empieza.")),
    ],
)
def test_they_say_how_many_play_and_that_the_players_choose_who_begins(language, said):
    design = Design().replace(tactile=True, players="red,green,blue", language=language)
    text = spoken_rules(rules_of(design)).decode()
    assert all(sentence in text for sentence in said)
