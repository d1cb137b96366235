"""From a drawn piece to a mesh that has passed the validator's own checks, by way of the cache."""

import io
import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from ..errors import DesignError, TentilesError
from ..geometry.bed import Bed
from ..geometry.files.stl import binary_corners
from ..geometry.mesh import Array, Mesh
from ..pieces.batch import Sort
from ..pieces.drawn import Drawn
from ..pieces.models import kernel
from ..pieces.models.body import Body
from ..pieces.models.prisms import DECIMALS, joined_corners
from ..pieces.stack import BODY, Part, Stack
from ..validator.topology import topology
from ..workshop import Workshop
from .plate import MeshedPiece, Plate

Parts = dict[Part, Mesh]
_COUNTS = struct.Struct("<3q")


def meshed(
    sorts: Sequence[Sort], drawn: Mapping[str, Drawn], workshop: Workshop
) -> dict[str, MeshedPiece]:
    """Each sort by its name. The kernel models each body once, if the cache lacks it."""
    names = {sort.body: sort.name for sort in reversed(sorts)}
    bodies = {names[sort.body]: sort.body for sort in sorts}
    tasks = {name: (_Named(name), body) for name, body in bodies.items()}
    archives = workshop.each_in_kernel(_body_mesh, tasks, "Modelling")
    bare = {bodies[name]: _unpacked(archive) for name, archive in archives.items()}
    joins = {sort.name: (sort.name, drawn[sort.name], bare[sort.body]) for sort in sorts}
    archives = workshop.each(_piece_mesh, joins, "Marking and checking")
    return {
        sort.name: MeshedPiece(
            sort.name,
            _unpacked(archives[sort.name]),
            sort.stack,
            sort.look,
            drawn[sort.name],
            bare[sort.body],
        )
        for sort in sorts
    }


@dataclass(frozen=True)
class _Named:
    """A name for messages, which is no part of a task's key in the cache."""

    name: str = field(compare=False)


def _body_mesh(named: _Named, body: Body) -> bytes:
    with kernel_failure_named(named.name):
        stls = {part: kernel.triangles(solid) for part, solid in body.solids().items()}
    return _packed({part: _tidy(binary_corners(stl)) for part, stl in stls.items()})


def _piece_mesh(name: str, drawn: Drawn, bare: Parts) -> bytes:
    stack = drawn.body.stack
    parts = {}
    for part in stack.parts:
        if not (part in bare or drawn.prisms_of(part)):
            raise _refusal(name, "one of its colours shows nowhere")
        parts[part] = _tidy(joined_corners(bare.get(part), drawn.prisms_of(part)))
    _require_sound(name, parts, stack)
    return _packed(parts)


def _packed(parts: Parts) -> bytes:
    """Each part's slot and its two counts, then its vertices and its triangles."""
    chunks = []
    for part, mesh in parts.items():
        chunks.append(_COUNTS.pack(part.slot, len(mesh.vertices), len(mesh.faces)))
        chunks += [mesh.vertices.astype("<f8").tobytes(), mesh.faces.astype("<i4").tobytes()]
    return b"".join(chunks)


@lru_cache(maxsize=512)  # the page meets the same meshes at each edit, with all it knows of them
def _unpacked(archive: bytes) -> Parts:
    stream = io.BytesIO(archive)
    parts = {}
    while counts := stream.read(_COUNTS.size):
        slot, vertex_count, triangle_count = _COUNTS.unpack(counts)
        vertices = np.frombuffer(stream.read(3 * 8 * vertex_count), "<f8")
        triangles = np.frombuffer(stream.read(3 * 4 * triangle_count), "<i4")
        parts[Part(slot)] = Mesh(vertices.reshape(-1, 3).copy(), triangles.reshape(-1, 3).copy())
    return parts


@contextmanager
def kernel_failure_named(piece_name: str) -> Iterator[None]:
    """Turn the kernel's hundreds of exception types, which have no common base, into a refusal."""
    try:
        yield
    except TentilesError:
        raise
    except OSError as error:
        raise TentilesError(
            f"Cannot write a temporary file: {error.strerror}. Free some disk space."
        ) from None
    except Exception as error:
        raise DesignError(
            f"The CAD kernel could not model the {piece_name} ({type(error).__name__}), so nothing "
            "was written. A slightly different size, corner radius or chamfer avoids this; "
            "please report the design."
        ) from error


def _tidy(corners: Array) -> Mesh:
    """Triangles welded on the files' grid, in the same order on every run."""
    mesh = Mesh.welded(corners.astype(np.float64).round(DECIMALS))
    triangles = mesh.faces[mesh.has_three_corners]
    from_lowest_index = (triangles.argmin(axis=1)[:, None] + np.arange(3)) % 3
    triangles = np.take_along_axis(triangles, from_lowest_index, axis=1)
    return Mesh(mesh.vertices, triangles[np.lexsort(triangles.T[::-1])])


def _refusal(name: str, fault: str) -> DesignError:
    return DesignError(
        f"The {name} did not pass its check ({fault}), so nothing was written. "
        "A slightly different size, mark size or font avoids this; please report the design."
    )


def _require_sound(name: str, parts: Parts, stack: Stack) -> None:
    """Refuse a piece unless it is closed, consistently wound, one body, and of its height."""
    for part, mesh in parts.items():
        shape = topology(mesh)
        for finding in shape.findings:
            if finding.severity == "error":
                raise _refusal(name, finding.rule)
        if shape.is_cavity.any() or (shape.bodies != 1 and part == BODY):
            raise _refusal(name, "it is not one body")
    low = min(mesh.bounds[0, 2] for mesh in parts.values())
    high = max(mesh.bounds[1, 2] for mesh in parts.values())
    is_cut_short = stack.second_colour_layer and abs(high - stack.model_height) > 1e-3
    if low != 0 or is_cut_short:
        raise _refusal(name, f"it reaches from z = {low:g} to {high:g}")


def require_on_bed(plate: Plate, bed: Bed) -> None:
    """Refuse a plate unless every piece fits where it stands."""
    for placement in plate.placements:
        misfit = bed.misfit(placement.footprint, placement.piece.height)
        if misfit:
            raise _refusal(f"plate {plate.name}", f"a piece {misfit.value}")
