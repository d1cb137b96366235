"""One tab: the form, the view and the buttons, kept in step with the draft."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from nicegui import background_tasks, ui

from ..design.design import Design
from ..errors import Notice, TentilesError
from ..formats.archive import zipped
from ..inputs.font_paths import FONT_SUFFIXES
from ..pipeline.files import build_files
from ..pipeline.plan import Plan
from ..pipeline.summary import summary
from . import views
from .draft import Draft, command
from .form import Form
from .guard import LARGEST_UPLOAD
from .viewer import Viewer

T = TypeVar("T")
_KERNEL = ThreadPoolExecutor(1)  # the CAD kernel is not safe for two threads


async def _in_turn(work: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_KERNEL, work, *arguments)


class Page:
    def __init__(self, design: Design, families: list[str], *, cache: bool) -> None:
        self._draft = Draft(design, cache=cache)
        self._plan: Plan | None = None  # the last good one
        self._is_stale = self._is_refused = False
        self._work: asyncio.Task[None] | None = None
        self._drawings = 0
        ui.context.client.on_delete(self._draft.close)
        ui.colors(primary="#35546e")
        ui.query(".nicegui-content").classes("p-0 gap-0")
        with ui.element().classes(
            "w-full flex flex-col md:flex-row-reverse flex-nowrap md:h-screen"
        ):
            with ui.element().classes("contents md:flex md:flex-col md:flex-nowrap grow min-w-0"):
                self._stage()
                self._footer()
            with ui.column().classes(
                "w-full md:w-96 shrink-0 p-4 gap-3 flex-nowrap md:overflow-y-auto"
            ):
                ui.label("tentiles").classes("text-2xl font-bold")
                self._form = Form(self._draft.values, families, self._changed, self._font_button)
        self._changed()

    def _stage(self) -> None:
        with ui.element().classes(
            "sticky top-0 z-10 md:relative h-[40vh] md:h-0 md:grow overflow-hidden"
        ):
            self._viewer = Viewer()
            self._view = ui.toggle(
                list(views.VIEWS), value=views.VIEWS[0], on_change=self._view_changed
            )
            self._view.props("no-caps unelevated").classes("absolute top-2 left-2 bg-white")
            self._warning = ui.label().classes(
                "absolute bottom-0 w-full p-2 text-sm bg-red-100 text-red-900"
            )
            self._warning.props("id=refused").set_visibility(False)

    def _footer(self) -> None:
        with ui.column().classes("order-last p-4 gap-2 border-t border-gray-300 flex-nowrap"):
            self._summary = ui.label().classes(
                "text-sm whitespace-pre-wrap md:max-h-32 overflow-y-auto w-full"
            )
            with ui.row().classes("gap-2"):
                self._download = ui.button(
                    "Download plates", icon="download", on_click=self._download_zip
                )
                ui.button("Save design", on_click=self._save_design).props("outline no-caps")
                self._download.props("unelevated no-caps")
                _upload_button("Load design", "design", (".toml",), self._design_uploaded)
            self._shown_command = ui.label().props("id=command")
            self._shown_command.classes(
                "font-mono text-xs bg-gray-100 p-2 w-full break-words select-all"
            )

    def _font_button(self) -> None:
        _upload_button("Upload a font file", "font", FONT_SUFFIXES, self._font_uploaded)

    def _changed(self) -> None:
        self._is_stale = True
        if self._work is None or self._work.done():
            self._work = background_tasks.create(self._catch_up())

    async def _catch_up(self) -> None:
        """One build at a time, always of the newest values, until none is newer."""
        while self._is_stale:
            self._is_stale = False
            values = dict(self._draft.values)
            outcome = await _in_turn(self._draft.try_out, values)
            self._is_refused = outcome.plan is None
            self._form.show(
                outcome.plan.kit.notices if outcome.plan else outcome.refusals,
                are_refusals=self._is_refused,
            )
            self._show_refusal(outcome.refusals)
            if outcome.plan:
                self._plan = outcome.plan
                self._summary.set_text("\n".join(summary(outcome.plan)))
                self._shown_command.set_text(command(Design().replace(**values)))
                self._draw()

    def _show_refusal(self, refusals: list[Notice]) -> None:
        """The message itself stands beside its field, if it has one."""
        causes = (f"Check {r.field.replace('_', ' ')}." if r.field else r.message for r in refusals)
        self._warning.set_text(
            " ".join(
                [*causes, "This is the last model that could be printed." if self._plan else ""]
            )
        )
        self._warning.set_visibility(bool(refusals))
        self._download.set_enabled(not refusals)

    def _draw(self) -> None:
        if self._plan:
            self._drawings += 1
            kinds = (
                "".join(sorted({plate.category.name for plate in self._plan.plates}))
                if self._view.value == "Box"
                else ""
            )
            self._viewer.show(
                views.scene(self._plan, self._view.value),
                self._view.value + kinds,
                str(self._drawings),
            )

    def _view_changed(self) -> None:
        if self._view.value == "Box" and self._draft.values["game"] == "ten":
            self._form.set({"box": True})
        self._draw()

    async def _download_zip(self) -> None:
        while self._work and not self._work.done():
            await asyncio.wait([self._work])
        if (plan := self._plan) and not self._is_refused:
            with _refusal_shown():
                ui.download.content(
                    await _in_turn(lambda: zipped(build_files(plan))), "tentiles.zip"
                )

    def _save_design(self) -> None:
        with _refusal_shown():
            ui.download.content(self._draft.saved(), "design.toml")

    async def _font_uploaded(self, name: str, data: bytes) -> None:
        known_as = await _in_turn(self._draft.add_font, name, data)
        is_awaited = self._draft.names_font(known_as)  # a loaded design's own font keeps its weight
        self._form.set(
            {"font": known_as} | ({} if is_awaited else {"weight": "auto", "font_index": "auto"})
        )
        self._changed()

    async def _design_uploaded(self, name: str, data: bytes) -> None:
        self._form.set(self._draft.read(data))


@contextmanager
def _refusal_shown() -> Iterator[None]:
    try:
        yield
    except TentilesError as error:
        ui.notify(
            str(error),
            type="negative",
            multi_line=True,
            close_button=True,
            timeout=0,
            position="top",
        )


def _upload_button(
    text: str, name: str, suffixes: tuple[str, ...], take: Callable[[str, bytes], Awaitable[None]]
) -> None:
    async def received(event: Any) -> None:
        data = await event.file.read()
        upload.reset()
        with _refusal_shown():
            await take(event.file.name, data)

    def rejected() -> None:
        ui.notify(
            f"Choose a {' or '.join(suffixes)} file of up to {LARGEST_UPLOAD >> 20} MiB.",
            type="negative",
            position="top",
        )

    upload = ui.upload(
        auto_upload=True, max_file_size=LARGEST_UPLOAD, on_upload=received, on_rejected=rejected
    )
    upload.props(f"accept={','.join(suffixes)}").classes(f"hidden upload-{name}")
    # The browser opens its file dialog only from within the click.
    opener = f"() => document.querySelector('.upload-{name} input').click()"
    ui.button(text).props("outline no-caps").on("click", js_handler=opener)
