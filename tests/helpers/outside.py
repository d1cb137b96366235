"""The programs and fonts that each marker stands for, and which of them this machine lacks."""

import os
import shutil
import sys
from functools import cache
from pathlib import Path

import install_debian_13
import install_windows
import prusa

PROGRAMS = {
    "slicer": ["prusa-slicer", prusa.NEW.command, "CuraEngine", "cura", "Xvfb", "xdotool"],
    "browser": [],
    "windows": ["unshare", install_debian_13.WINE],
    "system": ["git", "rsvg-convert", "pango-view", "pdftotext", "soffice"],
}
FONTS = """
    DejaVuSans.ttf EBGaramond*.otf Inter*.ttf Lato-Bold.ttf NotoSansHebrew-Bold.ttf
    terminus*.otb NimbusSans*.otf Vollkorn*.ttf wqy-microhei.ttc
"""
PLACES = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "actionlint/bin"))])


@cache
def lacking(marker, *programs):
    """In words; empty if the marker's tests can run."""
    wanted = [*PROGRAMS[marker], *programs]
    missing = [Path(name).name for name in wanted if not shutil.which(name, path=PLACES)]
    if marker == "browser" and not any(map(shutil.which, ("chromium", "chromium-browser"))):
        missing.append("chromium")
    if marker == "system":
        fonts = Path("/usr/share/fonts")
        missing += [name for name in FONTS.split() if not any(fonts.rglob(name))]
    if marker == "windows" and not install_windows.is_installed():
        missing.append("Python for Windows, which micromamba fetches")
    if marker == "slicer" and not missing and not prusa.OLD.is_its_release:
        missing.append(f"PrusaSlicer {prusa.OLD.version}, as Debian 12 has it")
    return ", ".join(missing)
