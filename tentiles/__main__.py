"""The `tentiles` command, and `python -m tentiles`."""

import contextlib
import os
import sys

from .interrupts import stop_as_on_ctrl_c, uninterrupted

_INTERRUPTED = 130


def main() -> None:
    """Load the command line and run it. Ctrl+C ends either quietly."""
    # numpy's threads gain nothing on our small matrices, and a process with threads cannot fork.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        stop_as_on_ctrl_c()
        with _head_start(sys.argv[1:]):
            with uninterrupted():
                from . import cli
            cli.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _head_start(words: list[str]) -> contextlib.AbstractContextManager[None]:
    """A build begins to load the CAD kernel before it has even read its flags."""
    if words[:1] != ["build"] or {"--help", "--help-all"} & {*words}:
        return contextlib.nullcontext()
    from . import kernel_process

    return kernel_process.started()


if __name__ == "__main__":
    main()
