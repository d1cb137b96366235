"""Tell a formula that adds up its own column from one that works out a row's own count."""

import re

from ..sheets import column_letters

_LONGEST = 8192  # characters, as in Excel


def sums_its_column(formula: str, column: int) -> bool:
    """Whether a formula in this column only adds cells of it, in XLSX or ODS notation."""
    bare = re.sub(r"^(?:of:)?=|_xlfn\.|[\s$]", "", formula[:_LONGEST]).upper().replace(";", ",")
    bare = re.sub(r"\[\.([A-Z]+\d*)(?:(:)\.([A-Z]+\d*))?\]", r"\1\2\3", bare)
    letters = column_letters(column)
    cell = rf"{letters}\d+"
    cells = rf"(?:{cell}(?::{cell})?|{letters}:{letters})"
    calls = (
        rf"(?:SUM\(|SUBTOTAL\((?:9|109),|AGGREGATE\(9,\d,){cells}(?:[,+]{cells})*\)",
        rf"SUMIF\([^(),]+,[^(),]+,{cells}\)",
        r"SUBTOTAL\(109,\w*\[[^\]@]+\]\)",  # the total row of what Excel calls a table
    )
    term = "|".join((cell, *calls))
    is_sum = re.fullmatch(rf"\+?(?:{term})(?:\+(?:{term}))*", bare)
    return bool(is_sum) and not re.fullmatch(rf"\+?{cell}", bare)
