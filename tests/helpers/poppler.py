"""PDFs as Poppler reads them."""

import subprocess
from dataclasses import dataclass
from xml.etree import ElementTree

import prusa
import shapely


@dataclass
class Words:
    """Text in one font on one line, with its size in points and its box in points."""

    text: str
    size: float
    box: shapely.Polygon


@dataclass
class Page:
    box: shapely.Polygon
    words: list[Words]


def poppler(tool, *arguments):
    command = [prusa.program(tool), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def pages_of(path):
    options = ["-xml", "-stdout", "-i", "-noroundcoord", "-zoom", "1"]
    document = ElementTree.fromstring(poppler("pdftohtml", *options, path))
    sizes = {font.get("id"): float(font.get("size")) for font in document.iter("fontspec")}
    return [
        Page(_box(page), [_words(text, sizes) for text in page.iter("text")])
        for page in document.iter("page")
    ]


def _words(text, sizes):
    return Words("".join(text.itertext()), sizes[text.get("font")], _box(text))


def _box(element):
    left, top, width, height = (
        float(element.get(key)) for key in ("left", "top", "width", "height")
    )
    return shapely.box(left, top, left + width, top + height)
