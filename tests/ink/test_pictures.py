"""SVGs are drawn as librsvg draws them."""

import codecs
import io
import random
import re
from typing import NamedTuple

import numpy as np
import pytest
from browser import chromium
from PIL import Image
from rsvg import rendered, sampled, wrong_pixels

from tentiles import Pen, Picture
from tentiles.errors import Message
from tentiles.ink.pictures.css_colours import with_plain_colours
from tentiles.pieces.elements.element import Source
from tentiles.pieces.elements.picture import survey_at

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
FLAG = '<path id="flag" d="M0 0H30L20 10 30 20H6V40H0z"/>'  # unlike itself turned or mirrored
STAR = "M50 5 78 92 5 38 95 38 22 92z"
LINE = 'fill="none" stroke="black" stroke-width="8"'
ZOOM = 'vector-effect="non-scaling-stroke"'
PAGE = 'width="100" height="100"'
SPECK = 3  # pixels: a sharp tip fades out in an image


def svg(body, page='viewBox="0 0 100 100"'):
    return f"<svg {NAMESPACES} {page}>{body}</svg>"


class Loaded(NamedTuple):
    ink: object
    frame: tuple
    notices: tuple


def loaded(path, ink="auto", ways=("earlier-pictures",)):
    """A picture in one colour on its page; by default as a stored design has it."""
    pen = Pen(0.4, picture_ink=ink, earlier_ways=ways)
    picture = Picture(str(path), source=Source("back"))
    page = survey_at(picture.path, "back", pen).sheet.page
    notices = tuple(Picture.notices([picture], pen))
    return Loaded(picture._on_page(pen).whole, (0, -page.bottom, page.right, 0), notices)


@pytest.fixture
def load(tmp_path):
    def load(source, *args, **more):
        path = tmp_path / "picture.svg"
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return loaded(path, *args, **more)

    return load


def difference(picture, source, paper="white"):
    image = rendered(source.encode(), paper=paper)
    assert image.any()
    assert picture.ink.is_valid
    return wrong_pixels(sampled(picture.ink, picture.frame, image.shape), image)


