"""Build the default set in many real fonts, and hold each tile against FreeType's numeral.

python tools/font_sweep.py FOLDER...

The manual's figures are for about 30 of Debian 12's fonts-* packages and two Fontsource families.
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
from tentiles.design.compiler import compile_design
from tentiles.design.completion import pen_of
from tentiles.geometry.regions import from_section
from tentiles.ink.paths import FONT_SUFFIXES
from tentiles.output.plan import make_plan
from tentiles.validator.topology import solid_of

LEAST_LIKENESS = 0.85  # shared ink over all ink; a numeral of a similar font scores about 0.7
LEAST_BUILT = 0.9  # of the text fonts
REASONS = (
    "no glyph",
    "bitmap font",
    "colour picture",
    "single-line",
    "no outline",
    "damaged",
    "a stroke",
    "a counter",
    "intricate",
)


def freetype_ink(path: Path, text: str, weight: int) -> np.ndarray:
    """The pixels that FreeType fills for a text, cropped."""
    with tempfile.TemporaryDirectory() as folder:
        tables = TTFont(path, fontNumber=0)
        if tables.flavor:
            tables.flavor = None
            path = Path(folder, "plain")
            tables.save(path)
        font = ImageFont.truetype(path, 600)
        if "fvar" in tables:
            axes = {axis.axisTag: axis.defaultValue for axis in tables["fvar"].axes}
            if "wght" in axes:
                axes["wght"] = weight
            font.set_variation_by_axes(list(axes.values()))
        image = Image.new("L", (1800, 1800))
        ImageDraw.Draw(image).text((500, 1100), text, 255, font, anchor="ls", features=["lnum"])
    ink = image.point([0] * 128 + [255] * 128)
    return np.array(ink.crop(ink.getbbox())) > 0


def likeness(mark: shapely.Geometry, ink: np.ndarray) -> float:
    """Shared ink over all ink. Scaled by height alone, so that a wrong width counts against it."""
    left, bottom, right, top = mark.bounds
    pixel = (top - bottom) / len(ink)
    ink = np.pad(ink, ((0, 0), (100, 100)))
    rows, columns = np.indices(ink.shape)
    x = (left + right) / 2 + (columns + 0.5 - ink.shape[1] / 2) * pixel
    y = top - (rows + 0.5) * pixel
    own = shapely.contains_xy(mark, x, y)
    return (own & ink).sum() / (own | ink).sum()


def is_text_font(path: Path) -> bool:
    """Regular or bold by its own tables, with Latin letters and digits."""
    try:
        tables = TTFont(path, fontNumber=0, lazy=True)
        style = (tables["name"].getBestSubFamilyName() or "").lower()
        has_text = all(ord(character) in tables.getBestCmap() for character in "aAzZ123")
    except Exception:
        return False
    weight_name = style.replace("italic", "").replace("oblique", "").strip()
    is_usual = "fvar" in tables or weight_name in ("", "regular", "book", "roman", "bold")
    has_outlines = any(tag in tables for tag in ("glyf", "CFF ", "CFF2"))
    return has_text and has_outlines and is_usual


def lowest_likeness(path: Path) -> float:
    """Model the default tiles in a font, and compare the top of each with FreeType's numeral."""
    design = Design(font=str(path))
    plan = make_plan(compile_design(design))
    scores = []
    for lot in plan.kit.inventory[0].lots:
        piece = plan.pieces[lot.piece.name]
        top = from_section(
            solid_of(piece.whole).slice(piece.stack.layers.middle_of(piece.stack.count))
        )
        mark = top.intersection(lot.piece.area())
        numeral = freetype_ink(path, piece.name.removeprefix("tile "), pen_of(design).font.weight)
        scores.append(likeness(mark, numeral))
    return min(scores)


def outcome(path: Path) -> tuple[str, float]:
    """What became of one font, and its lowest likeness."""
    try:
        score = lowest_likeness(path)
    except DesignError as error:
        known = [reason for reason in REASONS if reason in str(error)]
        return f"refused: {known[0] if known else error}", 1
    except Exception:
        traceback.print_exc()
        return "TRACEBACK", 1
    if score < LEAST_LIKENESS:
        return "WRONG GLYPH", score
    return "built", score


def font_files(folders: list[str]) -> list[Path]:
    """Each font file under the folders, once."""
    found = set()
    for folder in folders:
        found.update(path.resolve() for path in Path(folder).rglob("*") if path.is_file())
    return sorted(path for path in found if path.suffix.lower() in (*FONT_SUFFIXES, ".otb"))


def main(folders: list[str]) -> int:
    paths = font_files(folders)
    if not paths:
        sys.exit(__doc__)
    counts = Counter()
    text_counts = Counter()
    worst = 1.0
    with ProcessPoolExecutor() as pool:
        for path, (result, score) in zip(paths, pool.map(outcome, paths), strict=True):
            counts[result] += 1
            worst = min(worst, score)
            name = path.name
            if is_text_font(path):
                text_counts[result] += 1
                name += " (text font)"
            if result not in ("built", "refused: no glyph"):
                print(f"{name}: {result}", flush=True)
    print(f"\n{len(paths)} files: {dict(Counter(path.suffix.lower() for path in paths))}")
    for result, count in counts.most_common():
        print(f"{count:5} {result}")
    print(f"Regular and bold text fonts built: {text_counts['built']} of {text_counts.total()}.")
    print(f"Lowest likeness: {worst:.3f}")
    too_few = text_counts["built"] < LEAST_BUILT * text_counts.total()
    if counts["TRACEBACK"] or counts["WRONG GLYPH"] or too_few:
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
