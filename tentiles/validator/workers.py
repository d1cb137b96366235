"""Work on several files at once."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import numpy as np

from ..workers import results_of

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
# Starting a process costs about as much as checking this many bytes of STL.
_BYTES_PER_WORKER = 2_000_000
_LARGEST_KEPT_BLOCK = 31 << 20  # bytes: glibc learns from none over 32 MiB
_WORK_PER_BYTE = {".3mf": 20, ".obj": 20, ".ply": 5}  # in bytes of STL


def for_each(
    work: Callable[[Path, _Task], _Result], tasks: Mapping[Path, _Task], jobs: int
) -> dict[Path, _Result]:
    """Each file's result, in the order of `tasks` whichever is finished first."""
    _keep_freed_memory()
    costs = {path: _cost(path) for path in tasks}
    workers = min(jobs, len(tasks), sum(costs.values()) // _BYTES_PER_WORKER)
    largest_first = sorted(tasks, key=costs.__getitem__, reverse=True)
    calls = [(path, tasks[path]) for path in largest_first]
    results = results_of(work, calls, workers if workers > 1 else 0)
    by_path = dict(zip(largest_first, results, strict=True))
    return {path: by_path[path] for path in tasks}


def _keep_freed_memory() -> None:
    """Spare the system handing out fresh pages for each array, which takes a sixth of the time.

    Once glibc has freed a large block, it keeps up to twice that much for reuse (see mallopt).
    """
    np.empty(_LARGEST_KEPT_BLOCK, dtype=np.uint8)


def _cost(path: Path) -> int:
    try:
        size = path.stat().st_size
    except OSError:  # the check will report it
        return 0
    return size * _WORK_PER_BYTE.get(path.suffix.lower(), 1)
