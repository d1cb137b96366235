"""What the table's scripts ask of the server. None of it needs the CAD kernel."""

from dataclasses import dataclass, field

from fastapi import APIRouter
from starlette.responses import Response

from . import pasting, picking, table_file
from .draft import Draft, Entries
from .form import Json
from .sheet import PageColumn
from .store import Store


@dataclass(frozen=True)
class _Table:
    draft: Draft
    path: str
    key: str  # of its upload
    is_again: bool  # whether it is the draft's own table


@dataclass(frozen=True)
class _Pasted:
    copied: pasting.Copied
    columns: list[PageColumn] = field(default_factory=list)
    cursor_key: str = ""


@dataclass(frozen=True)
class _Text:
    text: str


def table_routes(store: Store) -> APIRouter:
    """Reading files and pasted cells, and picking pictures."""
    router = APIRouter()

    @router.post("/table")
    def table(given: _Table) -> table_file.ReadTable:
        return table_file.read_into(**vars(given), store=store)

    @router.post("/without-header")
    def without_header(draft: Draft) -> table_file.ReadTable:
        return table_file.without_header(draft, store)

    @router.post("/reconsidered")
    def reconsidered(draft: Draft) -> Entries:
        return table_file.reconsidered(draft, store)

    @router.post("/pasted-block")
    def pasted_block(pasted: _Pasted) -> pasting.Block:
        return pasting.block_in(**vars(pasted))

    @router.post("/pasted-table")
    def pasted_table(pasted: _Pasted) -> str:
        """The key of an upload that holds it."""
        return store.add_upload("pasted.csv", pasting.as_table_file(pasted.copied))

    @router.get("/icons")
    def icons(words: str) -> Json:
        return picking.found(words)

    @router.get("/icon")
    def icon(written: str, spools: str, body: str, mark: str, is_plain: bool = False) -> Response:
        svg = picking.as_printed(written, spools, body, mark, is_plain)
        return Response(svg, media_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})

    @router.put("/spools")
    def keep_spools(spools: _Text) -> None:
        store.keep_spools(spools.text)

    return router
