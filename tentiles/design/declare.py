"""How a parameter is declared. Its flag, its key, its field on the page and its docs follow."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, TypeVar

from ..errors import WrongValue, message_of, refused
from ..kinds import Kind, Written, folded

T = TypeVar("T")
AUTO = "auto"


class Need(NamedTuple):
    """What must be true of a design for a parameter to have an effect."""

    is_met: Callable[[Any], object]  # takes the design's parameters
    otherwise: str  # completes "It has no effect, since ..."


@dataclass(frozen=True)
class Parameter:
    """The declaration of one field of a design."""

    name: str
    default: Any
    kind: Kind
    group: str
    help: str
    auto: str  # what happens when the value is left out; empty if a value is needed
    needs: tuple[Need, ...]
    rank: int  # its place among the few choices that most people need, from 1; else 0

    @property
    def heading(self) -> str:
        """What it stands under in the help and in a design file."""
        return "Main choices" if self.rank else self.group

    @property
    def flag(self) -> str:
        """Its name on the command line."""
        return "--" + self.name.replace("_", "-")

    @property
    def off_flag(self) -> str:
        """The flag that turns a switch off."""
        return "--no-" + self.flag.removeprefix("--")

    @property
    def allowed(self) -> str:
        """What may be given, in words."""
        if self.auto:
            return f"{self.kind.allowed}; {AUTO} is {self.auto}"
        return self.kind.allowed

    def read(self, raw: object) -> Any:
        """The value that `raw` stands for, with None for auto. Raises DesignError."""
        word = str(raw).strip() if self.kind.keeps_case else folded(raw)
        if self.auto and (raw is None or word in ("", AUTO)):
            return None
        try:
            return self.kind.read(raw)
        except WrongValue as wrong:
            raise refused(replace(message_of(wrong), field=self.name)) from None

    def write(self, value: Any) -> Written:
        """The value as it stands in a design file, a flag or a form."""
        return AUTO if value is None else self.kind.write(value)

    def unmet_need(self, parameters: Any) -> Need | None:
        """Why this parameter has no effect on a design; None if it has one."""
        return next((need for need in self.needs if not need.is_met(parameters)), None)


class Group(NamedTuple):
    """Parameters that are shown together, and what most of them need."""

    name: str
    needs: tuple[Need, ...] = ()

    def __call__(
        self,
        default: T,
        kind: Kind,
        help: str,
        auto: str = "",
        needs: tuple[Need, ...] | None = None,
        rank: int = 0,
    ) -> T:
        """A dataclass field that carries its declaration."""
        declaration: dict[str, Any] = {"kind": kind, "group": self.name, "help": help, "auto": auto}
        declaration["needs"] = self.needs if needs is None else needs
        declaration["rank"] = rank
        return field(default=default, metadata=declaration)


def declared(cls: Any, groups: tuple[Group, ...]) -> dict[str, Parameter]:
    """A dataclass's parameters by name, in the order of `groups`."""
    parameters = [Parameter(each.name, each.default, **each.metadata) for each in fields(cls)]
    names = [group.name for group in groups]
    parameters.sort(key=lambda parameter: names.index(parameter.group))
    return {parameter.name: parameter for parameter in parameters}
