"""The validator's pictures and its summary, and the files that it must leave alone."""

import re
import resource
import subprocess
import sys

import numpy as np
import pytest
from faults import FAULTS, cube, damaged, write_stl
from markdown_it import MarkdownIt
from packages import CUBE, at, mesh_object, model, write_package
from PIL import Image
from support import bodies, cli, snapshot

import tentiles

HOLED = cube(0, 10)[1:]
OPTIONS = ("--junit", "--markdown", "--write-baseline")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_stl(tmp_path / "holed.stl", HOLED)
    write_stl(tmp_path / "good.stl", cube(0, 10))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize("option", [*OPTIONS, "--pictures"])
def test_no_report_replaces_another_file(folder, option):
    (folder / "my.toml").write_text("size = 25\n")
    (folder / "link.xml").symlink_to("my.toml")
    before = snapshot(folder)
    for name in ("my.toml", "link.xml"):
        run = cli("validate", ".", option, name)
        assert (run.returncode, run.stdout, name in run.stderr) == (2, "", True)
    assert snapshot(folder) == before


def test_a_report_replaces_only_its_own_kind(folder):
    command = ["validate", ".", *(word for option in OPTIONS for word in (option, option[2:]))]
    (folder / "markdown").touch()
    assert cli(*command).returncode == 0
    before = snapshot(folder)
    assert cli(*command).returncode == 0
    assert cli("validate", ".", "--junit", "write-baseline").returncode == 2
    assert cli("validate", ".", "--junit", "new", "--markdown", "./new").returncode == 2
    assert cli("validate", ".", "--junit", "new.stl").returncode == 2
    assert snapshot(folder) == before


def test_another_programs_junit_report_is_kept(folder):
    theirs = '<?xml version="1.0"?><testsuites><testsuite name="pytest"/></testsuites>'
    (folder / "pytest.xml").write_text(theirs)
    assert cli("validate", ".", "--junit", "pytest.xml").returncode == 2
    assert (folder / "pytest.xml").read_text() == theirs


def no_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@pytest.mark.slow
@pytest.mark.parametrize("option", [*OPTIONS, "--pictures"])
def test_a_full_disk_leaves_the_earlier_report_whole(folder, option):
    command = ["validate", "holed.stl", option, "report"]
    cli(*command)
    before = snapshot(folder)
    full = [sys.executable, "-m", "tentiles", *command]
    run = subprocess.run(full, preexec_fn=no_room, capture_output=True, text=True)
    assert (run.returncode, snapshot(folder)) == (1, before)
    assert "File too large" in run.stderr
    assert "Traceback" not in run.stderr


def rendered(folder):
    cli("validate", ".", "--markdown", "summary.md")
    text = (folder / "summary.md").read_text(encoding="utf-8")
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)


def test_the_summary_is_a_table_in_which_names_stay_text(folder):
    name = "a|b `c` *d* [e](f) <img> ~~g~~ &amp; @h \\"
    escaped = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    thing = mesh_object(1, CUBE.faces[1:], f'name="{escaped}"')
    write_package(folder / f"{name}.3mf", model(thing, at(1)))
    page = rendered(folder)
    cells = re.findall(r"<td.*?>(.*?)</td>", page.replace("\u200b", ""))
    assert "<h3>Meshes: 2 of 3 failed</h3>" in page
    assert cells[:3] == [f"{escaped}.3mf", "error: <code>open-edges</code>", "3"]
    assert cells[3].endswith(f" mm in {escaped}")
    assert "@h" not in page


def test_the_summary_of_many_files_fits_in_a_comment(folder):
    for number in range(600):
        (folder / f"{number}{'x' * 100}.stl").touch()
    assert "Files not shown in full" in rendered(folder)
    assert (folder / "summary.md").stat().st_size < 65_536


def red_in(path):
    """The share of each of the two views that is marked."""
    pixels = np.asarray(Image.open(path)).astype(int)[64:664]
    is_red = pixels[:, :, 0] - pixels[:, :, 1:].max(axis=2) > 50
    return [half.mean() for half in np.array_split(is_red, 2, axis=1)]


@pytest.mark.slow
@pytest.mark.parametrize("rule", FAULTS)
def test_each_fault_is_drawn_and_marked(built, folder, rule):
    write_stl(folder / "a.stl", damaged(rule, bodies(built() / "plates/black.stl")))
    printer = None if rule == "self-intersection" else "bambu-p1s"
    [file] = tentiles.validate("a.stl", printer=printer, strict=True, pictures="out").files
    assert [path.as_posix() for path in file.pictures] == ["out/a.stl.png"]
    assert all(0 < share < 0.9 for share in red_in(file.pictures[0]))
    assert type(file.findings[0]) is tentiles.Finding


def test_the_whole_rim_of_a_hole_is_marked(folder):
    write_stl(folder / "speck.stl", np.concatenate([cube(0, 10), cube(4, 4.01)[1:]]))
    tentiles.validate(".", pictures="out")
    assert red_in("out/holed.stl.png")[0] > 3 * red_in("out/speck.stl.png")[0]


def test_a_picture_for_each_failing_object_and_for_nothing_else(folder):
    things = mesh_object(1, CUBE.faces[1:]) + mesh_object(2) + mesh_object(3, CUBE.faces[2:])
    write_package(folder / "three.3mf", model(things, at(1), at(2, x=20), at(3, x=40)))
    (folder / "junk.stl").write_text("junk")
    assert "picture  out/three.3mf-2.png" in cli("validate", ".", "--pictures", "out").stdout
    assert set(snapshot(folder / "out")) == {"holed.stl.png", "three.3mf.png", "three.3mf-2.png"}


def test_pictures_replace_and_remove_only_their_own(folder):
    (folder / "out").mkdir()
    Image.new("RGB", (4, 4)).save("out/holed.stl.png")
    mine = snapshot(folder / "out")
    for paths in (["."], ["."], ["good.stl"]):
        tentiles.validate(*paths, pictures="out")
        assert set(snapshot(folder / "out")) == {"holed.stl.png", "holed.stl-2.png"}
    write_stl(folder / "holed.stl", cube(0, 10))
    tentiles.validate(".", pictures="out")
    assert snapshot(folder / "out") == mine
