"""Values that repeat, ranges and blanks; and the names that values and players give to files."""

import shutil
from unicodedata import is_normalized

import pytest
import trimesh
from hypothesis import given
from hypothesis import strategies as st
from support import cli, manifest_of, members, rules, section, snapshot

import tentiles
from tentiles import Design, DesignError, Value
from tentiles.design.compiler import compile_design
from tentiles.design.parameters import PARAMETERS
from tentiles.design.values import value_called, words_of

LETTERS = {"game": "tiles", "values": "0:1:blank,1:2:A,1:1:E,2:1:Q", "players": "red"}
A_AND_B = (Value(1, 5, "A"), Value(2, 5, "B"))
C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("1:9:A,1:12:E", (Value(1, 9, "A"), Value(1, 12, "E"))),
        ("2-4:2,1:1", (Value(1, 1), Value(2, 2), Value(3, 2), Value(4, 2))),
        ("2 – 3:1", (Value(2, 1), Value(3, 1))),
        ({"2-3": 1}, (Value(2, 1), Value(3, 1))),
        ("1:5:A;2:5:B", A_AND_B),
        ("1:5:A; 2:5:B;", A_AND_B),
        ("1:5:A 2:5:B", A_AND_B),
        ("1:5:A\n2:5:B", A_AND_B),
        ("1:5:A，2:5:B", A_AND_B),
        ("1:5 2:5", (Value(1, 5), Value(2, 5))),
        # Labels that release 1.0.0 read rightly.
        ("1:5:;,2:5:A;B", (Value(1, 5, ";"), Value(2, 5, "A;B"))),
        ("1:5:12:30,2:5:No 1", (Value(1, 5, "12:30"), Value(2, 5, "No 1"))),
        ("1:5:1-3", (Value(1, 5, "1-3"),)),
    ],
)
def test_values_as_people_write_them(written, values):
    assert Design().replace(values=written).values == values


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ("1:2,1:3", "listed twice"),
        ("1-3:2,2:1", "listed twice"),
        ("1:2:A,2:3:A", "same label"),
        ("1-3:2:A", "cannot have a label"),
        ("0-99:1,1:1:A", "too many values"),
        ("1-100:1", "0 to 99"),
        ([Value(1, 5, "A;2:5:B")], "Put a comma"),
    ],
)
def test_wrong_values_are_refused(values, said):
    with pytest.raises(DesignError, match=said):
        Design().replace(values=values)


def test_a_long_run_is_written_back_as_a_range():
    declared = PARAMETERS["values"]
    for written in ("0:2:blank,1-13:2,14:1", "1:5,2:5,3:5"):
        assert declared.write(declared.read(written)) == written


TRICKY = st.sampled_from(["a", "A", "?", "!", "u-3f", "u 3f", "a.", "ß", "ss", "../", "का", "कि"])
ALLOWED = st.characters(categories=("L", "M", "N", "P", "S"), exclude_characters=",;，；、")
LABELS = st.text(ALLOWED, min_size=1, max_size=8).filter(lambda own: is_normalized("NFC", own))


@given(st.lists(TRICKY | LABELS, min_size=2, max_size=6, unique=True))
def test_any_labels_give_safe_and_distinct_words(labels):
    design = Design(values=tuple(Value(1, 1, label) for label in labels))
    assert [value.label for value in design.values] == labels
    words = words_of(design.values)
    assert len({word.casefold() for word in words.values()}) == len(design.values)
    for value, word in words.items():
        assert not set(word) & set('/\\:*?"<>|.,= ')
        assert value_called(word, design.values) == value
    written = PARAMETERS["values"].write(design.values)
    assert design.replace(values=written) == design


def test_a_word_names_its_own_value_though_a_label_reads_the_same():
    values = Design().replace(values="1:1:?,1:1:u-3f").values
    assert [value_called(word, values) for word in words_of(values).values()] == list(values)


@pytest.mark.slow
@pytest.mark.parametrize("style", ["raised", "cutout", "inlay"])
def test_a_repeated_value_adds_its_label_to_its_files(built, style):
    folder = built(**LETTERS, style=style)
    names = sorted(path.stem for path in folder.glob("tiles/*.3mf"))
    assert names == ["red-0", "red-1-a", "red-1-e", "red-2"]
    pieces = manifest_of(folder)["plates"][0]["pieces"]
    assert pieces == {"tile 0": 1, "tile 1-a": 2, "tile 1-e": 1, "tile 2": 1}
    assert rules(folder) == set()


def test_a_blank_has_only_its_rim(built):
    blank = section(trimesh.load_mesh(built(**LETTERS) / "tiles/red-0.stl"), 4)
    assert blank.geom_type == "Polygon"
    assert blank.buffer(-0.5).is_empty


