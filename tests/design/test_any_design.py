"""Seeded random designs: each builds right, or is refused clearly."""

import re
import tempfile
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support import ROOT, bodies, font_file, manifest_of, section

import tentiles
from tentiles import Design, DesignError
from tentiles.design.inventory import inventory_of
from tentiles.design.needs import is_multi_material
from tentiles.design.parameters import PARAMETERS, EarlierWay
from tentiles.plates.printer import PRINTERS

pytestmark = pytest.mark.system


def lengths(usual, name):
    """Mostly usual values, so that most designs build, and some from the whole allowed range."""
    kind = PARAMETERS[name].kind
    return st.sampled_from([usual] * 5 + [(kind.low, kind.high)]).flatmap(
        lambda ends: st.floats(*ends)
    )


VALUES = st.dictionaries(
    st.integers(1, 10) | st.integers(0, 12), st.integers(1, 6), min_size=1, max_size=3
)
SPACE = {
    "size": lengths((10, 45), "size"),
    "thickness": lengths((1, 8), "thickness"),
    "corner_radius": lengths((0, 4), "corner_radius"),
    "chamfer": lengths((0, 0.9), "chamfer"),
    "rim": st.booleans(),
    "style": st.sampled_from(["raised", "cutout", "inlay"]),
    "marks": st.sampled_from(["numerals", "strokes", "pips"]),
    "mark_size": lengths((5, 9), "mark_size"),
    "mark_layers": st.integers(1, 20),
    "font": st.sampled_from(
        ["Lato", "Vollkorn", "DejaVu Serif", "Inter", font_file("wqy-microhei.ttc")]
    ),
    "weight": st.sampled_from([400, 700, 400, 700, 100]),
    "font_index": st.sampled_from([None, None, None, 1]),
    "thicken": lengths((0, 0.3), "thicken"),
    "players": st.sampled_from(["red", "Ann=#123/gold,white", "red,green,blue"]),
    "printer": st.sampled_from(list(PRINTERS)),
    "slicer": st.sampled_from(["prusa", "orca", "bambu", "cura"]),
    "bed": st.tuples(st.floats(90, 400), st.floats(90, 400)),
    "max_height": lengths((30, 300), "max_height"),
    "excluded": st.sampled_from(["0-30x0-30", "80-100x80-100;0-200x0-9"]),
    "change_gcode": st.sampled_from(["M0", "M400\nPAUSE"]),
    "spools": st.sampled_from(["one", "several", 3]),
    "multi_material": st.booleans(),
    "nozzle": lengths((0.3, 0.8), "nozzle"),
    "layer_height": lengths((0.04, 0.3), "layer_height"),
    "first_layer": lengths((0.05, 0.35), "first_layer"),
    "infill": st.integers(5, 100),
    "draft": st.booleans(),
    "one_job": st.booleans(),
    "margin": lengths((0, 15), "margin"),
    "gap": lengths((1, 10), "gap"),
    "box": st.booleans(),
    "clearance": st.floats(0.1, 0.8),
    "title": st.sampled_from(["Zehn", "10", "A & B"]),
    "language": st.sampled_from(["de", "fr", "es"]),
    "large_print": st.booleans(),
    "fallback_font": st.just("DejaVu Sans"),
    "paper": st.sampled_from(["a4", "letter"]),
    "game": st.sampled_from(["ten", "ten", "tiles", "solitaire"]),
    "counters": st.integers(1, 60),
    "counter_size": st.floats(12, 25),
    "counter_thickness": st.floats(1.2, 4),
    "format": st.sampled_from(["stl", "3mf", "step"]),
    "sample": st.booleans(),
}
ANIMALS = [str(path) for path in sorted((ROOT / "examples/animals").glob("*.svg"))]
# Entries of `values`, by the word for one of their tiles. Those with a 1 make it repeat.
ENTRIES = {"0": "0:1:blank", "1-a": "1:2:A,1:1:É", "3": "2-3:1", "7": "7:1:♥", "10": "10:1:Qu"}
BACKS = st.sampled_from(["X", "Oma", "♥", *ANIMALS[:4]])
MAGNETS = st.tuples(st.floats(2, 16), st.floats(0.5, 3))
GIFT_PARAMETERS = {"icons", "back", "magnet", "only", "corner_value", "face_down"}

SHAPED = {
    "shape": st.sampled_from(["circle", "hexagon", "triangle", "square", ANIMALS[0], ANIMALS[5]]),
    "depth": st.floats(15, 40),
    "hole": st.floats(1.5, 6),
    "two_sided": st.booleans(),
    "tactile": st.booleans(),
    "baseline": st.booleans(),
    "long_lid": st.booleans(),
    "palette": st.sampled_from(["black", "red,gold,black"]),
    "hole_at": st.sampled_from(["top", "left", "right"]),
    "racks": st.integers(0, 1),
    "earlier_ways": st.sampled_from(get_args(EarlierWay)),
    "up_to": st.integers(1, 2),
    "picture_ink": st.sampled_from(["dark", "light"]),
    "columns": st.just("Notes="),
    "despeckle": st.floats(0, 1),
    "table": st.sampled_from([None, None, None, str(ROOT / "examples/tokens.csv")]),
}


