"""The `tentiles` command, and `python -m tentiles`."""

import sys

from .interrupts import stop_as_on_ctrl_c, uninterrupted

_INTERRUPTED = 130


def main() -> None:
    """Load the command line and run it. Ctrl+C ends either quietly."""
    try:
        stop_as_on_ctrl_c()
        with uninterrupted():
            from . import cli
        cli.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
