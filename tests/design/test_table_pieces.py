"""From a table to its pieces, through the real command."""

import csv
import shutil

import openpyxl
import pytest
import shapely
from odf import opendocument, table, text
from support import ROOT, about_its_middle, cli, made, manifest_of, section, snapshot

import tentiles
from tentiles.geometry.regions import extent, holes, islands

GRID = [
    ["Qty", "Text", "Notes", "Picture", "Color", "Back", "Shape", "Size", "Name"],
    [3, "HIT THE TITLE", "mine", "owl.svg", "", "", "", 45, "hero"],
    [2, 3, "", "", "red", "T", "circle", 25, ""],
    [1, "E", "", "", "red", "L", "circle", 25, ""],
    ["", "É", "", "", "red", "", "circle", 25, "accent"],
]


def saved(folder, suffix, grid=GRID):
    """Under a title and an empty row, as people keep them."""
    folder.mkdir(exist_ok=True)
    shutil.copy(ROOT / "examples/animals/owl.svg", folder)
    path = folder / f"pieces.{suffix}"
    rows = [["Our game"], [], *grid]
    if suffix == "csv":
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, delimiter=";").writerows(rows)
    elif suffix == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        book = opendocument.OpenDocumentSpreadsheet()
        sheet = table.Table(name="Pieces")
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [""]:
                line.addElement(cell := table.TableCell(valuetype="string"))
                cell.addElement(text.P(text=str(value)))
        book.spreadsheet.addElement(sheet)
        book.save(path)
    return path


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    said = made(folder / "set", saved(folder / "mine", "csv"))
    shutil.rmtree(folder / "mine")
    return folder / "set", said


def marks_of(folder, name):
    """Those inside the rim."""
    raised = islands(section(about_its_middle(folder / f"tiles/{name}.stl"), 4))
    return sorted(raised, key=lambda own: -own.envelope.area)[1:]


@pytest.mark.slow
def test_a_row_is_a_sort_and_the_players_do_not_multiply_it(first):
    folder, _ = first
    plates = {tuple(own["spools"]): own["pieces"] for own in manifest_of(folder)["plates"]}
    assert plates == {
        ("black", "white"): {"piece hero": 3},
        ("red", "white"): {"piece 3": 2, "piece e": 1, "piece accent": 1},
    }
    assert "columns that are not used: 'Notes'." in (folder / "PRINT.md").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_workbook_gives_the_same_files(first, tmp_path, suffix):
    made(tmp_path / "set", saved(tmp_path / "mine", suffix))
    assert snapshot(tmp_path / "set") == snapshot(first[0])


@pytest.mark.slow
def test_a_picture_stands_over_its_wrapped_text(first):
    marks = marks_of(first[0], "hero")
    picture = max(marks, key=shapely.area)
    letters = [own for own in marks if own.bounds[3] < picture.bounds[1] - 0.5]
    letters = [own for own in letters if extent(own)[1] > 3]
    assert len(letters) == len("HITTHETITLE")
    assert len({round(own.bounds[1], 1) for own in letters}) == 2


@pytest.mark.slow
def test_letters_stand_on_one_baseline(first):
    plain, accented = (shapely.union_all(marks_of(first[0], own)) for own in ("e", "accent"))
    assert accented.bounds[1] == pytest.approx(plain.bounds[1], abs=0.01)
    assert accented.bounds[3] > plain.bounds[3] + 1


@pytest.mark.slow
def test_backs_differ_by_row_and_are_sunk(first):
    tiles = (about_its_middle(first[0] / f"tiles/{own}.stl") for own in ("3", "e", "accent"))
    tee, ell, plain = (holes(section(tile, 0.1)) for tile in tiles)
    assert tee[0].centroid.y > 0.5
    assert ell[0].centroid.y < -0.5
    assert ell[0].centroid.x > 0.5  # from above, an L on the back has its stem on the right
    assert not plain


@pytest.mark.slow
def test_the_folder_builds_again_by_itself_and_makes_a_spare(first, tmp_path):
    folder, _ = first
    made(tmp_path / "again", folder / "design.toml")
    again, original = snapshot(tmp_path / "again"), snapshot(folder)
    differing = {name for name in again | original if again.get(name) != original.get(name)}
    assert differing == {"PRINT.md", "manifest.json"}  # the copy has no unused column to tell of
    made(tmp_path / "spare", folder / "design.toml", "--only", "accent")
    assert [own["pieces"] for own in manifest_of(tmp_path / "spare")["plates"]] == [
        {"piece accent": 1}
    ]
    spare = "tiles/accent.stl"
    assert (tmp_path / "spare" / spare).read_bytes() == (folder / spare).read_bytes()


