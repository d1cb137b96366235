"""Results kept between runs. Trouble with the cache only costs the time to work them out again."""

import contextlib
import hashlib
import importlib.metadata
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import shapely

_LARGEST = 128 * 1024 * 1024
_SLACK = 0.05  # of that, by which it may grow before it is trimmed again
_LIBRARIES: tuple[str, ...] = (
    "cadquery",
    "cadquery-ocp",
    "cadquery-ocp-novtk",
    "OCP",
    "shapely",
    "pillow",
)
_LIBRARIES += ("numpy", "manifold3d", "resvg-py", "contourpy")
_SEAL = hashlib.sha256().digest_size
_PLAIN = {type(None), bool, int, float, str}
_BY_IDENTITY: object = object.__hash__
# Of frozen values that equal only themselves, such as meshes, which several steps take.
_DIGESTS: WeakKeyDictionary[object, str] = WeakKeyDictionary()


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


def keys_of(work: Callable[..., bytes], tasks: Iterable[tuple[Any, ...]]) -> list[str]:
    """A key is the same only for one function, and arguments whose every field is the same."""
    speller = _Speller()
    digests = (hashlib.sha256(_code_digest() + speller.spelled(task).encode()) for task in tasks)
    return [f"{digest.hexdigest()}.{work.__name__.strip('_')}" for digest in digests]


class _Speller:
    """Spells values in full, to any depth. What several of them share is spelled once."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[object, str]] = {}  # it keeps each value, and so its id

    def spelled(self, value: object) -> str:
        if type(value) in _PLAIN or isinstance(value, int | float | str | Enum):
            return repr(value)
        if id(value) not in self._seen:
            self._seen[id(value)] = value, self._digest(value)
        return self._seen[id(value)][1]

    def _digest(self, value: object) -> str:
        """No other type's `repr` will do, since it may be shortened, as shapely's is."""
        if isinstance(value, tuple):
            return self._of_members(value, value)
        if isinstance(value, shapely.Geometry):
            return _hashed(shapely.to_wkb(value))
        if isinstance(value, np.ndarray):
            return _hashed(value.tobytes())
        if isinstance(value, bytes):
            return _hashed(value)
        if isinstance(value, Mapping):
            return self._of_members(value, value.items())
        kind: type = type(value)
        members = (getattr(value, name) for name in _compared_fields(kind))
        if kind.__hash__ is not _BY_IDENTITY:
            return self._of_members(value, members)
        if value not in _DIGESTS:
            _DIGESTS[value] = self._of_members(value, members)
        return _DIGESTS[value]

    def _of_members(self, value: object, members: Iterable[object]) -> str:
        return _hashed(f"{type(value).__name__}({', '.join(map(self.spelled, members))})".encode())


def _hashed(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@cache
def _compared_fields(kind: type) -> list[str]:
    if not is_dataclass(kind):
        raise TypeError(f"a {kind.__name__} cannot be part of a cache key")
    return [field.name for field in fields(kind) if field.compare]


class Cache:
    """Each entry begins with a digest of its key and its content, which shows any damage."""

    def __init__(self, folder: Path, largest: int = _LARGEST) -> None:
        self.folder = folder
        self.largest = largest
        self._untrimmed = largest  # bytes added since it was last measured, as far as is known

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
        self._untrimmed += len(content)
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / key).write_bytes(_seal(key, content) + content)

    def trim(self) -> None:
        """Drop what is past its size. It is measured once, and again after much is added."""
        if self._untrimmed < _SLACK * self.largest:
            return
        self._untrimmed = 0
        with contextlib.suppress(OSError):
            with os.scandir(self.folder) as entries:
                statuses = {entry.name: entry.stat() for entry in entries}
            total = 0
            for key in sorted(statuses, key=lambda key: -statuses[key].st_mtime_ns):
                total += statuses[key].st_size
                if total > self.largest:
                    (self.folder / key).unlink(missing_ok=True)


class Memory:
    """The latest results, kept in this process: in front of a cache on disk, or by themselves."""

    def __init__(self, behind: "Cache | Memory | None", largest: int = _LARGEST) -> None:
        self._behind = behind
        self._largest = largest
        self._entries: OrderedDict[str, bytes] = OrderedDict()  # from the least recently used
        self._size = 0
        self._lock = threading.Lock()  # a small build draws its proof in a second thread

    def get(self, key: str) -> bytes | None:
        """None if there is no entry."""
        content = self._entries.get(key)
        if content is None and self._behind:
            content = self._behind.get(key)
        if content is not None:
            self._keep(key, content)
        return content

    def put(self, key: str, content: bytes) -> None:
        """Keep it here, and on disk."""
        self._keep(key, content)
        if self._behind:
            self._behind.put(key, content)

    def trim(self) -> None:
        """Drop what is past the size of the cache on disk."""
        if self._behind:
            self._behind.trim()

    def _keep(self, key: str, content: bytes) -> None:
        with self._lock:
            self._size += len(content) - len(self._entries.pop(key, b""))
            self._entries[key] = content
            while self._size > self._largest:
                self._size -= len(self._entries.popitem(last=False)[1])


def _seal(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()
