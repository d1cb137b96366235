"""A repository's own settings for the validator, from .tentiles.toml or pyproject.toml."""

import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from pathspec import GitIgnoreSpec

from ..errors import DesignError, did_you_mean, quoted
from .findings import RULES, Level

OWN_FILE = ".tentiles.toml"
SHARED_FILE = "pyproject.toml"
_TABLE = ("tool", "tentiles", "validate")
_KEYS: dict[str, tuple[type | tuple[type, ...], str]] = {  # what each takes, and an example
    "level": (str, '"printable"'),
    "printer": (str, '"prusa-mk3s"'),
    "bed": ((str, list), '"250x210"'),
    "nozzle": ((str, int, float), "0.4"),
    "strict": (bool, "true"),
    "baseline": (str, '"mesh-baseline.json"'),
    "exclude": ((str, list), '["old/", "*.draft.stl"]'),
    "ignore": ((str, list), '["overhang"]'),
    "ignore-by-path": (dict, '{ "scans/" = ["self-intersection"] }'),
}


@dataclass(frozen=True)
class Settings:
    """What a settings file says. Its paths and patterns start from its own folder."""

    path: Path | None = None
    level: Level = "exact"
    printer: str | None = None
    bed: str | tuple[float, float] | None = None
    nozzle: float | str | None = None
    strict: bool = False
    baseline: Path | None = None
    exclude: GitIgnoreSpec | None = None
    ignore: frozenset[str] = frozenset()
    ignore_by_path: tuple[tuple[GitIgnoreSpec, frozenset[str]], ...] = ()

    def excludes(self, path: Path) -> bool:
        """Whether a file is not to be checked."""
        return self.exclude is not None and self._matches(self.exclude, path)

    def ignored_in(self, path: Path) -> frozenset[str]:
        """The rules that are switched off for a file."""
        own = (rules for pattern, rules in self.ignore_by_path if self._matches(pattern, path))
        return self.ignore.union(*own)

    def _matches(self, patterns: GitIgnoreSpec, path: Path) -> bool:
        name = name_from(self.path.parent if self.path else Path(), path)
        if name.startswith("../"):
            return False
        return patterns.match_file(f"{name}/" if path.is_dir() else name)


def name_from(folder: Path, path: Path) -> str:
    """A file's path from a folder, the same on every system and from every working folder."""
    whole = path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(whole, folder.resolve())).as_posix()
    except ValueError:  # it is on another drive
        return whole.as_posix()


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
    data = path.read_bytes()
    is_shared = path.name == SHARED_FILE
    if is_shared and b"tentiles" not in data:
        return None
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    try:
        table: Any = tomllib.loads(data.decode(encoding))
    except UnicodeError:
        raise DesignError(f"{path} is not Unicode text. Save it as UTF-8.") from None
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
    values = {key.replace("_", "-"): value for key, value in table.items()}
    try:
        for key, value in values.items():
            _require_known(key, value)
        by_path = values.get("ignore-by-path", {})
        bed = values.get("bed")
        return Settings(
            path=path,
            level=read_level(values.get("level", "exact")),
            printer=values.get("printer"),
            bed="x".join(map(str, bed)) if isinstance(bed, list) else bed,
            nozzle=values.get("nozzle"),
            strict=values.get("strict", False),
            baseline=path.parent / values["baseline"] if "baseline" in values else None,
            exclude=_patterns(values.get("exclude", ())),
            ignore=read_rules(values.get("ignore", ())),
            ignore_by_path=tuple((_patterns(key), read_rules(by_path[key])) for key in by_path),
        )
    except DesignError as error:
        raise DesignError(f"{path}: {error}") from None


def _require_known(key: str, value: object) -> None:
    if key not in _KEYS:
        hint = did_you_mean(key, _KEYS)
        raise DesignError(f"{quoted(key)} is not a setting.{hint} Use {', '.join(_KEYS)}.")
    kinds, example = _KEYS[key]
    if not isinstance(value, kinds):
        other = " For rules by path, use ignore-by-path." if key == "ignore" else ""
        raise DesignError(f"{key} cannot be {quoted(value)}. Write: {key} = {example}.{other}")


def _texts(value: Any) -> list[str]:
    """One text, or several."""
    is_one = isinstance(value, str) or not isinstance(value, Iterable)
    texts: list[Any] = [value] if is_one else list(value)
    for text in texts:
        if not isinstance(text, str):
            raise DesignError(f"{quoted(text)} is not a name. Write names in quotes.")
    return texts


def _patterns(value: object) -> GitIgnoreSpec:
    lines = _texts(value)
    for line in lines:
        if "\\" in line and "/" not in line:
            raise DesignError(f"{quoted(line)} has a backslash. Write paths with /, on any system.")
    try:
        # In a .gitignore, "/old" is what people mean by "./old".
        return GitIgnoreSpec.from_lines(line[1:] if line[:2] == "./" else line for line in lines)
    except ValueError as error:
        raise DesignError(f"{str(error)[:200]}. Write patterns as in a .gitignore.") from None
