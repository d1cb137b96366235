"""What has changed in a mesh file since a commit, as data and in words."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .findings import figures

Kind = Literal["new", "deleted", "renamed", "changed"]
_Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Measures:
    """Of all that a file prints, in millimetres."""

    size: _Vector
    volume: float | None  # this and the bodies are None unless every body is sound
    bodies: int | None

    def __str__(self) -> str:
        size = f"{figures(self.size, ' x ')} mm"
        if self.volume is None:
            return f"{size}, with no volume or count of bodies, since it is faulty"
        bodies = "1 body" if self.bodies == 1 else f"{self.bodies} bodies"
        return f"{size}, {figures([self.volume])} mm³, {bodies}"


@dataclass(frozen=True)
class Change:
    """One file that differs from the commit."""

    path: Path
    kind: Kind
    earlier_path: Path | None = None  # if it was renamed
    before: Measures | None = None
    after: Measures | None = None
    same_shape: bool | None = None  # None if the two were not compared
    moved: _Vector | None = None  # if the shape is the same, and stands elsewhere
    added: float | None = None  # mm³; this and the next are None if a version is faulty
    removed: float | None = None
    note: str = ""  # why a version was not measured, or that the bytes are the same
    picture: Path | None = None


def summary_of(change: Change) -> str:
    """All but its kind and its measures, in sentences; perhaps none."""
    sentences = []
    if change.earlier_path:
        sentences.append(f"It was {change.earlier_path.as_posix()}.")
    if change.note:
        sentences.append(change.note)
    elif change.moved:
        sentences.append(f"The shape is the same, moved by {figures(change.moved)} mm.")
    elif change.same_shape:
        sentences.append("The shape is the same, and only the bytes differ.")
    elif change.added is not None and change.removed is not None:
        added, removed = figures([change.added]), figures([change.removed])
        sentences.append(f"Added: {added} mm³. Removed: {removed} mm³.")
    elif change.same_shape is False:
        sentences.append("The triangles differ.")
    return " ".join(sentences)
