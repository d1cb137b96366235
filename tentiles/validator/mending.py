"""Faults that look like others, reported as themselves and then put right in memory.

Unwelded vertices and stray triangles look like holes, and a repeated triangle like three bad edges.
No file changes.
"""

from dataclasses import replace

import numpy as np

from ..geometry.mesh import Array, Mesh
from .edges import Edges
from .findings import Finding, found
from .neighbours import TooManyPairs, linked_groups, overlapping_pairs

WELD_REACH = 1e-4  # mm
_NEIGHBOURS_PER_VERTEX = 20
_FLAT = 0.1  # mm from a plane: a stray patch is flatter, so that it encloses nothing
_MOST_STRAY = 0.1  # of the closed surface's area; more may be a body that has come apart


def weld(edges: Edges, reach: float) -> tuple[Edges, list[Finding]]:
    """Join the vertices of open edges that lie within `reach`, if that closes any."""
    if not len(edges.open):
        return edges, []
    mesh = edges.mesh
    loose = np.unique(edges.ends(edges.open))
    renumbered = np.arange(len(mesh.vertices))
    renumbered[loose] = loose[first_within_reach(mesh.vertices[loose], reach)]
    joined = Mesh(mesh.vertices, renumbered[mesh.faces])
    kept = np.flatnonzero(joined.has_three_corners)
    if not len(kept) or np.array_equal(renumbered[loose], loose):
        return edges, []
    welded = Edges(Mesh(mesh.vertices, joined.faces[kept]))
    if len(welded.open) >= len(edges.open):
        return edges, []
    face, corner = np.divmod(welded.sides[welded.open], 3)
    is_still_open = np.isin(edges.sides[edges.open], 3 * kept[face] + corner)
    return welded, list(edges.found("unwelded-vertices", edges.open[~is_still_open], harmless=True))


def first_within_reach(points: Array, reach: float) -> Array:
    """For each point, the one that it is joined to."""
    first, same_as = _distinct_rows(points)
    distinct = points[first]
    links = [np.zeros((0, 2), dtype=np.int64)]
    budget = 1_000_000 + _NEIGHBOURS_PER_VERTEX * len(distinct)
    try:
        for pairs in overlapping_pairs(distinct - reach, distinct + reach):
            budget -= len(pairs)
            if budget < 0:
                raise TooManyPairs
            gaps = np.linalg.norm(distinct[pairs[:, 0]] - distinct[pairs[:, 1]], axis=1)
            links.append(pairs[gaps <= reach])
    except TooManyPairs:  # a cloud of points this dense is no seam, so its edges stay open
        return first[same_as]
    return first[linked_groups(len(distinct), *np.concatenate(links).T)][same_as]


def _distinct_rows(rows: Array) -> tuple[Array, Array]:
    """Where each different row first stands, and for every row which of those it equals."""
    order = np.lexsort(rows.T)
    is_new = np.ones(len(rows), dtype=bool)
    is_new[1:] = (rows[order[1:]] != rows[order[:-1]]).any(axis=1)
    same_as = np.empty(len(rows), dtype=np.int64)
    same_as[order] = np.cumsum(is_new) - 1
    return order[is_new], same_as


def drop_strays(edges: Edges) -> tuple[Edges, list[Finding]]:
    """Leave out flat scraps of surface, if all that is open is such and the rest is closed."""
    if not len(edges.open):
        return edges, []
    mesh = edges.mesh
    patch_of = edges.patches()
    is_stray = np.isin(patch_of, patch_of[edges.face_at(edges.open)])
    if not mesh.areas[is_stray].sum() < _MOST_STRAY * mesh.areas[~is_stray].sum():
        return edges, []
    strays = mesh.where(is_stray)
    patches, patch_of = np.unique(patch_of[is_stray], return_inverse=True)
    if _height_off_planes(strays, patch_of) > _FLAT:
        return edges, []
    rest = Edges(mesh.where(~is_stray))
    if len(rest.open):
        return edges, []
    marks = strays.corners
    places = marks.mean(axis=1)
    return rest, list(found("stray-triangles", places, len(patches), marks=marks, harmless=True))


def _height_off_planes(mesh: Mesh, patch_of: Array) -> float:
    """How far any corner is from the plane of its patch's largest triangle."""
    largest = mesh.largest_triangles(patch_of)[patch_of]
    corners = mesh.corners
    heights = np.einsum("ijk,ik->ij", corners - corners[largest, :1], mesh.normals[largest])
    return float(np.abs(heights).max())


