"""Keep Python's search for cycles away from a command's imports."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def never_collected() -> Iterator[None]:
    """What exists by the end of the block is not searched for cycles, then or at exit.

    Imports make a great many objects that live to the end, so that search is time lost.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
