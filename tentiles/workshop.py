"""How a build gets the work on each piece done: from the cache, or in one process or several."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar

from .cache import Cache, key_of
from .disk import user_folder
from .errors import Progress, silent
from .workers import read_jobs, results_of

_Name = TypeVar("_Name")
_TASKS_PER_WORKER = 40  # fewer are done before a worker has started
_MOST_WORKERS = 8
_FEWEST_NUMBERED = 8


@dataclass(frozen=True)
class Workshop:
    """By default it works in this process, remembers nothing and says nothing."""

    cache: Cache | None = None
    jobs: int = 1
    progress: Progress = silent

    @classmethod
    def of(cls, *, cache: bool, jobs: int | None = 1, progress: Progress = silent) -> "Workshop":
        """With the user's cache, or with none."""
        store = Cache(user_folder("cache") / "meshes") if cache else None
        return cls(store, read_jobs(jobs), progress)

    def begun(self, work: Callable[[], bytes], pieces: int) -> Callable[[], bytes]:
        """A way to get its result. In a build too small for workers, a thread begins it now.

        It must spend its time in numpy and Pillow, which let other threads run.
        """
        if self.jobs == 1 or self._workers_for(pieces):
            return work
        from concurrent.futures import ThreadPoolExecutor

        thread = ThreadPoolExecutor(1)
        future = thread.submit(work)
        thread.shutdown(wait=False)
        return future.result

    def _workers_for(self, tasks: int) -> int:
        workers = min(self.jobs, _MOST_WORKERS, tasks // _TASKS_PER_WORKER)
        return workers if workers > 1 else 0

    def each(
        self,
        work: Callable[..., bytes],
        tasks: Mapping[_Name, tuple[Any, ...]],
        doing: str = "",
    ) -> dict[_Name, bytes]:
        """The result for each task's arguments, which must be all that `work` depends on.

        With `doing`, each task that is not in the cache is announced by its name.
        """
        keys = {name: key_of(work, task) for name, task in tasks.items() if self.cache}
        known = {name: self.cache.get(key) for name, key in keys.items() if self.cache}
        done = {name: result for name, result in known.items() if result is not None}
        missing = {name: task for name, task in tasks.items() if name not in done}
        workers = self._workers_for(len(missing))
        with closing(results_of(work, list(missing.values()), workers)) as results:
            for number, name in enumerate(missing, 1):
                if doing:
                    self.progress(f"{doing} {name}{_position(number, len(missing))}")
                done[name] = next(results)
                if self.cache:
                    self.cache.put(keys[name], done[name])
        if self.cache and missing:
            self.cache.trim()
        return {name: done[name] for name in tasks}


PLAIN = Workshop()


def _position(number: int, count: int) -> str:
    return f" ({number} of {count})" if count >= _FEWEST_NUMBERED else ""
