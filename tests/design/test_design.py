"""Parameters and the design file."""

import codecs
import os
import tomllib
from pathlib import Path

import pytest
from support import cli, font_file

from tentiles import Design, DesignError, Player, Value, load_design
from tentiles.design.compiler import compile_design
from tentiles.design.file import design_text
from tentiles.design.parameters import PARAMETERS


def notices(design):
    return compile_design(design).notices


@pytest.fixture
def one_core():
    """With a second one, a build loads the kernel beside it, and does not wait for that."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    yield
    os.sched_setaffinity(0, cores)


def loaded(tmp_path, data, **overrides):
    (tmp_path / "design.toml").write_bytes(data.encode() if isinstance(data, str) else data)
    return load_design(tmp_path / "design.toml", **overrides)


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ('size = "25mm"', "size", 25),
        ("size = 2.5cm  # a comment", "size", 25),
        ("SIZE = 1 IN", "size", 25.4),
        ('size = 1"', "size", 25.4),
        ("size = “２５”", "size", 25),
        ("Layer-Height = 0,12", "layer_height", 0.12),
        ("layer height = .1", "layer_height", 0.1),
        ("infill = 20 %", "infill", 20),
        ("rim = No", "rim", False),
        ("rim = FALSE", "rim", False),
        ("style = Cutout", "style", "cutout"),
        ("printer = Prusa MK4S", "printer", "prusa-mk4s"),
        ("bed = 25 × 21 cm", "bed", (250, 210)),
        ("bed = [250, 210]", "bed", (250, 210)),
        ('excluded = "0-18x0-28"', "excluded", ((0, 0, 18, 28),)),
        ('change_gcode = """\nm400\npause\n"""', "change_gcode", "M400\nPAUSE"),
        ('format = ["STEP", "stl"]', "format", ("stl", "step")),
        ("values = 10:2:X, 1:3", "values", (Value(1, 3), Value(10, 2, "X"))),
        ("[values]\n1 = 4\n2 = 3", "values", (Value(1, 4), Value(2, 3))),
        (
            "players = #F00, #00ff00",
            "players",
            (Player("#ff0000", "white", "ff0000"), Player("#00ff00", "black", "00ff00")),
        ),
        ('players = ["Ann=Dark Red/gold"]', "players", (Player("darkred", "gold", "Ann"),)),
        ('[[players]]\nName = "Bo"\ncolor = "navy"', "players", (Player("navy", "white", "Bo"),)),
    ],
)
def test_values_as_people_write_them(tmp_path, line, name, value):
    assert getattr(loaded(tmp_path, line), name) == value


TEXT = 'size = 25\nvalues = "3:5:三"\n'


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        *(TEXT.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        "# Größe\n".encode("cp1252") + TEXT.encode(),
        codecs.BOM_UTF8 + TEXT.encode() + "# Größe\n".encode("cp1252"),
        f"{TEXT}# \ud83d\n".encode("utf-16", "surrogatepass"),
    ],
)
def test_files_as_people_save_them(tmp_path, data):
    assert loaded(tmp_path, data) == Design(size=25, values=(Value(3, 5, "三"),))


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("thicknes = 3", "Did you mean thickness"),
        ("version = 99\nhologram = true", "Upgrade tentiles"),
        ("size = 20\nsize = 21", "given twice"),
        ("size = 20\nSize = 21", "given twice"),
        ("[tile]\nsize = 20", "section"),
        ("size = [", r"line 1, 'size = \[', cannot be read"),
        ("rim = no\nsize: 25", "line 2, 'size: 25', cannot be read"),
        ("```toml\nsize = 25\n```", "line 1, '```toml', cannot be read"),
        ("{\\rtf1\\ansi\nsize = 25}", "line 1, .*rtf1.* is plain text"),
        ("size = " + "[" * 5000, "nest too deeply"),
        ("# nothing", "it is empty"),
        ("size = true", "not a length"),
        ("counters = 1,000", "not a plain whole number"),
        ("infill = 0.15", "5 to 100%"),
        ('title = "名、"'.encode("shift_jis"), "Save the file as UTF-8"),
        ("#" * 4_200_000, "4 MiB"),
    ],
    ids=range(16),
)
def test_a_wrong_file_is_refused_with_its_cause(tmp_path, data, said):
    with pytest.raises(DesignError, match=said):
        loaded(tmp_path, data)


@pytest.mark.parametrize(
    "written", ['"fonts/new.ttf"', '"fonts\\new.ttf"', '"fonts\\\\new.ttf"', "fonts\\new.ttf"]
)
def test_a_font_path_is_relative_to_the_file(tmp_path, written):
    assert Path(loaded(tmp_path, f"font = {written}").font) == tmp_path / "fonts/new.ttf"


def test_overrides_apply_before_the_design_is_judged(tmp_path):
    assert loaded(tmp_path, "layer_height = 0.4\nsize = 30", nozzle=0.6) == Design(
        layer_height=0.4, size=30, nozzle=0.6
    )


EVERYTHING = {
    "size": 22.5,
    "thickness": 3.1,
    "corner_radius": 1,
    "chamfer": 0,
    "rim": False,
    "style": "cutout",
    "marks": "pips",
    "mark_size": 9,
    "mark_layers": 2,
    "font": "Lato",
    "weight": 400,
    "font_index": 0,
    "thicken": 0.1,
    "values": "1:2:'\"\\#,4:3",
    "players": 'A "b" #c=#123456/red,white',
    "printer": "ender-3",
    "slicer": "orca",
    "bed": "200x190.5",
    "max_height": 99,
    "excluded": "0-5x0-6;7-8x9-10",
    "change_gcode": 'M117 "Hi"\nM0',
    "spools": "one",
    "multi_material": True,
    "nozzle": 0.6,
    "layer_height": 0.2,
    "first_layer": 0.3,
    "infill": 30,
    "draft": True,
    "one_job": True,
    "margin": 6,
    "gap": 2,
    "box": True,
    "clearance": 0.2,
    "title": "'''十",
    "paper": "letter",
    "game": "ten",
    "counters": 300,
    "icons": "4=/a, b/c=d.svg",
    "corner_value": True,
    "only": "white-4,white-4",
    "face_down": True,
    "back": "a, b #1",
    "magnet": "auto",
    "language": "de",
    "large_print": True,
    "fallback_font": "DejaVu Sans,Lato",
    "counter_size": 18,
    "counter_thickness": 3,
    "format": "step",
    "sample": True,
    "depth": 30,
    "shape": "square",
    "hole": 2,
    "picture_ink": "dark",
    "despeckle": 0.4,
    "tactile": False,
    "baseline": False,
    "two_sided": False,
    "table": "auto",
    "columns": "Card=text,How many=count,Size=",
    "up_to": 9,
    "long_lid": False,
    "pieces": None,
    "palette": "red,gold",
    "hole_at": "left",
    "racks": 2,
    "earlier_ways": "unchecked-spools",
}


def test_every_parameter_survives_the_file_and_has_a_flag(tmp_path):
    design = Design().replace(**EVERYTHING)
    assert (
        EVERYTHING.keys()
        == PARAMETERS.keys()
        == tomllib.loads(design_text(design)).keys() - {"version"}
    )
    assert loaded(tmp_path, design_text(design)) == design
    flags = [
        f"--{'no-' * (not value)}{name}" if isinstance(value, bool) else f"--{name}={value}"
        for name, value in ((name.replace("_", "-"), value) for name, value in EVERYTHING.items())
        if name != "pieces"  # only a program gives those
    ]
    assert cli("init", tmp_path / "flags.toml", *flags).returncode == 0
    assert load_design(tmp_path / "flags.toml") == design


@pytest.mark.system
def test_init_then_build_with_a_flag_over_the_file(tmp_path):
    (tmp_path / "f.ttf").symlink_to(font_file("Lato-Bold.ttf"))
    assert (
        cli("init", "sets/a.toml", "--size", "30", "--font", "f.ttf", cwd=tmp_path).returncode == 0
    )
    assert cli("init", "sets/a.toml", cwd=tmp_path).returncode == 2
    assert (
        "30 x 30 x 4.4 mm tiles, raised numerals in Lato Bold"
        in cli("build", "sets/a.toml", "--mark-layers", "3", cwd=tmp_path).stdout
    )


@pytest.mark.slicer
@pytest.mark.system
@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--size 0", "8 to 200 mm"),
        ("--size -5", "8 to 200 mm"),
        ("--thickness nan", "1 to 30 mm"),
        ("--size 1e999", "8 to 200 mm"),
        ("--size 190", "at most 170 mm"),
        ("--layer-height 0.35", "at most 0.32 mm"),
        ("--first-layer 0.5", "at most 0.4 mm"),
        ("--corner-radius 9", "at most 8 mm"),
        ("--mark-size 18", "Use at most"),
        ("--values 1:1500", "at most 2000"),
        ("--values 1:5:abcdefghi", "up to 8 characters"),
        ("--values 13:1 --marks pips", "0 to 12"),
        ("--players blak", "Did you mean black"),
        ("--players A=red,a=blue", "same file name"),
        ("--players lid=red", "another name"),
        ("--printer ender3", "Did you mean ender-3"),
        ("--change-gcode {1/0}", "G-code such as"),
        ("--font Latto", "Did you mean Lato"),
        ("--box --size 168", "a box for pieces of 168 mm, or its lid, does not fit the bed"),
    ],
)
@pytest.mark.usefixtures("one_core")
def test_bad_input_exits_2_before_the_kernel_loads(tmp_path, flags, said):
    run = cli("build", *flags.split(), cwd=tmp_path, python=["-X", "importtime"])
    assert run.returncode == 2
    assert said in run.stderr
    assert "| cadquery" not in run.stderr.replace("  ", "")
    assert " OCP" not in run.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"thickness": 4}, "snapped to 3.95 mm"),
        ({"layer_height": 0.2}, "snapped to 4 mm"),
        ({"values": "3:9"}, "exactly ten"),
        ({"values": "1:3,2:3"}, "exactly ten"),
        ({"change_gcode": "hello"}, "no pause that tentiles knows"),
        ({"style": "cutout", "players": "red,blue"}, "backs are alike"),
        ({"rim": False}, "rocks"),
        ({"players": "A=red,B=#f00"}, "same colour"),
    ],
)
def test_the_user_is_told(changes, said):
    assert not list(notices(Design()))
    assert [said in str(notice) for notice in notices(Design().replace(**changes))] == [True]
