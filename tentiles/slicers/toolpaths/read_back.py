"""Every check of G-code, in the order that finds the true cause first."""

from collections.abc import Iterator

from .changes import feed_faults, priming_faults, stop_faults
from .colours import face_faults, mark_faults, tool_faults
from .fairness import Outside, fairness_faults, outsides
from .gcode import SUPPORTS
from .job import Fault, Job
from .layers import height_faults, layer_faults
from .places import bed_faults, crossing_faults, tower_faults, travel_faults


class ReadBack:
    """Reads the plates of one build, and holds the pieces of all against the very first."""

    def __init__(self) -> None:
        self._firsts: dict[object, Outside] = {}

    def first_fault(self, job: Job) -> Fault | None:
        """None if the G-code gives the preview."""
        return next(self._faults(job), None)

    def _faults(self, job: Job) -> Iterator[Fault]:
        """Each check relies on those before it, so only the first fault may be taken."""
        if not len(job.piece_strokes):
            yield Fault("prints nothing", "Check the config in PrusaSlicer.")
        if len(job.strokes_of(*SUPPORTS)):
            yield Fault("has support", "Turn off support and its enforcers in the config.")
        yield from bed_faults(job)
        yield from tower_faults(job)
        yield from crossing_faults(job)
        yield from height_faults(job)
        yield from layer_faults(job)
        yield from travel_faults(job)
        yield from stop_faults(job)
        yield from feed_faults(job)
        yield from tool_faults(job)
        yield from face_faults(job)
        yield from mark_faults(job)
        yield from priming_faults(job)
        yield from fairness_faults(outsides(job), self._firsts)
