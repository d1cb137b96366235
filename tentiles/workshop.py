"""How a build gets the work on each piece done: from the cache, or in one process or several."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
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
_FEWEST_WORTH_A_START = 40  # pieces: fewer are done before the workers have started
_FEWEST_SHARED = 16  # pieces
_MOST_WORKERS = 8
_FEWEST_NUMBERED = 8


@dataclass(frozen=True)
class Workshop:
    """By default it works in this process, remembers nothing and says nothing."""

    cache: Cache | Memory | None = None
    crew: Crew | None = None
    progress: Progress = silent

    @classmethod
    def of(cls, *, cache: bool, jobs: int | None = 1, progress: Progress = silent) -> "Workshop":
        """With the user's cache, or with none. Its workers start when they are first needed."""
        store = Cache(user_folder("cache") / "meshes") if cache else None
        size = min(read_jobs(jobs), _MOST_WORKERS)
        if size == 1:
            kernel_process.stop()
        return cls(store, Crew(size) if size > 1 else None, progress)

    def close(self) -> None:
        """End its workers."""
        if self.crew:
            self.crew.dismiss()

    def begun(self, work: Callable[["Workshop"], _Result], pieces: int) -> Callable[[], _Result]:
        """A way to get the work's result. In a build too small for workers, a thread begins it now.

        It must spend its time in numpy and Pillow, which let other threads run.
        """
        if not self.crew or self._crew_for(pieces):
            return partial(work, self)
        from concurrent.futures import ThreadPoolExecutor

        thread = ThreadPoolExecutor(1)
        future = thread.submit(work, replace(self, crew=None))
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
        crew = self._crew_for(len(tasks) * pieces_in_each)
        return crew.results_of(work, tasks) if crew else results_of(work, tasks, workers=0)

    def _crew_for(self, pieces: int) -> Crew | None:
        fewest = _FEWEST_SHARED if self.crew and self.crew.is_ready else _FEWEST_WORTH_A_START
        return self.crew if pieces >= fewest else None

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


def _position(number: int, count: int) -> str:
    return f" ({number} of {count})" if count >= _FEWEST_NUMBERED else ""
