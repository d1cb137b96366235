"""A design as it is being typed, which need not be valid yet, and the files that go with it."""

from dataclasses import dataclass, field
from typing import Any

from ..design import lenient_toml
from ..design.declare import AUTO, Parameter
from ..design.design import Design, read_design
from ..design.file import KEY as RECORD
from ..design.file import record_lines, take_record
from ..design.parameters import PARAMETERS, Origin, Parameters
from ..design.paths import with_paths
from ..design.versions import VERSION, UnquotedReader, migrate
from ..errors import DesignError, refusal
from ..ink.paths import is_font_path
from . import rows
from .form import NOT_ON_PAGE, field_of
from .store import Store

Entries = dict[str, Any]  # what the form holds, by field


@dataclass(frozen=True)
class Draft:
    """One state of the page. The browser holds it, and sends it with each request."""

    entries: Entries
    files: dict[str, str] = field(default_factory=dict)  # uploads' keys, by path in the design
    source: str = ""  # the key of the design file that was opened


class MissingFilesError(DesignError):
    """A design names files that have not been uploaded."""

    def __init__(self, paths: list[str]) -> None:
        super().__init__(
            f"This design uses {', '.join(paths)}. The page reads only the files that you give it."
        )
        self.paths = paths


def entry_of(name: str, value: Any) -> Any:
    """One parameter's value as its field holds it. An empty field means automatic."""
    written = PARAMETERS[name].write(value)
    if isinstance(written, bool):
        return written
    if value is None and written == AUTO:
        return ""
    return str(written)


def entries_of(design: Design) -> Entries:
    """What the form holds for a design."""
    if design.table:
        raise refusal(None, "The page cannot show a table of pieces. Build it in a terminal.")
    entries: Entries = {"version": str(VERSION)}
    for name in PARAMETERS:
        if field_of(name) == name and name not in NOT_ON_PAGE:
            entries[name] = entry_of(name, getattr(design, name))
    entries["players"] = rows.player_rows(design)
    entries["values"] = rows.value_rows(design)
    entries[RECORD] = "\n".join(record_lines(design))
    return entries


@dataclass(frozen=True)
class Reading:
    """A draft's entries, each read by itself."""

    values: dict[str, Any]  # of those that could be read
    errors: dict[str, DesignError]  # of the others
    idle: frozenset[str]  # the parameters that have no effect
    origin: Origin

    def design(self) -> Design:
        """The design. A field with no effect is hidden, so it gives way if it is at fault."""
        for name, error in self.errors.items():
            if name not in self.idle:
                raise error
        values = dict(self.values)
        while True:
            try:
                return read_design(values, self.origin)
            except DesignError as error:
                if error.field not in self.idle or error.field not in values:
                    raise
                del values[error.field]


def read(draft: Draft) -> Reading:
    """Read each entry. One that an earlier release did not have takes its default."""
    names = PARAMETERS.keys() - NOT_ON_PAGE
    raw = {name: entry for name, entry in draft.entries.items() if name in names}
    if rows.are_rows(raw.get("players")):
        raw["players"] = rows.completed_players(raw["players"])
    if rows.are_rows(raw.get("values")):
        raw |= rows.values_from(raw["values"])
    migrate(raw, VERSION if "version" in draft.entries else 2, {})
    record = str(draft.entries.get(RECORD, ""))
    raw |= lenient_toml.parse(record, UnquotedReader(VERSION))
    origin = take_record(raw)
    values = {}
    errors = {}
    for name, entry in raw.items():
        try:
            values[name] = PARAMETERS[name].read(entry)
        except DesignError as error:
            errors[name] = error
    unchecked = Parameters(**values)
    idle = frozenset(name for name, own in PARAMETERS.items() if _is_idle(own, unchecked))
    return Reading(values, errors, idle, origin)


def _is_idle(declared: Parameter, unchecked: Parameters) -> bool:
    if declared.name == "font_index" and not is_font_path(unchecked.font or ""):
        return True
    try:
        return declared.unmet_need(unchecked) is not None
    except DesignError:  # parameters that contradict each other; the design refuses them
        return False


def paths_in(design: Design) -> list[str]:
    """The files that a design names, each once."""
    paths = []

    def note(_: str, path: str) -> str:
        paths.append(path)
        return path

    with_paths(design, note)
    return list(dict.fromkeys(paths))


def _uploads_for(design: Design, draft: Draft, store: Store) -> dict[str, str]:
    """Where each file of a design really is. Only uploads count: no other file is ever read."""
    found = {path: store.upload(draft.files.get(path, "")) for path in paths_in(design)}
    missing = [path for path, upload in found.items() if upload is None]
    if missing:
        raise MissingFilesError(missing)
    return {path: str(upload) for path, upload in found.items()}


def buildable(draft: Draft, store: Store) -> Design:
    """A draft's design, with its uploads in the place of its paths."""
    design = read(draft).design()
    uploads = _uploads_for(design, draft, store)
    return with_paths(design, lambda _, path: uploads[path])
