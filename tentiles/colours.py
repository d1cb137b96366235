"""Colours, by CSS name or hex."""

import re

from .errors import WrongValue, did_you_mean, message_of, quoted
from .kinds import folded

_GAMMA = 2.2
LEAST_CONTRAST = 1.5  # at which marks can be read
_GLARE = 0.05  # the light that even black reflects


def read_colour(raw: object) -> str:
    """A lower-case colour name, or #rrggbb."""
    from PIL.ImageColor import colormap

    name = re.sub(r"[\s_-]", "", folded(raw))
    if name in colormap:
        return name
    if re.fullmatch(r"#?[0-9a-f]{6}", name):
        return "#" + name[-6:]
    if re.fullmatch(r"#[0-9a-f]{3}", name):
        return "#" + "".join(digit * 2 for digit in name[1:])
    raise WrongValue(
        f"{quoted(raw)} is not a colour.{did_you_mean(name, colormap)} "
        "Use a name such as red, or hex such as #cc2200.",
        typed="Name a player as Ann=red.",
    )


def read_plain_colour(raw: object) -> str:
    """As `read_colour`, for a colour that is no player's."""
    try:
        return read_colour(raw)
    except WrongValue as error:
        raise WrongValue(message_of(error).text) from None


def rgb(colour: str) -> tuple[int, int, int]:
    """Its red, green and blue, each up to 255."""
    from PIL.ImageColor import getrgb

    red, green, blue = getrgb(colour)[:3]
    return red, green, blue


def hex_of(colour: str) -> str:
    """As #RRGGBB, which is the same for every spelling of one colour."""
    return "#{:02X}{:02X}{:02X}".format(*rgb(colour))


def contrast(one: str, other: str) -> float:
    """The ratio of two colours' luminance: 1 for the same, 21 for black and white."""
    dark, light = sorted([luminance(one), luminance(other)])
    return (light + _GLARE) / (dark + _GLARE)


def luminance(colour: str) -> float:
    """How light a colour is, from 0 for black to 1 for white."""
    red, green, blue = ((channel / 255) ** _GAMMA for channel in rgb(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def oklab(colour: str) -> tuple[float, float, float]:
    """Its lightness and two axes of hue in Björn Ottosson's Oklab, which follows the eye."""
    red, green, blue = ((channel / 255) ** _GAMMA for channel in rgb(colour))
    long = (0.412221 * red + 0.536333 * green + 0.051446 * blue) ** (1 / 3)
    medium = (0.211903 * red + 0.680700 * green + 0.107397 * blue) ** (1 / 3)
    short = (0.088302 * red + 0.281719 * green + 0.629979 * blue) ** (1 / 3)
    return (
        0.210454 * long + 0.793618 * medium - 0.004072 * short,
        1.977998 * long - 2.428592 * medium + 0.450594 * short,
        0.025904 * long + 0.782772 * medium - 0.808676 * short,
    )


def lightness(colour: str) -> float:
    """How light a colour looks, from 0 to 1 in even steps."""
    return oklab(colour)[0]


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of its light taken from another."""
    pairs = zip(rgb(colour), rgb(other), strict=True)
    lights = [(1 - share) * one**_GAMMA + share * two**_GAMMA for one, two in pairs]
    return "#{:02x}{:02x}{:02x}".format(*(round(light ** (1 / _GAMMA)) for light in lights))


def mark_colour_for(colour: str) -> str:
    """White, unless the colour is too light for it."""
    return "white" if contrast(colour, "white") >= 3 else "black"
