"""Write what the code decides: the docs' gallery, lists and pictures, output/ and profiles/.

python tools/make_docs.py [--no-pictures]

A list stands between <!-- NAME --> and <!-- end --> in a page. A test fails when one is stale.
The pictures of the page need a browser, and are made by page_pictures.py.
"""

import math
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import tentiles
from tentiles import Design
from tentiles.design.compiler import compile_design
from tentiles.design.declare import Parameter
from tentiles.design.parameters import PARAMETERS
from tentiles.design.printer import settings_of
from tentiles.ink.fonts.installed import default_font_file
from tentiles.kinds import Switch
from tentiles.output.examples import Example, examples, set_picture
from tentiles.output.files import profile_files
from tentiles.output.loading import totals_line
from tentiles.output.plan import Plan, make_plan
from tentiles.output.preview import TABLE, close_up
from tentiles.plates.plate import Plate
from tentiles.plates.printer import PRINTERS
from tentiles.validator.findings import RULES, Rule

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs/images"
EXAMPLES = ROOT / "examples"
CELL = (700, 200)  # pixels of one design under its caption
SET_PICTURE = (800, 360)  # pixels
ROWS_SHOWN = 2  # of an example's table, under its headers
IN_README = (
    "status-tokens",
    "picture-pairs",
    "poker-chips",
    "number-tokens",
    "name-tags",
    "classic",
)
INK = "#3b3730"
STYLES = (
    {"style": "raised", "mark_layers": 3},
    {"style": "cutout", "players": "darkred,ivory/darkred", "mark_layers": 3},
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
OWL_OVER_WORDS = f"{EXAMPLES / 'animals/owl.svg'}\\nOur game"
FEW = {"styles": {"values": "2:1,3:1"}, "backs": {"values": "3:1", "players": "goldenrod/black"}}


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
    return "\n".join(
        f"## {name}\n\n{''.join(map(parameter_line, group))}" for name, group in groups
    )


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
    return f"The names are {', '.join(f'`{name}`' for name in PRINTERS)}.\n"


def table_of(example: Example) -> Path | None:
    """The table that an example's file names, if any."""
    keys = tomllib.loads(example.file.read_text(encoding="utf-8")) if example.file else {}
    return example.file.with_name(keys["table"]) if "table" in keys else None


def gallery() -> str:
    """Every example, and those with a table first."""
    in_order = sorted(examples(), key=lambda example: table_of(example) is None)
    return "\n".join(map(gallery_entry, in_order))


def gallery_entry(example: Example) -> str:
    parts = [
        f"## {example.title}",
        example.caption,
        f"![{example.title}](images/gallery/{example.name}.png)",
    ]
    if table := table_of(example):
        rows = table.read_text(encoding="utf-8").splitlines()[: 1 + ROWS_SHOWN]
        parts.append("\n".join(["```csv", *rows, "```"]))
    file = f" examples/{example.file.name}" if example.file else ""
    parts.append(f"```sh\ntentiles build{file}\n```\n")
    return "\n\n".join(parts)


def refreshed(page: str) -> str:
    """A page with each of its lists made again."""
    makers = {maker.__name__: maker for maker in (gallery, parameters, rules, printers)}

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


def plan_of(design: Design) -> Plan:
    return make_plan(compile_design(design))


def plates_of(design: Design) -> list[Plate]:
    return plan_of(design).plates


def gallery_pictures() -> None:
    """Each example's set over its prints, swaps and grams, and some of them side by side."""
    shutil.rmtree(IMAGES / "gallery", ignore_errors=True)
    (IMAGES / "gallery").mkdir()
    plans = {example.name: plan_of(example.design()) for example in examples()}
    width, height = SET_PICTURE
    font = ImageFont.truetype(default_font_file(400), 20)
    for name, plan in plans.items():
        image = Image.new("RGB", (width, height + 40), TABLE)
        image.paste(set_picture(plan, SET_PICTURE))
        ImageDraw.Draw(image).text((width / 2, height + 14), totals_line(plan), INK, font, "mm")
        keep(image, f"gallery/{name}.png", width)
    width, height = 540, 270
    image = Image.new("RGB", (3 * width, 2 * height), TABLE)
    for index, name in enumerate(IN_README):
        row, column = divmod(index, 3)
        image.paste(set_picture(plans[name], (width, height)), (column * width, row * height))
    keep(image, "examples.png", image.width)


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


def variations() -> None:
    for name, cells in {"styles": STYLES, "backs": BACKS}.items():
        designs = {as_flags(changes): Design().replace(**FEW[name] | changes) for changes in cells}
        captioned(name, designs)


def strips() -> None:
    shapes = ("circle", "hexagon", "triangle", EXAMPLES / "animals/cat.svg")
    one_tile = Design().replace(values="3:1", players="navy", size=40)
    designs = {
        "shapes": [one_tile.replace(shape=shape) for shape in shapes],
        "dominoes": [Design().replace(game="dominoes", up_to=2)],
        "touch": [
            Design().replace(tactile=True, size=35, values="3:1", players="navy,red,green,gray")
        ],
    }
    for name, in_a_row in designs.items():
        plates = [plate for design in in_a_row for plate in plates_of(design)]
        keep(close_up(plates, (1000, 200)), f"{name}.png", 1000)


def kits(work: Path) -> None:
    designs = {
        "box": Design().replace(box=True, players="firebrick,ivory", title=OWL_OVER_WORDS),
        "solitaire": Design().replace(game="solitaire", players="goldenrod"),
    }
    for name, design in designs.items():
        tentiles.build(design, work / name)
        keep(set_picture(plan_of(design), (800, 500)), f"{name}.png", 800)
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
    gallery_pictures()
    variations()
    strips()
    with tempfile.TemporaryDirectory() as work:
        kits(Path(work))


if __name__ == "__main__":
    main(sys.argv[1:])
