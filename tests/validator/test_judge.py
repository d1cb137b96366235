"""PrusaSlicer is the judge of the printable level.

What passes must slice. What fails must not, unless the entry of each failing rule says why.
"""

import json
import re
import shutil
import subprocess

import numpy as np
import prusa
import pytest
import trimesh
from faults import FAULTS, ON_A_CORNER, UNSLICEABLE, cube, damaged, disc, write_stl, write_unshared
from manifold3d import Manifold
from packages import CUBE, at, mesh_object, model, text_stl, write_package
from support import NO_SHARED, ROOT, cli, members, mesh_of, write_zip

from tentiles.validator.findings import RULES

pytestmark = pytest.mark.slicer
SAMPLES = ROOT.parent / "shared/samples"
CASES = ROOT.parent / "shared/cases/meshes"
SMALL = cube(0, 4)
TEXT = text_stl(SMALL)
TWO = TEXT + text_stl(SMALL + np.array([9, 0, 0]))
LOADED = {
    "plain": TEXT,
    "CRLF": TEXT.replace(b"\n", b"\r\n"),
    "end solid": TEXT.replace(b"endsolid", b"end solid"),
    "ENDSOLID": TEXT.replace(b"endsolid", b"ENDSOLID"),
    "no name, tabs": text_stl(SMALL, "").replace(b"  ", b"\t"),
    "a short name beyond ASCII": text_stl(SMALL, "Würfel"),
    "a long name": text_stl(SMALL, "x" * 150),
    "empty lines": TEXT.replace(b"\n", b"\n\n"),
    "odd normals": TEXT.replace(b"normal 0 0 0", b"normal -1.#IND nan 0"),
    "two solids": TWO,
}
REFUSED = {  # and what the finding says
    "BOM": (b"\xef\xbb\xbf" + TEXT, "byte-order mark"),
    "capitals": (TEXT.upper(), '"SOLID" is not in small letters'),
    "Solid": (TEXT.replace(b"solid", b"Solid", 1), '"Solid" is not in small letters'),
    "a late Vertex": (TEXT[:900] + TEXT[900:].replace(b"vertex", b"Vertex", 1), '"Vertex" is not'),
    "CR": (TEXT.replace(b"\n", b"\r"), "carriage return"),
    "end loop": (TEXT.replace(b"endloop", b"end loop"), "a facet is not written as"),
    "no normals": (TEXT.replace(b" normal 0 0 0", b""), "a facet is not written as"),
    "one line": (TEXT.replace(b"\n ", b" ").replace(b"cube ", b"cube\n", 1), "not written as"),
    "a long name beyond ASCII": (text_stl(SMALL, "ü" * 60), "beyond ASCII"),
    "lines of spaces": (TEXT.replace(b"endfacet\n", b"endfacet\n      \n"), "counts 13 facets"),
    "long lines": (TEXT.replace(b"vertex", b"vertex" + b" " * 90), "counts 17 facets"),
    "a very long name": (text_stl(SMALL, "x" * 300), "counts 13 facets"),
    "end solid between two": (TWO.replace(b"endsolid", b"end solid"), "from line 86"),
}
SHAPES = {  # the triangles, and whether they are printable
    "metres": (cube(0, (0.03, 0.02, 0.01)), False),
    "a large part in metres": (cube(0, 0.25), False),
    "0.16 high": (cube(0, (5, 5, 0.16)), False),
    "0.18 high": (cube(0, (5, 5, 0.18)), True),
    "a wall of 0.1": (cube(0, (0.1, 5, 2)), False),
    "a wall of 0.2": (cube(0, (0.2, 5, 2)), True),
    "a speck beside a body": (np.concatenate([SMALL, cube((6, 0, 0), (6.1, 0.1, 0.1))]), True),
    "a cone on its tip": (trimesh.creation.cone(3, 3).triangles[:, ::-1] * (1, 1, -1), False),
    "a corner beside a body": (np.concatenate([SMALL - (12, 0, 9), ON_A_CORNER]), True),
    "a ball": (trimesh.creation.icosphere(2, 3).triangles, True),
}
PRISM = "".join(
    f"v {x} {y} {z}\n" for z in (0, 2) for x, y in ((0, 0), (4, 0), (5, 3), (2, 5), (0, 3))
)
PRISM += "f 5 4 3 2 1\nf 6 7 8 9 10\n"
PRISM += "".join(f"f {n + 1} {(n + 1) % 5 + 1} {(n + 1) % 5 + 6} {n + 6}\n" for n in range(5))


