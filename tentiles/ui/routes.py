"""What the page's scripts ask of the server. These routes are internal, and change with them."""

import asyncio
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Request
from pydantic import TypeAdapter
from starlette.responses import FileResponse, JSONResponse, Response

from ..design import bundle
from ..design.columns import MOST_SORTS
from ..design.design import Design
from ..design.kinds import Palette
from ..errors import TentilesError, message_of
from ..geometry.files.archive import zipped
from ..ink.paths import TABLE_SUFFIXES
from ..output.files import build_files
from . import (
    choices,
    form,
    gallery,
    games,
    opening,
    printer_change,
    rows,
    saving,
    to_print,
    works,
)
from .cards import Cards
from .draft import Draft, Entries, entries_of, missing_paths, paths_in, read
from .form import labelled
from .guard import LARGEST_UPLOAD
from .installed_fonts import with_fonts_as_files
from .preview import Previewer
from .sheet import described_columns
from .store import Store
from .table_routes import table_routes
from .views import View

T = TypeVar("T")
_INERT = "default-src 'none'; style-src 'unsafe-inline'; sandbox"  # an SVG file may hold scripts
_BITMAPS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".webp": "webp"}
_WORK = TypeAdapter(works.Work)
_KERNEL = ThreadPoolExecutor(1)  # the CAD kernel is not safe for two threads


@dataclass(frozen=True)
class _Question:
    draft: Draft
    earlier: Draft | None
    view: View
    known: set[str] = field(default_factory=set)  # the meshes that the browser has
    in_view: set[int] | None = None  # the numbers of the rows of a long table to draw


@dataclass(frozen=True)
class _RowsInSight:
    draft: Draft
    indices: set[int]
    is_checked: bool  # whether its preview has been made, and has all its pieces


@dataclass(frozen=True)
class _Move:
    draft: Draft
    machine: Entries  # those that describe the printer to move it to


async def _in_turn(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_KERNEL, work)


def refused(_: Request, error: Exception) -> Response:
    """The answer to a request that raised a TentilesError."""
    assert isinstance(error, TentilesError)
    return JSONResponse({"message": labelled(message_of(error))}, 409)


def design_routes(store: Store, given: Draft | None) -> APIRouter:
    """The form, the lists and the user's work. `given` is the command's design file."""
    router = APIRouter(prefix="/api")

    @router.get("/start")
    def start() -> form.Json:
        return {
            "sections": form.sections(),
            "defaults": entries_of(Design()),
            "first_entries": games.first_entries(),
            "game_fields": games.game_fields(),
            "machine_fields": form.MACHINE_FIELDS,
            "printer_fields": form.printer_fields(),
            "colours": rows.colour_codes(),
            "given": given,
            "resumed": works.resumed(store, given),
            "can_slice": to_print.has_prusa_slicer(),
            "largest_upload": LARGEST_UPLOAD,
            "largest_design": bundle.LARGEST,
            "columns": described_columns(),
            "most_rows": MOST_SORTS,
            "my_spools": store.spools(),
            "most_spools": Palette.MOST,
            "table_suffixes": ",".join(TABLE_SUFFIXES),
        }

    router.get("/printers")(choices.printers)
    router.post("/to-picked-printer")(printer_change.to_picked)
    router.get("/fonts")(choices.fonts)
    router.post("/up-to-date")(works.brought_up_to_date)

    @router.post("/to-machine")
    def to_machine(move: _Move) -> printer_change.PrinterChange:
        return printer_change.to_machine(move.machine, move.draft)

    @router.post("/can-slice")
    def can_slice(draft: Draft) -> bool:
        return to_print.can_slice(read(draft).shown())

    @router.get("/gallery")
    def listed() -> form.Json:
        return {"examples": gallery.listed(), "earlier": works.earlier_designs(store)}

    @router.get("/examples/{name}")
    def example(name: str) -> Draft:
        return gallery.example(name, store)

    @router.put("/works/{work_id}")
    def keep(work_id: str, work: works.Work) -> None:
        store.keep_work(work_id, _WORK.dump_python(work))  # asdict would slow each edit of a table

    return router


def file_routes(store: Store) -> APIRouter:
    """The user's own files."""
    router = APIRouter(prefix="/api")
    router.include_router(table_routes(store))

    @router.post("/uploads")
    async def upload(name: str, request: Request) -> str:
        return store.add_upload(name, await request.body())

    @router.get("/pictures")
    def picture(key: str) -> Response:
        file = store.upload(key)
        if file is None:
            return Response(status_code=404)
        headers = {"Content-Security-Policy": _INERT, "Cache-Control": "max-age=3600"}
        kind = _BITMAPS.get(file.suffix.lower(), "svg+xml")
        return FileResponse(file, media_type=f"image/{kind}", headers=headers)

    @router.post("/paths")
    def paths(draft: Draft) -> dict[str, list[str]]:
        design = read(draft).shown()
        named = paths_in(design, draft.table_rows)
        return {"named": named, "missing": missing_paths(design, draft, store)}

    @router.post("/example-files")
    def example_files(paths: list[str]) -> dict[str, str]:
        return gallery.example_files(paths, store)

    @router.post("/open")
    async def open_design(name: str, request: Request) -> opening.Opened:
        with tempfile.TemporaryFile() as stream:
            async for chunk in request.stream():
                stream.write(chunk)
            stream.seek(0)
            return await asyncio.to_thread(opening.opened, name, stream, store)

    @router.post("/save")
    def save(draft: Draft) -> Response:
        return _download(*saving.saved(draft, store))

    return router


def build_routes(store: Store, *, cache: bool) -> APIRouter:
    """All that needs the CAD kernel."""
    router = APIRouter(prefix="/api")
    previewer = Previewer(store, cache=cache, jobs=None)

    @router.post("/preview")
    async def preview(asked: _Question) -> Response:
        shown = await _in_turn(lambda: previewer.preview(**vars(asked)))
        return JSONResponse(shown)

    @router.post("/glance")
    async def glance(asked: _Question) -> Response:
        arguments = asked.draft, asked.view, asked.known, asked.in_view or ()
        return JSONResponse({"scene": await _in_turn(lambda: previewer.glance(*arguments))})

    @router.post("/row-pieces")
    async def row_pieces(asked: _RowsInSight) -> Response:
        return JSONResponse(await _in_turn(lambda: previewer.row_pieces(**vars(asked))))

    @router.get("/progress")
    async def progress() -> str:
        return previewer.progress

    router.post("/card")(Cards(store, has_cache=cache).card)

    @router.post("/plates")
    async def plates(draft: Draft) -> Response:
        whole = await asyncio.to_thread(with_fonts_as_files, draft, store)
        archive = await _in_turn(lambda: zipped(build_files(previewer.plan(whole))))
        return _download("tentiles.zip", archive)

    @router.post("/gcode")
    async def gcode(draft: Draft) -> form.Json:
        files = await _in_turn(lambda: build_files(previewer.plan(draft)))
        return await asyncio.to_thread(to_print.sliced, files, store.folder)

    return router


def _download(name: str, data: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, media_type="application/octet-stream", headers=headers)
