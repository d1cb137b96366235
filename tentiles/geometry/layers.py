"""The layer arithmetic. Nothing else multiplies by a layer height."""

import math
from dataclasses import dataclass

# Slicers cut each layer at its middle. With a 0.275 first layer and 0.15 layers those planes fall
# exactly on the flat tops, and the marks vanish. Lifting the tops this far breaks the tie.
_LIFT = 0.002
_SLACK = 1e-4
USUAL_NOZZLE = 0.4
LONGEST_BRIDGE = 15.0  # mm that a layer spans with nothing under it


@dataclass(frozen=True)
class Layers:
    """The heights at which a printer lays its layers. They count from 1."""

    first: float
    height: float

    def count_for(self, thickness: float) -> int:
        """How many come nearest to a thickness; at least two."""
        above_first = math.floor((thickness - self.first) / self.height + 0.5)
        return 1 + max(1, above_first)

    def top_of(self, layer: int) -> float:
        """The height at which a layer ends."""
        return round(self.first + (layer - 1) * self.height, 4)

    def bottom_of(self, layer: int) -> float:
        """The height at which a layer begins."""
        return 0.0 if layer == 1 else self.top_of(layer - 1)

    def middle_of(self, layer: int) -> float:
        """The height at which a slicer cuts a layer."""
        return self.top_of(layer) - (self.first if layer == 1 else self.height) / 2

    def model_top_of(self, layer: int) -> float:
        """The height at which a layer ends in a model."""
        return round(self.top_of(layer) + _LIFT, 4)

    def model_bottom_of(self, layer: int) -> float:
        """The height at which a layer begins in a model."""
        return 0.0 if layer == 1 else self.model_top_of(layer - 1)

    def model_height_near(self, thickness: float) -> float:
        """That of the whole layers which come nearest to a thickness."""
        return self.model_top_of(self.count_for(thickness))

    def plane_in(self, layer: int) -> float:
        """Half a layer above where this one begins in a model.

        The first layer to end at or above this is the first to be cut there, whatever first layer
        the user's preset has.
        """
        return round(self.model_bottom_of(layer) + self.height / 2, 4)

    def first_ending_above(self, z: float) -> int:
        """The first layer whose top is at or above `z`."""
        return 1 + max(0, math.ceil((z - _SLACK - self.first) / self.height))

    def first_cut_above(self, z: float) -> int:
        """The first layer whose slicing plane is above `z`."""
        if z < self.first / 2:
            return 1
        return max(2, self.first_ending_above(z + self.height / 2))

    def nearest(self, z: float) -> int:
        """The layer whose top is nearest to `z`."""
        return self.first_ending_above(z - self.height / 2)


def layers_in(thickness: float, height: float) -> int:
    """The fewest layers of a height that are at least this thick."""
    return math.ceil((thickness - _SLACK) / height)
