"""A repository's settings, and its baseline."""

import json
import re

import numpy as np
import pytest
from faults import cube, write_stl
from support import ROOT, cli

import tentiles

MANUAL = (ROOT / "docs/validate.md").read_text(encoding="utf-8")
BLOCK = cube(0, 10)


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    root = tmp_path / "repository"
    for name in (".git", "parts", "old"):
        (root / name).mkdir(parents=True)
    write_stl(root / "parts/loose.stl", cube(-5, 5))
    write_stl(root / "parts/reversed.stl", cube(0, 10, True))
    write_stl(root / "old/holed.stl", BLOCK[1:])
    monkeypatch.chdir(root)
    return root


def failing(*paths, **options):
    report = tentiles.validate(*paths or ["."], **options)
    return {file.path.stem for file in report.files if not file.ok}


@pytest.mark.parametrize(
    ("text", "failed"),
    [
        ("", {"reversed", "holed"}),
        ('level = "printable"', {"holed"}),
        ('level = "printable"\nstrict = true', {"reversed", "holed"}),
        ('printer = "prusa-mini"', {"loose", "reversed", "holed"}),
        ("bed = [200, 200]", {"loose", "reversed", "holed"}),
        ('exclude = ["old"]', {"reversed"}),
        ('exclude = ["./old/", "rev*.stl"]', set()),
        ('exclude = ["*.stl", "!parts/*"]', {"reversed"}),
        ('ignore = "inside-out, open-edges"', set()),
        ('[ignore-by-path]\n"old/**" = ["open-edges", "inside-out"]', {"reversed"}),
        ('ignore_by_path = { "parts/" = "open-edges" }', {"reversed", "holed"}),
    ],
)
@pytest.mark.parametrize("name", [".tentiles.toml", "pyproject.toml"])
def test_a_setting(repository, name, text, failed):
    if name == "pyproject.toml":
        text = "[tool.tentiles.validate]\n" + text.replace("[ign", "[tool.tentiles.validate.ign")
    (repository / name).write_text(text)
    assert failing() == failed
    assert f"Settings: {name}." in str(tentiles.validate("."))
    assert failing(settings=False) == {"reversed", "holed"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("heading", ["", "[validate]", "[tool.tentiles.validate]"])
def test_its_own_file_as_people_save_it(repository, heading, encoding):
    text = f'{heading}\r\nlevel = "Printable"  # für alle\r\n'
    (repository / ".tentiles.toml").write_bytes(text.encode(encoding))
    assert failing() == {"holed"}


def test_the_manuals_example_from_any_folder(repository, monkeypatch):
    (repository / ".tentiles.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", MANUAL)[1])
    for folder in (repository, repository / "old", repository.parent):
        monkeypatch.chdir(folder)
        report = tentiles.validate(repository)
        assert (report.ok, report.excluded, len(report.files)) == (True, 1, 2)
        assert report.settings.resolve() == repository / ".tentiles.toml"
    run = cli("validate", "old/holed.stl", "--json", cwd=repository)  # as a hook names it
    assert (run.returncode, json.loads(run.stdout)["settings"]) == (0, ".tentiles.toml")


def test_which_settings_win(repository):
    (repository.parent / ".tentiles.toml").write_text('exclude = "*"')
    (repository / "pyproject.toml").write_text('[project]\ndependencies = ["tentiles"]')
    assert tentiles.validate(".").settings is None
    (repository / "pyproject.toml").write_text('[tool.tentiles.validate]\nexclude = "old"')
    (repository / ".tentiles.toml").write_text('level = "printable"\nbed = "500x500"')
    assert failing() == {"holed"}
    assert failing(level="exact") == {"loose", "reversed", "holed"}
    assert failing(settings="pyproject.toml") == {"reversed"}
    write_stl(repository / "long.stl", cube(0, (400, 9, 9)))
    assert failing("long.stl") == set()
    assert failing("long.stl", printer="prusa-mini") == {"long"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('levle = "exact"', "Did you mean level?"),
        ('level = "lax"', "exact or printable"),
        ("level = printable", 'level = "printable"'),
        ('printer = "prusa-mk33s"', "prusa-mk3s"),
        ('strict = "no"', "strict = true"),
        ('ignore = ["holes"]', "not a rule"),
        ('ignore = { "old" = ["overhang"] }', "ignore-by-path"),
        ("exclude = [1]", "in quotes"),
        ("exclude = ['old\\holed.stl']", "with /"),
        ('nozzle = "wide"', "nozzle"),
    ],
)
def test_a_wrong_setting_names_its_file_and_the_remedy(repository, text, said):
    (repository / ".tentiles.toml").write_text(text)
    with pytest.raises(tentiles.DesignError, match=r"^\.tentiles\.toml") as refusal:
        tentiles.validate(".")
    assert said in str(refusal.value)


@pytest.fixture
def recorded(repository):
    assert cli("validate", ".", "--write-baseline", "ci/known.json").returncode == 0
    return repository / "ci/known.json"


def test_a_baseline_fails_only_what_is_new_or_worse(repository, recorded, monkeypatch):
    run = cli("validate", ".", "--baseline", recorded, "--strict", "--github")
    assert (run.returncode, "Known findings: 2." in run.stdout) == (0, True)
    assert "::" not in run.stdout
    write_stl(repository / "old/holed.stl", BLOCK[:-1] + 7)  # moved, and no worse
    monkeypatch.chdir("old")
    assert failing(repository, baseline=recorded) == set()
    write_stl(repository / "old/holed.stl", BLOCK[1:-1])
    write_stl(repository / "parts/new.stl", BLOCK[1:])
    write_stl(repository / "parts/reversed.stl", BLOCK[1:])
    assert failing(repository, baseline=recorded) == {"holed", "new", "reversed"}


def test_a_warning_that_becomes_an_error_is_worse(repository):
    (repository / ".tentiles.toml").write_text('level = "printable"\nbaseline = "known.json"')
    assert "--write-baseline known.json" in cli("validate", ".").stderr
    assert cli("validate", ".", "--write-baseline", "known.json").returncode == 0
    assert failing(strict=True) == set()
    one_of_two = np.concatenate([BLOCK, cube(20, 22, True)])
    write_stl(repository / "parts/reversed.stl", one_of_two)
    assert failing() == {"reversed"}


def test_writing_it_again_drops_what_is_mended_and_keeps_what_was_not_checked(repository, recorded):
    write_stl(repository / "parts/reversed.stl", BLOCK)
    assert "Gone since the baseline: 1." in str(tentiles.validate(".", baseline=recorded))
    cli("validate", "parts", "--write-baseline", recorded)
    assert list(json.loads(recorded.read_text())["files"]) == ["../old/holed.stl"]


@pytest.mark.parametrize("text", ["[]", "<<<<<<< HEAD", '{"format": "tentiles-baseline"}'])
def test_a_damaged_baseline_is_refused(repository, text):
    (repository / "known.json").write_text(text)
    with pytest.raises(tentiles.DesignError, match="not a baseline, or is damaged"):
        tentiles.validate(".", baseline="known.json")


def test_a_baselines_wrong_value_is_named(repository, recorded):
    recorded.write_text(re.sub(r'"count": \d+', '"count": "few"', recorded.read_text()))
    with pytest.raises(tentiles.DesignError, match=r"count: 'few' is not a whole number\. Mend"):
        tentiles.validate(".", baseline=recorded)
