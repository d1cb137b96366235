"""Objects in which a slicer finds nothing to print, or nothing to begin with.

The limits are where PrusaSlicer gives up with its default settings.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..geometry.files.contents import Contents, PlacedMesh
from ..geometry.mesh import Array, Mesh, box_round
from .findings import Finding, figures, found, moved
from .narrows import level_cuts
from .seams import lost_outlines
from .topology import Topology

_FIRST_CUT = 0.175  # mm: the middle of the first layer
_THINNEST = 0.11  # mm: no line is laid in a wall below this
_SHORTEST_OUTLINE = 1.5  # mm: nor in a first layer with less
_SMALLEST = 1.0  # mm: what is less in every direction comes out as a dot, if at all
_LARGEST_MEANT = {"inches": 15.0, "metres": 1.0}  # in that unit; the likelier last
_MILLIMETRES = {"inches": 25.4, "metres": 1000.0}
_PADDED = "PrusaSlicer passes over its transform, which begins or ends with a space"
_Parts = Sequence[tuple[PlacedMesh, Topology]]


def unsliceable(parts: _Parts, contents: Contents) -> Iterator[Finding]:
    """For the meshes of one object, all of them sound, placed as PrusaSlicer places them."""
    first, _ = parts[0]
    for finding in _faults(parts, contents):
        if first.matrix_in_slicer is None:
            yield finding
        else:
            explained = replace(finding, detail=f"{finding.message} {_PADDED}")
            yield moved(explained, first.matrix @ np.linalg.inv(first.matrix_in_slicer))


def _faults(parts: _Parts, contents: Contents) -> Iterator[Finding]:
    meshes = [_in_slicer(shape.sound, placed) for placed, shape in parts]
    low, high = box_round(np.concatenate([mesh.without_spare_vertices().bounds for mesh in meshes]))
    size = high - low
    first_cut = low[2] + _FIRST_CUT
    shells = (shape.shell_of for _, shape in parts)
    if size[2] <= _FIRST_CUT:
        yield _too_small(size, "which is lower than a first layer")
    elif size.max() < _SMALLEST:
        yield _too_small(size, "which a nozzle cannot shape")
    elif max(map(_thickness, meshes, shells)) < _THINNEST:
        yield _too_small(size, "and is too thin all over for a line of plastic")
    else:
        if not contents.is_project:  # which may hold an object up with supports
            yield from _on_a_point(meshes, first_cut)
        if any(_has_seams(placed, shape, contents) for placed, shape in parts):
            loaded = [_in_slicer(placed.unjoined or placed.mesh, placed) for placed, _ in parts]
            yield from lost_outlines(loaded, first_cut)


def _in_slicer(mesh: Mesh, placed: PlacedMesh) -> Mesh:
    matrix = placed.matrix if placed.matrix_in_slicer is None else placed.matrix_in_slicer
    return mesh.transformed(matrix)


def _has_seams(placed: PlacedMesh, shape: Topology, contents: Contents) -> bool:
    """Whether the slicer is left with vertices that lie together and are not joined."""
    is_unwelded = any(finding.rule == "unwelded-vertices" for finding in shape.findings)
    return placed.unjoined is not None or (is_unwelded and not contents.is_welded_by_slicer)


def _thickness(mesh: Mesh, shell_of: Array) -> float:
    """The mean thickness of its stoutest shell."""
    areas = np.maximum(np.bincount(shell_of, mesh.areas), 1e-30)
    return float((2 * mesh.volumes(shell_of) / areas).max())


def _too_small(size: Array, why: str) -> Finding:
    detail = f"it measures {figures(size, ' x ', 3)} mm, {why}"
    units = [unit for unit, largest in _LARGEST_MEANT.items() if size.max() < largest]
    if units:
        meant = figures(size * _MILLIMETRES[units[-1]], " x ", 4)
        detail += f". If it was saved in {units[-1]}, it should be {meant} mm"
    return Finding("too-small", detail=detail)


def _on_a_point(meshes: Sequence[Mesh], height: float) -> Iterator[Finding]:
    cuts = [level_cuts(mesh, np.array([height])) for mesh in meshes]
    if sum(cut.lengths.sum() for cut in cuts) < _SHORTEST_OUTLINE:
        tips = np.concatenate(
            [mesh.corners[cut.triangle] for mesh, cut in zip(meshes, cuts, strict=True)]
        )
        points = tips.reshape(-1, 3)
        yield from found("no-first-layer", points[[points[:, 2].argmin()]], marks=tips)
