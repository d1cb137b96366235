"""One mark in millimetres, and what to call it when it would not print."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from shapely import affinity

from ...design.styles import Style
from ...errors import Notice
from ...geometry.regions import Region, holes, islands
from ...ink.fonts.load import Font
from .finish import finished
from .printable import Fault, cautions, dot_cautions, fault_in


@dataclass(frozen=True)
class Mark:
    """A numeral, a label, a picture or a name, at its printed size."""

    name: str  # as a message calls it
    field: str  # the parameter that it comes from
    ink: Region  # as it was drawn
    region: Region  # as it is modelled
    thicken: float
    font: Font | None

    @classmethod
    def of(
        cls, name: str, field: str, ink: Region, thicken: float = 0, font: Font | None = None
    ) -> "Mark":
        """The mark that an ink becomes."""
        return cls(name, field, ink, finished(ink, thicken, field), thicken, font)

    def moved(self, x: float, y: float) -> "Mark":
        """The same mark, elsewhere on the face."""
        x = round(x, 3)  # the grid on which its corners lie
        y = round(y, 3)
        ink = affinity.translate(self.ink, x, y)
        return replace(self, ink=ink, region=affinity.translate(self.region, x, y))

    def fault(self, nozzle: float, style: Style) -> Fault | None:
        """Why it would not print in this style."""
        if self.thicken and self._closes_counter():
            cause = f"thickening {self.name} by {self.thicken:g} mm closes a counter"
            return Fault(cause, 0, is_stroke=False)
        return fault_in(self.name, self.region, nozzle, gaps_print=style.has_surround)

    def _closes_counter(self) -> bool:
        counters = holes(finished(self.ink, 0, self.field))
        return any(self.region.covers(counter) for counter in counters)

    def notices(self, nozzle: float, style: Style) -> Iterator[Notice]:
        """About what will print not quite as drawn, or perhaps not at all."""
        texts = list(cautions(self.name, self.region, nozzle))
        if style.has_marks:
            texts += dot_cautions(self.name, islands(self.region), nozzle, "dot")
        if style.has_surround:
            texts += dot_cautions(self.name, holes(self.region), nozzle, "hole")
        for text in texts:
            yield Notice(self.field, text)
