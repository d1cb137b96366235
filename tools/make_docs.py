"""Write what the code decides: the docs' tables and pictures, output/ and profiles/.

python tools/make_docs.py [--no-pictures]

A table stands between <!-- NAME --> and <!-- end --> in a page. A test fails when one is stale.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from page_pictures import page_pictures
from PIL import Image, ImageDraw, ImageFont

import tentiles
from tentiles import Design
from tentiles.design.compiler import compile_design
from tentiles.design.declare import Parameter
from tentiles.design.parameters import PARAMETERS
from tentiles.design.printer import settings_of
from tentiles.ink.fonts.installed import default_font_file
from tentiles.output.files import profile_files
from tentiles.output.plan import make_plan
from tentiles.output.preview import TABLE, close_up
from tentiles.plates.printer import PRINTERS, Printer
from tentiles.slicers.orca.variants import VARIANTS
from tentiles.validator.findings import RULES

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs/images"
GALLERY = (
    {"style": "raised", "mark_layers": 3},
    {"style": "cutout", "players": "darkred,ivory/darkred"},
    {"style": "inlay", "players": "navy/gold,gold/navy"},
    {"marks": "strokes", "rim": False, "style": "cutout"},
    {"marks": "pips", "values": "1:5,3:5,6:5", "mark_layers": 6},
    {"font": "Vollkorn", "values": "1:5,6:5,9:5", "corner_radius": 5},
    {"font": "WenQuanYi Micro Hei", "values": "1:5:一,2:5:二,3:5:三"},
)


def table(*rows: tuple) -> str:
    head, *body = ["| " + " | ".join(map(str, row)) + " |\n" for row in rows]
    return "".join([head, "|---" * len(rows[0]) + "|\n", *body])


def default_of(declared: Parameter) -> str:
    value = declared.write(declared.default)
    if isinstance(value, bool):
        value = str(value).lower()
    return declared.auto or f"`{value}`"


def parameters() -> str:
    sections = []
    for group, members in groupby(PARAMETERS.values(), key=lambda declared: declared.group):
        rows = [(f"`{own.name}`", default_of(own), own.help, own.kind.allowed) for own in members]
        sections.append(
            f"### {group}\n\n" + table(("Name", "Default", "Meaning", "Allowed"), *rows)
        )
    return "\n".join(sections)


def rules() -> str:
    headings = ("Rule", "Severity", "A warning when printable", "Applies to", "Meaning", "Remedy")
    rows = [
        (f"`{name}`", rule.severity, rule.harmless, rule.scope, rule.meaning, rule.remedy)
        for name, rule in RULES.items()
    ]
    return table(headings, *rows)


def printers() -> str:
    return table(("`--printer`", "Bed, mm", "Slicers"), *map(printer_row, PRINTERS.values()))


def printer_row(printer: Printer) -> tuple[str, ...]:
    """With its usual slicer, and those whose projects name its presets."""
    slicers = [printer.slicer, *(name for name in VARIANTS if name in printer.presets)]
    bed = printer.bed.describe().replace(" ", "")
    return f"`{printer.name}`", bed, ", ".join(dict.fromkeys(slicers))


def refreshed(page: str) -> str:
    """A page with each of its tables made again."""
    makers = {maker.__name__: maker for maker in (parameters, rules, printers)}

    def remade(match: re.Match) -> str:
        return f"{match[1]}\n{makers[match[2]]()}\n{match[3]}"

    return re.sub(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", remade, page, flags=re.S)


def keep(image: Image.Image, name: str, width: int) -> None:
    image.thumbnail((width, 10_000), Image.Resampling.LANCZOS)
    image.convert("RGB").save(IMAGES / name, optimize=True)


def gallery() -> None:
    image = Image.new("RGB", (1200, 230 * len(GALLERY) + 10), TABLE)
    font = ImageFont.truetype(default_font_file(400), 20)
    for row, changes in enumerate(GALLERY):
        image.paste(
            close_up(make_plan(compile_design(Design().replace(**changes))).plates, (1200, 190)),
            (0, 230 * row + 40),
        )
        shown = {name: value for name, value in changes.items() if str(value).isascii()}
        flags = (
            f"--no-{k}" if v is False else f"--{k.replace('_', '-')} {v}" for k, v in shown.items()
        )
        caption = " ".join(flags) + ("" if shown == changes else ", with labels")
        ImageDraw.Draw(image).text((40, 230 * row + 18), caption, "#3b3730", font)
    keep(image, "gallery.png", 1200)


def strips() -> None:
    shapes = ("circle", "hexagon", "triangle", ROOT / "examples/animals/cat.svg")
    one_tile = Design().replace(values="3:1", players="navy", size=40)
    designs = {
        "shapes": [one_tile.replace(shape=shape) for shape in shapes],
        "tokens": [tentiles.load_design(ROOT / "examples/tokens.toml")],
        "dominoes": [Design().replace(game="dominoes", up_to=2)],
    }
    for name, own in designs.items():
        plates = [plate for design in own for plate in make_plan(compile_design(design)).plates]
        keep(close_up(plates, (1000, 200)), f"{name}.png", 1000)


def kits(work: Path) -> None:
    designs = {
        "box": Design().replace(box=True, players="firebrick,ivory"),
        "solitaire": Design().replace(game="solitaire", players="goldenrod"),
    }
    for name, design in designs.items():
        tentiles.build(design, work / name)
        keep(Image.open(work / name / "preview.png"), f"{name}.png", 800)
        subprocess.run(
            ["pdftoppm", "-r", "60", "-png", work / name / "rules.pdf", work / name], check=True
        )
    pages = [Image.open(path) for path in sorted(work.glob("*.png"))]
    sheet = Image.new(
        "RGB", (sum(page.width + 10 for page in pages) + 10, pages[0].height + 20), TABLE
    )
    for number, page in enumerate(pages):
        sheet.paste(page, (10 + number * (page.width + 10), 10))
    keep(sheet, "rules.png", 1500)


def main(arguments: list[str]) -> None:
    for path in (ROOT / "docs").rglob("*.md"):
        path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
    tentiles.build(out=ROOT / "output")
    shutil.rmtree(ROOT / "profiles", ignore_errors=True)
    (ROOT / "profiles").mkdir()
    for name, data in profile_files(settings_of(Design())).items():
        (ROOT / "profiles" / name).write_bytes(data)
    if "--no-pictures" in arguments:
        return
    gallery()
    strips()
    with tempfile.TemporaryDirectory() as work:
        kits(Path(work))
    page_pictures()


if __name__ == "__main__":
    main(sys.argv[1:])
