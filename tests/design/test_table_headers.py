"""A table needs no editing: its encoding, its headers and its totals are read as they are meant."""

import re
import shlex
import shutil
import zipfile

import pytest
from support import ROOT, cli, imported_by, manifest_of, snapshot
from tables import build, counts_in, pieces_in, refusal

import tentiles
from tentiles import Design, DesignError, load_design
from tentiles.design.cells import cells_in
from tentiles.design.columns import COLUMNS, cells_csv
from tentiles.design.table import table_csv, table_of


@pytest.fixture
def typed(tmp_path):
    def write(content, encoding="utf-8", name="pieces.csv"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "set"


def read(path, **changes):
    return table_of(load_design(path, **changes))


def counts_of(path, **changes):
    return [(row.text, row.count) for row in read(path, **changes).rows]


def offered_flags(said):
    """Each `--columns` that a refusal gives to paste, as a shell reads it."""
    return [shlex.split(flag)[1] for flag in re.findall(r"give: (--columns .*)", said)]


def offered_by(path, **changes):
    with pytest.raises(DesignError) as caught:
        read(path, **changes)
    return offered_flags(str(caught.value))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "encoding", "name"),
    [("Złoto Dřevo Měď", "cp1250", "Windows-1250"), ("Käse Blé", "mac-roman", "Mac Roman")],
)
def test_a_code_page_is_named_with_the_words_in_doubt(typed, out, words, encoding, name):
    lines = ["text;count;size", *(f"{word};1;30" for word in words.split())]
    card = build(typed("\r".join(lines), encoding), out)
    assert list(counts_in(out)) == words.split()
    assert f"({name}). Check these words: {', '.join(map(repr, words.split()))}." in card


@pytest.mark.parametrize(
    ("words", "encoding"),
    [("Épée Forêt Château", "cp1252"), ("Золото Дерево", "cp1251"), ("Altın Ağaç Taş", "cp1254")],
)
def test_other_code_pages_are_read_too(typed, words, encoding):
    table = read(typed("\n".join(["text", *words.split()]), encoding))
    assert [row.text for row in table.rows] == words.split()


@pytest.mark.slow
def test_bars_part_cells_and_a_text_keeps_its_point(typed, out):
    source = typed("| text | How many |\n|---|---|\n| 1.0 | 3.0 |\n| B | 2 |\n")
    run = cli("build", source, "--out", out, python=["-X", "importtime"])
    assert counts_in(out) == {"1.0": 3, "B": 2}
    assert "xlfmt" not in imported_by(run)


@pytest.mark.parametrize(
    "content",
    ["```csv\r\ntext,count\r\nA,3\r\n```\r\n", "text,count\nA,3.000000e+00", "text,qty\nA,3x"],
)
def test_a_table_from_a_chat_or_a_program_is_read(typed, content):
    assert counts_of(typed(content)) == [("A", 3)]


@pytest.mark.slow
def test_a_class_list_gives_name_tags(typed, out):
    build(typed("Name\nMia\nNoah\nMia\n"), out)
    assert [row["text"] for row in pieces_in(out)] == ["Mia", "Noah", "Mia"]


@pytest.mark.parametrize(
    ("content", "text", "name"),
    [
        ("ID,Name,Cost\n7,Orc,2", "Orc", "7"),
        ("Name,Title\nc1,Orc", "Orc", "c1"),
        ("Card name;Qty\nOrc;1", "Orc", "orc"),
        ("Class 3b\n\nName\nMia", "Mia", "mia"),
        ("Name\nSmith, Jo", "Smith, Jo", "smith_jo"),
        ("ID,Name,Text\n7,Orc,O", "O", "7"),
        ("Name,Text\nOrc,", "", "orc"),
    ],
)
def test_names_are_printed_only_where_no_column_is_for_a_face(typed, content, text, name):
    assert [(row.text, row.name) for row in read(typed(content)).rows] == [(text, name)]


@pytest.mark.slow
def test_unknown_headers_get_a_flag_to_paste_which_the_design_keeps(typed, out, tmp_path):
    source = typed("Type,Level\nOrc,1\n")
    said = refusal(source, out)
    assert "'Type' and 'Level'" in said
    assert offered_flags(said) == ["Type=text", "Level=text", "column A=text"]
    card = build(source, out, "--columns", "Type=text")
    assert counts_in(out) == {"Orc": 1}
    assert "not used: 'Level'" in card and "--columns Type=text,Level=corner" in card
    assert load_design(out / "design.toml").columns == (("Type", "text"),)
    build(out / "design.toml", tmp_path / "again")
    assert snapshot(tmp_path / "again" / "tiles") == snapshot(out / "tiles")


