"""From a model to a piece that has passed the validator's own checks, by way of the cache."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..errors import DesignError, TentilesError
from ..geometry.bed import Bed
from ..geometry.files.stl import binary_corners
from ..geometry.mesh import Mesh
from ..pieces.models import kernel
from ..pieces.models.kernel import Model
from ..pieces.piece import Piece
from ..pieces.stack import MARKS, Stack
from ..validator.topology import topology
from ..workshop import Workshop
from .plate import MeshedPiece, Plate


def meshed(
    pieces: Mapping[str, Piece], models: Mapping[str, Model], workshop: Workshop
) -> dict[str, MeshedPiece]:
    """Each piece, by its name. The kernel is loaded only if the cache lacks one."""
    tasks = {name: (name, models[name], piece.stack) for name, piece in pieces.items()}
    archives = workshop.each(_mesh, tasks, "Modelling and checking")
    return {name: _unpacked(pieces[name], archive) for name, archive in archives.items()}


def _mesh(name: str, model: Model, stack: Stack) -> bytes:
    """A NumPy archive of the parts."""
    with kernel_failure_named(name):
        parts = {part: _tidy(kernel.triangles(solid)) for part, solid in model.solids().items()}
    _require_sound(MeshedPiece(name, parts, stack))
    arrays: dict[str, Any] = {}
    for part, mesh in parts.items():
        arrays[f"{part.name} vertices"] = mesh.vertices
        arrays[f"{part.name} faces"] = mesh.faces
    stream = io.BytesIO()
    np.savez(stream, **arrays)
    return stream.getvalue()


def _unpacked(piece: Piece, archive: bytes) -> MeshedPiece:
    arrays = np.load(io.BytesIO(archive))
    parts = {
        part: Mesh(arrays[f"{part.name} vertices"], arrays[f"{part.name} faces"])
        for part in piece.stack.parts
    }
    return MeshedPiece(piece.name, parts, piece.stack, piece.look)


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


def _tidy(stl: bytes) -> Mesh:
    """Welded on a grid that 3MF text and STL floats both keep, in the same order on every run."""
    mesh = Mesh.welded(binary_corners(stl).astype(np.float64).round(4))
    triangles = mesh.faces[mesh.has_three_corners]
    from_lowest_index = (triangles.argmin(axis=1)[:, None] + np.arange(3)) % 3
    triangles = np.take_along_axis(triangles, from_lowest_index, axis=1)
    return Mesh(mesh.vertices, triangles[np.lexsort(triangles.T[::-1])])


def _refusal(name: str, fault: str) -> DesignError:
    return DesignError(
        f"The {name} did not pass its check ({fault}), so nothing was written. "
        "A slightly different size, mark size or font avoids this; please report the design."
    )


def _require_sound(piece: MeshedPiece) -> None:
    """Closed, consistently wound, one body, and from z = 0 to the planned height."""
    for part, mesh in piece.parts.items():
        shape = topology(mesh)
        for finding in shape.findings:
            if finding.severity == "error":
                raise _refusal(piece.name, finding.rule)
        may_be_several = part == MARKS
        if shape.is_cavity.any() or (shape.bodies != 1 and not may_be_several):
            raise _refusal(piece.name, "it is not one body")
    low, high = piece.whole.bounds[:, 2]
    is_cut_short = piece.stack.second_colour_layer and abs(high - piece.stack.model_height) > 1e-3
    if low != 0 or is_cut_short:
        raise _refusal(piece.name, f"it reaches from z = {low:g} to {high:g}")


def require_on_bed(plate: Plate, bed: Bed) -> None:
    """Every piece fits where it stands."""
    for placement in plate.placements:
        misfit = bed.misfit(placement.footprint, placement.piece.height)
        if misfit:
            raise _refusal(f"plate {plate.name}", f"a piece {misfit.value}")
