"""Start the page's server on the loopback address."""

import contextlib
import os
import socket
import sys

from nicegui import app, ui

from ..design.design import Design
from ..errors import DesignError
from ..fonts.installed import usable_families
from ..models.kernel import cadquery
from .guard import Guard
from .page import Page

_HOST = "127.0.0.1"


def serve(design: Design, port: int, *, browser: bool, cache: bool) -> None:
    port = _free(port)
    cadquery()  # now, so that the first change is as quick as the rest
    families = list(usable_families())

    @ui.page("/", reconnect_timeout=600)  # a sleeping laptop keeps its design
    def _page() -> None:
        Page(design, families, cache=cache)

    os.environ.pop(
        "PYTEST_CURRENT_TEST", None
    )  # inherited from a test, it would put NiceGUI in its own test mode
    app.add_middleware(Guard, port=port)
    app.on_startup(
        lambda: print(f"The page is at http://{_HOST}:{port}/ (Ctrl+C stops it)", flush=True)
    )
    with contextlib.suppress(KeyboardInterrupt):
        ui.run(
            host=_HOST,
            port=port,
            title="tentiles",
            favicon="🔟",
            show=browser,
            reload=False,
            show_welcome_message=False,
            message_history_length=50,
            gzip_middleware_factory=None,
            ws_per_message_deflate=False,
        )


def _free(port: int) -> int:
    with socket.socket() as probe:
        if sys.platform != "win32":  # as the server will, so that it can start again at once
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_HOST, port))
        except OSError as error:
            raise DesignError(
                f"Port {port} cannot be used: {error.strerror}. Give another, or no --port."
            ) from None
        return probe.getsockname()[1]
