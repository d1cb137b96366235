"""Build a design into a folder."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..design.design import Design
from ..output.folder import publish, require_folder
from .files import build_files
from .plan import make_plan, silent
from .summary import summary


@dataclass(frozen=True)
class BuildResult:
    """What a build wrote, and what it would tell its user."""

    folder: Path
    files: tuple[Path, ...]
    notices: tuple[str, ...]
    summary: str


def build(
    design: Design | None = None,
    out: str | os.PathLike[str] = "output",
    *,
    cache: bool = True,
    progress: Callable[[str], None] | None = None,
) -> BuildResult:
    """Write a design's plates, profiles, preview and print card; or raise and write nothing."""
    folder = Path(os.path.expanduser(out))  # noqa: PTH111 (Path raises for an unknown user)
    progress = progress or silent
    require_folder(folder)
    plan = make_plan(design or Design(), cache=cache, progress=progress)
    files = build_files(plan, progress)
    notices = [notice.message for notice in plan.kit.notices]
    notices += publish(folder, files)
    return BuildResult(
        folder=folder,
        files=tuple(folder / name for name in files),
        notices=tuple(notices),
        summary="\n".join(summary(plan)),
    )
