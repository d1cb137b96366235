"""The pictures that a design names, as inks of like size."""

import math
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from ...errors import Notice, quoted
from ...geometry.regions import Region, extent, scaled

if TYPE_CHECKING:
    from ...ink.pictures.load import Picture


def picture_at(path: str, field: str) -> "Picture":
    """The picture in a file that the parameter `field` names."""
    from ...ink.pictures.load import load_picture

    return load_picture(Path(os.path.expanduser(path)), field)  # noqa: PTH111 (Path may raise)


def picture_name(path: str) -> str:
    """What a message calls it."""
    return f"the picture {quoted(PurePath(path).name)}"


def cut_notices(paths: Iterable[str], field: str) -> Iterator[Notice]:
    """About pictures that reach beyond their page."""
    for path in paths:
        if picture_at(path, field).is_cut:
            cause = f"Part of {picture_name(path)} lies beyond its page, and is cut off."
            yield Notice(field, f"{cause} To keep it, make the page larger in a drawing program.")


def icon_inks(paths: Sequence[str]) -> list[Region]:
    """Each with a longer side of 1, but for those on square pages, of which only the largest has.

    A set of icons is drawn on square pages, at sizes that are meant: a dot is smaller than a sun.
    On another page, such as a sheet of paper, a drawing's size says nothing.
    """
    pictures = [picture_at(path, "icons") for path in paths]
    shares = [_share_of_page(picture) for picture in pictures]
    largest = max(filter(None, shares), default=1)
    inks = []
    for picture, share in zip(pictures, shares, strict=True):
        side = share / largest if share else 1
        inks.append(scaled(picture.ink, side / max(extent(picture.ink))))
    return inks


def _share_of_page(picture: "Picture") -> float | None:
    """How much of its page's side the ink spans; None unless the page is square."""
    x0, y0, x1, y1 = picture.frame
    if not math.isclose(x1 - x0, y1 - y0, rel_tol=0.01):
        return None
    return max(extent(picture.ink)) / (x1 - x0)
