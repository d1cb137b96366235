"""What a design prints, in batches of one blank and the same colours. This needs no kernel."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from ..colours import hex_of
from ..errors import quoted, refusal
from ..pieces.batch import Batch, Category, Inventory, Lot
from ..pieces.checked import PIECES
from ..pieces.piece import Piece
from ..text import file_stem, require_writable, safe_name
from .box import keeping_batches
from .casting import Cast, cast
from .completion import pen_of, pieces_of
from .design import Design
from .faults import refuse_faults
from .game import Game
from .needs import counted_by, game_of, sized_by
from .only import spares_named
from .players import stems_of_names


def inventory_of(design: Design) -> Inventory:
    """All that the design prints."""
    return inventory_from(design, whole_set(design))


def whole_set(design: Design) -> list[Batch]:
    """All the playing pieces of a design, even if it prints few."""
    casts, faults = cast(design, pieces_of(design), pen_of(design))
    refuse_faults(design, faults)
    return batches_of(design, casts)


def inventory_from(design: Design, played: Sequence[Batch]) -> Inventory:
    """Those of a whole set that the design prints, and what they are kept in."""
    batches = _chosen(design, played)
    if not (design.sample or design.only):
        batches += keeping_batches(design, played)
        batches += game_of(design).holders(design, played)
    return tuple(batches)


def batches_of(design: Design, casts: Sequence[Cast]) -> list[Batch]:
    """Pieces share a batch if they have one player, one blank and the same colours."""
    game = game_of(design)
    category = Category(game.plural, game.singular, game.plural, sized_by(design), is_played=True)
    stems = stems_of_names([piece.player for piece, _, _ in casts])
    groups: dict[object, list[Cast]] = defaultdict(list)
    for member in casts:
        key = member.piece.player, member.sort.body, tuple(map(hex_of, member.colours))
        groups[key].append(member)
    has_several_outlines = len({sort.body.outline for _, sort, _ in casts}) > 1
    batches: dict[str, Batch] = {}
    for members in groups.values():
        piece, _, colours = members[0]
        name = stems[piece.player] or _name_for(game, members[0], has_several_outlines)
        name = next(free for free in _numbered(name) if free not in batches)
        require_writable(name, "players")
        lots = tuple(
            Lot(sort, piece.count, _spare_name(piece, stems[piece.player], design))
            for piece, sort, _ in members
        )
        batches[name] = Batch(name, category, lots, colours, piece.player)
    _require_named_apart(list(batches.values()))
    return list(batches.values())


def _name_for(game: Game, first: Cast, has_several_outlines: bool) -> str:
    """What the plates of pieces that are nobody's are called."""
    if not game.is_listed:
        return game.plural
    name = "_".join(map(file_stem, first.colours))
    shape = first.piece.shape
    return f"{name}_{file_stem(f'{shape.size:g}')}mm" if shape and has_several_outlines else name


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}_{number}" for number in count(2))


def _spare_name(piece: Piece, player: str, design: Design) -> str:
    """What a piece's own files are called."""
    stem = safe_name(piece.name.replace(" ", "-"))
    if not stem:
        raise refusal(PIECES, f"the name {quoted(piece.name)} has no letter or digit. Add one.")
    require_writable(stem, counted_by(design))
    return f"{player}-{stem}" if player else stem


def _require_named_apart(batches: Sequence[Batch]) -> None:
    names = Counter(lot.spare for batch in batches for lot in batch.lots)
    for name, uses in names.items():
        if uses > 1:
            raise refusal(
                PIECES, f"{uses} would have files called {quoted(name)}. Name them apart."
            )


def _chosen(design: Design, batches: Sequence[Batch]) -> list[Batch]:
    """The whole set; or the one piece of a sample; or the spares that the design names."""
    if design.sample:
        batch = batches[0]
        lot = batch.lots[-1]
        unowned = lot.spare.removeprefix(f"{batch.name}-") if batch.player else lot.spare
        return [replace(batch, name="sample", lots=(Lot(lot.sort, 1, f"sample-{unowned}"),))]
    if design.only is None:
        return list(batches)
    names = [game_of(design).spare_called(design, name) for name in design.only]
    wanted = spares_named(names, [lot.spare for batch in batches for lot in batch.lots])
    narrowed = []
    for batch in batches:
        lots = [lot._replace(amount=wanted[lot.spare]) for lot in batch.lots if wanted[lot.spare]]
        narrowed += [replace(batch, lots=tuple(lots))] if lots else []
    return narrowed
