"""The printed back and sides say nothing of the value."""

import math
from collections import Counter

import cura_engine
import numpy as np
import prusa
import pytest
import shapely
from support import ROOT, bodies, members, plan_of

from tentiles import Design

STORED = ROOT / "tests/stored/release-1.0.0"
ONE_OF_EACH = {"values": "1:1,2:1,3:1", "players": "red", "printer": "prusa-mk3s"}
MMU = ("printer:Original Prusa i3 MK3S & MK3S+ MMU2S", *prusa.MK3S[1:])
STYLES = [
    {"style": "raised"},
    {"style": "raised", "mark_layers": 3, "draft": True},
    {"style": "cutout"},
    {"style": "inlay"},
]


def own_lines(paths, centre):
    """Those of one 20 mm tile's body, about its centre."""
    for line in paths.lines:
        points = np.array(line.points) - centre
        if line.z < 3.96 and np.abs(points).max() < 10.5:
            yield line, points


def outside(paths, centre):
    """The first layer's lines; and for each layer its outer wall, and where that starts."""
    first_layer = []
    walls = {}
    for line, points in own_lines(paths, centre):
        if line.z == 0.2:
            first_layer.append(points)
        if line.kind in ("External perimeter", "WALL-OUTER"):
            walls.setdefault(line.z, []).append(points)
    assert len(walls) == 26
    return shapely.multilinestrings(first_layer), walls


def differences(outsides):
    (usual_first, usual_walls), *others = outsides
    found = set()
    for first_layer, walls in others:
        if first_layer.hausdorff_distance(usual_first) > 0.05:
            found.add("first layer")
        for z, wall in walls.items():
            loops = map(shapely.multilinestrings, (wall, usual_walls[z]))
            if shapely.hausdorff_distance(*loops) > 0.05:
                found.add("wall")
            if math.dist(wall[0][0], usual_walls[z][0][0]) > 0.3:
                found.add("seam")
    return found


def centres(stl):
    return [tile.bounds.mean(axis=0)[:2] for tile in bodies(stl)]


@pytest.mark.parametrize("changes", STYLES, ids=str)
def test_all_values_get_one_outside_in_prusaslicer(built, prusaslicer, changes):
    folder = built(**ONE_OF_EACH, **changes)
    presets = prusaslicer.preset(*MMU) if changes["style"] == "inlay" else {}
    paths = prusaslicer.sliced(folder / "plates/red.3mf", **presets)
    places = centres(folder / "plates/red.stl")
    assert differences([outside(paths, centre) for centre in places]) == set()


def test_the_profile_does_the_same_for_an_stl(built, prusaslicer):
    folder = built(**ONE_OF_EACH)
    paths = prusaslicer.sliced(folder / "plates/red.stl", [folder / "profiles/prusaslicer.ini"])
    places = centres(folder / "plates/red.stl")
    assert "seam" not in differences([outside(paths, centre) for centre in places])


def test_the_first_releases_plate_fails_the_comparison(prusaslicer):
    paths = prusaslicer.sliced(STORED / "default-plate.3mf")
    one_of_each = [(90, 113), (90, 90), (90, 67)]
    assert "seam" in differences([outside(paths, centre) for centre in one_of_each])


def in_cura(stl, profile, out):
    values = {"z_seam_type": "shortest"}  # as the user's own printer may have it
    values |= cura_engine.profile(profile)["values"]
    gcode = cura_engine.engine(stl, values, out)
    return prusa.Toolpaths(gcode[gcode.index(";LAYER:0") :])


@pytest.mark.slicer
@pytest.mark.parametrize("changes", STYLES, ids=str)
def test_all_values_get_one_outside_in_curaengine(built, tmp_path, changes):
    """Cura lays its lines by the bed, not by the tile, so each value is sliced in one place."""
    folder = built(**ONE_OF_EACH, slicer="cura", **changes)
    profile = folder / "profiles/tentiles-generic.curaprofile"
    singles = [in_cura(stl, profile, tmp_path / "a") for stl in folder.glob("tiles/red-?.stl")]
    assert len(singles) == 3
    assert differences([outside(paths, (125, 105)) for paths in singles]) == set()


@pytest.mark.slicer
def test_a_whole_plate_has_one_seam_in_curaengine_and_had_not(built, tmp_path):
    folder = built(slicer="cura")
    stl = folder / "plates/black.stl"

    def found(profile):
        paths = in_cura(stl, profile, tmp_path / "a")
        return differences([outside(paths, centre) for centre in centres(stl)])

    assert not found(folder / "profiles/tentiles-generic.curaprofile") & {"seam", "wall"}
    assert "seam" in found(STORED / "cura-inlay/profiles/tentiles-generic.curaprofile")


@pytest.mark.parametrize("slicer", ["orca", "bambu"])
@pytest.mark.parametrize("printer", ["generic", "bambu-a1"])
def test_orca_and_bambu_studio_are_told_one_seam(built, slicer, printer):
    folder = built(slicer=slicer, printer=printer, values="1:2,2:1", players="red")
    objects = members(folder / "plates/red.3mf")["Metadata/model_settings.config"]
    assert objects.count(b'key="seam_position" value="back"') == objects.count(b"<object ") == 3
    assert '"seam_position": "back"' in next(folder.glob("profiles/*.json")).read_text()


@pytest.mark.parametrize(
    "changes",
    [{}, {"values": "1:12,2:12,3:12"}, {"values": "1:3,2:3,3:3"}, {"values": "1:8,2:8"}],
    ids=str,
)
def test_no_part_of_the_bed_belongs_to_one_value(changes):
    placements = plan_of(Design().replace(**changes)).plates[0].placements
    for axis in ("x", "y"):
        rows = {}
        for placement in placements:
            rows.setdefault(getattr(placement, axis), set()).add(placement.piece)
        assert min(map(len, rows.values())) > 1
    corners = sorted(placements, key=lambda one: math.dist((one.x, one.y), (90, 90)))[-4:]
    assert len({corner.piece for corner in corners}) > 1
    for piece in {placement.piece for placement in placements}:
        own = [(one.x, one.y) for one in placements if one.piece is piece]
        assert math.dist(np.mean(own, axis=0), (90, 90)) < 20  # a place is 23 mm from the next


def test_no_plate_belongs_to_one_value():
    plates = plan_of(Design().replace(values="1:30,2:20,3:10", bed="100x100", players="red")).plates
    total = Counter()
    for plate in plates:
        counts = {piece.name: count for piece, count in plate.pieces.items()}
        for name, share in {"tile 1": 3 / 6, "tile 2": 2 / 6, "tile 3": 1 / 6}.items():
            assert abs(counts.get(name, 0) - share * len(plate.placements)) <= 1
            total[name] += counts.get(name, 0) * plate.copies
    assert total == {"tile 1": 30, "tile 2": 20, "tile 3": 10}
