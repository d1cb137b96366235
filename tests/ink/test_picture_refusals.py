"""What cannot be drawn rightly is refused, with the file, the cause and what to do."""

import gzip
import random
import re

import pytest
from test_pictures import DOCUMENTS, FLAG, LINE, PAGE, ZOOM, svg

from tentiles import DesignError
from tentiles.errors import message_of
from tentiles.ink.pictures.load import load_picture


def refusal(path):
    with pytest.raises(DesignError) as caught:
        load_picture(path, "back")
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
    return svg(f'<defs><g id="g0"/>{"".join(groups)}</defs><use href="#g{levels}"/>')


def masked(content, attributes=""):
    return svg(f'<mask id="m" {attributes}>{content}</mask><circle r="50" mask="url(#m)"/>')


def scribble(count):
    rng = random.Random(0)
    return " ".join(f"{rng.uniform(0, 100):.2f}" for _ in range(2 * count))


COMB = "".join(f"M{tooth / 10} 0h.05v100h-.05z" for tooth in range(1000))

CASES = {
    "text": (svg(f"{FLAG}<text><tspan>Cat</tspan></text>"), "Object to Path"),
    "flowed text": (svg("<flowRoot><flowPara>Cat</flowPara></flowRoot>"), "live text"),
    "HTML": (svg(f"{FLAG}<foreignObject/>"), "live text"),
    "text as a clip": (
        svg('<clipPath id="c"><text>A</text></clipPath><circle r="9" clip-path="url(#c)"/>'),
        "live text",
    ),
    "bitmap inside": (svg('<image href="data:image/png;base64,AAAA"/>'), "Trace Bitmap"),
    "linked bitmap": (svg('<image xlink:href="cat.png"/>'), "photo or bitmap"),
    "PNG": (b"\x89PNG\r\n\x1a\n", "Trace Bitmap"),
    "PDF": (b"%PDF-1.7", "Plain SVG"),
    "SVGZ": (gzip.compress(svg(FLAG).encode()), "Plain SVG"),
    "web page": ("<!DOCTYPE html><html><br></html>", "the SVG file itself"),
    "other XML": ("<model/>", "not an SVG"),
    "empty file": ("", "damaged"),
    "cut short": (svg(FLAG)[:-9], "damaged"),
    "outside use": (svg('<use href="other.svg#flag"/>'), "outside the file ('other.svg#flag')"),
    "outside paint": (disc('fill="url(other.svg#a)"'), "outside the file"),
    "outside clip": (disc('clip-path="url(other.svg#a)"'), "outside the file"),
    "import": (sheet('@import "other.css";'), "outside the file"),
    "linked sheet": ('<?xml-stylesheet href="other.css"?>' + svg(FLAG), "outside the file"),
    "outside entity": (
        '<!DOCTYPE svg [<!ENTITY e SYSTEM "other.svg">]>' + svg("&e;"),
        "outside the file",
    ),
    "missing part": (svg(f'{FLAG}<use href="#gone"/>'), "lacks, '#gone'"),
    "gradient": (disc('fill="url(#a) black"'), "gradient or a pattern"),
    "fading mask": (masked('<rect width="100" height="100" fill="gray"/>'), "a mask that fades"),
    "gradient in a mask": (masked('<circle r="90" fill="url(#g)"/>'), "a mask that fades"),
    "stretching mask": (masked(FLAG, 'maskContentUnits="objectBoundingBox"'), "or stretches"),
    "mask within itself": (masked('<circle r="9" mask="url(#m)"/>'), "copy of itself"),
    "text that reaches the page": (svg(f'{FLAG}<text x="-20" y="50">A cat</text>'), "live text"),
    "text moved onto the page": (svg(f'{FLAG}<text y="150" dy="-99">Cat</text>'), "live text"),
    "a span on the page": (
        svg(f'{FLAG}<text y="150">A<tspan y="50">cat</tspan></text>'),
        "live text",
    ),
    "text before its span": (svg(f'{FLAG}<text>j<tspan y="150">a</tspan></text>'), "live text"),
    "large text": (svg(f'{FLAG}<g font-size="90"><text y="150">Cat</text></g>'), "live text"),
    "text of no known size": (
        svg(f'{FLAG}<g style="font:90px serif"><text y="150">Cat</text></g>'),
        "live text",
    ),
    "text under a veil": (
        svg('<text x="40" y="50" font-size="3">Cat</text><circle r="200" opacity=".5"/>'),
        "live text",
    ),
    "bitmap on the page": (svg(f'{FLAG}<image x="90" width="50" height="50"/>'), "or bitmap"),
    "lone hairline": (svg(f'{FLAG}<path d="M50 50h40" stroke="black" {ZOOM}/>'), "fixed width"),
    "hairline on the ink": (
        svg(f'<circle r="90"/><path d="M9 9h40" stroke="white" {ZOOM}/>'),
        "fixed width",
    ),
    "hairline round white": (disc(f'fill="white" stroke="black" {ZOOM}'), "fixed width"),
    "wide zoom line": (disc(f'stroke="black" stroke-width="8" {ZOOM}'), "fixed width"),
    "empty colour": (disc('fill="color()"'), "'color()'"),
    "endless colour": (disc('fill="lab(1e999 0 0)"'), "1e999"),
    "filter": (disc('style="filter:blur(2px)"'), "a filter"),
    "blend": (disc('style="mix-blend-mode:difference"'), "blend mode"),
    "marker": (sheet("svg {marker: url(#a)}"), "arrowheads"),
    "hairline": (disc(f'{LINE} vector-effect="non-scaling-stroke"'), "fixed width"),
    "animation": (svg(f'{FLAG}<set href="#flag" attributeName="fill" to="none"/>'), "still"),
    "language": (disc('systemLanguage="de"'), "language"),
    "unknown element": (svg(f"{FLAG}<star/>"), "'star'"),
    "stretching clip": (
        svg(
            '<clipPath id="c" clipPathUnits="objectBoundingBox"/>'
            '<circle r="9" clip-path="url(#c)"/>'
        ),
        "stretches",
    ),
    "CSS transform": (sheet("path {transform: rotate(9deg)}"), "transform"),
    "CSS geometry": (disc('style="r:5px"'), "the style r"),
    "CSS variable": (disc('fill="var(--ink)"'), "var(--ink)"),
    "origin": (disc('transform-origin="center" transform="scale(.5)"'), "transform-origin"),
    "media query": (sheet("@media (min-width: 9px) {path {fill: none}}"), "@media"),
    "selector": (sheet("path:: {fill: none}"), "style rule"),
    "page transform": (svg(FLAG, 'viewBox="0 0 50 50" transform="scale(-1 1)"'), "whole page"),
    "two colours": (svg(f'{FLAG}<circle cx="70" cy="70" r="2" fill="red"/>'), "several colours"),
    "two shades": (svg(f'<circle r="90" opacity=".2"/>{FLAG}'), "several colours"),
    "two browns": (
        svg(f'<circle r="90" fill="#c08040"/><g fill="#a06020">{FLAG}</g>'),
        "several colours",
    ),
    "veiled": (svg(f'{FLAG}<circle r="20" fill="#fff8"/>'), "several colours"),
    "no shapes": (svg(""), "shows nothing"),
    "unpainted": (disc('fill="none"'), "shows nothing"),
    "white page": (svg('<rect width="100" height="100" fill="white"/>'), "shows nothing"),
    "off the page": (disc('transform="translate(200)"'), "shows nothing"),
    "flat": (disc(f'{LINE} transform="scale(0)"'), "shows nothing"),
    "stray letter": (svg('<path d="M0 0 L 50 x 50 V0"/>'), "an outline"),
    "missing number": (svg('<path d="M0 0 L 50 50 0"/>'), "an outline"),
    "no move": (svg('<path d="L 50 50 0 50"/>'), "an outline"),
    "bad transform": (disc('transform="rotate(1 2)"'), "rotate(1 2)"),
    "bad colour": (disc('fill="blak"'), "'blak'"),
    "bad join": (disc(f'{LINE} stroke-linejoin="arcs"'), "'arcs'"),
    "bad viewBox": (svg(FLAG, 'viewBox="0 0 0 9"'), "viewBox"),
    "negative size": (svg('<circle r="-9"/>'), "'-9'"),
    "endless number": (svg('<circle r="1e999"/>'), "1e999"),
    "far away": (disc('transform="scale(1e9)"'), "far beyond"),
    "loop": (svg('<g id="a"><use href="#a"/></g>'), "copy of itself"),
    "large": (svg(" " * 10_000_000), "over 10 MB"),
    "deep": (svg("<g>" * 64 + "</g>" * 64), "over 64 levels"),
    "deep by copies": (copies(40, 1), "over 64 levels"),
    "many copies": (copies(9, 9), "over 5,000 shapes"),
    "many elements": (svg("<g/>" * 20_000), "over 20,000 elements"),
    "many points": (svg('<path d="M0 0' + "c99 0 0 99 0 0" * 4000 + '"/>'), "200,000 points"),
    "tangled polygon": (svg(f'<polygon points="{scribble(8000)}"/>'), "lines cross"),
    "tangled curves": (svg(f'<path d="M0 0C{scribble(9000)}"/>'), "too intricate"),
    "tangled stroke": (svg(f'<polyline points="{scribble(8000)}" {LINE}/>'), "lines cross"),
    "tangled clip path": (
        svg(
            f'<clipPath id="c"><polygon points="{scribble(8000)}"/></clipPath>'
            '<circle r="90" clip-path="url(#c)"/>'
        ),
        "lines cross",
    ),
    "shapes that cross each other": (
        svg(f'<path d="{COMB}"/><path d="{COMB}" transform="rotate(90 50 50)"/>'),
        "lines cross",
    ),
    "many corners": (svg(f'<polygon points="{scribble(1200)}"/>'), "over 20,000 corners"),
    "many dashes": (disc(f'{LINE} stroke-dasharray=".001"'), "over 2,000 dashes"),
    "many rules": (sheet("a{fill:red}" * 2001), "over 2,000 style rules"),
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


RED_DOT = '<circle cx="70" cy="70" r="9" fill="#b03030"/>'
SHADES = "".join(
    f'<rect x="{n * 3}" width="2" height="9" fill="#{n * 8:02x}0000"/>' for n in range(30)
)


@pytest.mark.parametrize(
    ("body", "colours", "inks"),
    [
        (FLAG + RED_DOT, "(#000000 and #b03030)", ["dark"]),
        (f'<circle r="90" opacity=".2"/>{FLAG}', "(#000000 at 20% and #000000)", ["dark"]),
        (f'<circle r="90" fill="#eee"/>{FLAG}{RED_DOT}', "(#000000 and #b03030)", ["dark"]),
        (f'<circle r="90" fill="yellow"/><g fill="pink">{FLAG}</g>', "(#ffff00 and #ffc0cb)", []),
        (
            f'<rect {PAGE}/><circle cx="50" cy="50" r="20" fill="yellow"/>',
            "#ffff00",
            ["light", "dark"],
        ),
        (f"<rect {PAGE}/>{RED_DOT}", "(#000000 and #b03030)", []),
        (SHADES, " and more)", ["dark"]),
    ],
)
def test_several_colours_are_named_with_the_inks_that_work(tmp_path, body, colours, inks):
    path = tmp_path / "picture.svg"
    path.write_text(svg(body))
    with pytest.raises(DesignError) as caught:
        load_picture(path, "back")
    message = message_of(caught.value)
    assert colours in message.text
    assert message.remedies == tuple({"picture_ink": ink} for ink in inks)
    assert "--" not in message.on_page.replace(str(path), "")
    for ink in inks:
        assert f"--picture-ink {ink}." in message.typed
        assert load_picture(path, "back", ink).ink.area > 0


def test_a_path_that_is_no_file_is_refused(tmp_path):
    assert "No such file" in refusal(tmp_path / "cat.svg")
    assert "not a file" in refusal(tmp_path)


def test_the_deepest_nesting_that_is_allowed_is_drawn(tmp_path):
    path = tmp_path / "picture.svg"
    path.write_text(svg("<g>" * 62 + FLAG + "</g>" * 62))
    assert load_picture(path, "back").ink.area > 0


@pytest.mark.parametrize("seed", range(4))
def test_a_file_with_a_wrong_value_is_drawn_or_refused(tmp_path, seed):
    rng = random.Random(seed)
    odd = ["", "0", "-1", "1e-30", "1e-320", "1e11", "none", "inherit", "9%", "#", "url(#)", "١"]
    path = tmp_path / "picture.svg"
    for source in DOCUMENTS.values():
        pattern = rng.choice([r'(?<==")[^"]*', r"[\d.]+"])
        spot = rng.choice(list(re.compile(pattern).finditer(source, source.index("<svg") + 80)))
        path.write_text(source[: spot.start()] + rng.choice(odd) + source[spot.end() :], "utf-8")
        try:
            ink = load_picture(path, "back").ink
        except DesignError:
            refusal(path)
        else:
            assert ink.is_valid
            assert ink.area > 0