def slices(slicer, path, folder):
    """With its default settings, but for a bed that holds anything and layers that are quick."""
    output = folder / "out.gcode"
    output.unlink(missing_ok=True)
    quick = ["--layer-height=0.35", "--fill-density=0", "--perimeters=1", "--skirts=0"]
    quick += ["--top-solid-layers=0", "--bottom-solid-layers=1", "--ironing=0"]
    quick += ["--nozzle-diameter=0.4"]  # a project may bring one too fine for such layers
    bed = ["--bed-shape=-999x-999,999x-999,999x999,-999x999", "--max-print-height=999"]
    command = [slicer.path, "-g", *quick, *bed, "-o", output, path]
    # Not by its status: it crashes once it has written a job whose objects are in conflict.
    subprocess.run(command, input=b"", capture_output=True, timeout=300)
    return output.exists()


def verdicts(folder):
    run = cli("validate", ".", "--level", "printable", "--no-settings", "--json", cwd=folder)
    return {file["path"]: file for file in json.loads(run.stdout)["files"] if not file["skipped"]}


def disagreements(slicer, folder, files):
    wrong = {}
    for name, file in files.items():
        errors = {own["rule"] for own in file["findings"] if own["severity"] == "error"}
        if slices(slicer, folder / name, folder):
            if not all(RULES[rule].slicer for rule in errors):
                wrong[name] = f"it slices, and fails for {errors}"
        elif file["ok"]:
            wrong[name] = "it passes, and does not slice"
    return wrong


@pytest.mark.skipif(not SAMPLES.is_dir(), reason=NO_SHARED)
def test_every_public_sample(tmp_path):
    paths = [path for path in SAMPLES.glob("*/*") if path.suffix.lower() in (".stl", ".3mf")]
    for path in paths:
        shutil.copyfile(path, tmp_path / path.name)
    project = tmp_path / "prusa-2.9-multi-bed.3mf"  # it would ask to run its author's programs
    inside = members(project)
    write_zip(
        project, {name: re.sub(rb"; post_process = .*\n", b"", inside[name]) for name in inside}
    )
    files = verdicts(tmp_path)
    assert len(files) == len(paths) - 1  # one is sliced already
    assert disagreements(prusa.NEW, tmp_path, files) == {}


def test_every_made_fault(built, tmp_path):
    tile = trimesh.load_mesh(built() / "tiles/black-1.stl")
    tiles = [tile.copy().apply_translation((x, 50, 0) - tile.bounds[0]) for x in (50, 73)]
    for rule in FAULTS:
        write_stl(tmp_path / f"{rule}.stl", damaged(rule, tiles))
    for rule, write in UNSLICEABLE.items():
        write(tmp_path / f"{rule}.stl")
    write_package(tmp_path / "microns.3mf", model(mesh_object(), at(1), head='unit="micron"'))
    for used in (1, 2):
        two = model(mesh_object(1) + mesh_object(2), at(used))
        write_package(tmp_path / f"only object {used} is used.3mf", two)
    CUBE.export(tmp_path / "cube.obj")
    (tmp_path / "five sides.obj").write_text(PRISM)
    files = verdicts(tmp_path)
    assert len(files) == len(FAULTS) + len(UNSLICEABLE) + 5
    assert disagreements(prusa.NEW, tmp_path, files) == {}


def test_small_and_thin_shapes(prusaslicer, tmp_path):
    for name, (triangles, _) in SHAPES.items():
        write_stl(tmp_path / f"{name}.stl", triangles)
    files = verdicts(tmp_path)
    assert {name: files[f"{name}.stl"]["ok"] for name in SHAPES} == {
        name: is_printable for name, (_, is_printable) in SHAPES.items()
    }
    assert disagreements(prusaslicer, tmp_path, files) == {}
    assert "in metres, it should be 30 x 20 x 10 mm" in str(files["metres.stl"])
    assert "in inches, it should be 127 x 127 x 4.064 mm" in str(files["0.16 high.stl"])


def test_a_text_stl_passes_just_if_it_loads(prusaslicer, tmp_path):
    texts = LOADED | {name: data for name, (data, _) in REFUSED.items()}
    for name, data in texts.items():
        (tmp_path / f"{name}.stl").write_bytes(data)
    files = verdicts(tmp_path)
    for name in texts:
        info = [prusaslicer.path, "--info", tmp_path / f"{name}.stl"]
        is_loaded = b"number_of_facets" in subprocess.run(info, capture_output=True).stdout
        assert is_loaded == files[f"{name}.stl"]["ok"] == (name in LOADED), name
    for name, (_, said) in REFUSED.items():
        assert said in files[f"{name}.stl"]["findings"][-1]["message"], name


