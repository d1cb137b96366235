"""How a mesh's triangles hang together. The cost is one sort of its edges."""

from collections.abc import Iterator
from dataclasses import dataclass

import manifold3d
import numpy as np

from ..geometry.mesh import Array, Mesh
from .findings import Finding, found

FARTHEST = 1e9  # mm
_NO_HEIGHT = 1e-8  # mm: a triangle lower than this is a line


@dataclass(frozen=True)
class Topology:
    """What is wrong with a mesh, and what is left of it that is right."""

    findings: tuple[Finding, ...]
    sound: Mesh  # the shells that are closed and face outwards, with their cavities
    shell_of: Array  # for each triangle of `sound`
    is_cavity: Array  # for each triangle of `sound`
    bodies: int  # in `sound`
    is_whole: bool  # whether `sound` is all there is


def solid_of(mesh: Mesh) -> manifold3d.Manifold:
    """A closed mesh as manifold3d's solid."""
    vertices = np.ascontiguousarray(mesh.vertices)
    faces = np.ascontiguousarray(mesh.faces, dtype=np.uint64)
    return manifold3d.Manifold(manifold3d.Mesh64(vertices, faces))


def topology(mesh: Mesh) -> Topology:
    """Check a mesh as it is."""
    findings = list(_unusable(mesh))
    if not findings:
        findings += _degenerate(mesh)
        mesh = Mesh(mesh.vertices, mesh.faces[mesh.has_three_corners])
        findings += _unusable(mesh)
    if any(finding.severity == "error" for finding in findings):
        return Topology(
            tuple(findings), Mesh(mesh.vertices, mesh.faces[:0]), np.zeros(0), np.zeros(0), 0, False
        )
    edges = _Edges(mesh)
    if edges.may_have_duplicates:
        mesh, duplicates = _without_duplicates(mesh)
        findings += duplicates
        edges = _Edges(mesh)
    shell_of, is_sound = edges.shells()
    for rule, faulty in edges.faults().items():
        findings += found(rule, edges.middles(faulty[:1]), len(faulty))
        is_sound[shell_of[edges.face_at(faulty)]] = False
    volumes = _volumes(mesh, shell_of)
    flat = np.flatnonzero(is_sound & (np.abs(volumes) < 1e-9))
    findings += found(
        "no-geometry", _on_shell(mesh, shell_of, flat), len(flat), "a closed surface has no volume"
    )
    is_sound[flat] = False
    inverted = _inside_out(mesh, shell_of, is_sound, volumes)
    findings += found("inside-out", _on_shell(mesh, shell_of, inverted), len(inverted))
    is_sound[inverted] = False
    kept = is_sound[shell_of]
    sound = Mesh(mesh.vertices, mesh.faces[kept])
    bodies = int((is_sound & (volumes > 0)).sum())
    return Topology(
        tuple(findings),
        sound,
        shell_of[kept],
        (volumes < 0)[shell_of[kept]],
        bodies,
        bool(kept.all()),
    )


def _unusable(mesh: Mesh) -> Iterator[Finding]:
    if not len(mesh.faces):
        yield Finding("no-geometry")
    is_bad: Array = ~np.all(np.abs(mesh.vertices) < FARTHEST, axis=1)
    if is_bad.any():
        faces = mesh.faces[is_bad[mesh.faces].any(axis=1)]
        beside = mesh.vertices[faces[~is_bad[faces]][:1]]
        yield next(
            found("non-finite", beside, len(faces)), Finding("non-finite", max(len(faces), 1))
        )


def _degenerate(mesh: Mesh) -> Iterator[Finding]:
    areas = np.linalg.norm(mesh.area_vectors, axis=1)
    suspects = mesh.vertices[mesh.faces[areas <= _NO_HEIGHT * np.ptp(mesh.bounds, axis=0).sum()]]
    own = np.linalg.norm(
        np.cross(suspects[:, 1] - suspects[:, 0], suspects[:, 2] - suspects[:, 0]), axis=1
    )
    lines = suspects[own <= _NO_HEIGHT * np.linalg.norm(np.ptp(suspects, axis=1), axis=1)]
    return found("degenerate-triangles", lines.mean(axis=1))


