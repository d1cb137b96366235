"""Build a design into a folder."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..design.derived import machine, tile_layers
from ..design.parameters import Design
from ..output.folder import publish, require_folder
from ..paper.card import contents
from ..slicers.registry import slicer_of
from .files import build_files
from .plan import Plan, make_plan

_MOST_LINES = 12


@dataclass(frozen=True)
class BuildResult:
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
    """Write the plates, profiles, preview and print card of a design; or raise and write nothing."""
    folder, tell = Path(os.path.expanduser(out)), progress or (lambda _: None)  # noqa: PTH111
    require_folder(folder)
    plan = make_plan(design or Design(), cache=cache, progress=tell)
    files = build_files(plan, tell)
    said = publish(folder, files)
    notices = (*(notice.message for notice in plan.kit.notices), *said)
    return BuildResult(
        folder, tuple(folder / name for name in files), notices, "\n".join(summary(plan))
    )


def summary(plan: Plan) -> Iterator[str]:
    design, printer, slicer = plan.design, machine(plan.design), slicer_of(plan.design)
    if design.game == "ten":
        font = f" in {plan.kit.font.name}" if plan.kit.font and design.marks == "numerals" else ""
        height = tile_layers(design).total
        yield f"{design.size:g} x {design.size:g} x {height:g} mm tiles, {design.style} {design.marks}{font}"
    yield f"{printer.title} ({printer.bed.describe()} mm), {slicer.title}"
    for plate in plan.plates[:_MOST_LINES]:
        colours = " and ".join(plate.colours)
        if plate.has_change:
            first, second = plate.colours
            colours = f"{first}, then {second} from layer {plate.layers.change_layer} ({plate.layers.change_z:g} mm)"
        times = f"; print it {plate.copies} times" if plate.copies > 1 else ""
        yield f"  plates/{plate.name}.3mf: {contents(plate)}, {colours}{times}"
    if len(plan.plates) > _MOST_LINES:
        yield f"  and {len(plan.plates) - _MOST_LINES} more plates"
    if not slicer.carries_change(design) and any(plate.has_change for plate in plan.plates):
        yield f"In {slicer.title} you add the filament change yourself: PRINT.md gives the step."
