"""The examples as a gallery shows them: each with its words, and a picture of its whole set."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..design.design import Design
from ..design.file import load_design
from ..pieces.batch import Colours
from ..plates.plate import MeshedPiece
from .plan import Plan
from .preview import TABLE, Size, on_plate, paste_sprites
from .render import VIEW, sprite

PICTURE_SIZE = (640, 400)  # pixels
_PACKAGE = Path(__file__).parents[1]
_MOST_COPIES = 40  # a larger set shows each sort once
_MOST_SORTS = 60
_BETWEEN = 2.5  # mm
_FILL = 0.92  # of the picture
_SCALES = np.geomspace(12, 0.05, 250).round(3).tolist()  # pixels to the millimetre


@dataclass(frozen=True)
class Example:
    """A set to start from. The usual set of TEN has no file."""

    name: str
    title: str
    caption: str
    file: Path | None = None

    def design(self) -> Design:
        """The design that its file holds."""
        return load_design(self.file) if self.file else Design()


def examples() -> list[Example]:
    """The usual set, and then each file with the sentence that it begins with."""
    folder = _PACKAGE / "examples"  # a wheel has them in the package, and a checkout beside it
    if not folder.is_dir():
        folder = _PACKAGE.parent / "examples"
    classic = Example("classic", "Classic", "TEN in black and white.")
    return [classic, *map(_example_in, sorted(folder.glob("*.toml")))]


def _example_in(file: Path) -> Example:
    lines = file.read_text(encoding="utf-8").splitlines()
    comment = " ".join(line.removeprefix("# ") for line in lines if line.startswith("# "))
    first_sentence = re.split(r"(?<=\.) ", comment)[0]
    return Example(file.stem, file.stem.replace("-", " ").capitalize(), first_sentence, file)


class _Shown(NamedTuple):
    """One piece in the picture."""

    piece: MeshedPiece
    colours: Colours

    @property
    def extent(self) -> tuple[float, float]:
        """The width and the height that it takes in the picture, in millimetres."""
        area = self.piece.footprint
        width, height = np.abs(VIEW[:2]) @ (area.width, area.depth, self.piece.height)
        return width + _BETWEEN, height + _BETWEEN


def set_picture(plan: Plan, size: Size = PICTURE_SIZE) -> Image.Image:
    """A whole set laid out face up on a table, with its box if it has one."""
    groups = _groups(plan)
    room = np.array(size) * _FILL
    for scale in _SCALES:
        rows = [row for group in groups for row in _rows(group, room[0] / scale)]
        widths = [sum(shown.extent[0] for shown in row) * scale for row in rows]
        heights = [max(shown.extent[1] for shown in row) * scale for row in rows]
        if max(widths) <= room[0] and sum(heights) <= room[1]:
            break
    places = []
    top = (size[1] - sum(heights)) / 2
    for row, width, height in zip(rows, widths, heights, strict=True):
        left = (size[0] - width) / 2
        for shown in row:
            across = shown.extent[0] * scale
            middle = shown.piece.whole.bounds.mean(axis=0) @ VIEW[:2].T * scale
            places.append(np.array([left + across / 2, top + height / 2]) - middle)
            left += across
        top += height
    in_order = [shown for row in rows for shown in row]
    sprites = {
        shown: sprite(*shown, scale, True)
        if shown.piece.stack.is_face_down
        else on_plate(*shown, scale)
        for shown in set(in_order)
    }
    image = Image.new("RGB", size, TABLE)
    paste_sprites(image, [sprites[shown] for shown in in_order], places)
    return image


def _groups(plan: Plan) -> list[list[_Shown]]:
    """The playing pieces, and then one of each thing that holds them."""
    played = []
    holders = []
    for batch in plan.kit.inventory:
        for lot in batch.lots:
            shown = _Shown(plan.pieces[lot.sort.name], batch.colours)
            if batch.category.is_played:
                played += [shown] * lot.amount
            else:
                holders.append(shown)
    sorts = list(dict.fromkeys(played))
    if len(played) > _MOST_COPIES:
        played = played[:_MOST_COPIES] if len(sorts) == 1 else sorts[:_MOST_SORTS]
    return [group for group in (played, holders) if group]


def _rows(group: list[_Shown], widest: float) -> list[list[_Shown]]:
    """As few rows as that width allows, of about equal length."""
    across = max(shown.extent[0] for shown in group)
    row_count = -(-len(group) // max(int(widest // across), 1))
    length = -(-len(group) // row_count)
    return [group[start : start + length] for start in range(0, len(group), length)]
