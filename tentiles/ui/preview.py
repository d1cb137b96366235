"""All that the page shows for a draft: its pieces and what to print, or why it is refused."""

import contextlib
from dataclasses import replace
from functools import lru_cache

from ..design.compiler import compile_design, inventory_of
from ..design.design import Design, read_design
from ..design.needs import has_tiles, has_values
from ..design.only import tile_names
from ..design.parameters import Parameters
from ..errors import TentilesError
from ..output.plan import Plan, make_plan
from ..workshop import Workshop
from . import rows, views
from .draft import Draft, Reading, buildable, read
from .form import Json, field_of, in_words
from .refusals import cause_shown, refusal_shown
from .store import Store
from .to_print import command, to_print


class Previewer:
    """Makes plans of drafts. It uses the CAD kernel, so only one thread may call it."""

    def __init__(self, store: Store, *, cache: bool) -> None:
        self._store = store

        @lru_cache(maxsize=8)  # a change of view, an undo or a download builds nothing again
        def plan_of(design: Design) -> Plan:
            workshop = Workshop.of(cache=cache)
            return make_plan(compile_design(design, workshop), workshop)

        self._plan_of = plan_of

    def plan(self, draft: Draft) -> Plan:
        """Raises TentilesError if the draft is refused."""
        return self._plan_of(buildable(draft, self._store))

    def preview(self, draft: Draft, earlier: Draft | None, view: views.View) -> Json:
        """A refused draft is shown over the pieces of `earlier`, if there is one."""
        reading = read(draft)
        shown: Json = {"idle": sorted(reading.idle), "refusals": [], "notices": []}
        shown["players"] = rows.completed_players(draft.entries.get("players", []))
        shown["tile_names"] = _piece_names(reading)
        try:
            shown |= self._pieces(draft, view)
        except TentilesError as error:
            errors: list[TentilesError]
            errors = [own for name, own in reading.errors.items() if name not in reading.idle]
            shown["refusals"] = [
                refusal_shown(own, draft, self._store, self._builds) for own in errors or [error]
            ]
            if earlier:
                with contextlib.suppress(TentilesError):  # the refusal then stands alone
                    shown |= self._pieces(earlier, view) | {"notices": []}
        return shown

    def _builds(self, draft: Draft) -> bool:
        try:
            self.plan(draft)
        except TentilesError:
            return False
        return True

    def _pieces(self, draft: Draft, view: views.View) -> Json:
        plan = self.plan(draft)
        design = read(draft).design()
        notices = [
            {"field": field_of(notice.field or ""), "message": in_words(notice)}
            for notice in plan.kit.notices
            if has_tiles(design) or notice.field != "players"  # solitaire shows only one
        ]
        shown = {
            "notices": notices,
            "print": to_print(plan),
            "command": command(design),
        }
        if view == "box":
            return shown | self._box(draft)
        return shown | {"scene": views.scene(plan, view)}

    def _box(self, draft: Draft) -> Json:
        """The box that the whole set has or would have. The draft itself stays as it is."""
        boxed = replace(draft, entries=draft.entries | {"box": True, "sample": False, "only": ""})
        try:
            return {"scene": views.scene(self.plan(boxed), "box")}
        except TentilesError as error:
            return {
                "scene": views.scene(self.plan(draft), "fronts"),
                "no_box": cause_shown(error, boxed, self._store),
            }


def _piece_names(reading: Reading) -> list[str]:
    """Those that can be chosen as spares."""
    unchecked = Parameters(**reading.values)
    if has_values(unchecked):
        return list(tile_names(unchecked))
    try:
        whole = read_design(reading.values | {"only": None, "sample": False}, reading.origin)
        return [lot.spare for batch in inventory_of(whole) for lot in batch.lots if lot.spare]
    except TentilesError:  # the preview gives the refusal
        return []
