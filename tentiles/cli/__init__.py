"""The command line.

Commands import their work when they run, so that help is instant.
"""

import sys
from typing import Annotated, NoReturn

import typer

from ..errors import DesignError, TentilesError, one_line
from ..version import __version__
from .listing import fonts, printers
from .making import build, init, profile, rules
from .slice import slice
from .ui import ui
from .validate import validate

_WRONG_REQUEST = 2
_FAILED = 1

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (build, init, ui, profile, rules, slice, validate, fonts, printers):
    app.command()(command)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"tentiles {__version__}")
        raise typer.Exit


_VERSION = typer.Option("--version", metavar="", callback=_show_version, help="Show the version.")


@app.callback()
def _tentiles(version: Annotated[bool, _VERSION] = False) -> None:
    """Print-ready plates for the tile game TEN. Start with: tentiles build"""


def main() -> None:
    """Run a command, and show a refusal as a message with its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a label that the terminal cannot show
    try:
        app(prog_name="tentiles")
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