BODIES = {
    "shapes": """<rect x="5" y="5" width="30" height="20"/><circle cx="70" cy="20" r="14"/>
        <ellipse cx="25" cy="50" rx="20" ry="9"/><polygon points="60,40 95,45 70,65"/>
        <polyline points="5 70 30 95 40 70"/><line x2="100" y2="100"/>""",
    "rounded corners": """<rect x="5" y="5" width="40" height="30" rx="10"/>
        <rect x="55" y="5" width="40" height="30" ry="90"/>
        <rect x="5" y="55" width="80" height="40" rx="30" ry="8"/>""",
    "empty shapes": f"""{FLAG}<g {LINE}><rect x="50" width="0" height="50"/><path/><polygon/>
        <circle cx="70" cy="70" r="0"/><path d="M60 60" stroke-linecap="round"/></g>""",
    "units": """<rect x="1mm" y="6pt" width=".4in" height="1pc"/>
        <circle cx="60%" cy="60%" r="20%"/><rect y="2cm" width="20px" height="1e1"/>""",
    "every command": """<path d="M5 5h20v10l10 5c5 5 10-15 20 0s10 10 20 0q10 10 5 20t0 20
        a10 15 30 0 1-20 10L40 90H20V80C10 80 30 60 10 60S0 40 10 40Q20 30 10 25T5 15Z"/>""",
    "packed numbers": '<path d="M010,10l3e1.5.5 30a15 15 0 1120 20a9 9 0 00-30 20\n\tl-5-5z"/>',
    "smooth after another kind": '<path d="M5 50Q25 0 45 50S70 95 95 50T5 90z"/>',
    "odd arcs": """<path d="M5 5a0 9 0 0 1 40 30H5z M55 20a2 1 0 0 0 40 0z
        M10 70a-20 20 0 0 1 40 0a5 5 0 0 1 0 0z"/>""",
    "going on after z": '<path d="M50 50h40v-40zl-40 40v-40zz m5 5h30v30z"/>',
    "nonzero": f'<path d="{STAR}"/>',
    "evenodd": f'<g fill-rule="evenodd"><path d="{STAR}"/></g>',
    "winding": '<path d="M5 5H95V95H5z M15 15V45H45V15z M55 55H85V85H55z"/>',
    "transforms": f"""<g transform="translate(50) rotate(20,5 5)">{FLAG}</g>
        <g transform="matrix(1 .2 -.3 -1 20 90)"><use href="#flag" transform="scale(.5,1)"/></g>
        <use href="#flag" transform="translate(55,55),skewX(20)skewY(-10) scale(.9)"/>""",
    "caps": f"""<g {LINE}><path d="M15 15q30 20 70 0"/>
        <path d="M15 45q30 20 70 0" stroke-linecap="round"/>
        <path d="M15 75q30 20 70 0" stroke-linecap="square"/></g>""",
    "joins": f"""<g {LINE}><path d="M8 45 20 15 32 45"/><path d="M10 95 15 65 20 95"/>
        <path d="M38 45 50 15 62 45" stroke-linejoin="round"/>
        <path d="M68 45 80 15 92 45" stroke-linejoin="bevel"/>
        <path d="M40 95 45 70 50 95" stroke-miterlimit="10"/><path d="M65 65h25v25z"/></g>""",
    "dots": f"""<g {LINE} stroke-linecap="round"><path d="M20 20h.01M50 20h0M80 20z"/>
        <line x1="20" x2="20" y1="50" y2="50"/><path d="M50 50h0" stroke-linecap="butt"/></g>""",
    "stroke wider than its curve": """<g fill="none" stroke="black" stroke-width="30">
        <path d="M50 80q20-25 22-10t10 0" stroke-linecap="round"/>
        </g>""",
    "dashes": f"""<g {LINE}><circle cx="30" cy="30" r="20" stroke-dasharray="12 5"/>
        <rect x="62" y="10" width="30" height="40" rx="6" stroke-dasharray="15,4,6"/>
        <path d="M5 65H95" stroke-dasharray="10% 5" stroke-dashoffset="-7"/>
        <path d="M8 80H95" stroke-dasharray="0 14" stroke-linecap="round"/>
        <path d="M5 93H95" stroke-dasharray="0 0"/></g>""",
    "stretched stroke": f"""<g transform="scale(3 .8) skewY(10)" {LINE}>
        <circle cx="16" cy="40" r="10"/><path d="M8 80l15 20" stroke-linecap="round"/></g>""",
    "currentColor": """<g color="white"><circle cx="50" cy="50" r="45" color="#111"
        fill="currentColor"/><rect width="50" height="50" style="fill:CurrentColor"/></g>""",
    "use": f"""<defs>{FLAG}</defs><use xlink:href="#flag" x="5" y="5" id="copy"/>
        <use href="#copy" x="20" transform="rotate(20) translate(35)" {LINE}/>""",
    "symbol": """<symbol id="s" viewBox="10 10 10 10"><circle cx="13" cy="14" r="5"/></symbol>
        <use href="#s" x="5" y="5" width="40" height="40"/>
        <use href="#s" x="20" y="55" width="70" height="30"/>""",
    "inner svg": f"""<svg x="10" y="10" width="30" height="40" viewBox="0 0 40 40"
        preserveAspectRatio="xMaxYMin slice">{FLAG}</svg><svg x="50" y="50" width="9" height="9"
        overflow="visible"><circle r="200%"/></svg>""",
    "style sheet": """<rect class="a b" width="40" height="40" fill="none"/>
        <g><rect class="a" x="50" width="40" height="40"/></g>
        <rect id="c" class="a" y="50" width="40" height="40"/>
        <rect class="d" x="50" y="50" width="40" height="40" style="fill:black"/>
        <style><![CDATA[ /* late */ #c { fill: none } .a { fill: #000 } g > .a, .e { fill: #FFF }
        .d { fill: none !important; stroke: black } ]]></style>""",
    "dark mode": f"<style>@media (prefers-color-scheme: dark) {{path {{fill:none}}}}</style>{FLAG}",
    "hidden": f"""{FLAG}<g display="none"><text>Hi</text><circle r="90" display="inline"/></g>
        <g visibility="hidden"><circle r="90"/><circle cx="70" cy="70" r="9" visibility="visible"/>
        </g><circle r="90" opacity="0"/><circle r="90" fill-opacity="0"/>
        <circle r="90" fill="transparent"/><circle r="90" fill="none" stroke="red"
        stroke-width="0"/><text> </text><defs><text>Hi</text><filter id="f"/></defs>""",
    "painting order": """<rect width="100" height="100" fill="#fff"/>
        <circle cx="50" cy="50" r="45"/><circle cx="60" cy="50" r="25" fill="white"/>
        <circle cx="70" cy="50" r="9"/><path d="M0 80 100 70" stroke="white" stroke-width="4"/>""",
    "outlined in white": """<circle cx="35" cy="50" r="25" stroke="#fff" stroke-width="12"/>
        <circle cx="65" cy="50" r="25" stroke="#fff" stroke-width="12" paint-order="stroke"/>""",
    "one colour": f'<path d="{STAR}" fill="hsl(40, 100%, 50%)" stroke="rgb(255,170,0)"/>',
    "two blacks": f'{FLAG}<circle cx="40" cy="40" r="25" fill="#231f20"/>',
    "a colour that is covered": '<circle r="50" fill="red"/><circle r="70"/>',
    "see-through as a whole": f'<g opacity=".5">{FLAG}<circle cx="30" cy="30" r="20"/></g>',
    "off the page": '<circle cx="90" cy="10" r="40"/><circle cx="300" r="40" fill="red"/>',
    "near white": f"""<rect {PAGE} fill="ivory"/><circle cx="50" cy="50" r="45"/>
        <path d="{STAR}" fill="#e4e4e4"/>""",
    "page-sized mask": f"""<mask id="m" maskUnits="userSpaceOnUse" x="0" y="0" {PAGE}>
        <rect {PAGE} fill="white"/></mask><g mask="url(#m)"><path d="{STAR}"/></g>""",
    "mask that cuts": f"""<mask id="m"><rect {PAGE} fill="white"/><circle cx="50" cy="50" r="9"/>
        <circle r="5" fill="gray"/></mask>
        <path d="{STAR}" mask="url(#m)" transform="rotate(9) scale(.8)"/>""",
    "mask's own region": f"""<mask id="m" width=".7"><rect {PAGE} fill="white"/></mask>
        <g transform="rotate(9)"><path d="M40 20h40v40H40z" stroke="black" stroke-width="20"
        mask="url(#m)"/></g>""",
    "mask by opacity": f"""<mask id="m" style="mask-type:alpha"><circle r="70" fill="#ccc"/></mask>
        <path d="{STAR}" mask="url(#m)"/>""",
    "undrawable off the page": f"""{FLAG}<text y="130" font-size="5px">By <tspan>me</tspan></text>
        <text style="font-size:4px"><tspan x="-90" y="50">Note</tspan></text>
        <image x="110" width="50" height="50"/><circle cx="-50" r="9" fill="url(#g)"/>
        <path d="M0 150h99" stroke="black" stroke-width="2" {ZOOM}/>""",
    "undrawable but covered": f"""<linearGradient id="g"><stop stop-color="red"/></linearGradient>
        <text x="50" y="50" font-size="4">Hi</text><circle cx="50" cy="50" r="9" fill="url(#g)"/>
        <path d="M30 50h40" stroke="red" {ZOOM}/><circle cx="50" cy="50" r="40"/>""",
    "clip path": f"""<clipPath id="c" transform="translate(5)"><circle cx="80" cy="80" r="12"/>
        <path d="{STAR}" clip-rule="evenodd" fill="none"/></clipPath>
        <g clip-path="url(#c)" transform="scale(.9)"><circle cx="50" cy="60" r="42"/></g>""",
    "clipped clip path": f"""<defs>{FLAG}</defs><clipPath id="a"><circle r="32"/></clipPath>
        <clipPath id="B" clip-path="url(#a)"><use href="#flag"/></clipPath>
        <rect id="r" width="90" height="90" fill="inherit" style="clip-path:url('#B')"/>
        <use href="#r" x="50" y="50" clip-path="url(#a)"/>""",
}

