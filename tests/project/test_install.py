"""Installed outside the checkout, and on a machine that lacks things."""

import ast
import importlib.metadata
import re
import shutil
import site
import subprocess
import sys
import tomllib

import pytest
from support import ROOT, cli, imported_by, rules

PIP = [sys.executable, "-m", "pip", "-q"]
WITH_THE_PAGE = {"nicegui", "fastapi", "starlette"}  # the last two come with it
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def call(*command, **options):
    run = subprocess.run(command, capture_output=True, text=True, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


@pytest.mark.system
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_builds(tmp_path, source):
    """Its dependencies are borrowed from here; the next test holds their list against the code."""
    project, venv = tmp_path / "project", tmp_path / "venv"
    shutil.copytree(
        ROOT / "tentiles", project / "tentiles", ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copytree(ROOT / "examples", project / "examples")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    packages = next(venv.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    if source == "wheel":
        call(*PIP, "wheel", *OFFLINE, "-w", tmp_path, project)
        target = next(tmp_path.glob("*.whl"))
    else:
        for command in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "all"],
        ):
            call("git", *command, cwd=project)
        target = f"git+{project.as_uri()}"
    call(venv / "bin/python", *PIP[1:], "install", *OFFLINE, "--ignore-installed", target)
    shutil.rmtree(project)
    assert str(packages) in call(
        venv / "bin/python", "-c", "import tentiles; print(tentiles.__file__)", cwd=tmp_path
    )
    shipped = [path for path in (ROOT / "tentiles").rglob("*.*") if path.suffix != ".pyc"]
    assert [path for path in shipped if not (packages / path.relative_to(ROOT)).exists()] == []
    assert (packages / "tentiles/examples/travel.toml").exists()
    assert "15 tiles" in call(venv / "bin/tentiles", "build", "--no-cache", cwd=tmp_path)
    assert rules(tmp_path / "output") == set()


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name.split(".")[0]) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.level, node.module.split(".")[0]


def test_every_import_is_a_declared_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    declared.add("cadquery-ocp")  # it is CadQuery's kernel
    homes = importlib.metadata.packages_distributions()
    for path in (ROOT / "tentiles").rglob("*.py"):
        allowed = declared | (WITH_THE_PAGE if "ui" in path.relative_to(ROOT).parts else set())
        if "games" in path.parts:
            allowed |= {"tentiles"}  # they are written in the public API
        for name in {name for level, name in imports(path) if not level} - sys.stdlib_module_names:
            assert {home.lower().replace("_", "-") for home in homes.get(name, [name])} & allowed, (
                path,
                name,
            )
            assert name != "cadquery" or "pieces" in path.parts or path.stem == "building"


STAGES = [
    "geometry",
    "ink",
    "validator",
    "pieces",
    "plates",
    "slicers",
    "design",
    "output",
    "ui",
    "cli",
]


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_imports_only_from_those_before_it(stage):
    used = set()
    for path in (ROOT / "tentiles" / stage).rglob("*.py"):
        depth = len(path.relative_to(ROOT / "tentiles").parts)
        used |= {name for level, name in imports(path) if level == depth}
    at_the_top = {path.stem for path in (ROOT / "tentiles").glob("*.py")}
    assert used <= {*at_the_top, *STAGES[: STAGES.index(stage)]}


def test_after_the_compiler_only_the_doors_see_a_design():
    """Those that take one from a user or from a folder, and hand it to the compiler."""
    seeing = {
        path.relative_to(ROOT / "tentiles/output").as_posix()
        for path in (ROOT / "tentiles/output").rglob("*.py")
        if re.search(r"import .*\b(Design|load_design)\b", path.read_text(encoding="utf-8"))
    }
    doors = {
        "building",
        "checked_against",
        "slicing",
        "stored",
        "folder",
        "earlier",
        "examples",
        "audit/folder",
    }
    assert seeing == {f"{name}.py" for name in doors}


@pytest.mark.slow
def test_without_libgl_build_says_what_to_install_and_the_rest_runs(built, tmp_path):
    (tmp_path / "libGL.so.1").write_text("not a library")
    env = {"LD_LIBRARY_PATH": str(tmp_path)}
    run = cli("build", "--no-cache", cwd=tmp_path, env=env)
    assert (
        run.returncode,
        "apt-get install libgl1" in run.stderr,
        (tmp_path / "output").exists(),
    ) == (1, True, False)
    for arguments in (["--help"], ["build", "--help"], ["--version"], ["validate", built()]):
        assert cli(*arguments, env=env).returncode == 0


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_loads_nothing_heavy(flag):
    imported = imported_by(cli(flag, python=["-X", "importtime"]))
    assert "typer" in imported
    assert not imported & {"numpy", "shapely", "cadquery", "nicegui"}
    assert flag == "--version" or "pydantic" not in imported  # typer reads a value with it
