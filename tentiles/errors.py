"""What tentiles says when it refuses or warns."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


class TentilesError(Exception):
    """The work could not be done. The message gives the cause and the remedy."""


class DesignError(TentilesError):
    """The request itself is wrong. `field` names the design parameter to change, if there is one."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class UnreadableError(TentilesError):
    """A mesh file cannot be read. `rule` is the validator's name for the reason."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


@dataclass(frozen=True)
class Notice:
    """Something to know about a design that can still be built."""

    field: str
    message: str


def quoted(text: object, limit: int = 60) -> str:
    """A user's text as it may stand in a message: short, and with control characters spelled out."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")


def one_line(text: str) -> str:
    """Text that cannot start a new line or send a terminal a command."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence naming the nearest known words, or nothing if none is near."""
    by_fold = {name.casefold(): name for name in known}
    near = get_close_matches(word.casefold()[:100], by_fold, n=3, cutoff=cutoff)
    return f" Did you mean {' or '.join(by_fold[name] for name in near)}?" if near else ""
