"""Which commands stop which firmware, and who says so. It shares nothing with tentiles."""

import re

MARLIN = "MarlinFirmware/Marlin, Marlin/src/gcode/gcode.cpp"
KLIPPER = "Klipper3d/klipper, klippy/extras"
REPRAP = "Duet3D/RepRapFirmware, src/GCodes/GCodes2.cpp"
MAKERS_WORD = "the maker's own preset; its firmware was not read"
# A pattern for the flavour, one for the vendor, the command, and the source.
STOPS = [
    ("marlin2?", "(?!BBL).*", "M600", f"{MARLIN}: with ADVANCED_PAUSE_FEATURE"),
    ("marlin2?", "(?!BBL).*", "M0", f"{MARLIN}: waits for a click"),
    ("marlin2?", "(?!BBL).*", "M25", f"{MARLIN}: pauses a print from the card"),
    ("marlin2?", "Prusa", "M601", "prusa3d/Prusa-Firmware, and Prusa-Firmware-Buddy"),
    ("klipper", ".*", "PAUSE", f"{KLIPPER}/pause_resume.py"),
    ("klipper", ".*", "M25", f"{KLIPPER}/virtual_sdcard.py"),
    ("reprapfirmware", ".*", "M226", REPRAP),
    ("reprapfirmware", ".*", "M601", REPRAP),
    ("marlin", "BBL", "M400 U1", MAKERS_WORD),
    ("klipper", "Elegoo", "M600", MAKERS_WORD),
    ("marlin", "Sovol", "PAUSE", MAKERS_WORD),
    ("marlin", "Dremel", "G5", MAKERS_WORD),
    ("marlin", "Raise3D", "M2000", MAKERS_WORD),
    ("marlin", "iQ", "M10710 S0", MAKERS_WORD),
]


def source_for(preset, gcode):
    """Why some line of the G-code stops this preset's printer; None if none is known to."""
    commands = [line.partition(";")[0].strip() for line in gcode.splitlines()]
    for flavour, vendor, command, source in STOPS:
        fits = re.fullmatch(flavour, preset["gcode_flavor"]) and re.fullmatch(
            vendor, preset["vendor"]
        )
        if fits and command in commands:
            return source
    return None
