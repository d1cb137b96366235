"""`tentiles ui`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TentilesError
from .shared import Cache, design_from


def ui(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A design or a table to start from.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 0,
    browser: Annotated[
        bool, typer.Option(metavar="", help="Open the page in your browser.")
    ] = True,
    cache: Cache = True,
) -> None:
    """Open a page that shows each change to the design at once."""
    design_from(file, {})  # a bad file is refused before anything starts
    if not find_spec("nicegui"):
        raise TentilesError(
            'The page needs the extra "ui". In the project\'s folder, run: pip install ".[ui]"'
        )
    from ..ui.server import serve

    serve(file, port, browser=browser, cache=cache)
