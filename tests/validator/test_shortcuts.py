"""The work that the validator spares itself changes no finding."""

import numpy as np
import trimesh
from faults import write_stl

import tentiles
from tentiles.validator import crossings
from tentiles.validator.scene import Scene


def crumpled_balls(folder):
    """From smooth ones to ones that pass through themselves, some with a flat foot."""
    random = np.random.default_rng(1)
    ball = trimesh.creation.icosphere(2, 10)
    for number, roughness in enumerate(np.geomspace(0.05, 3, 24)):
        points = ball.vertices + random.normal(0, roughness, ball.vertices.shape)
        points[:, 2] = points[:, 2].clip(-8 if number % 2 else None)
        write_stl(folder / f"{number:02}.stl", points[ball.faces])


def findings_in(folder):
    report = tentiles.validate(folder, level="printable", bed="100x100", settings=False)
    return [file.findings for file in report.files]


def test_the_findings_are_those_of_the_whole_search(tmp_path, monkeypatch):
    crumpled_balls(tmp_path)
    quick = findings_in(tmp_path)
    crossed = sum(any(fault.rule == "self-intersection" for fault in file) for file in quick)
    assert 4 < crossed < 20
    monkeypatch.setattr(crossings, "_is_star_shaped", lambda mesh: False)
    monkeypatch.setattr(
        crossings, "_lies_in_a_side_of_the_box", lambda mesh: np.zeros(len(mesh.faces), bool)
    )
    monkeypatch.setattr(Scene, "_lone_body", lambda scene: {})
    assert findings_in(tmp_path) == quick


def test_a_surface_that_winds_twice_round_its_middle_crosses_itself(tmp_path):
    angles = np.arange(5) * 4 * np.pi / 5
    star = 10 * np.column_stack([np.cos(angles), np.sin(angles), np.zeros(5)])
    sides = list(zip(star, np.roll(star, -1, axis=0), strict=True))
    upper = [(start, end, (0, 0, 5)) for start, end in sides]
    lower = [(end, start, (0, 0, -5)) for start, end in sides]
    [file] = tentiles.validate(write_stl(tmp_path / "star.stl", np.array(upper + lower))).files
    assert [finding.rule for finding in file.findings] == ["self-intersection"]
