"""Measure two versions of a mesh file, and find what was added and what was removed."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from manifold3d import Manifold, OpType

from ..errors import UnreadableError
from ..geometry.files import mesh_file
from ..geometry.files.contents import Contents, Dialect, PlacedMesh
from ..geometry.mesh import Array, Mesh
from .bodies import Body
from .changes import Change, Measures
from .check_file import is_placeable, shapes_of
from .history import Blob, Difference, GitError
from .scene import is_past_limits
from .topology import FARTHEST, solid_of

_ROUNDING = 1e-3  # mm: a change that is nowhere deeper is none


class Task(NamedTuple):
    """One file's comparison."""

    difference: Difference
    dialects: Sequence[Dialect]
    pictures: Path | None  # the folder, if they are wanted


class _NotMeasured(Exception):
    """Why, as the end of a sentence."""


def change_in(path: Path, task: Task) -> tuple[Change, bytes | None]:
    """And its picture as a PNG, if one is wanted and the shape differs."""
    kind, earlier, earlier_path = task.difference
    change = Change(path, kind, earlier_path)
    if kind == "renamed" and not earlier:
        return replace(change, same_shape=True, note="The bytes are the same."), None
    notes = []
    old = new = None
    try:
        if earlier:
            old = _earlier_version(earlier, (earlier_path or path).suffix, task.dialects)
    except _NotMeasured as why:
        notes.append(f"The earlier file {why}.")
    try:
        if kind != "deleted":
            new = _version_at(path, task.dialects)
    except _NotMeasured as why:
        notes.append(f"The file {why}.")
    change = replace(
        change,
        before=old.measures if old else None,
        after=new.measures if new else None,
        note=" ".join(notes),
    )
    return _compared(change, old, new, task.pictures) if old and new else (change, None)


def _earlier_version(blob: Blob, suffix: str, dialects: Sequence[Dialect]) -> "_Version":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"earlier{suffix}")
        try:
            with path.open("wb") as file:
                blob.copy_to(file)
        except GitError as error:
            raise _NotMeasured(f"cannot be read: {error}") from None
        return _version_at(path, dialects)


def _version_at(path: Path, dialects: Sequence[Dialect]) -> "_Version":
    try:
        contents = mesh_file.read(path, dialects)
    except UnreadableError as error:
        with path.open("rb") as file:
            if mesh_file.is_lfs_pointer(file.read(100)):
                raise _NotMeasured("is a Git LFS pointer, which holds no shape") from None
        raise _NotMeasured(f"cannot be read: {error}") from None
    parts = tuple(placed for placed in contents.parts if len(placed.mesh.faces))
    if not parts:
        raise _NotMeasured("has no mesh")
    for placed in parts + contents.negatives:
        if not (is_placeable(placed) and (np.abs(placed.mesh.vertices) < FARTHEST).all()):
            raise _NotMeasured("has coordinates that cannot be measured")
    return _Version(replace(contents, parts=parts))


@dataclass(frozen=True, eq=False)
class _Version:
    contents: Contents

    @cached_property
    def mesh(self) -> Mesh:
        """Every triangle that is printed, in its place."""
        return _surface(self.contents.parts)

    @cached_property
    def corners(self) -> Array:
        """Of those, and then of the negative parts' triangles, which face the other way."""
        if not self.contents.negatives:
            return self.mesh.corners
        cut = _surface(self.contents.negatives).corners[:, ::-1]
        return np.concatenate([self.mesh.corners, cut])

    @cached_property
    def solid(self) -> Any:
        """All its bodies as one; None if some are faulty, or they are too many to unite."""
        contents = self.contents
        if not self._is_sound or is_past_limits(contents, self._shapes):
            return None
        bodies = {mesh: solid_of(shape.sound).decompose() for mesh, shape in self._shapes.items()}

        def united(meshes: Sequence[PlacedMesh], item: int | None = None) -> Any:
            chosen = [placed for placed in meshes if item in (None, placed.item)]
            solids = [own.transform(one.matrix[:3]) for one in chosen for own in bodies[one.mesh]]
            return Manifold.batch_boolean([own for own in solids if own.volume() > 0], OpType.Add)

        cut = {placed.item for placed in contents.negatives}
        rests = [united(contents.parts, item) - united(contents.negatives, item) for item in cut]
        uncut = united([placed for placed in contents.parts if placed.item not in cut])
        return Manifold.batch_boolean([uncut, *rests], OpType.Add)

    @property
    def measures(self) -> Measures:
        x, y, z = (round(float(length), 3) for length in np.ptp(self.mesh.bounds, axis=0))
        if not self._is_sound:
            return Measures((x, y, z), None, None)
        parts = self.contents.parts
        bodies = sum(self._shapes[placed.mesh].bodies for placed in parts)
        if self.solid is not None:
            return Measures((x, y, z), round(self.solid.volume(), 3), bodies)
        meshes = (self._shapes[own.mesh].sound.transformed(own.matrix) for own in parts)
        volume = sum(mesh.volumes(np.zeros(len(mesh.faces))).sum() for mesh in meshes)
        return Measures((x, y, z), round(float(volume), 3), bodies)

    @cached_property
    def _shapes(self) -> dict[Mesh, Any]:
        return shapes_of(self.contents.parts + self.contents.negatives)

    @property
    def _is_sound(self) -> bool:
        return all(shape.is_whole for shape in self._shapes.values())


