"""STL and 3MF as other programs write them, and as nobody should."""

import os
import random
import struct
import subprocess

import numpy as np
import prusa
import pytest
import trimesh
from packages import (
    CORE,
    CUBE,
    PRODUCTION,
    assembly,
    at,
    mesh_object,
    model,
    relations,
    text_stl,
    write_package,
)
from support import cli, findings, members, rules, write_zip

from tentiles.geometry.files import mesh_file

TEXT = text_stl(CUBE.triangles)
BINARY = CUBE.export(file_type="stl")
GOOD_STL = {
    "binary that begins with solid": b"solid made by a CAD program\n".ljust(80) + BINARY[80:],
    "CRLF": TEXT.replace(b"\n", b"\r\n"),
    "tabs and no name": text_stl(CUBE.triangles, "").replace(b"  ", b"\t").rstrip(),
    "odd name and normals": text_stl(CUBE.triangles, "Würfel vertex 1").replace(
        b"0 0 0", b"-1.#IND nan 0"
    ),
    "minus zero": TEXT.replace(b" 0.0", b" -0.0", 7),
    "solids that touch": TEXT + text_stl(CUBE.triangles + np.array([10, 0, 0])),
    "solids that are patches": text_stl(CUBE.triangles[:5]) + text_stl(CUBE.triangles[5:]),
}
REFUSED_STL = {  # by PrusaSlicer. Their meshes are read all the same.
    "CR": TEXT.replace(b"\n", b"\r"),
    "upper case": TEXT.upper(),
    "BOM": b"\xef\xbb\xbf" + TEXT,
    "one line": TEXT.replace(b"\n", b" ").replace(b"cube ", b"cube\n", 1),
}
BAD_STL = {
    "empty": b"",
    "cut binary": BINARY[:300],
    "count too high": BINARY[:80] + struct.pack("<I", 0xFFFFFFFF) + BINARY[84:],
    "count too low": BINARY[:80] + struct.pack("<I", 11) + BINARY[84:],
    "cut text": TEXT[:700],
    "no end": TEXT[: TEXT.index(b"endsolid")],
    "a word for a number": TEXT.replace(b"1.000000e+01", b"ten", 1),
    "four corners": TEXT.replace(b"  endloop", b"vertex 1 2 3\nendloop", 1),
    "LFS": b"version https://git-lfs.github.com/spec/v1\n",
}


@pytest.mark.parametrize("name", [*GOOD_STL, *REFUSED_STL, *BAD_STL])
def test_stl(tmp_path, name):
    (tmp_path / "A.STL").write_bytes((GOOD_STL | REFUSED_STL | BAD_STL)[name])
    wanted = {"malformed-stl"} if name in REFUSED_STL else {"unreadable"}
    assert rules(tmp_path, bed="50x50") == (set() if name in GOOD_STL else wanted)


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.stl", BAD_STL["LFS"], "Git LFS pointer"),
        ("a.3mf", BAD_STL["LFS"] + b"oid sha256:" + 64 * b"0" + b"\nsize 1\n", "Git LFS pointer"),
        ("a.stl", b"", "damaged or not an STL: it has 0 bytes"),
        ("a.stl", b"\n\n<!DOCTYPE html>" + 99 * b" ", "damaged or not an STL"),
        ("a.stl", b"PK\3\4" + bytes(200), "ZIP archive"),
        ("a.stl", BINARY + b"\n", "685 bytes, and its header counts 12 triangles, which take 684"),
        ("a.stl", BINARY[:-60], "624 bytes, and its header counts 12 triangles"),
    ],
    ids=range(7),
)
def test_an_unreadable_file_is_named_for_what_it_is(tmp_path, name, data, said):
    (tmp_path / name).write_bytes(data)
    [finding] = findings(tmp_path)
    assert finding.rule == "unreadable"
    assert said in finding.message


@pytest.mark.parametrize("data", [b"", TEXT], ids=["empty", "STL"])
def test_another_file_with_the_name_of_a_3mf(tmp_path, data):
    (tmp_path / "a.3mf").write_bytes(data)
    [finding] = findings(tmp_path)
    assert finding.rule == "broken-package"
    assert "damaged or not a 3MF" in finding.message


def test_a_crack_is_not_mended(tmp_path):
    (tmp_path / "a.stl").write_bytes(TEXT.replace(b"1.000000e+01", b"1.0000000001e+01", 1))
    assert trimesh.load_mesh(tmp_path / "a.stl").is_watertight
    assert rules(tmp_path) == {"unwelded-vertices"}


