"""What the browser may ask of the server. docs/maintainers/page.md lists the routes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from typing import TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from ..design.design import Design
from ..design.versions import LATER_WAYS
from ..errors import TentilesError, message_of
from ..geometry.files.archive import zipped
from ..output.files import build_files
from . import choices, design_files, form, gallery, rows, to_print, works
from .draft import Draft, entries_of
from .form import labelled
from .guard import LARGEST_UPLOAD
from .preview import Previewer
from .store import Store
from .views import View

T = TypeVar("T")
_KERNEL = ThreadPoolExecutor(1)  # the CAD kernel is not safe for two threads


@dataclass(frozen=True)
class _Question:
    draft: Draft
    earlier: Draft | None
    view: View


async def _in_turn(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_KERNEL, work)


def refused(_: Request, error: Exception) -> Response:
    """The answer to a request that raised a TentilesError."""
    assert isinstance(error, TentilesError)
    return JSONResponse({"message": labelled(message_of(error))}, 409)


def design_routes(store: Store, given: Draft | None) -> APIRouter:
    """The form, the user's work and their files. `given` is the command's design file."""
    router = APIRouter(prefix="/api")

    @router.get("/start")
    def start() -> form.Json:
        return {
            "sections": form.sections(),
            "defaults": entries_of(Design()),
            "later_ways": list(LATER_WAYS),
            "usual": choices.usual_entries(),
            "printer_fields": form.printer_fields(),
            "colours": rows.colour_codes(),
            "given": given,
            "resumed": works.resumed(store, given),
            "can_slice": to_print.has_prusa_slicer(),
            "largest_upload": LARGEST_UPLOAD,
        }

    router.get("/printers")(choices.printers)
    router.get("/printer")(choices.printer_entries)
    router.get("/fonts")(choices.fonts)

    @router.get("/gallery")
    def listed() -> form.Json:
        return {"examples": gallery.examples(), "earlier": works.earlier_designs(store)}

    @router.get("/examples/{name}")
    def example(name: str) -> Draft:
        return gallery.example(name, store)

    @router.put("/works/{work_id}")
    def keep(work_id: str, work: works.Work) -> None:
        store.keep_work(work_id, asdict(work))

    @router.post("/uploads")
    async def upload(name: str, request: Request) -> str:
        return store.add_upload(name, await request.body())

    @router.post("/open")
    async def open_design(name: str, request: Request) -> Draft:
        return design_files.opened(name, await request.body(), store)

    @router.post("/save")
    def save(draft: Draft) -> Response:
        return _download(*design_files.saved(draft, store))

    return router


def build_routes(store: Store, *, cache: bool) -> APIRouter:
    """All that needs the CAD kernel."""
    router = APIRouter(prefix="/api")
    previewer = Previewer(store, cache=cache)

    @router.post("/preview")
    async def preview(asked: _Question) -> Response:
        shown = await _in_turn(lambda: previewer.preview(asked.draft, asked.earlier, asked.view))
        return JSONResponse(shown)

    @router.get("/examples/{name}/picture")
    async def picture(name: str) -> Response:
        draft = gallery.example(name, store)
        png = await _in_turn(lambda: gallery.picture(previewer.plan(draft)))
        return Response(png, media_type="image/png", headers={"Cache-Control": "max-age=3600"})

    @router.post("/plates")
    async def plates(draft: Draft) -> Response:
        archive = await _in_turn(lambda: zipped(build_files(previewer.plan(draft))))
        return _download("tentiles.zip", archive)

    @router.post("/gcode")
    async def gcode(draft: Draft) -> form.Json:
        files = await _in_turn(lambda: build_files(previewer.plan(draft)))
        return await asyncio.to_thread(to_print.sliced, files, store.folder)

    return router


def _download(name: str, data: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, media_type="application/octet-stream", headers=headers)
