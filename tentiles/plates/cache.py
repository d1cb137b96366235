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
from typing import Any

import numpy as np
import shapely

from ..disk import write_whole
from ..geometry.mesh import Mesh
from ..pieces.models.kernel import Model
from ..pieces.stack import Part

_LARGEST = 64 * 1024 * 1024
_KERNEL_NAMES = ("cadquery", "cadquery-ocp", "cadquery-ocp-novtk", "OCP")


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
    """Each entry is a NumPy archive that holds its own key. Its ZIP checksums show any damage."""

    def __init__(self, folder: Path, largest: int = _LARGEST) -> None:
        self.folder = folder
        self.largest = largest

    def get(self, key: str) -> dict[Part, Mesh] | None:
        """None if there is no entry, or a damaged one."""
        path = self.folder / f"{key}.mesh"
        try:
            entry = np.load(io.BytesIO(path.read_bytes()))
            parts = {
                Part(name, slot): Mesh(entry[f"{name} vertices"], entry[f"{name} faces"])
                for slot, name in enumerate(entry[key].tolist())
            }
        except Exception:  # a damaged archive raises almost anything
            return None
        with contextlib.suppress(OSError):
            os.utime(path)  # the least recently used go first
        return parts

    def put(self, key: str, parts: Mapping[Part, Mesh]) -> None:
        """Keep a piece's meshes, if the folder can be written."""
        arrays: dict[str, Any] = {key: [part.name for part in parts]}
        for part, mesh in parts.items():
            arrays[f"{part.name} vertices"] = mesh.vertices
            arrays[f"{part.name} faces"] = mesh.faces
        stream = io.BytesIO()
        np.savez(stream, **arrays)
        with contextlib.suppress(OSError):
            write_whole(self.folder / f"{key}.mesh", stream.getvalue())
            self._trim()

    def _trim(self) -> None:
        statuses = {path: path.stat() for path in self.folder.glob("*.mesh")}
        total = 0
        for path in sorted(statuses, key=lambda path: -statuses[path].st_mtime_ns):
            total += statuses[path].st_size
            if total > self.largest:
                path.unlink(missing_ok=True)
