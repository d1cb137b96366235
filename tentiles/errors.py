"""What tentiles says when it refuses or warns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches

Progress = Callable[[str], None]  # is told of each step that takes a while
Edit = Mapping[str, str | float | bool]  # new values of parameters, as a design file has them


@dataclass(frozen=True)
class Message:
    """A refusal, a notice or a step of printing. As text, it is what the terminal and the card say.

    Its own `text` names no flag or command. What does goes into `typed`, and the page has `plain`
    in its place, with a button for each of the `remedies`.
    """

    text: str
    typed: str = ""
    plain: str = ""
    field: str | None = None  # the parameter that it is about
    row: int | None = None  # from 0: the entry of that list, or the value whose mark it is about
    remedies: tuple[Edit, ...] = ()
    cell: str = ""  # of that row
    parts: tuple["Message", ...] = ()  # if it is about several cells, one for each

    def __str__(self) -> str:
        return f"{self.text} {self.typed}".strip()

    @property
    def on_page(self) -> str:
        """What the page says."""
        return f"{self.text} {self.plain}".strip()

    @classmethod
    def joined(cls, messages: Sequence["Message"]) -> "Message":
        """Several as one paragraph."""
        on_page = filter(None, (own.on_page for own in messages))
        return cls("", " ".join(map(str, messages)), " ".join(on_page))


class TentilesError(Exception):
    """The work could not be done. The message gives the cause and the remedy."""


class DesignError(TentilesError):
    """The request itself is wrong. `field` names the parameter to change, if there is one."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


def message_of(error: Exception) -> Message:
    """An error as data. It is kept aside, since errors are public and their data is not."""
    return vars(error).get("_message") or Message(str(error), field=getattr(error, "field", None))


def refused(message: Message) -> DesignError:
    """The error for a wrong request. Its text begins with the parameter's name."""
    error = DesignError(
        f"{message.field}: {message}" if message.field else str(message), message.field
    )
    vars(error)["_message"] = message
    return error


def refusal(field: str | None, text: str, typed: str = "", plain: str = "") -> DesignError:
    """The refusal of a parameter, or with None of the whole request. See `Message`."""
    return refused(Message(text, typed, plain, field))


def curable(field: str, cause: str, advice: str, *remedies: Edit) -> DesignError:
    """A refusal of a parameter. Each of `remedies` cures it, and `advice` says them in words."""
    plain = "" if remedies else f"{advice}."
    return refused(Message(f"{cause}.", f"{advice}.", plain, field, remedies=remedies))


def failure(text: str, typed: str = "", plain: str = "") -> TentilesError:
    """The error for work that could not be done. See `Message`."""
    message = Message(text, typed, plain)
    error = TentilesError(str(message))
    vars(error)["_message"] = message
    return error


@contextmanager
def in_row(row: int | None) -> Iterator[None]:
    """Whatever is refused within is about this row."""
    try:
        yield
    except (DesignError, WrongValue) as error:
        vars(error)["_message"] = replace(message_of(error), row=row)
        raise


class WrongValue(ValueError):
    """Why a value is not of its kind, as a `Message` has it. The caller adds the parameter."""

    def __init__(self, text: str, typed: str = "", plain: str = "", cell: str = "") -> None:
        self._message = Message(text, typed, plain, cell=cell)
        super().__init__(str(self._message))


class UnreadableError(TentilesError):
    """A mesh file cannot be read. `rule` is the validator's name for the reason."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


def quoted(text: object, limit: int = 60) -> str:
    """A user's text as it may stand in a message: short, with control characters spelled out."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")


def one_line(text: str) -> str:
    """Text that cannot start a new line or send a terminal a command."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def in_a_sentence(things: Sequence[str]) -> str:
    """Such as "red, green and blue"."""
    *others, last = things
    return f"{', '.join(others)} and {last}" if others else last


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence naming the nearest known words, or nothing if none is near."""
    by_fold = {name.casefold(): name for name in known}
    near = get_close_matches(word.casefold()[:100], by_fold, n=3, cutoff=cutoff)
    return f" Did you mean {' or '.join(by_fold[name] for name in near)}?" if near else ""


def silent(text: str) -> None:
    """A `Progress` that tells nobody."""
