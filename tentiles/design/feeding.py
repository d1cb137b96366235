"""Whether the printer can hold the filaments that a design needs at once."""

from ..errors import Edit, curable
from .needs import is_inlay, is_multi_material, spools_of
from .parameters import PARAMETERS, Parameters, keeps
from .printer import printer_of, spools_fed

NEEDS_SEVERAL = "set needs an AMS, an MMU or several tools"
HAS_SEVERAL: Edit = {"spools": "several"}


def refuse_too_many_filaments(design: Parameters, needed: int) -> None:
    """Raise DesignError if the printer holds fewer filaments than one piece needs."""
    if not is_multi_material(design) or keeps(design, "unchecked-spools"):
        return
    printer = printer_of(design)
    if printer.spools == "one":
        edit, flags = from_one_spool(design)
        raise curable(
            "spools",
            f"this {NEEDS_SEVERAL}, and this printer has one spool",
            f"For the same game from one spool, give {flags}. "
            "If yours feeds several, give --spools several",
            edit,
            HAS_SEVERAL,
        )
    if needed > spools_fed(design):
        edit, flags = from_one_spool(design)
        raise curable(
            "spools",
            f"a piece needs {needed} filaments at once, and this printer holds "
            f"{spools_fed(design)}",
            f"Use fewer colours, or {flags} to change them by hand. "
            f"If yours holds more, say how many, as in --spools {needed}",
            edit,
            {"spools": needed},
        )


def from_one_spool(design: Parameters) -> tuple[Edit, str]:
    """The edit after which the user changes the filament by hand, and its flags."""
    switches = ("face_down", "multi_material", "one_job")
    turned_on = [name for name in switches if getattr(design, name)]
    if design.multi_material is None and spools_of(design) == "several":
        turned_on.append("multi_material")
    flags = [PARAMETERS[name].off_flag for name in turned_on]
    edit: dict[str, str | bool] = dict.fromkeys(turned_on, False)
    if is_inlay(design):
        flags.insert(0, "--style raised")
        edit = {"style": "raised"} | edit
    return edit, " ".join(flags)
