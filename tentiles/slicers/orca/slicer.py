"""The functions of OrcaSlicer and Bambu Studio, gathered. The settings say which is meant."""

from dataclasses import replace
from functools import partial

from ...plates.printer import SLICER_TITLES
from ..slicer import Slicer
from .installed import installations
from .presets import prints_by_object, project_presets
from .profiles import profiles, read_profile
from .project import project, read_project
from .project_settings import FLUSH
from .settings import checks, core_settings, print_settings
from .steps import steps

ORCA_SLICER = Slicer(
    title=SLICER_TITLES["orca"],
    installations=partial(installations, "orca"),
    core_settings=core_settings,
    all_settings=print_settings,
    project=project,
    carries_change=lambda settings: project_presets(settings) is not None,
    profiles=profiles,
    steps=steps,
    checks=checks,
    read_project=read_project,
    read_profile=read_profile,
    prints_by_object=prints_by_object,
    purge=FLUSH,
)
BAMBU_STUDIO = replace(
    ORCA_SLICER, title=SLICER_TITLES["bambu"], installations=partial(installations, "bambu")
)
