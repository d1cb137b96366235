"""`validate --against`, through the real command in real git repositories."""

import hashlib
import json
import os
import shutil
import subprocess

import numpy as np
import pytest
import trimesh
from faults import cube, write_stl
from manifold3d import Manifold
from markdown_it import MarkdownIt
from packages import CUBE, at, mesh_object, model, text_stl, write_package
from PIL import Image
from support import cli, mesh_of

pytestmark = pytest.mark.system
BLOCK = cube(0, 10)
BALL = trimesh.creation.icosphere(3, 31.7).triangles
ODD_NAME = "-a ü [1].stl" if os.name == "nt" else '-a "ü"\n[*].stl'


def git(folder, *words):
    who = ["-c", "user.name=test", "-c", "user.email="]
    subprocess.run(["git", *who, *words], cwd=folder, check=True, capture_output=True)


def commit(folder):
    git(folder, "init", "--initial-branch=main")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "parts")


def pointer_to(data):
    digest = hashlib.sha256(data).hexdigest()
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(data)}\n"


def against(folder, *options, ref="main", path="."):
    return cli("validate", path, "--against", ref, *options, cwd=folder)


def data_of(folder, **options):
    return json.loads(against(folder, "--json", **options).stdout)


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """A repository with one of each change. Gives it, the table, and the JSON's changes."""
    top = tmp_path_factory.mktemp("repository")
    for name in ("cut", "text", "finer", "moved", "split", "holed", "broken", "pointer now"):
        write_stl(top / f"{name}.stl", BLOCK)
    write_stl(top / ODD_NAME, BLOCK)
    write_stl(top / "unchanged.stl", BLOCK[1:])
    write_stl(top / "deleted.stl", cube(0, 3))
    write_stl(top / "old name.stl", cube(0, 4))
    for name in ("ball", "dented"):
        write_stl(top / f"{name}.stl", BALL)
    write_package(top / "copies.3mf", model(mesh_object(), at(1)))
    CUBE.export(top / "edited.obj")
    (top / "was pointer.stl").write_text(pointer_to(b"other"))
    (top / "same pointer.stl").write_text(pointer_to(text_stl(BLOCK)))
    commit(top)

    notch = Manifold.cube((4, 4, 4)).translate((6, 0, 6))
    knob = Manifold.cube((2, 2, 3)).translate((1, 1, 10))
    write_stl(top / "cut.stl", mesh_of(Manifold.cube((10, 10, 10)) - notch + knob).triangles)
    (top / "text.stl").write_bytes(text_stl(BLOCK[::-1]))
    write_stl(top / "finer.stl", CUBE.subdivide().triangles)
    write_stl(top / "moved.stl", BLOCK + np.array([5, 0, -2]))
    write_stl(top / "split.stl", np.concatenate([cube(0, (4, 10, 10)), cube((6, 0, 0), 10)]))
    write_stl(top / "holed.stl", BLOCK[1:])
    (top / "broken.stl").write_bytes(b"x")
    (top / "ball.stl").write_bytes(text_stl(BALL[::-1]))  # rounded, and in another order
    dented = np.where((BALL[0, 0] == BALL).all(axis=2, keepdims=True), BALL * 0.999, BALL)
    (top / "dented.stl").write_bytes(text_stl(dented[::-1]))
    write_package(top / "copies.3mf", model(mesh_object(), at(1), at(1, x=20)))
    write_stl(top / ODD_NAME, cube(0, 11))
    (top / "deleted.stl").unlink()
    (top / "old name.stl").rename(top / "new name.stl")
    git(top, "mv", "edited.obj", "renamed.obj")
    (top / "renamed.obj").write_text((top / "renamed.obj").read_text() + "# a note\n")
    git(top, "add", "renamed.obj")
    write_stl(top / "new.stl", cube(0, 2))
    write_stl(top / "was pointer.stl", BLOCK)
    (top / "same pointer.stl").write_bytes(text_stl(BLOCK))
    (top / "pointer now.stl").write_text(pointer_to(b"other"))
    table = against(top, "--pictures", "pictures", "--markdown", "summary.md").stdout
    return top, table, data_of(top)


def change_of(changed, name):
    [change] = [own for own in changed[2]["changes"] if own["path"] == name]
    return change


def test_only_the_files_that_differ_are_checked(changed):
    _, table, data = changed
    checked = {file["path"]: file["ok"] for file in data["files"]}
    assert {name for name in checked if not checked[name]} == {
        *("holed.stl", "broken.stl", "pointer now.stl")
    }
    assert {own["path"] for own in data["changes"]} == {*checked, "deleted.stl"}
    assert not {"unchanged.stl", "same pointer.stl"} & checked.keys()
    assert "Against: main. Files that differ: 17. Unchanged, so not checked: 2." in table


