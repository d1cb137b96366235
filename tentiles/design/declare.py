"""How a parameter is declared, so that flags, the design file, the form and the docs derive from it."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from ..errors import DesignError
from ..inputs.kinds import Kind, Refusal, folded

T = TypeVar("T")
AUTO = "auto"


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Any
    kind: Kind
    group: str
    help: str
    auto: str  # what happens when the value is left out; empty if a value is needed

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def off_flag(self) -> str:
        """For a switch."""
        return "--no-" + self.flag.removeprefix("--")

    @property
    def allowed(self) -> str:
        return self.kind.allowed + (f"; {AUTO} is {self.auto}" if self.auto else "")

    def read(self, raw: object) -> Any:
        if self.auto and (raw is None or folded(raw) in ("", AUTO)):
            return None
        try:
            return self.kind.read(raw)
        except Refusal as refusal:
            raise DesignError(f"{self.name}: {refusal}", self.name) from None

    def write(self, value: Any) -> str | float | bool:
        return AUTO if value is None else self.kind.write(value)


def parameter(default: T, kind: Kind, group: str, help: str, auto: str = "") -> T:
    """A dataclass field that carries its kind and its help."""
    return field(
        default=default, metadata={"kind": kind, "group": group, "help": help, "auto": auto}
    )


def declared(cls: Any) -> dict[str, Parameter]:
    return {f.name: Parameter(f.name, f.default, **f.metadata) for f in fields(cls)}
