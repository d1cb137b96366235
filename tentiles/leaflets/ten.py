"""The rules of TEN on one page, with diagrams in the design's own marks and colours."""

from collections.abc import Mapping

import shapely
from fpdf.drawing import PaintedPath
from fpdf.enums import PathPaintRule
from shapely import affinity

from ..design.design import Design
from ..design.sets import Value
from ..faces.face import Face
from ..geometry.regions import Region, islands
from ..inputs.colours import hex_of
from .positions import Position, positions
from .sheet import FAINT, MARGIN, Sheet

_GOOD = "#1b8a4b"
_BAD = "#cc2b1d"
_EDGE = "#77736c"
_CELL = 14.0
_MOST_LISTED = 8


def leaflet(design: Design, faces: Mapping[Value, Face]) -> bytes:
    sheet = Sheet(
        design.paper,
        "TEN",
        "Lay tiles in turn. The first line of your own that totals exactly ten wins.",
    )
    shown = positions(design)

    def section(heading: str, text: str, *names: str) -> None:
        sheet.heading(heading)
        sheet.paragraph(text)
        _row(sheet, [shown[name] for name in names if name in shown], design, faces)

    tiles = ", ".join(f"{value.count} worth {value.number}" for value in design.values)
    if len(design.values) > _MOST_LISTED:
        total = sum(value.count for value in design.values)
        tiles = f"{total} of them, worth {design.values[0].number} to {design.values[-1].number}"
    section(
        "Set-up",
        f"Choose a colour and take all its tiles: {tiles}. Shuffle them face down and leave them that way, "
        "so that nobody knows which value comes next.",
    )
    section(
        "Placing",
        "Whoever starts turns one tile face up and puts it in the middle of the table. From then on, take turns: "
        "turn up one of your tiles, and lay it with a whole edge against any tile that is already there.",
        "edge",
        "corner",
    )
    section(
        "Winning",
        "You win with an unbroken line of your own tiles whose values add up to exactly ten. "
        "It may run across, down or diagonally."
        + ("" if "win" in shown else " **This set cannot make such a line.**"),
        "win",
        "over",
    )
    section(
        "The second phase",
        "When every tile is down and nobody has won, a turn is to move one tile on the table to a new place. "
        "The tile needs at least one free edge, and the field must stay in one piece. You win as before. "
        "Agree before the game whether you may move another player's tiles: this leaflet does not settle it.",
        "split",
    )
    if design.marks == "numerals" and any(value.label for value in design.values):
        _key(sheet, design, faces, beside="split" in shown)
    section(
        "The open variant",
        "After shuffling, lay your tiles face up in a row where everyone can see them. "
        "On your turn you may play only the tile at one end of your row or the other.",
    )
    sheet.ln(3)
    sheet.paragraph(
        "TEN was designed by Madoka Kitao and Steffen Mühlhäuser, and published by Steffen Spiele in 2015. "
        "This leaflet was made by tentiles, which is not affiliated with them.",
        size=8,
        leading=3.8,
        colour=FAINT,
    )
    return sheet.finish()


def _key(sheet: Sheet, design: Design, faces: Mapping[Value, Face], *, beside: bool) -> None:
    """What each label is worth, in the free half of the last row of diagrams."""
    columns = 8 if len(faces) <= 16 else 14
    cell, left = sheet.epw / 2 / columns, MARGIN + sheet.epw / 2 + 4 if beside else MARGIN
    top = sheet.y - 2 * _CELL - 7 if beside else sheet.y + 3
    end = sheet.y if beside else top + 2 * _CELL + 7
    for number, value in enumerate(own.number for own in faces):
        x, y = left + number % columns * cell * 0.96, top + number // columns * (cell + 4)
        _diagram(
            sheet,
            Position("key", "", {(0, 0): (0, value)}, (), True),
            design,
            faces,
            (x, y),
            0.9 * cell,
        )
        sheet.set_xy(x, y + 0.9 * cell)
        sheet.set_font("text", size=7.5)
        sheet.cell(0.9 * cell, 4, f"= {value}", align="C")
    sheet.set_y(end)


def _row(sheet: Sheet, row: list[Position], design: Design, faces: Mapping[Value, Face]) -> None:
    if not row:
        return
    top, half = sheet.y + 3, sheet.epw / 2
    columns = 1 + max(x for position in row for x, _ in position.tiles)
    cell = min(_CELL, (half - 8) / columns)
    bottom = top + cell * (1 + max(y for position in row for _, y in position.tiles)) + 2
    for number, position in enumerate(row):
        left = MARGIN + number * half
        _diagram(sheet, position, design, faces, (left + 1, top), cell)
        sheet.set_xy(left, bottom)
        sheet.paragraph(position.caption, size=9.5, width=half - 2 if len(row) > 1 else 0)


def _diagram(
    sheet: Sheet,
    position: Position,
    design: Design,
    faces: Mapping[Value, Face],
    at: tuple[float, float],
    cell: float,
) -> None:
    by_number = {value.number: face for value, face in faces.items()}
    outline = next(iter(faces.values())).outline
    scale = 0.97 * cell / design.size

    def placed(region: Region, column: int, row: int) -> Region:
        shift = [at[0] + (column + 0.5) * cell, at[1] + (row + 0.5) * cell]
        return affinity.affine_transform(region, [scale, 0, 0, -scale, *shift])

    for (column, row), (index, value) in position.tiles.items():
        player = design.players[index]
        _draw(sheet, placed(outline, column, row), hex_of(player.colour), _EDGE, 0.2)
        _draw(sheet, placed(by_number[value].ink, column, row), hex_of(player.mark_colour))
    if position.focus:
        focus = shapely.union_all(
            [placed(outline, *spot) for spot in position.focus]
        ).convex_hull.buffer(0.45)
        _draw(sheet, focus, None, _GOOD if position.is_good else _BAD, 0.9)


def _draw(
    sheet: Sheet, region: Region, fill: str | None, stroke: str | None = None, width: float = 0
) -> None:
    path = PaintedPath()
    path.style.fill_color, path.style.stroke_color, path.style.stroke_width = fill, stroke, width
    both = PathPaintRule.STROKE_FILL_EVENODD if stroke else PathPaintRule.FILL_EVENODD
    path.style.paint_rule = both if fill else PathPaintRule.STROKE
    for ring in shapely.get_rings(islands(region)):
        start, *rest = ring.coords
        path.move_to(*start)
        for point in rest:
            path.line_to(*point)
        path.close()
    with sheet.drawing_context() as context:
        context.add_item(path)
