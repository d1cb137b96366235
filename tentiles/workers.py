"""Work in several processes."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from .errors import DesignError, TentilesError, quoted
from .interrupts import stop_without_a_traceback

_Result = TypeVar("_Result")
# On Linux, workers are forked from one fresh process, and share the modules that it has loaded.
# One is forked from this process only while it has no other thread, whose locks could hang it.
CAN_SHARE_MODULES = sys.platform == "linux"


def read_jobs(jobs: int | None) -> int:
    """How many processes may run: for None, one on each core. Raises DesignError."""
    if jobs is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return min(os.cpu_count() or 1, 60)  # Windows cannot wait for more
    if not isinstance(jobs, int) or jobs < 1:
        raise DesignError(f"{quoted(jobs)} is not a number of jobs. Use 1 or more.")
    return jobs


def share(modules: Sequence[str]) -> None:
    """Begin to load modules for workers, in the background. Only if `CAN_SHARE_MODULES`."""
    from multiprocessing import forkserver, resource_tracker

    resource_tracker.ensure_running()  # first, since it would unblock the signal
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # or Ctrl+C is a traceback
    try:
        forkserver.set_forkserver_preload(list(modules))
        forkserver.ensure_running()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def results_of(
    work: Callable[..., _Result],
    tasks: Sequence[tuple[Any, ...]],
    workers: int,
    shared_modules: Sequence[str] = (),
) -> Generator[_Result, None, None]:
    """In the order of the tasks, each of which is the arguments of one call.

    With no workers, this process does the work.
    """
    if not (workers and tasks):
        yield from (work(*task) for task in tasks)
        return

    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    method = "spawn"
    if shared_modules and CAN_SHARE_MODULES:
        share(shared_modules)
        method = "forkserver"
    elif CAN_SHARE_MODULES and len(list(Path("/proc/self/task").glob("*"))) == 1:
        method = "fork"
    pool = ProcessPoolExecutor(workers, get_context(method), _start_worker)
    try:
        yield from pool.map(work, *zip(*tasks, strict=True))
    except BrokenProcessPool:
        raise TentilesError(
            "A worker process ended early, perhaps for lack of memory. Try --jobs 1. "
            'In a script, give jobs only under if __name__ == "__main__".'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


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
