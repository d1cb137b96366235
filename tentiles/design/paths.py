"""The files that a design names. In a design file their paths start from that file's folder."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..ink.paths import is_font_path, is_packaged
from ..ink.pictures.packaged import names_picture
from ..text import expand_home, require_writable
from .design import Design
from .kinds import NEW_LINE, picture_and_words
from .parameters import PARAMETERS

DESIGN_FILE = "design.toml"  # in a build's folder, as the next four are
FONT_FOLDER = "font/"
PICTURE_FOLDER = "pictures/"
TABLE_FOLDER = "table/"
CREDITS_FILE = "CREDITS.md"
IS_A_MODEL = (  # why a plate is not opened
    "it is a model for your slicer, and not a design. "
    f"Open the whole download, or the {DESIGN_FILE} in it."
)

PathChange = Callable[[str, str], str]  # from a parameter's name and a path, to another path
_NAMING_FILES = (
    "font",
    "fallback_font",
    "icons",
    "back",
    "title",
    "shape",
    "players",
    "table",
    "pieces",
)


def with_paths(design: Design, change: PathChange) -> Design:
    """The same design, with the path of every file that it names changed."""
    return with_sources(design, _of_files(change))


def with_sources(design: Design, change: PathChange) -> Design:
    """As `with_paths`, but the names of packaged pictures are changed too."""
    values = {name: getattr(design, name) for name in _NAMING_FILES}
    return design.replace(**_changed(values, change))


def anchored(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A design file's values, with paths that are right from anywhere."""
    return values | _changed(_read(values), _of_files(partial(_anchored, folder=folder)))


def paths_named(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each parameter among some values that names a file, with the path as it is written."""
    named = []

    def note(name: str, path: str) -> str:
        named.append((name, path))
        return path

    _changed(_read(values), _of_files(note))
    return named


def _of_files(change: PathChange) -> PathChange:
    """A change that leaves emoji and the names of icons as they are."""
    return lambda name, path: path if is_packaged(path) else change(name, path)


def _read(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: PARAMETERS[name].read(values[name]) for name in _NAMING_FILES if name in values}


def seen_from(folder: Path, design: Design) -> Design:
    """A design whose paths start from here, for a design file in `folder`."""
    return with_paths(design, lambda _, path: _relative(path, folder))


def _changed(values: Mapping[str, Any], change: PathChange) -> dict[str, Any]:
    """New values for those of the parameters that are set."""

    def font(name: str, given: str) -> str:
        return change(name, given) if is_font_path(given) else given

    changed: dict[str, Any] = {}
    if values.get("font"):
        changed["font"] = font("font", values["font"])
    if values.get("fallback_font"):
        changed["fallback_font"] = [font("fallback_font", one) for one in values["fallback_font"]]
    if values.get("icons"):
        changed["icons"] = [(word, change("icons", path)) for word, path in values["icons"]]
    picture, words = picture_and_words(values.get("title") or "")
    if picture:
        changed["title"] = NEW_LINE.join(filter(None, [change("title", picture), words]))
    for name in ("back", "shape"):
        written = values.get(name) or ""
        if names_picture(written) or (name == "shape" and is_packaged(written)):
            changed[name] = change(name, values[name])
    if any(names_picture(player.back) for player in values.get("players", ())):
        changed["players"] = [
            replace(player, back=change("players", player.back))
            if names_picture(player.back)
            else player
            for player in values["players"]
        ]
    if values.get("table"):
        changed["table"] = change("table", str(values["table"]))
    if values.get("pieces"):
        in_pieces = partial(change, "pieces")
        changed["pieces"] = [piece.with_paths(in_pieces) for piece in values["pieces"]]
    return changed


def _anchored(name: str, path: str, folder: Path) -> str:
    require_writable(path, name)
    portable = path.replace("\\", "/")
    return str(folder / expand_home(portable))


def _relative(path: str, folder: Path) -> str:
    if Path(path).anchor or path.startswith("~"):
        return path
    return Path(os.path.relpath(path, folder)).as_posix()
