"""Which spools a set's pictures get, and which spool each tone of a picture goes to."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ...colours import lightness, luminance, oklab
from .survey import Survey, Tone

MOST_CHOSEN = 3
_PLAIN = (
    *("black", "white", "red", "yellow", "blue", "green", "orange", "purple", "pink", "grey"),
    *("gold", "silver", "skyblue", "lightgreen", "saddlebrown", "tan"),
)
_WORTH_A_SPOOL = 0.005  # by which a further spool must bring the mean tone nearer
_SAME = 0.12  # between the looks of two colours that pass for each other
_ON_OUTLINE = 0.15  # of a picture's outline
_GREY = 25  # of 255, between its channels
_A_SHADE = 0.06  # of lightness
_LEAST_SHARE = 0.002  # of a picture: a colour that has less is not worth a change of filament
_LEAST_LEFT = 0.2  # of a picture, once what has the body's colour is gone


@lru_cache(maxsize=16)
def chosen_for(pictures: tuple[Survey, ...]) -> tuple[str, ...]:
    """Plain colours for some pictures: the best three, and one for a body that has one of those."""
    tones = [tone for picture in pictures for tone in picture.tones]
    weights = list(map(_weight, tones))
    # The root prefers a spool that is right for one tone to one that is half wrong for two.
    distances = np.sqrt(_distances([tone.colour for tone in tones], _PLAIN))

    def cost(spools: tuple[int, ...]) -> float:
        mean = np.average(distances[:, spools].min(axis=1), weights=weights)
        return float(mean) + _WORTH_A_SPOOL * len(spools)

    every = range(len(_PLAIN))
    sizes = range(1, MOST_CHOSEN + 1)
    best = min((spools for size in sizes for spools in combinations(every, size)), key=cost)
    with_spare = min([best, *((*best, spare) for spare in every)], key=cost)
    return tuple(_PLAIN[index] for index in with_spare)


def _weight(tone: Tone) -> float:
    """A small part, such as an eye, counts for more than its share. A grey is least missed."""
    is_grey = np.ptp(tone.rgb) < _GREY and not (tone.is_blackish or tone.is_whitish)
    return tone.share**0.5 * (0.4 if is_grey else 1)


def other_than(body: str, spools: Sequence[str]) -> tuple[str, ...]:
    """The spools that show on a body of some colour."""
    distances = _distances(spools, [body])[:, 0]
    return tuple(
        spool for spool, distance in zip(spools, distances, strict=True) if distance > _SAME
    )


@lru_cache(maxsize=4096)
def tones_by_spool(survey: Survey, spools: tuple[str, ...], body: str) -> dict[str, list[Tone]]:
    """The darkest spool first. A tone that is nearest to the body's colour is in none.

    It is empty if too little of the picture would be left.
    """
    by_spool = _nearest(survey.tones, spools, body)
    shares = {spool: sum(tone.share for tone in tones) for spool, tones in by_spool.items()}
    worthwhile = tuple(spool for spool in spools if shares.get(spool, 0) >= _LEAST_SHARE)
    if sum(shares.values()) < _LEAST_LEFT:
        return {}
    by_spool = _nearest(survey.tones, worthwhile, body)
    if [len(tones) for tones in by_spool.values()] == [len(survey.tones)]:
        return {spool: _without_details(tones) for spool, tones in by_spool.items()}
    return {spool: by_spool[spool] for spool in sorted(by_spool, key=luminance)}


def _without_details(tones: Sequence[Tone]) -> list[Tone]:
    """Where one spool would make a blot of a whole picture, its inner details are left bare."""
    main = lightness(max(tones, key=lambda tone: tone.share).colour)

    def is_detail(tone: Tone) -> bool:
        return tone.outline_share < _ON_OUTLINE and abs(lightness(tone.colour) - main) > _A_SHADE

    return [tone for tone in tones if not is_detail(tone)]


def _nearest(tones: Sequence[Tone], spools: tuple[str, ...], body: str) -> dict[str, list[Tone]]:
    by_spool: dict[str, list[Tone]] = {}
    if not spools:
        return by_spool
    distances = _distances([tone.colour for tone in tones], [body, *spools])
    for tone, (to_body, *to_spools) in zip(tones, distances, strict=True):
        keeps_outline = tone.outline_share > _ON_OUTLINE and to_body > _SAME
        if keeps_outline or min(to_spools) < to_body:
            by_spool.setdefault(spools[int(np.argmin(to_spools))], []).append(tone)
    return by_spool


def _distances(colours: Sequence[str], others: Sequence[str]) -> NDArray[np.float64]:
    looks, other_looks = (np.array(list(map(_look, group))) for group in (colours, others))
    return np.linalg.norm(looks.reshape(-1, 1, 3) - other_looks, axis=2)


@lru_cache(maxsize=4096)
def _look(colour: str) -> tuple[float, float, float]:
    """A place in Oklab, changed so that hue counts for more than strength or lightness.

    People call a pale blue and a deep one both blue, and no grey yellow.
    """
    light, a, b = oklab(colour)
    chroma = max(float(np.hypot(a, b)), 1e-9)
    vividness = min(light / 0.6, 1) ** 1.5  # in the dark, all hues come near to black
    stretch = 0.3 * vividness * float(np.tanh(chroma / 0.09)) / chroma
    return 0.7 * max(light, 0.22), a * stretch, b * stretch
