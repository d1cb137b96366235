"""Start the page's server on the loopback address."""

import asyncio
import contextlib
import gc
import os
import socket
import sys
from pathlib import Path

from nicegui import app, ui

from ..disk import user_folder
from ..errors import DesignError, TentilesError
from ..pieces.models.kernel import load_kernel
from . import routes, works
from .guard import Guard
from .opening import opened_with_files
from .store import Store

_HOST = "127.0.0.1"


class _Page(ui.element, component="root.js"):
    """The whole page. It lives in the browser, and asks the server through routes.py."""


def serve(file: Path | None, port: int, *, browser: bool, cache: bool) -> None:
    """Serve the page until Ctrl+C, starting from a design file if one is given."""
    store = Store(user_folder("data") / "page")  # a cache may be emptied at any time
    store.tidy(works.copies(store))
    port = _chosen_port(port, store)
    given = opened_with_files(file, store).draft if file else None
    building = routes.build_routes(store, cache=cache)  # it forks workers, so before any thread
    load_kernel()  # now, so that the first change is as quick as the rest
    gc.freeze()  # or each search for cycles would stall an edit, going through all of the kernel
    _ = ui.scene  # naming it makes NiceGUI serve its three.js

    @ui.page("/", reconnect_timeout=600)
    def _page() -> None:
        ui.add_head_html('<link rel="stylesheet" href="/static/page.css">')
        _Page()

    app.add_static_files("/static", Path(__file__).with_name("static"), max_cache_age=0)
    app.include_router(routes.design_routes(store, given))
    app.include_router(routes.file_routes(store))
    app.include_router(building)
    app.add_exception_handler(TentilesError, routes.refused)
    app.add_middleware(Guard, port=port)
    app.on_startup(lambda: _announce(port))
    # Inherited from a test, this would put NiceGUI in its own test mode.
    os.environ.pop("PYTEST_CURRENT_TEST", None)
    with contextlib.suppress(KeyboardInterrupt):
        ui.run(
            host=_HOST,
            port=port,
            title="tentiles",
            favicon="🔟",
            language="en-US",
            show=browser,
            reload=False,
            tailwind=False,
            show_welcome_message=False,
            gzip_middleware_factory=None,
        )


async def _announce(port: int) -> None:
    """Print the address once it answers, which is a moment after the start."""
    while True:
        try:
            _, probe = await asyncio.open_connection(_HOST, port)
        except OSError:
            await asyncio.sleep(0.02)
        else:
            probe.close()
            print(f"The page is at http://{_HOST}:{port}/ (Ctrl+C stops it)", flush=True)
            return


def _chosen_port(asked: int, store: Store) -> int:
    """Unless one is asked for, the last one if it is free, so that an open tab carries on."""
    try:
        port = _free(asked or store.last_port())
    except OSError as error:
        if asked:
            remedy = "Give another, or no --port."
            raise DesignError(f"Port {asked} cannot be used: {error.strerror}. {remedy}") from None
        port = _free(0)
    with contextlib.suppress(TentilesError):  # the page says so when it has work to keep
        store.keep_port(port)
    return port


def _free(port: int) -> int:
    with socket.socket() as probe:
        if sys.platform != "win32":  # as the server will, so that it can start again at once
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((_HOST, port))
        return probe.getsockname()[1]