@pytest.fixture
def package(tmp_path):
    return lambda text, more=None: write_package(tmp_path / "a.3mf", text, more)


def bounds(path):
    return np.concatenate(
        [part.mesh.transformed(part.matrix).vertices for part in mesh_file.read(path).parts]
    )


@pytest.mark.parametrize(("unit", "mm"), [("inch", 25.4), ("centimeter", 10), ("micron", 0.001)])
def test_units_apply_to_points_and_places(package, unit, mm):
    path = package(model(mesh_object(), at(1, x=5), head=f'unit="{unit}"'))
    assert bounds(path).max(axis=0) == pytest.approx(mm * np.array([15, 10, 10]))
    assert rules(path) == set()


def test_nested_components_and_a_mirror(package):
    path = package(
        model(mesh_object() + assembly(2, at(1, x=3)) + assembly(3, at(2, mirror=-1)), at(3, x=50))
    )
    assert (bounds(path)[:, 0].min(), bounds(path)[:, 0].max()) == (37, 47)
    assert rules(path, bed="50x50") == set()


@pytest.mark.parametrize(
    ("second", "found"),
    [(at(1, x=10), set()), (at(1, z=10), set()), (at(1, x=9.9), {"overlapping-bodies"})],
)
def test_parts_of_one_object(package, second, found):
    assert (
        rules(package(model(mesh_object() + assembly(2, at(1), second), at(2))), bed="50x50")
        == found
    )


@pytest.mark.parametrize(
    ("faces", "found"), [(CUBE.faces, set()), (CUBE.faces[1:], {"open-edges"})]
)
def test_separate_model_files_as_bambu_studio_writes_them(package, faces, found):
    inner = model(
        mesh_object(1, faces) + mesh_object(2, extra='type="other"'), head=PRODUCTION
    )  # 2 is a modifier
    outer = model(
        assembly(3, *(f'p:path="/3D/Objects/o.model" {at(n, x=n)}' for n in (1, 2))),
        at(3, x=100),
        head=PRODUCTION,
    )
    path = package(
        outer,
        {"3D/Objects/o.model": inner, "3D/_rels/a.model.rels": relations("/3D/Objects/o.model")},
    )
    assert rules(path) == found
    assert all(finding.place[0] >= 101 for finding in findings(path))


@pytest.mark.slicer
def test_a_project_saved_by_prusaslicer(built, tmp_path):
    plate = built(style="inlay") / "plates/black.3mf"
    subprocess.run(
        [
            prusa.program("prusa-slicer"),
            "--export-3mf",
            "--dont-arrange",
            "-o",
            tmp_path / "a.3mf",
            plate,
        ],
        check=True,
    )
    assert rules(tmp_path, bed="180x180") == {
        "missing-thumbnail"
    }  # its command line names one and draws none


LAUGHS = '<!DOCTYPE model [<!ENTITY a "aaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]>'
DOUBLING = mesh_object() + "".join(assembly(n, at(n - 1), at(n - 1)) for n in range(2, 30))
CHAIN = mesh_object() + "".join(assembly(n, at(n - 1)) for n in range(2, 3000))
BAD_3MF = {
    "entities": (
        LAUGHS + model(mesh_object(extra='name="&b;"'), at(1)),
        "broken-package",
        "document type",
    ),
    "circle": (
        model(assembly(1, at(2)) + assembly(2, at(1)), at(1)),
        "broken-package",
        "contains itself",
    ),
    "doubling": (model(DOUBLING, at(29)), "too-large", "placed meshes"),
    "chain": (model(CHAIN, at(2999)), "too-large", "levels of components"),
    "unused chain": (model(CHAIN, at(1)), "too-large", "levels of components"),
    "deep XML": (model("<a>" * 500 + "</a>" * 500), "too-large", "levels of XML"),
    "bad index": (model(mesh_object(1, [(0, 1, 99)]), at(1)), "broken-package", "does not exist"),
    "bad unit": (model(mesh_object(), at(1), head='unit="cubit"'), "broken-package", "cubit"),
    "bad transform": (
        model(mesh_object(), 'objectid="1" transform="1 0 0"'),
        "broken-package",
        "line 1",
    ),
    "missing material": (
        model(mesh_object(extra='pid="7" pindex="0"'), at(1)),
        "broken-package",
        "ib3mf",
    ),
    "a repeated index": (
        model(mesh_object(1, [*CUBE.faces, (0, 0, 1)]), at(1)),
        "degenerate-triangles",
        "no area",
    ),
    "a repeated metadata name": (
        model(mesh_object(), at(1), metadata=[("Title", "a"), ("Title", "b")]),
        "broken-package",
        "two metadata elements named 'Title'",
    ),
    "another namespace": (
        model(mesh_object(), at(1)).replace(CORE, "urn:other"),
        "broken-package",
        "namespace is urn:other",
    ),
    "p:uuid": (
        model(mesh_object(extra='p:uuid="1"'), at(1), head=PRODUCTION),
        "broken-package",
        "must be written p:UUID",
    ),
    "what lib3mf only warns of": (
        model(mesh_object(), at(1), metadata=[("undeclared:name", "a")]),
        "broken-package",
        "lib3mf, objects",
    ),
    "nothing built": (model(mesh_object()), "no-geometry", "nothing"),
    "NaN": (model(mesh_object().replace('x="10.0"', 'x="NaN"', 1), at(1)), "non-finite", "NaN"),
    "flattened": (model(mesh_object(), at(1, mirror=0)), "no-geometry", "flattens"),
}


