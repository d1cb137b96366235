"""Work in several processes."""

from __future__ import annotations

import gc
import os
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import DesignError, TentilesError, quoted
from .interrupts import stop_without_a_traceback

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

_Result = TypeVar("_Result")
_TURNS = 16  # in which each worker gets its tasks


def read_jobs(jobs: int | None) -> int:
    """How many processes may run: for None, one on each core. Raises DesignError."""
    if jobs is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return min(os.cpu_count() or 1, 60)  # Windows cannot wait for more
    if not isinstance(jobs, int) or jobs < 1:
        raise DesignError(f"{quoted(jobs)} is not a number of jobs. Use 1 or more.")
    return jobs


class Crew:
    """Worker processes, which stay until they are dismissed or this process ends."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._pool: ProcessPoolExecutor | None = None

    @property
    def is_ready(self) -> bool:
        """Whether the workers have been started."""
        return self._pool is not None

    def get_ready(self, module: str) -> None:
        """Start the workers before there is work, and have them import the module that does it."""
        for _ in range(self._size):
            self._started().submit(_load, module)

    def results_of(
        self, work: Callable[..., _Result], tasks: Sequence[tuple[Any, ...]]
    ) -> Generator[_Result, None, None]:
        """The result of a call with each task's arguments, in the order of the tasks."""
        from concurrent.futures.process import BrokenProcessPool

        at_a_time = max(1, len(tasks) // (self._size * _TURNS))
        try:
            yield from self._started().map(work, *zip(*tasks, strict=True), chunksize=at_a_time)
        except BrokenProcessPool:
            self.dismiss()
            raise ended_early() from None

    def dismiss(self) -> None:
        """End the workers. Further work starts new ones."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None

    def _started(self) -> ProcessPoolExecutor:
        from concurrent.futures import ProcessPoolExecutor

        self._pool = self._pool or ProcessPoolExecutor(self._size, context(), _start_worker)
        return self._pool


def results_of(
    work: Callable[..., _Result],
    tasks: Sequence[tuple[Any, ...]],
    workers: int,
) -> Generator[_Result, None, None]:
    """The result of a call with each task's arguments, in the order of the tasks.

    With no workers, this process does the work.
    """
    if not (workers and tasks):
        yield from (work(*task) for task in tasks)
        return
    crew = Crew(workers)
    try:
        yield from crew.results_of(work, tasks)
    finally:
        crew.dismiss()


def ended_early() -> TentilesError:
    """The error for a process that was lost."""
    return TentilesError(
        "A worker process ended early, perhaps for lack of memory. Try --jobs 1. "
        'In a script, give jobs only under if __name__ == "__main__".'
    )


def context() -> Any:
    """How to start a process. Forking is quickest, but another thread's locks could hang it."""
    from multiprocessing import get_context

    is_alone = sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1
    return get_context("fork" if is_alone else "spawn")


def _load(module: str) -> None:
    import_module(module)


def _start_worker() -> None:
    stop_without_a_traceback()
    gc.freeze()  # a search for cycles would copy every page that it shares
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)
