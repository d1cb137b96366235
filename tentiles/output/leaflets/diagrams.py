"""Draw a design's own tiles on a sheet: positions with their captions, and a key to the values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import shapely
from fpdf.drawing import PaintedPath
from fpdf.enums import PathPaintRule
from shapely import affinity

from ...colours import hex_of
from ...design.players import Player
from ...design.values import Value
from ...geometry.regions import Region, islands
from ...pieces.drawn import Drawn
from ...pieces.stack import Side
from .positions import Laid, Position
from .sheet import Sheet

_GOOD = "#1b8a4b"
_BAD = "#cc2b1d"
_EDGE = "#77736c"
_EDGE_WIDTH = 0.2
_FOCUS_WIDTH = 0.9
_TILE_SHARE = 0.97  # of its cell
_KEY_TILE_SHARE = 0.9  # of its column


@dataclass(frozen=True)
class Diagrams:
    """Draws on `sheet`. `cell` is the room for one tile of a position, in millimetres."""

    sheet: Sheet
    players: Sequence[Player]
    tiles: Mapping[Value, Drawn]
    cell: float
    key_columns: int

    def rows_of(self, positions: Sequence[Position]) -> list[Sequence[Position]]:
        """Side by side, unless that would shrink the tiles of large print."""
        if not positions:
            return []
        if self.sheet.is_large and self._cell_for(positions) < self.cell:
            return [[position] for position in positions]
        return [positions]

    def row_height(self, row: Sequence[Position]) -> float:
        """How much of the page `draw_row` takes."""
        style = self.sheet.styles.caption
        width = self._width_for(row)
        captions = [self.sheet.height_of(self._caption(one), style, width) for one in row]
        return self._tiles_height(row) + max(captions)

    def draw_row(self, row: Sequence[Position]) -> None:
        """Positions side by side, each above its caption."""
        sheet = self.sheet
        height = self.row_height(row)
        sheet.keep_together(height)
        top = sheet.y
        width = self._width_for(row)
        for index, position in enumerate(row):
            left = sheet.l_margin + index * (width + sheet.styles.gutter)
            self._draw_position(position, left, top + sheet.styles.gap, self._cell_for(row))
            sheet.set_xy(left, top + self._tiles_height(row))
            sheet.paragraph(self._caption(position), sheet.styles.caption, width)
        sheet.set_y(top + height)

    @property
    def key_row_height(self) -> float:
        """How much of the page one row of the key takes."""
        styles = self.sheet.styles
        return styles.gap + self.sheet.epw / self.key_columns + 2 * styles.small.leading

    def draw_key(self) -> None:
        """Each kind of tile, above what it is worth and how many of it a player has."""
        sheet = self.sheet
        values = list(self.tiles)
        width = sheet.epw / self.key_columns
        for first in range(0, len(values), self.key_columns):
            sheet.keep_together(self.key_row_height)
            top = sheet.y + sheet.styles.gap
            for column, value in enumerate(values[first : first + self.key_columns]):
                left = sheet.l_margin + column * width
                centre = (left + width / 2, top + width / 2)
                self._draw_tile(Laid(0, value), centre, _KEY_TILE_SHARE * width)
                sheet.set_xy(left, top + width)
                caption = f"**= {value.number}**\n({value.count}×)"
                sheet.paragraph(caption, sheet.styles.small, width, align="C")

    def _caption(self, position: Position) -> str:
        return self.sheet.words.text(f"ten.captions.{position.name}", sum=position.sum_text)

    def _width_for(self, row: Sequence[Position]) -> float:
        gutter = self.sheet.styles.gutter
        return (self.sheet.epw + gutter) / len(row) - gutter

    def _cell_for(self, row: Sequence[Position]) -> float:
        columns = max(position.columns for position in row)
        return min(self.cell, self._width_for(row) / columns)

    def _tiles_height(self, row: Sequence[Position]) -> float:
        rows = max(position.rows for position in row)
        return rows * self._cell_for(row) + 1.75 * self.sheet.styles.gap

    def _draw_position(self, position: Position, left: float, top: float, cell: float) -> None:
        outlines = {}
        for (column, row), tile in position.tiles.items():
            centre = (left + (column + 0.5) * cell, top + (row + 0.5) * cell)
            outlines[column, row] = self._draw_tile(tile, centre, _TILE_SHARE * cell)
        in_focus = shapely.union_all([outlines[place] for place in position.focus])
        frame = in_focus.convex_hull.buffer(_FOCUS_WIDTH / 2)
        self._paint(frame, None, _GOOD if position.is_good else _BAD, _FOCUS_WIDTH)

    def _draw_tile(self, tile: Laid, centre: tuple[float, float], size: float) -> Region:
        """Draw one tile, and give its outline on the page."""
        drawn = self.tiles[tile.value]
        marks = drawn.marks().union(drawn.body.rim_of(Side.FRONT))
        player = self.players[tile.player]
        scale = size / drawn.body.outline.breadth
        onto_page = [scale, 0, 0, -scale, *centre]
        outline = affinity.affine_transform(drawn.body.outline.region(), onto_page)
        self._paint(outline, hex_of(player.colour), _EDGE, _EDGE_WIDTH)
        if not marks.is_empty:
            self._paint(affinity.affine_transform(marks, onto_page), hex_of(player.mark_colour))
        return outline

    def _paint(
        self, region: Region, fill: str | None, stroke: str | None = None, width: float = 0
    ) -> None:
        path = PaintedPath()
        path.style.fill_color = fill
        path.style.stroke_color = stroke
        path.style.stroke_width = width
        if not fill:
            path.style.paint_rule = PathPaintRule.STROKE
        elif stroke:
            path.style.paint_rule = PathPaintRule.STROKE_FILL_EVENODD
        else:
            path.style.paint_rule = PathPaintRule.FILL_EVENODD
        for ring in shapely.get_rings(islands(region)):
            start, *rest = ring.coords
            path.move_to(*start)
            for point in rest:
                path.line_to(*point)
            path.close()
        with self.sheet.drawing_context() as context:
            context.add_item(path)
