"""The few flat colours that a picture is painted in, and which of them each pixel shows."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .sheet import Pixels

Colours = NDArray[np.float32]  # rows of red, green, blue and opacity, as in `Pixels`
Labels = NDArray[np.uint8]

BACKGROUND = 0  # the number of the tone that is no part of the picture
_MOST_TONES = 10
_ALIKE = 26  # colours that are this near each other, in steps of 255, are one tone
_ALIKE_IN_NOISE = 48
_RAREST = 0.001  # of what is painted
_ABSENT = 45**2  # counts against a blend, for each of its tones that is not seen nearby


@dataclass(frozen=True, eq=False)
class Labelled:
    """Each pixel's tone. One on an edge is a blend of two, which places the edge within it."""

    labels: Labels
    edges: NDArray[np.intp]  # the flat indices of the blended pixels
    pairs: Labels  # their two tones
    blends: NDArray[np.float32]  # the share of the second

    def coverage(self, tones: tuple[int, ...]) -> NDArray[np.float32]:
        """For each pixel, how much of it is in some tones."""
        is_chosen = np.zeros(_MOST_TONES + 2, np.float32)
        is_chosen[list(tones)] = 1
        coverage = is_chosen.take(self.labels)
        first, second = is_chosen[self.pairs].T
        coverage.flat[self.edges] = first + (second - first) * self.blends
        return coverage

    def shares(self, count: int) -> tuple[list[float], list[float]]:
        """Each tone's share of what is painted, and of the line between that and the background."""
        labels = self.labels.copy()
        labels.flat[self.edges] = np.where(self.blends < 0.5, *self.pairs.T)
        labels = np.pad(labels, 1)
        areas = np.bincount(labels.ravel(), minlength=count)
        outlines = np.bincount(labels[_spread(labels == BACKGROUND)], minlength=count)
        areas[BACKGROUND] = outlines[BACKGROUND] = 0
        return (areas / max(areas.sum(), 1)).tolist(), (outlines / max(outlines.sum(), 1)).tolist()


def tones_in(pixels: Pixels, background: Colours, *, is_noisy: bool) -> Colours:
    """The background, and then the other tones from the commonest."""
    alike = _ALIKE_IN_NOISE if is_noisy else _ALIKE
    colours, counts = _counted(pixels, _is_flat(pixels, alike // 4))
    every, every_count = _counted(pixels, np.ones(pixels.shape[:2], bool))
    painted = every_count[_distances(every, background[None])[:, 0] > alike**2].sum()
    rarest = max(_RAREST * painted, 4)
    tones = _commonest(colours, counts, background, alike, rarest)
    while len(tones) > _MOST_TONES:  # a photograph, or gradients
        alike += alike // 3
        tones = _commonest(colours, counts, background, alike, rarest)
    for _ in range(2):  # a thin line has no flat pixel, and is no blend of the other tones
        unexplained = _blend_errors(every, tones)[0].min(axis=1) > (1.5 * alike) ** 2
        if every_count[unexplained].sum() < 4 * rarest:
            break
        farthest = np.argmax(_distances(every, tones).min(axis=1) * unexplained)
        tones = np.vstack([tones, every[farthest]])
    return tones


def labelled(pixels: Pixels, tones: Colours) -> Labelled:
    """An edge pixel is settled between two tones that lie near it, so no third makes a fringe."""
    codes = _codes(pixels)
    present = np.flatnonzero(np.bincount(codes.ravel()))
    middles = (present[:, None] >> np.array([0, 8, 4, 12]) & 15) * np.float32(17)
    nearest = np.zeros(1 << 16, np.uint8)
    nearest[present] = _distances(middles, tones).argmin(axis=1)
    labels = nearest.take(codes)
    bits = np.uint16(1) << labels
    is_edge = _spread(bits) != bits
    edges = np.flatnonzero(is_edge)
    seen = _spread(_spread(_spread(bits * ~is_edge))).ravel()[edges]
    errors, blends, pairs = _blend_errors(pixels.reshape(-1, 4)[edges].astype(np.float32), tones)
    absent = (~seen[:, None] >> np.arange(len(tones), dtype=np.uint16) & 1) * np.float32(_ABSENT)
    best = (errors + absent[:, pairs[:, 0]] + absent[:, pairs[:, 1]]).argmin(axis=1)
    return Labelled(labels, edges, pairs[best], blends[np.arange(len(best)), best])


def _codes(pixels: Pixels) -> NDArray[np.uint16]:
    """The four highest bits of each channel, as one number: red, blue, green and opacity."""
    high = np.ascontiguousarray(pixels).view("<u4")[..., 0] >> 4 & 0x0F0F0F0F
    return (high | high >> 12).astype(np.uint16)


def _counted(pixels: Pixels, is_counted: NDArray[np.bool_]) -> tuple[Colours, NDArray[np.intp]]:
    """The mean colour of each code among some pixels, and how many have it."""
    codes = _codes(pixels)[is_counted].astype(np.intp)
    counts = np.bincount(codes)
    present = np.flatnonzero(counts)
    sums = [np.bincount(codes, pixels[..., channel][is_counted])[present] for channel in range(4)]
    return (np.column_stack(sums) / counts[present, None]).astype(np.float32), counts[present]


def _is_flat(pixels: Pixels, step: int) -> NDArray[np.bool_]:
    """Which pixels differ from none of their four neighbours by more than a step."""
    values = pixels.astype(np.int16)
    is_flat = np.ones(pixels.shape[:2], bool)
    across = (np.abs(values[:, 1:] - values[:, :-1]) > step).view(np.uint32)[..., 0] == 0
    down = (np.abs(values[1:] - values[:-1]) > step).view(np.uint32)[..., 0] == 0
    is_flat[:, 1:] &= across
    is_flat[:, :-1] &= across
    is_flat[1:] &= down
    is_flat[:-1] &= down
    return is_flat


def _commonest(
    colours: Colours, counts: NDArray[np.intp], background: Colours, alike: int, rarest: float
) -> Colours:
    tones = [background]
    left = counts * (_distances(colours, background[None])[:, 0] > alike**2)
    while left.any():
        tone = colours[left.argmax()]
        is_near = _distances(colours, tone[None])[:, 0] <= alike**2
        if left[is_near].sum() >= rarest:
            tones.append(tone)
        left[is_near] = 0
    return np.array(tones, np.float32)


def _distances(colours: Colours, tones: Colours) -> NDArray[np.float32]:
    """Squared, from each colour to each tone."""
    offsets = colours[:, None] - tones
    return np.einsum("ijk,ijk->ij", offsets, offsets)


def _blend_errors(colours: Colours, tones: Colours) -> tuple[Colours, Colours, Labels]:
    """For each colour and pair of tones: the nearest blend's squared distance, and that blend.

    The pairs come third.
    """
    pairs = np.array(list(combinations(range(len(tones)), 2)) or [(0, 0)], np.uint8)
    distances = _distances(colours, tones)
    first, second = distances[:, pairs[:, 0]], distances[:, pairs[:, 1]]
    spans = np.maximum(_distances(tones, tones)[pairs[:, 0], pairs[:, 1]], 1)
    blends = ((first - second + spans) / (2 * spans)).clip(0, 1)
    return first + blends * (second - first - (1 - blends) * spans), blends, pairs


def _spread(bits: NDArray[Any]) -> NDArray[Any]:
    """Each pixel's bits, with those of its four neighbours."""
    spread = bits.copy()
    spread[1:] |= bits[:-1]
    spread[:-1] |= bits[1:]
    spread[:, 1:] |= bits[:, :-1]
    spread[:, :-1] |= bits[:, 1:]
    return spread
