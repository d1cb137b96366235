"""Fonts and files that would give wrong tiles if they were taken at their word."""

import gzip

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from support import font_file, write_zip

from tentiles import DesignError
from tentiles.ink.fonts.load import load_fallback_font, load_font
from tentiles.ink.fonts.outlines import outlines

BLOCK = [(0, 0), (500, 0), (500, 700), (0, 700)]
BAR = [(200, 0), (320, 0), (320, 700), (200, 700)]
HOOK = [(0, 0), (500, 0), (500, 120), (120, 120), (120, 700), (0, 700)]
STEP = [(0, 0), (500, 0), (500, 700), (380, 700), (380, 120), (0, 120)]
ARROW = [(0, 0), (250, 200), (500, 0), (250, 700)]


def made_font(folder, plain, coloured=None, colour_version=0):
    """A font of one contour for each character. `coloured` gives each a layer over a block."""
    contours = {".notdef": [], "block": BLOCK}
    contours |= {f"plain{ord(character)}": points for character, points in plain.items()}
    contours |= {f"ink{ord(character)}": points for character, points in (coloured or {}).items()}
    strings = {}
    for name, points in contours.items():
        pen = T2CharStringPen(600, None)
        for index, point in enumerate(points):
            (pen.lineTo if index else pen.moveTo)(point)
        strings[name] = pen.getCharString()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(list(contours))
    builder.setupCharacterMap({ord(character): f"plain{ord(character)}" for character in plain})
    builder.setupCFF("Made", {}, strings, {})
    builder.setupHorizontalMetrics(dict.fromkeys(contours, (600, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Made", "styleName": "Regular"})
    if coloured:
        layers = {f"plain{ord(one)}": [("block", 0), (f"ink{ord(one)}", 1)] for one in coloured}
        if colour_version == 1:
            layers = {name: painted(glyphs[1][0]) for name, glyphs in layers.items()}
        builder.setupCOLR(layers, version=colour_version)
        builder.setupCPAL([[(1, 0, 0, 1), (1, 1, 1, 1)]])
    builder.save(folder / "made.otf")
    return load_font(str(folder / "made.otf"))


def painted(glyph):
    return {"Format": 10, "Glyph": glyph, "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}


@pytest.mark.parametrize("version", [0, 1])
@pytest.mark.parametrize("placeholder", [BLOCK, ARROW, [], [(0, 0), (500, 700)]])
def test_a_colour_fonts_placeholder_is_not_taken_for_a_numeral(tmp_path, placeholder, version):
    pictures = {"1": BAR, "3": HOOK, "5": STEP}
    font = made_font(tmp_path, dict.fromkeys(pictures, placeholder), pictures, version)
    with pytest.raises(DesignError, match="only a colour picture, and no outline, for '1'"):
        outlines(font, ["1"])


def test_a_colour_font_with_true_outlines_gives_them(tmp_path):
    drawings = {"1": BAR, "2": HOOK, "3": STEP}
    (one,) = outlines(made_font(tmp_path, drawings, drawings), ["1"])
    assert one.bounds == pytest.approx((0.2, 0, 0.32, 0.7))


@pytest.mark.system
def test_a_blank_glyph_is_not_dropped_from_a_longer_text(tmp_path):
    font = made_font(tmp_path, {"1": BAR, "0": []})
    with pytest.raises(DesignError, match="no outline for '0'"):
        outlines(font, ["10"])
    (ten,) = outlines(font, ["10"], fallbacks=[load_fallback_font("Lato")])
    assert len(ten.geoms) == 2


@pytest.mark.parametrize(
    "two",
    [
        [(0, 550), (120, 700), (350, 700), (450, 520), (0, 0), (450, 0)],
        [(0, 700), (450, 700), (0, 0), (450, 0), (0, 0), (450, 700)],
    ],
    ids=["left open", "drawn back over itself"],
)
def test_a_single_line_font_is_refused_even_where_its_path_closes_to_a_shape(tmp_path, two):
    font = made_font(tmp_path, {"1": [(100, 500), (300, 700), (300, 0)], "2": two})
    with pytest.raises(DesignError, match="is a single-line font"):
        outlines(font, ["1"])


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.pfb", b"\x80\x01\x10\0\0\0%!PS-AdobeFont-1.0", "not a TTF, OTF.* Get the font in"),
        ("a.tar.gz", gzip.compress(b"font", mtime=0), "unpack it"),
        ("a.ttf", b"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"),
        ("a.zip", b"PK\3\4 cut short", "is damaged"),
    ],
)
def test_a_file_that_is_no_usable_font_is_refused_with_a_remedy(
    tmp_path, monkeypatch, name, content, said
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(DesignError, match=said):
        load_font(name)


@pytest.mark.system
def test_a_real_type_1_font_is_refused():
    with pytest.raises(DesignError, match="not a TTF, OTF"):
        load_font(font_file("NimbusRoman-Bold.t1"))


def test_a_download_is_refused_with_the_font_that_it_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_zip("download.zip", {"OFL.txt": "", "__MACOSX/._Mine.otf": "", "static/Mine.otf": ""})
    with pytest.raises(DesignError, match=r"ZIP archive. Unpack it.* 'static/Mine.otf'"):
        load_font("download.zip")
    write_zip("download.zip", {"OFL.txt": ""})
    with pytest.raises(DesignError, match="no font in it"):
        load_font("download.zip")
