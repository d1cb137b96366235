"""Where live text may lie, whichever font a computer sets it in."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from .refusals import LIVE_TEXT, PictureError
from .styles import Cascade, Properties
from .values import NUMBER, Frame, Viewport

_WIDEST_LETTER = 1.5  # in font sizes, as is the next
_TALLEST_LINE = 1.5
_UNFORESEEN_ATTRIBUTES = ("rotate", "textLength")
_UNFORESEEN_STYLES = ("font", "inline-size", "shape-inside", "baseline-shift", "font-size-adjust")
_AS_USUAL = ("normal", "none", "baseline", "auto", "0")
_ACROSS = ("horizontal-tb", "lr", "lr-tb", "rl", "rl-tb")


def reach_of(text: Element, style: Properties, styles: Cascade, viewport: Viewport) -> Frame:
    """A box that holds all of a `text` element. Text whose place is not foreseen is refused."""
    spans = list(_spans(text, style, styles))

    def lengths(name: str) -> list[float]:
        words = [word for span, _ in spans for word in _words(span.get(name, ""))]
        return [_length(name, word, viewport) for word in words]

    def largest(name: str) -> float:
        sizes = [own[name] for _, own in spans if own[name] != "normal"]
        return max((abs(_length(name, size, viewport)) for size in sizes), default=0)

    def places(name: str) -> list[float]:
        return lengths(name) if _starts_at_given(text, name) else [0, *lengths(name)]

    size = largest("font-size")
    advance = _WIDEST_LETTER * size + largest("letter-spacing") + largest("word-spacing")
    stroke = largest("stroke-width")
    across = advance * len("".join(text.itertext())) + np.abs(lengths("dx")).sum() + stroke
    down = _TALLEST_LINE * size + np.abs(lengths("dy")).sum() + stroke
    xs = places("x")
    ys = places("y")
    return min(xs) - across, min(ys) - down, np.ptp(xs) + 2 * across, np.ptp(ys) + 2 * down


def _spans(
    span: Element, style: Properties, styles: Cascade
) -> Iterator[tuple[Element, Properties]]:
    is_foreseen = (
        span.tag in ("text", "tspan", "a")
        and style["writing-mode"] in _ACROSS
        and not any(name in span.attrib for name in _UNFORESEEN_ATTRIBUTES)
        and all(style[name] in _AS_USUAL for name in _UNFORESEEN_STYLES)
    )
    if not is_foreseen:
        raise PictureError(LIVE_TEXT)
    yield span, style
    for child in span:
        yield from _spans(child, styles.of(child, style), styles)


def _starts_at_given(span: Element, name: str) -> bool:
    """Whether the first letter has its own x or y."""
    if _words(span.get(name, "")):
        return True
    if (span.text or "").strip() or len(span) == 0:
        return False
    return bool(span[0].text) and _starts_at_given(span[0], name)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _length(name: str, text: str, viewport: Viewport) -> float:
    """One that depends on a font, such as 2em, is not foreseen."""
    if not re.fullmatch(rf"{NUMBER}(px|pt|pc|mm|cm|in)?", text):
        raise PictureError(LIVE_TEXT)
    return viewport.length(name, text)
