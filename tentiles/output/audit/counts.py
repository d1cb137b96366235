"""Whether the plates hold the game's inventory, and whether all its tiles look alike face down."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...design.design import Design
from ...design.games.registry import game_of
from ...design.games.tiles import TILES
from ...design.styles import STYLES
from ...errors import DesignError
from ...pieces.faces.face import Face, are_alike, blank_face
from ...pieces.inventory import Inventory
from ...validator.findings import Finding, Verdict, found
from .tiles import PlateFile, Stack, backs_differ, front_of

Faces = Mapping[str, Face]  # by the name of the piece; empty if they cannot be drawn here


def check_counts(
    plates: Sequence[PlateFile],
    spares: Sequence[PlateFile],
    design: Design,
    inventory: Inventory,
    verdict: Verdict,
) -> None:
    """Count the pieces of the 3MF plates, and again those of the STL plates."""
    if any(file.stacks is None for file in plates):
        verdict.leave_out("tile-count: a plate is missing or faulty")
        return
    for file in (*plates, *spares):
        if file.batch and not file.batch.is_multi_material:
            split = [stack.centre for stack in file.stacks or () if stack.tops]
            file.verdict.add(found("tile-count", split, detail="a piece is in several bodies"))
    faces = _faces(design, verdict)
    is_shared = any(len(file.batches) > 1 for file in plates)  # their filaments say whose they are
    wanted = _wanted(inventory, faces, is_shared)
    for suffix in (".3mf", ".stl"):
        actual = _counted([file for file in plates if file.path.suffix == suffix], design, faces)
        for name in sorted(actual | wanted):
            if actual[name] != wanted[name]:
                detail = (
                    f"the {suffix} plates hold {actual[name]} of {name}, "
                    f"and the design has {wanted[name]}"
                )
                difference = abs(actual[name] - wanted[name])
                verdict.add([Finding("tile-count", difference, detail=detail)])


def check_backs(files: Sequence[PlateFile]) -> None:
    """Hold every tile against the one of median volume."""
    of_tiles = [file for file in files if file.entry.kind == TILES.name]
    tiles = [stack for file in of_tiles for stack in file.stacks or ()]
    if not tiles:
        return
    tiles.sort(key=lambda tile: tile.base.solid.volume())
    usual = tiles[len(tiles) // 2]
    for file in of_tiles:
        file.verdict.add(backs_differ(file.stacks or (), usual))


def _faces(design: Design, verdict: Verdict) -> Faces:
    try:
        return game_of(design).faces(design)
    except DesignError as error:
        verdict.leave_out(f"tile-count by value, since the marks cannot be drawn here: {error}")
        return {}


def _described(kind: str, player: str, piece: str) -> str:
    if kind != TILES.name:
        return kind
    return f"{player}'s {piece}" if player else piece


def _wanted(inventory: Inventory, faces: Faces, is_shared: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for batch in inventory:
        for lot in batch.lots:
            piece = lot.piece if faces else batch.category.singular
            player = "" if is_shared else batch.player
            counts[_described(batch.category.name, player, piece)] += lot.amount
    return counts


def _counted(files: Sequence[PlateFile], design: Design, faces: Faces) -> Counter[str]:
    counts: Counter[str] = Counter()
    for file in files:
        entry = file.entry
        for stack in file.stacks or ():
            piece = TILES.singular
            if faces and entry.kind == TILES.name:
                piece = _tile_name(stack, design, faces)
            counts[_described(entry.kind, entry.player, piece)] += entry.copies
    return counts


def _tile_name(tile: Stack, design: Design, faces: Faces) -> str:
    front = front_of(tile, blank_face(design), STYLES[design.style])
    names = (name for name, face in faces.items() if are_alike(front, face.front))
    return next(names, "tile with an unknown mark")
