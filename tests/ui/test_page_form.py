"""The gallery, the main choices, and the fields for lids, backs, racks and a program's pieces."""

import io
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import button, choose, command, download, drawn_width, field, members, settled, upload
from page_fixtures import *  # noqa: F403
from page_fixtures import DISC, TRIANGLE
from playwright.sync_api import expect
from support import plan_of

import tentiles
from tentiles import Circle, Design, Picture, Piece, Text
from tentiles.colours import rgb
from tentiles.design.compiler import compile_design
from tentiles.design.parameters import PARAMETERS
from tentiles.output.examples import set_picture
from tentiles.output.preview import TABLE
from tentiles.ui import form, opening, works
from tentiles.ui.cards import Cards
from tentiles.ui.draft import Draft, entries_of, read
from tentiles.ui.store import Store

in_browser = pytest.mark.browser


def idle_in(**values):
    return read(Draft(entries_of(Design().replace(**values)))).idle


def test_a_newcomer_meets_the_main_choices_and_no_others():
    unfolded = [section["fields"] for section in form.sections() if not section["folded"]]
    names = {entry["name"] for entry in chain(*unfolded)} - idle_in()
    main = {name for name, declared in PARAMETERS.items() if declared.rank}
    assert names - {"multi_material", "one_job"} == main  # those two wait for several spools


def test_a_field_is_shown_only_where_it_has_an_effect():
    assert "long_lid" in idle_in(box=True)
    assert "long_lid" not in idle_in(box=True, earlier_ways="open-box")
    pips = {"box": True, "marks": "pips"}
    for picture in ("icon:crown", "🐝"):
        assert {"font", "palette"} & idle_in(**pips, title=picture) == {"font"}
        assert {"font", "palette"} & idle_in(**pips, title=f"{picture}\\nOurs") == set()


def test_a_player_called_rack_has_a_plate_apart_from_the_racks():
    plates = plan_of(Design().replace(players="Rack=red,blue", racks=2)).plates
    assert len({plate.name.casefold() for plate in plates}) == len(plates) == 3


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"hole": 3}, "with a hole"),
        ({"back": "A"}, "with sunk backs"),
        ({"game": "solitaire"}, "counters"),
        ({"style": "inlay"}, form.option_label("style", "inlay").split()[-1]),
    ],
)
def test_the_headline_names_what_the_form_chose(values, words):
    assert words in compile_design(Design().replace(sample=True, **values)).headline


def test_the_picture_of_a_set_has_every_player_and_stays_within_its_frame():
    picture = set_picture(plan_of(Design().replace(values="1:3", players="red,blue", size=21)))
    counts = picture.getcolors(1 << 24)
    reds = sum(count for count, (red, _, blue) in counts if red > blue + 100)
    blues = sum(count for count, (red, _, blue) in counts if blue > red + 100)
    assert reds == pytest.approx(blues, rel=0.2) and reds > 20_000
    for edge in ((0, 0, 640, 1), (0, 399, 640, 400), (0, 0, 1, 400), (639, 0, 640, 400)):
        assert [colour for _, colour in picture.crop(edge).getcolors()] == [tuple(rgb(TABLE))]


def test_an_earlier_design_never_has_the_headline_of_the_one_before(tmp_path):
    store = Store(tmp_path)
    good = {"draft": {"entries": {"size": "21"}}, "is_good": True, "headline": "21 x 21"}
    store.keep_work("0" * 32, {"steps": [good, {"draft": {"entries": {"size": "900"}}}], "at": 1})
    (design,) = works.earlier_designs(store)
    assert design["headline"] == ""
    with ThreadPoolExecutor(1) as thread:  # as in the server
        card = thread.submit(Cards(store, has_cache=False).card, design["draft"]).result()
    assert list(card) == ["refusal"] and card["refusal"].startswith("Size: ")


def test_a_download_that_zip_packed_again_keeps_its_accents(tmp_path):
    class Unflagged(zipfile.ZipInfo):
        """As Info-ZIP writes a name on Unix: in UTF-8, without the flag for that."""

        def _encodeFilenameFlags(self):
            return self.filename.encode(), self.flag_bits

    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(Unflagged("Spiel/design.toml"), 'back = "Bär.svg"')
        archive.writestr(Unflagged("Spiel/Bär.svg"), DISC)
    assert "Spiel/Bär.svg" not in zipfile.ZipFile(stream).namelist()
    stream.seek(0)
    assert list(opening.opened("set.zip", stream, Store(tmp_path)).files) == ["Bär.svg"]


@in_browser
def test_what_ten_needs_fits_the_first_screen_and_no_card_is_made_for_it(page):
    for name in ("printer", "players", "size", "font"):
        expect(page.locator(f"#field-{name}")).to_be_in_viewport(ratio=1)
    expect(button(page, "Download the plates")).to_be_in_viewport(ratio=1)
    asked = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert any("/api/preview" in address for address in asked)
    assert not any("/api/card" in address or "/api/gallery" in address for address in asked)


