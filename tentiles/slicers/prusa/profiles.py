"""PrusaSlicer's profiles, for plates that are opened as STL."""

from ...plates.settings import PrintSettings
from ..ini import ini, read_ini
from ..slicer import Values, preset_name
from .names import BUNDLE, PROFILE
from .settings import all_settings, print_settings, tower_settings


def profiles(settings: PrintSettings, for_every_printer: bool) -> dict[str, bytes]:
    """One for the command line and one for the GUI. Both suit any printer."""
    tower = tower_settings(settings.tower_room.tower)
    profile = "# For prusa-slicer --load, after your printer's own settings.\n"
    profile += ini(all_settings(settings) | tower)
    bundle = "# For File > Import > Import Config Bundle. It adds one print preset.\n\n"
    bundle += f"[print:{preset_name(settings)}]\n"
    bundle += ini(print_settings(settings) | tower)
    return {PROFILE: profile.encode(), BUNDLE: bundle.encode()}


def read_profile(name: str, data: bytes) -> Values | None:
    """See `Slicer`."""
    if name not in (PROFILE, BUNDLE):
        return None
    values: Values = {}
    for section in read_ini(data.decode()).values():
        values |= section
    return values
