"""The form, made from the declared parameters and the page's words in fields.toml."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ..design.declare import Parameter
from ..design.file import KEY as RECORD
from ..design.parameters import PARAMETERS
from ..errors import Message
from ..kinds import Choice, Length, Several, Switch, Whole
from ..plates.printer import SLICER_TITLES

Json = dict[str, Any]

_WORDS = tomllib.loads(Path(__file__).with_name("fields.toml").read_text(encoding="utf-8"))
_CONTROLS = {Switch: "switch", Choice: "choice", Several: "several"}
_PRINTER_GROUPS = ("Printer", "Print settings")
# These parameters are edited in another's control.
_EDITED_IN = {"icons": "values", "columns": "table", "pieces": "game"}
_OF_THE_SET = ("gap",)  # print settings that a set chooses, to fit its plates
# The entries that say what a printer is, and so come and go with it.
MACHINE_FIELDS = (
    *("printer", RECORD, "slicer", "bed", "max_height", "excluded", "change_gcode"),
    *("nozzle", "spools", "multi_material"),
)


def field_of(name: str) -> str:
    """The field in which a parameter is edited."""
    return _EDITED_IN.get(name, name)


def label_of(name: str) -> str:
    """What the page calls a parameter."""
    name = field_of(name)
    return _words(name).get("label", name.replace("_", " ").capitalize())


def option_label(name: str, option: str) -> str:
    """What the page calls one option of a choice."""
    labels = SLICER_TITLES if name == "slicer" else _words(name).get("options", {})
    return {**labels}.get(option, option)


def _unit_of(declared: Parameter) -> str:
    """What stands after a parameter's number."""
    if isinstance(declared.kind, Length):
        return "mm"
    if isinstance(declared.kind, Whole):
        return declared.kind.unit
    return ""


def sections() -> list[Json]:
    """Every field, under its heading. A section with none of the main choices is folded."""
    unplaced = {name: declared for name, declared in PARAMETERS.items() if name not in _EDITED_IN}
    placed = []
    for section in _WORDS["sections"]:
        members = [unplaced.pop(name) for name in section["fields"] if name in unplaced]
        placed.append(_section(section, members))
    for group in dict.fromkeys(declared.group for declared in unplaced.values()):
        members = [declared for declared in unplaced.values() if declared.group == group]
        placed.append(_section({"title": group, "step": "set"}, members))
    return placed


def _section(words: Json, members: list[Parameter]) -> Json:
    is_folded = not any(declared.rank for declared in members)
    return words | {"folded": is_folded, "fields": [_field(declared) for declared in members]}


def printer_fields() -> list[str]:
    """The fields that describe the user's printer, and not their set."""
    names = [name for name, declared in PARAMETERS.items() if declared.group in _PRINTER_GROUPS]
    return [RECORD, *(name for name in names if name not in _OF_THE_SET)]


def slider_fields() -> list[str]:
    """The lengths that have a slider."""
    return [name for name, words in _WORDS["fields"].items() if "slider" in words]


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
        "unit": _unit_of(declared),
        "auto": declared.auto,
        "is_inline": words.get("inline", False),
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


def in_words(message: Message) -> str:
    """As it stands under its field. It begins with a capital, unless it begins with a file."""
    text = message.on_page
    before_quotes = text.partition(" '")[0]
    begins_with_file = re.match(r"[^.]{1,80}\.(?:[A-Za-z]|3mf)", before_quotes)
    return text if begins_with_file else text[:1].upper() + text[1:]


def labelled(message: Message) -> str:
    """As it stands by itself."""
    return f"{label_of(message.field)}: {message.on_page}" if message.field else in_words(message)


def change_label(name: str, entry: Any) -> str:
    """What a button says that sets a field."""
    label = label_of(name)
    if isinstance(entry, bool):
        return f"Turn {'on' if entry else 'off'} “{label}”"
    if entry == "":
        return f"{label}: {PARAMETERS[name].auto}"
    return f"{label}: {option_label(name, entry)} {_unit_of(PARAMETERS[name])}".strip()
