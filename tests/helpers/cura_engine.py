"""Debian's CuraEngine, with the defaults of Cura's own definitions."""

import configparser
import json
import subprocess
from pathlib import Path

import prusa
from support import members

RESOURCES = Path("/usr/share/cura/resources")


def profile(path):
    parser = configparser.ConfigParser(interpolation=None)
    [text] = members(path).values()
    parser.read_string(text.decode())
    return parser


def walk(settings):
    for key, setting in settings.items():
        if "default_value" in setting:
            yield key, setting
        yield from walk(setting.get("children", {}))


def definitions():
    settings = {}
    for name in ("fdmprinter", "fdmextruder"):
        definition = json.loads((RESOURCES / f"definitions/{name}.def.json").read_text())
        settings |= walk(definition["settings"])
    return settings


def engine(stl, values, out):
    settings = {key: own["default_value"] for key, own in definitions().items()}
    settings |= values
    # The engine reads only what Cura's front end derives from these.
    directions = 1 if settings["infill_pattern"] == "lines" else 2
    density = float(settings["infill_sparse_density"]) / 100
    settings["infill_line_distance"] = directions * 0.4 / density
    settings["initial_bottom_layers"] = settings["bottom_layers"]
    settings["machine_width"] = settings["machine_depth"] = 220
    settings["mesh_position_x"] = settings["mesh_position_y"] = -110
    command = [prusa.program("CuraEngine"), "slice"]
    for key, value in settings.items():
        command += ["-s", f"{key}={value}"]
    run = subprocess.run([*command, "-e0", "-l", stl, "-o", out], capture_output=True)
    assert run.returncode == 0, run.stderr[-2000:]
    return out.read_text()
