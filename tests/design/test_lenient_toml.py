import dataclasses
import re

import pytest

from tentiles import Design, load_design
from tentiles.design.design import remarks_of
from tentiles.design.file import design_in, read_values, strict_text


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("title = Room #1", "Room #1"),
        ("title = Room # 1", "Room # 1"),
        ("Title = Room #1b # on the lid", "Room #1b"),
        ("title = #1 Dad", "#1 Dad"),
        ("title = #winning", "#winning"),
        ("title = C# club", "C# club"),
        ("title = Oma # 80 years", "Oma"),
        ("title = Oma ## on the lid", "Oma"),
        ('title = "Oma" #1', "Oma"),
        ("back = Set #2", "Set #2"),
        ("players = red, #fff # note", "red, #fff"),
        ("players = #f00/#000, #fff # note", "#f00/#000, #fff"),
        ("players = red, #00ff00 #mine", "red, #00ff00"),
        ("players = red, blue #2 of us", "red, blue"),
        ("players = red, blue, #green", "red, blue,"),
        ("players = Team #1=red, Team #2=blue # both", "Team #1=red, Team #2=blue"),
        ("values = 1:5:No #1, 2:5:No #2", "1:5:No #1, 2:5:No #2"),
        ("values = 1:5, 2:5 #20 tiles", "1:5, 2:5"),
        ("values = 1:5, #2:5", "1:5,"),
        ("size = 25mm #2", "25mm"),
        ("size = 25mm #bad", "25mm"),
        (r'fallback-font = "C:\fonts\new.ttf"', r"C:\fonts\new.ttf"),
        (r'icons = "1=pictures\bee.svg"', r"1=pictures\bee.svg"),
        (r'back = "\u2665"', "♥"),
    ],
)
def test_version_2_is_read_as_its_release_did(line, meant):
    values, _ = read_values(f"version = 2\n{line}".encode())
    assert next(iter(values.values())) == meant


@pytest.mark.parametrize(
    ("line", "by_version", "is_doubtful"),
    [
        ("values = 1:1,2:1:X # 10", ["1:1,2:1:X", "1:1,2:1:X", "1:1,2:1:X # 10", "1:1,2:1:X"], 1),
        ("title = TWO # 2024", ["TWO", "TWO", "TWO # 2024", "TWO"], True),
        ("title = TWO #mine", ["TWO"] * 4, True),
        ("title = Room #1", ["Room #1", "Room", "Room #1", "Room #1"], True),
        ("values = 1:5,2:5,3:5 # 15", ["1:5,2:5,3:5"] * 4, False),
        ("title = Oma # on the lid", ["Oma"] * 4, False),
        ("title = 2024 # the year", ["2024"] * 4, False),
        ("title = 1.5", ["1.5"] * 4, False),
    ],
)
def test_a_hash_is_read_by_version_and_doubt_gets_a_remark(line, by_version, is_doubtful):
    for head, meant in zip(["", *(f"version = {n}" for n in (1, 2, 3))], by_version, strict=True):
        values, origin = read_values(f"{head}\n{line}".encode())
        remarks = origin.remarks
        assert (next(iter(values.values())), bool(remarks)) == (meant, is_doubtful), head


@pytest.mark.parametrize(
    ("lines", "name", "old", "new"),
    [
        ("back = 1_000", "back", "1000", "1_000"),
        ('back = "Auto"', "back", None, "Auto"),
    ],
)
def test_only_a_new_file_gets_the_text_as_written(lines, name, old, new):
    older, newer = (design_in(f"version = {n}\n{lines}".encode()) for n in (2, 3))
    assert (getattr(older, name), len(remarks_of(older))) == (old, 1)
    assert (getattr(newer, name), remarks_of(newer)) == (new, [])


def test_a_file_with_no_version_is_read_as_todays():
    lines = 'values = "0:1:blank,1:1:A"\nback = "Auto"\nbox = true'
    design = design_in(lines.encode())
    assert design == Design(values="0:1:blank,1:1:A", back="Auto", box=True)
    assert (design.baseline, design.long_lid, remarks_of(design)) == (True, True, [])


def test_a_plain_set_has_the_title_ten_only_if_asked(tmp_path):
    assert Design(game="tiles").title == Design().replace(game="tiles").title == ""
    assert dataclasses.replace(Design(), game="tiles").title == ""
    assert Design(game="tiles", title="TEN").replace(size=25).title == "TEN"
    for version, title in {2: "", 3: "TEN"}.items():
        assert (
            design_in(f'version = {version}\ngame = tiles\ntitle = "TEN"'.encode()).title == title
        )
    (tmp_path / "ten.toml").write_text('version = 3\ntitle = "TEN"')
    assert load_design(tmp_path / "ten.toml", game="tiles").title == ""


@pytest.mark.parametrize("path", [r'"animals\cat.svg"', r'"animals\new.svg"', r"animals\cat.svg"])
def test_a_windows_path_in_the_table_of_pictures(tmp_path, path):
    (tmp_path / "set.toml").write_text(f"[icons]\n3 = {path} # mine\n")
    [icon] = load_design(tmp_path / "set.toml").icons
    assert icon.path == str(tmp_path / path.strip('"').replace("\\", "/"))


def test_an_unquoted_colour_in_a_players_table():
    assert design_in(b"[[players]]\ncolour = #c0392b").players[0].colour == "#c0392b"


def test_mending_keeps_the_comments():
    written = "# Ours\nsize = 2.2cm  # mine\ntitle = Room #1 # lid\nstyle = “inlay” # flush\n"
    strict = '# Ours\nsize = "2.2cm"  # mine\ntitle = "Room #1" # lid\nstyle = "inlay" # flush\n'
    assert strict_text(written.encode("utf-16")) == strict


def test_a_short_colour_before_a_comment_is_a_player(tmp_path):
    (tmp_path / "hex.toml").write_text("players = red, #fff # note\n")
    assert len(load_design(tmp_path / "hex.toml").players) == 2


@pytest.mark.parametrize("line", ["title = Raum #1 für Oma", 'title = "Raum #1 für Oma"'])
def test_a_value_in_a_code_page_is_read_with_a_remark(line):
    design = design_in(f"# für Oma\nversion = 3\nstyle = “inlay”\n{line}".encode("cp1252"))
    assert (design.title, design.style) == ("Raum #1 für Oma", "inlay")
    [remark] = remarks_of(design)
    assert re.match("title: .*'Raum #1 für Oma'.* save the file as UTF-8", remark)


def test_a_comment_in_a_code_page_gets_no_remark():
    data = "# Größe\n".encode("cp1252") + 'title = "Zoë"'.encode()
    values, origin = read_values(data)
    assert (values["title"], origin.remarks) == ("Zoë", {})