def rewind(edges: Edges, findings: list[Finding]) -> tuple[Edges, list[Finding]]:
    """Turn flipped triangles round, which makes the finding about them harmless.

    Not in a shell that may lie in or round another: a slicer may then turn the rest of the shell
    instead, and fill a cavity.
    """
    if not len(edges.miswound) or len(edges.open):
        return edges, findings
    mesh = edges.mesh
    patch_of = edges.patches()
    is_faulty = np.isin(patch_of, patch_of[edges.face_at(edges.miswound)])
    if _is_near_another_patch(mesh, patch_of, is_faulty):
        return edges, findings
    alike = _turned(mesh, _faces_against_first(edges))
    rewound = Edges(_turned(alike, is_faulty & (alike.volumes(patch_of) < 0)[patch_of]))
    if rewound.leaks:
        return edges, findings
    return rewound, [
        replace(own, harmless=True) if own.rule == "inconsistent-winding" else own
        for own in findings
    ]


def _turned(mesh: Mesh, is_turned: Array) -> Mesh:
    return Mesh(mesh.vertices, np.where(is_turned[:, None], mesh.faces[:, ::-1], mesh.faces))


def _faces_against_first(edges: Edges) -> Array:
    """For each triangle, whether it faces the other way than the first of its patch.

    The two sides of triangle n are 2n and 2n + 1, and a miswound edge joins a front to a back.
    """
    one, other = (2 * faces.astype(np.int64) for faces in edges.pairs)
    other += np.isin(edges.paired, edges.miswound)
    links = np.concatenate([one, one ^ 1]), np.concatenate([other, other ^ 1])
    return linked_groups(2 * len(edges.mesh.faces), *links)[::2] % 2 == 1


def _is_near_another_patch(mesh: Mesh, patch_of: Array, is_asked: Array) -> bool:
    """Whether the box of a patch that is asked about overlaps that of any other."""
    patches, patch_of = np.unique(patch_of, return_inverse=True)
    corners = mesh.corners
    lows = np.full((len(patches), 3), np.inf)
    highs = -lows
    np.minimum.at(lows, patch_of, corners.min(axis=1))
    np.maximum.at(highs, patch_of, corners.max(axis=1))
    try:
        return any(is_asked[patches[pairs]].any() for pairs in overlapping_pairs(lows, highs))
    except TooManyPairs:
        return True


def drop_duplicates(edges: Edges) -> tuple[Edges, list[Finding]]:
    """Also gives the findings about edges: those that the duplicates do not explain.

    Which copies are spare is not plain: two that face each other may be a wall between touching
    bodies, or one may be the surface. So each choice is tried, and the most nearly closed is kept.
    """
    mesh = edges.mesh
    sums = mesh.faces[:, 0] + mesh.faces[:, 1] + mesh.faces[:, 2]
    back_to_back = sums.take(edges.pairs[0]) == sums.take(edges.pairs[1])
    if not len(edges.crowded) and not back_to_back.any():
        return edges, list(edges.findings())
    first, same_as = _distinct_rows(np.sort(mesh.faces, axis=1))
    if len(first) == len(mesh.faces):
        return edges, list(edges.findings())
    repeats = np.delete(mesh.faces, first, axis=0)
    corners = mesh.vertices[repeats]
    [duplicates] = found("duplicate-triangles", corners.mean(axis=1), marks=corners)
    tried = (Edges(Mesh(mesh.vertices, faces)) for faces in _choices(mesh.faces, first, same_as))
    best = min(tried, key=lambda choice: choice.leaks)
    # A surface that was closed as it stood has bodies that touch, whatever is dropped.
    told = best if edges.leaks else edges
    return best, [replace(duplicates, harmless=not best.leaks), *told.findings(edges)]


def _choices(faces: Array, first: Array, same_as: Array) -> list[Array]:
    """The triangles with their copies dropped in four ways, the tidiest first."""
    rises = (faces < np.roll(faces, -1, axis=1)).sum(axis=1)
    turns = np.where(rises == rises[first][same_as], 1, -1)  # 1 if it faces as the first copy does
    surplus = np.bincount(same_as, turns).astype(np.int64)
    in_order = np.argsort(first)
    surplus = surplus[in_order]
    single = faces[first[in_order]]
    turned = single[:, ::-1]
    as_most_face = np.where((surplus < 0)[:, None], turned, single)
    return [
        as_most_face[surplus != 0],
        as_most_face,
        np.where((surplus <= 0)[:, None], turned, single),
        np.repeat(as_most_face, np.abs(surplus), axis=0),  # never opens what was closed
    ]
