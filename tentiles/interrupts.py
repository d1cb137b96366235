"""Ctrl+C, and the signals that mean the same."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STOPS = [own for own in signal.Signals if own.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def stop_as_on_ctrl_c() -> None:
    """Let a `kill` or a closed terminal undo a write too. What `nohup` ignores stays ignored."""
    for stop in _STOPS:
        if signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)


def stop_without_a_traceback() -> None:
    """For a worker, which has nothing to undo."""
    for stop in _STOPS:
        if signal.getsignal(stop) is signal.default_int_handler:
            signal.signal(stop, signal.SIG_DFL)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Raise KeyboardInterrupt only after the block.

    A compiled library that is interrupted as it loads reports another error, or crashes.
    """
    held = []
    if threading.current_thread() is threading.main_thread():  # no other is ever interrupted
        held = [stop for stop in _STOPS if signal.getsignal(stop) is signal.default_int_handler]
    arrived = []
    for stop in held:
        signal.signal(stop, lambda number, _: arrived.append(number))
    try:
        yield
    finally:
        for stop in held:
            signal.signal(stop, signal.default_int_handler)
        if arrived:
            raise KeyboardInterrupt
