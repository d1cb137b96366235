"""Refusals and notices in the page's words, and their remedies as buttons."""

import re
from collections.abc import Mapping
from typing import Any

from ..design.parameters import PARAMETERS
from ..errors import TentilesError, cause_of
from .form import label_of, option_label, unit_of

_SENTENCE_END = re.compile(r"(?<=[.?])\s+(?=[A-Z`-])")
# A user's words in quotes, which stay as they are; or flags as code; or a bare flag.
_QUOTE_OR_FLAGS = re.compile(r"(?<!\w)'[^']*'(?!\w)|`(--[^`]*)`|(?<![\w-])(--[a-z][a-z-]*)")
# What the terminal advises, and what the page says in its place.
_REWORDED = {
    r"`tentiles fonts.*` lists .*": "Choose one from the list, or upload a font file.",
    r"`tentiles printers` lists .*": "",
    r".*Give --printer installed to take.*": "Pick your printer again in the list.",
    r"Say which printer.*": "Choose your printer first.",
    r"(?s)Give one of:.*": "Choose yours from the list.",
    r"With `--printer installed`.*": "With your slicer's own printer, the file has the pause.",
    r"(.*)(?:give|build again with) `?--printer installed.*": r"\1pick it in the list of printers.",
    r"(.*)(?:take a name from .*|describe (?:it|the printer) with --bed.*)": r"\1enter its bed.",
    r"(.*)run `tentiles slice`(.*)": r"\1use “Get the time and the G-code”\2",
    r"`tentiles slice` (.*)": r"The page \1",
    r"If you use an `.stl`.*|An STL holds no.*|With STL files.*": "",
    r".*(`tentiles \w|--config|--prusa-slicer|--timeout).*": "",
    r"Use VALUE:COUNT.*": "A value is a whole number from 0 to 99, and a count is 1 or more.",
    r"Use the names of the files in tiles/.*": "Remove it from the list.",
    r"'' is (not a .*|empty\.)": "It is empty.",
    r"('.*') may not hold any of , \(.*": r"\1 may not have a comma in it.",
    r"('.*') may not hold any of , = \(.*": r"\1 may not have a comma or an equals sign in it.",
    r"Use (?:WIDTHxDEPTH|DIAMETERxHEIGHT) (such as .*)": r"Use two numbers, \1",
    r"Use COLOUR, .*": "",
    r"Name them apart, as .*": "Give them different names.",
}


def plain(error: TentilesError | str, field: str | None = None) -> str:
    """A message with no flag, key or command in it. It stands under `field`, if one is given."""
    text = error if isinstance(error, str) else cause_of(error)
    key, _, rest = text.partition(": ")
    if key in PARAMETERS:
        text = rest if key == field else f"{label_of(key)}: {rest}"
    sentences = [_reworded(sentence) for sentence in _SENTENCE_END.split(text)]
    return _capitalised(" ".join(filter(None, sentences)))


def _capitalised(text: str) -> str:
    """A file's name at the start keeps its spelling. One in quotes is not at the start."""
    before_quotes = text.partition(" '")[0]
    if re.match(r"[^.]{1,80}\.[A-Za-z]", before_quotes):
        return text
    return text[:1].upper() + text[1:]


def _reworded(sentence: str) -> str:
    for pattern, wording in _REWORDED.items():
        match = re.fullmatch(pattern, sentence)
        if match:
            sentence = match.expand(wording)
            break
    return _QUOTE_OR_FLAGS.sub(_as_fields, sentence)


def _as_fields(match: re.Match[str]) -> str:
    flags = match[1] or match[2]
    if not flags:
        return match[0]
    fields = []
    for flag in flags.split("--")[1:]:
        key, _, entry = flag.strip().partition(" ")
        name = key.replace("-", "_")
        if name not in PARAMETERS:
            return match[0]
        fields.append(f"“{_change_label(name, entry) if entry else label_of(name)}”")
    return " and ".join(fields)


def edit_label(entries: Mapping[str, Any]) -> str:
    """What a button says that sets these fields."""
    return ", ".join(_change_label(name, entry) for name, entry in entries.items())


def _change_label(name: str, entry: Any) -> str:
    label = label_of(name)
    if isinstance(entry, bool):
        return f"Turn {'on' if entry else 'off'} “{label}”"
    if isinstance(entry, list):
        return f"Change “{label}”"
    if entry == "":
        return f"{label}: {PARAMETERS[name].auto}"
    return f"{label}: {option_label(name, entry)} {unit_of(PARAMETERS[name])}".strip()
