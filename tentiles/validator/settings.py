"""A repository's own settings for the validator, from .tentiles.toml or pyproject.toml."""

import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

from pydantic import StrictBool, StrictFloat

from ..checking import ReadBy, checked
from ..errors import DesignError, WrongValue, did_you_mean, quoted
from ..text import decoded
from .findings import RULES, Level

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec as Patterns
else:  # pathspec is loaded only for settings that have patterns
    Patterns = object

OWN_FILE = ".tentiles.toml"
SHARED_FILE = "pyproject.toml"
_LARGEST = 1 << 20  # bytes
_MOST_SEARCHED = 20_000  # files and folders, for one that a pattern matches
_TABLE = ("tool", "tentiles", "validate")
_EXAMPLES = {
    "level": '"printable"',
    "printer": '"prusa-mk3s"',
    "bed": '"250x210"',
    "nozzle": "0.4",
    "strict": "true",
    "baseline": '"mesh-baseline.json"',
    "exclude": '["old/", "*.draft.stl"]',
    "ignore": '["overhang"]',
    "ignore-by-path": '{ "scans/" = ["self-intersection"] }',
}
_RulesByPath = tuple[tuple[Patterns, frozenset[str]], ...]


def read_level(name: object) -> Level:
    """Raises DesignError."""
    levels: tuple[Level, ...] = get_args(Level)
    for level in levels:
        if str(name).strip().casefold() == level:
            return level
    raise DesignError(f"{quoted(name)} is not a level. Use {' or '.join(levels)}.")


def read_rules(names: str | Iterable[str]) -> frozenset[str]:
    """The rules named, and the narrower kinds of them. Raises DesignError."""
    chosen = {name.strip() for text in _texts(names) for name in text.split(",")}
    for name in sorted(chosen - RULES.keys()):
        hint = did_you_mean(name, RULES)
        raise DesignError(f"{quoted(name)} is not a rule.{hint} Use {', '.join(RULES)}.")
    return frozenset(chosen | {name for name, rule in RULES.items() if rule.kind_of in chosen})


def _texts(value: Any) -> list[str]:
    """One text, or several."""
    is_one = isinstance(value, str) or not isinstance(value, Iterable)
    texts: list[Any] = [value] if is_one else list(value)
    for text in texts:
        if not isinstance(text, str):
            raise DesignError(f"{quoted(text)} is not a name. Write names in quotes.")
    return texts


def _patterns(value: object) -> Patterns:
    from pathspec import GitIgnoreSpec

    lines = _texts(value)
    for line in lines:
        if "\\" in line and "/" not in line:
            raise DesignError(f"{quoted(line)} has a backslash. Write paths with /, on any system.")
    try:
        # In a .gitignore, "/old" is what people mean by "./old".
        return GitIgnoreSpec.from_lines(line[1:] if line[:2] == "./" else line for line in lines)
    except ValueError as error:
        raise DesignError(f"{str(error)[:200]}. Write patterns as in a .gitignore.") from None


def _bed(size: str | list[object]) -> str:
    return size if isinstance(size, str) else "x".join(map(str, size))


def _rules_by_path(table: dict[str, Any]) -> _RulesByPath:
    return tuple((_patterns(path), read_rules(names)) for path, names in table.items())


@dataclass(frozen=True)
class Settings:
    """What a settings file says. Its paths and patterns start from its own folder."""

    path: Path | None = None
    level: Annotated[Level, ReadBy(read_level, str)] = "exact"
    printer: str | None = None
    bed: Annotated[str | None, ReadBy(_bed, str | list)] = None
    nozzle: StrictFloat | str | None = None
    strict: StrictBool = False
    baseline: Path | None = None
    exclude: Annotated[Patterns | None, ReadBy(_patterns, str | list)] = None
    ignore: Annotated[frozenset[str], ReadBy(read_rules, str | list)] = frozenset()
    ignore_by_path: Annotated[_RulesByPath, ReadBy(_rules_by_path, dict)] = ()

    def excludes(self, path: Path) -> bool:
        """Whether a file is not to be checked."""
        return self.exclude is not None and self._matches(self.exclude, path)

    def ignored_in(self, path: Path) -> frozenset[str]:
        """The rules that are switched off for a file."""
        matched = (rules for pattern, rules in self.ignore_by_path if self._matches(pattern, path))
        return self.ignore.union(*matched)

    def idle_patterns(self, files: Iterable[Path]) -> Iterator[str]:
        """A notice for each pattern that matches none of the files, nor any other in its folder."""
        specs = [("exclude", self.exclude)]
        specs += [("ignore-by-path", spec) for spec, _ in self.ignore_by_path]
        idle = [(key, line) for key, spec in specs if spec for line in spec.patterns if line.regex]
        names = chain((name_from(self._folder, path) for path in files), _names_in(self._folder))
        for searched, name in enumerate(names if idle else ()):
            idle = [(key, line) for key, line in idle if not line.match_file(name)]
            if not idle or searched == _MOST_SEARCHED:
                return
        for key, line in idle:
            yield (
                f"The pattern {quoted(line.pattern)} of {key} matches nothing. Give each pattern "
                "its own quotes, start from the settings' folder, and write / between folders."
            )

    @property
    def _folder(self) -> Path:
        return self.path.parent if self.path else Path()

    def _matches(self, patterns: Patterns, path: Path) -> bool:
        name = name_from(self._folder, path)
        if name.startswith("../"):
            return False
        return patterns.match_file(f"{name}/" if path.is_dir() else name)


