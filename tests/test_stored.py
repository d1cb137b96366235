"""What release 1.0.0 offered and wrote. Nothing in tests/stored is ever written again."""

import json
import shutil

import interface
import prusa
import pytest
import trimesh
from support import ROOT, cli, manifest_of, rules, snapshot, solid

import tentiles

RELEASE = ROOT / "tests/stored/release-1.0.0"
FOLDERS = sorted(path.parent for path in (ROOT / "tests/stored").rglob("manifest.json"))
WORDS = json.loads((RELEASE / "words.json").read_text())
HAVE_PRESETS = ("prusa-mk3s", "ender-3", "voron-2.4")
MMU = ("printer:Original Prusa i3 MK3S & MK3S+ MMU2S", *prusa.MK3S[1:])


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def test_every_name_argument_flag_and_key_stays():
    released = set((RELEASE / "interface.txt").read_text().splitlines())
    assert released - interface.offered() == set()


@pytest.mark.parametrize("name", WORDS["choices"])
def test_every_choice_stays(name):
    for choice in WORDS["choices"][name]:
        assert choice in getattr(tentiles.Design().replace(**{name: choice}), name)


def test_every_rule_name_stays():
    assert tentiles.validate(RELEASE / "prusa-box/plates/box.stl", ignore=WORDS["rules"]).ok
    assert {rule: tentiles.Finding(rule).severity for rule in WORDS["rules"]} == WORDS["rules"]


def test_a_design_opens_whole():
    design = tentiles.load_design(ROOT / "tests/stored/version-1/design.toml")
    assert design.size == 16
    assert design.bed == (100, 90)
    assert design.players[0] == tentiles.Player("#aa0000", "gold", "Ann")
    assert design.values[1] == tentiles.Value(9, 1)
    assert design.change_gcode == "M400\nM0"


def test_a_folder_validates_strictly(stored):
    run = cli("validate", "--strict", stored)
    assert run.returncode == 0, run.stdout
    assert "not run  tile-count" not in run.stdout


def centred(path):
    mesh = trimesh.load_mesh(path)
    x, y, _ = mesh.bounds.mean(axis=0)
    return solid(mesh).translate((-x, -y, 0))


def test_a_folder_is_rebuilt_with_the_same_pieces(stored, tmp_path):
    names = [*stored.glob("tiles/*.stl"), *stored.glob("plates/box.stl")]
    before = {path: centred(path) for path in names}
    plates = [(plate["name"], plate["pieces"]) for plate in manifest_of(stored)["plates"]]
    design = tentiles.load_design(stored / "design.toml")
    tentiles.build(design, tmp_path / "fresh")
    tentiles.build(design, stored)
    assert snapshot(stored) == snapshot(tmp_path / "fresh")
    assert rules(stored) == set()
    assert [(plate["name"], plate["pieces"]) for plate in manifest_of(stored)["plates"]] == plates
    for path, old in before.items():
        new = centred(path)
        assert (old - new).volume() + (new - old).volume() < 0.001 * old.volume(), path


def test_a_folder_slices(stored, tmp_path, prusaslicer):
    manifest = manifest_of(stored)
    has_parts = any(name.endswith("-marks.stl") for name in manifest["files"])
    flags = prusaslicer.flags
    if manifest["settings"]["printer"] not in HAVE_PRESETS:
        presets = prusaslicer.preset(*(MMU if has_parts else prusa.MK3S))
        presets["bed_shape"] = "0x0,256x0,256x256,0x256"
        flags += ["--config", prusaslicer.write_config(tmp_path / "mine.ini", **presets)]
    run = cli("slice", stored, *flags)
    assert run.returncode == 0, run.stderr
    for plate in manifest["plates"]:
        text = (stored / f"gcode/{plate['name']}.gcode").read_text()
        paths = prusa.Toolpaths(text)
        assert "; seam_position = rear\n" in text
        if plate["change_z"]:
            assert plate["change_z"] in paths.heights
        if plate["change_z"] and has_parts:
            assert min(line.z for line in paths.lines if line.tool == 1) == plate["change_z"]
    assert rules(stored) == set()
