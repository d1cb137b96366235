"""Hold stored data against its declared types with pydantic, and refuse it in our own words.

pydantic is imported on first use, since `tentiles --help` loads modules that declare such types.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from .errors import WrongValue, quoted

_CAUSES = {  # by pydantic's name for an error, or the first word of it
    "value_error": "{error}",
    "too_short": "{value} has too few entries. Give at least {min_length}.",
    "too_long": "{value} has too many entries. Give at most {max_length}.",
    "string": "{value} is not text.",
    "int": "{value} is not a whole number.",
    "float": "{value} is not a number.",
    "bool": "{value} is neither true nor false.",
    **dict.fromkeys(("list", "tuple"), "{value} is not a list."),
    **dict.fromkeys(("dict", "dataclass"), "{value} is not a table."),
}


@dataclass(frozen=True)
class ReadBy:
    """In `Annotated`: the value is what `read` makes of one of the type `given`."""

    read: Callable[[Any], Any]
    given: Any = Any

    def __get_pydantic_core_schema__(self, _declared: Any, handler: Any) -> Any:
        from pydantic import AfterValidator

        return handler.generate_schema(Annotated[self.given, AfterValidator(self.read)])


@dataclass(frozen=True)
class Entries:
    """In `Annotated`: how many entries a tuple may have."""

    least: int
    most: int

    def __get_pydantic_core_schema__(self, declared: Any, handler: Any) -> Any:
        return handler(declared) | {"min_length": self.least, "max_length": self.most}


def checked(declared: Any, raw: object, *place: str) -> Any:
    """`raw` as the declared type, whose dataclasses pass over unknown keys. Raises WrongValue."""
    from pydantic import ValidationError

    try:
        return _adapter(declared).validate_python(raw)
    except ValidationError as errors:
        first = errors.errors()[0]
        raise WrongValue(_sentence(first, (*place, *first["loc"]))) from None


@cache
def _adapter(declared: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(declared)


def _sentence(error: Any, place: tuple[str | int, ...]) -> str:
    names = [step for step in place if isinstance(step, str) and step != "[key]"]
    key = quoted(".".join(names))[1:-1]
    if error["type"] == "missing":
        return f"{key} is missing."
    family = error["type"].partition("_")[0]
    wording = _CAUSES.get(error["type"]) or _CAUSES.get(family, "{value} is not allowed.")
    cause = wording.format(value=quoted(error["input"]), **error.get("ctx", {}))
    return f"{key}: {cause}" if key else cause