@pytest.mark.slow
def test_a_header_that_may_mean_the_count_is_asked_about(typed, out):
    source = typed("Text,Number,Cost\nA,3,1\nB,2,1\n")
    as_count, as_corner, as_nothing = offered_flags(refusal(source, out))
    assert [row.corner for row in read(source, columns=as_corner).rows] == ["3", "2"]
    assert counts_of(source, columns=as_nothing) == [("A", 1), ("B", 1)]
    result = tentiles.build(load_design(source, columns=as_count), out)
    assert counts_in(out) == {"A": 3, "B": 2}
    assert any("not used: 'Cost'" in notice for notice in result.notices)


@pytest.mark.parametrize("header", ["No.", "#", "Card count", "Total", "Qty per player"])
def test_only_numbers_under_a_doubtful_header_are_asked_about(typed, header):
    assert len(offered_by(typed(f"text,{header}\nA,3"))) == 3
    assert counts_of(typed(f"text,{header}\nA,first")) == [("A", 1)]
    assert counts_of(typed(f"text,{header},qty\nA,3,2")) == [("A", 2)]


def test_no_row_of_a_list_is_lost(typed, out):
    fruit = ["Apple", "Banana", "Face", "Pear", "Plum"]
    source = typed("\n".join(fruit))
    *_, no_header, later_header = offered_flags(refusal(source, out))
    assert [row.text for row in read(source, columns=no_header).rows] == fruit
    table = read(source, columns=later_header)
    assert [row.text for row in table.rows] == ["Pear", "Plum"]
    assert "Rows 1 and 2 of the table are left out" in table.notices[0].text
    by_letters = "column A=text,column B=count"
    assert counts_of(typed("Sword,3\nFace,2"), columns=by_letters) == [("Sword", 3), ("Face", 2)]


def test_a_column_whose_cells_are_all_wrong_can_be_left_out(typed):
    source = typed("Name,Size\nOrc,Large\nElf,Small")
    [without] = offered_by(source)
    assert counts_of(source, columns=without) == [("Orc", 1), ("Elf", 1)]


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ("Crad=text", "no header 'Crad'. Did you mean Card"),
        ("Card=txet", "Did you mean text"),
        ("Card", "not a header with a meaning"),
        ("Card=text,Cost=text", "two columns for the text"),
    ],
)
def test_wrong_meanings_are_refused(typed, columns, said):
    with pytest.raises(DesignError, match=said):
        read(typed("Card,Cost\nOrc,1"), columns=columns)


def test_meanings_may_be_a_dict_and_headers_may_have_signs(typed):
    assert Design(columns={"Card": "Label", "Size": None}) == Design(columns="Card=text; Size=")
    source = typed('"Cost, in gold = VP",Kind\n3,Orc')
    assert counts_of(source, columns=offered_by(source)[0]) == [("3", 1)]


@pytest.mark.parametrize(
    "columns", ["Size=", "Name=text,Text=back,Size=", "Size=corner,Count=,Text=name,Name=text"]
)
def test_the_copy_reads_back_whatever_the_columns_meant(typed, columns):
    rows = read(typed("Name,Text,Size,Count\nOrc,O,L,2\nElf,E,S,3"), columns=columns).rows
    copy = read(typed(table_csv(rows).decode(), name="copy.csv"), columns=columns)
    assert (copy.rows, copy.notices) == (rows, ())
    assert "keep their meaning" in copy.remarks[0].text


