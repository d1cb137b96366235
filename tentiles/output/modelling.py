"""A design's pieces as CadQuery shapes, for people who add features of their own."""

from typing import TYPE_CHECKING

from ..design.compiler import compile_design
from ..plates.meshing import kernel_failure_named
from .arguments import DesignArgument, as_design

if TYPE_CHECKING:
    from cadquery import Shape


def solids(design: DesignArgument = None) -> "dict[str, dict[str, Shape]]":
    """For each distinct piece by name, its parts by name, standing on z = 0 about the z axis.

    Every piece has a "body". On a multi-material printer its second colour is a part of its own,
    "marks"; otherwise the body includes it. Each call makes new shapes.
    """
    kit = compile_design(as_design(design))
    names = [name for batch in kit.inventory for name in batch.copies]
    pieces = {}
    for name in dict.fromkeys(names):
        with kernel_failure_named(name):
            parts = kit.models[name].solids()
        pieces[name] = {part.name: shape for part, shape in parts.items()}
    return pieces
