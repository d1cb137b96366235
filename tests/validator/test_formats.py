"""OBJ and PLY through the real command, and the 3D files that are only counted."""

import json
import struct

import numpy as np
import pytest
from faults import cube, write_stl
from packages import CUBE
from support import cli

POINTS = "".join(f"v {x} {y} {z}\n" for x in (0, 9) for y in (0, 9) for z in (0, 9))
QUADS = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]
MIXED = [(1, 2, 4), (1, 4, 3), *QUADS[1:]]


def obj(faces=QUADS, corner="{}", points=POINTS, shift=0):
    rows = (" ".join(corner.format(index + shift) for index in face) for face in faces)
    return (points + "".join(f"f {row}\n" for row in rows)).encode()


def ply(faces=QUADS, form="ascii", count=None):
    points = [tuple(map(float, row.split()[1:])) for row in POINTS.splitlines()]
    head = f"ply\nformat {form} 1.0\ncomment TextureFile gone.png\nelement vertex 8\n"
    head += "".join(f"property float {axis}\n" for axis in "xyz")
    head += f"element face {count or len(faces)}\n"
    head += "property list uchar int vertex_indices\nend_header\n"
    rows = [(len(face), *(index - 1 for index in face)) for face in faces]
    if form == "ascii":
        return (head + "".join(" ".join(map(str, row)) + "\n" for row in points + rows)).encode()
    order = "<" if "little" in form else ">"
    body = [struct.pack(f"{order}3f", *point) for point in points]
    body += [struct.pack(f"{order}B{row[0]}i", *row) for row in rows]
    return head.encode() + b"".join(body)


def strips(*rows):
    head = ply(form="binary_little_endian").partition(b"element face")[0]
    head += b"element tristrips %d\nproperty list int int vertex_indices\nend_header\n" % len(rows)
    body = [struct.pack(f"<{len(row) + 1}i", len(row), *row) for row in rows]
    return head + struct.pack("<24f", *map(float, POINTS.replace("v", "").split())) + b"".join(body)


def prism(outline):
    """As an OBJ whose two ends are one face each."""
    count = len(outline)
    points = "".join(f"v {x} {y} {z}\n" for z in (0, 5) for x, y in outline)
    ring = range(1, count + 1)
    walls = [(n, n % count + 1, n % count + 1 + count, n + count) for n in ring]
    return obj([ring[::-1], [n + count for n in ring], *walls], points=points)


STRIPS = [(a - 1, b - 1, d - 1, c - 1) for a, b, c, d in QUADS]
U_SHAPE = [(0, 0), (30, 0), (30, 20), (20, 20), (20, 5), (10, 5), (10, 20), (0, 20)]
BESIDE = POINTS.replace("v 0", "v 20").replace("v 9", "v 29")
GOOD = {
    "quads.obj": obj(),
    "mixed.OBJ": obj(MIXED),
    "uv.obj": b"mtllib gone.mtl\nvt 0 0\nvn 0 0 1\n" + obj(corner="{}/1/1"),
    "materials.obj": obj(QUADS[:3]) + b"usemtl red\ng top\n" + obj(QUADS[3:], points=""),
    "relative.obj": obj(shift=-9) + obj(points=BESIDE, shift=-9),
    "indented.obj": obj().replace(b"\nf ", b" # a note\r\n  f\t"),
    "continued.obj": obj().replace(b"f 1 2", b"f 1 \\\n2"),
    "latin.obj": b"# W\xfcrfel\n" + obj(),
    "marked.obj": b"\xef\xbb\xbf" + obj(),
    "wide.obj": obj().decode().encode("utf-16"),
    "coloured.obj": obj(points=POINTS.replace("\n", " 1 0 0\n")),
    "text.ply": ply(),
    "crlf.ply": ply().replace(b"\n", b"\r\n"),
    "mixed.ply": ply(MIXED),
    "mixed little.ply": ply(MIXED, "binary_little_endian"),
    "mixed big.ply": ply(MIXED[::-1], "binary_big_endian"),
    "a strip in each row.ply": strips(*STRIPS),
    "strips in one row.ply": strips([index for strip in STRIPS for index in (*strip, -1)]),
    "stitched.ply": strips([*STRIPS[0], STRIPS[0][-1], STRIPS[1][0], *STRIPS[1]], *STRIPS[2:]),
    **{f"concave {n}.obj": prism(U_SHAPE[n:] + U_SHAPE[:n]) for n in range(len(U_SHAPE))},
    "dart.obj": prism([(0, 0), (9, 5), (0, 10), (3, 5)]),
    "straight corners.obj": prism([(0, 0), (4, 0), (9, 0), (9, 4), (9, 9), (0, 9)]),
    "little.ply": ply(form="binary_little_endian"),
    "big.ply": ply(form="binary_big_endian"),
}
BAD = {  # the rule, and some of its message
    "hole.obj": (obj(QUADS[1:]), "open-edges", "a hole"),
    "hole.ply": (ply(QUADS[1:]), "open-edges", "a hole"),
    "flipped.ply": (ply([QUADS[0][::-1], *QUADS[1:]]), "inconsistent-winding", ""),
    "twice.obj": (obj([*MIXED, MIXED[0]]), "duplicate-triangles", ""),
    "nan.obj": (obj().replace(b"v 0 0 0", b"v nan 0 0"), "non-finite", ""),
    "comma.obj": (obj().replace(b"v 0 0 9", b"v 0 0 9,5"), "unreadable", "Line 2 should have"),
    "cut.obj": (obj()[:-5], "unreadable", "Line 14 should have"),
    "far.obj": (obj(shift=1), "unreadable", "vertex 9, and there are only 8"),
    "zero.obj": (obj(shift=-1), "unreadable", "Line 9 should have"),
    "compiled.obj": (b"d\x86\3\0" + bytes(99), "unreadable", "not a 3D OBJ"),
    "points.obj": (POINTS.encode(), "no-geometry", ""),
    "points.ply": (ply([]), "no-geometry", ""),
    "empty.ply": (b"", "unreadable", "no header"),
    "cut.ply": (ply(MIXED)[:-20], "unreadable", "cut short"),
    "cut quads.ply": (ply()[:-20], "unreadable", "cut short"),
    "cut binary.ply": (ply(form="binary_big_endian")[:-3], "unreadable", "cut short"),
    "below.ply": (ply([(0, 1, 2), *QUADS]), "unreadable", "damaged"),
    "far strip.ply": (strips((0, 1, 8)), "unreadable", "damaged"),
    "huge.ply": (ply(count=6_000_000), "too-large", "5,000,000 triangles"),
    "pointer.obj": (b"version https://git-lfs.github.com/spec/v1\n", "unreadable", "Git LFS"),
}


