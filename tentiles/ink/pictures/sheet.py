"""What every format gives: any part of its page, as pixels."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # rows of red, green, blue and opacity; colours are multiplied by that


class Window(NamedTuple):
    """A part of a page, in the page's units. y runs downwards."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        """From left to right."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """From top to bottom."""
        return self.bottom - self.top

    @property
    def side(self) -> float:
        """The longer of its sides."""
        return max(self.width, self.height)

    def grown(self, margin: float) -> "Window":
        """Larger by a margin all round."""
        return Window(
            self.left - margin, self.top - margin, self.right + margin, self.bottom + margin
        )

    def within(self, other: "Window") -> "Window":
        """The part of it that lies in another."""
        return Window(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def size_in(self, pixels: float) -> tuple[int, int]:
        """Its width and height, with so many pixels on the longer side."""
        scale = pixels / self.side
        return max(round(self.width * scale), 1), max(round(self.height * scale), 1)


class Sheet(Protocol):
    """An opened picture."""

    page: Window
    square_side: float | None  # of a square page, on which a drawing's size is meant
    suffix: str
    is_vector: bool
    is_noisy: bool  # whether one colour varies, as in a scan

    def pixels(self, window: Window, count: int) -> Pixels:
        """A window, with at most `count` pixels on its longer side."""
