"""The checks that stand between a model and a file. They are the validator's own."""

import numpy as np

from ..errors import DesignError
from ..printers.printer import Printer
from ..validator.on_bed import off_bed
from ..validator.topology import topology
from .plate import Piece, Plate


def _refusal(name: str, fault: str) -> DesignError:
    return DesignError(
        f"The {name} did not pass its check ({fault}), so nothing was written. "
        "A slightly different size, mark size or font avoids this; please report the design."
    )


def require_sound(piece: Piece) -> None:
    """Closed, consistently wound, one body, and from z = 0 to the planned height."""
    for number, part in enumerate(piece.parts):
        shape = topology(part)
        for finding in shape.findings:
            if finding.severity == "error":
                raise _refusal(piece.name, finding.rule)
        if shape.is_cavity.any() or (number == 0 and shape.bodies != 1):
            raise _refusal(piece.name, "it is not one body")
    low, high = piece.whole.bounds[:, 2]
    if low != 0 or (piece.layers.marks and abs(high - piece.layers.model_total) > 1e-3):
        raise _refusal(piece.name, f"it reaches from z = {low:g} to {high:g}")


def require_on_bed(plate: Plate, printer: Printer) -> None:
    boxes = [piece.whole.bounds + np.array([x, y, 0]) for piece, x, y in plate.placements]
    for finding in off_bed(boxes, printer.bed):
        raise _refusal(f"plate {plate.name}", finding.rule)
    for piece, x, y in plate.placements:
        if any(
            map(
                piece.footprint.moved(x, y).overlaps, printer.bed.excluded + printer.bed.purge_lines
            )
        ):
            raise _refusal(f"plate {plate.name}", "excluded-area")
