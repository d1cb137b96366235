"""The layer arithmetic. Nothing else multiplies by a layer height."""

import math
from dataclasses import dataclass, replace

# Slicers cut each layer at its middle. With a 0.275 first layer and 0.15 layers those planes fall
# exactly on the flat tops, and the marks vanish. Lifting the tops this far breaks the tie.
_LIFT = 0.002
_SLACK = 1e-4
LONGEST_BRIDGE = 15.0  # mm that a layer spans with nothing under it


@dataclass(frozen=True)
class Layers:
    """A body of whole layers, and `marks` layers with a second colour. Layers count from 1.

    The marks are the last layers, or the first ones if the piece is printed face down.
    """

    first: float
    height: float
    body: int
    marks: int = 0
    is_face_down: bool = False

    @classmethod
    def fit(cls, thickness: float, first: float, height: float, marks: int = 0) -> "Layers":
        """The stack whose body is nearest to `thickness`."""
        above_first = math.floor((thickness - first) / height + 0.5)
        return cls(first, height, 1 + max(1, above_first), marks)

    @property
    def unmarked(self) -> "Layers":
        """The same body, with nothing on it."""
        return replace(self, marks=0, is_face_down=False)

    def top_of(self, layer: int) -> float:
        """The height at which a layer ends."""
        return round(self.first + (layer - 1) * self.height, 4)

    def middle_of(self, layer: int) -> float:
        """The height at which a slicer cuts a layer."""
        return self.top_of(layer) - (self.first if layer == 1 else self.height) / 2

    @property
    def mark_layers(self) -> range:
        """The layers that have the second colour."""
        return range(self.change_layer, self.change_layer + self.marks)

    @property
    def face_layer(self) -> int:
        """The outermost layer on the side of the marks."""
        return 1 if self.is_face_down else self.body + self.marks

    @property
    def back_layer(self) -> int:
        """The outermost layer on the other side."""
        return self.body + self.marks if self.is_face_down else 1

    @property
    def thickness(self) -> float:
        """The printed height of the body, without the layers of the marks."""
        return self.top_of(self.body)

    @property
    def total(self) -> float:
        """The printed height with the marks."""
        return self.top_of(self.body + self.marks)

    @property
    def model_thickness(self) -> float:
        """The height of the body in the model."""
        return round(self.thickness + _LIFT, 4)

    @property
    def model_total(self) -> float:
        """The height of the model with the marks."""
        return round(self.total + _LIFT, 4)

    @property
    def marks_bottom(self) -> float:
        """The printed height at which the marks begin."""
        return 0.0 if self.is_face_down else self.thickness

    @property
    def marks_top(self) -> float:
        """The printed height at which the marks end."""
        return self.top_of(self.marks) if self.is_face_down else self.total

    @property
    def model_marks(self) -> tuple[float, float]:
        """The heights at which the marks begin and end in the model."""
        if self.is_face_down:
            return 0.0, round(self.marks_top + _LIFT, 4)
        return self.model_thickness, self.model_total

    @property
    def change_layer(self) -> int:
        """The first layer in the second colour."""
        return 1 if self.is_face_down else self.body + 1

    @property
    def change_z(self) -> float:
        """The top of the first layer in the second colour."""
        return self.top_of(self.change_layer)

    @property
    def change_plane(self) -> float:
        """Half a layer into the model's marks.

        The first layer to end at or above this is the first to be cut above the body, whatever
        first layer the user's preset has.
        """
        if self.is_face_down:
            return self.first / 2
        return round(self.model_thickness + self.height / 2, 4)

    def recess_layers(self, depth: float) -> int:
        """The fewest layers that make a recess this deep in the side that has no marks."""
        if self.is_face_down:
            return layers_in(depth, self.height)
        return self.first_ending_above(depth)

    def model_recess(self, depth: float) -> tuple[float, float]:
        """The heights at which such a recess begins and ends in the model."""
        count = self.recess_layers(depth)
        if self.is_face_down:
            return round(self.top_of(self.body + self.marks - count) + _LIFT, 4), self.model_total
        return 0.0, round(self.top_of(count) + _LIFT, 4)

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
