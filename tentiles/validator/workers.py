"""Work on several files at once."""

import os
import signal
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from ..errors import DesignError, TentilesError, quoted

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
# Starting a process costs about as much as checking this many bytes of STL.
_BYTES_PER_WORKER = 2_000_000
_PACKING = 20  # a byte of 3MF is this much more work


def read_jobs(jobs: int | None) -> int:
    """How many processes may run: for None, one on each core. Raises DesignError."""
    if jobs is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return min(os.cpu_count() or 1, 60)  # Windows cannot wait for more
    if not isinstance(jobs, int) or jobs < 1:
        raise DesignError(f"{quoted(jobs)} is not a number of jobs. Use 1 or more.")
    return jobs


def for_each(
    work: Callable[[Path, _Task], _Result], tasks: Mapping[Path, _Task], jobs: int
) -> dict[Path, _Result]:
    """Each file's result, in the order of `tasks` whichever is finished first."""
    costs = {path: _cost(path) for path in tasks}
    workers = min(jobs, len(tasks), sum(costs.values()) // _BYTES_PER_WORKER)
    if workers < 2:
        return {path: work(path, task) for path, task in tasks.items()}

    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # A forked child would inherit locks held by the threads of libraries, and could hang.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _end_quietly_on_interrupt)
    try:
        largest_first = sorted(tasks, key=costs.__getitem__, reverse=True)
        futures = {path: pool.submit(work, path, tasks[path]) for path in largest_first}
        return {path: futures[path].result() for path in tasks}
    except BrokenProcessPool:
        raise TentilesError(
            "A checking process ended early, perhaps for lack of memory. Try --jobs 1. "
            'In a script, call validate under if __name__ == "__main__".'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cost(path: Path) -> int:
    try:
        size = path.stat().st_size
    except OSError:  # the check will report it
        return 0
    return size * _PACKING if path.suffix.lower() == ".3mf" else size


def _end_quietly_on_interrupt() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
