"""Cura's functions, gathered."""

from ...plates.printer import SLICER_TITLES
from ..slicer import Slicer
from .installed import installations
from .profiles import profiles, read_profile
from .project import project, read_project
from .settings import core_settings, print_settings
from .steps import steps

CURA = Slicer(
    title=SLICER_TITLES["cura"],
    installations=installations,
    core_settings=core_settings,
    all_settings=print_settings,
    project=project,
    carries_change=lambda settings: False,  # no file can carry a post-processing script
    profiles=profiles,
    steps=steps,
    checks=lambda settings: "",  # the profile sets all that matters
    read_project=read_project,
    read_profile=read_profile,
)
