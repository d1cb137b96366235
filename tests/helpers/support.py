"""Running the command, and reading its files with other people's readers."""

import hashlib
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import lib3mf
import manifold3d
import numpy as np
import shapely
import trimesh

import tentiles
from tentiles.design.compiler import compile_design, drawn_fronts
from tentiles.design.inventory import inventory_of
from tentiles.design.table import table_of
from tentiles.output.plan import make_plan

ROOT = Path(__file__).parents[2]
NO_SHARED = "../shared, with its samples and real profiles, is absent"


def cli(*arguments, cwd=None, env=None, python=()):
    command = [sys.executable, *python, "-m", "tentiles", *map(str, arguments)]
    run = subprocess.run(
        command, capture_output=True, text=True, cwd=cwd, env=os.environ | (env or {}), timeout=600
    )
    assert "Traceback" not in run.stderr, run.stderr
    return run


def imported_by(run):
    """The modules that a run with `-X importtime` loaded."""
    return {line.split("|")[-1].strip() for line in run.stderr.splitlines()}


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def font_file(name):
    found = sorted(Path("/usr/share/fonts").rglob(name))
    return str(found[0]) if found else f"not installed/{name}"  # its tests are marked system


def strict_model(path):
    wrapper = lib3mf.get_wrapper()
    model = wrapper.CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    assert reader.GetWarningCount() == 0
    return model


def each(iterator, getter):
    while iterator.MoveNext():
        yield getattr(iterator, getter)()


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_zip(path, contents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return path


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def resign(folder):
    """Make the manifest agree with damaged files, so that only their content can give them away."""
    manifest = manifest_of(folder)
    manifest["files"] = {
        name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in manifest["files"]
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))


def findings(*paths, **options):
    return [
        finding for file in tentiles.validate(*paths, **options).files for finding in file.findings
    ]


def rules(*paths, **options):
    return {finding.rule for finding in findings(*paths, **options)}


def bodies(path):
    return list(trimesh.load_mesh(path).split(only_watertight=False, repair=False))


def solid(mesh):
    return manifold3d.Manifold(
        manifold3d.Mesh64(np.array(mesh.vertices), np.array(mesh.faces, dtype=np.uint64))
    )


def centred(path):
    """The solid of an STL file, about the z axis."""
    mesh = trimesh.load_mesh(path)
    x, y, _ = mesh.bounds.mean(axis=0)
    return solid(mesh).translate((-x, -y, 0))


def is_same(old, new, share=0.0001):
    """A tile's marks are about a hundredth of its volume, so this tells any mark from another."""
    return (old - new).volume() + (new - old).volume() < share * old.volume()


def mesh_of(manifold):
    mesh = manifold.to_mesh64()
    return trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False)


def section(mesh, z):
    region = shapely.Polygon()
    for ring in solid(mesh).slice(z).to_polygons():
        region = region.symmetric_difference(shapely.Polygon(ring))
    return region


def mark(tile, z=4.0):
    """What stands inside the rim of a raised tile, about the tile's centre."""
    parts = shapely.get_parts(section(tile, z))
    inner = shapely.union_all(
        [part for part in parts if part.bounds[2] - part.bounds[0] < 0.85 * tile.extents[0]]
    )
    return shapely.affinity.translate(inner, *-tile.bounds.mean(axis=0)[:2])


def plan_of(design, **options):
    return make_plan(compile_design(design), **options)


def fronts_drawn(design):
    """The marks of each piece's front, in the order of the design's values."""
    return [piece.marks() for piece in drawn_fronts(design).values()]


def box_of(design):
    inventory = inventory_of(design.replace(box=True))
    return next(batch for batch in inventory if batch.name == "box").lots[0].sort.body


def read_table(path):
    return table_of(tentiles.Design(table=path))


def notices_of(design):
    return compile_design(design).notices


def marks_by_value(design):
    pairs = zip(design.values, fronts_drawn(design), strict=True)
    return {value.number: mark for value, mark in pairs}


def made(folder, *arguments):
    """Build through the real command, and audit the result. Gives all that the command said."""
    run = cli("build", *arguments, "--out", folder)
    assert run.returncode == 0, run.stderr
    assert rules(folder) == set()
    return run.stdout + run.stderr


def about_its_middle(path):
    mesh = trimesh.load_mesh(path)
    return mesh.apply_translation([*-mesh.bounds.mean(axis=0)[:2], 0])


def svg_file(path, *shapes, side=100):
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">'
    path.write_text(f"{head}{''.join(shapes)}</svg>")
    return path
