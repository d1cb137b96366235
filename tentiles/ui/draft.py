"""A design as it is being typed, which need not be valid yet, and the files that go with it."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Any

from ..design.cells import is_printed, pictures_in, with_pictures
from ..design.columns import Texts, cells_csv
from ..design.declare import AUTO, Parameter
from ..design.design import Design, read_design
from ..design.file import KEY as RECORD
from ..design.file import record_lines, take_record
from ..design.legacy import lenient_toml
from ..design.legacy.versions import VERSION, UnquotedReader, migrate
from ..design.needs import game_of
from ..design.parameters import PARAMETERS, Origin, Parameters
from ..design.paths import paths_named, with_paths
from ..errors import DesignError
from ..ink.paths import is_font_path
from . import rows
from .sheet import PageSheet
from .store import Store

Entries = dict[str, Any]  # what the form holds, by field
PIECES = "pieces"  # the entry with a table's rows. Their paths start where the design's do
SHEET = "sheet"  # the entry with the columns and the numbers of those rows; see sheet.py
LISTED = "listed"  # the entry with the parameter `pieces`, as JSON. Only a program edits those


@dataclass(frozen=True)
class Draft:
    """One state of the page. The browser holds it, and sends it with each request."""

    entries: Entries
    files: dict[str, str] = field(default_factory=dict)  # uploads' keys, by path in the design
    source: str = ""  # the key of the design file that was opened

    def edited(self, changes: Entries) -> "Draft":
        """With other entries in some fields."""
        return replace(self, entries=self.entries | changes)

    @property
    def table_rows(self) -> list[Texts]:
        """There are none while the design names no table, or its file is still to be given."""
        given = self.entries.get(PIECES, []) if self.entries.get("table") else []
        return [{column: str(text) for column, text in row.items()} for row in given]

    @property
    def sheet(self) -> PageSheet:
        """The columns and the numbers of those rows."""
        return PageSheet.of(self.entries.get(SHEET))


class MissingFilesError(DesignError):
    """A design names files that have not been uploaded."""

    def __init__(self, paths: list[str]) -> None:
        more = f" and {len(paths) - 8} more files" if len(paths) > 8 else ""
        super().__init__(
            f"This design uses {', '.join(paths[:8])}{more}. "
            "The page reads only the files that you give it."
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
    """What the form holds for a design, but for the rows of its table."""
    entries: Entries = {"version": str(VERSION), PIECES: []}
    for name in PARAMETERS:
        if name not in ("icons", "pieces"):  # the icons are in the values' rows
            entries[name] = entry_of(name, getattr(design, name))
    entries[LISTED] = json.dumps(PARAMETERS["pieces"].write(design.pieces)) if design.pieces else ""
    entries["players"] = rows.player_rows(design)
    entries["values"] = rows.value_rows(design)
    entries[RECORD] = "\n".join(record_lines(design))
    return entries


@dataclass(frozen=True)
class Reading:
    """A draft's entries, each read by itself."""

    values: dict[str, Any]  # of those that could be read
    errors: dict[str, DesignError]  # of the others, unless they have no effect
    idle: frozenset[str]  # the parameters that have no effect, whose fields are hidden
    origin: Origin

    def design(self) -> Design:
        """The design to save. A hidden field keeps its value, unless that is at fault."""
        left_out: set[str] = set()
        while True:
            try:
                return read_design(self._without(left_out), self.origin)
            except DesignError as error:
                if error.field not in self.idle or error.field in left_out:
                    raise
                left_out.add(error.field)

    def shown(self) -> Design:
        """The design to build, which has nothing that the page does not show."""
        values = self._without({*self.idle, "columns"})  # its rows have the usual headers
        players = values.get("players", Parameters.players)
        if game_of(Parameters(**values)).players == 1:
            is_usual = players[0] == Parameters.players[0]
            values["players"] = Parameters.players if is_usual else players[:1]
        return read_design(values, self.origin)

    def _without(self, names: Collection[str]) -> dict[str, Any]:
        for error in self.errors.values():
            raise error
        return {name: value for name, value in self.values.items() if name not in names}


def parameters_in(entries: Entries) -> dict[str, Any]:
    """The entries as the keys of a design file, not yet read."""
    raw = {name: entry for name, entry in entries.items() if name in PARAMETERS}
    raw.pop(PIECES, None)
    if entries.get(LISTED):
        raw["pieces"] = json.loads(entries[LISTED])
    if rows.are_rows(raw.get("players")):
        raw["players"] = rows.completed_players(raw["players"])
    if rows.are_rows(raw.get("values")):
        raw |= rows.values_from(raw["values"])
    return raw


def version_of(entries: Entries) -> int:
    """The version of design file that entries are read as. The first drafts named none."""
    return int(entries.get("version", 2))


def read(draft: Draft) -> Reading:
    """Read each entry. One that an earlier release did not have takes its default."""
    raw = parameters_in(draft.entries)
    migrate(raw, version_of(draft.entries), {})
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
    idle = frozenset(name for name in PARAMETERS if _is_idle(PARAMETERS[name], unchecked))
    errors = {name: error for name, error in errors.items() if name not in idle}
    return Reading(values, errors, idle, origin)


def _is_idle(declared: Parameter, unchecked: Parameters) -> bool:
    if declared.name == "font_index" and not is_font_path(unchecked.font or ""):
        return True
    try:
        return declared.unmet_need(unchecked) is not None
    except DesignError:  # parameters that contradict each other; the design refuses them
        return False


def paths_in(design: Design, table_rows: list[Texts]) -> list[str]:
    """The fonts and pictures that a design and its table name, each once."""
    paths = [path for name, path in paths_named(vars(design)) if name != "table"]
    return list(dict.fromkeys(paths + pictures_in(table_rows)))


def missing_paths(design: Design, draft: Draft, store: Store) -> list[str]:
    """Those that a draft's design needs and that have no upload, or for a table no rows."""
    named = paths_in(design, list(filter(is_printed, draft.table_rows)))
    table = [str(design.table)] if design.table and not draft.table_rows else []
    return table + [path for path in named if not store.upload(draft.files.get(path, ""))]


def buildable(draft: Draft, store: Store) -> Design:
    """A draft's design, with uploads in the place of its paths. No other file is ever read.

    A picture that only its table lacks is left to be refused with the other faulty cells.
    """
    design = read(draft).shown()
    if design.table and draft.sheet.awaits_answer:
        raise DesignError(draft.sheet.question, "table")
    missing = missing_paths(design, draft, store)
    if any(path == design.table or path in paths_in(design, []) for path in missing):
        raise MissingFilesError(missing)

    def upload(path: str) -> str:
        return str(store.upload(draft.files.get(path, "")) or store.absent_upload(path))

    def table(path: str) -> str:
        data = cells_csv(with_pictures(draft.table_rows, upload))
        return str(store.upload(store.add_upload(path, data)))

    return with_paths(design, lambda name, path: table(path) if name == "table" else upload(path))


def as_named(draft: Draft, store: Store) -> Callable[[str], str]:
    """What puts the design's own paths in the place of the uploads' in a text."""
    paths = {key: path for path, key in draft.files.items()}
    return lambda text: store.with_names(text, paths)
