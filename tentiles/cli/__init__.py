"""The command line.

A command is loaded when it is named, and imports its work when it runs, so that help is instant.
"""

import sys
from collections.abc import Collection
from importlib import import_module
from typing import Annotated, NamedTuple, NoReturn

import typer

from ..errors import DesignError, TentilesError, one_line
from ..version import __version__
from .collector import never_collected
from .help import Command, Group, with_examples

_WRONG_REQUEST = 2
_FAILED = 1
_ABOUT = "Print-ready plates for the tile game TEN, and for other game pieces."


class _Command(NamedTuple):
    module: str  # it has a function of the command's name
    summary: str


COMMANDS = {
    "build": _Command("making", "Make the plates, the preview and the print card."),
    "init": _Command("making", "Write a design file to edit."),
    "ui": _Command("ui", "Design the pieces on a page in your browser."),
    "profile": _Command("making", "Write the slicer profiles alone."),
    "rules": _Command("making", "Write the game's rules as a PDF."),
    "slice": _Command("slice", "Slice the plates with PrusaSlicer, and check the G-code."),
    "validate": _Command("validate", "Check mesh files."),
    "fonts": _Command("listing", "List the fonts that can be used."),
    "icons": _Command("listing", "Find emoji and icons to use as pictures."),
    "printers": _Command("listing", "List the printers that are known."),
}


def app_for(words: Collection[str]) -> typer.Typer:
    """The command line. A command that the words do not name is listed, but not loaded."""
    app = typer.Typer(
        cls=Group, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )
    app.callback(help=with_examples("", _ABOUT))(_tentiles)
    for name, (module, summary) in COMMANDS.items():
        work = getattr(import_module(f".{module}", __name__), name) if name in words else _unused
        text = with_examples(name, work.__doc__ or summary)
        app.command(name, cls=Command, help=text, short_help=summary)(work)
    return app


def _unused() -> None:
    raise AssertionError("only a command that is named can be run")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"tentiles {__version__}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_show_version, help="Show the version.")


def _tentiles(version: Annotated[bool, _VERSION] = False) -> None:
    """The options before any command."""


def main() -> None:
    """Run a command, and show a refusal as a message with its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a label that the terminal cannot show
    try:
        with never_collected():
            command = typer.main.get_command(app_for(sys.argv[1:]))
        command(prog_name="tentiles")
    except DesignError as error:
        _fail(str(error).split("\n"), _WRONG_REQUEST)
    except TentilesError as error:
        _fail(str(error).split("\n"), _FAILED)
    except ModuleNotFoundError as error:  # only the validator's dependencies are installed
        cause = f"This command needs all of tentiles, and {error.name} is not installed."
        _fail([cause, "In a clone of tentiles, run: pip install ."], _FAILED)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        _fail([f"{where}{error.strerror or error}. Check the path and the free space."], _FAILED)


def _fail(lines: list[str], status: int) -> NoReturn:
    print("Error: " + "\n       ".join(map(one_line, lines)), file=sys.stderr)
    sys.exit(status)