def _names_in(folder: Path) -> Iterator[str]:
    """Of its files and folders, but not of what is in a hidden one."""
    for root, folders, files in os.walk(folder):
        start = f"{Path(root).relative_to(folder).as_posix()}/".removeprefix("./")
        yield from (f"{start}{name}/" for name in folders)
        yield from (f"{start}{name}" for name in files)
        folders[:] = [name for name in folders if not name.startswith(".")]


def name_from(folder: Path, path: Path) -> str:
    """A file's path from a folder, the same on every system and from every working folder."""
    whole = path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(whole, folder.resolve())).as_posix()
    except ValueError:  # it is on another drive
        return whole.as_posix()


def read_at_most(path: Path, largest: int, what: str) -> bytes:
    """Raises DesignError if the file has more bytes."""
    with path.open("rb") as file:
        data = file.read(largest + 1)
    if len(data) > largest:
        raise DesignError(
            f"{path} is over {largest >> 20} MiB, the limit for {what}. Check the path."
        )
    return data


def find_settings(paths: Sequence[Path]) -> Settings:
    """The nearest above the working folder; failing that, above what is to be checked."""
    starts = [Path.cwd()]
    if len({path.resolve().anchor for path in paths}) == 1:
        starts.append(Path(os.path.commonpath([path.resolve() for path in paths])))
    for start in starts:
        for found in _candidates(start):
            path = Path(name_from(Path(), found))
            table = _table_of(path)
            if table is not None:
                return _settings(path, table)
    return Settings()


def load_settings(path: Path) -> Settings:
    """Those of one file. Raises DesignError."""
    if not path.is_file():
        raise DesignError(f"There is no settings file at {path}. Check the path.")
    table = _table_of(path)
    if table is None:
        raise DesignError(f"{path} has no settings. Put them under [{'.'.join(_TABLE)}].")
    return _settings(path, table)


def _candidates(start: Path) -> Iterator[Path]:
    for folder in (start, *start.parents):
        yield from filter(os.path.isfile, (folder / OWN_FILE, folder / SHARED_FILE))
        if os.path.lexists(folder / ".git"):  # the repository ends here
            return


def _table_of(path: Path) -> Mapping[str, Any] | None:
    """None if it is a pyproject.toml that says nothing to us."""
    data = read_at_most(path, _LARGEST, "a settings file")
    is_shared = path.name == SHARED_FILE
    if is_shared and b"tentiles" not in data:
        return None
    try:
        table: Any = tomllib.loads(decoded(data).text)
    except (ValueError, RecursionError) as error:
        example = 'Write settings as in: level = "printable"'
        raise DesignError(f"{path} is not TOML: {str(error)[:200]}. {example}") from None
    for key in _TABLE:
        if is_shared and key == _TABLE[-1] and table and key not in table:
            raise DesignError(f"{path} has [tool.tentiles]. Use [{'.'.join(_TABLE)}].")
        if is_shared and key not in table:
            return None
        if is_shared or list(table) == [key]:  # our own file may have any of the headings, or none
            table = table[key]
        if not isinstance(table, dict):
            raise DesignError(f"{path}: {key} must be a table, as in [{'.'.join(_TABLE)}].")
    return table


def _settings(path: Path, table: Mapping[str, Any]) -> Settings:
    try:
        values = dict(_setting(key.replace("_", "-"), raw) for key, raw in table.items())
    except DesignError as error:
        raise DesignError(f"{path}: {error}") from None
    if "baseline" in values:
        values["baseline"] = path.parent / values["baseline"]
    return Settings(path, **values)


def _setting(key: str, raw: object) -> tuple[str, Any]:
    """The name and the value of a field."""
    if key not in _EXAMPLES:
        hint = did_you_mean(key, _EXAMPLES)
        raise DesignError(f"{quoted(key)} is not a setting.{hint} Use {', '.join(_EXAMPLES)}.")
    name = key.replace("-", "_")
    try:
        return name, checked(Settings.__annotations__[name], raw)
    except WrongValue:
        other = " For rules by path, use ignore-by-path." if key == "ignore" else ""
        remedy = f"Write: {key} = {_EXAMPLES[key]}.{other}"
        raise DesignError(f"{key} cannot be {quoted(raw)}. {remedy}") from None
