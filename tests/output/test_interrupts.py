"""A run that is stopped or killed loses nothing."""

import signal
import subprocess
import sys

import pytest
from support import cli, rules, snapshot

import tentiles
from tentiles import Design

STOP_AMONG_RENAMES = """
import os, pathlib, sys
from tentiles.__main__ import main
first, stop = int(sys.argv.pop()), int(sys.argv.pop())
rename, calls = pathlib.Path.rename, []
def stopping(*paths):
    calls.append(paths)
    if len(calls) - first in (0, 2):  # the second one comes while the first is undone
        os.kill(os.getpid(), stop)
    return rename(*paths)
pathlib.Path.rename = stopping
main()
"""
STOP_IN_IMPORT = """
import os, signal, sys
from tentiles.__main__ import main
module = sys.argv.pop()
sys.addaudithook(lambda event, a: event == "import" and a[0] == module and os.killpg(0, 2))
main()
"""
AFTER_THE_OLD_FILES_LEFT = 25


def stopped_build(folder, stop, rename=AFTER_THE_OLD_FILES_LEFT):
    flags = ["build", "--players", "red,white", "--out", folder, str(int(stop)), str(rename)]
    return subprocess.run([sys.executable, "-c", STOP_AMONG_RENAMES, *flags], capture_output=True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_among_the_renames_undoes_them_even_if_it_comes_twice(copied, stop):
    folder = copied()
    before = snapshot(folder)
    assert stopped_build(folder, stop).returncode == 130
    assert snapshot(folder) == before


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [["build", "design.toml", "--out", "."], ["validate", "."], ["validate", "plates/black.stl"]],
)
def test_any_command_first_puts_back_a_folder_in_which_a_run_was_killed(copied, command):
    folder = copied()
    before = snapshot(folder)
    assert stopped_build(folder, signal.SIGKILL, 15).returncode == -signal.SIGKILL
    assert not (folder / "design.toml").exists()
    assert cli(*command, cwd=folder).returncode == 0
    assert snapshot(folder) == before


@pytest.mark.slicer
def test_slice_finds_the_set_after_a_kill(copied):
    folder = copied(sample=True, printer="prusa-mk3s")
    stopped_build(folder, signal.SIGKILL, 8)
    assert cli("slice", folder).returncode == 0
    assert rules(folder) == set()


def test_edits_made_after_a_kill_are_kept(copied):
    folder = copied()
    stopped_build(folder, signal.SIGKILL)
    [new_file, *_] = (path for path in folder.glob("plates/red.*"))
    edits = {new_file: b"my plate", folder / "PRINT.md": b"my card", folder / "design.toml": b"#"}
    for path, data in edits.items():
        path.write_bytes(data)
    tentiles.build(Design(sample=True), folder)
    assert set(snapshot(folder).values()) >= set(edits.values())


@pytest.mark.slow
@pytest.mark.parametrize("module", ["typer", "numpy", "OCP"])
def test_ctrl_c_while_a_library_loads_ends_quietly(tmp_path, module):
    flags = ["build", "--no-cache", "--out", tmp_path / "out", module]
    command = [sys.executable, "-c", STOP_IN_IMPORT, *flags]
    run = subprocess.run(command, capture_output=True, start_new_session=True)
    assert run.returncode == 130
    assert run.stderr.strip() in (b"", b"Modelling tile 1 ...")
    assert not (tmp_path / "out").exists()
