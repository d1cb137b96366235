"""What the printable level calls harmless, the real slicer prints as it does the sound shape."""

import numpy as np
import pytest
from faults import cube, write_stl
from packages import CORE, CUBE, PRODUCTION, at, mesh_object, model, text_stl, write_package

import tentiles

BLOCK = cube(0, 10) + np.array([50, 50, 0])
LONG = cube((50, 50, 0), (70, 60, 10))
BESIDE = BLOCK + np.array([10, 0, 0])
MIRRORED = (BLOCK * (-1, 1, 1) + (120, 0, 0))[:, ::-1]
FLIPPED = np.concatenate([BLOCK[:1, ::-1], BLOCK[1:]])
ONE_FLIPPED = np.concatenate([CUBE.faces[:1, ::-1], CUBE.faces[1:]])
SCRAPS = np.array([(45, 50, 1), (45.075, 50, 1), (45, 50, 9), (45.075, 50, 9)])[
    [(0, 1, 2), (2, 1, 3)]
]
PLACE = at(1, 50, 50)
SOUP = mesh_object(1, np.arange(36).reshape(-1, 3), vertices=CUBE.triangles.reshape(-1, 3))


def stl(*shells):
    return lambda folder: write_stl(folder / "a.stl", np.concatenate(shells))


def package(text):
    return lambda folder: write_package(folder / "a.3mf", text, {})


def wordy(folder):
    (folder / "a.stl").write_bytes(text_stl(BLOCK).replace(b"endloop", b"endloop and more"))
    return folder / "a.stl"


CASES = {  # the faulty file, and the sound shape that it stands for
    "cubes that share a face": (stl(BLOCK, MIRRORED), LONG),
    "the same, with other diagonals": (stl(BLOCK, BESIDE), LONG),
    "cubes that overlap": (stl(BLOCK, cube((55, 50, 0), (70, 60, 10))), LONG),
    "a triangle twice": (stl(BLOCK, BLOCK[:1]), BLOCK),
    "a triangle twice, back to back": (stl(BLOCK, BLOCK[:1, ::-1]), BLOCK),
    "inside out": (stl(BLOCK[:, ::-1]), BLOCK),
    "a flipped triangle": (stl(FLIPPED), BLOCK),
    "half of them flipped": (stl(BLOCK[::2, ::-1], BLOCK[1::2]), BLOCK),
    "one flipped in a 3MF": (package(model(mesh_object(1, ONE_FLIPPED), PLACE)), BLOCK),
    "stray triangles": (stl(BLOCK, SCRAPS), BLOCK),
    "a fin": (stl(BLOCK, [[(50, 50, 0), (50, 50, 10), (47, 50, 0)]]), BLOCK),
    "stray words": (wordy, BLOCK),
    "unwelded": (package(model(SOUP, PLACE)), BLOCK),
    "an object inside out": (package(model(mesh_object(1, CUBE.faces[:, ::-1]), PLACE)), BLOCK),
    "another namespace": (package(model(mesh_object(), PLACE).replace(CORE, "urn:x")), BLOCK),
    "p:uuid": (package(model(mesh_object(extra='p:uuid="1"'), PLACE, head=PRODUCTION)), BLOCK),
    "a repeated name": (package(model(mesh_object(), PLACE, metadata=[("Title", "a")] * 2)), BLOCK),
}


def filament(prusaslicer, path):
    return sum(line.filament for line in prusaslicer.sliced(path, skirts=0, layer_height=0.3).lines)


@pytest.mark.parametrize("name", CASES)
def test_it_takes_as_much_filament_as_the_sound_shape(prusaslicer, tmp_path, name):
    write, sound = CASES[name]
    path = write(tmp_path)
    assert not tentiles.validate(path).ok
    assert tentiles.validate(path, level="printable").ok
    wanted = filament(prusaslicer, write_stl(tmp_path / "sound.stl", sound))
    assert filament(prusaslicer, path) == pytest.approx(wanted, rel=0.03)
