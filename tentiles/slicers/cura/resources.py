"""Cura's definitions of printers, nozzles and qualities, which are in the program's own folder."""

import os
import tempfile
from configparser import ConfigParser, Error
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus

from ...errors import DesignError, quoted
from ...text import expand_home
from ..installed.installation import DamagedError, files_in, read_json, read_text, table_at

Sections = dict[str, dict[str, str]]
_FLATPAK = "com.ultimaker.cura"
ROOT_DEFINITION = "fdmprinter"
_DEEPEST = 30


def read_container(path: Path) -> Sections:
    """One of Cura's INI files, whose values may have several lines."""
    parser = ConfigParser(interpolation=None, strict=False, comment_prefixes=("#",))
    try:
        parser.read_string(read_text("cura", path))
    except Error:
        raise DamagedError("cura", path, "is damaged or half-written") from None
    return {name: dict(parser[name]) for name in parser.sections()}


def _program_folders() -> list[Path]:
    """The resources folder of each installed Cura."""
    home = Path(expand_home("~"))
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(os.pathsep)
    flatpak = f"flatpak/app/{_FLATPAK}/current/active/files"
    places = [(Path(folder), "cura") for folder in shared]
    for files in (Path("/var/lib") / flatpak, home / ".local/share" / flatpak):
        places += [(files, "share/cura"), (files, "*/share/cura")]
    for applications in (Path("/Applications"), home / "Applications"):
        places += [(applications, "*Cura*.app/Contents/Resources")]
        places += [(applications, "*Cura*.app/Contents/Resources/share/cura")]
    programs = Path(os.environ.get("PROGRAMFILES") or "C:/Program Files")
    places += [(programs, "*Cura*"), (programs, "*Cura*/share/cura")]
    places += [(Path(tempfile.gettempdir()), ".mount_[UC]*/share/cura")]  # a running AppImage
    found = []
    for folder, pattern in places:
        found += files_in(folder, f"{pattern}/resources/definitions/{ROOT_DEFINITION}.def.json")
    return [path.parents[1] for path in found]


class CuraResources:
    """Files by their ids, from the user's data folder or else the program's."""

    def __init__(self, data: Path, version: str) -> None:
        programs = sorted(_program_folders(), key=lambda folder: version not in str(folder))
        self._folders = [data, *programs[:1]]
        self._paths: dict[str, dict[str, Path]] = {}
        self._definitions: dict[str, dict[str, Any]] = {}

    def paths(self, folder: str, suffix: str) -> dict[str, Path]:
        """The files of one kind, by id."""
        if folder + suffix not in self._paths:
            paths = {}
            for root in reversed(self._folders):
                for path in files_in(root / folder, f"**/*{suffix}"):
                    paths[unquote_plus(path.name.removesuffix(suffix))] = path
            self._paths[folder + suffix] = paths
        return self._paths[folder + suffix]

    def definition(self, name: str, depth: int = 0) -> dict[str, Any]:
        """Its "name", "metadata" and plain "values", with all that it inherits."""
        if name not in self._definitions:
            path = self._definition_paths.get(name)
            if path is None:
                raise MissingDefinitionError(name)
            if depth > _DEEPEST:
                raise DamagedError("cura", path, "inherits from itself")
            written = read_json("cura", path)
            parent: dict[str, Any] = {"metadata": {}, "values": {}}
            if "inherits" in written:
                parent = self.definition(str(written["inherits"]), depth + 1)
            settings = table_at(written, "settings") | table_at(written, "overrides")
            self._definitions[name] = {
                "name": str(written.get("name", name)),
                "metadata": parent["metadata"] | table_at(written, "metadata"),
                "values": parent["values"] | _plain_values(settings),
            }
        return self._definitions[name]

    def quality_types(self, name: str) -> dict[str, str]:
        """The quality types that a printer's definition has, by the id of their files."""
        metadata = self.definition(name)["metadata"]
        owner = ROOT_DEFINITION
        if str(metadata.get("has_machine_quality")).casefold() == "true":
            owner = str(metadata.get("quality_definition", name))
        types = self._global_qualities
        return types.get(owner) or types.get(ROOT_DEFINITION, {})

    @cached_property
    def _definition_paths(self) -> dict[str, Path]:
        return self.paths("extruders", ".def.json") | self.paths("definitions", ".def.json")

    @cached_property
    def _global_qualities(self) -> dict[str, dict[str, str]]:
        types: dict[str, dict[str, str]] = {}
        for name, path in self.paths("quality", ".inst.cfg").items():
            if "global_quality" in read_text("cura", path):
                quality = read_container(path)
                metadata = quality.get("metadata", {})
                if metadata.get("global_quality") == "True":
                    owner = quality.get("general", {}).get("definition", "")
                    types.setdefault(owner, {})[name] = metadata.get("quality_type", "")
        return types


class MissingDefinitionError(DamagedError):
    """Cura's settings are there, but not the program that they refer to."""

    def __init__(self, name: str) -> None:
        DesignError.__init__(
            self,
            f"Cura's description of the printer {quoted(name)} was not found. It is part of the "
            "program, so install Cura, or leave it open if it is an AppImage. Or choose "
            "Cura as the slicer, and give the size of the printer's bed.",
            "printer",
        )


def _plain_values(settings: dict[str, Any]) -> dict[str, Any]:
    """Each setting's value, unless that is a formula; then its default."""
    values = {}
    for key in settings:
        setting = table_at(settings, key)
        if "default_value" in setting:
            values[key] = setting["default_value"]
        value = setting.get("value")
        is_formula = isinstance(value, str) and not value.replace(".", "", 1).isdecimal()
        if value is not None and not is_formula:
            values[key] = value
        values |= _plain_values(table_at(setting, "children"))
    return values
