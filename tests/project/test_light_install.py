"""The validator as another repository gets it: by pip, by pre-commit and by the GitHub action.

These tests download packages.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import trimesh
import yaml
from faults import cube, write_stl
from support import ROOT

MANUAL = (ROOT / "docs/validate.md").read_text(encoding="utf-8")
COMMAND = re.search(r"^pip install --no-deps .*", MANUAL, re.MULTILINE)[0]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = {step.get("name"): step for step in ACTION["runs"]["steps"]}
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd, **variables):
    env = CLEAN | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=900)
    done.said = done.stdout + done.stderr
    assert "Traceback" not in done.said, done.said
    return done


def commit_all(folder):
    who = ["-c", "user.name=test", "-c", "user.email="]
    for command in (["init"], ["add", "."], [*who, "commit", "-m", "all"]):
        assert run("git", *command, cwd=folder).returncode == 0
    return run("git", "rev-parse", "HEAD", cwd=folder).stdout.strip()


def example(start):
    """The manual's block of YAML that begins so."""
    return re.search(rf"```yaml\n({start}.*?)```", MANUAL, re.DOTALL)[1]


def megabytes(folder):
    return sum(path.lstat().st_blocks for path in folder.rglob("*")) * 512 / 1e6


def run_step(name, cwd, **variables):
    """As GitHub runs a step with `shell: bash`."""
    return run("bash", "-eo", "pipefail", "-c", STEPS[name]["run"], cwd=cwd, **variables)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    unshipped = shutil.ignore_patterns(".git", ".venv", "__pycache__", ".*_cache")
    shutil.copytree(ROOT, folder, ignore=unshipped, dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="module")
def light(clone, tmp_path_factory):
    """A new environment, made by the action's own step."""
    temp = tmp_path_factory.mktemp("runner temp")
    variables = {"PYTHON": sys.executable, "RUNNER_TEMP": temp, "GITHUB_ACTION_PATH": clone}
    done = run_step("Install the validator", temp, **variables)
    assert done.returncode == 0, done.said
    return temp / "tentiles"


@pytest.fixture
def repository(tmp_path):
    (tmp_path / "my parts").mkdir()
    write_stl(tmp_path / "my parts/loose.stl", cube(-5, 5))
    write_stl(tmp_path / "holed.stl", cube(0, 10)[1:])
    return tmp_path


def test_the_manual_the_action_and_the_hook_have_one_command():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert COMMAND in STEPS["Install the validator"]["run"].splitlines()
    assert " ".join(["pip install", *hook["additional_dependencies"], "."]) == COMMAND


@pytest.mark.slow
def test_it_is_small_and_lacks_nothing_but_the_rest_of_tentiles(light):
    assert megabytes(light) < 300
    missing = run(light / "bin/python", "-m", "pip", "check", cwd=light).stdout.splitlines()
    assert {line.split()[0] for line in missing} == {"tentiles"}
    assert any("requires cadquery" in line for line in missing)


@pytest.mark.slow
def test_it_checks_against_a_printer_and_writes_every_report(light, repository):
    options = "--printer prusa-mini --level printable --pictures p --markdown a.md --junit a.xml"
    done = run(light / "bin/tentiles", "validate", ".", *options.split(), cwd=repository)
    assert done.returncode == 1
    assert "ok    my parts/loose.stl" in done.stdout
    assert all((repository / name).exists() for name in ("p/holed.stl.png", "a.md", "a.xml"))
    exact = ["validate", "my parts", "--printer", "prusa-mini"]
    assert "off-bed" in run(light / "bin/tentiles", *exact, cwd=repository).stdout


@pytest.mark.slow
def test_it_checks_the_meshes_of_a_build_and_leaves_the_audit_out(light, copied):
    folder = copied(style="inlay", sample=True)
    command = [light / "bin/tentiles", "validate", ".", "--printer", "prusa-mk4s", "--strict"]
    done = run(*command, cwd=folder)
    assert done.returncode == 0, done.said
    assert "skip  manifest.json\n      not run  the audit" in done.stdout
    write_stl(next(folder.glob("tiles/*-marks.stl")), cube(0, 10)[1:])
    assert "open-edges" in run(*command, cwd=folder).stdout


@pytest.mark.slow
@pytest.mark.parametrize("command", ["build", "rules", "fonts", "ui"])
def test_the_other_commands_say_what_to_install(light, tmp_path, command):
    done = run(light / "bin/tentiles", *command.split(), cwd=tmp_path)
    assert done.returncode == 1
    assert "pip install" in done.stderr, done.said
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("inputs", "status", "summary"),
    [
        ({}, 1, "1 of 2 failed"),
        ({"paths": "my parts\n", "printer": "prusa-mini"}, 1, "off-bed"),
        ({"paths": "my parts", "printer": "prusa-mini", "level": "printable"}, 0, "all pass"),
        ({"paths": "my parts\nholed.stl", "options": "--ignore open-edges"}, 0, "checked: 2"),
        ({"pictures": "$(touch injected)"}, 1, "open-edges"),
    ],
)
def test_the_action_validates_and_writes_the_summary(light, repository, inputs, status, summary):
    done = run_action(light, repository, inputs)
    assert done.returncode == status, done.said
    assert summary in done.summary
    assert ("::error file=" in done.stdout) == bool(status)
    assert not (repository / "injected").exists()


