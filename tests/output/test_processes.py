"""Workers and the kernel's process change nothing but the time that a build takes."""

import os
import signal
import subprocess
import sys

import pytest
from support import snapshot

import tentiles
from tentiles import load_design

needs_two_cores = pytest.mark.skipif(os.cpu_count() == 1, reason="one core gets no processes")
# A process that has a thread cannot fork, and starts new processes as Windows and macOS do.
WITH_A_THREAD = """
import threading, time
from tentiles.__main__ import main
threading.Thread(target=time.sleep, args=[600], daemon=True).start()
main()
"""


def build(folder, *flags, start=("-m", "tentiles"), **variables):
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")} | variables
    command = [sys.executable, *start, "build", *flags]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_the_bytes_are_the_same_however_the_work_is_shared_or_remembered(tmp_path):
    (tmp_path / "set.csv").write_text("\n".join(["text", *map(str, range(10, 52))]))
    long_name = tmp_path / ("long" * 40)
    long_name.mkdir()
    ways = {
        "forked": {"TMPDIR": str(long_name)},
        "remembered": {},
        "spawned": {"start": ("-c", WITH_A_THREAD), "XDG_CACHE_HOME": str(long_name)},
    }
    tentiles.build(load_design(tmp_path / "set.csv"), tmp_path / "plain", cache=False)
    for name, way in ways.items():
        run = build(tmp_path, "set.csv", "--jobs", "2", "--out", name, **way)
        assert run.returncode == 0, run.stderr
        assert ("Modelling" in run.stderr) == (name != "remembered")
        assert snapshot(tmp_path / name) == snapshot(tmp_path / "plain"), name


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it signals a group of processes")
def test_ctrl_c_among_the_workers_ends_them_all_quietly(tmp_path):
    (tmp_path / "set.csv").write_text("\n".join(["text", *map(str, range(100, 160))]))
    command = [sys.executable, "-m", "tentiles", "build", "set.csv", "--jobs", "2", "--no-cache"]
    pipes = {"stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as run:
        next(line for line in run.stderr if "(3 of 60)" in line)
        os.killpg(run.pid, signal.SIGINT)
        rest = run.stderr.readlines()  # to its end, which comes when every process has ended
    assert run.returncode == 130
    assert all(line.endswith(" ...\n") or line == "\n" for line in rest), rest
    assert not (tmp_path / "output").exists()


@needs_two_cores
@pytest.mark.parametrize(
    ("kernel", "remedy"),
    [
        ("raise ImportError('libGL.so.1: cannot open')", "apt-get install libgl1"),
        ("import os; os._exit(9)", "Try --jobs 1"),
    ],
)
def test_trouble_in_the_kernel_s_process_is_a_message(tmp_path, kernel, remedy):
    (tmp_path / "cadquery.py").write_text(kernel)
    run = build(tmp_path)
    assert run.returncode == 1
    assert remedy in run.stderr
    assert "Traceback" not in run.stderr
    assert not (tmp_path / "output").exists()
