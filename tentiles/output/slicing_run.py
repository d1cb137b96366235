"""One plate after another through PrusaSlicer, each read back and, if it can be, cured."""

import re
from dataclasses import dataclass, replace
from itertools import filterfalse
from pathlib import Path

from ..errors import TentilesError, one_line
from ..geometry.area import Area, Point
from ..plates.pauses import is_priming
from ..plates.plate import Plate
from ..plates.settings import PrintSettings
from ..slicers.prusa import config as configs
from ..slicers.prusa.presets import Config
from ..slicers.prusa.program import Program
from ..slicers.prusa.project import project
from ..slicers.prusa.settings import tower_settings
from ..slicers.toolpaths.changes import stop_notices
from ..slicers.toolpaths.gcode import Gcode, parse
from ..slicers.toolpaths.job import Cure, Fault, Job
from ..slicers.toolpaths.read_back import ReadBack
from .preview import thumbnail

_NO_SKIRT = {"skirts": "0", "brim_width": "0", "draft_shield": "disabled"}
_ASIDE = (5.0, 1.5)  # mm from the pieces at which to change, if there is room
_TRIES = 5
_OTHER_RUNS = 2
_NO_NUMBER = re.compile(rb"\nG[0-3] [^;\n]*[XYZE]-?(?:inf|nan)")
_TRAVEL = 9000  # mm a minute


@dataclass(frozen=True)
class Sliced:
    """One plate's checked G-code, and the slicer's estimates."""

    name: str
    copies: int
    seconds: int | None
    grams: float
    changes_after: tuple[int, ...]  # seconds from the start; none if the clock cannot be read
    gcode: bytes


