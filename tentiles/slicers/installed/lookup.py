"""Find the printer that the user means in the installed slicers."""

from collections.abc import Iterable
from dataclasses import replace

from ...commands import pasteable
from ...errors import (
    DesignError,
    Message,
    WrongValue,
    did_you_mean,
    message_of,
    quoted,
    refusal,
    refused,
)
from ...geometry.layers import USUAL_NOZZLE
from ...kinds import folded
from ...plates.printer import PRINTERS, SLICER_TITLES, SlicerName
from .catalogue import Survey, openers, survey
from .installation import DamagedError, Entry, Installation, UnknownFormatError
from .names import has_all, is_same, without_nozzle, words_of
from .record import INSTALLED, Record, printer_value

Found = tuple[Record, tuple[Message, ...]]  # with notices of which printer was taken, and why
Match = tuple[Installation, Entry]
_MOST_NAMED = 12
_DESCRIBE = "describe it with --bed, such as --bed 220x220."
_ENTER_BED = "enter its bed."


def look_up(name: str, slicer: SlicerName | None = None, nozzle: float | None = None) -> Found:
    """Ask the installed slicers, or only one. With no `nozzle`, the user's usual one is taken."""
    prefix, _, rest = name.partition(":")
    for known in SLICER_TITLES:
        if rest and folded(prefix) == known:
            slicer = known
            name = rest.strip()
    notices: list[Message] = []
    if folded(name) == INSTALLED:
        installation, entry = _selected(slicer, nozzle, notices)
    else:
        installation, entry = _named(name, slicer, nozzle, notices)
    entry = replace(entry, nozzle=nozzle or entry.nozzle)
    of_presets: list[str] = []
    try:
        return installation.record(entry, of_presets), (*notices, *map(Message, of_presets))
    except WrongValue as wrong:
        raise refusal(
            "printer",
            f"{installation.title}'s settings for {quoted(entry.name)} cannot be used. Its "
            f"{wrong} Correct it there, or",
            _DESCRIBE,
            _ENTER_BED,
        ) from None


def look_up_other_nozzle(record: Record, nozzle: float | None) -> Found:
    """The printer of a record, with another nozzle."""
    try:
        return look_up(without_nozzle(record.name), record.slicer, nozzle)
    except DesignError as error:
        if error.field == "nozzle":
            hint = "Or give --printer installed, which also tries the maker's presets."
            raise refusal("nozzle", message_of(error).text, hint) from None
        raise refusal(
            "nozzle",
            f"{quoted(record.name)} is for {record.nozzles[0]:g} mm, and no preset for "
            f"{nozzle:g} mm was found. Select one in your slicer and",
            typed="give --printer installed.",
            plain="pick it in the list of printers.",
        ) from None


def _selected(slicer: SlicerName | None, nozzle: float | None, notices: list[Message]) -> Match:
    folders = openers(slicer)
    unread: list[UnknownFormatError] = []
    for place, (_, opener) in enumerate(folders):
        try:
            installation = opener()
        except UnknownFormatError as error:  # it says nothing of the printer, and another may
            unread.append(error)
            continue
        if not installation.selected:
            continue
        entry = _selected_entry(installation)
        others = [other for other, _ in folders[place + 1 :] if other != installation.slicer]
        why = ""
        if others and not unread:
            why = ", the slicer that you used last"
        elif not (slicer or unread):
            why = ", the only slicer found with a printer selected"
        text = f"The printer is {entry.name}, selected in {installation.title}{why}."
        notices.append(_choice_notice(text, others))
        notices += [Message(message_of(error).text) for error in unread[:1]]
        if not entry.takes(nozzle):
            entry = _with_other_nozzle(installation, entry, nozzle, notices)
        return installation, entry
    if unread:
        raise unread[0]
    where = SLICER_TITLES[slicer] if slicer else "any slicer"
    elsewhere = " Give --slicer auto to look in the other slicers too." if slicer else ""
    raise refusal(
        "printer",
        f"no printer is selected in {where} on this computer. "
        "Add yours there and close the slicer, or",
        f"take a name from `tentiles printers`, or {_DESCRIBE}{elsewhere}",
        _ENTER_BED,
    )


def _choice_notice(text: str, others: Iterable[SlicerName]) -> Message:
    """Of the slicer that was taken, with an edit for each other one."""
    edits = tuple({"slicer": other} for other in dict.fromkeys(others))
    flags = " or ".join(f"--slicer {edit['slicer']}" for edit in edits)
    return Message(text, f"For another, give {flags}." if edits else "", remedies=edits)


def _selected_entry(installation: Installation) -> Entry:
    entry = installation.entry(installation.selected)
    if entry:
        return entry
    damage: list[DamagedError] = []
    installation.entries(damage)
    for error in _hiding(installation.selected, damage):
        raise error
    why = f"selects {quoted(installation.selected)}, which is missing or no filament printer"
    raise DamagedError(installation.slicer, installation.main_file, why)


def _with_other_nozzle(
    installation: Installation, selected: Entry, nozzle: float | None, notices: list[Message]
) -> Entry:
    family = without_nozzle(selected.name)
    same_model = [entry for entry in installation.entries([]) if entry.model == selected.model]
    fitting = [entry for entry in same_model if entry.nozzle == nozzle and entry.model]
    if not fitting:
        raise _no_such_nozzle(same_model if selected.model else [selected], nozzle)
    entry = min(
        fitting,
        key=lambda entry: (without_nozzle(entry.name) != family, not entry.is_added, entry.is_own),
    )
    cause = f"That is for a {selected.nozzle:g} mm nozzle and you asked for {nozzle:g} mm"
    notices.append(Message(f"{cause}, so {entry.name} is used in its place."))
    return replace(entry, is_selected=True, stands_in_for=selected.key)


