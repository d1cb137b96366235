"""The ink of a text as polygons, or a refusal with installed fonts that have its characters."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
import uharfbuzz as hb

from ...errors import DesignError, Message, one_line, quoted, refusal, refused
from ...geometry.mesh import Array
from ...geometry.regions import Region, joined
from .glyphs import Contour, Glyphs, filled, is_visible
from .installed import installed_typefaces
from .line import Line, set_line
from .load import Font, load_fallback_font
from .runs import runs_of

_MOST_POINTS = 50_000
_MOST_OFFERED = 3
_MOST_TRIED = 12
_REMEMBERED = 1024  # lines: a table tries each of its texts in several wrappings
_ADD_ONE = "Add one to the fonts for missing characters, or use other text."


glyphs_of = lru_cache(maxsize=16)(Glyphs)
_line = lru_cache(maxsize=_REMEMBERED)(set_line)


def outlines(
    font: Font, texts: Sequence[str], field: str = "font", fallbacks: Sequence[Font] = ()
) -> list[Region]:
    """The ink of each text in ems of `font`, from x = 0 on the baseline y = 0.

    Figures are lining ones where the font has them. A cluster that `font` lacks comes from the
    first of `fallbacks` that has all of it. If none has, the refusal names the parameter `field`.
    """
    fonts = tuple(glyphs_of(one) for one in (font, *fallbacks))
    lacking = [cluster for text in texts for cluster in _line(text, fonts).lacking]
    if lacking:
        raise _refusal_for(lacking, fonts, field)
    return [_ink(text, fonts, field) for text in texts]


def fonts_in(text: str, fonts: Sequence[Font]) -> list[Font]:
    """Those that draw some of a text."""
    line = _line(text, tuple(map(glyphs_of, fonts)))
    return list(dict.fromkeys(stretch.glyphs.font for stretch in line.stretches))


def has_all_of(font: Font, texts: Sequence[str]) -> bool:
    """Whether a font has every character of these texts."""
    fonts = [glyphs_of(font)]
    return not any(set_line(text, fonts).lacking for text in texts)


@lru_cache(maxsize=_REMEMBERED)
def _ink(text: str, fonts: tuple[Glyphs, ...], field: str) -> Region:
    main = fonts[0]
    placed = list(_placed_glyphs(_line(text, fonts), main))
    points = sum(len(contour) for glyph, _ in placed for contour in _contours(*glyph))
    if points > _MOST_POINTS:
        raise refusal(
            field, f"{quoted(text)} is too intricate in {main.font.name}. Use a plainer font."
        )
    ink = joined([shapely.transform(_filled(*glyph), place.__add__) for glyph, place in placed])
    if ink.is_empty:
        raise refusal(
            field,
            f"{main.font.name} has no outline for {quoted(text)}: it is blank. "
            "Use another font, or other text.",
        )
    return ink


def _placed_glyphs(line: Line, main: Glyphs) -> Iterator[tuple[tuple[Glyphs, int, float], Array]]:
    """Each glyph of a line, by its font, number and size; and where its origin lies."""
    left = 0.0  # ems
    for stretch in line.stretches:
        glyphs = stretch.glyphs
        size = _matching_size(glyphs, main)
        advanced = 0  # the font's units
        for glyph in stretch.shaped:
            x = left + size * (advanced + glyph.x_offset) / glyphs.em
            y = size * glyph.y_offset / glyphs.em
            yield (glyphs, glyph.number, size), np.array([x, y])
            advanced += glyph.advance
        left += size * advanced / glyphs.em


@lru_cache(maxsize=_REMEMBERED)
def _contours(glyphs: Glyphs, number: int, size: float) -> list[Contour]:
    return glyphs.contours(number, size)


@lru_cache(maxsize=_REMEMBERED)
def _filled(glyphs: Glyphs, number: int, size: float) -> Region:
    return filled(_contours(glyphs, number, size))


def _matching_size(glyphs: Glyphs, main: Glyphs) -> float:
    """The em that makes a font's capitals as tall as the main font's; the same em without any."""
    if glyphs.capital_height and main.capital_height:
        return main.capital_height / glyphs.capital_height
    return 1


def _refusal_for(clusters: list[str], fonts: Sequence[Glyphs], field: str) -> DesignError:
    """Name the first character that `fonts` lack, and the fonts to use for all of `clusters`."""
    main, *fallbacks = fonts
    culprit = _culprit(clusters[0], fonts)
    cause = f"{main.font.name} has {_what_it_has(main, culprit)} for {_described(culprit)}"
    if fallbacks:
        cause += ", and no fallback font has it"
    families_with_all = _families_with(clusters, main.font.weight)
    families = families_with_all or _families_with(clusters[:1], main.font.weight)
    if not families:
        return refusal(
            field,
            f"{cause}. No installed font has an outline for it.",
            typed="Give --fallback-font a font file that does, or use other text.",
            plain="Upload a font that does as a font for missing characters, or use other text.",
        )
    cause += f". Installed fonts that have it: {', '.join(families)}"
    if fallbacks:
        typed = f'Add "{families[0]}" to --fallback-font, after a comma, or use other text.'
        return refusal(field, f"{cause}.", typed, _ADD_ONE)
    typed = f'Add --fallback-font "{families[0]}", or use other text.'
    edits = tuple({"fallback_font": family} for family in families_with_all)
    return refused(Message(f"{cause}.", typed, "" if edits else _ADD_ONE, field, remedies=edits))


def _culprit(cluster: str, fonts: Sequence[Glyphs]) -> str:
    """The character that no font has, or the whole cluster if no one font has all of its parts."""
    for character in cluster:
        if set_line(character, fonts).lacking:
            return character
    return cluster


def _what_it_has(glyphs: Glyphs, characters: str) -> str:
    shaped = glyphs.shape(characters, runs_of(characters)[0])
    return glyphs.why_lacking(characters, [glyph.number for glyph in shaped]) or "no glyph"


def _described(characters: str) -> str:
    names = [f"U+{ord(one):04X} {unicodedata.name(one, '')}".strip() for one in characters[:4]]
    return f"{quoted(characters)} ({', '.join(names)})"


def _families_with(clusters: list[str], weight: int) -> list[str]:
    """Installed families that were tried as the fallback font for these clusters, and worked."""
    text = "".join(dict.fromkeys(clusters))
    families = []
    for family in _families_listing(text)[:_MOST_TRIED]:
        try:
            glyphs = Glyphs(load_fallback_font(family, weight))
            has_all = not any(set_line(cluster, [glyphs]).lacking for cluster in set(clusters))
        except DesignError:
            continue  # a font that the user never asked for is no news
        if has_all:
            families.append(one_line(family))
        if len(families) == _MOST_OFFERED:
            break
    return families


def _families_listing(text: str) -> list[str]:
    """The families whose tables list the text's characters, the likeliest to suit first."""
    needed = {ord(character) for character in text if is_visible(character)} or {ord(text[0])}
    families = set()
    for typeface in installed_typefaces():
        if not typeface.has_outlines or typeface.family.startswith("."):
            continue
        font = hb.Font(hb.Face(hb.Blob.from_file_path(typeface.path), typeface.index))
        if all(map(font.get_nominal_glyph, needed)):
            families.add(typeface.family)
    return sorted(families, key=_plain_ones_first)


def _plain_ones_first(family: str) -> tuple[bool, int, str]:
    """Sans serif fonts print best, and more words in a name mean a more special font."""
    words = family.split()
    return "Sans" not in words, len(words), family