@pytest.mark.parametrize(
    ("name", "size", "volume", "bodies", "added", "removed"),
    [
        ("cut.stl", [10, 10, 13], 948, 1, 12, 64),
        ("split.stl", [10, 10, 10], 800, 2, 0, 200),
        ("copies.3mf", [30, 10, 10], 2000, 2, 1000, 0),
        ("holed.stl", [10, 10, 10], None, None, None, None),
        (ODD_NAME, [11, 11, 11], 1331, 1, 331, 0),
    ],
)
def test_a_change_is_measured(changed, name, size, volume, bodies, added, removed):
    change = change_of(changed, name)
    assert change["before"] == {"size": [10, 10, 10], "volume": 1000, "bodies": 1}
    assert change["after"] == {"size": size, "volume": volume, "bodies": bodies}
    assert (change["same_shape"], change["added"], change["removed"]) == (False, added, removed)


def test_a_dent_of_a_thirtieth_of_a_millimetre_is_told_from_rounding(changed):
    change = change_of(changed, "dented.stl")
    assert (change["same_shape"], change["added"]) == (False, 0)
    assert 0.3 < change["removed"] < 0.6


@pytest.mark.parametrize(
    "line",
    [
        "changed  cut.stl  Added: 12 mm³. Removed: 64 mm³.",
        "      before   10 x 10 x 10 mm, 1000 mm³, 1 body",
        "      after    10 x 10 x 10 mm, 800 mm³, 2 bodies",
        "changed  text.stl  The shape is the same, and only the bytes differ.",
        "changed  finer.stl  The shape is the same, and only the bytes differ.",
        "changed  ball.stl  The shape is the same, and only the bytes differ.",
        "changed  moved.stl  The shape is the same, moved by 5, 0, -2 mm.",
        "new      new.stl  2 x 2 x 2 mm, 8 mm³, 1 body.",
        "deleted  deleted.stl  3 x 3 x 3 mm, 27 mm³, 1 body.",
        "renamed  new name.stl  It was old name.stl. The bytes are the same.",
        "renamed.obj  It was edited.obj. The shape is the same, and only the bytes differ.",
        "was pointer.stl  The earlier file is a Git LFS pointer, which holds no shape.",
        "pointer now.stl  The file is a Git LFS pointer, which holds no shape.",
        "broken.stl  The file cannot be read: it is damaged or not an STL: it has 1 bytes.",
    ],
)
def test_the_table_has_a_plain_line(changed, line):
    assert f"{line}\n" in changed[1]


def tints(path):
    """Whether the left view has red, and whether the right one has green."""
    red, green, blue = np.asarray(Image.open(path)).astype(int).transpose(2, 0, 1)
    half = red.shape[1] // 2
    is_red = red > np.maximum(green, blue) + 50
    is_green = (green > red + 40) & (green > blue + 15)
    assert not is_red[:, half:].any()
    assert not is_green[:, :half].any()
    return is_red.sum() > 300, is_green.sum() > 300


def test_pictures_show_what_was_removed_and_what_was_added(changed):
    folder = changed[0] / "pictures"
    assert tints(folder / "cut.stl-changes.png") == (True, True)
    assert tints(folder / "split.stl-changes.png") == (True, False)
    assert tints(folder / "copies.3mf-changes.png") == (False, True)
    assert tints(folder / "holed.stl-changes.png") == (True, False)
    assert (folder / "holed.stl.png").exists()
    assert len(list(folder.glob("*-changes.png"))) == 6


def test_the_markdown_has_it_all(changed):
    html = MarkdownIt().enable("table").render((changed[0] / "summary.md").read_text("utf-8"))
    cells = "".join(html.partition("What changed")[2].splitlines())
    assert cells.count("<tr>") == 1 + len(changed[2]["changes"])
    assert (
        "<td>cut.stl</td><td>changed</td><td>10 x 10 x 10 mm, 1000 mm³, 1 body</td>"
        "<td>10 x 10 x 13 mm, 948 mm³, 1 body</td><td>Added: 12 mm³. Removed: 64 mm³. "
        '<a href="pictures/cut.stl-changes.png">'
    ) in cells
    assert "only the bytes differ" in cells


@pytest.fixture
def repository(tmp_path):
    top = tmp_path / "top"
    (top / "parts").mkdir(parents=True)
    (top / "parts/holed.stl").write_bytes(text_stl(BLOCK[1:]))
    write_stl(top / "good.stl", BLOCK)
    commit(top)
    return top


def test_with_nothing_changed_it_passes_and_old_pictures_go(repository):
    write_stl(repository / "good.stl", cube(0, 9))
    against(repository, "--pictures", "p")
    assert (repository / "p/good.stl-changes.png").exists()
    git(repository, "checkout", ".")
    run = against(repository, "--pictures", "p")
    assert (run.returncode, "passes with no mesh checked" in run.stdout) == (0, True)
    assert list((repository / "p").iterdir()) == []


