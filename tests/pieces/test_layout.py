"""A set's faces as a whole: what matches, what stays apart, and what each row chooses."""

import random
from collections import defaultdict
from itertools import combinations

import pytest
import shapely
from support import ROOT, about_its_middle, manifest_of, rules, section

from tentiles import (
    Circle,
    Design,
    DesignError,
    Piece,
    RimText,
    SmallText,
    Text,
    build,
    load_design,
)
from tentiles.design.casting import cast
from tentiles.design.completion import pen_of, pieces_of
from tentiles.geometry.regions import extent, holes, islands, turned_over
from tentiles.pieces.faces.drawing import draw
from tentiles.pieces.stack import Side

OWL = str(ROOT / "examples/animals/owl.svg")
EARLIER = {"earlier_ways": "earlier-faces"}


def shown(design):
    pen = pen_of(design)
    casts, faults = cast(design, pieces_of(design), pen)
    assert faults == []
    return draw([member.sort for member in casts], pen, is_judged=False).shown


def inks(*rows, **design):
    """The ink of each cell, in the order of the rows. A row may be just its text."""
    table = [{"text": row} if isinstance(row, str) else row for row in rows]
    return [cell.outcome.ink.whole for cell in shown(Design(table=table, **design))]


def first_letter(ink):
    """The bottom and the top of the leftmost letter."""
    return min(islands(ink), key=lambda island: island.bounds[0]).bounds[1::2]


def test_words_get_one_height_and_one_baseline():
    blind, bleeding, hex_ = map(first_letter, inks("Blind", "Bleeding", "Hex", shape="circle"))
    assert blind == pytest.approx(bleeding, abs=0.01)
    assert hex_ == pytest.approx(bleeding, abs=0.01)


def test_texts_of_two_lines_match_too():
    numbers = [
        max(islands(ink), key=shapely.area)
        for ink in inks("2\\n•", "5\\n•••••", shape="hexagon", size=25)
    ]
    assert extent(numbers[0])[1] == pytest.approx(extent(numbers[1])[1], abs=0.15)


def test_a_far_longer_text_alone_gets_smaller_or_wraps():
    [alone] = inks("H", size=30)
    short, long, wrapped = inks("H", "Hippopotamus", "Hit or miss it", size=30)
    assert short.equals(alone)
    assert extent(long)[1] < extent(short)[1] / 2
    assert extent(wrapped)[1] > 1.5 * extent(long)[1]


def test_pictures_get_one_size():
    rows = [{"picture": OWL}, {"picture": OWL, "corner": "3"}]
    alone, over_corner, _ = inks(*rows, size=30)
    assert extent(alone) == pytest.approx(extent(over_corner), abs=0.05)


def test_a_small_text_is_under_its_text_and_smaller_even_if_it_is_shorter():
    text, small = inks({"text": "Hibernate", "small text": "H"}, size=30)
    bottom, top = first_letter(text)
    assert small.bounds[3] < bottom
    assert extent(small)[1] == pytest.approx(0.7 * (top - bottom), abs=0.05)


def test_a_rim_text_runs_in_a_circle_and_is_upright_above_and_below():
    above, below = inks({"rim text": "TTTTT\\nTTTTT"}, shape="circle", size=40)
    for line, side in ((above, 1), (below, -1)):
        letters = islands(line)
        reaches = [letter.centroid.distance(shapely.Point(0, 0)) for letter in letters]
        assert max(reaches) - min(reaches) < 0.02
        middle = min(letters, key=lambda letter: abs(letter.centroid.x))
        assert side * middle.centroid.y > 12
        assert middle.centroid.y > middle.envelope.centroid.y  # its bar is at the top


def test_a_rim_text_is_not_mirrored():
    for line in inks({"rim text": "L\\nL"}, shape="circle", size=40):
        assert line.centroid.x < line.envelope.centroid.x - 0.1


def test_a_rim_text_has_at_most_two_lines():
    with pytest.raises(DesignError, match="one or two"):
        RimText("a\nb\nc")


@pytest.mark.parametrize(
    ("texts", "underlined"),
    [("d p n u a o", "d p n u"), ("M W N b", "M W"), ("NO ON SOS 16 91 18", "NO ON 16 91")],
)
def test_what_reads_as_another_when_turned_is_underlined(texts, underlined):
    cells = shown(Design(table=[{"text": text} for text in texts.split()]))
    assert [cell.element.text for cell in cells if cell.element.underline] == underlined.split()


def test_a_zero_is_plain_unless_its_design_is_stored():
    [plain], [slashed] = inks("0"), inks("0", **EARLIER)
    assert (len(holes(plain)), len(holes(slashed))) == (1, 2)
    assert plain.bounds == pytest.approx(slashed.bounds, abs=0.01)


def test_stored_texts_keep_their_own_sizes():
    blind, bleeding = map(first_letter, inks("Blind", "Bleeding", **EARLIER))
    assert blind[1] > 1.4 * bleeding[1]


OUTLINES = [
    ("circle", 75),
    ("hexagon", 75),
    ("square", 70),
    ("square", "110x70"),
    ("triangle", 150),
]
CELLS = {
    "picture": [OWL],
    "small text": ["H", "HELM", "Eggy and more"],
    "rim text": ["HELM", "Élan gypsy\\nHELM", "A long way round the edge"],
    "corner": ["1", "12"],
    "back": ["H", "Two words"],
    "hole": ["3", "5"],
    "rim": ["no"],
    "two-sided": ["yes"],
}


