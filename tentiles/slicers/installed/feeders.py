"""What a printer's model or its preset's name says of its filaments, where its settings do not.

docs/maintainers/slicers.md has the sources.
"""

import re

from ...plates.printer import listed_model
from .preset import Preset

_FEEDER_SLOTS = 4  # of one AMS, CFS or IFS
_WITH_BUILT_IN_FEEDER = re.compile(r"Flashforge AD5X\b")
_WITH_OPTIONAL_FEEDER = re.compile(r"(Bambu Lab|Creality K2|Creality Hi)\b")
_ONE_COLOUR_MODE = re.compile(
    r"\b(copy|mirror|duplication) mode\b|\((left|right)\)|\bditto\b|\b(left|right) only\b",
    re.IGNORECASE,
)


def has_built_in_feeder(model: str) -> bool:
    """Whether every printer of this model feeds several spools."""
    return bool(_WITH_BUILT_IN_FEEDER.match(model))


def feeder_slots(model: str) -> int | None:
    """How many spools its maker's feeder holds. None if the model is not known to take one."""
    listed = listed_model(model)
    is_known = has_built_in_feeder(model) or _WITH_OPTIONAL_FEEDER.match(model)
    return _FEEDER_SLOTS if is_known or (listed and listed.takes_feeders) else None


def prints_one_colour(printer: Preset) -> bool:
    """Whether the preset is for one of two heads, or for two heads that print the same."""
    return any(
        _ONE_COLOUR_MODE.search(preset.name) for preset in (printer, printer.parent) if preset
    )
