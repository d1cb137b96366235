"""One refusal for all that is wrong with a set, so that it takes one round to put right."""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import Message, refused
from .parameters import Parameters
from .table import faulty_table, table_with_faults


def refuse_faults(design: Parameters, faults: Sequence[Message]) -> None:
    """Raise DesignError if there are any faults, or the design's table has cells that are wrong.

    A fault with a `cell` is about that cell of the table, and one without about a parameter.
    """
    of_parameters = list({str(fault): fault for fault in faults if not fault.cell}.values())
    if len(of_parameters) > 1:
        typed = "\n".join(map(str, of_parameters))
        plain = "\n".join(fault.on_page for fault in of_parameters)
        raise refused(replace(of_parameters[0], text="", typed=typed, plain=plain, remedies=()))
    if of_parameters:
        raise refused(of_parameters[0])
    if design.table and (faults or table_with_faults(design).faults):
        raise faulty_table(design, [(fault.row or 0, fault.cell, fault) for fault in faults])
