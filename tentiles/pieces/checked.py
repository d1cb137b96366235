"""Check the fields of the values that programs make, as a design checks its parameters."""

from collections.abc import Callable
from typing import Any

from ..errors import WrongValue, message_of, refusal

PIECES = "pieces"  # the parameter that holds a program's pieces
MOST_PIECES = 5000


def read_fields(value: object, **readers: Callable[[Any], object]) -> None:
    """Put what each reader gives in the place of a frozen dataclass's field. None stays None.

    Raises DesignError, which names the class and the field.
    """
    for name, read in readers.items():
        given = getattr(value, name)
        if given is None:
            continue
        try:
            object.__setattr__(value, name, read(given))
        except WrongValue as wrong:
            cause = message_of(wrong)
            where = f"the {name} of a {type(value).__name__}"
            raise refusal(PIECES, f"{where}: {cause.text} {cause.typed}".strip()) from None


def optional(read: Callable[[Any], str]) -> Callable[[Any], str]:
    """A reader that also takes an empty text."""
    return lambda given: "" if given == "" else read(given)


def instance_of(kind: Any, example: str) -> Callable[[Any], Any]:
    """A reader that takes only values of some class."""

    def read(given: object) -> object:
        if not isinstance(given, kind):
            raise WrongValue(f"a {type(given).__name__} will not do. Give {example}.")
        return given

    return read
