"""The command line. Commands import their work when they run, so that help is instant."""

import signal
import sys
from typing import Annotated

import typer

from ..errors import DesignError, TentilesError, one_line
from ..version import __version__
from . import listing, making, slice, validate

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (
    making.build,
    making.init,
    making.ui,
    making.profile,
    making.rules,
    slice.slice,
    validate.validate,
    listing.fonts,
    listing.printers,
):
    app.command()(command)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"tentiles {__version__}")
        raise typer.Exit


@app.callback()
def _tentiles(
    version: Annotated[
        bool,
        typer.Option("--version", metavar="", callback=_show_version, help="Show the version."),
    ] = False,
) -> None:
    """Print-ready plates for the tile game TEN. Start with: tentiles build"""


def main() -> None:
    signal.signal(
        signal.SIGTERM, signal.default_int_handler
    )  # so that a half-done write is rolled back
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a label that the terminal cannot show
    try:
        app(prog_name="tentiles")
    except TentilesError as error:
        print("Error: " + "\n       ".join(map(one_line, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2 if isinstance(error, DesignError) else 1)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(
            one_line(
                f"Error: {where}{error.strerror or error}. Check the path and the free space."
            ),
            file=sys.stderr,
        )
        sys.exit(1)
