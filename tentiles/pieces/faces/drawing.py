"""Marks that have been laid out, and not yet judged against the nozzle."""

from dataclasses import dataclass

from ...design.styles import Style
from ...errors import Notice
from ...geometry.regions import Region
from .marks import Mark
from .printable import Fault


@dataclass(frozen=True)
class Drawing:
    """The fronts of a set, its back, or the name on its lid."""

    regions: tuple[Region, ...]  # one for each face
    marks: tuple[Mark, ...]  # what those are made of
    style: Style
    notices: tuple[Notice, ...] = ()
    joint_fault: Fault | None = None  # of the first mark together with what surrounds it

    def first_fault(self, nozzle: float) -> tuple[Mark, Fault] | None:
        """The first mark that would not print, and why."""
        for mark in self.marks:
            fault = mark.fault(nozzle, self.style)
            if fault:
                return mark, fault
        if self.joint_fault:
            return self.marks[0], self.joint_fault
        return None
