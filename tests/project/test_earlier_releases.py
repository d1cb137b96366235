"""Random designs, built with each release's own code: today's gives the same pieces."""

import json
import random
import subprocess
import sys
import zipfile

import pytest
from PIL.ImageColor import getrgb
from spares import is_spare
from support import ROOT, centred, manifest_of

import tentiles

ANIMALS = sorted((ROOT / "examples/animals").glob("*.svg"))
DESIGNS = 12
# Lines as people write them. Each key is drawn with a chance of one in three.
SINCE_1_0 = {
    "size": ["8", "12", "16mm", "2.5cm # ours", "1in"],
    "thickness": ["2", "3,1", "5"],
    "corner_radius": ["0", "1", "3"],
    "chamfer": ["0", "0.4"],
    "rim": ["no"],
    "style": ["cutout", "Inlay"],
    "marks": ["pips", "strokes"],
    "mark_layers": ["2", "4 # solid"],
    "font": ["Lato", "DejaVu Serif", "Vollkorn # 2"],
    "thicken": ["0.1"],
    "layer_height": ["0,2", "0.1"],
    "first_layer": ["0.3"],
    "multi_material": ["true"],
    "box": ["true", "yes"],
    "title": ["TEN", "TEN # 2024", "Room #1", "Familie Müller", "1_000"],
    "clearance": ["0.2"],
}
ALWAYS = {
    "values": ["1:1,2:1", "9:1,10:1", "1:1,2:1:X # 10", "1:2:i,6:1", "0:1:blank,3:1", "4:1 # 15"],
    "players": ["red", "navy,gold", "Ann=#123/gold", "red, #fff # note"],
}
SINCE_1_1 = {
    "game": ["tiles"],
    "back": ["Oma", "Auto", "Set # 2", "1_000", ANIMALS[0]],
    "magnet": ["auto", "auto", "4x1"],
    "icons": [f"1={ANIMALS[1]}"],
    "corner_value": ["true"],
    "face_down": ["true"],
}
SINCE_1_2 = {
    "size": ["24", "3cm", "40x25", "34"],
    "shape": ["circle", "hexagon", "triangle", ANIMALS[0]],
    "hole": ["3"],
    "two_sided": ["true", "false"],
    "mark_size": ["6", "auto"],
    "game": ["tiles", "reversi", "dominoes\nup_to = 1", 'ten\ntable = "pieces.csv"'],
}
TABLE = f"""text,picture,corner,back,colour
66
99,,1
A,,,B
Iron Guard,,,,red
Owl,{ANIMALS[4]}
"""
RELEASES = {  # `git rev-parse COMMIT:tentiles`, its design file's version, and its lines
    "1.0.0": ("6e209d015d36575e9cfc589434067ee92475c20a", 1, SINCE_1_0),
    "1.1.0": ("07e041ad2738e4c1d9fdf01f8038f21b489a0048", 2, SINCE_1_0 | SINCE_1_1),
    "1.2.0": ("b0a77fdd2ce79bf1e22d6b0c44a68f40e2e4bb25", 3, SINCE_1_0 | SINCE_1_1 | SINCE_1_2),
}
BUILD_WITH_OLD_CODE = """
import json, pathlib, sys, tentiles
built = []
for file in sorted(pathlib.Path().glob("*.toml")):
    if len(built) < int(sys.argv[1]):
        try:
            tentiles.build(tentiles.load_design(file), file.stem, cache=False)
            built.append(file.stem)
        except tentiles.DesignError:
            pass
print(json.dumps([tentiles.__version__, built]))
"""


def code_of(release):
    """As `git archive --format=zip COMMIT tentiles` wrote it, since a clone may have no history."""
    return ROOT / f"tests/stored/release-{release}/code.zip"


def design_file(chance, version, lines):
    chosen = {key: own for key, own in lines.items() if chance.random() < 1 / 3} | ALWAYS
    rows = [f"{key} = {chance.choice(own)}" for key, own in chosen.items()]
    return "\n".join([f"version = {version}", *rows])


def assert_same_pieces(old, new):
    def colours(folder):
        entries = manifest_of(folder)["spares"] + manifest_of(folder)["plates"]
        return {(one["kind"], one["player"], spools_of(one), one["change_z"]) for one in entries}

    def spools_of(entry):
        """A printer that changes them by itself may hold them in other slots."""
        return (tuple if entry["change_by_hand"] else frozenset)(map(getrgb, entry["spools"]))

    assert colours(old) == colours(new)
    pieces = [*old.glob("tiles/*.stl"), *old.glob("plates/box.stl"), *old.glob("plates/lid*.stl")]
    assert pieces
    for path in pieces:
        before, after = centred(path), centred(new / path.relative_to(old))
        if path.name.startswith("lid") and manifest_of(old)["generator"].endswith("1.0.0"):
            # Since 1.1.0 it has a thumb grip, which moved its title. Its outline must fit the box.
            if path.stem == "lid-marks":
                continue
            before, after = (own.slice(0.5).extrude(1) for own in (before, after))
        assert is_spare(before, after), path


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
def test_todays_code_builds_the_same_pieces(release, tmp_path):
    _, version, lines = RELEASES[release]
    zipfile.ZipFile(code_of(release)).extractall(tmp_path)
    (tmp_path / "pieces.csv").write_text(TABLE)
    chance = random.Random(release)
    for number in range(10 * DESIGNS):
        (tmp_path / f"{number:03}.toml").write_text(design_file(chance, version, lines))
    command = [sys.executable, "-c", BUILD_WITH_OLD_CODE, str(DESIGNS)]
    says, built = json.loads(subprocess.check_output(command, cwd=tmp_path))
    assert (says, len(built)) == (release, DESIGNS)
    for name in built:
        design = tentiles.load_design(tmp_path / name / "design.toml")
        assert_same_pieces(tmp_path / name, tentiles.build(design, tmp_path / f"new-{name}").folder)
        as_typed = tentiles.load_design(tmp_path / f"{name}.toml")
        again = tentiles.build(as_typed, tmp_path / f"typed-{name}").folder
        assert_same_pieces(tmp_path / name, again)


@pytest.mark.system
@pytest.mark.parametrize("release", RELEASES)
def test_the_stored_code_is_the_releases(release, tmp_path):
    zipfile.ZipFile(code_of(release)).extractall(tmp_path)
    for words in ("init", "add .", "write-tree --prefix=tentiles/"):
        said = subprocess.check_output(["git", *words.split()], cwd=tmp_path, text=True)
    assert said.strip() == RELEASES[release][0]
