import shutil
from pathlib import Path

import pytest
import shapely
from font_sweep import freetype_ink, likeness
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont
from support import cli, font_file, marks_by_value, notices_of

from tentiles import Design, DesignError
from tentiles.design.completion import pen_of
from tentiles.geometry.regions import centred, extent, holes
from tentiles.ink.fonts import installed
from tentiles.ink.fonts.glyphs import PolygonPen, filled
from tentiles.ink.fonts.installed import BUNDLED
from tentiles.ink.fonts.load import load_font
from tentiles.ink.fonts.outlines import outlines
from tentiles.ink.fonts.specimens import digits_specimen

pytestmark = pytest.mark.system

LATO = font_file("Lato-Bold.ttf")
INTER = font_file("Inter*.var.ttf")


def marks(**changes):
    return marks_by_value(Design().replace(**changes))


def packed(folder, flavor):
    font = TTFont(LATO)
    font.flavor = flavor
    font.save(folder / f"lato.{flavor}")
    return folder / f"lato.{flavor}"


@pytest.mark.parametrize(
    "name", ["Lato-Bold.ttf", "NimbusRoman-Bold.otf", "wqy-microhei.ttc", "woff", "woff2"]
)
def test_each_format_gives_the_glyph_that_freetype_draws(tmp_path, name):
    path = Path(font_file(name)) if "." in name else packed(tmp_path, name)
    for value, ink in marks(font=path).items():
        assert likeness(ink, freetype_ink(path, str(value), 700)) > 0.95
    assert (
        likeness(marks()[3], freetype_ink(path, "3", 700)) < 0.85
    )  # the measure does tell fonts apart


@pytest.mark.parametrize("weight", [300, 900])
def test_a_variable_font_takes_its_weight_with_overlaps_merged(weight):
    four = marks(font=INTER, weight=weight, values="4:1")[4]
    assert (four.is_valid, len(four.geoms), len(holes(four))) == (True, 1, 1)
    assert likeness(four, freetype_ink(Path(INTER), "4", weight)) > 0.95


@pytest.mark.parametrize(
    ("asked", "weight", "found"),
    [
        ("LATO", None, "Lato Bold"),
        ("lato", 400, "Lato Regular"),
        ("lato black italic", None, "Lato Black Italic"),
        ("Lato-Light", None, "Lato Light"),
        ("Inter", None, "Inter at weight 700"),
        ("Inter Regular", None, "Inter Regular at weight 400"),
        ("Inter Bold", None, "Inter Bold at weight 700"),
        ("inter-semibold", None, "Inter Semi Bold at weight 600"),
        ("Inter Regular", 500, "Inter Regular at weight 500"),
        ("文泉驿微米黑", None, "WenQuanYi Micro Hei Regular"),
        ("文泉驛等寬微米黑", None, "WenQuanYi Micro Hei Mono Regular"),
        ("dejavusans", None, "DejaVu Sans Bold"),
        (None, 400, "Atkinson Hyperlegible Regular"),
    ],
)
def test_an_installed_font_is_found_by_name(asked, weight, found):
    assert load_font(asked, weight).name == found


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("linux", ".local/share/fonts/a"),
        ("darwin", "Library/Fonts"),
        ("win32", "AppData/Local/Microsoft/Windows/Fonts"),
    ],
)
def test_each_systems_own_font_folder_is_searched(tmp_path, monkeypatch, platform, folder):
    (tmp_path / folder).mkdir(parents=True)
    shutil.copy(LATO, tmp_path / folder / "MINE.TTF")
    (tmp_path / folder / "junk.ttf").write_text("not a font")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    folders = installed.font_folders(platform)
    monkeypatch.setattr(installed, "font_folders", lambda: folders)
    assert load_font("lato").typeface.path.name == "MINE.TTF"


def test_a_collection_says_which_font_it_used():
    path = font_file("wqy-microhei.ttc")
    assert "1: WenQuanYi Micro Hei Mono" in str(notices_of(Design(font=path))[0])
    assert pen_of(Design(font=path, font_index=1)).font.name == "WenQuanYi Micro Hei Mono Regular"


