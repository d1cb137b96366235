"""Give each element its size and its place on a face, so that a set's elements match."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from shapely import affinity

from ...errors import DesignError, curable, refusal
from ...geometry.regions import Region, scaled
from ..elements.element import Element
from ..elements.ink import Ink
from ..elements.pen import Pen
from ..elements.zones import Zone
from .marks import Placed, require_undrowned
from .matching import best_of, classes_of, wrappings_for
from .scaling import hull_of, largest_scale
from .surface import Place, Surface

_SMALLEST_MARK = 2.0  # mm: the least that `mark_size` may be
_SLIDES = [step / 12 for step in range(11)]  # of the way from a room's middle to its inner edge

Outcome = Placed | DesignError


class Elements(NamedTuple):
    """All that one side of a sort shows."""

    surface: Surface
    elements: tuple[Element, ...]


class _Use(NamedTuple):
    """An element in a place. Faces that have the same use share the work on it."""

    element: Element
    surface: Surface
    place: Place
    above: "_Use | None"  # the text that it must be smaller than


class _Setting(NamedTuple):
    """One way to set an element, such as on two lines."""

    use: _Use
    ink: Ink  # at no particular scale
    height: float  # of that ink, as the element's fit measures it


class Layout:
    """Lays out the faces of a set. It needs them all, since their sizes depend on each other."""

    def __init__(self, faces: Iterable[Elements], pen: Pen) -> None:
        self._pen = pen
        self._uses = {face: _uses_on(face) for face in faces}
        self._parts: dict[object, dict[_Use, None]] = defaultdict(dict)
        self._neighbours: dict[Surface, set[tuple[Zone, ...]]] = defaultdict(set)
        for use in (use for uses in self._uses.values() for use in uses):
            self._parts[_part_played(use)][use] = None
            self._neighbours[use.surface] |= {use.place.beside, ()}
        self._outcomes: dict[_Use, Outcome] = {}
        self._heights: dict[_Use, float] = {}  # mm
        self._filled = cache(_filled)

    def outcomes(self, face: Elements) -> list[Outcome]:
        """Each element of a face in its place, or why it has none."""
        return [self._outcome(use) for use in self._uses[face]]

    def _outcome(self, use: _Use) -> Outcome:
        if use not in self._outcomes:
            self._lay_out(list(self._parts[_part_played(use)]))
        return self._outcomes[use]

    @contextmanager
    def _refusing(self, uses: Sequence[_Use]) -> Iterator[None]:
        """A refusal within is the outcome of some uses, and the others go on without them."""
        try:
            yield
        except DesignError as error:
            self._outcomes |= dict.fromkeys(uses, error)

    def _lay_out(self, uses: list[_Use]) -> None:
        """Place all the uses that play one part."""
        sound = []
        for use in uses:
            with self._refusing([use]):
                use.element.ink(self._pen)
                self._room(use)
                sound.append(use)
        for settings in self._classes(sound) if sound else ():
            with self._refusing([setting.use for setting in settings]):
                self._place(settings)

    def _classes(self, uses: list[_Use]) -> Iterator[list[_Setting]]:
        """The uses that get one scale, each wrapped as that needs."""
        first = uses[0].element
        fit = first.chosen_fit
        inks = type(first).inks([use.element for use in uses], self._pen)
        plain = [self._setting(use, use.element, ink) for use, ink in zip(uses, inks, strict=True)]
        if not (fit.wraps or fit.shrinks_to):
            yield plain
            return
        settings = [self._wrapped(setting) for setting in plain]
        scales = [[self._scale([setting], 0) for setting in ways] for ways in settings]
        rooms = [(use.surface, use.place) for use in uses]
        classes = classes_of(list(map(best_of, scales)), rooms, fit.shrinks_to)
        if fit.shrinks_to and self._asked(uses[0]):  # only those that miss the height are refused
            classes = [[index] for index in range(len(uses))]
        for members in classes:
            chosen = wrappings_for([scales[index] for index in members])
            yield [settings[index][way] for index, way in zip(members, chosen, strict=True)]

    def _setting(self, use: _Use, element: Element, ink: Ink) -> _Setting:
        return _Setting(use, ink.turned(element.turn), element.height_of(ink, self._pen))

    def _wrapped(self, plain: _Setting) -> list[_Setting]:
        """A setting, and then the same element on more and more lines."""
        element = plain.use.element
        others = element.wrappings() if element.chosen_fit.wraps else []
        inks = type(element).inks(others, self._pen) if others else []
        pairs = zip(others, inks, strict=True)
        return [plain, *(self._setting(plain.use, other, ink) for other, ink in pairs)]

    def _place(self, settings: list[_Setting]) -> None:
        """Give some settings one scale, and put each in its place."""
        by_room: dict[tuple[Surface, Place], list[_Setting]] = defaultdict(list)
        for setting in settings:
            by_room[setting.use.surface, setting.use.place].append(setting)
        tried = {room: self._scales_by_slide(members) for room, members in by_room.items()}
        scale = min(max(scales.values()) for scales in tried.values())
        first = settings[0].use
        thicken = first.element.thickening(self._pen)
        tallest = max(setting.height for setting in settings)
        if asked := self._asked(first):
            _require_height(first.element, asked, most=scale * tallest + thicken)
            scale = min(scale, (asked - thicken) / tallest)
        require_undrowned(scale * tallest + thicken, thicken)
        for (surface, place), members in by_room.items():
            slide = next(slide for slide, most in tried[surface, place].items() if most >= scale)
            x, y = surface.room(place).middle
            free = surface.free(place.beside)
            for use, ink, height in members:
                ink, origin = place.zone.placed(
                    ink.scaled(scale), (x, y + slide), free, surface.canvas, thicken
                )
                name = surface.naming(place.zone).format(use.element.called(self._pen))
                self._heights[use] = scale * height
                self._outcomes[use] = Placed(
                    use.element, name, ink, *origin, surface.band, surface.roofed_outline()
                )

    def _scales_by_slide(self, settings: list[_Setting]) -> dict[float, float]:
        """The largest scale in one room, for each distance by which its zone lets a mark move."""
        _, surface, place, _ = settings[0].use
        leeway = place.zone.leeway(surface.room(place))
        slides = dict.fromkeys(share * leeway for share in _SLIDES)
        return {slide: self._scale(settings, slide) for slide in slides}

    def _scale(self, settings: list[_Setting], slide: float) -> float:
        """The largest scale that some settings may have in their one room."""
        hulls = tuple(hull_of(setting.ink.whole) for setting in settings)
        fitting = largest_scale(hulls, self._room(settings[0].use, slide))
        return min(fitting, *(self._usual(use) / height for use, _, height in settings))

    def _room(self, use: _Use, slide: float = 0) -> Region:
        """Where its ink about the origin must stay."""
        element, surface, place, _ = use
        places = {place}
        if element.chosen_fit.is_matched and "earlier-faces" in self._pen.earlier_ways:
            # It had to fit beside whatever any face of its set showed.
            besides = (zones for zones in self._neighbours[surface] if place.zone not in zones)
            places = {Place(place.zone, beside) for beside in besides}
        fills = 1 if self._asked(use) else surface.fit_of(element).fills
        return self._filled(surface, frozenset(places), element.thickening(self._pen), slide, fills)

    def _asked(self, use: _Use) -> float | None:
        """The height in millimetres that the element or the design asks for."""
        follows = use.surface.fit_of(use.element).follows_mark_size
        return use.element.height or (self._pen.mark_size if follows else None)

    def _usual(self, use: _Use) -> float:
        """The height in millimetres that it gets if it has the room, before it is thickened."""
        fit = use.surface.fit_of(use.element)
        if self._asked(use):
            return math.inf
        height = (fit.height or math.inf) * use.surface.body.outline.breadth
        height -= use.element.thickening(self._pen)
        if use.above and isinstance(self._outcome(use.above), Placed):
            height = min(height, fit.under_text * self._heights[use.above])
        return height


def _uses_on(face: Elements) -> list[_Use]:
    places = face.surface.places([element.zone for element in face.elements])
    uses = []
    text = None
    for element, place in zip(face.elements, places, strict=True):
        fit = element.chosen_fit
        uses.append(_Use(element, face.surface, place, text if fit.under_text else None))
        if fit.by == "capitals" and not fit.under_text and element.zone.fit is None:
            text = uses[-1]
    return uses


def _part_played(use: _Use) -> object:
    """A value that is the same for the elements that are matched with each other."""
    element = use.element
    fit = element.chosen_fit
    if not fit.is_matched:
        return use
    part = fit.part or element.zone.part
    return use.surface.size, type(element), element.kind, fit, element.height, part


def _filled(
    surface: Surface, places: frozenset[Place], thicken: float, slide: float, fills: float
) -> Region:
    """The share `fills` of a usable area, about a point that is `slide` above its middle."""
    return scaled(affinity.translate(surface.usable(places, thicken), 0, -slide), fills)


def _require_height(element: Element, height: float, most: float) -> None:
    if height <= most:
        return
    shown = math.floor(most * 10) / 10
    advice = f"Use at most {shown:g} mm, or a larger size"
    if element.height:
        raise refusal(element.source.field, f"a height of {height:g} mm does not fit. {advice}.")
    cause = f"{height:g} mm marks do not fit this tile"
    if shown < _SMALLEST_MARK:
        raise curable("mark_size", cause, "Use auto, or a larger size", {"mark_size": "auto"})
    raise curable("mark_size", cause, advice, {"mark_size": shown})