def _named(
    name: str, slicer: SlicerName | None, nozzle: float | None, notices: list[Message]
) -> Match:
    known = survey(slicer)
    matches = _matches(name, known.printers)
    is_damaged = any(is_same(error.printer, name) for error in known.damage if error.printer)
    if not matches or (is_damaged and not any(is_same(e.name, name) for _, e in matches)):
        raise _unknown(name, known, slicer)
    if len(matches) == 1 and not matches[0][1].takes(nozzle):  # the name is of another nozzle
        matches = _matches(without_nozzle(matches[0][1].name), known.printers) or matches
    matches = _for_nozzle(matches, nozzle)
    first = matches[0][1]
    if not all(is_same(without_nozzle(e.name), without_nozzle(first.name)) for _, e in matches):
        raise _ambiguous(name, matches)
    installation, entry = min(matches, key=lambda match: _unfamiliarity(match[1]))
    notice = f"The printer is {entry.name}, from {installation.title}."
    others = dict.fromkeys(other.slicer for _, other in matches if other.slicer != entry.slicer)
    if others:
        why = "you used it last"
        if len({_unfamiliarity(other) for _, other in matches}) > 1:
            why = "you use the printer there"
        notice += f" That slicer was taken because {why}."
    notices.append(_choice_notice(notice, others))
    for error in known.damage[:1]:
        notices.append(Message(f"Some printers were not searched. {message_of(error).text}"))
    return installation, entry


def _matches(name: str, printers: list[Match]) -> list[Match]:
    """Those of exactly this name, with their other nozzles; else all that have its words."""
    if not words_of(name):
        return [match for match in printers if match[1].name == name]
    exact = [match for match in printers if is_same(match[1].name, name)]
    family = [match for match in printers if is_same(without_nozzle(match[1].name), name)]
    if any(entry.is_own for _, entry in exact) or (exact and not family):
        return [match for match in exact if match[1].name == name] or exact
    return family or [match for match in printers if has_all(_text(match[1]), name, whole=True)]


def _for_nozzle(matches: list[Match], nozzle: float | None) -> list[Match]:
    if nozzle:
        fitting = [match for match in matches if match[1].takes(nozzle)]
        if not fitting:
            raise _no_such_nozzle([entry for _, entry in matches], nozzle)
        return fitting
    best: dict[str, Entry] = {}  # of each printer, the preset for the nozzle that is likeliest
    for _, entry in sorted(matches, key=lambda match: _unlikeliness(match[1])):
        best.setdefault(without_nozzle(entry.name), entry)
    return [
        match for match in matches if match[1].nozzle == best[without_nozzle(match[1].name)].nozzle
    ]


def _text(entry: Entry) -> str:
    return f"{entry.name} {entry.vendor} {entry.model}"


def _unfamiliarity(entry: Entry) -> tuple[bool, bool]:
    return not entry.is_selected, not entry.is_added


def _unlikeliness(entry: Entry) -> tuple[bool, bool, float]:
    return *_unfamiliarity(entry), abs(entry.nozzle - USUAL_NOZZLE)


def _no_such_nozzle(entries: list[Entry], nozzle: float | None) -> DesignError:
    sizes = ", ".join(f"{size:g}" for size in sorted({entry.nozzle for entry in entries}))
    return refusal(
        "nozzle",
        f"{quoted(entries[0].name)} has no preset for {nozzle:g} mm in "
        f"{SLICER_TITLES[entries[0].slicer]}. Use {sizes} mm, or add such a preset there.",
    )


def _ambiguous(name: str, matches: list[Match]) -> DesignError:
    entries = sorted((entry for _, entry in matches), key=_unfamiliarity)
    lines = []
    for entry in entries[:_MOST_NAMED]:
        flag = pasteable("--printer", printer_value(entry.slicer, entry.name))
        lines.append(f"  {flag}  ({SLICER_TITLES[entry.slicer]})")
    if len(entries) > _MOST_NAMED:
        lines.append(f"  and {len(entries) - _MOST_NAMED} more, which `tentiles printers` lists")
    text = f"{quoted(name)} could be several printers."
    return refusal(
        "printer", text, "\n".join(["Give one of:", *lines]), "Choose yours from the list."
    )


def _hiding(name: str, damage: list[DamagedError]) -> list[DamagedError]:
    """The damage that may be why a printer is not found, the likeliest first."""
    own = [error for error in damage if error.printer and has_all(error.printer, name, whole=True)]
    own.sort(key=lambda error: not is_same(error.printer, name))
    return own + [error for error in damage if not error.printer]


def _unknown(name: str, known: Survey, slicer: SlicerName | None) -> DesignError:
    families = [without_nozzle(entry.name) for _, entry in known.printers]
    hint = did_you_mean(name, [*PRINTERS, INSTALLED]) or did_you_mean(name, families, cutoff=0.75)
    for cause in map(message_of, _hiding(name, known.damage)):
        return refused(replace(cause, text=f"{quoted(name)} was not found.{hint} {cause.text}"))
    where = SLICER_TITLES[slicer] if slicer else "your slicer"
    return refusal(
        "printer",
        f"{quoted(name)} is unknown.{hint} Add the printer in {where} (open the list of printers "
        f"there, and choose to add one) and close the slicer, or",
        f"{_DESCRIBE} `tentiles printers` lists those that are known.",
        _ENTER_BED,
    )