def test_labels_use_their_own_glyphs():
    assert len(marks(font="WenQuanYi Micro Hei", values="3:1:三")[3].geoms) == 3
    assert len(marks(font="DejaVu Sans", values="3:1:Ⅲ")[3].geoms) == 3
    assert len(marks(values="10:1")[10].geoms) == 2


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"font": "Vollkron"}, "Did you mean Vollkorn"),
        ({"font": "missing.ttf"}, "cannot be read"),
        ({"font": "/usr/share/fonts"}, "not a file"),
        ({"font": font_file("terminus-normal.otb")}, "bitmap font"),
        ({"font": "Terminus"}, "bitmap font"),
        ({"values": "3:1:三"}, "no glyph for '三' .U.4E09"),
        ({"values": "3:1:\u200b"}, "no outline"),
        ({"font": "Lato", "weight": 450}, "no weight 450. Use 100, 200"),
        ({"font": LATO, "weight": 400}, "only weight 700"),
        ({"font": INTER, "weight": 1000}, "only weight 100-900"),
        ({"font": LATO, "font_index": 1}, "holds only"),
        ({"values": "8:1", "thicken": 2.6}, "closes a counter"),
    ],
)
def test_no_other_font_stands_in(changes, said):
    with pytest.raises(DesignError, match=said):
        marks(**changes)


def test_a_damaged_file_is_named_as_such(tmp_path):
    whole, woff2 = Path(LATO).read_bytes(), packed(tmp_path, "woff2").read_bytes()
    at = TTFont(LATO).reader.tables["glyf"].offset + 2000
    for data in (
        b"",
        b"<html>",
        whole[:12],
        whole[:300],
        whole[:-20000],
        woff2[:5000],
        whole[:at] + b"\x55\xaa" + whole[at + 2 :],
    ):
        (tmp_path / "font.ttf").write_bytes(data)
        with pytest.raises(DesignError, match="is damaged"):
            marks(font=tmp_path / "font.ttf")


@pytest.mark.parametrize("font", ["Lato", "Inter", "Nimbus Roman", "Vollkorn"])
def test_counters_stay_open(font):
    inks = marks(font=font, values="0:1,4:1,6:1,8:1,9:1")
    assert {value: len(holes(ink)) for value, ink in inks.items()} == {0: 1, 4: 1, 6: 1, 8: 2, 9: 1}


@pytest.mark.parametrize("font", ["Vollkorn", "EB Garamond 12 Regular"])
def test_lining_figures_are_preferred_and_centred(font):
    for ink in marks(font=font).values():
        x0, y0, x1, y1 = ink.bounds
        assert y1 - y0 > 10.3
        assert shapely.Point(x0 + x1, y0 + y1).distance(shapely.Point(0, 0)) < 0.03


def test_all_marks_share_one_scale():
    alone, beside_ten = marks(values="1:1")[1], marks(values="1:1,88:1")
    one, wide = (beside_ten[value].bounds[3] for value in (1, 88))
    assert one < alone.bounds[3] - 0.3
    assert one == pytest.approx(wide, rel=0.05)


def test_a_named_style_sets_every_axis_of_a_variable_font():
    def width_of_bar(name):
        left, _, right, _ = outlines(load_font(name), ["I"])[0].bounds
        return right - left

    assert width_of_bar("Inter Bold Italic") > width_of_bar("Inter Bold") + 0.1


@pytest.mark.parametrize("family", ["Inter", "Vollkorn", "Nimbus Roman", "WenQuanYi Micro Hei"])
def test_a_specimen_shows_the_digits_that_tiles_get_inside_its_box(family):
    specimen = digits_specimen(family)
    pen = PolygonPen(None)
    parse_path(specimen.path, pen)
    shown = filled(pen.contours)
    assert shapely.box(0, 0, specimen.width, specimen.height).contains(shown)
    (ink,) = outlines(load_font(family), ["1234567890"])
    scale = extent(shown)[0] / extent(ink)[0]
    expected = centred(shapely.affinity.scale(ink, scale, -scale))
    assert expected.symmetric_difference(centred(shown)).area < 0.1 * shown.area


@pytest.mark.parametrize("family", BUNDLED)
def test_a_family_that_comes_with_it_prints_on_the_usual_tile(family):
    design = Design(game="tiles", values="0-9:1", font=family, players="white/black")
    assert notices_of(design) == ()


def test_fonts_lists_those_that_come_with_it_first():
    lines = cli("fonts").stdout.splitlines()[1:]
    assert [line.partition("  ")[0] for line in lines[: len(BUNDLED)]] == list(BUNDLED)


def test_fonts_lists_the_usable_families():
    listed = cli("fonts").stdout
    assert "Atkinson Hyperlegible" in listed
    assert "100, 200, 300" in cli("fonts", "LATO").stdout
    assert "Terminus" not in listed
    assert "WenQuanYi Micro Hei" in cli("fonts", "微米黑").stdout


def test_fonts_without_digits_are_listed_on_request():
    assert "Noto Sans Hebrew" not in cli("fonts").stdout
    assert "Noto Sans Hebrew" in cli("fonts", "--all").stdout
