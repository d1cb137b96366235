"""What a face shows, and what is said when it may surprise."""

import re

import pytest
import shapely
import trimesh
from support import ROOT, fronts_drawn, manifest_of, notices_of, plan_of, rules, section, svg_file

import tentiles
from tentiles import Design, DesignError, load_design
from tentiles.errors import message_of
from tentiles.geometry.regions import islands

OWL = ROOT / "examples/animals/owl.svg"
F = '<path d="M30 10h50v16H48v18h26v16H48v30H30z" fill="{}"/>'
UNFITTED = Design(earlier_ways="earlier-pictures")  # its pictures are judged as they are drawn


def said(**changes):
    return " ".join(map(str, notices_of(Design().replace(**changes))))


def feet(design):
    return [round(front.bounds[1], 2) for front in fronts_drawn(design)]


def test_labels_share_a_baseline_and_a_stored_design_keeps_its_tiles(tmp_path):
    file = tmp_path / "letters.toml"
    file.write_text('version = 2\ngame = "tiles"\nvalues = "1:1:É,1:1:E"', encoding="utf-8")
    assert len(set(feet(Design().replace(game="tiles", values="1:1:É,1:1:E")))) == 1
    assert all(
        own.bounds[1] == pytest.approx(-own.bounds[3], abs=0.02)
        for own in fronts_drawn(load_design(file))
    )


def test_a_label_under_a_picture_is_not_dropped_in_silence():
    assert "table" in said(values="1:1:Knight,2:1:Guard", icons={1: OWL}, size=40)


def test_a_repeated_label_is_more_of_that_tile():
    values = Design().replace(game="tiles", values="1:1:A,1:1:N,1:1:N,1:1:A").values
    assert [(own.label, own.count) for own in values] == [("A", 2), ("N", 2)]


def test_a_cutout_whose_colour_shows_on_the_back_is_named():
    design = load_design(ROOT / "examples/numbers.toml", style="cutout")
    assert "back" in " ".join(map(str, notices_of(design)))


def test_a_long_print_names_what_saves_most():
    assert "--layer-height" in said(size=80, nozzle=0.6, bed="300x300")


def test_the_summary_counts_the_spools_and_names_the_way_to_two(tmp_path):
    summary = tentiles.build(Design().replace(players="navy,gold"), tmp_path).summary
    assert "4 spools" in summary
    assert "--players navy/gold,gold/navy" in summary


def test_one_colour_is_a_relief_with_no_change(built):
    changes = {"players": "black/black,white/white", "mark_layers": 4}
    folder = built(**changes)
    assert [plate["changes"] for plate in manifest_of(folder)["plates"]] == [[], []]
    assert len(islands(section(trimesh.load_mesh(folder / "tiles/black-1.stl"), 4.5))) == 2
    assert "relief" in said(**changes)
    assert rules(folder) == set()


def test_a_title_can_be_a_picture_or_two_lines():
    def title(text):
        return plan_of(Design().replace(box=True, title=text)).kit.drawn["lid"].marks()

    owl = max(islands(title(OWL)), key=shapely.area)
    assert owl.area > 0.6 * title(OWL).area
    upper, lower = sorted(islands(title("H\\nH")), key=lambda own: -own.centroid.y)
    assert upper.bounds[1] > lower.bounds[3]


def test_many_cautions_of_a_kind_are_one_notice_with_a_remedy():
    words = ["Knight", "Knife", "Knave", "Kneel"]
    values = ",".join(f"1:1:{word}" for word in words)
    notices = notices_of(Design().replace(game="tiles", values=values, size=20))
    [notice] = [str(own) for own in notices if "may blur" in str(own)]
    assert re.search(r"The same goes for .* more mark.* A larger size", notice)


def test_zero_has_no_pips():
    fronts = fronts_drawn(Design().replace(game="tiles", marks="pips", values="0-6:8"))
    assert [len(islands(front)) for front in fronts] == list(range(7))


def test_a_speck_is_placed_and_can_be_dropped(tmp_path):
    speck = svg_file(tmp_path / "f.svg", F.format("#000"), '<circle cx="85" cy="85" r="0.4"/>')
    design = UNFITTED.replace(icons={1: speck}, values="1:1")
    with pytest.raises(DesignError, match=r"speck .* at its bottom right.*--despeckle") as refusal:
        notices_of(design)
    cured = design.replace(**message_of(refusal.value).remedies[0])
    assert len(islands(fronts_drawn(cured)[0])) == 1


def test_a_larger_size_is_no_larger_than_it_needs_to_be(tmp_path):
    line = '<path d="M10 10L90 90" stroke="black" stroke-width="0.7"/>'
    design = UNFITTED.replace(icons={1: svg_file(tmp_path / "line.svg", line)}, values="1:1")
    with pytest.raises(DesignError) as refusal:
        notices_of(design)
    [size] = [own["size"] for own in message_of(refusal.value).remedies if "size" in own]
    notices_of(design.replace(size=size))
    with pytest.raises(DesignError):
        notices_of(design.replace(size=size - 3))


def test_no_remedy_joins_a_dot_to_its_stem(tmp_path):
    shapes = ['<path d="M49.7 25h0.6v70h-0.6z"/>', '<rect x="42" y="8" width="16" height="16.5"/>']
    design = UNFITTED.replace(icons={1: svg_file(tmp_path / "i.svg", *shapes)}, values="1:1")
    with pytest.raises(DesignError) as refusal:
        notices_of(design)
    assert "thicken" not in str(refusal.value)


def test_two_faulty_pictures_are_named_in_one_run(tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.svg").write_text("<svg")
    with pytest.raises(DesignError, match=r"(?s)one\.svg.*two\.svg"):
        notices_of(Design().replace(icons={1: tmp_path / "one.svg"}, back=tmp_path / "two.svg"))
