"""The PDFs through Poppler, and each diagram judged by the rules of the game."""

import re
from collections import Counter

import numpy as np
import pytest
from PIL import Image
from poppler import poppler
from support import ROOT, cli

from tentiles import Design
from tentiles.design.compiler import rules_of
from tentiles.output.files import rules_file
from tentiles.output.leaflets.positions import positions
from tentiles.output.leaflets.sheet import load_catalogue

SETS = [
    {},
    {"values": "1:12"},
    {"values": "2:5,5:2,7:3", "players": "red,green,blue"},
    {"values": "0:3,4:4,6:2,10:1,11:1"},
    {"values": "1:4,2:2,5:6,9:4"},
    {"values": "0:2:blank,1:1:A,1:2:E,3:1:B,3:2:C,4:3"},
]
EDGES = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def touching(cell, cells, ways):
    return [(cell[0] + x, cell[1] + y) for x, y in ways if (cell[0] + x, cell[1] + y) in cells]


def is_one_field(cells):
    reached = [next(iter(cells))]
    for cell in reached:
        reached += [other for other in touching(cell, cells, EDGES) if other not in reached]
    return len(reached) == len(cells)


def runs(tiles):
    """Every unbroken stretch of one player's tiles, with its total."""
    for start, (player, _) in tiles.items():
        for x, y in [(1, 0), (0, 1), (1, 1), (1, -1)]:
            run = [start]
            while tiles.get(run[-1], (None,))[0] == player:
                yield tuple(run), sum(tiles[cell].value.number for cell in run)
                run.append((run[-1][0] + x, run[-1][1] + y))


@pytest.mark.parametrize("changes", SETS)
def test_each_diagram_shows_what_its_caption_says(changes):
    design = Design().replace(**changes)
    shown = positions(rules_of(design))
    owned = Counter()
    for player in range(len(design.players)):
        owned.update({(player, value): value.count for value in design.values})
    captions = load_catalogue("en")
    for position in shown.values():
        caption = captions.text(f"ten.captions.{position.name}", sum=position.sum_text)
        assert Counter(position.tiles.values()) <= owned
        assert position.is_good == bool(re.search(r"\*\*Allowed|line wins", caption))
        wins = [run for run, total in runs(position.tiles) if total == 10]
        assert position.focus in wins if position.name == "win" else not wins
        assert is_one_field(position.tiles) == (position.name != "corner")

    for name, has_edge in (("edge", True), ("corner", False)):
        tiles = shown[name].tiles
        (laid,) = shown[name].focus
        assert is_one_field(tiles.keys() - {laid})
        assert bool(touching(laid, tiles, EDGES)) == has_edge == shown[name].is_good
        assert has_edge or touching(laid, tiles, CORNERS)

    for position in (shown["lift"], shown["split"]):
        (lifted,) = position.focus
        assert len(touching(lifted, position.tiles, EDGES)) < 4  # only a split forbids the move
        assert is_one_field(position.tiles.keys() - {lifted}) == position.is_good

    assert ("over" in shown) == (changes != SETS[1])  # a line of ones passes through ten
    for position in (shown[name] for name in ("win", "over") if name in shown):
        total = dict(runs(position.tiles))[position.focus]
        assert total == 10 if position.name == "win" else total > 10
        numbers = [position.tiles[cell].value.number for cell in position.focus]
        said = [int(number) for number in re.findall(r"\d+", position.sum_text)]
        assert said == ([*numbers, total] if len(numbers) > 1 else numbers)


def picture(tmp_path, **changes):
    (tmp_path / "a.pdf").write_bytes(rules_file(rules_of(Design().replace(**changes))))
    poppler("pdftoppm", "-r", "60", "-png", "-singlefile", tmp_path / "a.pdf", tmp_path / "a")
    return np.array(Image.open(tmp_path / "a.png")).astype(int)