@pytest.mark.parametrize("seed", range(15))
def test_any_elements_stay_apart_and_inside_the_rim_and_match(seed):
    """Each random row comes three times, with words of different lengths."""
    chance = random.Random(seed)
    shape, size = OUTLINES[seed % 5]
    rows = []
    for group in "abcd":
        row = {name: chance.choice(cells) for name, cells in CELLS.items() if chance.random() < 0.5}
        rows += [row | {"text": text, "group": group} for text in ("HEL", "HELM", "HEELS")]
    hole_at = ["top", "left", "right"][seed % 3]
    faces = defaultdict(list)
    letters = defaultdict(list)
    for cell in shown(Design(table=rows, shape=shape, size=size, hole_at=hole_at)):
        assert not cell.is_faulty, cell.outcome
        ink = cell.outcome.ink.whole
        faces[cell.sort, cell.side].append(ink if cell.side is Side.FRONT else turned_over(ink))
        if cell.element.source.cell == "text":
            letters[cell.sort.piece.group].append(first_letter(ink))
    for (sort, side), marks in faces.items():
        body = sort.body
        rim = body.edge(side).rim
        inside = body.outline.within(rim.inset + rim.width + 0.2 if rim else 0.8)
        if body.hole:
            inside -= shapely.Point(body.hole_centre).buffer(body.hole / 2 + 0.2)
        assert all(map(inside.covers, marks))
        assert all(one.distance(other) > 0.3 for one, other in combinations(marks, 2))
    for first, *others in letters.values():
        assert others == [pytest.approx(first, abs=0.02)] * 2


@pytest.mark.parametrize(("hole_at", "centre"), [("left", (-24, 0)), ("right", (24, 0))])
def test_the_hole_lies_where_it_is_asked(tmp_path, hole_at, centre):
    design = Design(table=[{"text": "Mia", "hole": "yes"}], size="60x22", hole_at=hole_at)
    tag = about_its_middle(build(design, tmp_path).folder / "tiles/mia.stl")
    [hole] = holes(section(tag, 2))
    assert hole.centroid.coords[0] == pytest.approx(centre, abs=2)
    assert extent(hole) == pytest.approx((4, 4), abs=0.05)


def changes_by_piece(folder):
    plates = manifest_of(folder)["plates"]
    return {name: len(plate["changes"]) for plate in plates for name in plate["pieces"]}


def test_each_row_chooses_and_its_copy_says_the_same(tmp_path):
    rows = [
        {"name": "both", "text": "1", "back": "2"},
        {"name": "front", "text": "3", "small text": "of 5", "thickness": "2,6 mm"},
        {"name": "sunk", "text": "4", "back": "5", "two-sided": "no", "rim text": "TOP\\nLOW"},
        {"name": "plain", "rim": "no", "hole": "3"},
    ]
    design = Design(table=rows, size=40, two_sided=True, style="cutout")
    folder = build(design, tmp_path / "first").folder
    changes = {"piece both": 2, "piece front": 1, "piece sunk": 1, "piece plain": 0}
    assert changes_by_piece(folder) == changes
    assert about_its_middle(folder / "tiles/front.stl").extents[2] < 3.2
    assert rules(folder) == set()
    assert pieces_of(load_design(folder / "design.toml")) == pieces_of(design)


@pytest.mark.parametrize(("ways", "styles"), [({}, [True, False]), (EARLIER, [True, True])])
def test_only_rows_with_a_back_are_two_sided(ways, styles):
    rows = [{"text": "1", "back": "2"}, {"text": "3"}]
    fronts = shown(Design(table=rows, two_sided=True, **ways))[:2]
    assert [cell.sort.stack.is_two_sided for cell in fronts] == styles


def test_a_rows_own_choice_is_blamed_on_its_cell(tmp_path):
    rows = [{"text": "1", "back": "2", "thickness": "1"}, {"text": "3", "hole": "19"}]
    with pytest.raises(DesignError) as refused:
        build(Design(table=rows), tmp_path)
    assert "row 2, thickness" in str(refused.value)
    assert "row 3, hole" in str(refused.value)
    assert "--thickness" not in str(refused.value)


def test_a_stored_designs_sheet_has_none_of_the_later_columns(tmp_path):
    later = "small text,rim text,two-sided,thickness,rim,hole,picture colour,group"
    (tmp_path / "old.csv").write_text(f"text,{later}\n{{a.svg}} B,x,y,maybe,thick,gold,big,?,z\n")
    (tmp_path / "plain.csv").write_text("text\n{a.svg} B\n")
    old, plain = (
        Design(table=tmp_path / name, size=50, **EARLIER) for name in ("old.csv", "plain.csv")
    )
    assert pieces_of(old) == pieces_of(plain)
    again = load_design(build(old, tmp_path / "set").folder / "design.toml")
    assert pieces_of(again) == pieces_of(plain)


def test_a_programs_small_and_rim_texts_are_stored(tmp_path):
    front = [Text("5"), SmallText("coins"), RimText("GAME\nNIGHT")]
    chip = Piece("chip", Circle(40), front=front)
    assert load_design(build([chip], tmp_path).folder / "design.toml").pieces == (chip,)
