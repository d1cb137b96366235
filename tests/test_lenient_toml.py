import pytest

from tentiles import DesignError, load_design
from tentiles.inputs.lenient_toml import mended, parse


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
        ("players = red, #ffff", "red, #ffff"),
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
def test_a_value_is_read_as_it_was_meant(line, meant):
    assert list(parse(line.encode()).values()) == [meant]


def test_mending_keeps_the_comments():
    written = "# Ours\nsize = 2.2cm  # mine\ntitle = Room #1 # lid\nstyle = “inlay” # flush\n"
    strict = '# Ours\nsize = "2.2cm"  # mine\ntitle = "Room #1" # lid\nstyle = "inlay" # flush\n'
    assert mended(written.encode("utf-16")) == strict


def test_a_hash_that_could_be_either_asks_for_quotes():
    with pytest.raises(DesignError, match=r"'#winning' could be .* in quotes") as refusal:
        parse(b"title = Team #winning")
    assert refusal.value.field == "title"


def test_a_short_colour_before_a_comment_is_a_player(tmp_path):
    (tmp_path / "hex.toml").write_text("players = red, #fff # note\n")
    assert len(load_design(tmp_path / "hex.toml").players) == 2


@pytest.mark.parametrize("line", ["title = Raum #1 für Oma", 'title = "Raum #a für Oma"'])
def test_an_old_code_page_is_refused_after_a_hash_too(line):
    with pytest.raises(DesignError, match="line 2 is not Unicode"):
        parse(f"# für Oma\n{line}".encode("cp1252"))
