"""The checks that stand between a model and a file. The mesh checks are the validator's own."""

from ..errors import DesignError
from ..geometry.bed import Bed
from ..pieces.stack import MARKS
from ..validator.topology import topology
from .plate import MeshedPiece, Plate


def _refusal(name: str, fault: str) -> DesignError:
    return DesignError(
        f"The {name} did not pass its check ({fault}), so nothing was written. "
        "A slightly different size, mark size or font avoids this; please report the design."
    )


def require_sound(piece: MeshedPiece) -> None:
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
