"""Build a design into a folder."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..design.compiler import compile_design
from ..design.design import remarks_of
from ..errors import DesignError, refusal
from .arguments import DesignArgument, as_design, as_folder
from .files import build_files
from .folder import publish, require_folder
from .plan import make_plan, silent
from .stored import holds_whole_set
from .summary import summary


@dataclass(frozen=True)
class BuildResult:
    """What a build wrote, and what it would tell its user."""

    folder: Path
    files: tuple[Path, ...]
    notices: tuple[str, ...]
    summary: str


def build(
    design: DesignArgument = None,
    out: str | os.PathLike[str] = "output",
    *,
    cache: bool = True,
    progress: Callable[[str], None] | None = None,
) -> BuildResult:
    """Write a design's plates, profiles, preview and print card; or raise and write nothing.

    `design` is a Design, the path of a design file, or None for the default set.
    """
    folder = as_folder(out)
    progress = progress or silent
    if not callable(progress):
        raise DesignError(
            "progress is called with each step's text. Give a function, such as print."
        )
    require_folder(folder)
    chosen = as_design(design)
    if chosen.only and holds_whole_set(folder):
        raise refusal(
            "only",
            f"these few tiles would replace the whole set in {folder}.",
            "Give another folder, such as --out spare.",
        )
    plan = make_plan(compile_design(chosen), cache=cache, progress=progress)
    files = build_files(plan, progress)
    notices = remarks_of(chosen)
    notices += [str(notice) for notice in plan.kit.notices]
    notices += publish(folder, files)
    return BuildResult(
        folder=folder,
        files=tuple(folder / name for name in files),
        notices=tuple(notices),
        summary="\n".join(summary(plan)),
    )
