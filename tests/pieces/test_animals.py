"""The example's animals print as they are drawn."""

import prusa
import pytest
import trimesh
from support import ROOT, fronts_drawn, notices_of, section

import tentiles
from tentiles.design.fronts import STYLES

EXAMPLE = ROOT / "examples/animals.toml"


@pytest.mark.parametrize("size", [20, 25])
@pytest.mark.parametrize("style", STYLES)
def test_every_animal_suits_the_nozzle_with_nothing_to_note(style, size):
    design = tentiles.load_design(EXAMPLE, style=style, size=size)
    assert len(fronts_drawn(design)) == len(list(EXAMPLE.with_suffix("").glob("*.svg")))
    assert "icons" not in [notice.field for notice in notices_of(design)]


def test_the_toolpaths_follow_the_animals(prusaslicer, built):
    icons = tentiles.load_design(EXAMPLE).icons
    folder = built(game="tiles", values="1-8:1", players="white", icons=icons)
    mesh = trimesh.load_mesh(folder / "plates/white.stl")
    near_top = mesh.bounds[1, 2] - 0.05
    marks = section(mesh, near_top)
    paths = prusaslicer.sliced(folder / "plates/white.3mf")
    top = prusa.plastic([line for line in paths.lines if line.z > near_top])
    assert marks.difference(top.buffer(0.2)).area < 0.002 * marks.area
    assert top.difference(marks.buffer(0.1)).area < 0.002 * marks.area
