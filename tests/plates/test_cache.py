import os
import subprocess
import sys

import pytest
from support import font_file, snapshot

import tentiles
from tentiles import Design, cache
from tentiles.design.compiler import compile_design


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def modelled(tmp_path, use_cache=True, **changes):
    said = []
    tentiles.build(
        Design().replace(**changes), tmp_path / "out", cache=use_cache, progress=said.append
    )
    return sum(line.startswith("Marking") for line in said)


def test_a_rebuild_with_other_marks_needs_neither_the_kernel_nor_trimesh(home, tmp_path):
    assert modelled(tmp_path) == 3
    flags = [
        "--printer",
        "bambu-a1",
        "--values",
        "1:9,2:1,7:2",
        "--players",
        "red",
        "--infill",
        "40",
    ]
    (tmp_path / "cadquery.py").write_text("import time; time.sleep(600)")
    (tmp_path / "trimesh.py").write_text("raise ImportError")
    command = [sys.executable, "-m", "tentiles", "build", "--out", "out", *flags]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=100).returncode == 0


def test_the_memory_keeps_the_latest_and_falls_back_on_the_disk(tmp_path):
    alone, backed = cache.Memory(None, 25), cache.Memory(cache.Cache(tmp_path), 25)
    for memory in (alone, backed):
        memory.put("a", b"a" * 10)
        memory.put("b", b"b" * 10)
        memory.get("a")
        memory.put("c", b"c" * 10)
    assert [alone.get(name) for name in "abc"] == [b"a" * 10, None, b"c" * 10]
    assert backed.get("b") == b"b" * 10


def key(**changes):
    return cache.keys_of(key, [(compile_design(Design().replace(**changes)).drawn["tile 1"],)])[0]


@pytest.mark.system
def test_everything_that_shapes_a_tile_is_in_its_key(monkeypatch):
    changes = {
        "size": 21,
        "thickness": 3.8,
        "corner_radius": 1,
        "chamfer": 0.2,
        "rim": False,
        "style": "cutout",
    }
    changes |= {
        "marks": "pips",
        "mark_size": 9,
        "mark_layers": 2,
        "font": "Lato",
        "weight": 400,
        "thicken": 0.1,
    }
    changes |= {
        "values": "1:5:I",
        "multi_material": True,
        "nozzle": 0.5,
        "layer_height": 0.2,
        "first_layer": 0.25,
    }
    keys = [key(), *(key(**{name: value}) for name, value in changes.items())]
    monkeypatch.setattr(cache, "_code_digest", lambda: b"other code")
    assert len({*keys, key()}) == len(changes) + 2


@pytest.mark.system
def test_another_font_at_the_same_path_is_another_key(tmp_path):
    keys = set()
    for name in ("Lato-Bold.ttf", "DejaVuSans.ttf"):
        with open(font_file(name), "rb") as source:  # noqa: PTH123
            (tmp_path / "font.ttf").write_bytes(source.read())
        keys.add(key(font=tmp_path / "font.ttf"))
    assert len(keys) == 2


def test_damaged_and_swapped_entries_are_modelled_again(home, tmp_path, built):
    wanted = snapshot(built())
    modelled(tmp_path)
    first, second, third = home.rglob("*.piece_mesh")
    first.write_bytes(second.read_bytes())
    second.write_bytes(second.read_bytes()[:-9])
    third.write_bytes(third.read_bytes()[:900] + b"\xff\x01" + third.read_bytes()[902:])
    assert modelled(tmp_path) == 3
    assert snapshot(tmp_path / "out") == wanted
    assert modelled(tmp_path) == 0


def test_a_cache_that_cannot_be_written_costs_only_time(home, tmp_path):
    home.write_text("a file, which stops even root")
    assert [modelled(tmp_path), modelled(tmp_path)] == [3, 3]


def test_it_can_be_switched_off(home, tmp_path):
    assert modelled(tmp_path, use_cache=False) == 3
    assert not home.exists()


def test_it_is_bounded(tmp_path):
    store = cache.Cache(tmp_path, largest=100_000)
    for number in range(20):
        store.put(str(number), bytes(24_000))
        os.utime(tmp_path / str(number), (number, number))
    store.trim()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["16", "17", "18", "19"]
    assert store.get("19") == bytes(24_000)


@pytest.mark.slow
def test_two_builds_can_fill_it_at_once(home, tmp_path, built):
    command = [sys.executable, "-m", "tentiles", "build", "--out"]
    builds = [
        subprocess.Popen([*command, tmp_path / name], stdout=subprocess.DEVNULL) for name in "ab"
    ]
    assert [build.wait() for build in builds] == [0, 0]
    assert modelled(tmp_path) == 0
    assert (
        snapshot(tmp_path / "a")
        == snapshot(tmp_path / "b")
        == snapshot(tmp_path / "out")
        == snapshot(built())
    )