@st.composite
def gifts(draw):
    """Sets with letters, pictures and backs, whose names for tiles agree with each other."""
    words = draw(st.lists(st.sampled_from(list(ENTRIES)), min_size=1, max_size=2, unique=True))
    usual = ("corner_radius", "chamfer", "rim", "thicken", "box", "title", "clearance", "format")
    usual += ("mark_layers", "layer_height", "first_layer", "multi_material", "one_job")
    changes = draw(st.fixed_dictionaries({}, optional={name: SPACE[name] for name in usual}))
    changes |= {
        "values": ",".join(ENTRIES[word] for word in words),
        "players": "red,blue",
        "fallback_font": "DejaVu Sans",
        "game": draw(st.sampled_from(["tiles", "ten"])),
        "size": draw(st.sampled_from([25, 20, 32, 16])),
        "style": draw(st.sampled_from(["inlay", "raised", "inlay", "cutout"])),
        "face_down": draw(st.booleans()),
        "corner_value": draw(st.booleans()),
    }
    maybe = {
        "icons": st.dictionaries(st.sampled_from(words), st.sampled_from(ANIMALS), min_size=1),
        "only": st.lists(
            st.sampled_from([f"red-{word}" for word in words]), min_size=1, max_size=3
        ),
    }
    maybe |= draw(st.sampled_from([{"back": BACKS}, {"magnet": MAGNETS}]))
    return changes | {name: draw(own) for name, own in maybe.items() if draw(st.booleans())}


def builds_clean(changes, folder):
    """False for a clear refusal. Anything else but a build that passes the audit fails."""
    try:
        design = Design().replace(**changes)
        tentiles.build(design, folder, cache=False)
    except DesignError as refusal:
        assert refusal.field in PARAMETERS, refusal  # so no failure of the kernel or of a check
        assert re.search("(Use|[Gg]ive|Leave|Make) ", str(refusal))
        assert not folder.exists()
        return False
    report = tentiles.validate(folder, ignore=["thin-feature"])
    assert not any(file.findings for file in report.files), str(report)
    return True


def builds_right(changes, folder):
    """The same for square tiles and counters, which are measured too."""
    if not builds_clean(changes, folder):
        return False
    design = Design().replace(**changes)
    plate = manifest_of(folder)["plates"][0]
    piece = max(bodies(folder / f"plates/{plate['name']}.stl"), key=lambda body: body.volume)
    assert piece.is_volume
    side = design.counter_size if design.game == "solitaire" else design.size
    assert piece.extents[:2] == pytest.approx([side, side], abs=0.05)
    if design.game != "solitaire":
        assert_heights(design, piece, plate["change_layer"])
    return True


def assert_heights(design, tile, change_layer):
    """The body is as thick as was asked, and the marks begin at the layer that the user is told."""
    covering = inventory_of(design)[0].stack.marked[0].count
    marks = (design.mark_layers or covering) * design.layer_height
    if design.face_down and design.style == "inlay":
        body = tile.extents[2] - marks - 0.002
        under_body = design.first_layer + marks - design.layer_height
        assert change_layer == 1
        whole = section(tile, under_body + 0.01)
        marked = section(tile, under_body - 0.01)
    else:
        body = design.first_layer + (change_layer - 2) * design.layer_height
        has_own_marks = design.style == "inlay" or not is_multi_material(design)
        assert tile.extents[2] == pytest.approx(body + marks if has_own_marks else body, abs=0.004)
        whole = section(tile, body - 1e-3)
        marked = section(tile, body + design.layer_height / 2)
    is_thinnest = body < design.first_layer + 1.5 * design.layer_height
    assert abs(body - design.thickness) <= design.layer_height / 2 + 1e-3 or is_thinnest
    assert whole.area > 0.75 * design.size**2
    assert marked.area < whole.area - 0.1 or any(value.is_blank for value in design.values)


def outcomes_of(designs, count, builds=builds_right):
    outcomes = []

    @settings(max_examples=count, phases=[Phase.generate])
    @given(designs)
    def check(changes):
        with tempfile.TemporaryDirectory() as folder:
            outcomes.append((changes, builds(changes, Path(folder, "out"))))

    check()
    return outcomes


def test_every_parameter_is_drawn():
    assert {*SPACE, *GIFT_PARAMETERS, *SHAPED, "values", "pieces"} == PARAMETERS.keys()


def test_any_design_builds_right_or_is_refused_clearly():
    outcomes = outcomes_of(st.fixed_dictionaries({"values": VALUES}, optional=SPACE), 60)
    assert 15 < sum(is_built for _, is_built in outcomes) < 60


def test_any_gift_builds_right_or_is_refused_clearly():
    built = [changes for changes, is_built in outcomes_of(gifts(), 40) if is_built]
    assert 15 < len(built) < 40
    assert all(any(changes.get(name) for changes in built) for name in GIFT_PARAMETERS)


def test_any_shape_or_game_builds_clean_or_is_refused_clearly():
    usual = ("rim", "style", "box", "multi_material", "one_job", "chamfer", "mark_layers", "slicer")
    always = {
        "values": st.just("1:2,2:1"),
        "size": st.floats(22, 45),
        "game": st.sampled_from(["ten", "tiles", "dominoes", "reversi"]),
        "back": st.sampled_from([None, "X", "X", ANIMALS[0]]),
        "shape": SHAPED["shape"],
        "up_to": SHAPED["up_to"],
    }
    optional = {name: own for name, own in SHAPED.items() if name not in always}
    optional |= {name: SPACE[name] for name in usual}
    outcomes = outcomes_of(st.fixed_dictionaries(always, optional=optional), 30, builds_clean)
    assert sum(is_built for _, is_built in outcomes) > 15
