"""Run the rules about bodies in their places: on each other, and on a printer's bed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ..geometry.bed import Bed
from ..geometry.files.contents import Contents, PlacedMesh
from ..geometry.layers import USUAL_NOZZLE
from ..geometry.mesh import Mesh
from . import on_bed
from .bodies import TOUCH, Body, LoneBody, near_pairs, shared_volume
from .findings import Finding, Setup, Verdict, about, found
from .neighbours import TooManyPairs
from .overhangs import overhang
from .standing import Stand
from .thin import ThinFeatures
from .topology import FARTHEST, Topology, solid_of

MOST_SHELLS = 5000
MOST_TRIANGLES_AS_SOLIDS = 2_000_000
MOST_OVERLAPS = 100
_BED_RULES = "excluded-area, floating, overhang, thin-feature"


class Scene:
    """The placed meshes of one file, whose `shapes` are known."""

    def __init__(
        self, contents: Contents, shapes: Mapping[Mesh, Topology], setup: Setup, verdict: Verdict
    ) -> None:
        self._contents = contents
        self._shapes = shapes
        self._setup = setup
        self._verdict = verdict
        self._is_loose = setup.level == "printable" and not contents.is_project
        self._gap = on_bed.CLEARANCE if setup.level == "printable" else TOUCH
        self._bodies: dict[PlacedMesh, list[Body]] = {}
        self._owners: dict[Body, PlacedMesh] = {}
        self._neighbours: dict[Body, list[Body]] | None = None  # None if they are not all known
        self._thin = ThinFeatures(setup.nozzle or USUAL_NOZZLE)

    def check(self, *, is_whole: bool) -> list[Body] | None:
        """Adds to the verdict. Gives the sound bodies, unless they were not all looked at."""
        bed = self._setup.bed
        rules = "overlapping-bodies" + (f", {_BED_RULES}" if bed else "")
        if is_past_limits(self._contents, self._shapes):
            limits = f"{MOST_SHELLS:,} shells or {MOST_TRIANGLES_AS_SOLIDS:,} triangles"
            self._verdict.leave_out(f"{rules}: over {limits}")
        else:
            self._make_bodies()
            try:
                self._neighbours = self._check_overlaps()
            except TooManyPairs:
                why = "too many bodies lie in each other's way"
                self._verdict.leave_out(f"{rules}, in part or whole: {why}")
        if bed:
            for together in self._printed_together():
                self._check_on_bed(together, bed, is_whole=is_whole)
        return None if self._neighbours is None else list(self._owners)

    def _make_bodies(self) -> None:
        self._bodies = self._lone_body() or self._solid_bodies()
        self._owners = {body: placed for placed, bodies in self._bodies.items() for body in bodies}

    def _lone_body(self) -> dict[PlacedMesh, list[Body]]:
        """Empty unless the file is one faultless shell, as most are."""
        if len(self._contents.parts) != 1 or self._contents.negatives:
            return {}
        [placed] = self._contents.parts
        shape = self._shapes[placed.mesh]
        if shape.findings or shape.shell_of.any():
            return {}
        return {placed: [LoneBody(shape.sound.without_spare_vertices().transformed(placed.matrix))]}

    def _solid_bodies(self) -> dict[PlacedMesh, list[Body]]:
        solids = {
            mesh: _with_volume(solid_of(shape.sound)) if shape.bodies else []
            for mesh, shape in self._shapes.items()
        }
        cutters: dict[int, list[Any]] = defaultdict(list)
        for placed in self._contents.negatives:
            cutters[placed.item] += [
                solid.transform(placed.matrix[:3]) for solid in solids[placed.mesh]
            ]
        bodies = {}
        for placed in self._contents.parts:
            pieces = [solid.transform(placed.matrix[:3]) for solid in solids[placed.mesh]]
            if cutters[placed.item]:
                pieces = [rest for solid in pieces for rest in _cut(solid, cutters[placed.item])]
            bodies[placed] = [Body(solid) for solid in pieces]
        return bodies

    def _check_overlaps(self) -> dict[Body, list[Body]]:
        """Gives each body's near neighbours. Raises TooManyPairs."""
        neighbours: dict[Body, list[Body]] = defaultdict(list)
        counts: Counter[bool] = Counter()  # by whether they are harmless
        for one, other in near_pairs(list(self._owners), self._gap):
            first = self._owners[one]
            second = self._owners[other]
            in_one_object = first.item == second.item
            if in_one_object or not self._is_loose:
                neighbours[one].append(other)
                neighbours[other].append(one)
            if "overlapping-bodies" in self._setup.ignore:
                continue
            # A slicer unites the bodies of one object, and prints two objects into each other.
            harmless = in_one_object or not self._contents.is_project
            if counts[harmless] == MOST_OVERLAPS:
                self._verdict.leave_out(f"overlapping-bodies in part: it stops at {MOST_OVERLAPS}")
                continue
            shared = shared_volume(one, other)
            if shared:
                counts[harmless] += 1
                detail = "" if in_one_object else f"it shares volume with {second.name}"
                self._verdict.add(about(first, _overlap(shared, detail, harmless=harmless)))
        return neighbours

    def _printed_together(self) -> Iterable[list[PlacedMesh]]:
        """A loose object is set down by itself. Others stand with the rest of their plate."""
        groups: dict[object, list[PlacedMesh]] = defaultdict(list)
        for placed in self._contents.parts:
            if len(placed.mesh.faces) and np.abs(placed.mesh.bounds).max() < FARTHEST:
                groups[placed.item if self._is_loose else placed.plate].append(placed)
        return groups.values()

    def _check_on_bed(self, together: list[PlacedMesh], bed: Bed, *, is_whole: bool) -> None:
        surfaces = [(placed, mesh) for placed in together for mesh in self._surfaces(placed)]
        if not surfaces:
            return
        if self._is_loose:
            whole = Mesh.joined([mesh for _, mesh in surfaces])
            stand = Stand.set_down(bed, whole.vertices)
            self._verdict.add(about(together[0], on_bed.too_big(whole, stand)))
        else:
            stand = Stand.as_placed(bed, together[0].plate)
            for placed, mesh in surfaces:
                self._verdict.add(about(placed, on_bed.off_bed(mesh, stand)))
        if self._neighbours is None:
            return
        bodies = [body for placed in together for body in self._bodies[placed]]
        for body in bodies:
            self._add(body, on_bed.excluded_area(body, stand))
        if is_whole:  # else what holds a body up may be among the faulty ones
            self._check_support(bodies, self._neighbours, stand.floor)
        if "thin-feature" not in self._setup.ignore:
            for body in bodies:
                self._add(body, self._thin.findings(body))

    def _surfaces(self, placed: PlacedMesh) -> list[Mesh]:
        """Those of its bodies; or all its triangles, if the bodies are not all known."""
        if placed in self._bodies and self._shapes[placed.mesh].is_whole:
            return [body.mesh for body in self._bodies[placed]]
        return [placed.mesh.only(slice(None)).transformed(placed.matrix)]

    def _check_support(
        self, bodies: list[Body], neighbours: on_bed.Neighbours, floor: float
    ) -> None:
        resting = on_bed.resting(bodies, neighbours, floor, TOUCH)
        nearly_resting = resting
        if self._gap > TOUCH and len(resting) < len(bodies):
            nearly_resting = on_bed.resting(bodies, neighbours, floor, self._gap)
        for body in bodies:
            if body not in resting:
                self._add(body, on_bed.floating(body, harmless=body in nearly_resting))
            elif "overhang" not in self._setup.ignore:
                self._add(body, overhang(body, neighbours[body], floor))

    def _add(self, body: Body, findings: Iterable[Finding]) -> None:
        self._verdict.add(about(self._owners[body], findings))


def is_past_limits(contents: Contents, shapes: Mapping[Mesh, Topology]) -> bool:
    """Whether a file's bodies are too many or too large to be made into solids."""
    shells = {mesh: np.count_nonzero(np.bincount(shape.shell_of)) for mesh, shape in shapes.items()}
    meshes = [placed.mesh for placed in contents.parts + contents.negatives]
    triangles = sum(len(shapes[mesh].sound.faces) for mesh in meshes)
    has_many_shells = sum(int(shells[mesh]) for mesh in meshes) > MOST_SHELLS
    return has_many_shells or triangles > MOST_TRIANGLES_AS_SOLIDS


def _with_volume(solid: Any) -> list[Any]:
    """Its connected solids, without the empty walls between bodies that touch."""
    return [piece for piece in solid.decompose() if piece.volume() > 0]


def _cut(solid: Any, cutters: Sequence[Any]) -> list[Any]:
    for cutter in cutters:
        solid -= cutter
    return _with_volume(solid)


def _overlap(shared: Body, detail: str, *, harmless: bool) -> Iterator[Finding]:
    places = [shared.point_inside()]
    marks = shared.mesh.corners
    return found("overlapping-bodies", places, detail=detail, marks=marks, harmless=harmless)
