"""A design: parameters that have been read, and that agree with each other."""

from dataclasses import dataclass, replace
from typing import Any

from .limits import refuse_conflicts
from .parameters import PARAMETERS, Parameters, require_known
from .printer import settled_printer


@dataclass(frozen=True, kw_only=True)
class Design(Parameters):
    """All that decides what is printed. Lengths are millimetres, and None means "auto".

    A design is checked as it is made: a wrong value raises DesignError.
    """

    def __post_init__(self) -> None:
        for name, declaration in PARAMETERS.items():
            object.__setattr__(self, name, declaration.read(getattr(self, name)))
        for name, value in settled_printer(self).items():
            object.__setattr__(self, name, value)
        if self.game == "tiles" and self.title == Parameters.title:
            object.__setattr__(self, "title", "")  # that name is another game's
        refuse_conflicts(self)

    def replace(self, **changes: Any) -> "Design":
        """A copy with some parameters changed. Values may be written as for a flag: size="1in"."""
        for name in changes:
            require_known(name)
        return replace(self, **changes)
