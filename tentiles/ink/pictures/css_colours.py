"""Colours that newer drawing programs write and resvg cannot read, such as display-p3."""

import re

import numpy as np
from tinycss2.color4 import Color, parse_color

from .refusals import unreadable

_NEWER = re.compile(r"(?<![\w-])(?:color|hwb|(?:ok)?l(?:ab|ch))\([^()]*\)", re.IGNORECASE)
_LARGEST_NUMBER = 1e12
_XYZ_OF = {"lab": "xyz-d50", "lch": "xyz-d50", "oklab": "xyz-d65", "oklch": "xyz-d65"}
_FROM_XYZ = [[3.2410, -1.5374, -0.4986], [-0.9692, 1.8760, 0.0416], [0.0556, -0.2040, 1.0570]]
_TO_LINEAR_SRGB = {  # from each space's amounts of light
    "srgb-linear": [[1.0, 0, 0], [0, 1, 0], [0, 0, 1]],
    "display-p3": [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0982]],
    "a98-rgb": [[1.3984, -0.3984, 0], [0, 1, 0], [0, -0.0429, 1.0429]],
    "prophoto-rgb": [
        [2.0341, -0.7274, -0.3067],
        [-0.2288, 1.2317, -0.0029],
        [-0.0086, -0.1533, 1.1619],
    ],
    "rec2020": [[1.6605, -0.5876, -0.0729], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1188]],
    "xyz": _FROM_XYZ,
    "xyz-d65": _FROM_XYZ,
    "xyz-d50": [[3.1341, -1.6174, -0.4907], [-0.9788, 1.9163, 0.0334], [0.0720, -0.2290, 1.4054]],
}
# Plain powers stand in for the spaces' own curves: a mark needs a colour only to a few percent.
_GAMMAS = {"srgb": 2.2, "display-p3": 2.2, "a98-rgb": 2.2, "prophoto-rgb": 1.8, "rec2020": 2.0}


def with_plain_colours(css: str) -> str:
    """A style or an attribute's value, with each newer colour as rgba()."""
    css = re.sub("(?i)currentcolor", "currentColor", css)  # resvg knows only that spelling
    return _NEWER.sub(lambda found: _plain(found[0]), css)


def _plain(text: str) -> str:
    try:
        colour = parse_color(text)
    except ValueError:  # for color() with nothing in it
        colour = None
    if not isinstance(colour, Color) or any(abs(part or 0) > _LARGEST_NUMBER for part in colour):
        raise unreadable("a colour", text)
    is_plain = colour.space in ("srgb", "hwb")
    parts = colour.to("srgb").coordinates if is_plain else _from_wide_gamut(colour)
    red, green, blue = (round(255 * (part or 0)) for part in parts)
    return f"rgba({red},{green},{blue},{colour.alpha:g})"


def _from_wide_gamut(wide: Color) -> list[float]:
    """The nearest red, green and blue that an ordinary screen has."""
    wide = wide.to(_XYZ_OF[wide.space]) if wide.space in _XYZ_OF else wide
    parts = np.array([part or 0 for part in wide.coordinates])
    light = np.sign(parts) * np.abs(parts) ** _GAMMAS.get(wide.space, 1)
    linear = np.clip(np.array(_TO_LINEAR_SRGB[wide.space]) @ light, 0, 1)
    return [round(255 * part) / 255 for part in linear ** (1 / _GAMMAS["srgb"])]
