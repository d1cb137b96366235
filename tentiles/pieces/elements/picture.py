"""A picture: a file, an emoji or a packaged icon.

It is laid out from a coarse tracing. Once its size is known, it is traced again as finely as that
needs, and fitted to the nozzle. What draws is imported on use, since a design is also made where
that is not installed.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Self

import numpy as np
import shapely

from ...errors import DesignError, Message, quoted
from ...geometry.regions import Region, extent, islands
from ...ink.pictures.load import file_name_of, refusing, source_of
from ...ink.pictures.refusals import SHOWS_NOTHING, PictureError
from ...kinds import PATH
from ..checked import read_fields
from ..faces.finishing import finished
from ..stack import Band
from .element import Element, Source
from .fit import Fit
from .ink import ITS_OWN, Ink
from .pen import Pen

if TYPE_CHECKING:
    from ...ink.pictures.survey import Survey

PICTURE_HEIGHT = 0.7  # of a piece's breadth: a picture has finer detail than a letter
EARLIER = "earlier-pictures"  # one colour, any backdrop but a white one, and no fitting

_PIXEL = 0.045  # mm on the piece. An edge is placed to a fraction of that
_EARLIER_PIXELS = 1024  # across a drawing: its size and its sharp corners must stay as they were
_MOST_PIXELS = 2048
_NOTHING = shapely.MultiPolygon()


@dataclass(frozen=True)
class Picture(Element):
    """An SVG, PNG, JPEG or WebP file by its path, an emoji, or "icon:NAME"."""

    path: str

    cures = ("despeckle", "thicken")
    last_resort = "a plainer picture, a larger size, or a finer nozzle"
    to_tell_apart = "Use a different picture for each"

    def __post_init__(self) -> None:
        super().__post_init__()
        read_fields(self, path=PATH.read)

    def _survey(self, pen: Pen) -> "Survey":
        return survey_at(self.path, self.source.field, pen)

    def _traced(self, pen: Pen, pixels: int) -> dict[str, Region]:
        """Its regions on its page, by colour, from so many pixels across it."""
        from ...ink.pictures.one_colour import in_one_colour

        is_as_earlier = EARLIER in pen.earlier_ways and pen.picture_ink == "auto"
        with refusing(self.path, self.source.field):
            reading = "coloured" if is_as_earlier else pen.picture_ink
            region = in_one_colour(self._survey(pen), reading, pixels)
            if region.is_empty:
                raise PictureError(SHOWS_NOTHING)
        return {ITS_OWN: region}

    def _on_page(self, pen: Pen) -> Ink:
        return Ink(tuple(self._traced(pen, _first_pixels(pen)).items()), self._survey(pen).digest)

    def ink(self, pen: Pen) -> Region | dict[str, Region]:
        """About the origin, with a longer side of 1. Only in a set has it several colours."""
        regions = dict(self._on_page(pen).normalised().regions)
        return regions.get(ITS_OWN, regions)

    @classmethod
    def inks(cls, matching: Sequence[Self], pen: Pen) -> list[Ink]:
        """Pictures on square pages keep their sizes against each other.

        A set of icons is drawn on square pages, at sizes that are meant: a dot is smaller than a
        sun. On another page, such as a sheet of paper, a drawing's size says nothing.
        """
        inks = [picture._on_page(pen) for picture in matching]
        sides = [picture._survey(pen).sheet.square_side for picture in matching]
        shares = [side and ink.side / side for ink, side in zip(inks, sides, strict=True)]
        largest = max(filter(None, shares), default=1)
        return [
            ink.normalised((share or largest) / largest)
            for ink, share in zip(inks, shares, strict=True)
        ]

    @classmethod
    def as_set(cls, elements: Sequence[Self], pen: Pen) -> list[Self]:
        """The pictures, with the spools for those that keep their colours."""
        if EARLIER in pen.earlier_ways or pen.picture_ink != "auto":
            return list(elements)
        from ...ink.pictures.one_colour import has_one_colour
        from ...ink.pictures.palette import MOST_CHOSEN, chosen_for

        surveys = {}
        for picture in {
            picture.path: picture for picture in elements if not picture.colour
        }.values():
            with suppress(DesignError):  # it is refused when it is drawn, with all other faults
                surveys[picture.path] = picture._survey(pen)
        coloured = {path: survey for path, survey in surveys.items() if not has_one_colour(survey)}
        by_content = {survey.digest: survey for survey in coloured.values()}
        if not coloured:
            return list(elements)
        spools = pen.palette or chosen_for(tuple(by_content[key] for key in sorted(by_content)))
        return [
            _InSet(  # type: ignore[misc]
                **{field.name: getattr(picture, field.name) for field in fields(Picture)},
                spools=spools if picture.path in coloured and not picture.colour else (),
                most_spools=len(pen.palette) or MOST_CHOSEN,
            )
            for picture in elements
        ]

    @classmethod
    def notices(cls, elements: Sequence[Self], pen: Pen) -> Iterator[Message]:
        from ...ink.pictures.one_colour import buried_detail

        for picture in {picture.path: picture for picture in elements}.values():
            survey, name = picture._survey(pen), picture.called(pen)
            if survey.is_cut_off:
                text = f"Part of {name} lies beyond its page, and is cut off."
                advice = "To keep it, make the page larger in a drawing program."
                yield Message(f"{text} {advice}", field=picture.source.field)
            if detail := buried_detail(survey):
                text = f"A detail of {name} ({detail.colour}) is dark on dark, and vanishes."
                advice = "To keep it, paint it white in a drawing program."
                yield Message(f"{text} {advice}", field=picture.source.field)

    @property
    def usual_fit(self) -> Fit:
        return Fit(PICTURE_HEIGHT)

    @property
    def kind(self) -> str:
        return "Picture"

    @property
    def plural(self) -> str:
        return "pictures"

    def called(self, pen: Pen) -> str:
        return f"the picture {quoted(file_name_of(self.path))}"

    def finished(self, ink: Ink, pen: Pen, band: Band) -> Ink:
        ink = self._retraced(ink, pen)
        if pen.smallest_speck:
            ink = _despeckled(ink, pen.smallest_speck)
        if EARLIER in pen.earlier_ways or not all(region for _, region in ink.regions):
            return super().finished(ink, pen, band)
        from ...ink.pictures.fitting import Fitter

        drawn = dict((_thickened(ink, pen.thicken) if pen.thicken else ink).regions)
        side_by_side = len(drawn) > 1 and len(band.marks) > 1
        fitter = Fitter(pen.nozzle, gaps_print=band.has_surround, side_by_side=side_by_side)
        fitted = fitter.fitted(drawn)
        mended = Ink(tuple(fitted.items()), change=fitter.change(drawn, fitted))
        # Where outlines meet in many points, a spot that joins two can touch a third.
        return mended.changed(lambda region: finished(region, 0, self.source.field))

    def _retraced(self, ink: Ink, pen: Pen) -> Ink:
        """The ink that was laid out, from as many pixels as its size needs."""
        pixels = min(64 * math.ceil(ink.side / _PIXEL / 64), _MOST_PIXELS)
        if pixels <= _first_pixels(pen):
            return ink
        on_page = shapely.get_coordinates([region for _, region in self._on_page(pen).regions])
        on_piece = shapely.get_coordinates([region for _, region in ink.regions])
        matrix = np.linalg.lstsq(np.column_stack([on_page, np.ones(len(on_page))]), on_piece)[0]
        room = shapely.multipoints(on_piece).convex_hull.buffer(2 * _PIXEL, join_style="bevel")
        fine = self._traced(pen, pixels)

        def placed(region: Region) -> Region:
            moved = shapely.transform(region, lambda points: points @ matrix[:2] + matrix[2])
            return moved if room.covers(moved) else shapely.MultiPolygon(islands(moved & room))

        return Ink.of(
            {colour: placed(fine.get(colour, _NOTHING)) or coarse for colour, coarse in ink.regions}
        )

    def with_paths(self, change: Callable[[str], str]) -> Self:
        return replace(self, path=change(self.path))


@dataclass(frozen=True)
class _InSet(Picture):
    """A picture of a set that has coloured ones. With no spools, it has one colour."""

    spools: tuple[str, ...] = ()
    most_spools: int = 0
    body: str = "white"

    def _traced(self, pen: Pen, pixels: int) -> dict[str, Region]:
        from ...ink.pictures.one_colour import numbers
        from ...ink.pictures.palette import tones_by_spool
        from ...ink.pictures.survey import traced

        survey = self._survey(pen)
        with refusing(self.path, self.source.field):
            by_spool = tones_by_spool(survey, self.spools, self.body).items()
            regions = {spool: traced(survey, numbers(tones), pixels) for spool, tones in by_spool}
        seen = {spool: region for spool, region in regions.items() if not region.is_empty}
        return seen or super()._traced(pen, pixels)

    def colours(self, pen: Pen) -> Sequence[str]:
        with suppress(DesignError):  # it is refused when it is drawn
            if self.spools:
                return tuple(self._traced(pen, _first_pixels(pen)))
        return (ITS_OWN,)

    def on(self, colour: str) -> Self:
        from ...ink.pictures.palette import other_than

        if not self.spools:
            return self
        return replace(
            self, spools=other_than(colour, self.spools)[: self.most_spools], body=colour
        )

    def in_one_colour(self) -> Self:
        return replace(self, spools=(), body=_InSet.body)


def survey_at(path: str, field: str, pen: Pen) -> "Survey":
    """A first look at the picture that the parameter `field` names."""
    from ...ink.pictures.survey import survey_of

    is_earlier = EARLIER in pen.earlier_ways
    with refusing(path, field):
        return survey_of(
            source_of(path),
            drops_any_backdrop=pen.picture_ink == "auto" and not is_earlier,
            has_hairlines=not is_earlier,
        )


def silhouette_at(path: str, field: str, pen: Pen) -> Region:
    """All that is painted in a picture, at no set scale."""
    from ...ink.pictures.one_colour import silhouette

    if EARLIER in pen.earlier_ways or pen.picture_ink != "auto":
        return Picture(path, source=Source(field))._traced(pen, _MOST_PIXELS)[ITS_OWN]
    with refusing(path, field):
        return silhouette(survey_at(path, field, pen), _EARLIER_PIXELS)


def _first_pixels(pen: Pen) -> int:
    from ...ink.pictures.survey import GLANCE

    return _EARLIER_PIXELS if EARLIER in pen.earlier_ways else GLANCE


def _thickened(ink: Ink, thicken: float) -> Ink:
    return ink.changed(lambda region: region.buffer(thicken / 2))


def _despeckled(ink: Ink, smallest: float) -> Ink:
    """Without the smaller islands. One of several colours keeps its largest, as it has a part."""

    def despeckled(region: Region) -> Region:
        sizes = {island: max(extent(island)) for island in islands(region)}
        least = min(smallest, max(sizes.values())) if len(ink.regions) > 1 else smallest
        return shapely.MultiPolygon([island for island, size in sizes.items() if size >= least])

    return ink.changed(despeckled)
