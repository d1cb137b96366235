"""Which of a picture's tones are the mark, where a mark has only one colour."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import shapely

from ...colours import contrast, lightness
from ...geometry.regions import Region, extent, islands
from .survey import Survey, Tone, traced

# `--picture-ink`; or "coloured", which is all that is not white
Reading = Literal["auto", "dark", "light", "coloured"]

_DARK_CONTRAST = 3  # with white: #959595, pure red and all that is darker
_WHITE = 240  # of 255: a tone with a darker channel shows on white paper
_OUTER = 0.3  # of a picture's outline: a tone that has so much is no mere detail within it
_ON_OUTLINE = 0.1
_AS_LIGHT = 0.2  # between the lightness of two tones that one colour can stand for
_SPAN = 0.95  # of the page, that a backdrop reaches across
_HAIR = 0.004  # of a backdrop's size


def has_one_colour(survey: Survey) -> bool:
    """Whether it is painted in one colour, and perhaps in white for its holes."""
    coloured = [tone for tone in survey.tones if not tone.is_whitish]
    if all(tone.is_blackish for tone in coloured):
        return True
    return len(coloured) == 1 and 1 - coloured[0].outline_share < _OUTER


def buried_detail(survey: Survey) -> Tone | None:
    """In a picture that is all black, a shape that only its shade of black sets off."""
    buried = [tone for tone in survey.tones if tone.share > 0.01 and tone.outline_share < 0.01]
    return buried[0] if buried and all(tone.is_blackish for tone in survey.tones) else None


def in_one_colour(survey: Survey, reading: Reading, pixels: int) -> Region:
    """The mark, on the picture's page."""
    dark = [tone for tone in survey.tones if contrast(tone.colour, "white") >= _DARK_CONTRAST]
    if reading in ("dark", "light") and dark:
        region = traced(survey, numbers(dark), pixels)
        light = _on_backdrop(survey, region, pixels) if reading == "light" else None
        return light or region
    is_plain = reading == "coloured" or has_one_colour(survey)
    return traced(survey, numbers(_coloured(survey) if is_plain else _outer(survey)), pixels)


def silhouette(survey: Survey, pixels: int) -> Region:
    """All that is painted. Only in a picture of one colour is white left out."""
    tones = _coloured(survey) if has_one_colour(survey) else survey.tones
    return traced(survey, numbers(tones), pixels)


def numbers(tones: Iterable[Tone]) -> tuple[int, ...]:
    """The numbers by which `traced` knows some tones."""
    return tuple(tone.number for tone in tones)


def _coloured(survey: Survey) -> list[Tone]:
    """Near white is white only beside another colour. A white icon is made for a dark screen."""
    coloured = [tone for tone in survey.tones if not tone.is_whitish]
    faint = [tone for tone in survey.tones if min(tone.rgb) < _WHITE]
    return coloured or (faint if not survey.has_backdrop else []) or list(survey.tones)


def _outer(survey: Survey) -> list[Tone]:
    """The tones that give a picture its outline. Details that stand out from them are holes."""
    main = lightness(max(survey.tones, key=lambda tone: tone.outline_share).colour)
    return [
        tone
        for tone in survey.tones
        if tone.outline_share > _ON_OUTLINE or abs(lightness(tone.colour) - main) < _AS_LIGHT
    ]


def _on_backdrop(survey: Survey, dark: Region, pixels: int) -> Region | None:
    """What the dark paint leaves bare, if that is a convex shape from edge to edge of the page.

    A black icon may be a disc with holes. So holes count as a drawing only in a backdrop that is
    the whole page, and in any other the drawing must be painted.
    """
    page = survey.sheet.page
    side = survey.sheet.square_side
    frame = np.array([side, side] if side else [page.width, page.height])
    backdrop = dark.convex_hull
    if dark.is_empty or (np.array(extent(backdrop)) < _SPAN * frame).any():
        return None
    hair = _HAIR * frame.max()
    rim = backdrop.buffer(-hair).boundary
    joined = sum(island.area for island in islands(dark) if island.intersects(rim))
    dark_rim = rim.intersection(dark).length / rim.length
    if dark_rim < 0.75 or joined < 0.3 * backdrop.area:
        return None
    painted = traced(survey, numbers(survey.tones), pixels)
    is_painted = survey.has_backdrop or painted.area > 0.995 * backdrop.area
    is_stencil = min(dark_rim, backdrop.area / frame.prod()) > 0.995 and joined > backdrop.area / 2
    if not (is_painted or is_stencil):
        return None
    bare = islands(backdrop.difference(dark))
    return shapely.MultiPolygon([part for part in bare if not part.buffer(-hair / 4).is_empty])
