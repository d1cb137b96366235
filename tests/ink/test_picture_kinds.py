"""Bitmaps, emoji and icons as marks: their colours, and how they are fitted to the nozzle."""

import base64
import io

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from rsvg import image_of
from test_pictures import svg

from tentiles import Circle, Design, DesignError, Picture, Piece, Silhouette
from tentiles.design.compiler import compile_design
from tentiles.geometry.regions import extent, holes, islands, thin_strokes
from tentiles.ink.pictures.packaged import is_emoji, packaged, search

LETTER = '<path d="M20 10H80V30H42V45H70V63H42V90H20Z"/>'
BALLS = """<circle cx="35" cy="35" r="25" fill="#d22"/><circle cx="65" cy="60" r="28" fill="#fc0"/>
    <path d="M10 75H45V92H10z"/>"""


def kit_of(*pictures, colour="white", size=25, **flags):
    pictures = [one if isinstance(one, Picture) else Picture(str(one)) for one in pictures]
    pieces = [
        Piece(f"p{number}", Circle(size), front=picture, colour=colour)
        for number, picture in enumerate(pictures)
    ]
    return compile_design(Design(pieces=pieces, **flags))


def marks_of(picture, **flags):
    """By colour."""
    kit = kit_of(picture, **flags)
    [batch], [drawn] = kit.inventory, kit.drawn.values()
    return {batch.colours[slot]: region for slot, region in drawn.front.items()}


def assert_alike(marks, others, within):
    assert marks.keys() == others.keys()
    for colour, region in marks.items():
        assert (region ^ others[colour]).buffer(-within / 2).is_empty, colour
        assert len(islands(region)) == len(islands(others[colour])), colour


@pytest.fixture
def drawing(tmp_path):
    def drawing(body, name="drawing"):
        (tmp_path / f"{name}.svg").write_text(svg(body))
        return tmp_path / f"{name}.svg"

    return drawing


@pytest.mark.system
@pytest.mark.parametrize("body", [LETTER, BALLS], ids=["one colour", "three"])
@pytest.mark.parametrize(
    ("suffix", "paper"),
    [(".png", "transparent"), (".png", "white"), (".jpg", "white"), (".webp", "white")],
)
def test_a_bitmap_gives_the_piece_of_its_svg_within_a_pixel(drawing, body, suffix, paper):
    path = drawing(body)
    image = image_of(path.read_bytes(), 400, paper)
    (image.convert("RGB") if paper == "white" else image).save(path.with_suffix(suffix))
    marks = marks_of(path)
    pixel = max(extent(shapely.union_all(list(marks.values())))) / 330  # it spans that many
    assert len(marks) == (1 if body == LETTER else 3)
    assert_alike(marks_of(path.with_suffix(suffix)), marks, pixel)


def letter_on_white():
    image = Image.new("L", (1000, 1000), 255)
    corners = [(20, 10), (80, 10), (80, 30), (42, 30), (42, 45), (70, 45), (70, 63), (42, 63)]
    corners += [(42, 90), (20, 90)]
    ImageDraw.Draw(image).polygon([(10 * x, 10 * y) for x, y in corners], 0)
    return image


