"""Set a line of text: each run in its direction, each cluster in the first font that has it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from .glyphs import Glyphs, ShapedGlyph
from .runs import Run, runs_of


@dataclass(frozen=True)
class Stretch:
    """Neighbouring glyphs of one font, from left to right."""

    glyphs: Glyphs
    shaped: list[ShapedGlyph]


@dataclass(frozen=True)
class Line:
    """A text's stretches from left to right, and the clusters that no font has."""

    stretches: list[Stretch]
    lacking: list[str]


@dataclass(frozen=True)
class _Cluster:
    """Characters that are set as one: a letter with its accents, a syllable, a ligature."""

    start: int
    end: int
    is_lacking: bool


def set_line(text: str, fonts: Sequence[Glyphs]) -> Line:
    """Set a text in the first font, and what each font lacks in the next."""
    line = Line([], [])
    for run in runs_of(text):
        _set_run(line, text, run, fonts)
    return line


def _set_run(line: Line, text: str, run: Run, fonts: Sequence[Glyphs]) -> None:
    glyphs, *fallbacks = fonts
    shaped = glyphs.shape(text, run)
    clusters = _clusters(text, run, glyphs, shaped)
    lacking = [text[cluster.start : cluster.end] for cluster in clusters if cluster.is_lacking]
    if not lacking:
        line.stretches.append(Stretch(glyphs, shaped))
        return
    if not fallbacks:
        line.lacking.extend(lacking)
        return
    parts = [list(part) for _, part in groupby(clusters, key=lambda cluster: cluster.is_lacking)]
    if run.is_right_to_left:
        parts.reverse()
    for part in parts:
        shorter = replace(run, start=part[0].start, end=part[-1].end)
        _set_run(line, text, shorter, fallbacks if part[0].is_lacking else fonts)


def _clusters(text: str, run: Run, glyphs: Glyphs, shaped: list[ShapedGlyph]) -> list[_Cluster]:
    """A run's clusters, in the order that they are read."""
    numbers_at: dict[int, list[int]] = {}
    for glyph in shaped:
        numbers_at.setdefault(glyph.cluster, []).append(glyph.number)
    starts = sorted(numbers_at)
    clusters: list[_Cluster] = []
    for start, end in zip(starts, [*starts[1:], run.end], strict=False):
        is_lacking = glyphs.why_lacking(text[start:end], numbers_at[start]) is not None
        is_joiner = unicodedata.category(text[start]) == "Cf" and not is_lacking
        if is_joiner and clusters:
            # It shapes the letter before it, so it goes to the same font.
            clusters[-1] = replace(clusters[-1], end=end)
        else:
            clusters.append(_Cluster(start, end, is_lacking))
    return clusters
