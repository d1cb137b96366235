"""What each release offered and wrote. Nothing in tests/stored is ever written again."""

import json
import shutil
import urllib.request
import zipfile
from io import BytesIO

import interface
import prusa
import pytest
from browser import served
from spares import is_spare
from support import ROOT, centred, cli, manifest_of, rules, snapshot

import tentiles

STORED = ROOT / "tests/stored"
RELEASES = sorted(STORED.glob("release-*"))
FOLDERS = sorted(path.parent for path in STORED.rglob("manifest.json"))
HAVE_PRESETS = ("prusa-mk3s", "ender-3", "voron-2.4")
MMU = ("printer:Original Prusa i3 MK3S & MK3S+ MMU2S", *prusa.MK3S[1:])


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def words(request):
    return json.loads((request.param / "words.json").read_text())


@pytest.mark.slow
def test_every_name_argument_flag_and_key_stays():
    offered = interface.offered()
    for release in RELEASES:
        assert interface.promised(release) - offered == set(), release.name


def test_every_choice_stays(words):
    for name, choices in words["choices"].items():
        for choice in choices:
            kept = getattr(tentiles.Design().replace(**{name: choice}), name)
            assert kept in (choice, (choice,))


def test_every_rule_name_stays(words):
    box = STORED / "release-1.0.0/prusa-box/plates/box.stl"
    assert tentiles.validate(box, ignore=words["rules"]).ok
    assert {rule: tentiles.Finding(rule).severity for rule in words["rules"]} == words["rules"]


def test_the_validators_settings_and_baseline_mean_the_same(tmp_path):
    folder = shutil.copytree(STORED / "release-1.1.0/validator", tmp_path / "models")
    report = json.loads(cli("validate", ".", "--json", cwd=folder).stdout)
    assert (report["ok"], report["level"], report["excluded"]) == (True, "printable", 1)
    found = {
        file["path"]: [(own["rule"], own["known"]) for own in file["findings"]]
        for file in report["files"]
    }
    assert found == {"cube.stl": [], "holed.stl": [("open-edges", True)], "scans/holed.stl": []}
    shutil.copy(folder / "holed.stl", folder / "cube.stl")
    assert cli("validate", ".", cwd=folder).returncode == 1


def assert_same_tiles(stored, built):
    for tile in stored.glob("tiles/*.stl"):
        assert is_spare(centred(tile), centred(built / "tiles" / tile.name)), tile.name


def test_the_zip_that_the_page_saved_gives_the_same_pieces(tmp_path):
    release = STORED / "release-1.2.0"
    assert_same_tiles(release / "table", tentiles.build(release / "saved.zip", tmp_path).folder)


@pytest.mark.parametrize(("name", "folder"), [("1.1.0", "pictures"), ("1.2.0", "table")])
def test_the_work_that_the_page_kept_gives_the_same_tiles(name, folder, tmp_path):
    release = STORED / f"release-{name}"
    with served(data=shutil.copytree(release / "page", tmp_path / "data")) as server:
        with urllib.request.urlopen(f"{server.address}api/start") as answer:
            step = json.load(answer)["resumed"]["steps"][-1]
        body = json.dumps(step["draft"]).encode()
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(f"{server.address}api/plates", body, headers)
        with urllib.request.urlopen(request) as answer:
            zipfile.ZipFile(BytesIO(answer.read())).extractall(tmp_path / "download")
    assert_same_tiles(release / folder, tmp_path / "download")


def test_a_design_opens_whole():
    design = tentiles.load_design(STORED / "version-1/design.toml")
    assert design.size == 16
    assert design.bed == (100, 90)
    assert design.players[0] == tentiles.Player("#aa0000", "gold", "Ann")
    assert design.values[1] == tentiles.Value(9, 1)
    assert design.change_gcode == "M400\nM0"


@pytest.mark.slow
def test_a_folder_validates_strictly(stored):
    run = cli("validate", "--strict", "--json", stored)
    assert run.returncode == 0, run.stdout
    files = json.loads(run.stdout)["files"]
    assert len(files) > len(manifest_of(stored)["plates"])
    assert [own for file in files for own in file["left_out"] if "tile-count" in own] == []


def plates_of(folder):
    keys = ("name", "pieces", "spools", "change_layer", "change_z")
    return [[plate[key] for key in keys] for plate in manifest_of(folder)["plates"]]


@pytest.mark.slow
def test_a_folder_is_rebuilt_with_the_same_pieces(stored, tmp_path):
    names = [*stored.glob("tiles/*.stl"), *stored.glob("plates/box.stl")]
    before = {path: centred(path) for path in names}
    plates = plates_of(stored)
    design = tentiles.load_design(stored / "design.toml")
    tentiles.build(design, tmp_path / "fresh")
    tentiles.build(design, stored)
    assert snapshot(stored) == snapshot(tmp_path / "fresh")
    assert rules(stored) == set()
    assert plates_of(stored) == plates
    for path, old in before.items():
        new = path if path.exists() else path.with_name(f"sample-{path.name}")  # a counter's name
        assert is_spare(old, centred(new)), path


def test_a_folder_slices(stored, tmp_path, prusaslicer):
    manifest = manifest_of(stored)
    has_parts = any(name.endswith("-marks.stl") for name in manifest["files"])
    flags = prusaslicer.flags
    printer = manifest["settings"]["printer"]
    if printer not in HAVE_PRESETS or (has_parts and printer == "ender-3"):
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
        is_shared = plate["name"] == "all"  # bodies in both colours
        if plate["change_z"] and has_parts and not is_shared:
            assert min(line.z for line in paths.lines if line.tool == 1) == plate["change_z"]
    assert rules(stored) == set()
