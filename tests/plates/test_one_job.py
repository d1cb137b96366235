"""`--one-job`: every player on one plate."""

import json
import re
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import prusa
import pytest
import shapely
from homes import SHARED, needs_shared
from support import cli, manifest_of, members, plan_of, resign, rules, strict_model, write_zip

from tentiles import Design
from tentiles.output.summary import summary_of
from tentiles.slicers.toolpaths.job import section

SMALL = {"one_job": True, "values": "1:2,2:1"}
THREE = "red/white,blue/white,gold/red"
SAMPLE = SHARED / "projects/bambu-a1-one-job.3mf"


def filaments_on_card(folder):
    found = re.findall(r"\*\*(\w+)\*\* as filament (\d)", (folder / "PRINT.md").read_text())
    return {colour: int(number) for colour, number in found}


def objects_of(path):
    """For each object, its parts' filaments, and the box round its tiles' middles."""
    inside = members(path)
    model = ElementTree.fromstring(inside["3D/3dmodel.model"])
    config = ElementTree.fromstring(inside["Metadata/model_settings.config"])

    def shift(node):
        x, y, _ = map(float, node.get("transform", "0 0 0").split()[-3:])
        return complex(x, y)

    for item in model.findall("{*}build/{*}item"):
        number = item.get("objectid")
        components = model.findall(f".//{{*}}object[@id='{number}']//{{*}}component")
        parts = config.findall(f"object[@id='{number}']/part")
        assert [own.get("objectid") for own in components] == [own.get("id") for own in parts]
        spots = [shift(item) + shift(own) for own in components]
        filaments = [own.find("metadata[@key='extruder']").get("value") for own in parts]
        yield filaments, shapely.MultiPoint([(own.real, own.imag) for own in spots]).envelope


def project_of(path):
    return json.loads(members(path)["Metadata/project_settings.config"])


def test_on_an_a1_the_default_set_prints_by_object_with_two_changes(built):
    folder = built(printer="bambu-a1", one_job=True)
    plate = folder / "plates/all.3mf"
    (black, one), (white, other) = objects_of(plate)
    assert (black, white) == (["1", "2"] * 15, ["2", "1"] * 15)
    assert one.distance(other) - 20 >= 76
    project = project_of(plate)
    assert project["print_sequence"] == "by object"
    assert "print_sequence" in project["different_settings_to_system"][0].split(";")
    assert project["filament_colour"] == ["#000000", "#FFFFFF"]
    card = (folder / "PRINT.md").read_text()
    assert re.search(r"with 2 changes of filament .* roughly 1 g", card)
    assert strict_model(plate).GetBuildItems().Count() == 2
    assert rules(folder) == set()


@needs_shared
def test_it_has_the_layout_of_the_project_that_sliced_right(built):
    plate = built(printer="bambu-a1", one_job=True) / "plates/all.3mf"
    assert members(plate).keys() == members(SAMPLE).keys()
    for (own, block), (proved, proved_block) in zip(
        objects_of(plate), objects_of(SAMPLE), strict=True
    ):
        assert (own, block.area) == (proved, proved_block.area)
    ours, proved = project_of(plate), project_of(SAMPLE)
    unlike = {key for key in proved if ours.get(key) != proved[key]}
    assert unlike == {"different_settings_to_system", "wipe_tower_x", "wipe_tower_y"}


def test_where_the_head_has_no_room_it_prints_by_layer_and_says_the_cost(tmp_path):
    run = cli("build", "--one-job", "--printer", "bambu-a1-mini", cwd=tmp_path)
    assert re.search(r"layer by layer, with 27 changes of filament .* roughly 20 g", run.stdout)
    assert project_of(tmp_path / "output/plates/all.3mf")["print_sequence"] == "by layer"


def test_a_colour_keeps_its_filament_over_the_whole_build(built):
    folder = built(
        **SMALL, printer="bambu-x1c", players="red/white,blue/#ffffff,gold/red", box=True
    )
    wanted = {"plates/box": {"1"}, "plates/lid": {"1", "2"}, "tiles/blue-1": {"3", "2"}}
    wanted["plates/all"] = {"1", "2", "3", "4"}
    for name, filaments in wanted.items():
        path = folder / f"{name}.3mf"
        assert project_of(path)["filament_colour"] == ["#FF0000", "#FFFFFF", "#0000FF", "#FFD700"]
        assert {number for own, _ in objects_of(path) for number in own} == filaments
    assert filaments_on_card(folder) == {"red": 1, "white": 2, "blue": 3, "gold": 4}
    assert len(manifest_of(folder)["plates"][0]["grams"]) == 4
    assert rules(folder) == set()