def test_gits_own_line_ends_are_no_change(repository, tmp_path):
    git(tmp_path, "clone", "-c", "core.autocrlf=true", "top", "clone")
    assert b"\r\n" in (tmp_path / "clone/parts/holed.stl").read_bytes()
    assert data_of(tmp_path, path="clone/parts")["unchanged"] == 1


def test_a_folder_that_lost_its_last_part_passes(repository):
    shutil.rmtree(repository / "parts")
    run = against(repository, path="parts")
    assert (run.returncode, "deleted  parts/holed.stl" in run.stdout) == (0, True)
    assert against(repository, path="prats").returncode == 2
    (repository / ".tentiles.toml").write_text('exclude = ["holed.stl"]')
    assert data_of(repository)["changes"] == []


def test_where_the_commit_cannot_be_read_every_file_is_checked(repository, tmp_path):
    git(repository, "commit", "--allow-empty", "-m", "later")
    git(tmp_path, "clone", "--depth=1", repository.as_uri(), "shallow")
    shutil.copytree(repository / "parts", tmp_path / "outside")
    runs = {
        "shallow clone lacks": against(tmp_path / "shallow", ref="HEAD~1"),
        "not in a git repository": against(tmp_path / "outside"),
        "no such commit": against(repository, ref="--output=x"),
        "git cannot be run": cli("validate", repository, "--against=main", env={"PATH": ""}),
    }
    for why, run in runs.items():
        assert (run.returncode, "FAIL" in run.stdout, why in run.stdout) == (1, True, True), why
        assert "Against:" not in run.stdout


def test_a_build_is_audited_whole_if_any_of_its_files_differs(copied):
    folder = copied(values="1:2,2:1", players="black")
    commit(folder)
    assert data_of(folder)["files"] == []
    (folder / "PRINT.md").write_text("edited")
    data = data_of(folder)
    assert [file["path"] for file in data["files"] if not file["ok"]] == ["PRINT.md"]
    assert (data["unchanged"], data["changes"]) == (0, [])


def kinds_in(folder):
    return {change["path"]: change["kind"] for change in data_of(folder)["changes"]}


@pytest.mark.parametrize("setting", ["core.autocrlf", "text=auto"])
def test_a_file_that_was_committed_with_crlf_is_unchanged(tmp_path, setting):
    for name, size in (("same", 10), ("edited", 9), ("old name", 8)):
        (tmp_path / f"{name}.stl").write_bytes(text_stl(cube(0, size)).replace(b"\n", b"\r\n"))
    commit(tmp_path)
    if setting == "text=auto":
        (tmp_path / ".gitattributes").write_text("* text=auto\n")
    else:
        git(tmp_path, "config", setting, "true")
    (tmp_path / "edited.stl").write_bytes(text_stl(cube(0, 7)).replace(b"\n", b"\r\n"))
    (tmp_path / "old name.stl").rename(tmp_path / "new name.stl")
    assert kinds_in(tmp_path) == {"edited.stl": "changed", "new name.stl": "renamed"}


@pytest.fixture
def behind(tmp_path):
    """A branch with one change, whose main has since added, changed and deleted other files."""
    for size, name in enumerate(("mine", "theirs", "dropped", "far/part"), 5):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        write_stl(tmp_path / f"{name}.stl", cube(0, size))
    commit(tmp_path)
    git(tmp_path, "branch", "work")
    write_stl(tmp_path / "added.stl", cube(0, 2))
    write_stl(tmp_path / "theirs.stl", cube(0, 3))
    (tmp_path / "dropped.stl").unlink()
    commit(tmp_path)
    git(tmp_path, "switch", "work")
    write_stl(tmp_path / "mine.stl", cube(0, 4))
    commit(tmp_path)
    return tmp_path


def test_a_branch_that_is_behind_is_told_only_of_its_own_changes(behind):
    assert kinds_in(behind) == {"mine.stl": "changed"}
    git(behind, "merge", "--no-commit", "main")
    assert kinds_in(behind) == {"mine.stl": "changed"}


def test_a_branch_with_no_shared_commit_says_so(behind):
    git(behind, "checkout", "--orphan", "apart")
    assert "no commit that its branch shares" in against(behind).stdout


def test_what_a_sparse_checkout_leaves_out_is_not_deleted(behind):
    git(behind, "sparse-checkout", "set", "near")
    (behind / "theirs.stl").unlink()
    assert not (behind / "far").exists()
    assert kinds_in(behind) == {"mine.stl": "changed", "theirs.stl": "deleted"}


def test_a_change_that_a_sparse_checkout_hides_gets_a_notice(behind):
    write_stl(behind / "far/part.stl", BLOCK)
    commit(behind)
    git(behind, "sparse-checkout", "set", "near")
    assert "far/part.stl has changed, and is not checked" in against(behind).stdout
