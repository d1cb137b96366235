"""The remedies for a mark that would not print. Each is tried before it is given."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..errors import DesignError, Edit, Message, curable, message_of
from ..pieces.batch import Sort
from ..pieces.faces.drawing import Shown, draw
from ..pieces.faces.marks import Mark
from ..pieces.faces.printable import Defect
from ..pieces.piece import Piece
from ..pieces.stack import Side
from .casting import cast
from .completion import pen_of, pieces_of
from .design import Design
from .inventory import batches_of, inventory_from
from .needs import game_of
from .parameters import PARAMETERS

# By the parameter that a mark comes from, for when no edit that was tried cures it.
_LAST_RESORTS = {
    "font": "another font",
    "corner_value": "another font, or no corner value",
    "icons": "a plainer picture",
    "back": "a shorter text or a plainer picture",
    "title": "a shorter title or another font",
    "players": "a shorter text or a plainer picture",
}
_OWN_SIZE = "its size"  # in an edit: of the piece, which has a shape of its own
_HALVINGS = 4


def cured(design: Design, shown: Shown, defect: Defect, *, tries_remedies: bool) -> Message:
    """A defect, with the mildest edit of each kind that really cures it."""
    trial = _Trial(design, shown, defect)
    kinds = trial.kinds() if tries_remedies else ()
    mildest = (next(filter(trial.works, edits), None) for edits in kinds)
    edits = [trial.least(edit) for edit in mildest if edit]
    element = shown.element
    blamed = element.source.field
    last_resort = _LAST_RESORTS.get(blamed, element.last_resort)
    advice = " or ".join(map(trial.in_words, edits)) or last_resort
    if blamed == "marks" or (blamed == "font" and not design.font):
        blamed = "size"  # the marks are tentiles' own
    of_design = [edit for edit in edits if _OWN_SIZE not in edit]
    message = message_of(curable(blamed, defect.cause, f"Use {advice}", *of_design))
    by_hand = [trial.in_words(edit) for edit in edits if _OWN_SIZE in edit]
    return replace(message, plain=f"Use {by_hand[0]}.") if by_hand else message


class _Trial:
    """Draws a faulty mark again with an edit. A listed piece is judged alone, others as a set."""

    def __init__(self, design: Design, shown: Shown, defect: Defect) -> None:
        self.design = design
        self.shown = shown
        self.defect = defect
        self.is_alone = game_of(design).is_listed and shown.sort.piece is not None
        asked = filter(self._is_its_piece, pieces_of(design)) if self.is_alone else ()
        self.own_shape = next((piece.shape for piece in asked), None)
        self.size_name = _OWN_SIZE if self.own_shape else "size"
        self.size = self.own_shape.size if self.own_shape else design.size

    def _is_its_piece(self, piece: Piece) -> bool:
        its = self.shown.sort.piece
        return its is not None and (piece.name, piece.player) == (its.name, its.player)

    def works(self, edit: Edit) -> bool:
        """Whether the marks print after an edit."""
        try:
            outcomes = self._outcomes(edit)
        except DesignError:
            return False
        must_stay_apart = "thicken" in edit and self.defect.is_stroke
        return bool(outcomes) and all(
            isinstance(mark, Mark) and not (mark.defect or (must_stay_apart and mark.is_joined_up))
            for mark in outcomes
        )

    def _outcomes(self, edit: Edit) -> list[Mark | DesignError]:
        tried = self.design.replace(**{name: edit[name] for name in edit.keys() - {_OWN_SIZE}})
        pieces = pieces_of(tried)
        if self.own_shape and _OWN_SIZE in edit:
            shape = self.own_shape.resized(float(edit[_OWN_SIZE]))
            pieces = [
                replace(piece, shape=shape) if self._is_its_piece(piece) else piece
                for piece in pieces
            ]
        pen = pen_of(tried)
        casts, _ = cast(tried, pieces, pen)
        sorts = [member.sort for member in casts]
        if self.shown.sort.piece is None:  # it is something that the pieces are kept in
            inventory = inventory_from(tried, batches_of(tried, casts))
            holders = [batch for batch in inventory if not batch.category.is_played]
            sorts = [lot.sort for batch in holders for lot in batch.lots]
        judged = {(sort.name, self.shown.side) for sort in filter(self._is_judged, sorts)}
        return [shown.outcome for shown in draw(sorts, pen, only=judged).shown]

    def _is_judged(self, sort: Sort) -> bool:
        return not self.is_alone or (sort.piece is not None and self._is_its_piece(sort.piece))

    def kinds(self) -> Iterator[list[Edit]]:
        """For each kind of remedy, the edits to try, mildest first."""
        defect = self.defect
        cures = self.shown.element.cures
        if defect.speck and "despeckle" in cures:
            yield [{"despeckle": math.ceil(defect.speck * 10 + 0.5) / 10}]
        if "thicken" in cures:
            yield self._thickenings()
        if "weight" in cures:
            weights = (500, 700, 900) if defect.is_stroke else (600, 500, 400)
            in_use = pen_of(self.design).font.weight
            yield [{"weight": weight} for weight in weights if weight != in_use]
        yield self._enlargements()
        is_in_surround = self.shown.sort.stack.bands_of(self.shown.side)[0].has_surround
        if self.shown.side is Side.FRONT and is_in_surround and not defect.is_stroke:
            yield [{"style": "raised"}]

    def _thickenings(self) -> list[Edit]:
        thicken = self.design.thicken
        if self.defect.is_stroke:
            needed = thicken + self.design.nozzle - self.defect.width
            return [{"thicken": math.ceil(needed * 20 + step) / 20} for step in (0, 1, 2, 4)]
        shares = (0.75, 0.5, 0.25, 0) if thicken else ()
        return [{"thicken": round(thicken * share, 2)} for share in shares]

    def _enlargements(self) -> list[Edit]:
        growth = 1.3
        if self.defect.width:
            growth = min(self.design.nozzle / max(self.defect.width, 0.01), 3)
        also: Edit = {"mark_size": "auto"} if self.design.mark_size else {}
        sizes = [math.ceil(self.size * growth * more) for more in (1, 1.1, 1.3, 1.7, 2.5)]
        return [{**self._resized(size), **also} for size in sizes]

    def _resized(self, size: int) -> Edit:
        if self.design.depth and not self.own_shape:
            return {"size": size, "depth": round(self.design.depth * size / self.size)}
        return {self.size_name: size}

    def least(self, edit: Edit) -> Edit:
        """An edit that works, with any larger size no larger than it needs to be."""
        if self.size_name not in edit:
            return edit
        enough = _least_whole(
            math.floor(self.size),
            int(edit[self.size_name]),
            lambda size: self.works({**edit, **self._resized(size)}),
        )
        return {**edit, **self._resized(enough)}

    def in_words(self, edit: Edit) -> str:
        """An edit as its flags, and as what to change in the piece itself."""
        words = []
        for name, value in edit.items():
            if name == _OWN_SIZE and self.own_shape:
                size = self.own_shape.resized(float(value)).written_size
                place = "this piece" if self.shown.element.source.row is None else "this row"
                words.append(f"a size of {size} for {place}")
            else:
                words.append(f"{PARAMETERS[name].flag} {value}")
        return " ".join(words)


def _least_whole(too_small: int, enough: int, works: Callable[[int], bool]) -> int:
    for _ in range(_HALVINGS):
        middle = (too_small + enough) // 2
        if middle == too_small:
            break
        if works(middle):
            enough = middle
        else:
            too_small = middle
    return enough