def _surface(meshes: Sequence[PlacedMesh]) -> Mesh:
    return Mesh.joined(
        [placed.mesh.only(slice(None)).transformed(placed.matrix) for placed in meshes]
    )


class _Surplus(NamedTuple):
    """What one version has, and the other lacks."""

    marks: Array  # the corners of its triangles
    volume: float | None


def _compared(
    change: Change, old: _Version, new: _Version, pictures: Path | None
) -> tuple[Change, bytes | None]:
    shifts = new.mesh.bounds - old.mesh.bounds
    shift = shifts.mean(axis=0)
    is_moved = np.abs(shift).max() > _ROUNDING and np.ptp(shifts, axis=0).max() <= _ROUNDING
    if is_moved and _surpluses(old, new, shift) is None:
        x, y, z = (round(float(length), 3) + 0.0 for length in shift)
        return replace(change, same_shape=True, moved=(x, y, z)), None
    surpluses = _surpluses(old, new, np.zeros(3))
    if surpluses is None:
        return replace(change, same_shape=True), None
    removed, added = surpluses
    change = replace(change, same_shape=False, added=added.volume, removed=removed.volume)
    if pictures is None:
        return change, None
    from .pictures import change_as_png

    return change, change_as_png(
        change, (old.mesh, removed.marks), (new.mesh, added.marks), pictures
    )


def _surpluses(old: _Version, new: _Version, shift: Array) -> tuple[_Surplus, _Surplus] | None:
    """What was removed and what was added, once `old` is shifted; None if the shape is the same."""
    before = old.corners + shift
    after = new.corners
    if before.shape == after.shape and np.abs(before - after).max() <= _ROUNDING / 2:
        return None
    if old.solid is None or new.solid is None:
        removed, added = _triangles_not_shared(before, after)
    else:
        solid = old.solid.translate(shift)
        removed, added = _beyond_rounding(solid - new.solid), _beyond_rounding(new.solid - solid)
    return (removed, added) if len(removed.marks) or len(added.marks) else None


def _beyond_rounding(solid: Any) -> _Surplus:
    """A difference of solids, less the films that lie between surfaces which are nearly one."""
    mesh = Body(solid).mesh
    beneath = mesh.corners.mean(axis=1) - _ROUNDING * mesh.normals
    is_deep = np.array(solid.winding_number(np.ascontiguousarray(beneath)), dtype=int) > 0
    is_deep &= mesh.areas > _ROUNDING**2
    return _Surplus(mesh.corners[is_deep], round(solid.volume(), 3) if is_deep.any() else 0.0)


def _triangles_not_shared(before: Array, after: Array) -> tuple[_Surplus, _Surplus]:
    """Whatever their order, and whichever corner each begins with."""
    faces = Mesh.welded(np.concatenate([before, after]).astype(np.float32)).faces
    from_lowest = (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3
    _, kinds = np.unique(np.take_along_axis(faces, from_lowest, 1), axis=0, return_inverse=True)
    old, new = np.split(kinds.ravel(), [len(before)])
    return _Surplus(before[~np.isin(old, new)], None), _Surplus(after[~np.isin(new, old)], None)
