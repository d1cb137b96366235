"""A design's pieces as CadQuery shapes, for people who add features of their own."""

from typing import TYPE_CHECKING

from ..design.games.registry import game_of
from ..plates.meshing import kernel_failure_named
from .arguments import DesignArgument, as_design

if TYPE_CHECKING:
    from cadquery import Shape


def solids(design: DesignArgument = None) -> "dict[str, dict[str, Shape]]":
    """For each distinct piece by name, its parts by name, standing on z = 0 about the z axis.

    Every piece has a "body". On a multi-material printer its second colour is a part of its own,
    "marks"; otherwise the body includes it. Each call makes new shapes.
    """
    chosen = as_design(design)
    game = game_of(chosen)
    models = game.kit(chosen).models
    names = [lot.piece for batch in game.inventory(chosen) for lot in batch.lots]
    pieces = {}
    for name in dict.fromkeys(names):
        with kernel_failure_named(name):
            pieces[name] = {part.name: shape for part, shape in models[name].solids().items()}
    return pieces
