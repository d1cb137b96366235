"""A design: parameters that have been read, and that agree with each other."""

import functools
import re
from collections.abc import Collection, Mapping
from dataclasses import InitVar, dataclass, replace
from typing import TYPE_CHECKING, Any

from ..errors import WrongValue, message_of, refused
from ..kinds import folded
from .implied import implied_values, usual_values
from .kinds import OBLONG
from .needs import game_of
from .notices import layer_range_text
from .parameters import PARAMETERS, Origin, Parameters, origin_of, require_known
from .printer import named_printer, with_printer_found

_NEW = Origin()


@dataclass(frozen=True, kw_only=True, init=False, eq=False)
class Design(Parameters):
    """All that decides what is printed. Lengths are millimetres, and None means "auto".

    A design is checked as it is made: a wrong value raises DesignError.
    """

    _origin: InitVar[Origin] = _NEW  # no field, and yet `dataclasses.replace` hands it on

    if not TYPE_CHECKING:  # to a type checker, and to `help`, it takes the parameters alone

        @functools.wraps(Parameters.__init__)
        def __init__(self, *, _origin: Origin = _NEW, **values: Any) -> None:
            asked = dict(item for item in values.items() if item not in _origin.filled_in.items())
            Parameters.__init__(self, **asked)
            _settle(self, asked, _origin)

    def __eq__(self, other: object) -> bool:
        """Equal designs build the same files."""
        if not isinstance(other, Design):
            return NotImplemented
        return Parameters.__eq__(self, other) and origin_of(self).record == origin_of(other).record

    __hash__ = Parameters.__hash__

    def replace(self, **changes: Any) -> "Design":
        """A copy with some parameters changed. Values may be written as for a flag: size="1in"."""
        for name in changes:
            require_known(name)
        old = origin_of(self)
        filled_in = _without(old.filled_in, changes)
        origin = replace(old, filled_in=filled_in, remarks=_without(old.remarks, changes))
        return replace(self, **changes, _origin=origin)


def read_design(values: Mapping[str, Any], origin: Origin) -> Design:
    """The design of a file's values, with what there is to say of how they were read."""
    for name in values:
        require_known(name)
    hidden: dict[str, Any] = {"_origin": origin}
    return Design(**values, **hidden)


def remarks_of(design: Design) -> list[str]:
    """What was read or filled in that its user may not expect. No file of a build holds these."""
    origin = origin_of(design)
    remarks = list(origin.remarks.values())
    for name, what in (("layer_height", "layers are"), ("first_layer", "first layer is")):
        usual = PARAMETERS[name].default
        if origin.filled_in.get(name, usual) != usual:
            remarks.append(
                f"{layer_range_text(design)}, so the {what} {getattr(design, name):g} mm."
            )
    return remarks


def _without(values: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}


def _oblong(written: object) -> tuple[float, ...]:
    try:
        return OBLONG.read(written)
    except WrongValue as wrong:
        raise refused(replace(message_of(wrong), field="size")) from None


def _settle(design: Design, asked: Collection[str], origin: Origin) -> None:
    """Read each value, find the printer, and fill in what follows from it and from the game."""
    values = vars(design)
    if re.search("[x×*]", folded(values["size"])):
        values["size"], values["depth"] = _oblong(values["size"])
    for name, declaration in PARAMETERS.items():
        values[name] = declaration.read(values[name])
    origin = with_printer_found(design, origin, design.nozzle if "nozzle" in asked else None)
    values["_origin"] = origin
    if origin.record:
        values["printer"] = origin.record.printer_value
    printer = named_printer(design)
    least, greatest = printer.layer_range or (0, 1)
    following = {
        "nozzle": printer.nozzle,
        "layer_height": min(max(Parameters.layer_height, least), greatest),
        "first_layer": min(max(Parameters.first_layer, least), greatest),
        **usual_values(game_of(design)),
    }
    filled_in = _without(following, asked)
    values.update(filled_in)

    remarks = dict(origin.remarks)
    for name, implied in implied_values(design).items():
        if values[name] == implied:
            continue
        if name in asked and values[name] != getattr(Parameters, name):
            switch = "tactile" if design.tactile else "two_sided"
            remarks[name] = f"{name}: with {switch} it is {PARAMETERS[name].write(implied)}."
        values[name] = filled_in[name] = implied
    values["_origin"] = replace(origin, filled_in=filled_in, remarks=remarks)
    from .limits import refuse_conflicts  # it draws in shapely, which --help does not wait for

    refuse_conflicts(design)
