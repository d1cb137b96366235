"""The rules, and what a check found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ..geometry.mesh import Array

Severity = Literal["error", "warning"]


class Rule(NamedTuple):
    severity: Severity
    scope: str
    meaning: str
    remedy: str


_ANY, _BED, _OURS = "any file", "with a printer", "tentiles folder"
_AGAIN = "In the folder, run `tentiles build design.toml --out .`"

# fmt: off
RULES = {
    "unreadable": Rule("error", _ANY, "The file cannot be read.", "Export or download it again."),
    "too-large": Rule("error", _ANY, "The file is past a limit.", "Split or simplify the model."),
    "unsupported": Rule("error", _ANY, "The 3MF needs an extension that is not read.",
                        "Export it as plain meshes."),
    "broken-package": Rule("error", _ANY, "The 3MF breaks the format's rules.", "Export it again."),
    "missing-thumbnail": Rule("warning", _ANY, "The 3MF names a thumbnail that it lacks, so lib3mf refuses it.",
                              "Slicers still open it. Save it again from a program that draws one."),
    "no-geometry": Rule("error", _ANY, "There is nothing with a volume.",
                        "Select a solid body and export it again."),
    "non-finite": Rule("error", _ANY, "Triangles have a NaN, infinite or absurd coordinate.",
                       "Fix the step that made them, and export again."),
    "open-edges": Rule("error", _ANY, "Edges have only one triangle: a hole.",
                       "Close the hole, or weld the vertices."),
    "non-manifold-edges": Rule("error", _ANY, "Edges have more than two triangles.",
                               "Join the bodies that meet there, or move them apart."),
    "inconsistent-winding": Rule("error", _ANY, "Edges lie between triangles that face opposite ways.",
                                 "Recalculate the normals."),
    "inside-out": Rule("error", _ANY, "Bodies face inwards, and are not cavities.", "Flip their normals."),
    "duplicate-triangles": Rule("error", _ANY, "Triangles are there twice, so their edges are not manifold.",
                                "Remove the duplicates."),
    "overlapping-bodies": Rule("error", _ANY, "Pairs of bodies share volume.",
                               "Unite them, or move them apart."),
    "degenerate-triangles": Rule("warning", _ANY, "Triangles have no area.", "Dissolve them."),
    "self-intersection": Rule("warning", _ANY, "Pairs of triangles of one body pass through each other.",
                              "Rebuild the body with a boolean union."),
    "off-bed": Rule("error", _BED, "Bodies reach outside the build volume.", "Move or shrink them."),
    "excluded-area": Rule("error", _BED, "Bodies stand in an excluded area.", "Move them clear of it."),
    "floating": Rule("error", _BED, "Bodies rest on nothing.", "Put them on z = 0."),
    "overhang": Rule("warning", _BED, "Triangles lean out by over 50 degrees with nothing under them.",
                     "Turn the part, chamfer the overhang, or print with support."),
    "thin-feature": Rule("warning", _BED, "Features are thinner than the nozzle.",
                         "Thicken them, or use a finer nozzle."),
    "bad-manifest": Rule("error", _OURS, "The manifest or its design file cannot be read.",
                         "Build into a new folder."),
    "missing-file": Rule("error", _OURS, "A file of the build is gone.", _AGAIN),
    "altered-file": Rule("error", _OURS, "A file does not match its checksum.", _AGAIN),
    "tile-count": Rule("error", _OURS, "The pieces on the plates are not the design's.", _AGAIN),
    "backs-differ": Rule("error", _OURS, "Tiles can be told apart face down.", _AGAIN),
    "colour-change": Rule("error", _OURS, "The change of colour is absent, or on the wrong layer.", _AGAIN),
    "profile-mismatch": Rule("error", _OURS, "Print settings disagree with the design.", _AGAIN),
}
# fmt: on


@dataclass(frozen=True)
class Finding:
    """One rule's result for one file. `place` is one spot where it occurs, in millimetres."""

    rule: str
    count: int = 1
    place: tuple[float, float, float] | None = None
    detail: str = ""

    @property
    def severity(self) -> Severity:
        return RULES[self.rule].severity

    @property
    def message(self) -> str:
        return (
            self.detail[:1].upper() + self.detail[1:] + "."
            if self.detail
            else RULES[self.rule].meaning
        )

    @property
    def remedy(self) -> str:
        return RULES[self.rule].remedy


def found(
    rule: str, places: Sequence[Iterable[float]] | Array, count: int = 0, detail: str = ""
) -> Iterator[Finding]:
    """A finding at the first of `places`, if there are any."""
    if len(places):
        x, y, z = (round(float(value), 3) + 0.0 for value in places[0])
        yield Finding(rule, count or len(places), (x, y, z), detail)


@dataclass
class Verdict:
    """What has been found in a file so far, and which rules were left out and why."""

    findings: list[Finding] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def add(self, findings: Iterable[Finding]) -> None:
        for new in findings:
            same = [
                n
                for n, old in enumerate(self.findings)
                if (old.rule, old.detail) == (new.rule, new.detail)
            ]
            if same:
                self.findings[same[0]] = replace(
                    self.findings[same[0]], count=self.findings[same[0]].count + new.count
                )
            else:
                self.findings.append(new)

    def leave_out(self, why: str) -> None:
        if why not in self.left_out:
            self.left_out.append(why)
