"""What a mesh's triangles enclose: its shells, and which of them are bodies and cavities."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import manifold3d
import numpy as np

from ..geometry.mesh import Array, Mesh
from .edges import Edges
from .findings import Finding, found
from .mending import WELD_REACH, drop_duplicates, drop_strays, rewind, weld

FARTHEST = 1e9  # mm
_NO_HEIGHT = 1e-8  # mm: a triangle lower than this is a line
_NO_VOLUME = 1e-9  # mm³
_PROBE = 1e-4  # mm from a surface, to see what lies there
_FLAT = "a closed surface has no volume"
_REVERSED = "the whole mesh faces inwards"


@dataclass(frozen=True)
class Topology:
    """What is wrong with a mesh, and what is left of it that is right."""

    findings: tuple[Finding, ...]
    sound: Mesh  # the shells that are closed and face outwards, with their cavities
    shell_of: Array  # for each triangle of `sound`
    is_cavity: Array  # for each triangle of `sound`
    bodies: int  # in `sound`
    is_whole: bool  # whether `sound` is all that would be printed


def solid_of(mesh: Mesh) -> manifold3d.Manifold:
    """A closed mesh as manifold3d's solid."""
    vertices = np.ascontiguousarray(mesh.vertices)
    faces = np.ascontiguousarray(mesh.faces, dtype=np.uint64)
    return manifold3d.Manifold(manifold3d.Mesh64(vertices, faces))


def topology(mesh: Mesh, weld_reach: float = WELD_REACH) -> Topology:
    """Check a mesh. A fault that slicers put right is reported, and is not in `sound`."""
    findings = list(_unusable(mesh))
    if findings:
        return _nothing_sound(findings)
    findings += _degenerate(mesh)
    mesh = mesh.where(mesh.has_three_corners)
    if not len(mesh.faces):
        return _nothing_sound([*findings, Finding("no-geometry")])
    edges, unwelded = weld(Edges(mesh), weld_reach)
    edges, strays = drop_strays(edges)
    edges, at_edges = rewind(*drop_duplicates(edges))
    findings += unwelded + strays + at_edges
    if not len(edges.mesh.faces):
        return _nothing_sound([*findings, Finding("no-geometry", detail=_FLAT)])
    return _Shells(edges).judged(findings)


def _nothing_sound(findings: list[Finding]) -> Topology:
    empty = Mesh(np.zeros((0, 3)), np.zeros((0, 3), dtype=np.int64))
    return Topology(
        tuple(findings), empty, np.zeros(0, dtype=int), np.zeros(0, dtype=bool), 0, is_whole=False
    )


def _unusable(mesh: Mesh) -> Iterator[Finding]:
    if not len(mesh.faces):
        yield Finding("no-geometry")
    is_near = np.abs(mesh.vertices) < FARTHEST
    if not is_near.all():
        is_bad: Array = ~np.all(is_near, axis=1)
        faces = mesh.faces[is_bad[mesh.faces].any(axis=1)]
        beside = mesh.vertices[faces[~is_bad[faces]][:1]]
        nowhere = Finding("non-finite", max(len(faces), 1))
        yield next(found("non-finite", beside, len(faces)), nowhere)


def _degenerate(mesh: Mesh) -> Iterator[Finding]:
    areas = mesh.areas
    is_suspect = areas <= _NO_HEIGHT * np.ptp(mesh.bounds, axis=0).sum()
    if not is_suspect.any():
        return iter(())
    suspects = mesh.where(is_suspect).corners
    lengths = np.linalg.norm(np.ptp(suspects, axis=1), axis=1)
    lines = suspects[2 * areas[is_suspect] <= _NO_HEIGHT * lengths]
    return found("degenerate-triangles", lines.mean(axis=1), marks=lines)


