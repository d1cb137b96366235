"""A light colour gets enough layers to cover a dark one, and a preview shows a thin one as thin."""

import numpy as np
import pytest
from PIL import Image
from support import manifest_of, plan_of

from tentiles import Circle, Design, Piece, Text, build, load_design

ROWS = [{"text": "A", "colour": "black"}, {"text": "B", "colour": "white"}]


def marked_layers(design):
    batches = plan_of(design).kit.inventory
    return [[band.count for band in batch.stack.marked] for batch in batches]


@pytest.mark.parametrize("way", [{}, {"style": "cutout"}, {"style": "inlay"}], ids=str)
def test_a_set_with_white_on_black_gets_three_layers_throughout(way):
    assert marked_layers(Design(table=ROWS, **way)) == [[3], [3]]


@pytest.mark.parametrize(
    ("changes", "layers"),
    [
        ({"table": ROWS[1:]}, [[1]]),
        ({"table": [{"text": "6", "colour": "white", "mark colour": "red"}]}, [[2]]),
        ({"table": ROWS, "mark_layers": 2}, [[2], [2]]),
        ({"table": ROWS, "layer_height": 0.1}, [[5], [5]]),
        ({"game": "tiles", "players": "navy", "box": True, "title": "A"}, [[3], [], [3]]),
        ({}, [[1], [1]]),
        ({"players": "red/white,white/red"}, [[1], [1]]),
        ({"players": "orange/white,white/black"}, [[3], [3]]),
    ],
)
def test_ten_changes_on_the_last_layer_where_that_can_be_read(changes, layers):
    assert marked_layers(Design().replace(values="1:1", **changes)) == layers


def test_each_terrace_covers_the_colour_under_it():
    front = [Text("A", colour="red"), Text("B", colour="yellow")]
    piece = Piece("a", Circle(30), colour="black", front=front)
    assert marked_layers(Design(pieces=[piece])) == [[3, 2]]


def test_a_stored_design_keeps_its_one_layer(tmp_path):
    (tmp_path / "old.toml").write_text('version = 3\ngame = "tiles"\nvalues = "1:1"')
    assert marked_layers(load_design(tmp_path / "old.toml")) == [[1], [1]]


def test_a_thin_white_is_previewed_as_grey_and_the_usual_set_gets_no_warning(tmp_path):
    def lightest_grey(layers):
        design = Design(values="8:1", players="black", mark_layers=layers)
        result = build(design, tmp_path / str(layers))
        pixels = np.array(Image.open(result.folder / "preview.png").convert("RGB")).reshape(-1, 3)
        return pixels[np.ptp(pixels, axis=1) == 0].max(), result

    (thin, usual), (solid, _) = lightest_grey(None), lightest_grey(3)
    assert 140 < thin < solid - 30
    assert manifest_of(usual.folder)["plates"][0]["change_layer"] == 27
    assert "greyish" not in usual.summary
    assert "will look greyish" in lightest_grey(1)[1].summary
