"""What cannot be drawn rightly is refused, with the file, the cause and what to do."""

import gzip
import io
import random
import re

import pytest
from PIL import Image
from test_pictures import DOCUMENTS, FLAG, LINE, loaded, svg

from tentiles import DesignError
from tentiles.ink.pictures import svg as drawing


def refusal(path):
    with pytest.raises(DesignError) as caught:
        loaded(path)
    message = str(caught.value)
    assert caught.value.field == "back"
    assert message.startswith(f"back: {path} ")
    assert message.isprintable()
    assert re.search(r"\. [A-Z].*\.$", message), "a second sentence says what to do"
    return message


def disc(attributes):
    return svg(f'<circle cx="50" cy="50" r="40" {attributes}/>')


def sheet(rules):
    return svg(f"<style>{rules}</style>{FLAG}")


def copies(levels, each):
    groups = [f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * each + "</g>" for n in range(levels)]
    return svg(f'<defs><circle id="g0" r="90"/>{"".join(groups)}</defs><use href="#g{levels}"/>')


def png(size):
    file = io.BytesIO()
    Image.new("1", size, 1).save(file, "PNG")
    return file.getvalue()


DOTS = "".join(f"M{x * 1.6} {y * 1.6}h.8v.8h-.8z" for x in range(60) for y in range(60))
CASES = {
    "text": (svg(f'{FLAG}<text x="40" y="70"><tspan>Cat</tspan></text>'), "Object to Path"),
    "text in a font": (svg(f'{FLAG}<text y="70" font-family="Nowhere">猫</text>'), "live text"),
    "flowed text": (svg("<flowRoot><flowPara>Cat</flowPara></flowRoot>"), "live text"),
    "HTML": (svg(f"{FLAG}<foreignObject><p>Cat</p></foreignObject>"), "live text"),
    "damaged bitmap inside": (svg('<image href="data:image/png;base64,AAAA"/>'), "damaged"),
    "linked bitmap": (svg('<image xlink:href="other.svg"/>'), "outside the file"),
    "bitmap called as a part": (svg('<image href="#other.svg"/>'), "outside the file"),
    "bitmap in a filter": (svg('<filter><feImage href="other.svg"/></filter>'), "outside the file"),
    "PNG cut short": (png((99, 99))[:-30], "damaged"),
    "blank PNG": (png((99, 99)), "shows nothing"),
    "huge PNG": (png((8000, 8000)), "over 60,000,000 pixels"),
    "PDF": (b"%PDF-1.7", "SVG, PNG, JPEG or WebP"),
    "SVGZ": (gzip.compress(svg(FLAG).encode()), "SVG, PNG, JPEG or WebP"),
    "web page": ("<!DOCTYPE html><html><br></html>", "not a picture"),
    "other XML": ("<model/>", "not a picture"),
    "empty file": ("", "damaged"),
    "cut short": (svg(FLAG)[:-9], "damaged"),
    "outside use": (svg('<use href="other.svg#flag"/>'), "outside the file ('other.svg#flag')"),
    "outside paint": (disc('fill="url(other.svg#a)"'), "outside the file"),
    "import": (sheet('@import "other.css";'), "outside the file"),
    "linked sheet": ('<?xml-stylesheet href="other.css"?>' + svg(FLAG), "outside the file"),
    "outside entity": (
        '<!DOCTYPE svg [<!ENTITY e SYSTEM "other.svg">]>' + svg("&e;"),
        "outside the file",
    ),
    "empty colour": (disc('fill="color()"'), "'color()'"),
    "endless colour": (disc('fill="lab(1e999 0 0)"'), "1e999"),
    "CSS variable": (disc('fill="var(--ink)"'), "var(--ink)"),
    "media query": (sheet("@media (min-width: 9px) {path {fill: none}}"), "@media"),
    "path length": (disc(f'{LINE} pathLength="long" stroke-dasharray="1"'), "pathLength"),
    "no shapes": (svg(""), "shows nothing"),
    "white page": (svg('<rect width="100" height="100" fill="white"/>'), "shows nothing"),
    "off the page": (disc('transform="translate(200)"'), "shows nothing"),
    "bad viewBox": (svg(FLAG, 'viewBox="0 0 0 9"'), "viewBox"),
    "large": (svg(" " * 20_000_000), "over 20 MB"),
    "deep": (svg("<g>" * 64 + "</g>" * 64), "over 64 levels"),
    "many elements": (svg("<g/>" * 20_000), "over 20,000 elements"),
    "many spots": (svg(f'<path d="{DOTS}"/>'), "over 3,000 separate spots"),
    "nested entities": (
        '<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + svg("&b;"),
        "within others",
    ),
    "long entities": (
        f'<!DOCTYPE svg [<!ENTITY a "{"a" * 9999}">]>' + svg("&a;" * 9999),
        "characters in abbreviations",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_refusal_names_its_cause(tmp_path, name):
    source, words = CASES[name]
    path = tmp_path / "picture.svg"
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    (tmp_path / "other.svg").write_text(svg(FLAG))
    (tmp_path / "other.css").write_text("path {fill: black}")
    assert words in refusal(path)


def test_a_drawing_that_takes_too_long_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(drawing, "MOST_SECONDS", 0.2)
    path = tmp_path / "picture.svg"
    path.write_text(copies(6, 9))
    assert "seconds to draw" in refusal(path)


def test_a_path_that_is_no_file_is_refused(tmp_path):
    assert "No such file" in refusal(tmp_path / "cat.svg")
    assert "not a file" in refusal(tmp_path)


def test_the_deepest_nesting_that_is_allowed_is_drawn(tmp_path):
    path = tmp_path / "picture.svg"
    path.write_text(svg("<g>" * 62 + FLAG + "</g>" * 62))
    assert loaded(path).ink.area > 0


@pytest.mark.parametrize("seed", range(1))
def test_a_file_with_a_wrong_value_is_drawn_or_refused(tmp_path, seed):
    rng = random.Random(seed)
    odd = ["", "0", "-1", "1e-30", "1e-320", "1e11", "none", "inherit", "9%", "#", "url(#)", "١"]
    path = tmp_path / "picture.svg"
    for source in DOCUMENTS.values():
        pattern = rng.choice([r'(?<==")[^"]*', r"[\d.]+"])
        spot = rng.choice(list(re.compile(pattern).finditer(source, source.index("<svg") + 80)))
        path.write_text(source[: spot.start()] + rng.choice(odd) + source[spot.end() :], "utf-8")
        try:
            ink = loaded(path, ways=()).ink
        except DesignError as error:
            assert str(error).startswith(f"back: {path} ")
        else:
            assert ink.is_valid
            assert ink.area > 0
