"""Write what the code decides: the docs' tables and pictures, output/ and profiles/.

python tools/make_docs.py [--no-pictures]

A table stands between <!-- NAME --> and <!-- end --> in a page. A test fails when one is stale.
"""

import math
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
from tentiles.kinds import Switch
from tentiles.output.files import profile_files
from tentiles.output.plan import make_plan
from tentiles.output.preview import TABLE, close_up
from tentiles.plates.plate import Plate
from tentiles.plates.printer import PRINTERS, Printer
from tentiles.slicers.orca.variants import VARIANTS
from tentiles.validator.findings import RULES, Rule

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs/images"
EXAMPLES = ROOT / "examples"
CELL = (700, 200)  # pixels of a gallery
INK = "#3b3730"
STYLES = (
    {"style": "raised", "mark_layers": 3},
    {"style": "cutout", "players": "darkred,ivory/darkred"},
    {"style": "inlay", "players": "navy/gold,gold/navy"},
    {"marks": "strokes", "rim": False, "style": "cutout"},
    {"marks": "pips", "values": "3:5,6:5", "mark_layers": 6},
    {"font": "Vollkorn", "values": "6:5,9:5", "corner_radius": 5},
)
BACKS = (
    {"back": "Oma"},
    {"back": EXAMPLES / "animals/owl.svg"},
    {"magnet": "6x2"},
    {"two_sided": True, "back": "TEN", "size": 30},
)
FEW = {"gallery": {"values": "2:1,3:1"}, "backs": {"values": "3:1", "players": "goldenrod/black"}}


def table(*rows: tuple) -> str:
    head, *body = ["| " + " | ".join(map(str, row)) + " |\n" for row in rows]
    return "".join([head, "|---" * len(rows[0]) + "|\n", *body])


def default_of(declared: Parameter) -> str:
    value = declared.write(declared.default)
    if isinstance(value, bool):
        value = str(value).lower()
    return declared.auto or f"`{value}`"


RULE_SCOPES = {
    "any file": "Any file",
    "printable": "Printable level only",
    "with a printer": "With a printer",
    "tentiles folder": "Built folders",
}


def parameters() -> str:
    groups = groupby(PARAMETERS.values(), key=lambda declared: declared.group)
    return "\n".join(f"## {name}\n\n{''.join(map(parameter_line, own))}" for name, own in groups)


def parameter_line(declared: Parameter) -> str:
    line = f"- **`{declared.name}`** ({default_of(declared)}): {declared.help}"
    if isinstance(declared.kind, Switch):
        return f"{line}\n"
    return f"{line} Use {declared.kind.allowed}.\n"


def rules() -> str:
    sections = []
    for scope, title in RULE_SCOPES.items():
        lines = [rule_line(name, rule) for name, rule in RULES.items() if rule.scope == scope]
        sections.append("\n".join([f"### {title}", "", *lines, ""]))
    return "\n".join(sections)


def rule_line(name: str, rule: Rule) -> str:
    words = [f"- `{name}`{' (warning)' if rule.severity == 'warning' else ''}: {rule.meaning}"]
    if rule.harmless:
        words.append("*Harmless.*" if rule.harmless == "always" else f"*Harmless {rule.harmless}.*")
    if rule.slicer:
        words.append(f"PrusaSlicer {rule.slicer}.")
    return " ".join(words)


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


def as_flags(changes: dict) -> str:
    words = []
    for name, value in changes.items():
        declared = PARAMETERS[name]
        if isinstance(value, bool):
            words.append(declared.flag if value else declared.off_flag)
        else:
            words.append(f"{declared.flag} {getattr(value, 'name', value)}")
    return " ".join(words)


def plates_of(design: Design) -> list[Plate]:
    return make_plan(compile_design(design)).plates


def captioned(name: str, designs: dict[str, Design]) -> None:
    """Each design's pieces under its caption, in two columns."""
    width, height = CELL
    image = Image.new("RGB", (2 * width, height * math.ceil(len(designs) / 2) + 10), TABLE)
    font = ImageFont.truetype(default_font_file(400), 22)
    for index, (caption, design) in enumerate(designs.items()):
        row, column = divmod(index, 2)
        played = [plate for plate in plates_of(design) if plate.category.is_played]
        image.paste(close_up(played, (width, height - 50)), (column * width, row * height + 50))
        ImageDraw.Draw(image).text((column * width + 30, row * height + 20), caption, INK, font)
    keep(image, f"{name}.png", 2 * width)


def galleries() -> None:
    for name, cells in {"gallery": STYLES, "backs": BACKS}.items():
        designs = {as_flags(changes): Design().replace(**FEW[name] | changes) for changes in cells}
        captioned(name, designs)
    files = [*sorted(EXAMPLES.glob("*.toml")), EXAMPLES / "tile-rummy.csv"]
    captioned("examples", {path.name: tentiles.load_design(path) for path in files})


def strips() -> None:
    shapes = ("circle", "hexagon", "triangle", EXAMPLES / "animals/cat.svg")
    one_tile = Design().replace(values="3:1", players="navy", size=40)
    designs = {
        "shapes": [one_tile.replace(shape=shape) for shape in shapes],
        "tokens": [tentiles.load_design(EXAMPLES / "tokens.toml")],
        "dominoes": [Design().replace(game="dominoes", up_to=2)],
        "touch": [
            Design().replace(tactile=True, size=35, values="3:1", players="navy,red,green,gray")
        ],
    }
    for name, own in designs.items():
        plates = [plate for design in own for plate in plates_of(design)]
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
    galleries()
    strips()
    with tempfile.TemporaryDirectory() as work:
        kits(Path(work))
    page_pictures()


if __name__ == "__main__":
    main(sys.argv[1:])
