"""What `tentiles validate` says in few words, refuses at once, and leaves behind."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import trimesh
from faults import cube, write_stl
from PIL import ImageDraw
from support import cli

import tentiles

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc or limits memory")


def test_a_sound_build_is_one_line_unless_more_is_asked_for(copied):
    folder = copied(style="inlay", sample=True)
    files = sum(path.is_file() for path in folder.rglob("*"))
    line, _totals = cli("validate", folder.name, cwd=folder.parent).stdout.splitlines()
    assert line == f"ok    {folder.name}/  (a build: all {files} files)"
    assert cli("validate", folder, "--verbose").stdout.count("ok    ") == files
    (folder / "PRINT.md").write_text("edited")
    table = cli("validate", ".", cwd=folder).stdout
    assert "FAIL  PRINT.md" in table
    assert f"(a build: the other {files - 1} of its {files} files)" in table


def test_a_builds_marks_are_not_too_low_when_they_alone_are_named(built):
    marks = next(built(style="inlay", sample=True).glob("tiles/*-marks.stl"))
    run = cli("validate", marks, "--level", "printable")
    assert (run.returncode, "it is checked with" in run.stdout) == (0, True)


def test_a_tray_fits_across_the_bed_and_scraps_and_flips_are_warnings(tmp_path):
    block = cube(0, 10)
    scraps = np.array([(12, 0, 1), (12.075, 0, 1), (12, 0, 9), (12.075, 0, 9)])
    write_stl(tmp_path / "tray.stl", cube(0, (43, 288, 10)))
    write_stl(tmp_path / "scraps.stl", np.concatenate([block, scraps[[(0, 1, 2), (2, 1, 3)]]]))
    write_stl(tmp_path / "flipped.stl", np.concatenate([block[:1, ::-1], block[1:]]))
    run = cli("validate", ".", "--printer", "bambu-a1", "--level", "printable", cwd=tmp_path)
    assert run.returncode == 0
    for words in ("warning  stray-triangles", "warning  inconsistent-winding", "ok    tray.stl"):
        assert words in run.stdout
    assert "hole" not in run.stdout


@pytest.mark.parametrize(
    "other",
    [cube(12, 14)[1:], cube(12, 22) + np.arange(12)[:, None, None] / 100],
    ids=["a small body with a hole", "a body that has come apart"],
)
def test_what_was_meant_for_a_body_is_no_scrap(tmp_path, other):
    path = write_stl(tmp_path / "a.stl", np.concatenate([cube(0, 10), other]))
    run = cli("validate", path, "--level", "printable")
    assert (run.returncode, "error    open-edges" in run.stdout) == (1, True)


def test_a_picture_of_a_huge_part_has_plain_figures(tmp_path, monkeypatch):
    texts = []
    monkeypatch.setattr(
        ImageDraw.ImageDraw, "text", lambda _, __, text, *_a, **_k: texts.append(text)
    )
    path = write_stl(tmp_path / "a.stl", (cube(0, 3660) + 2e6)[1:])
    assert "at 2000000, " in str(tentiles.validate(path, pictures=tmp_path / "p"))
    [width] = [int(text.split()[2]) for text in texts if text.startswith("The whole")]
    assert 3660 < width < 9000
    assert not any("e+" in text for text in texts)


def test_a_pattern_that_matches_nothing_gets_a_notice(tmp_path):
    for name in ("old/tests", "scans", ".cache"):
        (tmp_path / name).mkdir(parents=True)
        write_stl(tmp_path / name / "b.draft.stl", cube(0, 10))
    write_stl(tmp_path / "a.stl", cube(0, 10))
    (tmp_path / ".tentiles.toml").write_text(
        'exclude = ["old\\tests", "old/, scans/", "old/tests", "*.draft.stl", "!scans", '
        '".cache/"]\n'
        'ignore-by-path = { "scnas/" = ["overhang"], "scans/" = ["overhang"] }'
    )
    run = cli("validate", "a.stl", cwd=tmp_path)  # as the hook names just one file
    notices = [line.partition(" matches nothing.")[0] for line in run.stdout.splitlines()[1:-3]]
    assert notices == [
        "The pattern 'old\\tests' of exclude",
        "The pattern 'old/, scans/' of exclude",
        "The pattern 'scnas/' of ignore-by-path",
    ]
    assert run.returncode == 0


@on_linux
@pytest.mark.parametrize(("option", "limit"), [("--settings", "1 MiB"), ("--baseline", "32 MiB")])
def test_a_huge_file_of_settings_is_refused_under_a_memory_cap(tmp_path, option, limit):
    write_stl(tmp_path / "a.stl", cube(0, 10))
    (tmp_path / "huge").touch()
    os.truncate(tmp_path / "huge", 2 << 30)
    command = [sys.executable, "-m", "tentiles", "validate", "a.stl", option, "huge"]
    capped = ["sh", "-c", 'ulimit -v 1500000; exec "$@"', "sh", *command]
    run = subprocess.run(capped, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, f"huge is over {limit}, the limit" in run.stderr) == (2, True)


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@on_linux
@pytest.mark.parametrize("threads", ["1", "2"], ids=["forked", "spawned"])
def test_workers_end_with_a_run_that_is_killed(tmp_path, threads):
    ball = write_stl(tmp_path / "ball.stl", trimesh.creation.icosphere(6, 30).triangles)
    for number in range(200):
        os.link(ball, tmp_path / f"{number}.stl")
    command = [sys.executable, "-m", "tentiles", "validate", tmp_path, "--jobs", "2"]
    with subprocess.Popen(command, env=os.environ | {"OPENBLAS_NUM_THREADS": threads}) as run:
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
        until(lambda: len(children.read_text().split()) >= 2)
        time.sleep(1)
        workers = children.read_text().split()
        run.kill()
    assert len(workers) >= 2
    until(lambda: not any(map(is_running, workers)))
