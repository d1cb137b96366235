"""A process that loads the CAD kernel while a command reads its design and draws the marks.

The kernel takes longer to load than all the rest of a small build. Nothing waits for this process
unless there is a body to model, and it is ended, not left to take the kernel apart.
"""

from __future__ import annotations

import contextlib
import gc
from collections.abc import Callable, Generator, Iterator, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .interrupts import stop_without_a_traceback
from .workers import context, ended_early, read_jobs

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_running: list[tuple[BaseProcess, Connection]] = []  # one at most


@contextlib.contextmanager
def started() -> Iterator[None]:
    """Run the process during a block, if there is a second core for it."""
    try:
        if read_jobs(None) > 1:
            ours, theirs = context().Pipe()
            process = context().Process(target=_serve, args=(theirs, ours), daemon=True)
            process.start()
            theirs.close()
            _running.append((process, ours))
        yield
    finally:
        stop()


def is_running() -> bool:
    """Whether there is a process to give work to."""
    return bool(_running)


def stop() -> None:
    """End the process at once, which frees its core and its memory."""
    while _running:
        process, pipe = _running.pop()
        process.kill()
        pipe.close()


def results_of(
    work: Callable[..., bytes], tasks: Sequence[tuple[Any, ...]]
) -> Generator[bytes, None, None]:
    """The result of a call with each task's arguments, in the order of the tasks."""
    [(_, pipe)] = _running
    for task in tasks:
        try:
            pipe.send((work, task))
            outcome = pipe.recv()
        except (EOFError, OSError):
            raise ended_early() from None
        if isinstance(outcome, Exception):
            raise outcome
        yield outcome


def _serve(pipe: Connection, parents_end: Connection) -> None:
    stop_without_a_traceback()
    parents_end.close()  # or the pipe would stay open after a parent that is killed
    gc.disable()
    with contextlib.suppress(Exception):  # the first task meets it again, and says what to install
        import_module("cadquery")
    with contextlib.suppress(EOFError, OSError):
        while True:
            work, task = pipe.recv()
            try:
                outcome = work(*task)
            except Exception as error:
                outcome = error
            pipe.send(outcome)