@pytest.mark.slicer
@pytest.mark.parametrize(
    "changes",
    [
        {"printer": "prusa-xl"},
        {"printer": "prusa-xl", "players": THREE, "style": "inlay", "thickness": 2},
        {"printer": "prusa-mk4s", "style": "cutout", "thickness": 2},
    ],
    ids=str,
)
def test_it_slices_with_every_colour_in_its_place(copied, changes):
    folder = copied(**SMALL, **changes)
    run = cli("slice", folder, *prusa.NEW.flags)
    assert run.returncode == 0, run.stderr
    paths = prusa.Toolpaths((folder / "gcode/all.gcode").read_text())
    card = (folder / "PRINT.md").read_text()
    tools = {colour: number - 1 for colour, number in filaments_on_card(folder).items()}
    [plate] = plan_of(Design().replace(**SMALL, **changes)).plates
    for piece, colours, x, y in plate.placements:
        own = [
            line
            for line in paths.lines
            if max(abs(line.points[0][0] - x), abs(line.points[0][1] - y)) < 11
        ]
        assert {line.tool for line in own if line.z < paths.heights[-1]} == {tools[colours[0]]}
        second = prusa.plastic([line for line in own if line.tool == tools[colours[1]]])
        marks = section(list(piece.parts.values())[1], piece.height - 0.05)
        assert (
            second.symmetric_difference(shapely.affinity.translate(marks, x, y)).area
            < 0.07 * marks.area
        )
    changes_made = sum(
        one.tool != other.tool for one, other in zip(paths.lines, paths.lines[1:], strict=False)
    )
    assert f"with {changes_made} changes of filament" in card
    assert rules(folder) == set()


@pytest.mark.slicer
def test_a_plate_for_bambu_studio_slices_in_prusaslicer_too(copied):
    folder = copied(**SMALL, printer="bambu-a1", thickness=1)
    assert cli("slice", folder, "--printer", "prusa-xl", *prusa.NEW.flags).returncode == 0
    paths = prusa.Toolpaths((folder / "gcode/all.gcode").read_text())
    first_layer = Counter(line.tool for line in paths.lines if line.z == 0.2)
    assert first_layer[0] == pytest.approx(first_layer[1], rel=0.05)


@pytest.mark.parametrize(
    ("changes", "old", "new"),
    [
        ({"printer": "prusa-xl"}, b'value="2" />\n  </volume>', b'value="1" />\n  </volume>'),
        ({"printer": "bambu-a1"}, b'value="2" />\n  </part>', b'value="1" />\n  </part>'),
        ({"slicer": "cura"}, b'<item objectid="4"', b'<item objectid="10"'),
    ],
    ids=["prusa", "bambu", "cura"],
)
def test_a_tile_in_the_wrong_colours_is_found(copied, changes, old, new):
    folder = copied(**SMALL, **changes)
    assert rules(folder) == set()
    plate = folder / "plates/all.3mf"
    write_zip(plate, {name: data.replace(old, new, 1) for name, data in members(plate).items()})
    resign(folder)
    assert rules(folder) == {"colour-change"}


def test_a_set_too_large_for_one_plate_keeps_its_players_apart_and_says_so():
    plan = plan_of(Design(one_job=True, size=28, printer="prusa-mk3s", values="1:25"))
    assert [plate.player for plate in plan.plates] == ["black", "white"]
    assert "take 2 prints and not one" in summary_of(plan)


def test_with_too_few_spools_the_players_who_can_share_do():
    players = "red/white,blue/gold,white/red"
    plan = plan_of(Design(**SMALL, players=players, spools=2))
    assert [(plate.loaded, len(plate.placements)) for plate in plan.plates] == [
        (("red", "white"), 6),
        (("blue", "gold"), 3),
    ]


@pytest.mark.parametrize("size", [15, 20, 22, 25])
@pytest.mark.parametrize("printer", ["prusa-mk3s", "prusa-mk4s"])
def test_the_tiles_keep_off_the_tower_when_prusaslicer_centres_them(printer, size):
    [plate] = plan_of(Design(printer=printer, one_job=True, size=size, marks="pips")).plates
    x, y = plate.footprint.centre
    for layout in (plate, replace(plate.moved(125 - x, 105 - y), tower=plate.tower)):
        assert not any(own.footprint.overlaps(layout.tower.grown(4)) for own in layout.placements)
