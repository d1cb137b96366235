"""Debian's CuraEngine, with Cura's own definitions, 3MF reader and post-processing scripts."""

import configparser
import json
import re
import subprocess

import prusa
import pytest
import shapely
import trimesh
from cura_engine import RESOURCES, definitions, engine, profile
from support import plan_of, section

from tentiles import Design

SYSTEM_PYTHON = "/usr/bin/python3"  # it has Cura's modules


def post_processed(gcode, script, settings):
    """By Cura's own script, given the chunks that Cura keeps: header, start, then each layer."""
    start, *layers = re.split(r"(?=;LAYER:\d)", gcode)
    program = f"""
import json, sys
from unittest.mock import MagicMock
for name in ("UM", "UM.Application", "UM.Logger", "plugin", "plugin.scripts", "plugin.Script"):
    sys.modules[name] = MagicMock()
chunks, settings = json.load(sys.stdin)
class Script:
    def getSettingValueByKey(self, key):
        declared = json.loads(self.getSettingDataString())["settings"][key]
        return settings.get(key, declared.get("default_value", 0))
    def getValue(self, line, key, default=None):
        words = [word[1:] for word in line.split(";")[0].split() if word[0] == key]
        return float(words[0]) if words else default
    def putValue(self, line="", **words):
        return " ".join(f"{{key}}{{value}}" for key, value in words.items())
sys.modules["plugin.Script"].Script = Script
scope = {{"__package__": "plugin.scripts", "__name__": "plugin.scripts.script"}}
exec(open("/usr/lib/cura/plugins/PostProcessingPlugin/scripts/{script}.py").read(), scope)
print("".join(scope["{script}"]().execute(chunks)))
"""
    chunks = json.dumps([[";header\n", start, *layers], settings])
    run = subprocess.run(
        [SYSTEM_PYTHON, "-c", program], input=chunks, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


@pytest.mark.slicer
@pytest.mark.parametrize(
    "changes", [{}, {"layer_height": 0.2, "first_layer": 0.3, "mark_layers": 2, "sample": True}]
)
def test_the_numbers_on_the_card_stop_before_the_first_layer_of_the_marks(built, tmp_path, changes):
    folder = built(printer="ender-3", **changes)
    stl = min(folder.glob("plates/*.stl"))
    layer = int(re.search(r"\*Pause Layer\* to \*\*(\d+)", card_of(folder))[1]) + 1
    gcode = engine(
        stl,
        profile(folder / "profiles/tentiles-creality.curaprofile")["values"],
        tmp_path / "out.gcode",
    )
    paths = prusa.Toolpaths(gcode[gcode.index(";LAYER:0") :])
    assert paths.steps == {changes.get("layer_height", 0.15)}
    assert ";TYPE:SUPPORT" not in gcode
    mesh = trimesh.load_mesh(stl)
    marks = section(mesh, mesh.bounds[1, 2] - 0.01).buffer(0.05)
    is_marks = [
        marks.covers(shapely.multilinestrings([line.points for line in paths.lines if line.z == z]))
        for z in paths.heights
    ]
    assert is_marks == [False] * (layer - 1) + [True] * changes.get("mark_layers", 1)
    body = gcode[gcode.index(";LAYER:0") : gcode.index(f";LAYER:{layer - 1}\n")]
    assert prusa.Toolpaths(body).heights == paths.heights[: layer - 1]

    stops = {"generic": "M600", "ender-3": "M0", "ender-3-v3-se": "M25", "neptune-4": "PAUSE"}
    for printer, command in stops.items():
        card = card_of(built(printer=printer, slicer="cura", **changes | {"sample": True}))
        before, after = re.split(rf"^{command} *(?:;.*)?$", as_told(gcode, card), flags=re.M)
        assert f";LAYER:{layer - 2}\n" in before
        assert f";LAYER:{layer - 1}\n" in after
        assert "M104 S0" not in before[-500:]  # the nozzle stays hot


def card_of(folder):
    return (folder / "PRINT.md").read_text()


def as_told(gcode, card):
    """With the scripts and the settings that the card gives, and the defaults otherwise."""
    pause = re.search(
        r"\*Method\* to \*(BQ|Marlin) \(M\d+\)\* and \*Pause Layer\* to \*\*(\d+)", card
    )
    if pause:
        settings = {"pause_at": "layer_no", "pause_layer": int(pause[2])}
        settings["pause_method"] = pause[1].lower()
        if "*Standby Temperature*" in card:
            settings["standby_temperature"] = 200
        return post_processed(gcode, "PauseAtHeight", settings)
    settings = {
        "layer_number": re.search(r"\*Layer\* to \*\*(\d+)", card)[1],
        "firmware_config": "*Use Firmware Configuration* on" in card,
    }
    gcode = post_processed(gcode, "FilamentChange", settings)
    replacing = re.search(r"\*Use Regular Expressions\* on, to replace `(.+?)` with `(.+?)`", card)
    if not replacing:
        return gcode
    settings = {"search": replacing[1], "replace": replacing[2], "is_regex": True}
    return post_processed(gcode, "SearchAndReplace", settings)


@pytest.mark.slicer
def test_a_full_plate_keeps_off_what_cura_bars_on_the_ender_3():
    overrides = json.loads((RESOURCES / "definitions/creality_ender3.def.json").read_text())
    barred = overrides["overrides"]["machine_disallowed_areas"]["default_value"]
    plate = plan_of(Design().replace(printer="ender-3", values="1:400", margin=0)).plates[0]
    pieces = shapely.union_all([shapely.box(*own.footprint) for own in plate.placements])
    for points in barred:
        assert shapely.Polygon([(117.5 + x, 117.5 - y) for x, y in points]).distance(pieces) > 1.99


def test_a_plate_for_cura_counts_from_the_corner_wherever_the_origin_is():
    plate = plan_of(Design(printer="adventurer-5m", slicer="cura", sample=True)).plates[0]
    assert plate.placements[0].footprint.centre == (110, 110)


@pytest.mark.slicer
@pytest.mark.parametrize(
    ("family", "quality"),
    [("generic", "normal.inst.cfg"), ("creality", "creality/base/base_global_standard.inst.cfg")],
)
def test_a_profile_fits_curas_own_resources(built, family, quality):
    folder = built(
        slicer="cura", printer="ender-3" if family == "creality" else "generic", sample=True
    )
    ours, theirs = (
        profile(folder / f"profiles/tentiles-{family}.curaprofile"),
        configparser.ConfigParser(),
    )
    theirs.read(RESOURCES / "quality" / quality)
    assert ours["general"]["version"] == theirs["general"]["version"]
    assert ours["metadata"]["quality_type"] == theirs["metadata"]["quality_type"]
    assert int(ours["metadata"]["setting_version"]) <= int(theirs["metadata"]["setting_version"])
    assert ours["values"].keys() <= definitions().keys()


def test_curas_3mf_reader_finds_the_parts_and_their_extruders(built):
    program = """
import sys, zipfile, Savitar
parser = Savitar.ThreeMFParser()
scene = parser.parse(zipfile.ZipFile(sys.argv[1]).read("3D/3dmodel.model"))
for node in scene.getSceneNodes():
    values = [child.getSettings()["extruder_nr"] for child in node.getChildren()]
    print([str(getattr(v, "value", v)) for v in values])
"""
    plate = built(slicer="cura", style="inlay") / "plates/black.3mf"
    run = subprocess.run([SYSTEM_PYTHON, "-c", program, plate], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["['0', '1']"] * 15, run.stderr
