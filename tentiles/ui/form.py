"""The form, made from the declared parameters and the page's words in fields.toml."""

import tomllib
from pathlib import Path
from typing import Any

from ..design.declare import Parameter
from ..design.parameters import PARAMETERS
from ..design.record_text import KEY as RECORD
from ..kinds import Choice, Length, Several, Switch, Whole

Json = dict[str, Any]

_WORDS = tomllib.loads(Path(__file__).with_name("fields.toml").read_text(encoding="utf-8"))
_CONTROLS = {Switch: "switch", Choice: "choice", Several: "several"}
_PRINTER_GROUPS = ("Printer", "Print settings")
# These parameters are edited in another's control.
_EDITED_IN = {"icons": "values"}


def field_of(name: str) -> str:
    """The field in which a parameter is edited."""
    return _EDITED_IN.get(name, name)


def label_of(name: str) -> str:
    """What the page calls a parameter."""
    name = field_of(name)
    return _words(name).get("label", name.replace("_", " ").capitalize())


def option_label(name: str, option: str) -> str:
    """What the page calls one option of a choice."""
    return _words(name).get("options", {}).get(option, option)


def unit_of(declared: Parameter) -> str:
    """What stands after a parameter's number."""
    if isinstance(declared.kind, Length):
        return "mm"
    if isinstance(declared.kind, Whole):
        return declared.kind.unit
    return ""


def sections() -> list[Json]:
    """Every field, under its heading."""
    unplaced = {name: own for name, own in PARAMETERS.items() if name not in _EDITED_IN}
    placed = []
    for section in _WORDS["sections"]:
        members = [unplaced.pop(name) for name in section["fields"] if name in unplaced]
        placed.append(section | {"fields": [_field(own) for own in members]})
    for group in dict.fromkeys(own.group for own in unplaced.values()):
        fields = [_field(own) for own in unplaced.values() if own.group == group]
        placed.append({"title": group, "step": "set", "folded": True, "fields": fields})
    return placed


def printer_fields() -> list[str]:
    """The fields that describe the user's printer, and not their set."""
    return [RECORD, *(name for name, own in PARAMETERS.items() if own.group in _PRINTER_GROUPS)]


def _words(name: str) -> Json:
    return _WORDS["fields"].get(name, {})


def _field(declared: Parameter) -> Json:
    words = _words(declared.name)
    kind = declared.kind
    field: Json = {
        "name": declared.name,
        "label": label_of(declared.name),
        "help": words.get("help", declared.help),
        "control": words.get("control", _CONTROLS.get(type(kind), "text")),
        "unit": unit_of(declared),
        "auto": declared.auto,
    }
    choice = kind.choice if isinstance(kind, Several) else kind
    if isinstance(choice, Choice):
        field["options"] = [
            {"value": option, "label": option_label(declared.name, option)}
            for option in choice.options
        ]
    if isinstance(kind, Length) and "slider" in words:
        lowest, highest = words["slider"]
        field["slider"] = {"min": lowest, "max": highest, "step": kind.step}
    return field
