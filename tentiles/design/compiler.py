"""From a design to drawn pieces and a resolved printer. Nothing after this sees the design."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..errors import Message, curable, refusal
from ..pieces.batch import Batch, Inventory, Sort
from ..pieces.drawn import Drawn
from ..pieces.elements.pen import Pen
from ..pieces.faces.drawing import Drawing, draw, require_distinct
from ..pieces.stack import Side
from ..plates.sharing import colour_groups
from ..workshop import PLAIN, Workshop
from .artwork import artwork_notices, faults_in
from .box import box_notices
from .casting import cast
from .completion import pen_of, pieces_of
from .design import Design
from .faults import refuse_faults
from .feeding import refuse_too_many_filaments
from .inventory import batches_of, inventory_from, whole_set
from .kit import MOST_PLATES, Kit, Rules
from .needs import counted_by, game_of, includes_rules
from .notices import common_notices, length_notices, spools_warning
from .printer import settings_of
from .sources import design_files
from .spools import spool_remarks, spool_tips
from .table import table_with_faults
from .words import colour_notices, headline_of, tips_for

_FEWEST_ANNOUNCED = 20  # sorts: fewer are drawn at once


def compile_design(design: Design, workshop: Workshop = PLAIN) -> Kit:
    """A design's pieces, drawn and judged. One refusal names all that would not print."""
    game = game_of(design)
    pen = pen_of(design)
    if design.font:
        _ = pen.font  # a wrong name is refused even if nothing is written
    casts, faults = cast(design, pieces_of(design), pen)
    played = batches_of(design, casts)
    is_whole = not (faults or (design.table and table_with_faults(design).faults))
    inventory = inventory_from(design, played) if is_whole else ()
    _require_few_enough(design, inventory)
    sorts = _sorts_in([*played, *inventory])
    if len(sorts) >= _FEWEST_ANNOUNCED:
        workshop.progress(f"Drawing the marks of {len(sorts)} sorts of piece")
    drawing = draw(sorts, pen, workshop)
    refuse_faults(design, [*faults, *faults_in(design, drawing)])
    if game.has_distinct_fronts:
        require_distinct(_sorts_in(played), drawing.drawn)
    of_table = table_with_faults(design).remarks if design.table else ()
    return Kit(
        settings=settings_of(design),
        inventory=inventory,
        drawn=drawing.drawn,
        counted_by=counted_by(design),
        formats=design.format,
        sources=partial(design_files, design),
        notices=tuple(_notices(design, played, inventory, drawing, pen)),
        warning=spools_warning(design),
        headline=headline_of(design, played, pen),
        tips=(*spool_tips(inventory), *tips_for(design)),
        remarks=(*of_table, *spool_remarks(design, inventory)),
        rules=game.rules(design, drawing.drawn) if game.rules and includes_rules(design) else None,
    )


def _sorts_in(batches: Sequence[Batch]) -> list[Sort]:
    return list({lot.sort.name: lot.sort for batch in batches for lot in batch.lots}.values())


def _require_few_enough(design: Design, inventory: Inventory) -> None:
    """Refuse too many filaments or plates, before any time is spent on drawing."""
    filaments = max((len(batch.stack.parts) for batch in inventory), default=1)
    refuse_too_many_filaments(design, filaments)
    settings = settings_of(design)
    groups = colour_groups(inventory, settings.spools, is_one_job=settings.is_one_job)
    if len(groups) > MOST_PLATES:
        cause = f"its colours need {len(groups)} plates, and the most is {MOST_PLATES}"
        raise refusal(counted_by(design), f"{cause}. Use fewer, or build the set in parts.")


def _notices(
    design: Design, played: Sequence[Batch], inventory: Inventory, drawing: Drawing, pen: Pen
) -> Iterator[Message]:
    yield from common_notices(design)
    yield from game_of(design).notices(design, pen)
    yield from colour_notices(design, played, pen)
    yield from artwork_notices(drawing, pen)
    volume = sum(batch.volume for batch in inventory if batch.category.is_played)
    yield from length_notices(design, volume)
    yield from box_notices(inventory)


def drawn_fronts(design: Design, *, is_judged: bool = True) -> dict[str, Drawn]:
    """The playing pieces, with only their fronts drawn. If judged, they must be printable."""
    sorts = _sorts_in(whole_set(design))
    fronts = {(sort.name, Side.FRONT) for sort in sorts}
    drawing = draw(sorts, pen_of(design), only=fronts, is_judged=is_judged)
    refuse_faults(design, faults_in(design, drawing))
    if is_judged and game_of(design).has_distinct_fronts:
        require_distinct(sorts, drawing.drawn)
    return drawing.drawn


def rules_of(design: Design) -> Rules:
    """The game's rules, whether or not a build would include them."""
    rules = game_of(design).rules
    if rules is None:
        cause = "a plain set of tiles has no rules"
        raise curable("game", cause, "Use --game ten or --game solitaire")
    return rules(design, drawn_fronts(design))