def test_a_blank_with_no_rim_is_refused_unless_it_is_a_cutout(built):
    with pytest.raises(DesignError, match="nothing in its second colour"):
        Design().replace(**LETTERS, rim=False)
    assert rules(built(**LETTERS, rim=False, style="cutout")) == set()


def test_blank_with_another_number_stays_the_word_that_it_was():
    design = Design().replace(values="5:2:blank", size=40)
    kit = compile_design(design)
    assert len(kit.drawn["tile 5"].marks().geoms) == len("blank")
    assert "write exactly 0:2:blank" in kit.notices[0].text


@pytest.mark.parametrize(
    ("version", "values", "is_blank"),
    [
        ("version = 1", '"0:2:blank,1:2"', False),
        ("version = 1", '[{number = 0, count = 2, label = "blank"}]', False),
        ("version = 1", '"0:2:blank,1-3:2"', True),
        ("version = 1", '"0:2:blank,1:2:A,1:2:E"', True),
        ("version = 2", '"0:2:blank,1:2"', True),
        ("", '"0:2:blank,1:2"', True),
    ],
)
def test_a_blank_is_the_word_in_a_file_that_version_1_could_have_written(
    tmp_path, version, values, is_blank
):
    (tmp_path / "set.toml").write_text(f"{version}\nvalues = {values}")
    zero = tentiles.load_design(tmp_path / "set.toml").values[0]
    assert (zero.is_blank, zero.text, zero.count) == (is_blank, "blank", 2)


def test_a_label_in_any_script_names_a_step_file(built):
    folder = built(values="1:1:ä,1:1:ø", players="red", format="step")
    assert r"'tile 1-\X2\00E4\X0\'" in (folder / "tiles/red-1-ä.step").read_text("ascii")


@pytest.mark.parametrize(
    ("players", "stems"),
    [("राम=red,रोम=blue", ["राम", "रोम"]), ("Zoë K.=red,İpek=blue", ["zoë_k", "i_pek"])],
)
def test_players_whose_names_differ_get_their_own_files(built, players, stems):
    folder = built(players=players, values="1:1")
    assert [plate["name"] for plate in manifest_of(folder)["plates"]] == stems


def test_a_name_that_the_locale_cannot_write_is_refused_with_a_remedy_that_works(tmp_path):
    (tmp_path / "set.toml").write_text('players = "Zoë=red"\nvalues = "1:1"', "utf-8")
    for arguments in (["set.toml"], ["--players", "Zoë=red", "--values", "1:1"]):
        run = cli("build", *arguments, cwd=tmp_path, env=C_LOCALE)
        assert (run.returncode, "PYTHONUTF8=1" in run.stderr) == (2, True)
        assert not (tmp_path / "output").exists()
        run = cli("build", *arguments, cwd=tmp_path, env=C_LOCALE | {"PYTHONUTF8": "1"})
        assert (tmp_path / "output/plates/zoë.3mf").exists(), run.stderr
        shutil.rmtree(tmp_path / "output")


@pytest.mark.parametrize("line", ['font = "Zoë.ttf"', 'back = "Zoë.svg"'])
def test_so_is_a_path_that_the_locale_cannot_spell(tmp_path, line):
    (tmp_path / "set.toml").write_text(line, "utf-8")
    run = cli("build", "set.toml", cwd=tmp_path, env=C_LOCALE)
    assert (run.returncode, "PYTHONUTF8=1" in run.stderr) == (2, True)


def test_a_plain_set_says_nothing_of_ten(tmp_path):
    design = Design().replace(game="tiles", values="3:2", box=True)
    result = tentiles.build(design, tmp_path)
    assert result.notices == ()
    assert not (tmp_path / "rules.pdf").exists()
    texts = [result.summary.encode(), *snapshot(tmp_path / "profiles").values()]
    texts += [(tmp_path / name).read_bytes() for name in ("PRINT.md", "design.toml")]
    texts += [members(path)["3D/3dmodel.model"] for path in tmp_path.rglob("*.3mf")]
    assert not any(word in text for text in texts for word in (b"TEN", b" win", b"rules.pdf"))
    lid = manifest_of(tmp_path)["plates"][-1]
    assert (lid["name"], lid["spools"], lid["change_layer"]) == ("lid", ["black"], None)
    assert rules(tmp_path) == set()
    assert Design().title == "TEN"
    assert design.replace(title="Words").title == "Words"
    assert "has no rules" in cli("rules", "--game", "tiles", cwd=tmp_path).stderr
