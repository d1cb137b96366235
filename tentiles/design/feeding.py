"""Whether the printer can hold the filaments that a design needs at once."""

from ..errors import Edit, curable
from .needs import is_inlay, is_multi_material
from .parameters import PARAMETERS, Parameters, keeps
from .printer import loaded_colours, printer_of

NEEDS_SEVERAL = "set needs an AMS, an MMU or several tools"
HAS_SEVERAL: Edit = {"spools": "several"}


def refuse_too_many_filaments(design: Parameters, of_one_piece: int) -> None:
    """Raise DesignError if the printer is known to hold fewer filaments than a plate needs.

    `of_one_piece` is the most that any one of its pieces has.
    """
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
    needed = max(of_one_piece, len(loaded_colours(design)))
    may_hold_more = printer.takes_feeders and design.spools == "several"
    if printer.filament_slots is None or needed <= printer.filament_slots or may_hold_more:
        return
    cause = f"it needs {needed} filaments at once, and this printer holds {printer.filament_slots}"
    advice = "Use fewer colours, or --no-one-job --multi-material for a plate for each player"
    remedies: list[Edit] = [{"one_job": False, "multi_material": True}]
    if needed == of_one_piece:
        edit, flags = from_one_spool(design)
        advice = f"Use fewer colours, or {flags} to change them by hand"
        remedies = [edit]
    if printer.takes_feeders:
        advice += ". If yours holds more, give --spools several"
        remedies.append(HAS_SEVERAL)
    raise curable("spools" if needed == of_one_piece else "one_job", cause, advice, *remedies)


def from_one_spool(design: Parameters) -> tuple[Edit, str]:
    """The edit after which the user changes the filament by hand, and its flags."""
    switches = ("face_down", "multi_material", "one_job")
    turned_on = [name for name in switches if getattr(design, name)]
    flags = [PARAMETERS[name].off_flag for name in turned_on]
    edit: dict[str, str | bool] = dict.fromkeys(turned_on, False)
    if is_inlay(design):
        flags.insert(0, "--style raised")
        edit = {"style": "raised"} | edit
    return edit, " ".join(flags)
