"""`tentiles fonts`."""

from typing import Annotated

import typer

from ..errors import DesignError, did_you_mean, one_line, quoted
from .terminal import print_table

Word = Annotated[str, typer.Argument(metavar="WORD", help="Only families with this in their name.")]
Every = Annotated[
    bool, typer.Option("--all", help="Also those without digits, for labels and --fallback-font.")
]


def fonts(word: Word = "", every: Every = False) -> None:
    """List the installed families that have outlines for all ten digits."""
    from ..ink.fonts.installed import usable_families

    families = usable_families(need_digits=not every)
    rows = []
    for name, typefaces in families.items():
        names = [name, *typefaces[0].other_names]  # in other languages too
        if any(word.casefold() in one.casefold() for one in names):
            weights = dict.fromkeys(typeface.weights_text for typeface in typefaces)
            rows.append((one_line(name), ", ".join(weights)))
    if not rows:
        hint = did_you_mean(word, families)
        raise DesignError(f"No family has {quoted(word)} in its name.{hint}")
    print_table([("--font", "--weight"), *rows])
