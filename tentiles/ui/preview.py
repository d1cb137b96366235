"""All that the page shows for a draft: its pieces and what to print, or why it is refused."""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from ..cache import Memory
from ..design.compiler import compile_design
from ..design.design import Design
from ..design.inventory import inventory_of
from ..design.needs import has_values
from ..design.only import tile_names
from ..design.parameters import Parameters
from ..errors import Message, TentilesError, message_of
from ..output.plan import Plan, make_plan
from ..pieces.batch import Inventory
from ..workshop import Workshop
from . import offers, rows, views
from .draft import Draft, MissingFilesError, Reading, as_named, buildable, missing_paths, read
from .form import Json, in_words, option_label, slider_fields
from .glance import plan_of_rows, spare_names
from .refusals import located, notice_shown, refusal_shown
from .row_pieces import rows_by_piece, sides_by_row
from .sheet import FIRST_ROW
from .store import Store
from .to_print import command, to_print

_MOST_ROWS_TRIED = 30  # a longer table takes too long to model for each remedy


class Previewer:
    """Makes plans of drafts. It uses the CAD kernel, so only one thread may call it."""

    def __init__(self, store: Store, *, cache: bool, jobs: int | None = 1) -> None:
        self._store = store
        self.progress = ""  # the latest step of a plan
        usual = Workshop.of(cache=cache, jobs=jobs, progress=self._note)
        workshop = self._workshop = replace(usual, cache=Memory(usual.cache))
        if workshop.crew:
            workshop.crew.get_ready(make_plan.__module__)

        @lru_cache(maxsize=8)  # a change of view, an undo or a download builds nothing again
        def plan_of(design: Design) -> Plan:
            return make_plan(compile_design(design, workshop), workshop)

        self._plan_of = plan_of

    def _note(self, step: str) -> None:
        self.progress = step

    def plan(self, draft: Draft) -> Plan:
        """Raises TentilesError if the draft is refused."""
        self.progress = ""
        return self._plan_of(buildable(draft, self._store))

    def preview(
        self,
        draft: Draft,
        earlier: Draft | None,
        view: views.View,
        known: Collection[str] = (),
        in_view: Collection[int] | None = None,
    ) -> Json:
        """A refused draft is shown over the pieces of `earlier`.

        `known` are the meshes that the browser has, and `in_view` the rows of a long table to draw.
        """
        reading = read(draft)
        shown: Json = _form_of(draft, reading) | {"refusals": [], "notices": []}
        plan = None
        try:
            plan = self.plan(draft)
            shown |= self._pieces(draft, plan, view, known, in_view)
        except TentilesError as error:
            errors: list[TentilesError] = [*reading.errors.values()] or [error]
            naming = as_named(draft, self._store)
            missing = self._missing(draft, reading)
            shown["refusals"] = [
                refusal_shown(fault, draft, naming, self._trial, missing) for fault in errors
            ]
            if earlier:
                with contextlib.suppress(TentilesError):  # the refusal then stands alone
                    pieces = self._pieces(earlier, self.plan(earlier), view, known, in_view)
                    shown |= pieces | {"notices": []}
        return shown | {"tile_names": self._piece_names(draft, reading, plan)}

    def glance(
        self, draft: Draft, view: views.View, known: Collection[str], in_view: Collection[int]
    ) -> Json | None:
        """The scene that the preview of a long table will have, unless it is then refused."""
        self.progress = ""
        try:
            design = buildable(draft, self._store)
            plan = plan_of_rows(design, in_view, self._workshop)
        except TentilesError:  # the preview gives the refusal
            return None
        return views.scene(plan, view, known, rows_by_piece(design, plan)) if plan else None

    def row_pieces(
        self, draft: Draft, indices: Collection[int], is_checked: bool
    ) -> dict[int, list[str]]:
        """The front and the back of the pieces of some rows. A refused table has none.

        A draft that `is_checked` has its plan already. Of another, only these rows are planned.
        """
        if not draft.table_rows:
            return {}
        numbers = {FIRST_ROW + index for index in indices}
        try:
            design = buildable(draft.edited({"only": "", "sample": False}), self._store)
            plan = (
                self._plan_of(design)
                if is_checked
                else plan_of_rows(design, numbers, self._workshop)
            )
        except TentilesError:  # the preview gives the refusal
            return {}
        return sides_by_row(design, plan, indices) if plan else {}

    def _missing(self, draft: Draft, reading: Reading) -> list[str]:
        try:
            return missing_paths(reading.shown(), draft, self._store)
        except TentilesError:  # the files are asked for once the design can be read
            return []

    def _trial(self, draft: Draft) -> Message | None:
        try:
            if len(draft.table_rows) > _MOST_ROWS_TRIED:
                inventory_of(buildable(draft, self._store))
            else:
                self.plan(draft)
        except MissingFilesError:  # the page asks for them next
            return None
        except TentilesError as error:
            return located(error, draft)
        return None

    def _pieces(
        self,
        draft: Draft,
        plan: Plan,
        view: views.View,
        known: Collection[str],
        in_view: Collection[int] | None,
    ) -> Json:
        design = read(draft).shown()
        naming = as_named(draft, self._store)
        shown = {
            "notices": [notice_shown(notice, naming) for notice in _notices(plan, design, draft)],
            "print": to_print(plan),
            "command": command(design),
            "overruled": offers.overruled(draft, design, plan),
        }
        built = buildable(draft, self._store)
        if design.table and in_view:
            names = spare_names(built, in_view)
            spares = [spare for spare in plan.spares if spare.name in names]
            plan = replace(plan, spares=spares or plan.spares[: len(in_view)])
        if view != "box":
            return shown | {"scene": views.scene(plan, view, known, rows_by_piece(built, plan))}
        # The box that the whole set has or would have. The draft itself stays as it is.
        try:
            boxed = self.plan(draft.edited({"box": True, "sample": False, "only": ""}))
        except TentilesError as error:
            no_box = naming(in_words(message_of(error)))
            return shown | {"scene": views.scene(plan, "fronts", known), "no_box": no_box}
        return shown | {"scene": views.scene(boxed, "box", known, rows_by_piece(built, boxed))}

    def _piece_names(self, draft: Draft, reading: Reading, plan: Plan | None) -> list[str]:
        """The names of the pieces that can be chosen as spares."""
        unchecked = Parameters(**reading.values)
        if has_values(unchecked):
            return list(tile_names(unchecked))
        if plan and not (unchecked.only or unchecked.sample):
            return _spare_names(plan.kit.inventory)
        try:
            whole = buildable(draft.edited({"only": "", "sample": False}), self._store)
            return _spare_names(inventory_of(whole))
        except TentilesError:  # the preview gives the refusal
            return []


def _spare_names(inventory: Inventory) -> list[str]:
    return [lot.spare for batch in inventory for lot in batch.lots if lot.spare]


def _form_of(draft: Draft, reading: Reading) -> Json:
    """What the form needs to know of a draft, whether or not it builds."""
    return {
        "idle": sorted(reading.idle - {"game"}),  # that field also leads away from a table
        "spools": offers.spools_of(reading),
        "withheld": offers.withheld(reading),
        "lengths": {name: reading.values.get(name) for name in slider_fields()},
        "title": rows.title_parts(str(draft.entries.get("title", ""))),
        "players": rows.completed_players(draft.entries.get("players", [])),
    }


def _notices(plan: Plan, design: Design, draft: Draft) -> Iterator[Message]:
    yield from filter(None, [plan.kit.warning])
    yield from plan.kit.notices
    if design.two_sided and design.style != draft.entries.get("style"):
        style = option_label("style", design.style).lower()
        yield Message(f"With the second colour on the back, the marks are {style}.", field="style")