def run_action(light, repository, inputs, python=sys.executable):
    values = {name: given["default"] for name, given in ACTION["inputs"].items()} | inputs
    values["python-path"] = python
    variables = {
        name: values[re.fullmatch(r"\$\{\{ \S+\.([\w-]+) }}", expression)[1]]
        for name, expression in STEPS["Validate"]["env"].items()
    }
    page = light.parent / "file commands/step summary"
    page.parent.mkdir(exist_ok=True)
    page.write_text("")
    variables |= {"RUNNER_TEMP": light.parent, "GITHUB_STEP_SUMMARY": page}
    done = run_step("Validate", repository, GITHUB_ACTIONS="true", **variables)
    done.summary = page.read_text(encoding="utf-8")
    return done


@pytest.mark.slow
@pytest.mark.system
@pytest.mark.parametrize("ref", ["commit", "base", "origin/base", "HEAD^1", "ahead", "gone"])
def test_the_action_fetches_what_a_shallow_checkout_lacks(light, repository, tmp_path_factory, ref):
    base = commit_all(repository)
    run("git", "branch", "base", cwd=repository)
    run("git", "switch", "-c", "ahead", cwd=repository)
    for size in (1, 2, 3):
        write_stl(repository / "theirs.stl", cube(0, size))
        commit_all(repository)
    run("git", "switch", "-", cwd=repository)
    write_stl(repository / "my parts/loose.stl", cube(-5, 6))
    commit_all(repository)
    checkout = tmp_path_factory.mktemp("checkout")
    run("git", "clone", "--depth=1", repository.as_uri(), ".", cwd=checkout)
    done = run_action(light, checkout, {"against": ref.replace("commit", base), "pictures": "p"})
    if ref == "gone":
        assert (done.returncode, "shallow clone lacks" in done.summary) == (1, True), done.said
    else:
        assert (done.returncode, "Added: 331 mm³" in done.summary) == (0, True), done.said
        assert (checkout / "p/my-parts-loose.stl-changes.png").exists()
        assert "Picture: p/my-parts-loose.stl-changes.png" in done.summary
        assert ("](" in done.summary, "theirs" in done.summary) == (False, False)


def test_the_action_starts_a_python_that_cannot_find_its_library(tmp_path):
    """As setup-python's cannot on a self-hosted runner, nor any program of its environments."""
    python = tmp_path / "tool/bin/python"
    light = tmp_path / "tentiles"
    for program in (python, light / "bin/pip", light / "bin/tentiles"):
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f'#!/bin/sh\n[ "${{LD_LIBRARY_PATH%%:*}}" = "{tmp_path}/tool/lib" ]\n')
        program.chmod(0o755)
    variables = {"PYTHON": python, "RUNNER_TEMP": tmp_path, "GITHUB_ACTION_PATH": tmp_path}
    assert run_step("Install the validator", tmp_path, **variables).returncode == 0
    assert run_action(light, tmp_path, {}, python).returncode == 0


def actionlint(folder, workflow):
    places = os.pathsep.join([os.environ["PATH"], str(Path(sys.prefix, "actionlint/bin"))])
    program = shutil.which("actionlint", path=places)
    assert program, "actionlint is not installed: python3 run.py test installs it"
    (folder / ".github/workflows").mkdir(parents=True, exist_ok=True)
    (folder / ".github/workflows/meshes.yml").write_text(workflow)
    shutil.copy(ROOT / "action.yml", folder)
    run("git", "init", cwd=folder)
    done = run(program, cwd=folder)
    return done.returncode, done.said


@pytest.mark.system("actionlint")
def test_the_manuals_workflow_and_the_actions_inputs_pass_actionlint(tmp_path):
    workflow = example("name: Meshes").replace("OWNER/tentiles@COMMIT", "./")
    assert actionlint(tmp_path, workflow) == (0, "")
    assert '"leve" is not defined' in actionlint(tmp_path, workflow.replace("level:", "leve:"))[1]


@pytest.mark.system("actionlint")
def test_the_actions_steps_pass_actionlint(tmp_path):
    """It reads steps only in a workflow, so they are put in one that has the same inputs."""
    inputs = {name: own | {"type": "string"} for name, own in ACTION["inputs"].items()}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    assert actionlint(tmp_path, yaml.safe_dump(workflow)) == (0, "")


@pytest.mark.system
def test_the_hook_runs_through_pre_commit(clone, repository, tmp_path_factory):
    config = example("repos:").replace("URL", str(clone)).replace("COMMIT", commit_all(clone))
    (repository / ".pre-commit-config.yaml").write_text(config)
    for name in ("holed.OBJ", "holed.ply"):
        trimesh.load_mesh(repository / "holed.stl").export(repository / name)
    commit_all(repository)
    home = tmp_path_factory.mktemp("pre-commit")
    command = [sys.executable, "-m", "pre_commit", "run", "--all-files"]
    done = run(*command, cwd=repository, PRE_COMMIT_HOME=home)
    assert (done.returncode, "FAIL  holed.stl" in done.stdout) == (1, True), done.said
    assert done.stdout.count("open-edges  ") == 3
    (repository / ".tentiles.toml").write_text('exclude = ["holed.*"]')
    assert run(*command, cwd=repository, PRE_COMMIT_HOME=home).returncode == 0
    assert megabytes(home) < 300
