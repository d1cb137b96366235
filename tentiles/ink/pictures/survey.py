"""A first look at a picture: where on its page it lies and what tones it has. Then its outlines."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray

from ...geometry.regions import Region, islands
from .bitmap import Bitmap, is_bitmap
from .refusals import MOST_OUTLINES, SHOWS_NOTHING, PictureError, require_at_most
from .sheet import Pixels, Sheet, Window
from .svg import Svg
from .tones import BACKGROUND, Colours, Labelled, labelled, tones_in

GLANCE = 256  # pixels across the drawing, in a first look
_CLEAR = np.zeros(4, np.float32)
_WHITISH = 217  # of 255, in every channel
_BLACKISH = 54  # a print shop's black is #231f20, and a web page's #333
_FAINTEST = 15  # of 255: a smaller difference from the background is not seen
_FAINTEST_IN_NOISE = 40
_SPECK = 0.01  # of a bitmap's drawing: what is smaller across is dust
_SMOOTH = 0.15  # pixels between a traced line and its polygon
_UNMISSED = 0.005  # of the paint: a curve that grazes the edge of the page loses less


class Tone(NamedTuple):
    """One flat colour of a picture."""

    number: int
    rgb: tuple[int, int, int]  # as it looks on white
    share: float  # of all that is painted
    outline_share: float  # of the line between the picture and its background

    @property
    def colour(self) -> str:
        """As #rrggbb."""
        return "#{:02x}{:02x}{:02x}".format(*self.rgb)

    @property
    def is_whitish(self) -> bool:
        """Whether it is white, or nearly so."""
        return min(self.rgb) >= _WHITISH

    @property
    def is_blackish(self) -> bool:
        """Whether it is black, or nearly so."""
        return max(self.rgb) <= _BLACKISH


@dataclass(frozen=True, eq=False)
class Survey:
    """What is known of a picture before its size on a piece is."""

    sheet: Sheet
    digest: str  # of the file
    window: Window  # round the drawing
    colours: Colours  # of the background and of every tone, by number
    tones: tuple[Tone, ...]  # without the background
    glance: Labelled
    is_cut_off: bool  # by the edge of its page

    @property
    def has_backdrop(self) -> bool:
        """Whether its background is paint, and not clear."""
        return bool(self.colours[BACKGROUND].any())


@lru_cache(maxsize=1024)
def survey_of(source: bytes, *, drops_any_backdrop: bool, has_hairlines: bool) -> Survey:
    """A white backdrop is never part of a picture, and with `drops_any_backdrop` none is."""
    sheet = Bitmap(source) if is_bitmap(source) else Svg(source, has_hairlines=has_hairlines)
    page = sheet.pixels(sheet.page, GLANCE if sheet.is_vector else 2 * GLANCE)
    background = _background_of(page, drops_any_backdrop=drops_any_backdrop)
    window, pixels = _found_drawing(sheet, page, background)
    colours = tones_in(pixels, background, is_noisy=sheet.is_noisy)
    glance = labelled(pixels, colours)
    shares, outline_shares = glance.shares(len(colours))
    on_white = (colours[:, :3] + 255 - colours[:, 3:]).round().clip(0, 255).astype(int).tolist()
    tones = tuple(
        Tone(number, tuple(on_white[number]), share, outline_shares[number])
        for number, share in enumerate(shares)
        if share
    )
    if not tones:
        raise PictureError(SHOWS_NOTHING)
    digest = hashlib.sha256(source).hexdigest()
    is_cut_off = sheet.is_vector and not background.any() and _is_cut_off(sheet, page)
    return Survey(sheet, digest, window, colours, tones, glance, is_cut_off)


@lru_cache(maxsize=4096)
def traced(survey: Survey, tones: tuple[int, ...], pixels: int) -> Region:
    """Where some tones lie on the page, with y upwards, from so many pixels across the drawing."""
    seen = survey.glance if pixels == GLANCE else _closer_look(survey, pixels)
    region = _outlined(seen.coverage(tones), has_dust=not survey.sheet.is_vector)
    rows, columns = seen.labels.shape
    window = survey.window
    scale = np.array([window.width / columns, -window.height / rows])
    return shapely.transform(region, lambda points: points * scale + (window.left, -window.top))


@lru_cache(maxsize=1)
def _closer_look(survey: Survey, count: int) -> Labelled:
    pixels = survey.sheet.pixels(survey.window, count)
    return labelled(_on(survey.colours[BACKGROUND], pixels), survey.colours)


