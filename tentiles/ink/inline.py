"""Icons in a text: an emoji, or a picture's path or name between braces."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..text import read_text
from .paths import is_picture_path
from .pictures.packaged import is_emoji

MASK = "\ufdd0"  # stands for one icon. Unicode keeps it for such use within a program
_BRACED = re.compile(r"\{ *([^{}\n]*[^{}\s]) *\}")
_MAY_HAVE_EMOJI = re.compile("[\u2300-\u2bff\u20e3\ufe0f\U0001f000-\U0001ffff]")


class _Icon(NamedTuple):
    start: int
    end: int
    picture: str


def _icons(text: str) -> Iterator[_Icon]:
    """From the first to the last. Braces round anything but a picture are text."""
    start = 0
    for braced in _BRACED.finditer(text):
        if is_picture_path(braced[1]) or is_emoji(braced[1]):
            yield from _emoji(text, start, braced.start())
            yield _Icon(*braced.span(), braced[1])
            start = braced.end()
    yield from _emoji(text, start, len(text))


def _emoji(text: str, start: int, end: int) -> Iterator[_Icon]:
    if not _MAY_HAVE_EMOJI.search(text, start, end):
        return
    import emoji

    for found in emoji.emoji_list(text[start:end]):
        if is_emoji(found["emoji"]):
            yield _Icon(start + found["match_start"], start + found["match_end"], found["emoji"])


def icons_in(text: str) -> list[str]:
    """The picture of each icon: a path, an emoji or icon:NAME."""
    return [icon.picture for icon in _icons(text)]


def sole_icon(text: str) -> str | None:
    """The picture, if a text is one icon and nothing else."""
    return next(iter(icons_in(text)), None) if masked(text) == MASK else None


def spelled(text: str, spelling: Callable[[str], str]) -> str:
    """A text with the `spelling` of each icon's picture in the icon's place."""
    for start, end, picture in reversed(list(_icons(text))):
        text = text[:start] + spelling(picture) + text[end:]
    return text


def with_icons(text: str, change: Callable[[str], str]) -> str:
    """The same text, with `change` applied to the picture of each icon."""
    return spelled(text, lambda picture: _written(change(picture)))


def masked(text: str) -> str:
    """A text in which each icon is the one character `MASK`."""
    return spelled(text, lambda _: MASK)


def unmasked(text: str, original: str) -> str:
    """A masked text, however it was changed since, with the icons of its original."""
    icons = (original[start:end] for start, end, _ in _icons(original))
    return re.sub(MASK, lambda _: next(icons, ""), text)


def read_text_with_icons(given: str) -> str:
    """As `read_text`, but an icon counts as one character, and its path stays as it is."""
    return unmasked(read_text(masked(given.replace(MASK, ""))), given.replace(MASK, ""))


def _written(picture: str) -> str:
    return picture if is_emoji(picture) else f"{{{picture}}}"