def test_a_flipped_triangle_can_fill_a_cavity_and_so_fails(tmp_path):
    cavity = cube(1, 7, inward=True)
    flipped = np.concatenate([cavity[:1, ::-1], cavity[1:]])
    filament = {}
    for name, inner in (("sound.stl", cavity), ("flipped.stl", flipped)):
        path = write_stl(
            tmp_path / name, np.concatenate([cube(0, 8), inner]) + np.array([50, 50, 0])
        )
        filament[name] = sum(line.filament for line in prusa.sliced(path).lines)
    assert filament["flipped.stl"] != pytest.approx(filament["sound.stl"], rel=0.05)
    assert [file["ok"] for file in verdicts(tmp_path).values()] == [False, True]


@pytest.mark.skipif(not CASES.is_dir(), reason=NO_SHARED)
def test_the_files_that_were_once_misjudged(prusaslicer, tmp_path):
    files = verdicts(CASES)
    assert {name: errors_of(file) for name, file in files.items()} == {
        "concave-faces.obj": {"unloadable"},  # for its faces of eight sides
        "cura-arrow.3mf": set(),
        "mixed-faces.ply": set(),
        "strips.ply": set(),
        "unshared-disc.obj": {"open-seams"},
    }
    for name, file in files.items():
        if not name.endswith(".ply"):
            assert slices(prusaslicer, CASES / name, tmp_path) == file["ok"], name


def errors_of(file):
    return {finding["rule"] for finding in file["findings"] if finding["severity"] == "error"}


def write_unshared_package(path, triangles):
    points = triangles.reshape(-1, 3)
    soup = mesh_object(1, np.arange(len(points)).reshape(-1, 3), vertices=points)
    write_package(path, model(soup, at(1)))


def test_unshared_vertices_fail_just_where_the_slicer_loses_the_part(prusaslicer, tmp_path):
    shapes = {
        "cube": SMALL,
        "small cube": cube(0, 1.8),
        "coarse": disc(10, 30),
        "fine": disc(10, 36),
    }
    for name, triangles in shapes.items():
        write_unshared(tmp_path / f"{name}.obj", triangles)
        write_unshared_package(tmp_path / f"{name}.3mf", triangles)
    seamed = trimesh.creation.cylinder(10, 2, sections=48)  # with its ends apart from its wall
    patches = seamed.submesh(trimesh.grouping.group(seamed.face_normals[:, 2].round()))
    trimesh.util.concatenate(patches).export(tmp_path / "seamed.obj")
    files = verdicts(tmp_path)
    assert {name for name, file in files.items() if errors_of(file) == {"open-seams"}} == {
        f"{name}.{suffix}" for name in ("small cube", "fine") for suffix in ("obj", "3mf")
    }
    for name, file in files.items():
        assert slices(prusaslicer, tmp_path / name, tmp_path) == file["ok"], name


BALL = trimesh.creation.icosphere(2, 6).triangles
HOLED = Manifold.cube((12, 12, 2)) - Manifold.cylinder(2, 4, quality=48).translate((6, 6, 0))


@pytest.mark.parametrize("shape", [mesh_of(HOLED).triangles, BALL], ids=["hole", "layers"])
def test_a_part_of_which_the_slicer_loses_a_hole_or_some_layers_fails(tmp_path, shape):
    triangles = shape + np.array([50, 50, -shape[:, :, 2].min()])
    paths = write_stl(tmp_path / "a.stl", triangles), write_unshared(tmp_path / "b.obj", triangles)
    right, wrong = (sum(line.filament for line in prusa.sliced(path).lines) for path in paths)
    assert wrong != pytest.approx(right, rel=0.1)
    assert [errors_of(file) for file in verdicts(tmp_path).values()] == [set(), {"open-seams"}]


def test_a_transform_with_a_space_at_its_end_counts_for_nothing(prusaslicer, tmp_path):
    cone = trimesh.creation.cone(3, 3)
    turned = 'objectid="1" transform="1 0 0 0 -1 0 0 0 -1 0 0 3{}"'
    for name, way_up in (("upright", 1), ("on its tip", -1)):
        mesh = mesh_object(1, cone.faces, vertices=cone.vertices * (1, way_up, way_up))
        write_package(tmp_path / f"{name}, turned.3mf", model(mesh, turned.format("")))
        write_package(tmp_path / f"{name}, padded.3mf", model(mesh, turned.format(" ")))
    files = verdicts(tmp_path)
    passing = {name for name, file in files.items() if file["ok"]}
    assert passing == {"upright, padded.3mf", "on its tip, turned.3mf"}
    assert disagreements(prusaslicer, tmp_path, files) == {}
    assert "ends with a space" in str(files["on its tip, padded.3mf"])
