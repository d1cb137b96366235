"""The Python API, used rightly and wrongly."""

import subprocess
import sys
from textwrap import dedent

import pytest
import trimesh
from support import manifest_of, rules

import tentiles
from tentiles import Design, DesignError, Player, Value

SMALL = {"values": "1:1,2:1", "players": "red"}


@pytest.mark.parametrize(
    ("changes", "parts"),
    [
        ({}, {"tile 1": ["body"], "tile 2": ["body"]}),
        ({"sample": True, "style": "inlay"}, {"tile 2": ["body", "marks"]}),
        ({"game": "solitaire"}, {"counter": ["body"], "bowl": ["body"]}),
    ],
)
def test_solids_names_each_piece_and_part(changes, parts):
    pieces = tentiles.solids(Design().replace(**SMALL, **changes))
    assert {name: list(own) for name, own in pieces.items()} == parts


def test_solids_are_what_is_printed(built):
    changes = SMALL | {"box": True, "multi_material": True}
    pieces = tentiles.solids(Design().replace(**changes))
    files = {
        "tiles/red-2.stl": pieces["tile 2"]["body"],
        "tiles/red-2-marks.stl": pieces["tile 2"]["marks"],
        "plates/box.stl": pieces["box"]["body"],
        "plates/lid-marks.stl": pieces["lid"]["marks"],
    }
    for name, shape in files.items():
        mesh = trimesh.load_mesh(built(**changes) / name)
        assert shape.isValid()
        assert shape.Volume() == pytest.approx(mesh.volume, rel=2e-3)


def test_changing_a_solid_does_not_change_the_next():
    import cadquery

    design = Design(sample=True, multi_material=True)
    tentiles.solids(design)["tile 3"]["body"].move(cadquery.Location(z=5))
    assert tentiles.solids(design)["tile 3"]["body"].BoundingBox().zmin == pytest.approx(
        0, abs=1e-3
    )


def test_build_takes_a_design_file(tmp_path):
    (tmp_path / "mine.toml").write_text("sample = true\nplayers = red")
    for path in (tmp_path / "mine.toml", str(tmp_path / "mine.toml")):
        folder = tentiles.build(path, tmp_path / "out").folder
        assert manifest_of(folder)["plates"][0]["spools"] == ["red", "white"]


def test_one_player_or_value_needs_no_tuple():
    design = Design(players=Player("red"), values=Value(1, 2))
    assert design == Design(players=(Player("red"),), values=(Value(1, 2),))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: tentiles.build({}), "A dict is not a design"),
        (lambda: tentiles.build({"size": 25}), "A dict is not a design"),
        (lambda: tentiles.build(Design), "A type is not a design"),
        (lambda: tentiles.build("gone.toml"), "Cannot read gone.toml"),
        (lambda: tentiles.build(out=None), "not a folder"),
        (lambda: tentiles.build(progress=True), "Give a function"),
        (lambda: tentiles.solids(25), "not a design"),
        (lambda: tentiles.load_design(Design()), "not a path"),
        (lambda: Design(players=Value(1, 2)), "players"),
    ],
)
def test_a_wrong_type_is_named(tmp_path, monkeypatch, call, said):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(DesignError, match=said):
        call()
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_process_pool_works_after_a_build_in_the_parent(tmp_path):
    (tmp_path / "sizes.py").write_text(
        dedent("""
        from multiprocessing import Pool
        from tentiles import Design, build

        def build_size(size):
            return build(Design(size=size), f"tiles-{size}").summary

        if __name__ == "__main__":
            build(Design(style="inlay"), cache=False)
            with Pool(2) as pool:
                pool.map(build_size, [18, 24])
        """)
    )
    subprocess.run([sys.executable, "sizes.py"], cwd=tmp_path, check=True, timeout=600)
    assert rules(tmp_path / "tiles-18", tmp_path / "tiles-24") == set()