def report_of(folder, *options):
    run = cli("validate", ".", "--json", *options, cwd=folder)
    assert run.stderr == ""
    return json.loads(run.stdout)


def test_good_files_pass_as_they_are_really_written(tmp_path):
    for name, data in GOOD.items():
        (tmp_path / name).write_bytes(data)
    files = report_of(tmp_path, "--bed", "50x50")["files"]
    assert {file["path"]: file["findings"] for file in files} == {name: [] for name in GOOD}


def test_faulty_files_fail_under_their_own_rule_and_are_drawn(tmp_path):
    for name, (data, _, _) in BAD.items():
        (tmp_path / name).write_bytes(data)
    files = {file["path"]: file for file in report_of(tmp_path, "--pictures", "p")["files"]}
    for name, (_, rule, said) in BAD.items():
        [finding] = files[name]["findings"]
        assert (finding["rule"], said in finding["message"]) == (rule, True), (name, finding)
    assert files["hole.obj"]["findings"][0]["place"][0] == 0
    assert (tmp_path / files["hole.ply"]["pictures"][0]).is_file()


@pytest.mark.parametrize(("face", "count"), [("f 1 2 3", 5_000_001), (" f 1 2 3 4", 2_500_001)])
def test_an_obj_past_the_limit_is_refused_before_its_numbers_are_read(tmp_path, face, count):
    (tmp_path / "huge.obj").write_text("v not a number\n" + f"{face}\n" * count)
    [file] = report_of(tmp_path)["files"]
    assert [finding["rule"] for finding in file["findings"]] == ["too-large"]


def test_an_earlier_baseline_fails_nothing_that_it_could_not_know(tmp_path):
    (tmp_path / "hole.obj").write_bytes(BAD["hole.obj"][0])
    scrap = [[(20, 0, 0), (21, 0, 0), (20, 0, 1)]]
    write_stl(tmp_path / "scrap.stl", np.concatenate([cube(0, 10), scrap]))
    row = {"rule": "open-edges", "object": "", "severity": "error", "count": 3}
    earlier = {"format": "tentiles-baseline", "version": 1, "files": {"scrap.stl": [row]}}
    (tmp_path / "b.json").write_text(json.dumps(earlier))
    run = cli("validate", ".", "--baseline", "b.json", "--strict", cwd=tmp_path)
    assert run.returncode == 0
    assert "warning  open-edges" in run.stdout
    assert "known    stray-triangles" in run.stdout
    assert "until it is written again" in run.stdout
    assert "Gone since" not in run.stdout
    cli("validate", ".", "--write-baseline", "b.json", cwd=tmp_path)
    (tmp_path / "new.ply").write_bytes(BAD["hole.ply"][0])
    files = report_of(tmp_path, "--baseline", "b.json")["files"]
    assert [file["path"] for file in files if not file["ok"]] == ["new.ply"]


@pytest.fixture
def others(tmp_path):
    (tmp_path / "cad").mkdir()
    for name in ("a.step", "b.STP", "c.scad", "notes.txt"):
        (tmp_path / "cad" / name).write_text("x")
    CUBE.export(tmp_path / "a.stl")
    return tmp_path


def test_other_3d_files_are_counted_by_kind(others):
    run = cli("validate", ".", cwd=others)
    assert run.returncode == 0
    assert ": 1 SCAD, 2 STEP.\nFiles checked: 1. Failed: 0. Warnings: 0. Skipped: 3." in run.stdout
    (others / ".tentiles.toml").write_text('exclude = ["*.scad"]')
    assert report_of(others)["skipped_kinds"] == {"STEP": 2}


@pytest.mark.parametrize(("path", "said"), [("cad", "1 SCAD, 2 STEP"), ("cad/a.step", "1 STEP")])
def test_a_path_with_only_those_fails(others, path, said):
    run = cli("validate", "a.stl", path, cwd=others)
    assert (run.returncode, f"nothing to check, only {said}." in run.stderr) == (2, True)


def test_a_run_whose_files_are_all_excluded_passes_and_says_so(others):
    (others / ".tentiles.toml").write_text('exclude = ["*.stl"]')
    run = cli("validate", ".", cwd=others)
    assert (run.returncode, "passes with no mesh checked" in run.stdout) == (0, True)