def test_all_cells_that_would_not_print_are_named_at_once(tmp_path):
    grid = [["text", "picture", "back"], ["Unpronounceabilities galore", "", ""]]
    grid += [["", "torn.svg", ""], ["A", "", "\ue123"]]
    path = saved(tmp_path, "xlsx", grid)
    (tmp_path / "torn.svg").write_text("<svg")
    run = cli("build", path, "--out", tmp_path / "set")
    assert run.returncode == 2
    for cell in ("row 4, text", "row 5, picture", "row 6, back"):
        assert cell in run.stderr
    assert not (tmp_path / "set").exists()


@pytest.mark.slow
def test_several_processes_give_the_same_files_and_a_changed_cell_models_nothing(tmp_path):
    grid = [["text"], *([f"No {number}"] for number in range(20))]
    path = saved(tmp_path, "csv", grid)
    alone = tentiles.build(tentiles.load_design(path, size=28), tmp_path / "one", cache=False)
    said = made(tmp_path / "two", path, "--size", "28", "--jobs", "2")
    assert snapshot(tmp_path / "two") == snapshot(alone.folder)
    assert "(20 of 20)" in said
    saved(tmp_path, "csv", [grid[0], ["New"], *grid[1:]])
    assert "Modelling" not in made(tmp_path / "two", path, "--size", "28")


def test_a_table_with_no_texts_says_that_its_pieces_are_blank(tmp_path):
    path = saved(tmp_path, "csv", [["name", "count", "text"], ["a", 1], ["a-marks", 1]])
    said = made(tmp_path / "set", path, "--multi-material", "--printer", "bambu-a1")
    assert "every front is blank" in said
    assert len(list(tmp_path.glob("set/tiles/*.stl"))) == 4


def test_a_table_that_is_edited_again_and_again_leaves_no_heap_of_copies(tmp_path):
    source, out = tmp_path / "t.csv", tmp_path / "out"
    copy = out / "table/t.csv"
    for count in (1, 2, 3):
        source.write_text(f"text,count\nA,{count}")
        tentiles.build(source, out)
    assert sorted(own.name for own in copy.parent.iterdir()) == ["t.csv", "t.previous.csv"]
    assert '"2"' in (out / "table/t.previous.csv").read_text(encoding="utf-8")

    for count in (4, 5):
        mine = f"text;count;notes\nA;{count};mine"
        copy.write_text(mine)
        assert f"{count} pieces" in tentiles.build(out / "design.toml", out).summary
        assert (copy.read_text(), len(list(copy.parent.iterdir()))) == (mine, 2)
    assert tentiles.validate(out).ok
    tentiles.build(source, out)
    assert (out / "table/t.csv.bak").read_text() == mine


@pytest.mark.parametrize("builds_before", [1, 2], ids=["the user's own file", "an edited copy"])
def test_a_file_with_the_name_of_a_tables_last_version_is_not_lost(tmp_path, builds_before):
    source, out = tmp_path / "t.csv", tmp_path / "out"
    for count in range(1, builds_before + 1):
        source.write_text(f"text,count\nA,{count}")
        tentiles.build(source, out)
    last = (out / "table/t.csv").read_bytes()
    (out / "table/t.previous.csv").write_text("text\nmine")
    source.write_text("text,count\nA,9")
    tentiles.build(source, out)
    assert (out / "table/t.previous.csv").read_text() == "text\nmine"
    assert (out / "table/t.csv.bak").read_bytes() == last


def test_a_tables_last_version_is_still_known_after_a_build_that_changes_nothing(tmp_path):
    source, out = tmp_path / "t.csv", tmp_path / "out"
    for count in (1, 2, 2, 3):
        source.write_text(f"text,count\nA,{count}")
        tentiles.build(source, out)
    assert sorted(own.name for own in out.glob("table/*")) == ["t.csv", "t.previous.csv"]
    assert '"2"' in (out / "table/t.previous.csv").read_text(encoding="utf-8")