INKSCAPE = f"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="200mm" height="250mm" viewBox="0 0 200 250" {NAMESPACES}
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
  xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
  <sodipodi:namedview pagecolor="#ffffff"><inkscape:grid/></sodipodi:namedview><defs/>
  <g inkscape:groupmode="layer" style="display:none"><image xlink:href="sketch.png"/></g>
  <g inkscape:groupmode="layer" transform="translate(20,30)">
    <path sodipodi:type="star" d="{STAR}" style="color:#000000;font-size:medium;overflow:visible;
      isolation:auto;mix-blend-mode:normal;vector-effect:none;fill:#ffffff;fill-opacity:1;
      stroke:#000000;stroke-width:4.2;stroke-dasharray:none;marker:none;-inkscape-stroke:none;
      paint-order:markers fill stroke;enable-background:accumulate;font-family:'Sans'"/>
    <flowRoot><flowRegion><rect width="90" height="90"/></flowRegion><flowPara/></flowRoot>
  </g>
</svg>"""

ILLUSTRATOR = f"""<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
  <!ENTITY ns_svg "http://www.w3.org/2000/svg">
  <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
  <!ENTITY st1 "fill:#FFFFFF;">
]>
<svg version="1.1" xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 100 100"
  style="enable-background:new 0 0 100 100;" xml:space="preserve">
