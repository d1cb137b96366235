import math

import prusa
import pytest
import trimesh
from manifold3d import Manifold
from support import bodies, manifest_of, rules, section, solid


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"counters": 500, "printer": "bambu-x1c"},
        {"counters": 1500, "counter_size": 25},
        {"counter_size": 12, "counter_thickness": 1.25},
    ],
)
def test_the_kit_has_its_counters_and_a_bowl_that_holds_them(built, changes):
    folder, count = built(game="solitaire", **changes), changes.get("counters", 200)
    *plates, bowls = manifest_of(folder)["plates"]
    counters = [bodies(folder / f"plates/{plate['name']}.stl") for plate in plates]
    assert len(plates) <= 2  # identical plates are one file
    assert (
        sum(len(own) * plate["copies"] for own, plate in zip(counters, plates, strict=True))
        == count
    )
    assert (f"**{plates[0]['copies']} times**" in (folder / "PRINT.md").read_text()) == (
        plates[0]["copies"] > 1
    )
    one = counters[0][0]
    assert one.extents[0] <= 25.001
    assert all(
        other.volume == pytest.approx(one.volume, rel=1e-4) for own in counters for other in own
    )
    # The next one rests on a flat ring, so a stack stands straight.
    assert (
        section(one, 1e-3).intersection(section(one, one.extents[2] - 1e-3)).area
        > 0.15 * section(one, 1e-3).area
    )

    bowl = trimesh.load_mesh(folder / "plates/bowl.stl")
    room = Manifold.hull(solid(bowl)).volume() - bowl.volume
    loose = count * math.pi * (one.extents[0] / 2) ** 2 * one.extents[2] / 0.55
    assert loose <= 0.82 * room * bowls["copies"]
    assert loose > 0.5 * room * bowls["copies"] or bowl.extents[0] < 130
    assert bowl.extents[0] > 125
    assert bowl.extents[2] < 0.4 * bowl.extents[0]
    assert rules(folder) == set()


@pytest.mark.slicer
def test_every_plate_slices_with_no_support_and_no_change(built):
    for plate in built(game="solitaire").glob("plates/*.3mf"):
        paths = prusa.sliced(plate)
        assert (paths.changes, paths.steps) == (0, {0.15})
        assert not any(line.kind.startswith(("Support", "Overhang")) for line in paths.lines)


def test_a_small_bed_gets_its_counters_and_a_note(built):
    folder = built(game="solitaire", bed="120x120")
    assert not list(folder.glob("plates/bowl*"))
    assert "so it is left out" in (folder / "PRINT.md").read_text()
    assert rules(folder) == set()
