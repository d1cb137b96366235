"""Build the default set in many real fonts, and hold each tile against FreeType's drawing of its numeral.

python tools/font_sweep.py FOLDER...
"""

import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import shapely
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from tentiles import Design, DesignError
from tentiles.faces.face import blank_face
from tentiles.geometry.regions import from_section
from tentiles.inputs.font_paths import FONT_SUFFIXES
from tentiles.pipeline.plan import make_plan
from tentiles.validator.topology import solid_of

LEAST_LIKENESS = 0.85  # shared ink over all ink; a numeral of a similar font scores about 0.7
REASONS = ("no glyph", "bitmap font", "no outline", "damaged", "a stroke", "a counter", "intricate")


def freetype_ink(path: Path, text: str, weight: int) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        tables = TTFont(path, fontNumber=0)
        if tables.flavor:
            tables.flavor, path = None, Path(folder, "plain")
            tables.save(path)
        font = ImageFont.truetype(path, 600)
        if "fvar" in tables:
            axes = tables["fvar"].axes
            font.set_variation_by_axes(
                [weight if axis.axisTag == "wght" else axis.defaultValue for axis in axes]
            )
        image = Image.new("L", (1800, 1800))
        ImageDraw.Draw(image).text((500, 1100), text, 255, font, anchor="ls", features=["lnum"])
    image = image.point(lambda value: 255 * (value > 127))
    return np.array(image.crop(image.getbbox())) > 0


def likeness(mark: shapely.Geometry, ink: np.ndarray) -> float:
    """Scaled by height alone and centred, so that a wrong width counts against it."""
    x0, y0, x1, y1 = mark.bounds
    pixel = (y1 - y0) / len(ink)
    ink = np.pad(ink, ((0, 0), (100, 100)))
    rows, columns = np.indices(ink.shape)
    own = shapely.contains_xy(
        mark, (x0 + x1) / 2 + (columns + 0.5 - ink.shape[1] / 2) * pixel, y1 - (rows + 0.5) * pixel
    )
    return (own & ink).sum() / (own | ink).sum()


def is_text_face(path: Path) -> bool:
    """Regular or bold by its own tables, with Latin letters and digits."""
    try:
        tables = TTFont(path, fontNumber=0, lazy=True)
        style = (
            (tables["name"].getBestSubFamilyName() or "")
            .lower()
            .replace("italic", "")
            .replace("oblique", "")
        )
        has_text = all(ord(c) in tables.getBestCmap() for c in "aAzZ123")
    except Exception:
        return False
    is_outline = {"glyf", "CFF ", "CFF2"} & set(tables.keys())
    return (
        has_text
        and bool(is_outline)
        and ("fvar" in tables or style.strip() in ("", "regular", "book", "roman", "bold"))
    )


def outcome(path: Path) -> tuple[str, float]:
    design = Design(font=str(path))
    try:
        try:
            plan = make_plan(design, cache=False)
        except DesignError as error:
            return "refused: " + next(
                (reason for reason in REASONS if reason in str(error)), str(error)
            ), 1
        scores = []
        for piece in plan.pieces.values():
            top = from_section(solid_of(piece.whole).slice(piece.layers.change_plane)).intersection(
                blank_face(design).mark_area
            )
            scores.append(
                likeness(
                    top, freetype_ink(path, piece.name.removeprefix("tile "), plan.kit.font.weight)
                )
            )
        return "built" if min(scores) >= LEAST_LIKENESS else "WRONG GLYPH", min(scores)
    except Exception:
        traceback.print_exc()
        return "TRACEBACK", 1


def main(folders: list[str]) -> int:
    found = (path.resolve() for folder in folders for path in Path(folder).rglob("*"))
    paths = sorted(
        {
            path
            for path in found
            if path.suffix.lower() in (*FONT_SUFFIXES, ".otb") and path.is_file()
        }
    )
    if not paths:
        sys.exit(__doc__)
    counts, text, worst = Counter(), Counter(), 1.0
    with ProcessPoolExecutor() as pool:
        for path, (result, score) in zip(paths, pool.map(outcome, paths), strict=True):
            counts[result] += 1
            worst = min(worst, score)
            if is_text := is_text_face(path):
                text[result == "built"] += 1
            if result not in ("built", "refused: no glyph"):
                print(f"{path.name}{' (text face)' if is_text else ''}: {result}", flush=True)
    print(f"\n{len(paths)} files: {dict(Counter(path.suffix.lower() for path in paths))}")
    for result, count in counts.most_common():
        print(f"{count:5} {result}")
    print(
        f"Regular and bold text faces built: {text[True]} of {text.total()}. Lowest likeness: {worst:.3f}"
    )
    return int(
        bool(counts["TRACEBACK"] or counts["WRONG GLYPH"] or text[True] < 0.9 * text.total())
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
