"""`build` and `solids`: from what a program hands over to a folder, or to CadQuery shapes."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..design.compiler import compile_design
from ..design.design import Design, remarks_of
from ..design.file import load_design
from ..errors import DesignError, refusal, silent
from ..pieces.piece import Piece
from ..plates.meshing import kernel_failure_named
from ..text import expand_home
from ..workshop import Workshop
from .files import build_files, papers_of
from .folder import publish, require_folder
from .plan import make_plan
from .stored import holds_whole_set
from .summary import summary_of

if TYPE_CHECKING:
    from cadquery import Shape

DesignArgument = Design | Sequence[Piece] | Piece | str | os.PathLike[str] | None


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
    jobs: int | None = 1,
) -> BuildResult:
    """Write a design's plates, profiles, preview and print card; or raise and write nothing.

    `design` is a Design, a list of pieces, the path of a design file, or None for the default set.
    `jobs` is a number of processes, or None for one on each core.
    """
    folder = _as_folder(out)
    progress = progress or silent
    if not callable(progress):
        raise DesignError(
            "progress is called with each step's text. Give a function, such as print."
        )
    require_folder(folder)
    chosen = _as_design(design)
    if chosen.only and holds_whole_set(folder):
        raise refusal(
            "only",
            f"these few tiles would replace the whole set in {folder}.",
            "Give another folder, such as --out spare.",
        )
    with closing(Workshop.of(cache=cache, jobs=jobs, progress=progress)) as workshop:
        kit = compile_design(chosen, workshop)
        papers = papers_of(kit)  # now, while the kernel may still be loading
        plan = make_plan(kit, workshop)
        files = build_files(plan, papers)
    notices = remarks_of(chosen)
    notices += [str(notice) for notice in plan.kit.notices]
    notices += publish(folder, files)
    return BuildResult(
        folder=folder,
        files=tuple(folder / name for name in files),
        notices=tuple(notices),
        summary=summary_of(plan),
    )


def _as_design(design: object) -> Design:
    """A design itself, its pieces, the path of a design file, or None for the default one."""
    if design is None:
        return Design()
    if isinstance(design, Design):
        return design
    if isinstance(design, str | os.PathLike):
        return load_design(design)
    if isinstance(design, Piece | list | tuple):
        return Design().replace(pieces=design)
    raise DesignError(
        f"A {type(design).__name__} is not a design. "
        "Give a Design, such as Design(size=25), a list of pieces, or the path of a design file."
    )


def _as_folder(out: object) -> Path:
    """A path, in which ~ stands for the home folder."""
    if not isinstance(out, str | os.PathLike):
        raise DesignError(f"A {type(out).__name__} is not a folder. Give out a path.")
    return Path(expand_home(out))


def solids(design: DesignArgument = None) -> "dict[str, dict[str, Shape]]":
    """For each distinct piece by name, its parts by name, standing on z = 0 about the z axis.

    Every piece has a "body". On a multi-material printer each further colour is a part of its
    own: "marks", "marks2" and so on. Otherwise the body includes them. Each call makes new shapes.
    """
    kit = compile_design(_as_design(design))
    names = [name for batch in kit.inventory for name in batch.copies]
    pieces = {}
    for name in dict.fromkeys(names):
        with kernel_failure_named(name):
            parts = kit.drawn[name].solids()
        pieces[name] = {part.name: shape for part, shape in parts.items()}
    return pieces
