"""Slicers' projects: modifiers, negative parts, several plates, and sliced jobs."""

import json

import numpy as np
import pytest
from packages import CUBE, assembly, at, mesh_object, model, write_package
from support import findings, rules

import tentiles

CORNERS = ["0x0", "100x0", "100x50", "0x50"]
BED = {"bed": "100x50"}
HOLED = CUBE.faces[1:]


def entries(**values):
    return "".join(f'<metadata key="{key}" value="{value}"/>' for key, value in values.items())


@pytest.fixture
def orca(tmp_path):
    """`objects` are lists of (id, subtype) by object; `plates` are lists of (object, copy)."""

    def write(text, objects, plates=()):
        nodes = []
        for number, parts in objects.items():
            inside = "".join(f'<part id="{part}" subtype="{kind}"/>' for part, kind in parts)
            nodes.append(
                f'<object id="{number}">{entries(name=f"thing {number}")}{inside}</object>'
            )
        for plate in plates:
            copies = [entries(object_id=number, instance_id=copy) for number, copy in plate]
            inside = "".join(f"<model_instance>{copy}</model_instance>" for copy in copies)
            nodes.append(f"<plate>{inside}</plate>")
        more = {
            "Metadata/model_settings.config": f"<config>{''.join(nodes)}</config>",
            "Metadata/project_settings.config": json.dumps({"printable_area": CORNERS}),
        }
        return write_package(tmp_path / "a.3mf", text, more)

    return write


@pytest.fixture
def prusa(tmp_path):
    """Object 1 is a cube for each of `kinds`, each 5 mm further along X."""

    def write(*items, kinds=("ModelPart",), version="2.9.2"):
        steps = range(len(kinds))
        vertices = np.concatenate([CUBE.vertices + np.array([5 * n, 0, 0]) for n in steps])
        faces = np.concatenate([CUBE.faces + 8 * n for n in steps])
        volumes = "".join(
            f'<volume firstid="{12 * n}" lastid="{12 * n + 11}">'
            f"{entries(volume_type=kind)}</volume>"
            for n, kind in enumerate(kinds)
        )
        config = f'<config><object id="1">{entries(name="clip")}{volumes}</object></config>'
        more = {
            "Metadata/Slic3r_PE_model.config": config,
            "Metadata/Slic3r_PE.config": f"; generated\n; bed_shape = {','.join(CORNERS)}\n",
        }
        resources = mesh_object(1, faces, vertices=vertices) + assembly(2, at(1))
        text = model(resources, *items, metadata=[("Application", f"PrusaSlicer-{version}")])
        return write_package(tmp_path / "a.3mf", text, more)

    return write


@pytest.mark.parametrize(
    ("kind", "found"),
    [
        ("normal_part", {"overlapping-bodies", "off-bed"}),
        ("modifier_part", set()),
        ("negative_part", set()),
        ("support_blocker", set()),
        ("support_enforcer", set()),
    ],
)
def test_orcas_parts_that_share_one_mesh(orca, kind, found):
    text = model(mesh_object() + assembly(2, at(1), at(1, x=-5)), at(2))
    assert rules(orca(text, {2: [(1, "normal_part"), (1, kind)]}), **BED) == found


@pytest.mark.parametrize(
    ("kind", "found"),
    [
        ("ModelPart", {"overlapping-bodies", "off-bed"}),
        ("ParameterModifier", set()),
        ("NegativeVolume", set()),
        ("SupportBlocker", set()),
    ],
)
def test_prusaslicers_volumes(prusa, kind, found):
    assert rules(prusa(at(1, x=88), kinds=("ModelPart", kind)), **BED) == found


@pytest.mark.parametrize(
    ("kind", "found"), [("NegativeVolume", set()), ("ParameterModifier", {"overlapping-bodies"})]
)
def test_a_negative_part_makes_room_for_another_object(prusa, kind, found):
    assert rules(prusa(at(1), at(1, x=6), kinds=("ModelPart", kind)), **BED) == found


