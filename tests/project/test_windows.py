"""Windows, under Wine: from a fresh clone and a bare Python, as a user starts."""

import json
import os
import re
import shutil
import subprocess
import urllib.request
import zipfile
from pathlib import PureWindowsPath

import pytest
import trimesh
from install_windows import POWERSHELL
from support import ROOT, cli, rules, snapshot, solid
from wine import PYTHON, Windows

pytestmark = pytest.mark.windows
# The second byte of the Á is no letter of the system's code page.
CLONE = PureWindowsPath("C:/users/user/Müller 日本 Á/ten tiles")
AWKWARD_WORDS = [
    *("1:5,2:5", "#cc2200", "Ann=red,Bo=blue", "two words", "a&b", "a|b", "a>b", "a^b", "(a)"),
    *("it's", "@a", "a;b", "{a}", "-1.5", "-a:b", "--size", "1e3", "0x10", "20.50", "1kb", "."),
    *("Müller", "日本", r"C:\a b\c.toml", "*", "~", "–a"),
]
HOPELESS_WORDS = ["$a", "%a%", 'a"b', "a`b", "a b\\", ""]


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    home = tmp_path_factory.mktemp("windows")
    yield Windows(home)
    shutil.rmtree(home)  # 2 GB


@pytest.fixture(scope="module")
def clone(windows):
    """After the README's first command."""
    folder = windows.path(CLONE)
    for name in ("tentiles", "tools", "examples"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("run.py", "pyproject.toml", "constraints.txt", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    assert "15 tiles" in windows.run(PYTHON, "run.py", "build", cwd=folder)
    return folder


@pytest.fixture
def tentiles(windows, clone):
    def run(*words, cwd=clone, **options):
        return windows.run(PYTHON, CLONE / "run.py", *words, cwd=cwd, **options)

    return run


def in_cmd(windows, command, cwd, **variables):
    """Python hands cmd the line as it is. Wine's cmd would read a script in an old code page."""
    script = "import os, subprocess; exit(subprocess.call(os.environ['TYPED'], shell=True))"
    return windows.run(PYTHON, "-c", script, cwd=cwd, TYPED=command, **variables)


def as_powershell_reads(command):
    """The words that a program would get. This PowerShell is the Linux build."""
    script = """
        $line = [System.Management.Automation.Language.Parser]::ParseInput(
            $env:TYPED, [ref]$null, [ref]$null)
        $program = $line.EndBlock.Statements[0].PipelineElements[0].CommandElements[0]
        $program.Value
        $arguments = $env:TYPED.Substring($program.Extent.EndOffset)
        Invoke-Expression ("/usr/bin/printf '%s\\n'" + $arguments)
    """
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    env = os.environ | quiet | {"TYPED": command}
    run = [POWERSHELL, "-NoProfile", "-NonInteractive", "-Command", script]
    return (
        subprocess.run(run, env=env, capture_output=True, check=True).stdout.decode().splitlines()
    )


def contents(folder):
    """All but the pictures, which another build of zlib packs otherwise, and their checksums."""
    found = {}
    for name, data in snapshot(folder).items():
        if name.endswith(".3mf"):
            with zipfile.ZipFile(folder / name) as project:
                found |= {f"{name}/{own}": project.read(own) for own in project.namelist()}
        else:
            found[name] = data
    return {
        name: data for name, data in found.items() if not name.endswith((".png", "manifest.json"))
    }


def assert_same_set(folder, on_linux):
    """The kernel parts some flat faces into other triangles, so shapes are compared."""
    here, there = contents(folder), contents(on_linux)
    assert here.keys() == there.keys()
    for name in (name for name in here if here[name] != there[name]):
        assert name.endswith((".stl", ".model"))
        if name.endswith(".stl"):
            one, other = (solid(trimesh.load_mesh(own / name)) for own in (folder, on_linux))
            assert (one - other).volume() + (other - one).volume() < 1e-4 * one.volume()
    assert rules(folder) == set()  # which holds each 3MF against the design


def test_the_default_set_equals_linuxs(clone, built):
    assert_same_set(clone / "output", built())


def test_it_builds_again_in_place_and_validates(tentiles, clone, tmp_path):
    folder = shutil.copytree(clone / "output", clone.parent / "Spät größer")
    again = ["build", "design.toml", "--out", ".", "--size", "24", "--values", "1:2,2:2"]
    tentiles(*again, cwd=folder)
    assert "Failed: 0" in tentiles("validate", ".", "--strict", "--jobs", "2", cwd=folder)
    assert not (folder / "tiles/3.stl").exists()
    assert cli("build", folder / "design.toml", "--out", tmp_path).returncode == 0
    assert_same_set(folder, tmp_path)


def test_a_table_is_built_by_several_workers(tentiles, clone, tmp_path):
    table = clone / "Wörter.csv"
    table.write_text("text\n" + "\n".join("ABCDEFGHIJKLMNOP"), encoding="utf-8")
    tentiles("build", table.name, "--out", "letters", "--jobs", "2")
    assert cli("build", table, "--out", tmp_path).returncode == 0
    assert_same_set(clone / "letters", tmp_path)


def test_a_slicers_settings_are_found_under_appdata(windows, tentiles, clone):
    folder = windows.path("C:/users/user/AppData/Roaming/PrusaSlicer")
    (folder / "printer").mkdir(parents=True)
    preset = "bed_shape = 0x0,234x0,234x210,0x210\nnozzle_diameter = 0.4\ngcode_flavor = marlin2\n"
    (folder / "printer/Müller's.ini").write_text(preset, encoding="utf-8", newline="\r\n")
    selected = "[presets]\nprinter = Müller's\n"
    (folder / "PrusaSlicer.ini").write_text(selected, encoding="utf-8", newline="\r\n")
    tentiles("build", "--printer", "installed", "--out", "mine")
    card = (clone / "mine/PRINT.md").read_text(encoding="utf-8")
    assert ("Müller's" in card, "234 x 210" in card) == (True, True)


def test_the_cards_commands_can_be_pasted(windows, clone):
    folder = shutil.copytree(clone / "output", clone.parent / "card")
    commands = re.findall(r"`(tentiles build [^`]*)`", (folder / "PRINT.md").read_text("utf-8"))
    assert commands
    for command in commands:
        assert as_powershell_reads(command) == command.split()
    scripts = str(CLONE / ".venv/Scripts") + ";" + str(PYTHON.parent / "Library/bin")
    assert "Wrote" in in_cmd(windows, commands[-1], folder, WINEPATH=scripts)


def test_the_page_starts_and_its_command_can_be_pasted(windows, clone):
    text = 'values = "1:2,2:1"\nplayers = "Jörg B=#cc2200,blue"\nsize = 21.5\n'
    with windows.started(PYTHON, "run.py", "ui", "--no-browser", cwd=clone) as server:
        said = server.stdout.readline()
        address = re.search(r"http://127\.0\.0\.1:\d+/", said)
        assert address, said

        def ask(path, body=None):
            headers = {"Content-Type": "application/json"}
            request = urllib.request.Request(address[0] + path, body, headers)
            with urllib.request.urlopen(request) as answer:
                return answer.headers.get_content_type(), answer.read()

        kinds = [ask(path)[0] for path in ("", "static/page.css", "static/page.js")]
        _, draft = ask("api/open?name=mine.toml", text.encode())
        asked = {"view": "plates", "draft": json.loads(draft), "earlier": None}
        _, preview = ask("api/preview", json.dumps(asked).encode())
    assert kinds == ["text/html", "text/css", "text/javascript"]
    command = json.loads(preview)["command"]["text"]
    python, script, *flags = as_powershell_reads(command)
    assert (python, script) == (str(PYTHON), str(CLONE / "run.py"))
    folder = clone.parent / "pasted"
    folder.mkdir()
    in_cmd(windows, command, folder)
    assert cli(*flags, "--out", folder / "on linux").returncode == 0
    assert_same_set(folder / "output", folder / "on linux")
    assert "Jörg B" in (folder / "output/PRINT.md").read_text(encoding="utf-8")


def test_both_shells_read_awkward_words_back(windows, clone):
    (clone / "spell.py").write_text(
        "import json\nfrom tentiles.commands import *\n"
        f"words = {AWKWARD_WORDS!a}\n"
        f"refused = [not can_be_pasted(word) for word in {HOPELESS_WORDS}]\n"
        "print(json.dumps([pasteable(*words), can_be_pasted(*words), refused]))"
    )
    (clone / "echo.py").write_text("import json, sys\nprint(json.dumps(sys.argv[1:]))")
    python = r".venv\Scripts\python.exe"
    spelled, is_offered, refused = json.loads(windows.run(python, "spell.py", cwd=clone))
    assert is_offered and all(refused)
    assert json.loads(in_cmd(windows, f"{python} echo.py {spelled}", clone)) == AWKWARD_WORDS
    assert as_powershell_reads(f"echo {spelled}")[1:] == AWKWARD_WORDS