def test_a_photo_is_turned_as_its_camera_says(drawing, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    letter_on_white().rotate(90).save(tmp_path / "photo.jpg", exif=exif)
    assert_alike(marks_of(tmp_path / "photo.jpg"), marks_of(drawing(LETTER)), 0.08)


def test_a_scan_loses_its_grey_paper_its_noise_and_its_dust(drawing, tmp_path):
    rng = np.random.default_rng(0)
    scan = np.maximum(np.array(letter_on_white()) / 255, 0.15) * np.linspace(150, 215, 1000)
    scan += rng.normal(0, 9, scan.shape)
    for x, y in rng.integers(5, 990, (40, 2)):
        scan[y : y + 3, x : x + 3] = 40
    Image.fromarray(scan.clip(0, 255).astype(np.uint8)).save(tmp_path / "scan.jpg")
    assert_alike(marks_of(tmp_path / "scan.jpg"), marks_of(drawing(LETTER)), 0.1)


def test_a_bitmap_inside_an_svg_is_drawn(drawing):
    file = io.BytesIO()
    letter_on_white().save(file, "PNG")
    link = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    inside = drawing(f'<image width="100" height="100" xlink:href="{link}"/>', "inside")
    assert_alike(marks_of(inside), marks_of(drawing(LETTER)), 0.08)


def test_a_large_piece_is_traced_as_finely_as_a_small_one(drawing):
    [disc] = marks_of(drawing('<circle cx="50" cy="50" r="40"/>'), size=150).values()
    distances = np.hypot(*(shapely.get_coordinates(disc) - disc.centroid.coords[0]).T)
    assert distances.min() > 50
    assert np.ptp(distances) < 0.05


@pytest.mark.parametrize("style", ["raised", "cutout"])
@pytest.mark.parametrize(
    ("body", "island_count"),
    [
        ('<path d="M15 45Q50 5 85 45Q50 13 15 45z"/><circle cx="50" cy="65" r="25"/>', 2),
        ('<path fill-rule="evenodd" d="M10 10h80v80H10zM50 50h.6v.6H50z"/>', 1),
        (f'{LETTER}<rect x="70" y="80" width="1" height="1"/>', 1),
        (f'{LETTER}<path d="M42 80H80" stroke="black" stroke-width=".6"/>', 1),
    ],
    ids=["tapered tips", "pinhole", "speck", "thin line"],
)
def test_what_would_not_print_is_mended(drawing, body, island_count, style):
    [drawn] = kit_of(drawing(body), style=style).drawn.values()
    mark = drawn.marks()
    assert (len(islands(mark)), holes(mark), thin_strokes(mark, 0.39)) == (island_count, [], [])


def test_a_thin_line_keeps_its_length_and_gets_one_notice_for_the_set(drawing):
    rings = [
        drawing(f'<circle cx="50" cy="50" r="{r}" fill="none" stroke="black"/>', r)
        for r in (40, 45)
    ]
    kit = kit_of(*rings)
    for drawn in kit.drawn.values():
        [ring] = islands(drawn.marks())
        assert 2 * ring.area / ring.length == pytest.approx(0.42, abs=0.03)
    [notice] = [notice.text for notice in kit.notices if "nozzle" in notice.text]
    assert "widened" in notice and "one more mark" in notice


def test_a_picture_that_would_be_lost_is_refused_with_a_size_that_works(drawing):
    path = drawing("".join(f'<path d="M{x} 9h.7v80h-.7z"/>' for x in np.arange(10, 90, 1.6)))
    with pytest.raises(DesignError, match=r"would be lost\. Use a size of (\d+)") as caught:
        kit_of(path)
    size = int(str(caught.value).split("a size of ")[1].split()[0])
    stripes = marks_of(path, size=size)["black"]
    across = shapely.LineString([(-size, 0), (size, 0)])
    assert len(shapely.get_parts(stripes & across)) == 50


def test_the_bee_is_yellow_and_black():
    assert {"yellow", "black"} <= marks_of("🐝").keys()
    assert marks_of("🐝", palette="white,black,red,gold").keys() == {"gold", "black"}
    assert "black" not in marks_of("🐝", colour="black")


def test_a_grey_never_goes_to_a_hue(drawing):
    greys = "".join(
        f'<circle cx="{x}" cy="50" r="14" fill="{fill}"/>'
        for x, fill in ((16, "#444"), (50, "#888"), (84, "#bbb"))
    )
    marks = marks_of(drawing(greys), palette="white,black,red,gold", colour="blue")
    assert marks.keys() == {"white", "black"}


def test_a_whole_set_gets_at_most_three_colours_in_words():
    kit = kit_of("🐝", "🍎", "🐸", "🐳", "🍇")
    colours = {colour for batch in kit.inventory for colour in batch.colours} - {"white"}
    assert len(colours) == 3
    assert all(colour.isalpha() for colour in colours)


def test_edges_leave_no_fringe_of_a_third_colour(drawing):
    body = """<circle cx="40" cy="50" r="35" fill="yellow"/><circle cx="40" cy="50" r="20"/>
        <rect x="82" y="40" width="15" height="20" fill="olive"/>"""
    marks = marks_of(drawing(body), palette="yellow,black,olive")
    assert [len(islands(region)) for region in marks.values()] == [1, 1, 1]


def test_one_colour_is_made_of_many_where_it_is_asked_for_or_needed(drawing):
    path = drawing(BALLS)
    assert marks_of(Picture(str(path), colour="navy")).keys() == {"navy"}
    [dark] = marks_of(path, picture_ink="dark").values()
    assert len(islands(dark)) == 2  # the yellow ball is left out
    [drawn] = kit_of("🐝", style="cutout").drawn.values()
    assert len(drawn.front) == 1


def test_a_colour_that_fitting_would_drop_keeps_a_dot(drawing):
    dots = "".join(f'<circle cx="{x}" cy="50" r="1.2" fill="red"/>' for x in range(20, 81, 10))
    path = drawing(f'<circle cx="50" cy="50" r="45" fill="gold"/>{dots}')
    marks = marks_of(path, size=12, palette="gold,red", multi_material=True, spools="several")
    assert marks["red"].area > 0.4
    assert (marks["red"] & marks["gold"]).area < 0.1 * marks["red"].area


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (
            '<circle cx="50" cy="25" r="24"/><rect x="49.2" y="40" width="1.6" height="60"/>',
            "bottom",
        ),
        ('<circle cx="50" cy="50" r="45"/><circle cx="50" cy="50" r="25" fill="#fff"/>', "hole in"),
    ],
)
def test_a_shape_that_would_not_be_the_one_drawn_is_refused_by_its_part(drawing, body, said):
    with pytest.raises(DesignError, match=said):
        compile_design(Design(pieces=[Piece("a", Silhouette(25, str(drawing(body))))]))


