"""Results kept between runs. Trouble with the cache only costs the time to work them out again."""

import contextlib
import hashlib
import importlib.metadata
import os
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import shapely

_LARGEST = 128 * 1024 * 1024
_LIBRARIES = ("cadquery", "cadquery-ocp", "cadquery-ocp-novtk", "OCP", "shapely", "pillow")
_SEAL = hashlib.sha256().digest_size


@cache
def _code_digest() -> bytes:
    """Of this package's source, and the versions of the libraries that shape the results."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    for package in _LIBRARIES:
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            digest.update(importlib.metadata.version(package).encode())
    return digest.digest()


def key_of(work: Callable[..., bytes], arguments: tuple[Any, ...]) -> str:
    """The same only for one function, and arguments whose every field is the same, to any depth."""
    digest = hashlib.sha256(_code_digest() + _spelled(arguments).encode())
    return f"{digest.hexdigest()}.{work.__name__.strip('_')}"


def _spelled(value: object) -> str:
    """A value in full. Any other type's `repr` may be shortened, as shapely's is."""
    if value is None or isinstance(value, bool | int | float | str | Enum):
        return repr(value)
    if isinstance(value, shapely.Geometry):
        return hashlib.sha256(value.wkb).hexdigest()
    if isinstance(value, np.ndarray):
        return hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, tuple):
        members = list(value)
    elif isinstance(value, Mapping):
        members = list(value.items())
    elif is_dataclass(value):
        members = [getattr(value, field.name) for field in fields(value) if field.compare]
    else:
        raise TypeError(f"a {type(value).__name__} cannot be part of a cache key")
    return f"{type(value).__name__}({', '.join(map(_spelled, members))})"


class Cache:
    """Each entry begins with a digest of its key and its content, which shows any damage."""

    def __init__(self, folder: Path, largest: int = _LARGEST) -> None:
        self.folder = folder
        self.largest = largest

    def get(self, key: str) -> bytes | None:
        """None if there is no entry, or a damaged one."""
        path = self.folder / key
        try:
            entry = path.read_bytes()
        except OSError:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)  # the least recently used go first
        content = entry[_SEAL:]
        return content if entry[:_SEAL] == _seal(key, content) else None

    def put(self, key: str, content: bytes) -> None:
        """Keep it, if the folder can be written."""
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / key).write_bytes(_seal(key, content) + content)

    def trim(self) -> None:
        """Drop what is past its size."""
        with contextlib.suppress(OSError):
            statuses = {path: path.stat() for path in self.folder.iterdir()}
            total = 0
            for path in sorted(statuses, key=lambda path: -statuses[path].st_mtime_ns):
                total += statuses[path].st_size
                if total > self.largest:
                    path.unlink(missing_ok=True)


def _seal(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()
