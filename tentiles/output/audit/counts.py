"""Whether the plates hold the game's inventory, and whether all its tiles look alike face down."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...design.kit import Drawn
from ...geometry.regions import are_alike
from ...pieces.inventory import Category, Inventory
from ...validator.findings import Finding, Verdict, found
from .tiles import FoundPiece, PlateFile, backs_differ, front_of


def check_counts(
    plates: Sequence[PlateFile],
    spares: Sequence[PlateFile],
    inventory: Inventory,
    drawn: Drawn,
    verdict: Verdict,
) -> None:
    """Count the pieces of the 3MF plates, and again those of the STL plates.

    With nothing `drawn`, pieces that differ only in their marks are counted together.
    """
    if any(file.pieces is None for file in plates):
        verdict.leave_out("tile-count: a plate is missing or faulty")
        return
    for file in (*plates, *spares):
        if file.batch and not file.batch.stack.is_multi_material:
            split = [piece.centre for piece in file.pieces or () if piece.tops]
            file.verdict.add(found("tile-count", split, detail="a piece is in several bodies"))
    marked = _marked_categories(inventory)
    is_shared = any(len(file.batches) > 1 for file in plates)  # their filaments say whose they are
    wanted = _wanted(inventory, marked, drawn, is_shared)
    for suffix in (".3mf", ".stl"):
        actual = _counted([file for file in plates if file.path.suffix == suffix], marked, drawn)
        for name in sorted(actual | wanted):
            if actual[name] != wanted[name]:
                detail = (
                    f"the {suffix} plates hold {actual[name]} of {name}, "
                    f"and the design has {wanted[name]}"
                )
                difference = abs(actual[name] - wanted[name])
                verdict.add([Finding("tile-count", difference, detail=detail)])


def check_backs(files: Sequence[PlateFile], inventory: Inventory) -> None:
    """Hold every tile against the one of median volume."""
    marked = _marked_categories(inventory)
    of_tiles = [file for file in files if file.entry.kind in marked]
    tiles = [piece for file in of_tiles for piece in file.pieces or ()]
    if not tiles:
        return
    tiles.sort(key=lambda tile: tile.base.solid.volume())
    usual = tiles[len(tiles) // 2]
    for file in of_tiles:
        file.verdict.add(backs_differ(file.pieces or (), usual))


def _marked_categories(inventory: Inventory) -> dict[str, Category]:
    """By name, those of playing pieces that show marks."""
    marked = [batch.category for batch in inventory if batch.stack.marked]
    return {category.name: category for category in marked if category.is_played}


def _owned(player: str, piece: str) -> str:
    return f"{player}'s {piece}" if player else piece


def _wanted(
    inventory: Inventory, marked: Mapping[str, Category], drawn: Drawn, is_shared: bool
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for batch in inventory:
        for lot in batch.lots:
            name = batch.category.name
            if name in marked:
                piece = lot.piece.name if drawn else batch.category.singular
                name = _owned("" if is_shared else batch.player, piece)
            counts[name] += lot.amount
    return counts


def _counted(
    files: Sequence[PlateFile], marked: Mapping[str, Category], drawn: Drawn
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for file in files:
        entry = file.entry
        for piece in file.pieces or ():
            name = entry.kind
            if name in marked:
                name = _owned(entry.player, _name_of(piece, marked[name], drawn))
            counts[name] += entry.copies
    return counts


def _name_of(piece: FoundPiece, category: Category, drawn: Drawn) -> str:
    if not drawn:
        return category.singular
    front = front_of(piece, next(iter(drawn.values())).blank)
    names = (name for name, own in drawn.items() if are_alike(front, own.front))
    return next(names, f"{category.singular} with an unknown mark")