def _without_duplicates(mesh: Mesh) -> tuple[Mesh, list[Finding]]:
    """A duplicate is reported as itself, not as the three bad edges that it causes."""
    from trimesh.grouping import unique_rows

    is_first = np.zeros(len(mesh.faces), dtype=bool)
    is_first[unique_rows(np.sort(mesh.faces, axis=1))[0]] = True
    places = mesh.vertices[mesh.faces[~is_first]].mean(axis=1)
    return Mesh(mesh.vertices, mesh.faces[is_first]), list(found("duplicate-triangles", places))


class _Edges:
    """The triangles' sides, sorted so that the sides of one edge are neighbours.

    trimesh's `is_watertight` and manifold3d's status say only yes or no. A finding needs the
    kind of fault, a count and a place.
    """

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        starts = mesh.faces.ravel()
        ends = np.roll(mesh.faces, -1, axis=1).ravel()
        keys = np.minimum(starts, ends).astype(np.int64) << 32 | np.maximum(starts, ends)
        self.sides = np.argsort(keys).astype(np.int32)
        keys = keys[self.sides]
        self.is_repeat = keys[1:] == keys[:-1]
        firsts = np.flatnonzero(np.concatenate([[True], ~self.is_repeat]))
        uses = np.diff(firsts, append=len(keys))
        self.single = firsts[uses == 1]
        self.paired = firsts[uses == 2]
        self.crowded = firsts[uses > 2]
        self.rises = (starts < ends)[self.sides]

    def face_at(self, positions: Array) -> Array:
        return self.sides[positions] // 3

    def middles(self, positions: Array) -> Array:
        face, corner = np.divmod(self.sides[positions], 3)
        vertices = self.mesh.vertices
        faces = self.mesh.faces
        return (vertices[faces[face, corner]] + vertices[faces[face, (corner + 1) % 3]]) / 2

    @property
    def may_have_duplicates(self) -> bool:
        sums = self.mesh.faces.sum(axis=1)
        back_to_back = sums[self.face_at(self.paired)] == sums[self.face_at(self.paired + 1)]
        return bool(len(self.crowded) or back_to_back.any())

    def faults(self) -> dict[str, Array]:
        return {
            "open-edges": self.single,
            "non-manifold-edges": self.crowded,
            "inconsistent-winding": self.paired[
                self.rises[self.paired] == self.rises[self.paired + 1]
            ],
        }

    def shells(self) -> tuple[Array, Array]:
        """Each triangle's shell, and a True for each shell."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        faces = self.sides // 3
        size = len(self.mesh.faces)
        links = (faces[:-1][self.is_repeat], faces[1:][self.is_repeat])
        graph = coo_array((np.ones(len(links[0]), dtype=bool), links), shape=(size, size))
        count, shell_of = connected_components(graph, directed=False)
        return shell_of, np.ones(count, dtype=bool)


def _volumes(mesh: Mesh, shell_of: Array) -> Array:
    """Signed, and from a point of each shell, so that a far-off small body keeps its sign."""
    anchors = np.zeros(shell_of.max() + 1, dtype=np.int64)
    anchors[shell_of] = mesh.faces[:, 0]
    arms = mesh.vertices[mesh.faces[:, 0]] - mesh.vertices[anchors[shell_of]]
    return np.bincount(shell_of, np.einsum("ij,ij->i", arms, mesh.area_vectors)) / 3


def _on_shell(mesh: Mesh, shell_of: Array, shells: Array) -> Array:
    return (
        mesh.vertices[mesh.faces[np.argmax(shell_of == shells[0]), :1]] if len(shells) else shells
    )


def _inside_out(mesh: Mesh, shell_of: Array, is_sound: Array, volumes: Array) -> Array:
    """A shell that faces inwards is a cavity if material lies just behind its largest triangle."""
    inward = np.flatnonzero(is_sound & (volumes < 0))
    if not len(inward) or not (volumes > 0).any():
        return inward
    order = np.lexsort((np.linalg.norm(mesh.area_vectors, axis=1), shell_of))
    probes = mesh.only(order[np.searchsorted(shell_of[order], inward, side="right") - 1])
    points = probes.corners.mean(axis=1) - 1e-4 * probes.normals
    is_cavity = np.array(solid_of(mesh.only(is_sound[shell_of])).winding_number(points)) > 0
    # The body round a cavity may itself be faulty, and is then reported instead.
    faulty = ~is_sound[shell_of]
    if faulty.any():
        low, high = mesh.only(faulty).bounds
        is_sound[inward[~is_cavity & ((low < points) & (points < high)).all(axis=1)]] = False
    return inward[~is_cavity & is_sound[inward]]
