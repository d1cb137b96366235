"""The little output that commands share."""

import sys
from collections.abc import Iterable, Sequence

from ..errors import Message, one_line


def progress(text: str) -> None:
    """Say what is being done."""
    print(f"{one_line(text)} ...", file=sys.stderr, flush=True)


def tell(notices: Iterable[Message | str]) -> None:
    """Show notices apart from the result."""
    for notice in notices:
        print(f"Note: {one_line(str(notice))}", file=sys.stderr)


def print_table(rows: Sequence[tuple[str, ...]]) -> None:
    """Rows in aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        print("  ".join(cells).rstrip())
