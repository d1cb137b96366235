"""An emoji is a picture wherever one is named, and what earlier releases drew still is drawn."""

import pytest
import shapely
from support import fronts_drawn, made, manifest_of, svg_file

from tentiles import Design
from tentiles.design.compiler import compile_design
from tentiles.design.file import design_in


def test_an_emoji_serves_a_back_a_lid_and_a_rows_shape(tmp_path):
    (tmp_path / "set.csv").write_text("text,shape,size\nA,🥚,40", encoding="utf-8")
    out = tmp_path / "out"
    made(out, tmp_path / "set.csv", "--back", "⭐", "--box", "--title", "🐝\\nBees")
    copies = {path.stem for path in out.glob("pictures/*")}
    assert copies == {"emoji_egg", "emoji_star", "emoji_honeybee"}
    assert "CREDITS.md" in manifest_of(out)["files"]


@pytest.mark.system
def test_a_stored_design_keeps_an_emoji_that_a_font_drew():
    lines = 'values = "1:1"\nback = "⚡"\nsize = 40\nfallback_font = "DejaVu Sans"'

    def back_of(version):
        kit = compile_design(design_in(f"version = {version}\n{lines}".encode()))
        return kit.inventory[0].lots[0].sort.back[0].kind

    assert (back_of(3), back_of(4)) == ("Text", "Picture")


@pytest.mark.parametrize("dashes", ['stroke-dasharray="2 1"', 'style="stroke-dasharray: 2, 1"'])
def test_dashes_follow_a_stated_path_length(tmp_path, dashes):
    line = f'<path d="M10 50H90" pathLength="8" {dashes} stroke="black" stroke-width="10"/>'
    design = Design(values="1:1", icons={1: svg_file(tmp_path / "dashes.svg", line)}, size=40)
    [front] = fronts_drawn(design)
    lengths = [dash.bounds[2] - dash.bounds[0] for dash in shapely.get_parts(front)]
    assert lengths == pytest.approx([(front.bounds[2] - front.bounds[0]) / 4] * 3, abs=0.1)
