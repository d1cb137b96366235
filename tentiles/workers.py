"""Work in several processes."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from .errors import DesignError, TentilesError, quoted
from .interrupts import stop_without_a_traceback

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


def results_of(
    work: Callable[..., _Result],
    tasks: Sequence[tuple[Any, ...]],
    workers: int,
) -> Generator[_Result, None, None]:
    """In the order of the tasks, each of which is the arguments of one call.

    With no workers, this process does the work.
    """
    if not (workers and tasks):
        yield from (work(*task) for task in tasks)
        return

    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context(_start_method()), _start_worker)
    try:
        at_a_time = max(1, len(tasks) // (workers * _TURNS))
        yield from pool.map(work, *zip(*tasks, strict=True), chunksize=at_a_time)
    except BrokenProcessPool:
        raise TentilesError(
            "A worker process ended early, perhaps for lack of memory. Try --jobs 1. "
            'In a script, give jobs only under if __name__ == "__main__".'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_method() -> str:
    """Forking is quickest, but the locks of another thread could hang the child."""
    is_alone = sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1
    return "fork" if is_alone else "spawn"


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