class _Shells:
    """The connected surfaces of a mesh. An array without "of" in its name has a row for each."""

    def __init__(self, edges: Edges) -> None:
        self.patch_of = edges.patches()
        self.shell_of = edges.shells(self.patch_of)
        self.has_contact = bool(len(edges.crowded))
        self.mesh = _apart(edges.mesh, self.shell_of) if self.has_contact else edges.mesh
        self.volumes = self.mesh.volumes(self.shell_of)
        self.is_closed = np.ones(len(self.volumes), dtype=bool)
        self.is_closed[self.shell_of[edges.leaking_faces()]] = False
        self.is_flat = self.is_closed & (np.abs(self.volumes) < _NO_VOLUME)
        self.is_solid = self.is_closed & ~self.is_flat

    def judged(self, findings: list[Finding]) -> Topology:
        is_inverted = self._inverted()
        if is_inverted.any() and self._turns_right():
            whole = self._found("inside-out", is_inverted, _REVERSED)
            findings += [replace(finding, harmless=True) for finding in whole]
            is_inverted[:] = False
        is_hidden = self._in_a_leaking_shell(is_inverted)
        findings += self._found("inside-out", is_inverted & ~is_hidden)
        is_sound = self.is_solid & ~is_inverted
        bodies = int((is_sound & (self.volumes > 0)).sum())
        flat = self._found("no-geometry", self.is_flat, _FLAT)
        findings += [replace(finding, harmless=bodies > 0) for finding in flat]
        kept = is_sound.take(self.shell_of)
        return Topology(
            findings=tuple(findings),
            sound=self.mesh.where(kept),
            shell_of=self.shell_of[kept],
            is_cavity=(self.volumes < 0).take(self.shell_of[kept]),
            bodies=bodies,
            is_whole=bodies > 0 and bool((is_sound | self.is_flat).all()),
        )

    def _found(self, rule: str, is_faulty: Array, detail: str = "") -> Iterator[Finding]:
        if not is_faulty.any():
            return iter(())
        corners = self.mesh.where(is_faulty.take(self.shell_of)).corners
        return found(rule, corners[:1, 0], int(is_faulty.sum()), detail, marks=corners)

    def _turns_right(self) -> bool:
        """Turn the whole mesh over, as slicers do with a negative volume, if that mends it."""
        if not self.is_closed.all() or self.volumes.sum() >= 0:
            return False
        self._turn_over()
        if self._inverted().any():
            self._turn_over()
            return False
        return True

    def _turn_over(self) -> None:
        self.mesh = Mesh(self.mesh.vertices, self.mesh.faces[:, ::-1])
        self.volumes = -self.volumes

    def _inverted(self) -> Array:
        """Which shells enclose less than nothing. One that faces inwards may also be a cavity."""
        faces_in = self.is_solid & (self.volumes < 0)
        if not (self.is_solid & ~faces_in).any() or not (faces_in.any() or self.has_contact):
            return faces_in
        solid = solid_of(self.mesh.only(self.is_solid[self.shell_of]))
        probes = self.mesh.largest_triangles(self.patch_of)
        probes = probes[self.is_solid[self.shell_of[probes]]]
        triangles = Mesh(self.mesh.vertices, self.mesh.faces[probes])
        in_front = triangles.corners.mean(axis=1) + _PROBE * triangles.normals
        is_negative = np.array(solid.winding_number(in_front)) < 0
        is_inverted = np.zeros(len(faces_in), dtype=bool)
        is_inverted[self.shell_of[probes[is_negative]]] = True
        # A shell that faces outwards, with one that faces inwards round it, is not at fault.
        is_joined = np.bincount(self.shell_of[probes], minlength=len(faces_in)) > 1
        return is_inverted & (faces_in | is_joined)

    def _in_a_leaking_shell(self, is_inverted: Array) -> Array:
        """The body round a cavity may itself be faulty, and is then reported instead."""
        is_within = np.zeros(len(is_inverted), dtype=bool)
        if is_inverted.any() and not self.is_closed.all():
            low, high = self.mesh.only(~self.is_closed[self.shell_of]).bounds
            points = self.mesh.vertices[self.mesh.faces[:, 0]]
            is_outside = ((points <= low) | (high <= points)).any(axis=1)
            is_within = np.bincount(self.shell_of, is_outside) == 0
        return is_within


def _apart(mesh: Mesh, shell_of: Array) -> Mesh:
    """With vertices of its own for each shell, so that bodies that touch stay two."""
    count = len(mesh.vertices)
    keys = shell_of[:, None].astype(np.int64) * count + mesh.faces
    used, renumbered = np.unique(keys, return_inverse=True)
    return Mesh(mesh.vertices[used % count], renumbered.reshape(-1, 3))
