"""Nothing wrong gets written, and nothing gets lost."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, cli, font_file, manifest_of, rules, snapshot

import tentiles
from tentiles import Design, DesignError, TentilesError
from tentiles.geometry.mesh import Mesh
from tentiles.plates import meshing

OTHER = Design().replace(players="red,white", box=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags", [[], ["--style", "inlay", "--box", "--printer", "bambu-a1", "--format", "3mf,step"]]
)
def test_the_same_design_gives_the_same_bytes(tmp_path, flags):
    for seed, zone in (("1", "UTC"), ("2", "Asia/Tokyo")):
        cli(
            "build",
            "--no-cache",
            "--out",
            tmp_path / seed,
            *flags,
            env={"PYTHONHASHSEED": seed, "TZ": zone},
        )
    assert cli("build", tmp_path / "1/design.toml", "--out", tmp_path / "3").returncode == 0
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "2") == snapshot(tmp_path / "3")


@pytest.mark.system
def test_a_moved_folder_builds_again_without_the_original_font(tmp_path):
    font = shutil.copy(font_file("Lato-Bold.ttf"), tmp_path / "My Font.ttf")
    tentiles.build(Design(font=str(font)), tmp_path / "first")
    Path(font).unlink()
    moved = Path(shutil.move(tmp_path / "first", tmp_path / "moved"))
    before = snapshot(moved)
    tentiles.build(tentiles.load_design(moved / "design.toml"), moved, cache=False)
    assert snapshot(moved) == before


def test_a_rebuild_removes_its_own_stale_files_and_no_others(copied, built):
    folder = copied()
    theirs = {"notes.txt": b"mine", "plates/dice.stl": b"also mine", "tiles/black-2.stl": b"edited"}
    for name, data in theirs.items():
        (folder / name).write_bytes(data)
    result = tentiles.build(Design(sample=True), folder)
    assert snapshot(folder) == snapshot(built(sample=True)) | theirs
    assert any("black-2.stl" in notice for notice in result.notices)


def test_an_edited_file_is_kept_when_it_is_replaced(copied, built):
    folder = copied()
    for edit in (b"first", b"second"):
        (folder / "plates/black.3mf").write_bytes(edit)
        tentiles.build(out=folder)
    assert snapshot(folder) == snapshot(built()) | {
        "plates/black.3mf.bak": b"first",
        "plates/black.3mf.2.bak": b"second",
    }


@pytest.mark.parametrize("name", ["PRINT.md", "manifest.json", "design.toml", "plates"])
def test_someone_elses_file_in_the_way_stops_the_build(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(TentilesError, match=name):
        tentiles.build(out=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert (tmp_path / name).read_text() == "{}"


@pytest.mark.system
def test_a_users_file_that_equals_the_builds_stays_the_users(tmp_path):
    (tmp_path / "font").mkdir()
    shutil.copy(font_file("Lato-Bold.ttf"), tmp_path / "font/mine.ttf")
    cli("init", "--size", "30", "--font", "font/mine.ttf", "--sample", cwd=tmp_path)
    theirs = snapshot(tmp_path)
    for _ in range(2):
        assert cli("build", "design.toml", "--out", ".", cwd=tmp_path).returncode == 0
    assert tentiles.validate(tmp_path).ok
    tentiles.build(Design(sample=True), tmp_path)
    assert (tmp_path / "font/mine.ttf").read_bytes() == theirs["font/mine.ttf"]
    assert (tmp_path / "design.toml.bak").read_bytes() == theirs["design.toml"]


@pytest.mark.system
def test_an_edited_design_is_kept_with_its_font(copied):
    folder = copied(font=font_file("Lato-Bold.ttf"), sample=True)
    (folder / "design.toml").write_text(
        (folder / "design.toml").read_text().replace("size = 20", "size = 22", 1)
    )
    tentiles.build(Design(sample=True), folder)
    assert (
        "22 x 22"
        in tentiles.build(tentiles.load_design(folder / "design.toml.bak"), folder).summary
    )


@pytest.mark.slow
def test_the_cards_commands_work_on_its_own_design(copied):
    folder = copied(size=25, players="navy")
    before = snapshot(folder)
    sample, solid, again = re.findall(
        r"`tentiles (build design.toml [^`]*)`", (folder / "PRINT.md").read_text()
    )
    assert "25 x 25" in cli(*again.split(), cwd=folder).stdout
    assert snapshot(folder) == before
    assert "1 tile, 25 x 25" in cli(*sample.split(), cwd=folder).stdout
    assert snapshot(folder).items() >= before.items()
    assert "25 x 25 x 4.4 mm" in cli(*solid.split(), cwd=folder).stdout


def test_a_manifest_cannot_point_outside_its_folder(copied, tmp_path):
    folder = copied()
    shutil.copy(folder / "PRINT.md", tmp_path / "victim")
    manifest = manifest_of(folder)
    manifest["files"]["../victim"] = manifest["files"]["PRINT.md"]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(TentilesError, match="outside its folder"):
        tentiles.build(out=folder)
    assert (tmp_path / "victim").exists()


@pytest.mark.slow
@pytest.mark.parametrize("method", ["rename", "write_bytes"])
@pytest.mark.parametrize(
    ("error", "raised"),
    [(KeyboardInterrupt, KeyboardInterrupt), (OSError(28, "Full"), TentilesError)],
)
@pytest.mark.parametrize("after", [0, 1, 9, 16])
def test_a_failure_while_writing_leaves_the_previous_output(
    copied, monkeypatch, method, error, raised, after
):
    folder, real, calls = copied(), getattr(Path, method), []
    before = snapshot(folder)

    def failing(path, argument):
        calls.append(path)
        if len(calls) == after + 1:
            raise error
        return real(path, argument)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(raised):
        tentiles.build(OTHER, folder)
    assert snapshot(folder) == before
    assert not (folder / ".tentiles-work").exists()


def test_two_builds_at_once_leave_one_whole_set(tmp_path, built):
    wholes = [snapshot(built()), snapshot(built(players="red,blue"))]
    command = [sys.executable, "-m", "tentiles", "build", "--out", tmp_path]
    builds = [
        subprocess.Popen(command + flags, stdout=subprocess.DEVNULL)
        for flags in ([], ["--players", "red,blue"])
    ]
    assert [build.wait() for build in builds] == [0, 0]
    left = snapshot(tmp_path)
    left.pop("design.toml.bak", None)
    assert left in wholes


@pytest.mark.parametrize(
    "damage",
    [
        lambda mesh: Mesh(mesh.vertices, mesh.faces[1:]),
        lambda mesh: Mesh(mesh.vertices, mesh.faces[:, ::-1]),
        lambda mesh: Mesh.joined([mesh, mesh.moved(30, 0)]),
        lambda mesh: mesh.moved(0, 0, 1),
    ],
)
def test_a_bad_mesh_is_neither_written_nor_cached(tmp_path, monkeypatch, damage):
    real = meshing._tidy
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    tentiles.build(tentiles.Design(values="7:1"), tmp_path / "another set with the same body")
    monkeypatch.setattr(meshing, "_tidy", lambda corners: damage(real(corners)))
    with pytest.raises(DesignError, match="did not pass its check"):
        tentiles.build(out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
    assert len(list(tmp_path.rglob("*.piece_mesh"))) == 1


@pytest.mark.slicer
@pytest.mark.parametrize("command", ["validate", "slice"])
def test_a_name_that_the_locale_cannot_spell_is_not_called_missing(built, command):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = cli(command, built(players="Zoë=red", values="1:1"), env=ascii_only)
    assert run.returncode != 0
    assert "PYTHONUTF8=1" in run.stdout + run.stderr


@pytest.mark.system
def test_the_copies_of_a_font_and_a_picture_outlive_their_use(copied):
    cat = ROOT / "examples/animals/cat.svg"
    font = font_file("Lato-Bold.ttf")
    folder = copied(values="1:1,2:1", icons=f"1={cat}", font=font, sample=True)
    copies = {
        name: data for name, data in snapshot(folder).items() if name.endswith(("svg", "ttf"))
    }
    tentiles.build(Design(sample=True), folder)
    assert len(copies) == 2
    assert snapshot(folder).items() >= copies.items()


@pytest.mark.slow
def test_a_design_that_a_build_replaces_comes_back_by_the_command_shown(copied):
    folder = copied(size=25, players="navy,gold")
    before = snapshot(folder)
    told = cli("build", "--mark-layers", "3", "--out", folder).stderr
    command = shlex.split(re.search(r"earlier set back, run: tentiles (.*)", told)[1])
    assert cli(*command).returncode == 0
    assert snapshot(folder).items() >= before.items()


@pytest.mark.system
def test_line_ends_that_git_changed_are_no_alteration(copied, tmp_path):
    folder = copied()
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org"]
    for words in (["init"], ["add", "."], ["commit", "-m", "set"]):
        subprocess.run([*git, *words], cwd=folder, check=True, capture_output=True)
    clone = tmp_path / "clone"
    subprocess.run([*git, "clone", "-c", "core.autocrlf=true", folder, clone], check=True)
    assert b"\r\n" in (clone / "PRINT.md").read_bytes()
    assert rules(clone) == set()
    assert tentiles.build(Design(sample=True), clone).notices == ()
    (clone / "PRINT.md").write_bytes((clone / "PRINT.md").read_bytes() + b"\r\n")
    assert rules(clone) == {"altered-file"}


def test_a_manifests_wrong_value_is_named(copied):
    folder = copied()
    manifest = manifest_of(folder)
    manifest["plates"][0]["copies"] = "two"
    (folder / "manifest.json").write_text(json.dumps(manifest))
    said = cli("build", "--out", folder).stderr
    assert "is damaged (plates.copies: 'two' is not a whole number). Build into a new" in said


@pytest.mark.slicer
def test_a_manifests_unknown_keys_are_no_damage_and_are_kept(copied):
    folder = copied(sample=True, printer="prusa-mk3s")
    manifest = manifest_of(folder) | {"later": 1}
    manifest["plates"][0]["later"] = [2]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert rules(folder) == set()
    assert cli("slice", folder).returncode == 0
    assert (manifest_of(folder)["later"], manifest_of(folder)["plates"][0]["later"]) == (1, [2])


def test_the_command_that_init_shows_can_be_pasted(tmp_path):
    shown = cli("init", "my set.toml", "--sample", cwd=tmp_path).stdout
    command = shlex.split(shown.partition("run: tentiles ")[2])
    assert cli(*command, cwd=tmp_path).returncode == 0
