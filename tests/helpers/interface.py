"""What the manual lets a program rely on, read off the installed tentiles as flat lines of text.

`python tests/helpers/interface.py` prints them. A release's lines are stored, and must all stay.
"""

import dataclasses
import inspect
import json
import re
import tempfile
from pathlib import Path

import typer
from support import cli, manifest_of

import tentiles
from tentiles.cli import COMMANDS, app_for

KEYED_BY_DATA = (" .files", ".pieces", ".grams")


def python_lines():
    for name in tentiles.__all__:
        yield f"python {name}"
        thing = getattr(tentiles, name)
        if inspect.isclass(thing):
            yield from class_lines(name, thing)
        if inspect.isfunction(thing) or dataclasses.is_dataclass(thing):
            yield from argument_lines(name, thing)


def class_lines(name, thing):
    if issubclass(thing, Exception):
        yield from (f"python {name} is a {base.__name__}" for base in thing.__mro__[1:-2])
    else:
        members = {member for member in dir(thing) if not member.startswith("_")}
        members |= {field.name for field in dataclasses.fields(thing)}
        yield from (f"python {name}.{member}" for member in sorted(members))


def argument_lines(name, thing):
    for position, argument in enumerate(inspect.signature(thing).parameters.values()):
        place = position if argument.kind is argument.POSITIONAL_OR_KEYWORD else argument.kind.name
        yield f"python {name}({argument.name}) {place}"


def command_lines():
    group = typer.main.get_command(app_for(COMMANDS))
    for name, command in {"tentiles": group, **group.commands}.items():
        yield f"command {name}"
        arguments = [own for own in command.params if own.param_type_name == "argument"]
        for position, argument in enumerate(arguments):
            yield f"command {name} argument {position} takes {argument.nargs}"
        for option in (own for own in command.params if own not in arguments):
            kind = "switch" if option.is_flag else "value"
            yield from (f"command {name} {flag} {kind}" for flag in option.opts)
            yield from (f"command {name} {flag} {kind}" for flag in option.secondary_opts)


def key_lines(prefix, value):
    """The path and the type of every key. Keys that are data, such as file names, are left out."""
    if isinstance(value, dict) and not prefix.endswith(KEYED_BY_DATA):
        for key, inner in value.items():
            yield from key_lines(f"{prefix}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from key_lines(f"{prefix}[]", inner)
    else:
        yield f"{prefix} {type(value).__name__}"


def json_lines(folder):
    tentiles.build(tentiles.Design().replace(values="1:1", box=True), folder)
    yield from key_lines("manifest ", manifest_of(folder))
    stl = folder / "plates/black.stl"
    stl.write_bytes(stl.read_bytes()[:-50] + bytes(50))
    report = json.loads(cli("validate", folder, "--json").stdout)
    yield from key_lines("report", report)


def solids_lines():
    for choice in ({"box": True}, {"style": "inlay", "box": True}, {"game": "solitaire"}):
        for piece, parts in tentiles.solids(tentiles.Design(values="1:1", **choice)).items():
            yield from (f"solids {choice} {piece}: {part}" for part in parts)


def offered():
    with tempfile.TemporaryDirectory() as folder:
        return {*python_lines(), *command_lines(), *json_lines(Path(folder)), *solids_lines()}


def promised(release):
    """A release's lines. The page's routes and how a default prints are in no manual."""
    lines = (release / "interface.txt").read_text().splitlines()
    return {re.sub(r"=.*\)", ")", line) for line in lines if not line.startswith("route ")}


if __name__ == "__main__":
    print(*sorted(offered()), sep="\n")
