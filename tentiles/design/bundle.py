"""A design in one file: a ZIP with a design file, and the fonts, pictures and table that it names.

A build's folder, zipped, is one too. It may come from anyone, so it can name no file outside it.
"""

import contextlib
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ..disk import is_file
from ..errors import DesignError, quoted
from ..ink.paths import FONT_SUFFIXES, PICTURE_SUFFIXES, TABLE_SUFFIXES
from ..text import expand_home
from .cells import cells_of_file, is_printed, pictures_in
from .parameters import PARAMETERS, Parameters
from .paths import DESIGN_FILE, IS_A_MODEL, paths_named
from .table import table_options

LARGEST = 1 << 30  # the ZIP itself, with a build's plates
_MOST_FILES = 2000  # of those that a design can name
_MOST_UNPACKED = 256 << 20
_USED = (".toml", *PICTURE_SUFFIXES, *FONT_SUFFIXES, *TABLE_SUFFIXES)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_ZIP_AGAIN = "Unpack it, and use the design file in it."
_IS_UTF8 = 0x800  # among a member's flags
_MODEL = "3D/3dmodel.model"  # a 3MF file is a ZIP with this
_KEPT: list[tempfile.TemporaryDirectory[str]] = []  # a design needs its files until the end


def is_inner(path: str) -> bool:
    """Whether a path leads downwards from a folder, on every system."""
    return not (re.search(r'^[/~]|[\\<>:"|?*\0-\x1f]', path) or ".." in path.split("/"))


def lasting_folder() -> Path:
    """An empty folder that is deleted when the program ends."""
    _KEPT.append(tempfile.TemporaryDirectory(prefix="tentiles-"))
    return Path(_KEPT[-1].name)


def unpack(stream: IO[bytes], folder: Path) -> Path:
    """Write the files that a design can use into an empty folder, and give the design file."""
    if stream.seek(0, os.SEEK_END) > LARGEST:
        raise DesignError(f"it is over {LARGEST >> 20} MiB. {_ZIP_AGAIN}")
    try:
        with zipfile.ZipFile(stream) as archive:
            if _MODEL in archive.namelist():
                raise DesignError(IS_A_MODEL)
            members = _used_members(archive)
            design_file = _design_among(list(members))
            for name, member in members.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed:
                    (folder / name).write_bytes(packed.read(member.file_size + 1))
    except _DAMAGE:
        raise DesignError(
            "it is a damaged ZIP file, or has a password. Save or download it again."
        ) from None
    except OSError as error:
        raise DesignError(f"it cannot be unpacked: {error.strerror}. {_ZIP_AGAIN}") from None
    return folder / design_file


def _used_members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    members = {}
    for member in archive.infolist():
        name = _name_of(member).replace("\\", "/")
        is_finder_data = PurePosixPath(name).name.startswith("._")
        if name.lower().endswith(_USED) and not is_finder_data:
            if not is_inner(name):
                raise DesignError(f"its file {quoted(name)} would lie outside it. Do not use it.")
            members[name] = member
    unpacked = sum(member.file_size for member in members.values())
    if len(members) > _MOST_FILES or unpacked > _MOST_UNPACKED:
        raise DesignError(
            f"its fonts, pictures and tables are over {_MOST_FILES} files or "
            f"{_MOST_UNPACKED >> 20} MiB. {_ZIP_AGAIN}"
        )
    return members


def _name_of(member: zipfile.ZipInfo) -> str:
    """`zip` and the Finder write names in UTF-8 without the flag that says so."""
    if not member.flag_bits & _IS_UTF8:
        with contextlib.suppress(UnicodeError):  # then it is in the code page that ZIP assumes
            return member.filename.encode("cp437").decode()
    return member.filename


def _design_among(names: list[str]) -> str:
    """The one that a build wrote, or else the only one."""
    designs = [name for name in names if name.lower().endswith(".toml")]
    designs = [name for name in designs if PurePosixPath(name).name == DESIGN_FILE] or designs
    if not designs:
        raise DesignError("it is a ZIP file with no design in it. Use one that tentiles wrote.")
    if len(designs) > 1:
        raise DesignError(f"it holds {len(designs)} designs. Unpack it, and use one of them.")
    return designs[0]


def held(path: str, start: Path, folder: Path) -> Path | None:
    """The file that a path leads to from `start`, if that is one of the unpacked `folder`'s."""
    file = Path(os.path.normpath(start / path.replace("\\", "/")))
    is_inside = file.is_relative_to(folder) and not path.startswith("~")
    return file if is_inside and is_file(file) else None


def require_whole(values: Mapping[str, Any], design_file: Path, folder: Path) -> None:
    """Refuse an unpacked design that names a file which it did not bring."""

    def required(path: str, start: Path) -> Path:
        file = held(path, start, folder)
        if file is None:
            raise DesignError(
                f"its design names {quoted(path)}, which it does not hold. "
                "Open it on the page, give that file, and save it again."
            )
        return file

    for name, path in paths_named(values):
        file = required(path, design_file.parent)
        if name == "table":
            said = {
                key: PARAMETERS[key].read(values.get(key)) for key in ("columns", "earlier_ways")
            }
            cells = cells_of_file(file, table_options(Parameters(**said)))
            needed = pictures_in(filter(is_printed, cells.rows))
            for picture in pictures_in(cells.rows):
                if picture in needed or is_file(file.parent / expand_home(picture)):
                    required(picture, file.parent)
