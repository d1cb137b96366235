"""The rules in every language and both sizes of print."""

import re
from collections import Counter
from itertools import combinations
from typing import get_args

import pytest
from fontTools.ttLib import TTFont
from poppler import pages_of, poppler
from support import ROOT, cli

from tentiles import Design
from tentiles.design.compiler import rules_of
from tentiles.design.parameters import Language
from tentiles.ink.fonts.installed import default_font_file
from tentiles.output.files import rules_file
from tentiles.output.leaflets.sheet import load_catalogue

LANGUAGES = get_args(Language)
LETTERS = ",".join(f"{number}:5:{chr(64 + number)}" for number in range(1, 27))
UNPRINTABLE_EDGE = 18  # points: a quarter of an inch


def written(tmp_path, **changes):
    design = Design().replace(**changes)
    (tmp_path / "rules.pdf").write_bytes(rules_file(rules_of(design)))
    return tmp_path / "rules.pdf"


def squeezed(text):
    return re.sub(r"\s|\*\*", "", text)


def skeleton(text):
    """What a translation must keep: its fields, its figures with their signs, its bold parts."""
    return Counter(re.findall(r"\{\w+\}|[+–]?\d+|\*\*", text))


def test_there_is_a_catalogue_for_each_language_and_no_other():
    files = (ROOT / "tentiles/output/leaflets/languages").iterdir()
    assert {file.name for file in files} == {f"{language}.toml" for language in LANGUAGES}


@pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
def test_each_catalogue_is_whole(language):
    english = load_catalogue("en").texts
    texts = load_catalogue(language).texts
    assert list(texts) == list(english)
    for key, text in texts.items():
        assert text.strip(), key
        assert skeleton(text) == skeleton(english[key]), key
        assert text != english[key] or " " not in text, key


@pytest.mark.parametrize("weight", [400, 700])
def test_the_font_has_every_character_of_the_catalogues(weight):
    has = TTFont(default_font_file(weight)).getBestCmap()
    for language in LANGUAGES:
        text = "".join(load_catalogue(language).texts.values()) + "\u00a0"
        assert {character for character in text if ord(character) not in has} == set()


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("large_print", [False, True], ids=["usual", "large"])
@pytest.mark.parametrize(("game", "usual_pages"), [("ten", 1), ("solitaire", 2)])
def test_the_pages_hold_all_the_rules_legibly(
    tmp_path, language, paper, large_print, game, usual_pages
):
    printing = {"language": language, "paper": paper, "large_print": large_print}
    pages = pages_of(written(tmp_path, game=game, box=game == "ten", **printing))
    assert len(pages) > usual_pages if large_print else len(pages) == usual_pages
    require_legible(pages, large_print)

    printed = squeezed("".join(words.text for page in pages for words in page.words))
    tables = ("ten.",) if game == "ten" else ("solitaire.", "score_sheet.")
    not_for_plain_tiles = ("ten.key.", "ten.setup.all_tiles", "ten.winning.impossible")
    for key, text in load_catalogue(language).texts.items():
        if key.startswith(tables) and not key.startswith(not_for_plain_tiles):
            for part in re.split(r"\{\w+\}", text):
                assert squeezed(part) in printed, key


def require_legible(pages, large_print):
    smallest = min(words.size for page in pages for words in page.words)
    assert (smallest >= 16) == large_print
    for page in pages:
        printable = page.box.buffer(-UNPRINTABLE_EDGE)
        assert all(printable.contains(words.box) for words in page.words)
        for one, other in combinations(page.words, 2):
            assert not one.box.buffer(-2).intersects(other.box.buffer(-2)), (one.text, other.text)


@pytest.mark.slow
@pytest.mark.parametrize("large_print", [False, True], ids=["usual", "large"])
@pytest.mark.parametrize(
    "values",
    [LETTERS, ",".join(f"{number}:25:A{number}" for number in range(60, 100)), "1:12", "3:9"],
    ids=["letters", "most labels", "longest line", "no win"],
)
def test_odd_sets_stay_legible(tmp_path, values, large_print):
    changes = {"values": values, "size": 40, "language": "de", "paper": "letter"}
    require_legible(pages_of(written(tmp_path, large_print=large_print, **changes)), large_print)


@pytest.mark.system
def test_the_rules_command_takes_a_language_and_large_print(tmp_path):
    assert cli("rules", "--language", "fr", "--large-print", cwd=tmp_path).returncode == 0
    assert "vos propres tuiles" in " ".join(
        poppler("pdftotext", tmp_path / "rules.pdf", "-").split()
    )
    require_legible(pages_of(tmp_path / "rules.pdf"), large_print=True)