@pytest.mark.parametrize("picture", ["❤️", "icon:heart", "icon:heart-outline"])
def test_any_picture_is_a_shape(picture):
    [drawn] = compile_design(
        Design(game="tiles", values="1:1", shape=picture, size=30)
    ).drawn.values()
    outline = drawn.body.outline.region()
    assert max(extent(outline)) == pytest.approx(30, abs=0.01)
    assert 0.8 < outline.area / outline.convex_hull.area < 0.98


def test_a_chequered_pattern_has_no_outlines_that_touch():
    for style in ("raised", "cutout"):
        [drawn] = kit_of("🏁", style=style).drawn.values()
        mark = drawn.marks()
        rings = shapely.get_rings(shapely.get_parts(mark))
        assert shapely.multilinestrings(rings).is_simple


def test_signs_and_digits_are_no_emoji_unless_they_are_marked_as_one():
    assert all(map(is_emoji, ["🐝", "♥️", "1️⃣", "👍🏽", "🇩🇪", "👩‍🚀"]))
    assert not any(map(is_emoji, ["♥", "1", "©", "é", "🐝🐝", "🐝 1", ""]))


def test_a_search_finds_emoji_and_icons_with_their_files():
    hits = search("Bee")
    assert [hit.written for hit in hits[:2]] == ["🐝", "icon:bee"]
    assert all(b"<svg" in hit.svg and packaged(hit.written) == hit for hit in hits)
    assert search("") == search("qqq") == []


@pytest.mark.parametrize(
    ("name", "said"), [("icon:swrod", "Did you mean sword"), ("🐝🐝", "alone")]
)
def test_an_unknown_name_is_refused_with_a_way_to_find_one(name, said):
    with pytest.raises(DesignError, match=f"{said}.*tentiles icons"):
        kit_of(name)
