"""A set's faces as they will print; or the faults of its marks, each blamed on its source."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..errors import DesignError, Message, message_of, quoted
from ..pieces.checked import PIECES
from ..pieces.elements.element import Element
from ..pieces.elements.pen import Pen
from ..pieces.faces.drawing import Drawing, Shown
from ..pieces.faces.marks import FITTED, Mark
from .completion import pen_of
from .design import Design
from .remedies import cured

_MOST_CURED = 5  # of a table's cells: trying remedies takes about a second for each
_HELPS = {
    "stroke": "A larger size or a heavier font helps.",
    "gap": "A larger size, shorter texts or a lighter font helps.",
    "hole": "A larger size helps.",
    FITTED: "A larger size or a finer nozzle keeps more.",
}


def faults_in(design: Design, drawing: Drawing) -> list[Message]:
    """A fault for each cell that would not print. Other marks have their remedies in common.

    So of those, it gives the elements that cannot be drawn, or else the first defect.
    """
    of_cells = [shown for shown in drawing.faults if shown.element.source.cell]
    others = [shown for shown in drawing.faults if not shown.element.source.cell]
    refused = [shown for shown in others if isinstance(shown.outcome, DesignError)]
    if refused:
        return _refusals(design, refused)
    if others:
        return [_fault(design, others[0], tries_remedies=True)]
    of_cells.sort(key=lambda shown: shown.element.source.row or 0)
    defective = [shown for shown in of_cells if isinstance(shown.outcome, Mark)][:_MOST_CURED]
    return [
        _fault(design, shown, tries_remedies=any(shown is first for first in defective))
        for shown in of_cells
    ]


def _refusals(design: Design, refused: Sequence[Shown]) -> list[Message]:
    """Every file that cannot be used; or else one refusal, since its remedy is for them all."""
    faults = [_fault(design, shown, tries_remedies=False) for shown in refused]
    first = refused[0].element
    alike = [shown.element for shown in refused if type(shown.element) is type(first)]
    try:
        type(first).require_together(alike, pen_of(design))
    except DesignError as error:
        return [_fault(design, refused[0]._replace(outcome=error), tries_remedies=False)]
    pairs = zip(faults, refused, strict=True)
    return [fault for fault, shown in pairs if fault.field == shown.element.source.field] or faults[
        :1
    ]


def _fault(design: Design, shown: Shown, *, tries_remedies: bool) -> Message:
    source = shown.element.source
    if isinstance(shown.outcome, DesignError):
        message = message_of(shown.outcome)
    else:
        assert shown.outcome.defect
        message = cured(design, shown, shown.outcome.defect, tries_remedies=tries_remedies)
    is_about_it = bool(source.cell) or message.field in (None, source.field) or message.remedies
    message = replace(message, field=message.field or source.field, cell=source.cell)
    if source.field == PIECES:
        return replace(message, text=f"{quoted(shown.sort.name)}: {message.text}")
    return replace(message, row=source.row) if is_about_it else message


def artwork_notices(drawing: Drawing, pen: Pen) -> Iterator[Message]:
    """What each kind of element has to say, and then one notice for each kind of caution."""
    by_kind: dict[type[Element], list[Element]] = defaultdict(list)
    cautions: dict[tuple[str, str], list[str]] = defaultdict(list)
    first_fields: dict[str, str] = {}
    for _, _, element, mark in drawing.shown:
        by_kind[type(element)].append(element)
        for kind, text in mark.cautions.items() if isinstance(mark, Mark) else ():
            first_field = first_fields.setdefault(kind, element.source.field)
            cautions[first_field if kind == FITTED else element.source.field, kind].append(text)
    for element_kind, elements in by_kind.items():
        yield from element_kind.notices(elements, pen)
    for (field, kind), texts in cautions.items():
        yield Message(_for_all(texts, kind), field=field)


def _for_all(cautions: Sequence[str], kind: str) -> str:
    first, *others = dict.fromkeys(cautions)
    if not others:
        return first
    more = "one more mark" if len(others) == 1 else f"{len(others)} more marks"
    return f"{first} The same goes for {more}. {_HELPS.get(kind, _HELPS['stroke'])}"
