"""`tentiles ui`, in real Chromium."""

import http.client
import re
import shlex
import socket
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from browser import chromium, field, opened, redrawn, served
from playwright.sync_api import expect
from support import cli, font_file, snapshot

import tentiles
from tentiles.design.parameters import PARAMETERS

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def address():
    with served() as own:
        yield own


@pytest.fixture(scope="module")
def browser():
    with chromium() as own:
        yield own


@pytest.fixture
def page(browser, address):
    own, errors = opened(browser, address), []
    own.on("pageerror", lambda error: errors.append(error))
    yield own
    own.close()
    assert not errors


def drawn_width(page, width):
    expect(page.locator("body")).to_have_attribute("data-width", f"{width:.1f}")


def upload(page, button, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def download(page, button, path):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.save_as(path)
    return path


def message(page, name):
    return page.locator(f"#field-{name} .message")


def test_change_the_size_upload_a_font_meet_a_refusal_and_download(page, tmp_path):
    field(page, "size").fill("1in")
    drawn_width(page, 25.4)

    upload(
        page, "Upload a font file", "hair.ttf", Path(font_file("Lato-Hairline.ttf")).read_bytes()
    )
    expect(message(page, "font")).to_contain_text("would vanish")
    expect(page.get_by_role("button", name="Download plates")).to_be_disabled()
    drawn_width(page, 25.4)  # the last good model stays

    font = Path(font_file("Lato-Black.ttf")).read_bytes()
    with redrawn(page):
        upload(page, "Upload a font file", "My Font.ttf", font)
    expect(message(page, "font")).to_be_hidden()
    expect(page.get_by_text("numerals in Lato Black")).to_be_visible()

    zipfile.ZipFile(download(page, "Download plates", tmp_path / "set.zip")).extractall(
        tmp_path / "page"
    )
    tentiles.assert_valid(tmp_path / "page", strict=True)
    command = shlex.split(page.inner_text("#command"))
    assert command == ["tentiles", "build", "--size", "25.4", "--font", "My Font.ttf"]
    (tmp_path / "My Font.ttf").write_bytes(font)
    cli(*command[1:], cwd=tmp_path)
    assert snapshot(tmp_path / "page") == snapshot(tmp_path / "output")


def test_dragging_a_slider_ends_on_the_last_value(page):
    track = page.locator("#field-size .q-slider").bounding_box()
    page.mouse.move(track["x"] + 20, track["y"] + track["height"] / 2)
    page.mouse.down()
    for share in (0.9, 0.3, 1.1):
        page.mouse.move(
            track["x"] + share * track["width"], track["y"] + track["height"] / 2, steps=15
        )
    page.mouse.up()
    expect(field(page, "size")).to_have_value("60")
    expect(page.locator("#command")).to_have_text("tentiles build --size 60")
    drawn_width(page, 60)


def test_warnings_and_refusals_stand_beside_their_fields(page):
    field(page, "thickness").fill("4")
    expect(message(page, "thickness")).to_contain_text("snapped to 3.95")
    page.get_by_text("Print settings").click()
    field(page, "layer_height").fill("0,5")
    expect(message(page, "layer_height")).to_contain_text("at most 0.32 mm")
    upload(page, "Upload a font file", "broken.ttf", b"not a font")
    field(page, "layer_height").fill("0.15")
    expect(message(page, "font")).to_contain_text("roken.ttf is damaged")
    assert all(page.locator(f"#field-{name}").count() == 1 for name in PARAMETERS)


def test_views_and_colours(page):
    for view in ("Plates", "Box"):
        with redrawn(page):
            page.locator(".q-btn-toggle").get_by_role("button", name=view).click()
    drawn_width(page, 67.4)
    expect(page.locator("#command")).to_have_text("tentiles build --box")
    page.locator("#field-players").get_by_role("button", name="Tile").first.click()
    page.locator(".q-color-picker__cube").nth(30).click()
    expect(field(page, "players")).to_have_value(re.compile(r"#[0-9a-f]{6}(/white)?,white"))


def test_a_design_is_saved_and_loaded_and_tabs_are_apart(page, browser, address, tmp_path):
    field(page, "size").fill("31")
    drawn_width(page, 31)
    saved = download(page, "Save design", tmp_path / "design.toml")
    assert tentiles.load_design(saved) == tentiles.Design(size=31)
    with opened(browser, address) as other:
        drawn_width(other, 20)
        upload(other, "Load design", "a.toml", b"thicknes = 2")
        expect(other.get_by_text("Did you mean thickness")).to_be_visible()
        upload(
            other,
            "Load design",
            "a.toml",
            saved.read_text().replace("size = 31", "size = 2.2cm").encode("utf-16"),
        )
        drawn_width(other, 22)
    drawn_width(page, 31)


def test_a_loaded_design_cannot_read_the_servers_files(page):
    path = font_file("Lato-Bold.ttf")
    upload(page, "Load design", "a.toml", f'font = "{path}"'.encode())
    expect(message(page, "font")).to_contain_text("Upload it")


def test_users_text_is_shown_as_text(page):
    text = "<img id=x src=y>"
    field(page, "players").fill(text.replace("=", " ") + "=red")
    expect(page.locator("#command")).to_contain_text("<img id x src y>")
    field(page, "players").fill(f"a={text.replace('=', '')}")
    expect(message(page, "players")).to_contain_text("'<img idx srcy>' is not a colour")
    upload(page, "Load design", "a.toml", f'"{text}" = 1'.encode())
    expect(page.get_by_text("<img_id=x_src=y>")).to_be_visible()
    assert page.locator("img").count() == 0


def test_it_works_offline_and_fits_a_phone(browser, address):
    with browser.new_page(viewport={"width": 375, "height": 700}) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        page.wait_for_selector("body[data-drawn]")
        assert asked
        assert all(url.startswith((address, "data:")) for url in asked)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375


SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
SOCKET_PATH = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/", {}, 200),
        ("GET", "/", {"Host": "other.example"}, 403),
        ("GET", "/", {"Origin": "http://other.example"}, 403),
        ("GET", "/", {"Origin": "null"}, 403),
        ("GET", SOCKET_PATH, SOCKET, 101),
        ("GET", SOCKET_PATH, SOCKET | {"Origin": "http://other.example"}, 403),
        ("POST", "/", {"Content-Length": str(40 << 20)}, 413),
        ("POST", "/", {"Transfer-Encoding": "chunked"}, 411),
    ],
)
def test_foreign_requests_and_large_uploads_are_refused(address, method, path, headers, status):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request(method, path, headers=headers)
    assert connection.getresponse().status == status
    connection.close()


def test_it_listens_on_the_loopback_address_only(address):
    port = urlsplit(address).port
    rows = [
        line.split()
        for table in Path("/proc/net").glob("tcp*")
        for line in table.read_text().splitlines()[1:]
    ]
    assert [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{port:04X}")] == [
        f"0100007F:{port:04X}"
    ]


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("ui", "--no-browser", "--port", taken.getsockname()[1])
    assert (run.returncode, "cannot be used" in run.stderr) == (2, True)


def test_it_starts_from_a_file(browser, tmp_path):
    (tmp_path / "f.ttf").symlink_to(font_file("Lato-Bold.ttf"))
    (tmp_path / "d.toml").write_text('size = 17\nfont = "f.ttf"')
    with served(tmp_path / "d.toml") as address, opened(browser, address) as page:
        drawn_width(page, 17)
        expect(page.get_by_text("numerals in Lato Bold")).to_be_visible()
