"""What is committed and what is promised: the default set, the profiles and the API."""

import re

import trimesh
from support import ROOT, bodies, manifest_of, members, rules, solid

import tentiles
from tentiles.design.printer import settings_of
from tentiles.output.files import profile_files

STALE = "is stale: run `python3 run.py tool make_docs`"


def without_geometry(path):
    return {
        name: re.sub(rb'(?s)<mesh>.*?</mesh>|lastid="\d+"', b"", data)
        for name, data in members(path).items()
        if not name.endswith(".png")
    }


def test_the_committed_set_is_current(built):
    """By geometry and settings, since bytes differ between kernels."""
    committed = ROOT / "output"
    old, new = (manifest_of(folder) for folder in (committed, built()))
    assert old | {"files": list(old["files"])} == new | {"files": list(new["files"])}, (
        f"manifest.json {STALE}"
    )
    assert rules(committed) == set()
    for name in new["files"]:
        one, other = committed / name, built() / name
        if name.endswith((".stl", ".3mf")):
            first, second = (
                solid(trimesh.load_mesh(one.with_suffix(".stl"))),
                solid(trimesh.load_mesh(other.with_suffix(".stl"))),
            )
            assert (first - second).volume() + (second - first).volume() < 0.2 * len(
                bodies(one.with_suffix(".stl"))
            ), f"{name} {STALE}"
            assert name.endswith(".stl") or without_geometry(one) == without_geometry(other), (
                f"{name} {STALE}"
            )
        elif not name.endswith(".png"):
            assert one.read_bytes() == other.read_bytes(), f"{name} {STALE}"


def test_the_committed_profiles_are_current(tmp_path):
    for name, data in profile_files(settings_of(tentiles.Design())).items():
        (tmp_path / name).write_bytes(data)
    old, new = (
        {
            path.name: members(path) if path.suffix == ".curaprofile" else path.read_bytes()
            for path in folder.iterdir()
        }
        for folder in (ROOT / "profiles", tmp_path)
    )
    assert old == new, f"profiles/ {STALE}"


def test_the_api_is_only_what_was_meant():
    assert " ".join(sorted(tentiles.__all__)) == (
        "Bars BuildResult Circle Corner Design DesignError Element Figure FileReport Finding Fit "
        "Game Hexagon Panel Pen Picture Piece Pips Player Rectangle Report RimText Silhouette "
        "SmallText TentilesError Text Triangle Value "
        "__version__ assert_valid build load_design solids validate"
    )
