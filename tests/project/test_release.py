"""What is committed and what is promised: the default set, the docs and the API."""

import re
import shlex
import shutil

import homes
import prusa
import pytest
import trimesh
from make_docs import refreshed
from support import ROOT, bodies, cli, font_file, manifest_of, members, rules, solid

import tentiles
from tentiles.design.printer import settings_of
from tentiles.output.files import profile_files

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
STALE = "is stale: run `python3 run.py tool make_docs`"


def without_geometry(path):
    return {
        name: re.sub(rb'(?s)<mesh>.*?</mesh>|lastid="\d+"', b"", data)
        for name, data in members(path).items()
        if not name.endswith(".png")
    }


def test_the_committed_set_is_current(built):
    """By geometry and settings, since bytes differ between kernels."""
    committed = ROOT / "output"
    old, new = (manifest_of(folder) for folder in (committed, built()))
    assert old | {"files": list(old["files"])} == new | {"files": list(new["files"])}, (
        f"manifest.json {STALE}"
    )
    assert rules(committed) == set()
    for name in new["files"]:
        one, other = committed / name, built() / name
        if name.endswith((".stl", ".3mf")):
            first, second = (
                solid(trimesh.load_mesh(one.with_suffix(".stl"))),
                solid(trimesh.load_mesh(other.with_suffix(".stl"))),
            )
            assert (first - second).volume() + (second - first).volume() < 0.2 * len(
                bodies(one.with_suffix(".stl"))
            ), f"{name} {STALE}"
            assert name.endswith(".stl") or without_geometry(one) == without_geometry(other), (
                f"{name} {STALE}"
            )
        elif not name.endswith(".png"):
            assert one.read_bytes() == other.read_bytes(), f"{name} {STALE}"


def test_the_committed_profiles_are_current(tmp_path):
    for name, data in profile_files(settings_of(tentiles.Design())).items():
        (tmp_path / name).write_bytes(data)
    old, new = (
        {
            path.name: members(path) if path.suffix == ".curaprofile" else path.read_bytes()
            for path in folder.iterdir()
        }
        for folder in (ROOT / "profiles", tmp_path)
    )
    assert old == new, f"profiles/ {STALE}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_tables_and_links_are_current(page):
    text = page.read_text(encoding="utf-8")
    assert refreshed(text) == text, f"{page.name} {STALE}"
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_source_files_that_a_page_names_exist(page):
    of_klipper = {"pause_resume.py", "virtual_sdcard.py"}
    folders = [ROOT / name for name in ("tentiles", "tests", "tools")]
    files = [ROOT / "run.py", *(path for folder in folders for path in folder.rglob("*.py"))]
    named = set(re.findall(r"`([\w/*]+\.py)`", page.read_text(encoding="utf-8"))) - of_klipper
    assert {name for name in named if not any(path.match(name) for path in files)} == set()


@pytest.mark.system
def test_the_docs_build_commands_and_python_examples_run(tmp_path, monkeypatch):
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "Downloads").mkdir()
    shutil.copy(font_file("Lato-Bold.ttf"), tmp_path / "Downloads/MyFont.ttf")
    commands = re.findall(r"^tentiles ((?:build|init|rules|profile)\b.*)$", text, re.M)
    assert len(commands) > 8
    config = homes.move_home(tmp_path, monkeypatch) / ".config"
    homes.add_prusa(config, *(name.partition(":")[2] for name in prusa.MK3S))
    if homes.SHARED.is_dir():
        homes.add_orca(config, vendors=["Qidi"])
    else:  # only OrcaSlicer's real profiles know this printer
        commands = [command for command in commands if "qidi" not in command]
    runs = {
        command: cli(*shlex.split(command, comments=True), cwd=tmp_path)
        for command in dict.fromkeys(commands)
    }
    assert {command: run.stderr for command, run in runs.items() if run.returncode} == {}
    monkeypatch.chdir(tmp_path)
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S):
        exec(code, {"__name__": "example"})


def test_the_api_is_only_what_was_meant():
    assert " ".join(sorted(tentiles.__all__)) == (
        "BuildResult Design DesignError FileReport Finding Player Report TentilesError Value "
        "__version__ assert_valid build load_design solids validate"
    )
