"""Text as Pango lays it out and Cairo draws it, to hold our outlines against."""

import os
import subprocess
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import shapely
from PIL import Image
from scipy.ndimage import binary_dilation

EM = 200  # pixels
_SLACK = 2  # pixels


def span(text, font, size=1):
    """Markup for `text` in one of our fonts, at `size` ems."""
    description = f"{font.typeface.family}, weight={font.weight} {size * EM:.3f}px"
    return f"<span font={quoteattr(description)} font_features='lnum'>{escape(text)}</span>"


def pango_ink(markup, fonts, folder):
    """The markup's ink, cropped. Pango can see only the files of `fonts`."""
    for number, font in enumerate(fonts):
        (folder / f"{number}{font.suffix}").write_bytes(font.data)
    config = folder / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>")
    (folder / "text.txt").write_text(markup, encoding="utf-8")
    options = "--markup --no-display --hinting=none --hint-metrics=off --subpixel-positions"
    files = ["--output", folder / "text.png", folder / "text.txt"]
    subprocess.run(
        ["pango-view", *options.split(), "--language=und", f"--margin={EM}", *files],
        env=os.environ | {"FONTCONFIG_FILE": str(config), "LC_ALL": "C.UTF-8"},
        check=True,
    )
    image = Image.open(folder / "text.png").convert("L").point(lambda grey: 255 * (grey < 128))
    return np.array(image.crop(image.getbbox())) > 0


def stray_share(ink, drawing):
    """The share of the ink, ours or Pango's, that lies over 1% of an em from the other's."""
    left, _, _, top = ink.bounds
    drawing = np.pad(drawing, EM)
    rows, columns = np.indices(drawing.shape) - EM + 0.5
    ours = shapely.contains_xy(ink, left + columns / EM, top - rows / EM)
    only_ours = ours & ~binary_dilation(drawing, iterations=_SLACK)
    only_theirs = drawing & ~binary_dilation(ours, iterations=_SLACK)
    return (only_ours | only_theirs).sum() / drawing.sum()
