"""Single tiles of a set, made again."""

import re

import pytest
import trimesh
from support import bodies, cli, manifest_of, rules, snapshot, solid

from tentiles import Design, DesignError
from tentiles.design.inventory import inventory_of

THIRTEEN = {"values": "1:1,2:1,3:1,13:1", "size": 14, "thickness": 2, "printer": "prusa-mk3s"}


def centred(mesh):
    x, y, _ = mesh.bounds.mean(axis=0)
    return solid(mesh).translate((-x, -y, 0))


@pytest.mark.slicer
def test_lost_tiles_are_exactly_like_the_originals(built, tmp_path):
    whole = built(**THIRTEEN, box=True)
    spare = tmp_path / "spare"
    flags = ["--only", "white-2,black-2,black-3", "--only", "Black-2", "--out", spare]
    run = cli("build", whole / "design.toml", *flags)
    assert "the box is left out" in run.stderr
    plates = [(plate["name"], plate["pieces"]) for plate in manifest_of(spare)["plates"]]
    assert plates == [("black", {"tile 2": 2, "tile 3": 1}), ("white", {"tile 2": 1})]
    for path in spare.glob("tiles/*"):
        assert path.read_bytes() == (whole / "tiles" / path.name).read_bytes()
    [tile] = map(centred, bodies(spare / "plates/white.stl"))
    original = centred(trimesh.load_mesh(whole / "tiles/white-2.stl"))
    assert (tile - original).volume() + (original - tile).volume() < 0.05
    assert not (spare / "rules.pdf").exists()
    assert cli("slice", spare).returncode == 0
    assert rules(spare) == set()


@pytest.mark.parametrize(
    ("name", "player", "label"),
    [
        ("ann_marie-1-a", "Ann-Marie", "A"),
        ("Ann-Marie-1-A", "Ann-Marie", "A"),
        ("ann_marie-1-u-3f.3mf", "Ann-Marie", "?"),
        ("ann-1-?", "Ann", "?"),
        ("ann-2", "Ann", "Q"),
    ],
)
def test_a_tile_is_named_as_its_file_is_or_in_full(name, player, label):
    design = Design().replace(
        players="Ann=red,Ann-Marie=blue", values="1:1:A,1:1:?,2:1:Q", only=name
    )
    [batch] = inventory_of(design)
    assert (batch.player, [lot.sort.front[0].text for lot in batch.lots]) == (player, [label])


@pytest.mark.parametrize("name", ["blak-2", "black-4", "black", "2"])
def test_a_name_that_is_no_tiles_is_refused(name):
    with pytest.raises(DesignError, match=f"no tile '{name}'.* such as black-1"):
        Design().replace(only=name)


@pytest.mark.parametrize("edit", ["", "# mine\n", 'only = "black-2"\n'])
def test_a_spare_never_replaces_the_whole_set(copied, edit):
    folder = copied()
    text = (folder / "design.toml").read_text()
    (folder / "design.toml").write_text(
        re.sub(r"(?m)^only = .*\n", "", text) + edit if edit else text
    )
    before = snapshot(folder)
    run = cli("build", folder / "design.toml", "--only", "black-2", "--out", folder)
    assert (run.returncode, snapshot(folder)) == (2, before)
    assert "such as --out spare" in run.stderr
