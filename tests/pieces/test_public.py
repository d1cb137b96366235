"""Pieces from a program: built, stored as data, and built again without it."""

import shutil

import prusa
import pytest
import shapely
from extensions.draughts import DRAUGHTS
from extensions.star import Star
from support import ROOT, about_its_middle, cli, manifest_of, mark, rules, section, snapshot

import tentiles
from tentiles import (
    Circle,
    Corner,
    Design,
    DesignError,
    Figure,
    Fit,
    Hexagon,
    Panel,
    Picture,
    Piece,
    Pips,
    Rectangle,
    Silhouette,
    Text,
    Triangle,
    build,
    load_design,
)

OWL = ROOT / "examples/animals/owl.svg"


def islands_of(folder, name, z=4.0):
    marks = mark(about_its_middle(folder / f"tiles/{name}.stl"), z)
    return sorted(shapely.get_parts(marks), key=lambda island: -island.centroid.y)


def test_a_coin_builds_again_and_gives_spares_without_its_program(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(OWL, tmp_path)
    coin = Piece("coin", Circle(30), colour="navy", front=[Picture("owl.svg"), Text("5")], count=12)
    folder = build([coin], "coins").folder
    (tmp_path / "owl.svg").unlink()

    [plate] = manifest_of(folder)["plates"]
    assert (plate["pieces"], plate["spools"]) == ({"coin": 12}, ["navy", "white"])
    *owl, five = islands_of(folder, "coin")
    assert five.bounds[3] < min(part.bounds[1] for part in owl)
    assert cli("validate", "--strict", folder).returncode == 0
    assert cli("build", folder / "design.toml", "--out", "again").returncode == 0
    assert snapshot(tmp_path / "again") == snapshot(folder)
    assert cli("build", folder / "design.toml", "--only", "coin", "--out", "spare").returncode == 0
    assert manifest_of(tmp_path / "spare")["plates"][0]["pieces"] == {"coin": 1}


def test_a_design_takes_pieces_with_its_other_choices(tmp_path):
    design = Design(pieces=[Piece("a", front=Text("A"))], printer="bambu-a1", size=24, box=True)
    folder = build(design, tmp_path).folder
    assert manifest_of(folder)["settings"]["slicer"] == "bambu"
    assert about_its_middle(folder / "tiles/a.stl").extents[:2] == pytest.approx((24, 24))
    assert rules(folder) == set()


def test_rows_give_the_same_pieces_as_their_file(tmp_path):
    rows = [{"Text": "Orc, big", "count": 2}, {"Text": "7", "picture": OWL, "size": 30.0}]
    (tmp_path / "pieces.csv").write_text(f'Text,count,picture,size\n"Orc, big",2\n7,,{OWL},30\n')
    from_rows = build(Design(table=rows, size=26), tmp_path / "rows").folder
    from_file = build(Design(table=tmp_path / "pieces.csv", size=26), tmp_path / "file").folder
    assert snapshot(from_rows) == snapshot(from_file)


def test_elements_are_placed_by_hand(tmp_path):
    front = [
        Pips(1, at=(-10, 4), height=6),
        Text("I", at=Panel(left=0.5), height=8, turn=90),
    ]
    folder = build(Piece("card", Rectangle(50, 30), front=front), tmp_path).folder
    dot, letter = islands_of(folder, "card")
    assert dot.bounds == pytest.approx((-13, 1, -7, 7), abs=0.02)
    assert letter.bounds[2] - letter.bounds[0] == pytest.approx(8, abs=0.02)
    assert letter.bounds[0] > 0


def test_every_kind_of_value_is_stored_and_read_back(tmp_path):
    shapes = {"red": shapely.box(0, 0, 4, 4), "": shapely.Point(2, 2).buffer(1)}
    pieces = [
        Piece("a", Hexagon(30), front=[Figure(shapes, fit=Fit(None)), Text('"#\\', at=Corner())]),
        Piece("b", Triangle(40), front=Pips(2, at=(0, 1), height=5), thickness=3.05, rim=False),
        Piece("c", Silhouette(40, OWL), colour="red", back_colour="blue", hole=3),
        Piece("d", Rectangle(30, 20), back=Text("6", underline=False), two_sided=True),
    ]
    folder = build(pieces, tmp_path).folder
    stored = load_design(folder / "design.toml").pieces
    copy = Silhouette(40, folder / "pictures/owl.svg")
    assert [piece.shape for piece in stored][2] == copy
    assert [stored[index] for index in (0, 1, 3)] == [pieces[index] for index in (0, 1, 3)]
    assert rules(folder) == set()


def test_a_new_element_and_a_new_game_patch_nothing(tmp_path):
    folder = build(Design(game=DRAUGHTS, size=28), tmp_path / "set").folder
    plates = [(plate["player"], plate["pieces"]) for plate in manifest_of(folder)["plates"]]
    assert ("white", {"man": 3, "king": 1}) in plates
    king = about_its_middle(folder / "tiles/black-king.stl")
    assert king.extents == pytest.approx((28, 28, 5.45), abs=0.03)
    assert len(mark(king, 5.1).convex_hull.simplify(0.1).exterior.coords) == 6 + 1
    assert cli("validate", "--strict", folder).returncode == 0
    assert cli("build", folder / "design.toml", "--out", tmp_path / "again").returncode == 0
    assert snapshot(tmp_path / "again") == snapshot(folder)
    assert tentiles.solids(Design(game=DRAUGHTS))["king"]["body"].isValid()


COLOURFUL = Piece(
    "token",
    Circle(36),
    colour="white",
    front=[Star(colour="gold"), Text("Hi", colour="red"), Text("2", at=Corner())],
    count=2,
)


def test_with_one_spool_each_colour_is_a_terrace_and_the_set_has_one_height(tmp_path):
    plain = Piece("plain", Circle(36), colour="white", front=Text("B"))
    folder = build(Design(pieces=[COLOURFUL, plain], mark_layers=1), tmp_path).folder
    terraces, single = manifest_of(folder)["plates"]
    changes = [(change["colour"], change["layer"]) for change in terraces["changes"]]
    assert changes == [("gold", 27), ("red", 28), ("black", 29)]
    assert (list(terraces["grams"]), len(single["changes"])) == (terraces["spools"], 1)
    token, other = (about_its_middle(folder / f"tiles/{name}.stl") for name in ("token", "plain"))
    gold, red, black = (section(token, z) for z in (4.0, 4.15, 4.3))
    assert gold.area > red.area > black.area
    assert (red - gold).area + (black - red).area < 0.01
    assert token.extents[2] == other.extents[2]
    assert rules(folder) == set()


@pytest.mark.parametrize("slicer", ["prusa", "orca", "cura"])
@pytest.mark.parametrize("style", ["raised", "inlay"])
def test_with_several_spools_each_colour_is_a_part(tmp_path, slicer, style):
    design = Design(pieces=[COLOURFUL], multi_material=True, slicer=slicer, style=style)
    folder = build(design, tmp_path).folder
    [plate] = manifest_of(folder)["plates"]
    assert (plate["spools"], plate["changes"]) == (["white", "gold", "red", "black"], [])
    assert len([name for name in plate["files"] if name.endswith(".stl")]) == 4
    assert rules(folder) == rules(*folder.glob("plates/*.stl")) == set()


def test_the_audit_sees_a_lower_terrace(tmp_path):
    other = COLOURFUL.with_elements(
        lambda element: Star(6, colour="gold") if isinstance(element, Star) else element
    )
    folder, wrong = (
        build([piece], tmp_path / str(n)).folder for n, piece in enumerate([COLOURFUL, other])
    )
    shutil.copy(next(wrong.glob("plates/*.stl")), next(folder.glob("plates/*.stl")))
    assert "tile-count" in rules(folder)


@pytest.mark.slicer
@pytest.mark.parametrize("multi_material", [False, True])
def test_four_colours_slice_and_pass_the_read_back(tmp_path, multi_material):
    design = Design(
        pieces=[COLOURFUL], printer="prusa-mk3s", multi_material=multi_material, mark_layers=1
    )
    folder = build(design, tmp_path).folder
    run = cli("slice", folder, *prusa.NEW.flags)
    assert run.returncode == 0, run.stderr
    lines = prusa.Toolpaths(next(folder.glob("gcode/*.gcode")).read_text()).lines
    spools = {line.tool + line.changes for line in lines}
    assert spools == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: Piece("a", 30), r"shape of a Piece: a int will not do\. Give a shape"),
        (lambda: Piece("a", front=["5"]), r'front of a Piece: .*\[Text\("5"\)\]'),
        (lambda: Piece("a", colour="nvy"), "Did you mean navy"),
        (lambda: Circle(0), "size of a Circle: .* out of range"),
        (lambda: Text(""), "it is empty"),
        (lambda: Pips(13), "Use 1 to 12"),
        (lambda: Figure(shapely.Point(0, 0)), "has no area"),
        (lambda: [], "there are 0 sorts"),
        (lambda: [Piece("a"), Piece("A")], "files called 'a'"),
        (lambda: [Piece("?")], "no letter or digit"),
        (lambda: [Piece("a", front=[Text("A"), Pips(1, at=(0, 0))])], "'a': .* touches 'A'"),
        (lambda: [Piece("a", front=Text("A", at=(30, 0)))], "off the face"),
        (lambda: [Piece("a", front=Text("A", height=30))], r"Use at most 1\d\.\d mm"),
        (lambda: [Piece("a", front=Picture("gone.svg"))], "gone.svg cannot be read"),
        (lambda: [Piece("a", front=Text("A"), dished=True)], "is dished"),
        (lambda: [Piece("a", back=Text("A", colour="red"))], "make the piece two-sided"),
        (lambda: Design(pieces=[COLOURFUL], style="cutout"), "cut out have one colour"),
        (lambda: Design(table=["text", "A"]), "not dicts"),
    ],
)
def test_a_wrong_piece_is_refused_with_its_cause(tmp_path, make, said):
    with pytest.raises(DesignError, match=said):
        build(make(), tmp_path / "out")
    assert not (tmp_path / "out").exists()