def _background_of(page: Pixels, *, drops_any_backdrop: bool) -> Colours:
    """The colour of a plain backdrop that fills the page; or else clear."""
    corners = page[[0, 0, -1, -1], [0, -1, 0, -1]]
    colour = np.median(corners, axis=0).astype(np.float32)
    if colour[3] < 255:
        return _CLEAR
    is_backdrop = _differences(page, colour) < _FAINTEST_IN_NOISE
    border = np.concatenate([is_backdrop[[0, -1]].ravel(), is_backdrop[:, [0, -1]].ravel()])
    if colour.min() >= _WHITISH:
        surrounds = border.mean() > 0.3
    else:  # it may be the drawing itself: a square, a stencil or a frame
        is_opaque = (page[..., 3] < 128).mean() < _UNMISSED
        is_round_a_drawing = border.mean() > 0.75 and 0.25 < is_backdrop.mean() < 0.999
        surrounds = drops_any_backdrop and is_opaque and is_round_a_drawing
    return np.median(page[is_backdrop][::7], axis=0).astype(np.float32) if surrounds else _CLEAR


def _found_drawing(sheet: Sheet, page: Pixels, background: Colours) -> tuple[Window, Pixels]:
    """The window round all that is painted, and a glance at it."""
    window, pixels = sheet.page, _on(background, page)
    for _ in range(3):
        pixel = window.side / max(pixels.shape[:2])
        left, top, right, bottom = _painted_bounds(sheet, pixels, background) * pixel
        found = Window(
            window.left + left, window.top + top, window.left + right, window.top + bottom
        )
        is_close = found.side > window.side / 5
        window = found.grown(2 * pixel).within(sheet.page)
        pixels = _on(background, sheet.pixels(window, GLANCE))
        if is_close:
            break
    return window, pixels


def _painted_bounds(sheet: Sheet, pixels: Pixels, background: Colours) -> NDArray[np.float64]:
    faintest = _FAINTEST_IN_NOISE if sheet.is_noisy else _FAINTEST if background.any() else 0
    is_painted = _differences(pixels, background) > faintest
    if not is_painted.any():
        raise PictureError(SHOWS_NOTHING)
    if not sheet.is_vector:
        return np.array(_outlined(is_painted.astype(np.float32), has_dust=True).bounds)
    columns, rows = (np.flatnonzero(is_painted.any(axis=axis)) for axis in (0, 1))
    return np.array([columns[0], rows[0], columns[-1] + 1, rows[-1] + 1], float)


def _differences(pixels: Pixels, colour: Colours) -> NDArray[np.int16]:
    """Of each pixel from a colour, in the channel that differs most."""
    channels = (np.abs(pixels[..., index] - np.int16(colour[index])) for index in range(4))
    return np.maximum.reduce(list(channels))


def _on(background: Colours, pixels: Pixels) -> Pixels:
    """The pixels, with the background showing where they are clear."""
    if not background.any() or pixels[..., 3].min() == 255:
        return pixels
    return (pixels + background * (1 - pixels[..., 3:] / 255)).round().clip(0, 255).astype(np.uint8)


def _is_cut_off(sheet: Sheet, page: Pixels) -> bool:
    if not (page[[0, -1], :, 3].any() or page[:, [0, -1], 3].any()):
        return False
    wider = sheet.page.grown(sheet.page.side / 4)
    opacity = sheet.pixels(wider, GLANCE)[..., 3]
    margin = int(GLANCE / 6)
    within = opacity[margin:-margin, margin:-margin].sum()
    return bool(opacity.sum() - within > _UNMISSED * within)


def _outlined(coverage: NDArray[np.float32], *, has_dust: bool) -> Region:
    """The region within the line of half coverage, in pixels from the top left corner."""
    contours = contourpy.contour_generator(
        z=np.pad(coverage, 1), fill_type="ChunkCombinedOffsetOffset"
    )
    (points,), (rings,), (polygons,) = contours.filled(0.499, 2)  # type: ignore[misc]
    if points is None or rings is None or polygons is None:
        return shapely.MultiPolygon()
    parts = shapely.from_ragged_array(
        shapely.GeometryType.POLYGON, points - 0.5, (rings.astype(int), polygons.astype(int))
    )
    if has_dust:
        parts = _without_dust(parts)
    count = len(parts) + shapely.get_num_interior_rings(parts).sum()
    require_at_most(count, MOST_OUTLINES, "separate spots of one colour")
    smooth = shapely.simplify(shapely.multipolygons(parts), _SMOOTH, preserve_topology=False)
    return shapely.MultiPolygon(islands(smooth if smooth.is_valid else smooth.buffer(0)))


def _without_dust(parts: NDArray[np.object_]) -> NDArray[np.object_]:
    bounds = shapely.bounds(parts)
    sizes = (bounds[:, 2:] - bounds[:, :2]).max(axis=1)
    main = shapely.total_bounds(parts[sizes >= sizes.max() / 10])
    return parts[sizes >= min(_SPECK * (main[2:] - main[:2]).max(), sizes.max())]
