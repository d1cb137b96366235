"""preview.png shows every sort's front and back, the right way round, and then the plates."""

import json

import numpy as np
import pytest
import shapely
from PIL import Image, ImageColor, ImageDraw
from scipy import ndimage

from tentiles import Circle, Design, Figure, Piece, Rectangle, Text, build
from tentiles.design.compiler import compile_design
from tentiles.output import proof
from tentiles.output.flat import Flat
from tentiles.output.plan import make_plan
from tentiles.output.preview import BED, TABLE
from tentiles.output.render import sprite
from tentiles.pieces.stack import Side
from tentiles.workshop import PLAIN

ELL = shapely.union(shapely.box(0, 0, 3, 10), shapely.box(0, 0, 7, 3))


def pixels_of(path):
    return np.array(Image.open(path).convert("RGB")).astype(int)


def faces_on(page):
    """The pixels in the bounds of each red face, in the order of reading."""
    labels, _ = ndimage.label(
        ndimage.binary_fill_holes(page[:, :, 0] > page[:, :, 1:].max(axis=2) + 90)
    )
    bed_rows = np.flatnonzero((page == ImageColor.getrgb(BED)).all(axis=2).any(axis=1))
    above = bed_rows.min(initial=len(page))
    return [page[box] for box in ndimage.find_objects(labels) if box[0].stop <= above]


def has_marks(face):
    middle = face[len(face) // 3 : -len(face) // 3, len(face) // 3 : -len(face) // 3]
    return bool(np.ptp(middle.sum(axis=2)) > 60)


def test_a_first_row_with_no_back_hides_no_other_back(tmp_path):
    rows = [{"text": letter, "back": "X" * (letter != "A")} for letter in "ABCDEFGHIJ"]
    build(Design(table=[row | {"colour": "red"} for row in rows]), tmp_path)
    faces = faces_on(pixels_of(tmp_path / "preview.png"))
    assert list(map(has_marks, faces)) == [True, False, *[True] * 18]
    assert min(map(len, faces)) > 180


def test_a_long_table_gets_more_pages_and_a_short_one_takes_them_away(tmp_path):
    def built(count):
        rows = [{"text": str(number), "size": 100, "colour": "red"} for number in range(count)]
        build(Design(table=rows), tmp_path)
        return sorted(tmp_path.glob("preview*"), key=lambda path: (len(path.name), path.name))

    paths = built(9)
    pages = list(map(pixels_of, paths))
    assert [path.name for path in paths[:2]] == ["preview.png", "preview-2.png"]
    assert {path.name for path in paths} <= set(
        json.loads((tmp_path / "manifest.json").read_text())["files"]
    )
    faces = [face for page in pages for face in faces_on(page)]
    assert len(faces) == 9
    assert min(map(len, faces)) > 590  # six pixels to the millimetre
    assert (pages[-1] == ImageColor.getrgb(BED)).all(axis=2).any()
    assert built(1) == paths[:1]


def test_each_sort_has_its_count(monkeypatch):
    written = []
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", lambda *given, **_: written.append(given[2]))
    pieces = [
        Piece("coin", Circle(30), front=[Text("5")], count=12),
        Piece("a name that is far too long for its place", Circle(30), front=[Text("7")], count=3),
    ]
    proof.proof(make_plan(compile_design(Design(pieces=pieces))), PLAIN)
    counts = [text.split()[0] for text in written if "\N{MULTIPLICATION SIGN}" in text]
    assert counts == ["12", "3"]


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"style": "cutout"},
        {"style": "cutout", "two_sided": True},
        {"style": "inlay", "multi_material": True},
    ],
)
def test_neither_side_is_mirrored_and_the_hole_is_clear(style):
    piece = Piece("tag", Rectangle(30, 30), colour="navy", front=[Figure(ELL)], back=[Figure(ELL)])
    plan = make_plan(compile_design(Design(pieces=[piece], hole=4, rim=False, **style)))
    [(meshed, colours, _, _)] = plan.spares[0].placements
    for side in Side:
        picture = Flat.of(meshed, colours, side).picture(10)
        on_table = Image.new("RGB", picture.size, TABLE)
        on_table.paste(picture, mask=picture)
        assert (np.array(picture)[20:100, 100:200, 3] == 0).sum() == pytest.approx(1257, rel=0.1)
        lightness = np.array(on_table).astype(int).sum(axis=2)[85:-12, 25:-25]
        is_mark = np.abs(lightness - lightness[0, 0]) > 60
        assert is_mark.sum() / 100 == pytest.approx(meshed.drawn.marks(side).area, rel=0.06)
        rows, columns = np.nonzero(is_mark)
        assert columns.mean() < (columns.min() + columns.max()) / 2 - 5
        assert rows.mean() > (rows.min() + rows.max()) / 2 + 5


@pytest.mark.parametrize("style", ["raised", "cutout"])
def test_marks_that_are_painted_on_a_plate_lie_where_their_mesh_does(style):
    piece = Piece("tag", Rectangle(30, 30), colour="navy", front=[Figure(ELL)])
    plan = make_plan(compile_design(Design(pieces=[piece], style=style)))
    [(meshed, colours, _, _)] = plan.spares[0].placements
    painted = Flat.of(meshed, colours, Side.FRONT).as_printed(5, meshed.height)
    true = sprite(meshed, colours, 5)
    assert painted.corner == true.corner
    quick, exact = (np.array(drawn.image)[:120, :180, 0] > 150 for drawn in (painted, true))
    assert (quick & exact).sum() > 0.9 * (quick | exact).sum()
