"""`tentiles validate` as a CI job sees it."""

import json
import shutil
from xml.etree import ElementTree

import pytest
import trimesh
from faults import damaged, write_stl
from support import bodies, cli, imported_by

import tentiles

ODD_NAME = "b, <50%>\n::error::.stl"


@pytest.fixture
def folder(built, tmp_path):
    tiles = bodies(built() / "tiles/black-1.stl")
    (tmp_path / "a.stl").write_text("junk")
    write_stl(tmp_path / ODD_NAME, damaged("open-edges", tiles))
    write_stl(tmp_path / "c.stl", damaged("degenerate-triangles", tiles))
    shutil.copy(built() / "tiles/black-1.3mf", tmp_path / "d.3mf")
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes.txt").touch()
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("d.3mf", 0),
        ("c.stl", 0),
        ("c.stl --strict", 1),
        ("c.stl --strict --ignore degenerate-triangles", 0),
        ("a.stl d.3mf", 1),
        ("d.3mf --bed 60x60", 1),
        ("d.3mf --bed 180x180 --nozzle 1.2 --strict", 1),
        ("", 2),
        ("empty", 2),
        ("d.3mf notes.txt", 2),
        ("gone.stl", 2),
        ("d.3mf --ignore holes", 2),
        ("d.3mf --printer nope", 2),
        ("d.3mf --bed 60x60 --level printable", 0),
        ("d.3mf --level lax", 2),
        ("d.3mf --jobs 0", 2),
        ("d.3mf --baseline gone.json", 2),
        ("d.3mf --settings gone.toml", 2),
    ],
)
def test_exit_status(folder, arguments, status):
    assert cli("validate", *arguments.split(), cwd=folder).returncode == status


def test_json_junit_and_annotations_in_one_run(folder):
    run = cli(
        "validate",
        ".",
        "--json",
        "--junit",
        "out/report.xml",
        cwd=folder,
        env={"GITHUB_ACTIONS": "true"},
    )
    report = json.loads(run.stdout)
    assert [(file["path"], file["ok"]) for file in report["files"]] == [
        ("a.stl", False),
        (ODD_NAME, False),
        ("c.stl", True),
        ("d.3mf", True),
    ]
    assert report["files"][1]["findings"][0].keys() == {
        "rule",
        "severity",
        "count",
        "place",
        "message",
        "remedy",
        *("object", "plate", "harmless", "known", "excused"),
    }
    suite = ElementTree.parse(folder / "out/report.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("4", "2")
    assert [failure.get("message") for failure in suite.iter("failure")] == [
        "unreadable",
        "open-edges",
    ]
    assert [
        line.split("::")[1] for line in run.stderr.splitlines() if not line.startswith("::notice")
    ] == [
        "error file=a.stl,title=unreadable",
        "error file=b%2C <50%25>\\n%3A%3Aerror%3A%3A.stl,title=open-edges",
        "warning file=c.stl,title=degenerate-triangles",
    ]


def test_the_table_names_rule_count_place_and_remedy(folder):
    table = cli("validate", folder).stdout
    assert "error    open-edges                3  at " in table
    assert "Close the hole" in table
    assert table.endswith("Files checked: 4. Failed: 2. Warnings: 1.\n")


def test_several_jobs_give_the_same_report(folder):
    sphere = trimesh.creation.icosphere(6).triangles  # large enough to start other processes
    write_stl(folder / "0-large.stl", sphere[1:])
    one = cli("validate", ".", "--json", "--jobs", 1, cwd=folder, python=["-X", "importtime"])
    two = cli("validate", ".", "--json", "--jobs", 2, cwd=folder, python=["-X", "importtime"])
    assert "concurrent.futures.process" in imported_by(two) - imported_by(one)
    assert two.stdout == one.stdout
    assert json.loads(two.stdout)["files"][0]["findings"][0]["rule"] == "open-edges"


def test_the_one_line_assertion(folder):
    tentiles.assert_valid(folder / "d.3mf", printer="prusa-mini")
    with pytest.raises(AssertionError, match="open-edges"):
        tentiles.assert_valid(folder)


def test_a_plain_stl_loads_only_what_it_needs(tmp_path):
    write_stl(tmp_path / "ball.stl", trimesh.creation.icosphere(1).triangles)
    run = cli("validate", ".", "--no-settings", cwd=tmp_path, python=["-X", "importtime"])
    assert (run.returncode, "numpy" in imported_by(run)) == (0, True)
    assert not imported_by(run) & {"tentiles.design.design", "pathspec", "shapely", "trimesh"}


def test_it_never_loads_the_kernel(built):
    run = cli("validate", built(box=True), python=["-X", "importtime"])
    imported = imported_by(run)
    assert run.returncode == 0
    assert "manifold3d" in imported
    assert not imported & {"cadquery", "OCP"}
