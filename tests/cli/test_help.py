"""Help begins with examples, and lists every flag. tests/project/test_manual.py runs them."""

import re

import pytest
import typer
from typer.testing import CliRunner

from tentiles.cli import COMMANDS, app_for
from tentiles.cli.help import EXAMPLES


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_has_whole_examples_and_then_every_flag(name):
    app = app_for(COMMANDS)
    shown = CliRunner().invoke(app, [*name.split(), "--help"], env={"COLUMNS": "80"}).output
    start, _, panels = shown.partition("╭")
    examples = re.findall(r"^ tentiles (.*?) +# (.*?) *$", start, re.M)
    assert dict(examples) == EXAMPLES.get(name, {})
    group = typer.main.get_command(app)
    parameters = (group.commands[name] if name else group).params
    flags = {flag for own in parameters for flag in own.opts + own.secondary_opts}
    listed = set(re.findall(r"--[\w-]+", panels))
    assert {flag for flag in flags if flag.startswith("--")} | {"--help"} <= listed
    assert "<bool>" not in shown
