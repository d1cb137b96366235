"""Public files from other programs get their right verdicts, at both levels."""

import pytest
from support import NO_SHARED, ROOT

import tentiles

SHARED = ROOT.parent / "shared"
pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason=NO_SHARED)

UNWELDED = {"unwelded-vertices"}
TOUCHING = {"duplicate-triangles", "non-manifold-edges"}
REAL = {  # the printer; the errors at the exact level; those at the printable level
    "cura-unwelded-cube.3mf": (None, UNWELDED | {"inside-out"}, set()),
    "freecad-unwelded.3mf": (None, UNWELDED, set()),
    "rounding-gaps.stl": (None, UNWELDED, set()),
    "cura-4.5-swapped-namespace.3mf": (None, UNWELDED | {"broken-package"}, set()),
    "orca-modifiers.3mf": ("prusa-xl", set(), set()),
    "prusa-2.9-multi-bed.3mf": ("bambu-a1", set(), set()),
    "fusion-invented-hole.3mf": (None, TOUCHING, set()),
    "prusa-raspberry_cover.stl": (None, TOUCHING, set()),
    "prusa-y-rod-holder.stl": ("prusa-mk3s", {"off-bed"}, set()),
    "voron-drag-chain-spacer.stl": ("voron-2.4", {"floating"}, set()),
    "ascii-trailing-words.stl": (None, {"malformed-stl"}, set()),
    "binary-one-extra-byte.stl": (None, {"unreadable"}, {"unreadable"}),
    "bambu-sliced-template.3mf": ("bambu-p1s", set(), set()),
}
# What the error says at the exact level. Slicers put up with all of these.
CONSORTIUM = {
    "MUSTFAIL_3MF100_Extension_Chapter2_MissingColorValue": "lacks its attribute color",
    "MUSTFAIL_3MF100_Extension_Chapter5a_MissingPIDs": "lacks its attribute pids",
    "MUSTFAIL_Chapter3.4.1b_DuplicatedMetadataName": "two metadata elements named 'Title'",
    # Today's specification overrules the rest: docs/maintainers/validator.md cites the clauses.
    "MUSTFAIL_Chapter2.3.2c_UndefinedNameSpaceInXDS": None,
    "MUSTPASS_Chapter3.4.2_MetaData_Resources_Build": "no group of properties",
    "MUSTPASS_Chapter3.4.3a_MustNotOutputNonReferencedObjects": "no group of properties",
}


def checked(name, **options):
    [file] = tentiles.validate(SHARED / name, **options).files
    return file


def errors(file):
    return {finding.rule for finding in file.findings if finding.severity == "error"}


def test_every_sample_has_a_verdict_here():
    assert {path.name for path in (SHARED / "samples/real").iterdir()} == REAL.keys()
    missed = (SHARED / "samples/consortium-missed").iterdir()
    assert {path.stem for path in missed} == CONSORTIUM.keys()


@pytest.mark.parametrize("name", REAL)
def test_a_real_file(name):
    printer, exact, printable = REAL[name]
    options = {"printer": printer, "ignore": ["thin-feature", "overhang"]}
    for level, wanted in (("exact", exact), ("printable", printable)):
        file = checked(f"samples/real/{name}", level=level, **options)
        assert (errors(file), file.ok) == (wanted, not wanted)
        assert "open-edges" not in {finding.rule for finding in file.findings}


@pytest.mark.parametrize("level", ["exact", "printable"])
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("cura-4.5-swapped-namespace.3mf", "namespace is http://software.ultimaker.com/"),
        ("binary-one-extra-byte.stl", "288 triangles, which take 14,484"),
        ("bambu-sliced-template.3mf", "sliced G-code"),
        ("bambu-sliced-template.3mf", "Skipped: 1."),
    ],
)
def test_the_report_names_the_cause(name, said, level):
    assert said in str(tentiles.validate(SHARED / "samples/real" / name, level=level))


@pytest.mark.parametrize("level", ["exact", "printable"])
@pytest.mark.parametrize("name", ["orca-modifiers.3mf", "prusa-2.9-multi-bed.3mf"])
def test_each_plate_of_a_project_is_held_against_a_smaller_bed(name, level):
    options = {"bed": "150x150", "level": level, "ignore": ["thin-feature", "overhang"]}
    file = checked(f"samples/real/{name}", **options)
    assert {finding.plate for finding in file.findings if finding.rule == "off-bed"} == {1, 2}
    assert any(finding.object.startswith("roachslime_") for finding in file.findings)


@pytest.mark.parametrize("name", CONSORTIUM)
def test_a_file_of_the_archived_suite(name):
    path = f"samples/consortium-missed/{name}.3mf"
    file = checked(path)
    if CONSORTIUM[name]:
        [finding] = file.findings
        assert (finding.rule, file.ok) == ("broken-package", False)
        assert CONSORTIUM[name] in finding.message
    else:
        assert file.findings == ()
    unused_object = "NonReferenced" in name  # which PrusaSlicer cannot load
    assert errors(checked(path, level="printable")) == ({"unloadable"} if unused_object else set())


@pytest.mark.parametrize("level", ["exact", "printable"])
@pytest.mark.parametrize(
    ("folder", "found"),
    [
        ("samples/valid", set()),
        ("slicers/projects", set()),
        ("samples/broken", {"broken-package"}),
        ("samples/unsupported", {"unsupported"}),
    ],
)
def test_a_folder_of_files_with_one_verdict(folder, found, level):
    for file in tentiles.validate(SHARED / folder, level=level).files:
        assert {finding.rule for finding in file.findings} == errors(file) == found, file.path
