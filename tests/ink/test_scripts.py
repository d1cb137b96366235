"""Text in mixed scripts, directions and fonts, against Pango's drawing of it."""

import random
import re
from pathlib import Path

import pytest
from pango import pango_ink, span, stray_share
from support import font_file, marks_by_value

from tentiles import Design, DesignError
from tentiles.errors import message_of
from tentiles.ink.fonts.load import load_fallback_font, load_font
from tentiles.ink.fonts.outlines import outlines

MOST_STRAY = 0.002
DEJAVU = "DejaVu Sans"
DEVANAGARI = "Noto Sans Devanagari"


def stray(font, text, folder, drawn=None):
    drawing = pango_ink(span(drawn or text, font), [font], folder)
    return stray_share(outlines(font, [text])[0], drawing)


def height(font, text):
    return outlines(font, [text])[0].bounds[3]


@pytest.mark.system
@pytest.mark.parametrize(
    ("family", "text"),
    [
        (DEJAVU, "١٢"),
        (DEJAVU, "۱۲"),
        (DEJAVU, "עשר 10"),
        (DEJAVU, "TEN عشرة"),
        (DEJAVU, "لعبة TEN رقم ١٢"),
        (DEJAVU, "(עשר) [10-12] TEN!"),
        (DEJAVU, "Oma (סבתא 80) Käthe"),
        (DEJAVU, "שָׁלוֹם سَلام"),
        (DEJAVU, "می\u200cخواهم 12%"),
        (DEJAVU, "A \u2067עשר 10!\u2069 B"),
        (DEJAVU, "Ten Δέκα Десять"),
        (DEJAVU, "Ka\u0308the AVA fi"),
        (DEVANAGARI, "12 क्षत्रिय किताब"),
        ("Noto Sans Thai", "น้ำ ที่ ๑๒"),
        ("Noto Sans Tamil", "கொடு பத்து"),
        ("Noto Naskh Arabic", "السلام ١٢٣"),
        ("WenQuanYi Micro Hei", "TEN 十 じゅう テン 열"),
        ("Inter Regular", "4 TEN"),
    ],
)
def test_text_is_drawn_as_pango_draws_it(tmp_path, family, text):
    assert stray(load_font(family), text, tmp_path) < MOST_STRAY


@pytest.mark.system
@pytest.mark.parametrize(("text", "wrong"), [("١٢", "٢١"), ("עשר 10", "עשר 01")])
def test_the_comparison_tells_a_wrong_order(tmp_path, text, wrong):
    assert stray(load_font(DEJAVU), text, tmp_path, drawn=wrong) > 20 * MOST_STRAY


@pytest.mark.system
@pytest.mark.parametrize("seed", range(8))
def test_any_mixture_of_directions_is_drawn_as_pango_draws_it(tmp_path, seed):
    words = ["TEN", "עשר", "عشرة", "12", "١٢", "3.5", "-", "!", "(אב)", "(ab)", "%", " ", " ", ": "]
    text = "".join(random.Random(seed).choices(words, k=7)).strip()
    assert stray(load_font(DEJAVU), text, tmp_path) < MOST_STRAY, text


@pytest.mark.system
@pytest.mark.parametrize(
    "parts",
    [
        [("Oma ", None), ("♥", DEJAVU), (" 80", None)],
        [("TEN ", None), ("عشرة", DEJAVU), (" 12 ", None), ("עשר", DEJAVU)],
        [("می\u200cخواهم", DEJAVU), (" 12", None)],
        [("A ", None), ("क्षत्रिय", DEVANAGARI), (" ", None), ("♥", DEJAVU)],
        # The main font has this letter, but not its accent.
        [("T", None), ("e\u0329", DEJAVU), ("n", None)],
    ],
)
def test_fallback_fonts_draw_only_the_whole_clusters_that_the_main_font_lacks(tmp_path, parts):
    main = load_font(None)
    fallbacks = {family: load_fallback_font(family) for family in (DEJAVU, DEVANAGARI)}
    fonts = {None: main} | fallbacks
    sizes = {None: 1, DEJAVU: height(main, "H") / height(fonts[DEJAVU], "H"), DEVANAGARI: 1}
    markup = "".join(span(text, fonts[family], sizes[family]) for text, family in parts)
    text = "".join(text for text, _ in parts)
    (ink,) = outlines(main, [text], "title", list(fallbacks.values()))
    assert stray_share(ink, pango_ink(markup, fonts.values(), tmp_path)) < MOST_STRAY


@pytest.mark.system
def test_the_first_fallback_font_that_has_a_character_draws_it():
    def heart(*families):
        fallbacks = [load_fallback_font(family) for family in families]
        return outlines(load_font(None), ["♥"], "title", fallbacks)[0]

    assert heart(DEVANAGARI, "Inter", DEJAVU) == heart("Inter")
    assert heart(DEJAVU, "Inter") == heart(DEJAVU) != heart("Inter")


@pytest.mark.system
def test_a_refusal_carries_edits_that_cure_it():
    design = Design().replace(values="1:1:♥,2:1:٢")
    with pytest.raises(DesignError) as refusal:
        marks_by_value(design)
    edits = message_of(refusal.value).remedies
    assert edits
    for edit in edits:
        assert len(marks_by_value(design.replace(**edit))) == 2


@pytest.mark.system
def test_a_fallback_font_comes_as_near_as_it_can_to_the_main_weight():
    assert load_fallback_font(DEJAVU, 300).weight < 500
    assert load_fallback_font("Inter", 300).weight == 300
    assert load_fallback_font("Inter Bold", 300).weight == 700
    from_file = load_fallback_font(font_file("Lato-Bold.ttf"), 300)
    assert from_file.weight == 700
    assert from_file.source == Path(font_file("Lato-Bold.ttf")).read_bytes()


@pytest.mark.parametrize("font", ["No Such Family", "missing.ttf", "Terminus", __file__])
def test_a_wrong_fallback_font_is_refused_under_its_own_name(font):
    with pytest.raises(DesignError, match=r"^fallback_font: ") as refusal:
        load_fallback_font(font)
    assert refusal.value.field == "fallback_font"


@pytest.mark.system
@pytest.mark.parametrize("text", ["Oma ♥", "राम", "三", "עשר ♥", "♥\ufe0f"])
def test_each_font_that_a_refusal_offers_has_what_is_missing(text):
    with pytest.raises(DesignError, match=r"^title: .* has no glyph .* --fallback-font") as refusal:
        outlines(load_font(None), [text], "title")
    offered = re.search(r"that have it: (.*)\. Add", str(refusal.value))[1]
    for family in offered.split(", "):
        assert outlines(load_font(None), [text], "title", [load_fallback_font(family)])[0].area


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("©\ufe0f🎲", r"'🎲' \(U\+1F3B2 GAME DIE\)"),
        ("A\u200d♥\ufe0f", r"'♥' \(U\+2665 BLACK HEART SUIT\)"),
        ("Te\u0329n", r"U\+0329"),
        ("\U0010fffd", "No installed font has an outline for it"),
    ],
)
def test_a_refusal_names_the_character_that_is_missing(text, named):
    with pytest.raises(DesignError, match=named):
        outlines(load_font(None), [text])
