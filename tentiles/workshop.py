"""How a build gets the work on each piece done: from the cache, or in one process or several."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from . import kernel_process
from .cache import Cache, Memory, keys_of
from .disk import user_folder
from .errors import Progress, silent
from .workers import Crew, read_jobs, results_of

_Name = TypeVar("_Name")
_Result = TypeVar("_Result")
Task = tuple[Any, ...]  # the arguments of one call
_Runner = Callable[[Sequence[Task]], Generator[bytes, None, None]]
_PIECES_PER_WORKER = 20  # fewer are done before a worker has started
_FEWEST_FOR_A_CREW = 16  # pieces
_MOST_WORKERS = 8
_FEWEST_NUMBERED = 8


@dataclass(frozen=True)
class Workshop:
    """By default it works in this process, remembers nothing and says nothing."""

    cache: Cache | Memory | None = None
    jobs: int = 1
    progress: Progress = silent
    crew: Crew | None = None  # workers that stand ready; without them, each step starts some

    @classmethod
    def of(cls, *, cache: bool, jobs: int | None = 1, progress: Progress = silent) -> "Workshop":
        """With the user's cache, or with none."""
        store = Cache(user_folder("cache") / "meshes") if cache else None
        if read_jobs(jobs) == 1:
            kernel_process.stop()
        return cls(store, read_jobs(jobs), progress)

    def begun(self, work: Callable[[], _Result], pieces: int) -> Callable[[], _Result]:
        """A way to get the work's result. In a build too small for workers, a thread begins it now.

        It must spend its time in numpy and Pillow, which let other threads run.
        """
        if self.jobs == 1 or self._workers_for(pieces):
            return work
        from concurrent.futures import ThreadPoolExecutor

        thread = ThreadPoolExecutor(1)
        future = thread.submit(work)
        thread.shutdown(wait=False)
        return future.result

    def each(
        self,
        work: Callable[..., bytes],
        tasks: Mapping[_Name, Task],
        doing: str = "",
        pieces_in_each: int = 1,
    ) -> dict[_Name, bytes]:
        """The result for each task's arguments, which must be all that `work` depends on.

        With `doing`, each task that is not in the cache is announced by its name.
        """
        run = partial(self.results_of, work, pieces_in_each=pieces_in_each)
        return self._remembered(work, tasks, doing, run)

    def each_in_kernel(
        self, work: Callable[..., bytes], tasks: Mapping[_Name, Task], doing: str
    ) -> dict[_Name, bytes]:
        """As `each`, for a build's one step that needs the CAD kernel."""
        if not kernel_process.is_running():
            return self._remembered(work, tasks, doing, partial(results_of, work, workers=0))
        results = self._remembered(work, tasks, doing, partial(kernel_process.results_of, work))
        kernel_process.stop()
        return results

    def results_of(
        self, work: Callable[..., _Result], tasks: Sequence[Task], pieces_in_each: int = 1
    ) -> Generator[_Result, None, None]:
        """The result of each task in turn, with no cache. Workers do them if there are enough."""
        pieces = len(tasks) * pieces_in_each
        if self.crew and pieces >= _FEWEST_FOR_A_CREW:
            return self.crew.results_of(work, tasks)
        workers = min(self._workers_for(pieces), len(tasks))
        return results_of(work, tasks, workers if workers > 1 else 0)

    def _workers_for(self, pieces: int) -> int:
        workers = min(self.jobs, _MOST_WORKERS, pieces // _PIECES_PER_WORKER)
        return workers if workers > 1 else 0

    def _remembered(
        self, work: Callable[..., bytes], tasks: Mapping[_Name, Task], doing: str, run: _Runner
    ) -> dict[_Name, bytes]:
        keys = dict(zip(tasks, keys_of(work, tasks.values()), strict=True)) if self.cache else {}
        known = {name: self.cache.get(key) for name, key in keys.items() if self.cache}
        done = {name: result for name, result in known.items() if result is not None}
        missing = {name: task for name, task in tasks.items() if name not in done}
        with closing(run(list(missing.values()))) as results:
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


def standing_crew(module: str) -> Crew | None:
    """Workers for a process that makes many builds, with a module loaded. One core gets none."""
    size = min(read_jobs(None), _MOST_WORKERS)
    if size == 1:
        return None
    crew = Crew(size)
    crew.get_ready(module)
    return crew


def _position(number: int, count: int) -> str:
    return f" ({number} of {count})" if count >= _FEWEST_NUMBERED else ""
