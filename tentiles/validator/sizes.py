"""Objects in which a slicer finds nothing to print, or nothing to begin with.

The limits are where PrusaSlicer gives up with its default settings.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ..geometry.files.contents import PlacedMesh
from ..geometry.mesh import Array, Mesh, box_round
from .findings import Finding, figures, found
from .narrows import level_cuts
from .topology import Topology

_FIRST_CUT = 0.175  # mm: the middle of the first layer
_THINNEST = 0.11  # mm: no line is laid in a wall below this
_SHORTEST_OUTLINE = 1.5  # mm: nor in a first layer with less
_SMALLEST = 1.0  # mm: what is less in every direction comes out as a dot, if at all
_LARGEST_MEANT = {"inches": 15.0, "metres": 1.0}  # in that unit; the likelier last
_MILLIMETRES = {"inches": 25.4, "metres": 1000.0}


def unsliceable(
    parts: Sequence[tuple[PlacedMesh, Topology]], *, is_loose: bool
) -> Iterator[Finding]:
    """For the meshes of one object, all of them sound. A project may hold one up with supports."""
    meshes = [shape.sound.transformed(placed.matrix) for placed, shape in parts]
    low, high = box_round(np.concatenate([_box_of(mesh) for mesh in meshes]))
    size = high - low
    shells = (shape.shell_of for _, shape in parts)
    if size[2] <= _FIRST_CUT:
        yield _too_small(size, "which is lower than a first layer")
    elif size.max() < _SMALLEST:
        yield _too_small(size, "which a nozzle cannot shape")
    elif max(map(_thickness, meshes, shells)) < _THINNEST:
        yield _too_small(size, "and is too thin all over for a line of plastic")
    elif is_loose:
        yield from _on_a_point(meshes, low[2] + _FIRST_CUT)


def _box_of(mesh: Mesh) -> Array:
    """Round its triangles, since it may have vertices that none uses."""
    is_used = np.zeros(len(mesh.vertices), dtype=bool)
    is_used[mesh.faces] = True
    return box_round(mesh.vertices.compress(is_used, axis=0))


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
    if sum(own.lengths.sum() for own in cuts) < _SHORTEST_OUTLINE:
        tips = np.concatenate(
            [mesh.corners[own.triangle] for mesh, own in zip(meshes, cuts, strict=True)]
        )
        points = tips.reshape(-1, 3)
        yield from found("no-first-layer", points[[points[:, 2].argmin()]], marks=tips)