<style type="text/css">.st0{{fill:#231F20;}}</style>
<switch>
  <foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:aipgfRef/></foreignObject>
  <g i:extraneous="self"><path class="st0" d="{STAR}"/>
    <circle style="&st1;" cx="50" cy="50" r="9"/></g>
  <circle r="90"/>
</switch><i:aipgf>AAAA</i:aipgf>
</svg>"""

DOCUMENTS = {name: svg(body) for name, body in BODIES.items()} | {
    "Inkscape": INKSCAPE,
    "Illustrator": ILLUSTRATOR,
    "no viewBox": svg(FLAG, 'width="50" height="100"'),
    "moved viewBox": svg(FLAG, 'viewBox="-20,-10,80,40" width="100%" height="100%"'),
    "sized in ems": svg(FLAG, 'viewBox="0 0 50 50" width="1em" height="1em"'),
    "stretched page": svg(
        FLAG, 'viewBox="0 0 50 50" width="200" height="100" preserveAspectRatio="none"'
    ),
    "tiny units": svg(
        f'<g transform="scale(.001)"><path d="{STAR}" {LINE}/></g>', 'viewBox="0 0 .1 .1"'
    ),
}


# librsvg 2.54 neither clips a symbol or a clip path, nor unites the shapes of a clip path.
# It has no mask-type, and draws a mask's own region otherwise.
FOR_A_BROWSER = ("symbol", "clip path", "clipped clip path", "mask by opacity", "mask's own region")


@pytest.mark.system
@pytest.mark.parametrize("name", [name for name in DOCUMENTS if name not in FOR_A_BROWSER])
def test_the_ink_is_what_librsvg_draws(load, name):
    assert difference(load(DOCUMENTS[name]), DOCUMENTS[name]) <= SPECK


@pytest.mark.browser
def test_clipped_ink_is_what_chromium_draws(load):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 400, "height": 400})
        for name in FOR_A_BROWSER:
            page.set_content(f'<body style="margin:0">{DOCUMENTS[name]}')
            image = np.array(Image.open(io.BytesIO(page.screenshot())).convert("L")) < 128
            picture = load(DOCUMENTS[name])
            ink = sampled(picture.ink, picture.frame, image.shape)
            assert wrong_pixels(ink, image) <= SPECK, name


@pytest.mark.system
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('stroke-linejoin="round"', 'stroke-linejoin="bevel"'),
        ('stroke-miterlimit="10"', ""),
        ('stroke-width="8"', 'stroke-width="7"'),
        ("</g>", '</g><path d="M70 55h20" stroke="black" stroke-width=".3"/>'),
    ],
)
def test_the_comparison_sees_a_small_change(load, old, new):
    source = DOCUMENTS["joins"]
    assert difference(load(source), source.replace(old, new)) > SPECK


def random_shape(rng):
    def points(count):
        return " ".join(f"{rng.uniform(10, 90):.2f}" for _ in range(2 * count))

    def segment():
        arc = f"A{points(1)} {rng.randrange(180)} 0 {rng.randrange(2)} {points(1)}"
        return rng.choice([f"L{points(1)}", f"Q{points(2)}", f"C{points(3)}", arc])

    return f"""<path d="M{points(1)}{segment()}{segment()}{segment()}{rng.choice(["", "z"])}"
        fill="{rng.choice(["none", "black", "white"])}" stroke="black"
        fill-rule="{rng.choice(["nonzero", "evenodd"])}" stroke-width="{rng.uniform(2, 6)}"
        stroke-linecap="round" stroke-linejoin="round"
        transform="rotate({rng.randrange(360)} 50 50) skewX({rng.randrange(20)})"/>"""


@pytest.mark.system
@pytest.mark.parametrize("seed", range(12))
def test_a_random_drawing_is_what_librsvg_draws(load, seed):
    rng = random.Random(seed)
    source = svg("".join(random_shape(rng) for _ in range(3)))
    assert difference(load(source), source) <= 4 * SPECK  # it has many sharp wedges


@pytest.mark.system
def test_a_white_icon_is_its_own_ink(load):
    source = svg(f'<g fill="#fff">{FLAG}</g>')
    assert difference(load(source), source, paper="black") <= SPECK


def test_a_drawing_with_no_page_or_namespace_is_whole(load):
    picture = load('<svg><rect x="-50" width="900" height="300"/></svg>')
    assert picture.ink.bounds == pytest.approx((-50, -300, 850, 0), abs=0.5)


@pytest.mark.parametrize(
    ("body", "is_cut"),
    [
        ('<circle cx="50" cy="50" r="50.1"/>', False),
        ('<circle cx="50" cy="45" r="50"/>', True),
        ('<circle cx="50" cy="45" r="50" fill="white"/>', True),
        (f'<circle r="500" fill="white"/>{FLAG}', False),
    ],
)
def test_ink_beyond_the_page_is_known_to_be_cut(load, body, is_cut):
    picture = load(svg(body))
    notice = (
        "Part of the picture 'picture.svg' lies beyond its page, and is cut off. "
        "To keep it, make the page larger in a drawing program."
    )
    assert picture.notices == (Message(notice, field="back"),) * is_cut


@pytest.mark.parametrize(
    "shape", ['path d="M9 9H90L50 30 20 90z"', 'circle cx="50" cy="50" r="40"']
)
@pytest.mark.parametrize("body", ['<{0} fill="none" {1}/><{0}/>', "<{0} {1}/>"])
def test_a_hairline_along_the_edge_of_the_ink_changes_nothing(load, shape, body):
    outlined = load(svg(body.format(shape, f'stroke="#888" {ZOOM}')))
    assert outlined.ink.equals(load(svg(f"<{shape}/>")).ink)


WIDE_COLOURS = [
    *(f"color({space} .6 .3 .2)" for space in ("display-p3", "a98-rgb", "prophoto-rgb", "rec2020")),
    *(f"color({space} .3 .25 .2)" for space in ("srgb-linear", "xyz", "xyz-d50")),
    *("lab(50 30 -20)", "lch(50 30 200)", "oklab(.6 .1 0)", "oklch(.5 .1 120)"),
    *("color(display-p3 0 0 0)", "color(display-p3 1 1 1)", "oklch(1 0 none)"),
]


@pytest.mark.browser
def test_wide_gamut_colours_are_those_that_chromium_shows():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 9, "height": 9})
        for text in WIDE_COLOURS:
            page.set_content(f'<body style="background:{text}">')
            shown = Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel((4, 4))
            ours = [int(part) for part in re.findall(r"(\d+),", with_plain_colours(text))]
            assert ours == pytest.approx(shown, abs=10), text


def test_wide_gamut_black_and_white_are_ink_and_paper(load):
    source = svg(f'<circle r="90" fill="black"/><g fill="white">{FLAG}</g>')
    wide = source.replace("black", "color(display-p3 0 0 0)").replace("white", "oklch(1 0 0)")
    assert difference(load(wide), source) <= SPECK


ICON = '<path d="M20 20H80V40H45V80H20z" fill="{}"/>'
EYE = '<circle cx="32" cy="32" r="6" fill="{}"/>'
BACKDROPS = {
    "square": f"<rect {PAGE}/>{ICON.format('white')}{EYE.format('black')}",
    "rounded": f'<rect {PAGE} rx="20"/>{ICON.format("white")}{EYE.format("black")}',
    "round on a white page": f"""<rect {PAGE} fill="white"/><circle cx="50" cy="50" r="50"/>
        {ICON.format("white")}{EYE.format("black")}""",
    "coloured": f'<rect {PAGE} fill="navy"/>{ICON.format("#eee")}{EYE.format("navy")}',
    "cut out": f"""<path d="M0 0H100V100H0z M20 20V80H45V40H80V20z"/>{EYE.format("black")}""",
}


@pytest.mark.parametrize("name", BACKDROPS)
def test_a_stored_backdrop_is_the_ink_until_light_is_asked_for(load, name):
    source = svg(BACKDROPS[name])
    assert difference(load(source), source) <= SPECK
    assert (
        difference(load(source, "light"), svg(ICON.format("black") + EYE.format("white"))) <= SPECK
    )


@pytest.mark.parametrize("name", ["square", "coloured"])
def test_a_plain_backdrop_is_no_part_of_the_picture(load, name):
    picture = load(svg(BACKDROPS[name]), ways=())
    assert difference(picture, svg(ICON.format("black") + EYE.format("white"))) <= SPECK


@pytest.mark.parametrize(
    "body",
    [
        FLAG,
        f'<g fill="white">{FLAG}</g>',
        f'<g fill="yellow">{FLAG}</g>',
        ICON.format("black") + EYE.format("white"),
        f'<rect {PAGE} fill="white"/>{ICON.format("black")}',
        f'<circle cx="50" cy="50" r="45"/>{EYE.format("white")}',
        f'<rect {PAGE} fill="white"/><path d="M0 0H100V100H0zM6 6V94H94V6z"/>',
        '<path d="M0 0H35V35H65V0H100V100H65V65H35V100H0z"/>',
        '<path d="M50 0a50 50 0 0 1 0 100A50 50 0 0 1 50 0M40 40v20h20V40z"/>',
    ],
)
def test_an_icon_with_no_backdrop_is_the_same_in_every_ink(load, body):
    usual = load(svg(body))
    for ink in ("auto", "dark", "light"):
        picture = load(svg(body), ink)
        assert picture.ink.equals_exact(usual.ink, 0)
        assert picture.notices == ()


@pytest.mark.parametrize("ink", ["dark", "light"])
def test_dark_colours_make_one_mark_without_the_light_ones(load, ink):
    body = ICON.format("{}") + '<circle cx="75" cy="75" r="15" fill="{}"/>' + EYE.format("{}")
    plain = svg(body.format("black", "black", "white"))
    assert load(svg(body.format("navy", "red", "#eee")), ink).notices == ()
    picture = load(svg(body.format("navy", "red", "yellow")), ink)
    assert difference(picture, plain) <= SPECK


def test_any_number_of_dark_colours_make_one_mark(load):
    bar = '<rect x="{}" width="2" height="50" fill="#{:02x}0000"/>'
    bars = "".join(bar.format(3 * n, 8 * n) for n in range(30))
    picture = load(svg(bars + EYE.format("yellow")), "dark")
    plain = "".join(bar.format(3 * n, 0) for n in range(30)) + EYE.format("white")
    assert difference(picture, svg(plain)) <= SPECK


def test_near_white_that_is_the_only_colour_is_the_ink(load):
    source = svg(f'<rect {PAGE} fill="white"/>{ICON.format("#e4e4e4")}')
    assert difference(load(source), source) <= SPECK


@pytest.mark.parametrize(
    ("detail", "ink", "lost"),
    [
        (EYE.format("#333"), "auto", "#333333"),
        (EYE.format("#080808"), "auto", None),
        ('<circle cx="80" cy="40" r="12" fill="#333"/>', "auto", None),
        (EYE.format("white") + '<circle cx="32" cy="32" r="3" fill="#333"/>', "auto", None),
    ],
)
def test_a_dark_detail_that_vanishes_gets_a_notice(load, detail, ink, lost):
    notices = load(svg(ICON.format("black") + detail), ink).notices
    assert [f"({lost}) is dark on dark" in own.text for own in notices] == [True] * bool(lost)


def test_a_scribble_of_a_few_hundred_lines_is_drawn(load):
    rng = random.Random(0)
    points = " ".join(f"{rng.uniform(10, 90):.2f}" for _ in range(600))
    source = svg(f'<polyline points="{points}" {LINE} stroke-linejoin="round"/>')
    assert difference(load(source), source) <= 4 * SPECK


def test_a_small_drawing_on_a_large_page_keeps_its_curves(load):
    ink = load(svg('<circle cx="50" cy="50" r=".5"/>')).ink
    assert ink.area / ink.envelope.area == pytest.approx(3.14159 / 4, rel=0.001)


def test_white_over_the_same_curve_leaves_no_slivers(load):
    cover = '<circle cx="70" cy="70" r="20" fill="white" transform="rotate(10 70 70)"/>'
    ink = load(svg(f'{FLAG}<circle cx="70" cy="70" r="20"/>{cover}')).ink
    assert (ink ^ load(svg(FLAG)).ink).area < 0.01 * ink.area


@pytest.mark.parametrize(
    ("start", "declared", "encoding"),
    [
        (codecs.BOM_UTF8, "UTF-8", "utf-8"),
        (b"\r\n ", "UTF-8", "utf-8"),
        (b"", "UTF-16", "utf-16"),
        (b"", "UTF-16", "utf-16-be"),
        (b"", "UTF-16", "utf-8"),
        (b"", "UTF-8", "utf-32"),
        (b"", "UTF-8", "cp1252"),
        (b"", "ISO-8859-1", "latin-1"),
        (b"", "Shift_JIS", "shift_jis"),
        (b"", "runes", "utf-8"),
    ],
)
def test_any_encoding_gives_the_same_ink(load, start, declared, encoding):
    text = f'<?xml version="1.0" encoding="{declared}"?>' + svg(f"<title>§°</title>{FLAG}")
    assert load(start + text.encode(encoding)).ink.equals(load(svg(FLAG)).ink)