@in_browser
def test_cards_in_sight_get_their_picture_and_the_totals_of_the_users_printer(phone):
    awaited = []
    phone.route("**/api/card", lambda route: awaited.append(route))
    phone.get_by_label("Several").check()
    settled(phone)
    grams = phone.inner_text("#totals").rpartition("about ")[2].rstrip(".")
    button(phone, "Examples").click()
    classic = phone.locator(".card").first
    expect(classic).to_contain_text("Drawing…")
    expect(phone.locator("#gallery img")).to_have_count(0)  # and so no broken one
    phone.unroute("**/api/card")
    expect(classic.locator("img")).to_have_js_property("naturalWidth", 640)
    expect(classic.locator(".totals")).to_have_text(f"2 prints, no swap, {grams}")
    button(phone, "Go to your earlier designs").press("Enter")
    expect(phone.locator("#earlier img")).to_have_js_property("naturalWidth", 640)
    expect(button(phone, "Poker chips")).to_contain_text("Drawing…")  # it was never in sight
    expect(button(phone, "Close the examples")).to_be_in_viewport(ratio=1)
    assert Axe().run(phone).violations_count == 0


@in_browser
def test_a_narrowed_set_says_so_and_two_sided_tiles_show_their_style(phone):
    upload(phone, "Open a design", {"a.toml": b'only = "black-1"\nback = "A"\nsize = 21'})
    drawn_width(phone, 21)
    expect(phone.get_by_text("Only one spare is made.")).to_be_in_viewport(ratio=1)
    field(phone, "two_sided").check()
    expect(phone.get_by_label("Cut out")).to_be_checked()
    expect(phone.get_by_label("Raised", exact=True)).to_be_disabled()
    assert Axe().run(phone).violations_count == 0
    field(phone, "two_sided").uncheck()
    expect(phone.get_by_label("Raised", exact=True)).to_be_checked()
    button(phone, "Make the whole set").click()
    assert command(phone) == "tentiles build --size 21 --back A"
    expect(phone.locator("#narrowed")).to_have_text("")


@in_browser
def test_a_lid_stays_plain_or_takes_a_picture_over_its_words(page, tmp_path):
    upload(page, "Open a design", {"a.toml": b'values = "1:1"\nbox = true'})
    field(page, "title").fill("")
    page.get_by_label("Dominoes").check()
    page.get_by_label("TEN", exact=True).check()
    page.reload()
    expect(field(page, "title")).to_have_value("")
    assert tentiles.load_design(download(page, "Save the design", tmp_path)).title == ""
    field(page, "title").fill("Ours")
    for name, picture in (("first.svg", DISC), ("second.svg", TRIANGLE)):
        upload(page, "Picture: Name on the lid", {name: picture})
        expect(field(page, "title")).to_have_value(f"{name}\\nOurs")
    field(page, "title").fill("icon:crown\\nOurs")
    field(page, "back").fill("🐝")
    field(page, "racks").fill("2")
    field(page, "hole").fill("3")
    page.get_by_label("Left", exact=True).check()
    choose(page, "font", "Lexend")
    flags = command(page)
    for flag in ("--title 'icon:crown\\nOurs'", "--back '🐝'", "--racks 2", "--hole-at left"):
        assert flag in flags
    for words in ("with a hole", "sunk backs", "Lexend"):
        expect(page.locator("#summary")).to_contain_text(words)
    expect(page.locator("#plates")).to_contain_text("2 racks")


@in_browser
def test_a_programs_pieces_open_show_and_download_but_a_plate_is_no_design(page, tmp_path):
    (tmp_path / "disc.svg").write_bytes(DISC)
    front = [Picture(str(tmp_path / "disc.svg")), Text("5")]
    built = tmp_path / "coins"
    tentiles.build([Piece("coin", Circle(31), colour="navy", front=front, count=2)], built)
    shutil.make_archive(built, "zip", built)
    upload(page, "Open a design", {"coins.zip": (tmp_path / "coins.zip").read_bytes()})
    drawn_width(page, 31)
    expect(page.get_by_label("From Python")).to_be_checked()
    page.get_by_label("TEN", exact=True).check()
    drawn_width(page, 20)
    page.get_by_label("From Python").check()
    drawn_width(page, 31)
    again = members(download(page, "Download the plates", tmp_path))
    (plate,) = built.glob("plates/*.3mf")
    assert again[f"plates/{plate.name}"] == plate.read_bytes()
    for model in (plate, plate.with_suffix(".stl")):
        upload(page, "Open a design", {model.name: model.read_bytes()})
        refusal = f"{model.name} was not opened. It is a model for your slicer, and not a design."
        expect(page.locator("#news")).to_contain_text(refusal)


@in_browser
def test_an_icon_is_picked_for_a_value_with_the_keyboard(phone):
    button(phone, "Picture in row 1").press("Enter")
    expect(phone.get_by_label("Search icons and emoji")).to_be_focused()
    phone.keyboard.press("Escape")
    expect(button(phone, "Picture in row 1")).to_be_focused()
    phone.keyboard.press("Enter")
    phone.keyboard.type("sword")
    expect(phone.locator(".found button").first).to_have_text("sword")
    assert Axe().run(phone).violations_count == 0
    phone.keyboard.press("Enter")
    expect(button(phone, "Remove the picture icon:sword")).to_be_focused()
    assert command(phone) == "tentiles build --icons 1=icon:sword"
