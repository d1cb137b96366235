"""From a piece and its design to a blank: its layers, and the details that scale with it."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..geometry.layers import Layers, layers_in
from ..pieces.elements.pen import Pen
from ..pieces.models.blank import Blank, Edge, Rim
from ..pieces.outline import Outline
from ..pieces.piece import FeltRim
from ..pieces.shapes import Rounding, Shape
from ..pieces.stack import Band, Side, Stack
from .fronts import STYLES, StyleName
from .needs import has_faces, is_face_down, is_multi_material
from .parameters import Parameters

_BACK_DEPTH = 0.45  # mm, at least: a bridge sags into a groove that is shallower
_FELT_WIDTH = 1.2  # mm: the narrowest rim that a fingertip reads
_SHORT_DASH = 4.0  # mm from one dot of a rim to the next
_DASHES = {"quarters": 4, "eighths": 8}
_DISH = 0.09  # of a piece's breadth: the raised border on which the next one stacks
_DISH_BEVEL = 0.4  # mm


def layers_of(design: Parameters) -> Layers:
    """The heights at which the design is printed."""
    return Layers(design.first_layer, design.layer_height)


def style_of(design: Parameters, is_two_sided: bool | None) -> StyleName:
    """How the marks of a piece show. Both faces of a two-sided one must be flat."""
    if is_two_sided:
        return "inlay" if is_multi_material(design) else "cutout"
    return design.style


@dataclass(frozen=True)
class Make:
    """All that decides a playing piece's blank. Lengths are millimetres."""

    design: Parameters
    shape: Shape
    thickness: float
    rim: bool | FeltRim
    hole: float
    has_back: bool  # whether it has a band for marks on its back
    is_two_sided: bool  # whether colour shows them
    is_dished: bool = False
    has_halves: bool = False  # whether its upper half has the second colour
    is_bare: bool = False  # whether it has no marks and no rim, and so one colour in any style
    mark_layers: tuple[int, ...] = ()  # for each colour of its marks, from the lowest

    @property
    def style(self) -> StyleName:
        """How its marks show."""
        return "raised" if self.is_bare else style_of(self.design, self.is_two_sided)

    @property
    def has_terraces(self) -> bool:
        """Whether each colour of its marks has layers of its own, on the colour before it."""
        return self.style == "raised" and not is_multi_material(self.design)

    @property
    def is_plain(self) -> bool:
        """Whether it can have no marks, and lies either way up."""
        return self.is_dished or self.has_halves

    @property
    def is_face_down(self) -> bool:
        """Whether its front lies on the bed."""
        return (
            is_face_down(self.design)
            and self.style == "inlay"
            and not (self.is_two_sided or self.is_plain)
        )

    @property
    def magnet(self) -> tuple[float, float] | None:
        """The diameter and the height of the magnet in its back."""
        return self.design.magnet if has_faces(self.design) and not self.is_plain else None

    @cached_property
    def layers(self) -> Layers:
        """The heights at which it is printed."""
        return layers_of(self.design)

    @property
    def body_thickness(self) -> float:
        """Its thickness without its marks, in whole layers."""
        return self.layers.top_of(self.layers.count_for(self.thickness))

    @property
    def chamfer(self) -> float:
        """The bevel on the edge that lies on the bed."""
        if self.design.chamfer is not None:
            return round(self.design.chamfer, 3)
        return round(self._usual_chamfer, 3)

    @property
    def _usual_chamfer(self) -> float:
        return min(0.025 * self.shape.breadth, self.body_thickness / 4)

    @property
    def _two_lines(self) -> float:
        return 2.25 * self.design.nozzle  # slicers lay lines about an eighth wider than the nozzle

    @property
    def _rim_inset(self) -> float:
        inset = max(0.04 * self.shape.breadth, 1.5 * self.design.nozzle)
        if self.is_face_down or self.is_two_sided:
            # The face loses its chamfer, and what a slicer shaves off the first layer's outline.
            chamfer = self._usual_chamfer if self.design.chamfer is None else self.design.chamfer
            inset = chamfer + max(inset, self._two_lines)
        return round(inset, 3)

    @property
    def _rim_width(self) -> float:
        width = round(max(0.04 * self.shape.breadth, self._two_lines), 3)
        return max(width, _FELT_WIDTH) if isinstance(self.rim, str) else width

    @property
    def border(self) -> float:
        """The distance from its edge to where the front's marks may stand."""
        border = self._rim_inset
        if self.rim:
            border += self._rim_width + 1.5 * self.design.nozzle
        return max(border, 2 * self.design.nozzle)

    @property
    def back_border(self) -> float:
        """The same for the back. A sunk one keeps the chamfer, and a wall of three lines."""
        return self.border if self.is_two_sided else self.chamfer + 3 * self.design.nozzle

    @property
    def pocket(self) -> float:
        """The diameter of the magnet's pocket, with the clearance on each side; 0 for none."""
        return round(self.magnet[0] + 2 * self.design.clearance, 4) if self.magnet else 0

    @property
    def recess_depth(self) -> float:
        """How deep its back is sunk, before that is rounded up to whole layers."""
        if self.magnet:
            return round(self.magnet[1] + self.design.clearance, 4)
        return _BACK_DEPTH if self.has_back else 0

    @property
    def recess_layers(self) -> int:
        """The fewest layers that make the recess."""
        depth = self.recess_depth
        if not depth or self.is_face_down:
            return layers_in(depth, self.design.layer_height)
        sunk = self.layers.first_ending_above(depth)
        if not self.is_two_sided:
            return sunk
        coloured = max(self.mark_layers, default=1)
        return coloured if self.style == "inlay" else max(coloured, sunk)

    def blank(self, pen: Pen) -> Blank:
        """The piece with nothing on its faces. This reads the picture of a drawn outline."""
        outline = self.shape.outline(self._rounding, pen)
        stack = Stack.of(
            self.layers, *self._bands(), is_multi_material=is_multi_material(self.design)
        )
        if self.is_plain:
            return self._plain_blank(outline, stack)
        rim = self._rim(outline)
        return Blank(
            outline,
            stack,
            front=Edge(self.border, rim),
            back=Edge(self.back_border, rim if self.is_two_sided else None),
            chamfer=self.chamfer,
            hole=self.hole,
            hole_at=self.design.hole_at,
            pocket=self.pocket,
        )

    def _plain_blank(self, outline: Outline, stack: Stack) -> Blank:
        bevel = min(self.chamfer, stack.height / 4)
        front = Edge()
        if self.is_dished:
            bevel = min(_DISH_BEVEL, stack.model_height / 4)
            front = Edge(rim=Rim(_DISH * self.shape.breadth))
        blank = Blank(outline, stack, front, chamfer=bevel, top_chamfer=bevel)
        return replace(blank, hole=self.hole, hole_at=self.design.hole_at)

    @property
    def _rounding(self) -> Rounding:
        asked = self.design.corner_radius
        radius = 0.1 * self.shape.breadth if asked is None else asked
        return Rounding(round(radius, 3), max(asked or 0, self.chamfer + self.design.nozzle / 2))

    def _rim(self, outline: Outline) -> Rim | None:
        if not self.rim:
            return None
        dashes = _DASHES.get(str(self.rim), 0)
        if self.rim == "dots":
            length = outline.within(self._rim_inset).length
            dashes = max(4 * round(length / (4 * _SHORT_DASH)), 12)
        return Rim(self._rim_inset, self._rim_width, dashes)

    def _bands(self) -> list[Band]:
        """A sunk back if it has one, the solid body, and the marks."""
        count = self.layers.count_for(self.thickness)
        if self.is_dished:
            return [Band(count - 1), Band(1, side=Side.FRONT)]
        if self.has_halves:
            lower = self.layers.count_for(self.body_thickness / 2)
            return [Band(lower), Band(count - lower, surround=1)]
        back = Band(self.recess_layers, side=Side.BACK)
        body = Band(count - back.count)
        front = self._front_bands()
        if self.is_two_sided and self.style == "cutout":  # the core shows through both faces
            return [back, replace(body, surround=1), replace(back, side=Side.FRONT)]
        if self.is_two_sided and front:
            back = replace(back, marks=front[0].marks)
        bands = [back, body, *front]
        return bands[::-1] if self.is_face_down else bands

    def _front_bands(self) -> list[Band]:
        style = STYLES[self.style]
        by_slot = dict(enumerate(self.mark_layers, 1))
        if self.has_terraces:
            return [replace(style, count=count, marks=(slot,)) for slot, count in by_slot.items()]
        count = max(self.mark_layers, default=0)
        marks = tuple(by_slot) if style.has_marks else ()
        return [replace(style, count=count, marks=marks)] if count else []
