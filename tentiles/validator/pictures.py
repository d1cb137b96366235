"""A picture file for each failing object, and for each file whose shape has changed."""

import hashlib
import io
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, PngImagePlugin

from ..disk import write_whole
from ..errors import DesignError
from ..geometry.files.contents import Dialect, PlacedMesh
from ..geometry.mesh import Mesh
from .changes import Change, summary_of
from .check_file import read_file
from .drawing import BED_RULES, Marked, draw, draw_change
from .findings import Finding, Verdict
from .settings import name_from
from .topology import FARTHEST
from .workers import for_each

MOST_PICTURES = 20  # of one file
_MOST_FINDINGS = 8  # in one picture
_SOURCE = "tentiles validate: source"  # the PNG's text that names the mesh file, and marks it ours
_CHANGE = "-changes"  # follows the name in both, for a picture of a change


class _Task(NamedTuple):
    findings: Sequence[Finding]
    dialects: Sequence[Dialect]
    source: str


def require_folder(folder: Path) -> None:
    """Raises DesignError if pictures cannot go there."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise DesignError(f"--pictures needs a folder, and {folder} is a file. Give another name.")


def write_pictures(
    folder: Path, failing: Mapping[Path, Sequence[Finding]], dialects: Sequence[Dialect], jobs: int
) -> dict[Path, tuple[Path, ...]]:
    """Draw the findings that have a place, and give each file's pictures.

    `failing` has every file that was checked, so that its earlier pictures go.
    """
    tasks = {}
    for path, findings in failing.items():
        placed = [finding for finding in findings if finding.place]
        if placed:
            tasks[path] = _Task(placed, dialects, name_from(folder, path))
    return _write_all(folder, for_each(_draw_file, tasks, jobs), failing)


def write_changes(
    folder: Path, pictures: Mapping[Path, bytes], files: Iterable[Path]
) -> dict[Path, Path]:
    """Give each picture's place. Those of earlier changes to any of the `files` go."""
    drawn = {path: [picture] for path, picture in pictures.items()}
    return {path: own for path, (own,) in _write_all(folder, drawn, files, _CHANGE).items()}


def _write_all(
    folder: Path, drawn: Mapping[Path, list[bytes]], files: Iterable[Path], ending: str = ""
) -> dict[Path, tuple[Path, ...]]:
    earlier = _pictures_of([name_from(folder, path) + ending for path in files], folder)
    written = {}
    for path, pictures in drawn.items():
        written[path] = tuple(
            _write(folder, _stem(path) + ending, own, earlier) for own in pictures
        )
    for stale in earlier:
        stale.unlink()
    return written


def change_as_png(change: Change, old: Marked, new: Marked, folder: Path) -> bytes:
    """The picture of a change, for `write_changes` into a folder."""
    captions = [f"Before: {change.before}.", f"After: {change.after}.", summary_of(change)]
    image = draw_change(old, new, change.path.as_posix(), captions)
    return _png(image, name_from(folder, change.path) + _CHANGE)


def _png(image: Image.Image, source: str) -> bytes:
    notes = PngImagePlugin.PngInfo()
    notes.add_text(_SOURCE, ascii(source))
    stream = io.BytesIO()
    image.save(stream, "png", pnginfo=notes)
    return stream.getvalue()


def _draw_file(path: Path, task: _Task) -> list[bytes]:
    contents = read_file(path, Verdict(), task.dialects)
    by_object = defaultdict(list)
    for finding in task.findings:
        by_object[finding.object, finding.plate, finding.rule in BED_RULES].append(finding)
    pictures = []
    for findings in list(by_object.values())[:MOST_PICTURES]:
        mesh = _mesh_for(findings, contents.parts if contents else ())
        if mesh:
            image = draw(mesh, findings[:_MOST_FINDINGS], path.as_posix())
            pictures.append(_png(image, task.source))
    return pictures


def _mesh_for(findings: Sequence[Finding], meshes: Sequence[PlacedMesh]) -> Mesh | None:
    """The findings' object, and any other that is at one of their places."""
    first = findings[0]
    places = np.array([finding.place for finding in findings])
    shown = []
    for placed in meshes:
        with np.errstate(all="ignore"):
            mesh = placed.mesh.transformed(placed.matrix)
        is_finite = np.all(np.abs(mesh.vertices) < FARTHEST, axis=1)
        mesh = mesh.only(is_finite[mesh.faces].all(axis=1))
        if not len(mesh.faces):
            continue
        plate = placed.plate.number if placed.plate else None
        is_named = not first.object or (placed.name, plate) == (first.object, first.plate)
        low, high = mesh.bounds
        if is_named or np.all((low <= places) & (places <= high), axis=1).any():
            shown.append(mesh)
    return Mesh.joined(shown) if shown else None


def _pictures_of(sources: Collection[str], folder: Path) -> set[Path]:
    written_as = set(map(ascii, sources))
    return {path for path in folder.glob("*.png") if _source_of(path) in written_as}


def _source_of(path: Path) -> str | None:
    """None if the file is not one of these pictures."""
    if not path.is_file():
        return None
    try:
        with Image.open(path, formats=["PNG"]) as image:
            return image.info.get(_SOURCE)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def _stem(path: Path) -> str:
    """The mesh file's path as one short, safe name."""
    words = [word for word in Path(name_from(Path(), path)).parts if word != ".."]
    stem = re.sub(r"[^\w.-]+", "-", "-".join(words)).lstrip(".-")
    if len(stem.encode()) <= 200:
        return stem
    return f"{hashlib.sha256(stem.encode()).hexdigest()[:8]}-{stem[-45:]}"


def _write(folder: Path, stem: str, picture: bytes, earlier: set[Path]) -> Path:
    """Under the first name that is free, or is one of `earlier`, which then loses it."""
    path = folder / f"{stem}.png"
    number = 1
    while os.path.lexists(path) and path not in earlier:
        number += 1
        path = folder / f"{stem}-{number}.png"
    write_whole(path, picture)
    earlier.discard(path)
    return path
