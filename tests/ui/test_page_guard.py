"""The page's server is for this computer's user alone, and reads only what it is given."""

import http.client
import json
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from browser import button, command, field, message, upload
from page_fixtures import *  # noqa: F403
from page_fixtures import TRIANGLE
from playwright.sync_api import expect
from support import cli, font_file

from tentiles.geometry.files.archive import zipped

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
SOCKET_PATH = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"


def ask(server, method, path, headers, body=None):
    connection = http.client.HTTPConnection(urlsplit(server.address).netloc, timeout=60)
    connection.request(method, path, body, headers)
    response = connection.getresponse()
    data = b"" if response.status == 101 else response.read()
    connection.close()
    return response.status, data


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/", {}, 200),
        ("GET", "/", {"Host": "other.example"}, 403),
        ("GET", "/", {"Origin": "http://other.example"}, 403),
        ("GET", "/", {"Origin": "null"}, 403),
        ("GET", "/api/start", {"Host": "other.example"}, 403),
        ("POST", "/api/uploads?name=a.ttf", {"Origin": "http://other.example"}, 403),
        ("GET", SOCKET_PATH, SOCKET, 101),
        ("GET", SOCKET_PATH, SOCKET | {"Origin": "http://other.example"}, 403),
        ("POST", "/api/uploads?name=a.ttf", {"Content-Length": str(40 << 20)}, 413),
        ("POST", "/api/uploads?name=a.ttf", {"Transfer-Encoding": "chunked"}, 411),
    ],
)
def test_foreign_requests_and_large_uploads_are_refused(server, method, path, headers, status):
    assert ask(server, method, path, headers)[0] == status


def test_it_listens_on_the_loopback_address_only(server):
    port = f":{urlsplit(server.address).port:04X}"
    listening = []
    for table in Path("/proc/net").glob("tcp*"):
        for line in table.read_text().splitlines()[1:]:
            _, address, _, state, *_ = line.split()
            if state == "0A" and address.endswith(port):
                listening.append(address)
    assert listening == [f"0100007F{port}"]


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cli("ui", "--no-browser", "--port", port, env={"XDG_DATA_HOME": str(tmp_path)})
    assert run.returncode == 2
    assert "cannot be used" in run.stderr


@pytest.mark.browser
def test_it_works_offline(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    page.wait_for_selector("body[data-drawn]")
    assert asked
    assert all(url.startswith((server.address, "data:")) for url in asked)


@pytest.mark.browser
@pytest.mark.system
@pytest.mark.parametrize(
    "line", ['font = "{font}"', 'fallback_font = "{font}"', 'icons = "1={svg}"', 'back = "{svg}"']
)
def test_a_loaded_design_cannot_read_the_servers_files(page, tmp_path, line):
    (tmp_path / "mine.svg").write_bytes(TRIANGLE)
    text = line.format(font=font_file("Lato-Bold.ttf"), svg=tmp_path / "mine.svg")
    upload(page, "Open a design", {"a.toml": text.encode()})
    expect(page.locator("#refused")).to_contain_text("reads only the files that you give it")
    expect(button(page, "Download the plates")).to_be_disabled()


def test_an_uploads_name_or_key_cannot_lead_out_of_the_store(server, tmp_path):
    _, answer = ask(server, "POST", "/api/uploads?name=../../out.toml", {}, b"size = 21")
    digest, name = json.loads(answer).split("/")
    assert name == "out.toml"
    assert [path.parent.name for path in server.data.rglob("out.toml")] == [digest]
    secret = tmp_path / "secret.toml"
    secret.write_text("# not for the page\nsize = 20")
    for key in (str(secret), f"{digest}/{'../' * 20}{secret}"):
        body = json.dumps({"entries": {}, "source": key})
        status, saved = ask(server, "POST", "/api/save", {"Content-Type": "application/json"}, body)
        assert status == 200
        assert b"not for the page" not in saved


@pytest.mark.browser
def test_users_text_is_shown_as_text(page):
    text = "<img id=x src=y>"
    page.get_by_label("Name of player 1").fill(text.replace("=", " "))
    assert "<img id x src y>" in command(page)
    field(page, "size").fill(text)
    expect(message(page, "size")).to_contain_text(f"'{text}' is not a length")
    upload(page, "Open a design", {f"{text}.toml": f'"{text}" = 1'.encode()})
    expect(page.locator("#news")).to_contain_text(f"{text}.toml was not opened")
    assert page.locator("img").count() == 0


def test_a_download_opens_even_if_it_is_larger_than_an_upload_may_be(server):
    data = zipped({"design.toml": b"size = 21", "preview.png": bytes(40 << 20)})
    assert len(data) > 40 << 20
    status, answer = ask(server, "POST", "/api/open?name=tentiles.zip", {}, data)
    assert (status, json.loads(answer)["entries"]["size"]) == (200, "21")
