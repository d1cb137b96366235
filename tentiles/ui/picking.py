"""The icons and emoji to pick from, as they look in the user's spools."""

from collections.abc import Iterator
from functools import lru_cache

import shapely

from ..colours import hex_of, mark_colour_for, read_plain_colour
from ..design.completion import pen_of
from ..design.design import Design
from ..design.parameters import PARAMETERS
from ..errors import WrongValue
from ..geometry.regions import Region
from ..ink.pictures.packaged import packaged, search
from ..pieces.elements.ink import Ink
from ..pieces.elements.picture import Picture
from .form import Json

_MOST_FOUND = 60
# Before anything is typed, the best matches of these show what there is.
_FIRST_WORDS = (
    "heart star sword shield crown skull fire key dragon castle coin ghost bomb anchor rocket "
    "mushroom cat fox owl snowflake"
)


def found(words: str) -> Json:
    """The best `pictures` for some words, and how many `more` there are."""
    if words.strip():
        pictures = search(words)
    else:
        pictures = [
            hit for word in _FIRST_WORDS.split() for hit in search(word)[:2] if hit.name == word
        ]
    return {
        "pictures": [
            {"written": picture.written, "name": picture.name.replace("-", " ")}
            for picture in pictures[:_MOST_FOUND]
        ],
        "more": max(len(pictures) - _MOST_FOUND, 0),
    }


@lru_cache(maxsize=1024)
def as_printed(written: str, spools: str, body: str, mark: str, is_plain: bool = False) -> str:
    """An SVG file of an icon or an emoji on a piece of the colour `body`.

    An emoji gets the nearest of the `spools`, and an icon the colour `mark`. With `is_plain`,
    as on a back or a lid, an emoji has that one colour too.
    """
    pen = pen_of(Design(table="pieces.csv", palette=PARAMETERS["palette"].read(spools)))
    body = _colour_or(body, Design.players[0].colour)
    mark = _colour_or(mark, mark_colour_for(body))
    [picture] = Picture.as_set([Picture(packaged(written).written)], pen)
    picture = picture.in_one_colour() if is_plain else picture.on(body)
    paths = (
        f'<path fill="{hex_of(colour or mark)}" d="{"".join(_outlines(region))}"/>'
        for colour, region in Ink.of(picture.ink(pen)).regions
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.6 -.6 1.2 1.2" fill-rule="evenodd">'
        f'<path fill="{hex_of(body)}" d="M-1-1H1V1H-1z"/>{"".join(paths)}</svg>'
    )


def _colour_or(cell: str, otherwise: str) -> str:
    """A cell that is no colour is marked in the table, and should not stop the search."""
    try:
        return read_plain_colour(cell)
    except WrongValue:
        return otherwise


def _outlines(region: Region) -> Iterator[str]:
    for ring in shapely.get_rings(shapely.get_parts(region)):
        yield "M" + " ".join(f"{x:.3f},{-y:.3f}" for x, y in ring.coords) + "z"