@pytest.mark.parametrize(
    ("lines", "counts"),
    [
        ("A,2 B,3 Total,5", [2, 3]),
        ("A,2 B,3 ,5", [2, 3]),
        ("TOTAL:,5 A,2 B,3", [2, 3]),
        ("A,2 B,3 Red_total,5 C,4 Blue_total,4 Grand_Total,9", [2, 3, 4]),
        ("A,2 B,3 ,5 C,4 D,4 ,8 ,13", [2, 3, 4, 4]),
        ("A,2 Subtotal,2 B,3", [2, 3]),
        ("A,2 B, C,3 Summe,5", [2, 1, 3]),
        ("A,2 B,3 ,2 Total,7", [2, 3, 2]),
        ("A,2 B,3 text,count C,4", [2, 3, 4]),
        ("A,2 B,3 C,5", [2, 3, 5]),
        ("A,2 B,3 Total,1", [2, 3, 1]),
        ("Plus,1 Sum,1 Minus,1 Times,1", [1, 1, 1, 1]),
        ("A,2 ,2", [2, 2]),
    ],
)
def test_a_total_is_no_piece_wherever_it_stands(typed, lines, counts):
    content = "\n".join(["text,count", *lines.split()]).replace("_", " ")
    assert [row.count for row in read(typed(content)).rows] == counts


def test_a_row_with_a_name_and_a_text_is_no_total(typed):
    assert counts_of(typed("text,count,name\nA,2\nB,3\nTotal,5,total"))[-1] == ("Total", 5)


def test_each_row_that_tentiles_wrote_is_a_piece_as_it_was(typed):
    rows = [{"name": "a", "count": "2"}, {"name": "b", "count": "3"}, {"count": "5"}]
    rows += [{"text": "Total", "count": "10"}, dict.fromkeys(COLUMNS[:2], "1.0")]
    data = cells_csv(rows)
    assert cells_in(data, typed("")).rows == rows
    assert counts_of(typed(data.decode())) == [("", 2), ("", 3), ("", 5), ("Total", 10), ("1.0", 1)]


def test_a_stored_design_reads_its_table_as_it_did(typed):
    table = typed("name,Number\nMañana,3", "cp1252")
    stored = typed('version = 3\ntable = "pieces.csv"', name="design.toml")
    assert [(row.name, row.text, row.count) for row in read(stored).rows] == [("mañana", "", 1)]
    assert len(offered_by(stored, table=table)) == 3


def test_a_zip_names_no_picture_outside_it_through_a_header_of_its_own(tmp_path):
    with zipfile.ZipFile(tmp_path / "design.zip", "w") as archive:
        archive.writestr("design.toml", 'table = "t.csv"\ncolumns = "Drawing=picture"')
        archive.writestr("t.csv", f"text,Drawing\nA,{ROOT / 'examples/animals/owl.svg'}")
    with pytest.raises(DesignError, match="which it does not hold"):
        load_design(tmp_path / "design.zip")


@pytest.mark.slow
def test_the_way_back_gives_the_earlier_table_and_pictures(typed, out, tmp_path):
    shutil.copy(ROOT / "examples/animals/owl.svg", tmp_path / "pet.svg")
    source = typed("name,text,picture,count\na,A,,2\npet,,pet.svg,1")
    build(source, out)
    earlier = snapshot(out / "tiles")
    shutil.copy(ROOT / "examples/animals/fish.svg", tmp_path / "pet.svg")
    typed("name,text,picture,count\nb,B,,1\npet,,pet.svg,1")
    run = cli("build", source, "--out", out, "--size", "30", "--infill", "30")
    [command] = re.findall(r"To get the earlier set back, run: (.*)", run.stdout + run.stderr)
    words = shlex.split(command)
    assert words[-3].endswith("design.toml.bak")
    assert cli(*words[-4:]).returncode == 0
    assert counts_in(out) == {"A": 2, "": 1}
    assert snapshot(out / "tiles") == earlier


@pytest.mark.slow
def test_no_earlier_set_is_promised_once_its_table_is_edited(typed, out):
    tentiles.build(typed("text\nA"), out)
    (out / "table/pieces.csv").write_text("text\nB")
    result = tentiles.build(load_design(out / "design.toml", infill=30), out)
    assert "with the table as you edited it" in result.notices[-1]
    assert (out / "table/pieces.csv").read_text() == "text\nB"


@pytest.mark.slow
def test_a_design_that_was_written_by_hand_gets_todays_box(typed, tmp_path):
    lines = 'game = "tiles"\nvalues = "1:2:A,2:2:g"\nplayers = "red"\n'
    by_hand = typed(lines, name="by-hand.toml")
    build(by_hand, tmp_path / "set", "--box")
    built = load_design(tmp_path / "set/design.toml")
    assert built == Design(game="tiles", values="1:2:A,2:2:g", players="red", size=30, box=True)
    assert built.long_lid and built.baseline
    assert any("lid" in name for name in manifest_of(tmp_path / "set")["files"])
