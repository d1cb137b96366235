"""What tentiles says when it refuses or warns."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import PurePath

Edit = Mapping[str, str | float | bool]  # new values of parameters, as a design file has them


class TentilesError(Exception):
    """The work could not be done. The message gives the cause and the remedy."""


class DesignError(TentilesError):
    """The request itself is wrong. `field` names the parameter to change, if there is one."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        self._cause = message
        self._remedies: tuple[Edit, ...] = ()


def curable(field: str, cause: str, advice: str, *remedies: Edit) -> DesignError:
    """A refusal of a parameter. Each of `remedies` cures it, and `advice` says them in words."""
    error = DesignError(f"{field}: {cause}. {advice}.", field)
    if remedies:
        error._cause = f"{cause}."
        error._remedies = remedies
    return error


def cause_of(error: Exception) -> str:
    """What to show beside `remedies_of(error)`: the whole message, if there are none."""
    return error._cause if isinstance(error, DesignError) else str(error)


def remedies_of(error: Exception) -> tuple[Edit, ...]:
    """The edits that cure a refusal. Most have none."""
    return error._remedies if isinstance(error, DesignError) else ()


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
    """A user's text as it may stand in a message: short, with control characters spelled out."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")


def pasteable(*words: str | PurePath) -> str:
    """A command, or part of one, that this system's terminal reads back as these words."""
    return " ".join(map(_shell_word, words))


def _shell_word(word: str | PurePath) -> str:
    text = str(word)
    if isinstance(word, PurePath) and text.startswith("-"):  # it would be taken for a flag
        text = f".{os.sep}{text}"
    if os.name != "nt":
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:/\\-]+", text) else '"' + text.replace('"', '""') + '"'


def one_line(text: str) -> str:
    """Text that cannot start a new line or send a terminal a command."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence naming the nearest known words, or nothing if none is near."""
    by_fold = {name.casefold(): name for name in known}
    near = get_close_matches(word.casefold()[:100], by_fold, n=3, cutoff=cutoff)
    return f" Did you mean {' or '.join(by_fold[name] for name in near)}?" if near else ""