class SlicingRun:
    """The plates of one build, with one config."""

    def __init__(
        self, program: Program, settings: PrintSettings, config: Config, scratch: Path
    ) -> None:
        self.notices: list[str] = []
        self._program = program
        self._settings = settings
        self._config = config
        self._scratch = scratch
        self._read_back = ReadBack()
        self._steps_aside = False

    def slice(self, plate: Plate, stored_project: Path | None) -> Sliced:
        """From the plate's own project, or with None from a new one. Raises for any fault."""
        model = stored_project or self._new_project(plate)
        config = self._config | tower_settings(plate.tower)
        tried: list[Cure | None] = []
        if self._steps_aside and plate.changes:  # as the last plate needed, which saves a try
            config |= self._stepping_aside(plate) or {}
        while True:
            data, job = self._sliced(plate, model, config)
            fault = self._read_back.first_fault(job)
            if fault is None:
                break
            chances = _OTHER_RUNS if fault.cure is Cure.ANOTHER_RUN else 1
            cure = self._cure(fault, plate) if tried.count(fault.cure) < chances else None
            if cure is None:
                raise _refusal(plate, fault)
            tried.append(fault.cure)
            config |= cure
        changes_after = self._changes_after(job, model, config) if plate.changes else ()
        for notice in stop_notices(job):
            self._tell(notice)
        gcode = job.gcode
        data = configs.without_notes(data)
        return Sliced(plate.name, plate.copies, gcode.seconds, gcode.grams, changes_after, data)

    def _new_project(self, plate: Plate) -> Path:
        path = self._scratch / f"{plate.name}.3mf"
        path.write_bytes(project(plate, self._settings, thumbnail(plate)))
        return path

    def _sliced(self, plate: Plate, model: Path, config: Config) -> tuple[bytes, Job]:
        data = self._with_finite_moves(plate, model, config)
        gcode = _parsed(data)
        self._tell(configs.release_notice(gcode))
        difference = configs.other_printer_in(gcode, config)
        if difference:
            cause = f"is for another printer than the one asked for: {difference}"
            raise _refusal(plate, Fault(cause, "Use a PrusaSlicer from 2.5 to 2.9."))
        command = self._settings.written_command or configs.change_gcode_in(config)
        printer = replace(self._settings.printer, change_gcode=command)
        job = Job(
            plate, gcode, printer, configs.z_offset_in(config), configs.feed_volume_in(config)
        )
        return data, job

    def _with_finite_moves(self, plate: Plate, model: Path, config: Config) -> bytes:
        """PrusaSlicer 2.9.2 now and then writes X-inf in a wipe tower, and not the next time."""
        for _ in range(_TRIES):
            data = self._program.slice(model, config, self._scratch)
            if not _NO_NUMBER.search(data):
                return data
            self._tell(f"PrusaSlicer wrote a move to nowhere, so {plate.name} was sliced again.")
        raise _refusal(plate, Fault("has a move to nowhere", "Use another release of PrusaSlicer."))

    def _cure(self, fault: Fault, plate: Plate) -> Config | None:
        """The settings with which to try again, if any could help."""
        if fault.cure is Cure.ANOTHER_RUN:
            self._tell(f"PrusaSlicer misplaced the wipe tower, so {plate.name} was sliced again.")
            return {}
        if fault.cure is Cure.NO_SKIRT:
            self._tell(f"With this config {plate.name} {fault.cause}, so that is left out.")
            return _NO_SKIRT
        if fault.cure is Cure.NO_PRIMING and not self._settings.written_command:
            self._tell(f"With this config the printer {fault.cause}, so its priming is left out.")
            lines = configs.change_gcode_in(self._config).splitlines()
            cure = {"color_change_gcode": "\\n".join(filterfalse(is_priming, lines))}
            self._config = self._config | cure
            return cure
        if fault.cure is Cure.STEP_ASIDE and not self._settings.written_command:
            self._steps_aside = True
            return self._stepping_aside(plate)
        return None

    def _stepping_aside(self, plate: Plate) -> Config | None:
        spot = self._spot_beside(plate)
        if spot is None:
            return None
        move = f"G1 X{spot[0]:.2f} Y{spot[1]:.2f} F{_TRAVEL} ; change beside the pieces"
        return {"color_change_gcode": f"{move}\\n{self._config.get('color_change_gcode', 'M600')}"}

    def _spot_beside(self, plate: Plate) -> Point | None:
        """Over the bare bed: beside all the pieces, or else in the gap next to one."""
        footprints = [placement.footprint for placement in plate.placements]
        spots = [corner for far in _ASIDE for corner in plate.footprint.grown(far).corners]
        spots += footprints[0].grown(0.5).corners
        for x, y in spots:
            if self._settings.printer.bed.misfit(Area(x, y, x, y), keep_off=0.1) is None:
                return x, y
        return None

    def _changes_after(self, job: Job, model: Path, config: Config) -> tuple[int, ...]:
        """A minute early, since the slicer's clock rounds."""
        seconds = job.gcode.seconds
        if job.gcode.minutes_left_at(job.change_lines[0]) is None:
            # Sliced again only to read the clock: not all firmware knows M73.
            _, job = self._sliced(job.plate, model, config | {"remaining_times": "1"})
        minutes_left = [job.gcode.minutes_left_at(line) for line in job.change_lines]
        known = [minutes for minutes in minutes_left if minutes is not None]
        return tuple(max(0, seconds - 60 * minutes - 60) for minutes in known) if seconds else ()

    def _tell(self, notice: str | None) -> None:
        if notice and notice not in self.notices:
            self.notices.append(notice)


def _refusal(plate: Plate, fault: Fault) -> TentilesError:
    cause = one_line(fault.cause)
    return TentilesError(
        f"The G-code for {plate.name} {cause}, so nothing was written. {fault.remedy}"
    )


def _parsed(data: bytes) -> Gcode:
    try:
        return parse(data)
    except (ValueError, IndexError):  # a figure such as 1.2.3
        raise TentilesError(
            "PrusaSlicer's G-code cannot be read, so nothing was written. Check the custom G-code "
            "in the printer's settings."
        ) from None