@pytest.mark.system
@pytest.mark.parametrize(("paper", "size"), [("a4", "A4"), ("letter", "letter")])
@pytest.mark.parametrize(
    "values", ["1:5,2:5,3:5", ",".join(f"{n}:10" for n in range(1, 41))], ids=["usual", "most"]
)
def test_the_leaflet_is_one_page_with_all_its_parts(tmp_path, paper, size, values):
    assert cli("rules", "--paper", paper, "--values", values, cwd=tmp_path).returncode == 0
    assert re.search(rf"Pages: +1\n(?s:.*)\({size}\)", poppler("pdfinfo", tmp_path / "rules.pdf"))
    text = " ".join(poppler("pdftotext", tmp_path / "rules.pdf", "-").split())
    for words in (
        "Set-up",
        "Placing",
        "Winning",
        "second phase",
        "move one of your own tiles",
        "open variant",
        "Madoka Kitao",
        "Steffen Mühlhäuser",
    ):
        assert words in text


@pytest.mark.system
def test_the_diagrams_use_the_designs_marks_and_colours(tmp_path):
    numerals, pips = (
        picture(tmp_path, players="blue/yellow,fuchsia", marks=marks)
        for marks in ("numerals", "pips")
    )
    for colour in ((0, 0, 255), (255, 255, 0), (255, 0, 255)):
        assert (numerals == colour).all(axis=2).sum() > 500
    assert (np.abs(numerals - pips).max(axis=2) > 200).sum() > 1000


@pytest.mark.system
def test_labels_get_a_key(tmp_path):
    cli(
        "rules",
        "--paper",
        "letter",
        "--values",
        ",".join(f"{n}:5:{chr(64 + n)}" for n in range(1, 27)),
        cwd=tmp_path,
    )
    page, end = poppler("pdftotext", "-raw", tmp_path / "rules.pdf", "-").split("\f")
    assert re.findall(r"= ?(\d+)\s*\(5×\)", page) == [str(n) for n in range(1, 27)]
    assert not end


@pytest.mark.system
@pytest.mark.parametrize(
    ("changes", "key", "tells_of_corner"),
    [
        ({}, [], False),
        ({"marks": "pips"}, [], False),
        ({"values": "1:9:A,1:12:E,2:3"}, [(1, 9), (1, 12), (2, 3)], False),
        ({"values": "0:2:blank,5:4", "corner_value": True}, [(0, 2), (5, 4)], False),
        ({"icons": f"2={ROOT}/examples/animals/cat.svg"}, [(1, 5), (2, 5), (3, 5)], False),
        ({"values": "2:5:A,3:4:B", "corner_value": True}, [(2, 5), (3, 4)], True),
    ],
)
def test_tiles_that_hide_their_number_get_a_key(tmp_path, changes, key, tells_of_corner):
    (tmp_path / "a.pdf").write_bytes(rules_file(rules_of(Design().replace(**changes))))
    text = poppler("pdftotext", "-raw", tmp_path / "a.pdf", "-")
    entries = re.findall(r"= ?(\d+)\s*\((\d+)×\)", text)
    assert [(int(number), int(count)) for number, count in entries] == key
    assert ("small number" in " ".join(text.split())) == tells_of_corner


def test_a_diagram_that_the_set_cannot_make_is_left_out():
    assert positions(rules_of(Design().replace(values="1:2"))).keys() == {"edge", "corner"}
    assert "win" not in positions(rules_of(Design().replace(values="3:9")))


@pytest.mark.system
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_solitaire_sheet(tmp_path, paper):
    cli("rules", "--game", "solitaire", "--paper", paper, "--out", tmp_path / "s.pdf")
    rules, scores, end = poppler("pdftotext", "-layout", tmp_path / "s.pdf", "-").split("\f")
    assert all(words in rules for words in ("four seconds", "+250", "–100", "counts all rows"))
    assert re.search(r"Score sheet(?s:.*)Points +Total(?s:.*)\b29\b", scores)
    assert not end
