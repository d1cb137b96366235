"""Help begins with examples, and lists every flag. tests/project/test_manual.py runs them."""

import re
import tomllib

import pytest
import typer
from typer.testing import CliRunner

from tentiles.cli import COMMANDS, app_for
from tentiles.cli.help import EXAMPLES

MAIN = [
    "printer",
    "spools",
    "game",
    "table",
    "players",
    "size",
    "font",
    "shape",
    "values",
    "marks",
    "style",
    "box",
    "sample",
]


def help_of(*words):
    return CliRunner().invoke(app_for(COMMANDS), words, env={"COLUMNS": "80"}).output


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_has_whole_examples_and_then_every_flag(name):
    app = app_for(COMMANDS)
    shown = help_of(*name.split(), "--help-all" if name in ("build", "init") else "--help")
    start, _, panels = shown.partition("╭")
    examples = re.findall(r"^ tentiles (.*?) +# (.*?) *$", start, re.M)
    assert dict(examples) == EXAMPLES.get(name, {})
    group = typer.main.get_command(app)
    parameters = (group.commands[name] if name else group).params
    flags = {flag for own in parameters for flag in own.opts + own.secondary_opts}
    listed = set(re.findall(r"--[\w-]+", panels))
    assert {flag for flag in flags if flag.startswith("--")} | {"--help"} <= listed
    assert "<bool>" not in shown


@pytest.mark.parametrize("name", ["build", "init"])
def test_plain_help_has_only_the_main_choices_and_leads_to_the_rest(name):
    shown = help_of(name, "--help")
    assert re.findall(r"^│ --([\w-]+)", shown.partition("Main choices")[2], re.M) == MAIN
    assert "--help-all" in shown


def test_a_new_design_file_begins_with_the_main_choices_and_takes_a_hidden_flag(tmp_path):
    file = tmp_path / "design.toml"
    CliRunner().invoke(app_for(COMMANDS), ["init", str(file), "--chamfer", "0.7"])
    values = tomllib.loads(file.read_text(encoding="utf-8"))
    assert list(values)[: len(MAIN) + 1] == ["version", *MAIN]
    assert values["chamfer"] == 0.7
