"""Checked meshes, kept between runs. Trouble with the cache only costs the time to model again."""

import contextlib
import hashlib
import importlib.metadata
import io
import os
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs
import shapely

from ..disk import write_whole
from ..geometry.mesh import Mesh
from ..pieces.models.kernel import Model
from ..pieces.stack import Part

_LARGEST = 64 * 1024 * 1024
_CHECKSUM = 32  # bytes
_KERNEL_NAMES = ("cadquery", "cadquery-ocp", "cadquery-ocp-novtk", "OCP")


def default_folder() -> Path:
    """In the user's cache folder."""
    chosen = Path(os.environ.get("XDG_CACHE_HOME", ""))
    if chosen.is_absolute():
        return chosen / "tentiles/meshes"
    return platformdirs.user_cache_path("tentiles") / "meshes"


@cache
def _code_digest() -> bytes:
    """Of this package's source, and the versions of the kernel."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_bytes())
    for package in _KERNEL_NAMES:
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            digest.update(importlib.metadata.version(package).encode())
    return digest.digest()


def key_of(model: Model) -> str:
    """The same only for models whose every field is the same, to any depth."""
    return hashlib.sha256(_code_digest() + _spelled(model).encode()).hexdigest()


def _spelled(value: object) -> str:
    """A value in full. Any other type's `repr` may be shortened, as shapely's is."""
    if value is None or isinstance(value, bool | int | float | str | Enum):
        return repr(value)
    if isinstance(value, shapely.Geometry):
        return value.wkb_hex
    if isinstance(value, tuple):
        members = list(value)
    elif is_dataclass(value):
        members = [getattr(value, field.name) for field in fields(value)]
    else:
        raise TypeError(f"a {type(value).__name__} cannot be part of a cache key")
    return f"{type(value).__name__}({', '.join(map(_spelled, members))})"


class MeshCache:
    """Each entry starts with a checksum of its key and content."""

    def __init__(self, folder: Path, largest: int = _LARGEST) -> None:
        self.folder = folder
        self.largest = largest

    def get(self, key: str) -> dict[Part, Mesh] | None:
        """None if there is no entry, or a damaged one."""
        path = self.folder / f"{key}.mesh"
        try:
            entry = path.read_bytes()
        except OSError:
            return None
        content = entry[_CHECKSUM:]
        if entry[:_CHECKSUM] != _checksum(key, content):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)  # the least recently used go first
        stream = io.BytesIO(content)
        parts = {}
        while stream.tell() < len(content):
            name, slot = np.load(stream).tolist()
            parts[Part(name, int(slot))] = Mesh(np.load(stream), np.load(stream))
        return parts

    def put(self, key: str, parts: Mapping[Part, Mesh]) -> None:
        """Keep a piece's meshes, if the folder can be written."""
        stream = io.BytesIO()
        for part, mesh in parts.items():
            np.save(stream, np.array([part.name, str(part.slot)]))
            np.save(stream, mesh.vertices)
            np.save(stream, mesh.faces)
        content = stream.getvalue()
        with contextlib.suppress(OSError):
            write_whole(self.folder / f"{key}.mesh", _checksum(key, content) + content)
            self._trim()

    def _trim(self) -> None:
        statuses = {path: path.stat() for path in self.folder.glob("*.mesh")}
        total = 0
        for path in sorted(statuses, key=lambda path: -statuses[path].st_mtime_ns):
            total += statuses[path].st_size
            if total > self.largest:
                path.unlink(missing_ok=True)


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()