@pytest.mark.parametrize(("value", "found"), [("True", set()), ("False", {"overlapping-bodies"})])
def test_curas_modifier(tmp_path, value, found):
    note = f'<metadatagroup><metadata name="cura:infill_mesh">{value}</metadata></metadatagroup>'
    modifier = mesh_object(2).replace("<mesh>", f"{note}<mesh>")
    text = model(mesh_object() + modifier, at(1), at(2, x=5), head='xmlns:cura="urn:cura"')
    assert rules(write_package(tmp_path / "a.3mf", text)) == found


@pytest.mark.parametrize("level", ["exact", "printable"])
@pytest.mark.parametrize(("last_x", "found"), [(130, []), (215, [("off-bed", "thing 1", 5)])])
def test_orcas_five_plates_are_in_three_columns(orca, level, last_x, found):
    spots = [(10, 10), (130, 10), (250, 10), (10, -50), (last_x, -50)]
    text = model(mesh_object(), *(at(1, x, y) for x, y in spots))
    path = orca(text, {1: []}, [[(1, copy)] for copy in range(5)])
    actual = findings(path, level=level, **BED)
    assert [(own.rule, own.object, own.plate) for own in actual] == found
    assert all(own.place[0] == 225 for own in actual)  # in the file's own coordinates


def test_the_plates_are_spaced_by_the_projects_bed_and_held_against_the_printers(orca):
    path = orca(model(mesh_object(), at(1), at(1, x=190)), {1: []}, [[(1, 0)], [(1, 1)]])
    assert rules(path, bed="80x50") == set()
    assert rules(path, bed="79x50") == {"off-bed"}


@pytest.mark.parametrize("level", ["exact", "printable"])
def test_prusaslicers_beds(prusa, level):
    gap = 0.3 * np.hypot(100, 50)
    corners = [at(1), at(2, x=100 + gap), at(2, y=50 + gap), at(2, 290 + 2 * gap, 90 + gap)]
    assert findings(prusa(*corners), level=level, **BED) == []
    [finding] = findings(prusa(*corners, at(2, x=20, y=49 + gap)), level=level, **BED)
    assert (finding.rule, finding.object, finding.plate) == ("off-bed", "clip", 3)
    [finding] = findings(prusa(*corners, version="2.8.1"), level=level, **BED)
    assert (finding.rule, finding.count, finding.plate) == ("off-bed", 3, None)


@pytest.mark.parametrize(
    ("items", "rule", "severity"),
    [
        ([at(1), at(1, x=5)], "overlapping-bodies", "error"),
        ([at(1, z=3)], "floating", "error"),
        ([at(1, z=-3)], "off-bed", "warning"),
        ([at(1, z=-30)], "off-bed", "error"),
    ],
)
def test_a_project_keeps_its_layout_at_the_printable_level(prusa, items, rule, severity):
    [finding] = findings(prusa(*items), level="printable", **BED)
    assert (finding.rule, finding.severity) == (rule, severity)


def test_an_object_that_is_switched_off_is_left_out(prusa):
    [file] = tentiles.validate(prusa(at(1), at(1, x=-5) + ' printable="0"'), **BED).files
    assert file.findings == ()
    assert file.left_out == ("all rules, for objects that are set not to print (1)",)


def test_a_finding_names_its_object(tmp_path):
    resources = mesh_object(1, HOLED, 'name="lid"') + mesh_object(2, HOLED) + mesh_object(3)
    path = write_package(tmp_path / "a.3mf", model(resources, at(1), at(2, x=20), at(3, x=40)))
    assert [finding.object for finding in findings(path)] == ["lid", "object 2"]
    assert " mm in lid\n" in str(tentiles.validate(path))


def test_only_a_package_with_gcode_may_have_no_mesh(tmp_path):
    path = write_package(tmp_path / "a.gcode.3mf", model(""), {"Metadata/plate_1.gcode": "G28"})
    [file] = tentiles.validate(path, strict=True).files
    assert (file.ok, file.skipped) == (True, True)
    assert rules(write_package(path, model(""))) == {"no-geometry"}
