"""The command line that builds what the page shows."""

import os
import shlex
import subprocess

from ..design.design import Design
from ..design.parameters import PARAMETERS, origin_of
from ..design.paths import DESIGN_FILE
from ..kinds import Switch
from .draft import paths_in
from .form import Json


def command(design: Design) -> Json:
    """The command, and where to run it: flags cannot hold an upload or a slicer's printer."""
    if paths_in(design) or origin_of(design).record:
        return {
            "text": f"tentiles build {DESIGN_FILE} --out .",
            "note": "Unpack the download and run this in its folder, which has all that it needs.",
        }
    words = ["tentiles", "build", *_flags(design)]
    text = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    return {"text": text, "note": ""}


def _flags(design: Design) -> list[str]:
    default = Design()
    words = []
    for name, declared in PARAMETERS.items():
        value = getattr(design, name)
        if value == getattr(default, name):
            continue
        if isinstance(declared.kind, Switch):
            words.append(declared.flag if value else declared.off_flag)
        else:
            words += [declared.flag, str(declared.write(value))]
    return words
