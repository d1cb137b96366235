"""Whether a piece that is built today is a spare for one that a release built."""

import numpy as np
from support import is_same

NEAREST = 0.05  # mm


def is_spare(old, new):
    """Whether two solids are the same, or their outlines within 0.05 mm at each height."""
    if is_same(old, new):
        return True
    if not np.allclose(old.bounding_box(), new.bounding_box(), atol=NEAREST):
        return False
    levels = np.unique([*_levels(old), *_levels(new)])
    middles = ((levels[:-1] + levels[1:]) / 2)[np.diff(levels) > 0.002]
    sections = [(old.slice(z), new.slice(z)) for z in middles]
    return all(_is_near(one, other) and _is_near(other, one) for one, other in sections)


def _levels(solid):
    return solid.to_mesh64().vert_properties[:, 2].round(3)


def _is_near(section, other):
    """All of a section is near the other, but for the very points of sharp corners."""
    return (section - other.offset(NEAREST)).area() < NEAREST**2
