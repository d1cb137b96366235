"""PrusaSlicer's functions, gathered."""

from ...plates.printer import SLICER_TITLES
from ..slicer import Slicer
from .installed import installations
from .profiles import profiles, read_profile
from .project import project, read_project
from .settings import all_settings, checks, core_settings
from .steps import steps

PRUSA_SLICER = Slicer(
    title=SLICER_TITLES["prusa"],
    installations=installations,
    core_settings=core_settings,
    all_settings=all_settings,
    project=project,
    carries_change=lambda settings: True,
    profiles=profiles,
    steps=steps,
    checks=checks,
    read_project=read_project,
    read_profile=read_profile,
)