@pytest.mark.parametrize("name", BAD_3MF)
def test_a_bad_3mf(package, name):
    text, rule, said = BAD_3MF[name]
    [finding] = findings(package(text))
    assert (finding.rule, said in finding.message) == (rule, True)


@pytest.mark.parametrize("level", ["exact", "printable"])
@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"_rels/.rels": relations("/3D/a.model", "/3D/b.model")}, "names 2 models"),
        ({"3D/A.model": model(mesh_object(), at(1, x=20))}, "3D/a.model twice"),
    ],
)
def test_a_package_with_two_models_fails(package, more, said, level):
    text = model(mesh_object(), at(1))
    [finding] = findings(package(text, {"3D/b.model": text} | more), level=level)
    assert (finding.rule, finding.severity) == ("broken-package", "error")
    assert said in finding.message


def test_a_file_name_that_is_not_utf8(package, tmp_path):
    package(model(mesh_object(), at(1))).rename(tmp_path / os.fsdecode(b"caf\xe9.3mf"))
    assert cli("validate", tmp_path, "--junit", tmp_path / "report.xml").returncode == 0


def test_a_count_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.stl").open("wb") as file:
        file.write(bytes(80) + struct.pack("<I", 6_000_000))
        file.truncate(84 + 50 * 6_000_000)
    assert rules(tmp_path) == {"too-large"}


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 8])):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 1, 1, 4, 50, 10_000])
        odd = [
            b"",
            b"-",
            b"9",
            b"e300",
            b"99999999999999999999",
            b'"',
            b"<",
            b"\xff\xff\xff\x7f",
            b"\0\0\0\x7e",
        ]
        data[start:end] = chance.choice(
            [*odd, data[start:end] * 2, *[chance.randbytes(len(data[start:end]))] * 4]
        )
    return bytes(data)


def write_mutants(sources, folder, count, seed):
    chance = random.Random(seed)
    for number in range(count):
        source = chance.choice(sources)
        path = folder / f"{number}{source.suffix}"
        if (
            source.suffix == ".3mf" and chance.random() < 0.8
        ):  # inside the archive, past its checksums
            inside = members(source)
            name = chance.choice(
                [*inside, *(name for name in inside if name.endswith(".model") for _ in range(6))]
            )
            write_zip(path, inside | {name: mutated(inside[name], chance)})
        else:
            path.write_bytes(mutated(source.read_bytes(), chance))


@pytest.mark.slow
@pytest.mark.parametrize("level", ["exact", "printable"])
def test_mutated_files_give_findings_and_never_a_traceback(built, package, tmp_path_factory, level):
    sources, folder = tmp_path_factory.mktemp("sources"), tmp_path_factory.mktemp("mutants")
    (sources / "text.stl").write_bytes(GOOD_STL["solids that touch"])
    (sources / "binary.stl").write_bytes(BINARY)
    CUBE.export(sources / "cube.obj")
    CUBE.export(sources / "binary.ply")
    CUBE.export(sources / "text.ply", encoding="ascii")
    nested = package(
        model(mesh_object() + assembly(2, at(1), at(1, x=10)), at(2), at(1, x=40, mirror=-1))
    )
    write_mutants(
        [*sorted(sources.iterdir()), nested, built() / "tiles/black-1.3mf"], folder, 400, seed=level
    )
    # A process, so that a crash in C or a hang shows too.
    run = cli("validate", folder, "--printer", "bambu-p1s", "--level", level)
    assert (run.returncode, run.stderr) == (1, "")
    assert "Files checked: 400." in run.stdout
    assert all(
        rule in run.stdout for rule in ("unreadable", "broken-package", "open-edges", "ok  ")
    )
