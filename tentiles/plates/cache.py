"""Checked meshes, kept between runs. Any trouble with the cache only costs the time to model again."""

import contextlib
import hashlib
import importlib.metadata
import io
import os
import tempfile
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from ..geometry.mesh import Mesh
from ..models.kernel import Model

LARGEST = 64 * 1024 * 1024


def default_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME", "")
    root = (
        Path(base, "tentiles")
        if Path(base).is_absolute()
        else platformdirs.user_cache_path("tentiles")
    )
    return root / "meshes"


@cache
def _code_digest() -> bytes:
    """Of this package's source, and the versions of the kernel."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_bytes())
    for package in (
        "cadquery",
        "cadquery-ocp",
        "cadquery-ocp-novtk",
        "OCP",
    ):  # the kernel goes by several names
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            digest.update(importlib.metadata.version(package).encode())
    return digest.digest()


def key_of(model: Model, font_digest: str) -> str:
    dataclass: Any = model
    values = [getattr(model, field.name) for field in fields(dataclass)]
    spelled = [
        type(model).__name__,
        font_digest,
        *(getattr(value, "wkb_hex", value) for value in values),
    ]
    return hashlib.sha256(_code_digest() + repr(spelled).encode()).hexdigest()


class MeshCache:
    """Each entry starts with a checksum of its key and its content, and appears by an atomic rename."""

    def __init__(self, folder: Path, largest: int = LARGEST) -> None:
        self.folder, self.largest = folder, largest

    def get(self, key: str) -> tuple[Mesh, ...] | None:
        path = self.folder / f"{key}.mesh"
        try:
            entry = path.read_bytes()
        except OSError:
            return None
        if entry[:32] != hashlib.sha256(key.encode() + entry[32:]).digest():
            return None
        with contextlib.suppress(OSError):
            os.utime(path)  # the least recently used go first
        stream, parts = io.BytesIO(entry[32:]), []
        while stream.tell() < len(entry) - 32:
            parts.append(Mesh(np.load(stream), np.load(stream)))
        return tuple(parts)

    def put(self, key: str, parts: tuple[Mesh, ...]) -> None:
        stream = io.BytesIO()
        for part in parts:
            np.save(stream, part.vertices)
            np.save(stream, part.faces)
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".mesh", delete=False) as file:
                file.write(
                    hashlib.sha256(key.encode() + stream.getvalue()).digest() + stream.getvalue()
                )
            Path(file.name).replace(self.folder / f"{key}.mesh")
            self._trim()

    def _trim(self) -> None:
        entries = [(path.stat(), path) for path in self.folder.glob("*.mesh")]
        total = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            total += status.st_size
            if total > self.largest:
                path.unlink(missing_ok=True)
