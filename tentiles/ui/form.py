"""The form, made from the declared parameters."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any

from nicegui import ui

from ..design.declare import AUTO, Parameter
from ..design.parameters import PARAMETERS
from ..design.players import Players, default_name
from ..errors import DesignError, Notice
from ..inputs.colours import hex_of
from ..inputs.kinds import Choice, Length, Refusal, Switch

UP_FRONT = ("size", "thickness", "font", "style", "marks", "players", "printer", "box")
_LOOK = "dense outlined options-dense"


class Form:
    """Writes what is entered into `values`, and calls `on_change`."""

    def __init__(
        self,
        values: dict[str, Any],
        families: list[str],
        on_change: Callable[[], None],
        under_font: Callable[[], None],
    ) -> None:
        self._values, self._families, self._on_change = values, families, on_change
        self._inputs: dict[str, Any] = {}
        self._messages: dict[str, ui.label] = {}
        self._folds: dict[str, ui.expansion] = {}
        for name in UP_FRONT:
            self._field(PARAMETERS[name], under_font if name == "font" else None)
        rest = (declared for declared in PARAMETERS.values() if declared.name not in UP_FRONT)
        for group, members in groupby(rest, key=lambda declared: declared.group):
            with (
                ui.expansion(group)
                .props("dense")
                .classes("w-full border-t border-gray-300") as fold
            ):
                for declared in members:
                    self._folds[declared.name] = fold
                    self._field(declared, None)

    def set(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if name == "font" and value not in self._inputs[name].options:
                self._inputs[name].set_options({value: value} | self._inputs[name].options)
            self._inputs[name].value = value if isinstance(value, bool) else str(value)

    def show(self, notices: Iterable[Notice], *, are_refusals: bool) -> None:
        said: dict[str, list[str]] = {name: [] for name in self._messages}
        for notice in notices:
            said.get(notice.field, []).append(notice.message.removeprefix(f"{notice.field}: "))
        for name, label in self._messages.items():
            text = " ".join(said[name])
            label.set_text(text[:1].upper() + text[1:])
            label.set_visibility(bool(text))
            if text:
                label.classes(
                    replace=f"message text-sm {'text-red-800' if are_refusals else 'text-amber-800'}"
                )
                if name in self._folds:
                    self._folds[name].open()

    def _field(self, declared: Parameter, extra: Callable[[], None] | None) -> None:
        name = declared.name
        with ui.column().classes("w-full gap-1").props(f"id=field-{name}"):
            self._inputs[name] = entry = self._input(declared)
            entry.on_value_change(lambda event: self._changed(name, event.value))
            self._messages[name] = ui.label().props("role=alert")
            self._messages[name].set_visibility(False)
            if name in UP_FRONT and isinstance(declared.kind, Length):
                _slider(declared, declared.kind, entry)
            if isinstance(declared.kind, Players):
                _swatches(declared.kind, entry)
            if extra:
                extra()
            if name not in UP_FRONT:
                ui.label(declared.help).classes("text-xs text-gray-600")

    def _input(self, declared: Parameter) -> Any:
        kind, value = declared.kind, self._values[declared.name]
        label = declared.name.replace("_", " ").capitalize() + (
            " (mm)" if isinstance(kind, Length) else ""
        )
        automatic = {AUTO: f"{AUTO} ({declared.auto})"} if declared.auto else {}
        if isinstance(kind, Switch):
            return ui.switch(label, value=value).props("dense")
        if isinstance(kind, Choice):
            options = automatic | {option: option for option in kind.options}
            return ui.select(options, label=label, value=value).props(_LOOK).classes("w-full")
        if declared.name == "font":
            options = {name: name for name in (value, *self._families)} | automatic
            return (
                ui.select(options, label=label, value=value, with_input=True)
                .props(_LOOK)
                .classes("w-full")
            )
        return (
            ui.input(label, value=str(value), placeholder=declared.auto)
            .props(_LOOK)
            .classes("w-full")
        )

    def _changed(self, name: str, value: Any) -> None:
        self._values[name] = value
        self._on_change()


def _slider(declared: Parameter, kind: Length, entry: ui.input) -> None:
    """Covers the usual range; the box above it takes the rest."""
    slider = ui.slider(
        min=kind.low, max=min(kind.high, round(3 * declared.default)), step=kind.step
    )
    slider.props(f"dense aria-label={declared.name}").classes("px-2")

    def follow() -> None:
        with contextlib.suppress(DesignError):
            slider.value = declared.read(entry.value)

    follow()
    entry.on_value_change(follow)
    slider.on("update:model-value", lambda event: entry.set_value(f"{event.args:g}"), throttle=0.05)


def _swatches(kind: Players, entry: ui.input) -> None:
    """A colour picker for each player's tiles and marks, which rewrites the text."""

    def pick(index: int, part: str, colour: str) -> None:
        with contextlib.suppress(Refusal):  # the field already shows what is wrong with its text
            players = list(kind.read(entry.value))
            old = players[index]
            players[index] = new = replace(old, **{part: colour})
            if old.name == default_name(old.colour):
                players[index] = replace(new, name=default_name(new.colour))
            entry.set_value(kind.write(tuple(players)))

    @ui.refreshable
    def swatches() -> None:
        with contextlib.suppress(Refusal), ui.row().classes("gap-2"):
            for index, player in enumerate(kind.read(entry.value)):
                with ui.button_group().props("unelevated").classes("border"):
                    for part, other, text in (
                        ("colour", "mark_colour", "Tile"),
                        ("mark_colour", "colour", "Mark"),
                    ):
                        own, ink = hex_of(getattr(player, part)), hex_of(getattr(player, other))
                        with (
                            ui.button(text, color=own)
                            .props("size=sm no-caps")
                            .style(f"color: {ink}")
                        ):
                            picker = ui.color_picker(
                                on_pick=lambda e, n=index, p=part: pick(n, p, e.color)
                            )
                            picker.q_color.props(
                                "format-model=hex default-view=palette no-header no-footer"
                            )

    swatches()
    entry.on_value_change(lambda: swatches.refresh())
