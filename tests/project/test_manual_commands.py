"""Every command in the manual and in --help is run: each page's in order, in a folder of its own.

tentiles runs in this process, from `main`, so that CadQuery is loaded once. What would install
something, start this suite again or run a long tool is taken as far as it can be without that.
"""

import gc
import importlib
import runpy
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir
from functools import cache
from pathlib import Path
from urllib.request import urlopen

import homes
import make_docs
import prusa
import pytest
from browser import served
from manual import PAGES, blocks_of, commands_of, name_of
from support import ROOT, font_file

from tentiles.cli import main
from tentiles.cli.help import EXAMPLES

pytestmark = [pytest.mark.system, pytest.mark.slicer]
COMMANDS = {name_of(page): commands_of(page) for page in PAGES if commands_of(page)}
COMMANDS |= {
    f"{name} --help": [["tentiles", *shlex.split(line)] for line in lines]
    for name, lines in EXAMPLES.items()
}
PYTHON = {name_of(page): blocks_of(page, "python") for page in PAGES if blocks_of(page, "python")}


@pytest.fixture
def reader(built, tmp_path, monkeypatch):
    """In a clone, with a printer in PrusaSlicer, and the files that the manual calls their own."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for name in ("output", "unpacked"):
        shutil.copytree(built(), tmp_path / name)
    for name in ("Downloads", "models"):
        (tmp_path / name).mkdir()
    shutil.copy(font_file("Lato-Bold.ttf"), tmp_path / "Downloads/MyFont.ttf")
    for name in ("part.stl", "models/part.stl"):
        shutil.copy(built() / "tiles/black-1.stl", tmp_path / name)
    (tmp_path / "cards.csv").write_text("Card,How many,Size\nAce,2,large\n")
    prusa.OLD.write_config(tmp_path / "mine.ini")
    for command in ("init -b main", "add models", "-c user.name=test -c user.email= commit -m all"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    shutil.copy(built() / "tiles/black-2.stl", tmp_path / "models/part.stl")  # changed since
    config = homes.move_home(tmp_path, monkeypatch) / ".config"
    homes.add_prusa(config, *(name.partition(":")[2] for name in prusa.MK3S))
    monkeypatch.chdir(tmp_path)
    return config


def run_tentiles(words, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["tentiles", *words])
    with pytest.raises(SystemExit) as ended:
        main()
    gc.unfreeze()  # a build expects its process to end
    assert not ended.value.code, words


@cache
def open_page(*arguments):
    with served(*arguments, "--port", "0") as server, urlopen(server.address, timeout=60) as answer:
        assert b"tentiles" in answer.read()


@cache
def call_in_project(*words):
    run = subprocess.run([sys.executable, "-m", *words], capture_output=True, text=True, cwd=ROOT)
    assert run.returncode == 0, run.stdout + run.stderr


def follow(words, monkeypatch):
    match words:
        case ["python3" | "py", "run.py", "lint"]:
            assert "python3 run.py lint" in (ROOT / ".ci/run").read_text().splitlines()
        case ["python3" | "py", "run.py", "test", "--quick"]:
            quick = runpy.run_path(ROOT / "run.py")["QUICK"]
            call_in_project("pytest", "--collect-only", "-q", *quick)
        case ["python3" | "py", "run.py", "test", *arguments]:
            call_in_project("pytest", "--collect-only", "-q", *arguments)
        case ["python3" | "py", "run.py", "tool", "make_docs"]:
            monkeypatch.setattr(make_docs, "ROOT", Path.cwd())
            make_docs.main(["--no-pictures"])
            assert Path("profiles/prusaslicer.ini").is_file()
        case ["python3" | "py", "run.py", "tool", name, *_]:
            assert importlib.import_module(name).__file__ == str(ROOT / f"tools/{name}.py")
        case ["python3" | "py", "run.py", *arguments]:
            follow(["tentiles", *arguments], monkeypatch)
        case ["tentiles", "ui", *arguments]:
            open_page(*arguments)
        case ["tentiles", "build", "design.toml", *_]:  # as the card has it, in a set's folder
            with chdir("unpacked"):
                run_tentiles(words[1:], monkeypatch)
        case ["tentiles", *arguments]:
            run_tentiles(arguments, monkeypatch)
        case ["pip", "install", *arguments]:
            offline = ["--dry-run", "--no-index", "--no-build-isolation"]
            call_in_project("pip", "install", *offline, *arguments)
        case _:
            pytest.fail(f"nothing runs {shlex.join(words)}")


@pytest.mark.parametrize("page", COMMANDS)
def test_a_pages_commands_work(page, reader, monkeypatch):
    if "qidi" in str(COMMANDS[page]).lower():  # only OrcaSlicer's real profiles know it
        if not homes.SHARED.is_dir():
            pytest.skip(homes.NO_SHARED)
        homes.add_orca(reader, vendors=["Qidi"])
    for words in COMMANDS[page]:
        follow(words, monkeypatch)


@pytest.mark.parametrize("page", PYTHON)
def test_a_pages_python_runs(page, reader):
    for code in PYTHON[page]:
        names = {"__name__": "example", "tentiles": sys.modules["tentiles"]}
        exec(code, names)
        for name, test in names.items():
            if name.startswith("test_"):
                test()
