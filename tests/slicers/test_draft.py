"""The settings of a draft and the safeguards, in the words of the slicers that are not sliced."""

import json
import re
import subprocess
from xml.etree import ElementTree

import cura_engine
import orca
import pytest
from homes import ARCHIVES, archive, needs_shared
from support import members, rules

# These belong to an object, and so stand in no maker's process preset.
OF_OBJECTS_ONLY = {"name", "extruder", "flush_into_objects", "flush_into_infill", "fuzzy_skin"}


def object_settings(folder):
    config = members(folder / "plates/sample.3mf")["Metadata/model_settings.config"]
    return orca.entries(ElementTree.fromstring(config).find("object"))


@needs_shared
@pytest.mark.parametrize("slicer", ARCHIVES)
def test_every_key_is_one_that_the_real_profiles_use(built, slicer):
    folder = built(printer="bambu-a1", slicer=slicer, sample=True, draft=True)
    known = {
        key
        for either in ARCHIVES  # Bambu Lab's presets leave many keys at their defaults
        for name, data in archive(either).items()
        if "/process/" in name
        for key in json.loads(data)
    }
    settings = object_settings(folder)
    assert settings.keys() - known <= OF_OBJECTS_ONLY
    assert (settings["top_shell_layers"], settings["infill_combination"]) == ("5", "1")
    assert settings.items() >= orca.SETTINGS.items()
    assert rules(folder) == set()


@pytest.mark.slicer
def test_cura_reads_a_meshs_own_settings_and_may_set_them_there(built):
    program = """
import json, sys, zipfile, Savitar
parser = Savitar.ThreeMFParser()
scene = parser.parse(zipfile.ZipFile(sys.argv[1]).read("3D/3dmodel.model"))
settings = scene.getSceneNodes()[0].getSettings()
print(json.dumps({key: str(getattr(value, "value", value)) for key, value in settings.items()}))
"""
    plate = built(slicer="cura", sample=True, draft=True) / "plates/sample.3mf"
    settings = json.loads(subprocess.check_output(["/usr/bin/python3", "-c", program, plate]))
    assert (settings["top_layers"], settings["z_seam_type"]) == ("5", "back")
    definitions = cura_engine.definitions()
    assert [key for key in settings if not definitions[key].get("settable_per_mesh", True)] == []


@pytest.mark.slicer
def test_a_draft_is_quicker_in_curaengine(built, tmp_path):
    def seconds(**changes):
        folder = built(slicer="cura", sample=True, **changes)
        profile = cura_engine.profile(folder / "profiles/tentiles-generic.curaprofile")
        stl = folder / "plates/sample.stl"
        gcode = cura_engine.engine(stl, profile["values"], tmp_path / "out.gcode")
        return float(re.findall(r";TIME_ELAPSED:(\S+)", gcode)[-1])

    assert seconds(draft=True) < 0.97 * seconds()
