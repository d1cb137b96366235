"""A set that needs several spools is refused for one, and warned of where that is unknown."""

import re
import shlex

import pytest
from support import cli, manifest_of

import tentiles
from tentiles import Design, DesignError
from tentiles.design.compiler import compile_design
from tentiles.errors import message_of

SMALL = {"values": "1:1"}
WARNING = "needs an AMS, an MMU or several tools"


def is_warned(result):
    card = (result.folder / "PRINT.md").read_text().split("\n\n")
    assert (WARNING in card[1]) == (WARNING in result.summary.splitlines()[0])
    return WARNING in card[1]


@pytest.mark.parametrize(
    "flags",
    [
        "--printer ender-3 --style inlay --face-down",
        "--printer prusa-mini --one-job",
        "--printer bambu-a1 --multi-material --spools one",
    ],
)
def test_one_spool_is_refused_with_a_cure_that_works(tmp_path, flags):
    command = ["build", "--values", "1:1", "--out", tmp_path / "out", *flags.split()]
    run = cli(*command)
    assert (run.returncode, WARNING in run.stderr, list(tmp_path.iterdir())) == (2, True, [])
    cure = re.search(r"one spool, give ([^.]*)", run.stderr)[1]
    assert cli(*command, *cure.split()).returncode == 0
    assert [plate["change_by_hand"] for plate in manifest_of(tmp_path / "out")["plates"]] == [
        True
    ] * 2


def test_each_remedy_of_the_refusal_cures_it():
    asked = {"printer": "ender-3", "style": "inlay", "one_job": True}
    with pytest.raises(DesignError) as refusal:
        compile_design(Design(**asked))
    cured = [Design(**asked | edit) for edit in message_of(refusal.value).remedies]
    assert [compile_design(design).warning for design in cured] == [None, None]
    assert [(design.style, design.spools) for design in cured] == [
        ("raised", None),
        ("inlay", "several"),
    ]


def test_a_stored_design_for_one_spool_builds_as_it_did(tmp_path):
    stored = tmp_path / "old.toml"
    stored.write_text('version = 3\nprinter = "ender-3"\nstyle = "inlay"\nvalues = "1:1"\n')
    run = cli("build", stored, "--out", tmp_path / "out")
    assert (run.returncode, WARNING in run.stdout) == (0, True)
    assert cli("build", "design.toml", "--out", ".", cwd=tmp_path / "out").returncode == 0


@pytest.mark.slow
def test_the_warning_comes_first_with_a_one_spool_way_that_works(tmp_path):
    changes = {"printer": "bambu-a1", "style": "inlay", "face_down": True}
    result = tentiles.build(Design().replace(**SMALL, **changes), tmp_path)
    assert is_warned(result)
    command = re.search(r"`tentiles ([^`]*)`", result.summary)[1]
    run = cli(*shlex.split(command), cwd=tmp_path)
    assert (run.returncode, WARNING in run.stdout, "no effect" in run.stderr) == (0, False, False)
    plates = manifest_of(tmp_path)["plates"]
    assert [(own["pieces"], own["change_by_hand"]) for own in plates] == [({"tile 1": 1}, True)] * 2


@pytest.mark.parametrize("changes", [{"spools": "one"}, {"spools": "several", "style": "inlay"}])
def test_a_set_that_suits_the_spools_has_no_warning(tmp_path, changes):
    result = tentiles.build(Design().replace(**SMALL, **changes), tmp_path)
    assert not is_warned(result)
    assert tentiles.load_design(tmp_path / "design.toml").spools == changes["spools"]


def test_a_plate_that_names_no_printer_says_so(tmp_path):
    design = Design().replace(**SMALL, printer="prusa-mk4", slicer="orca", one_job=True)
    assert "The plates name no printer" in tentiles.build(design, tmp_path).summary


def test_a_job_with_many_changes_names_the_cheaper_plates(tmp_path):
    design = Design(printer="bambu-a1-mini", one_job=True, spools="several")
    summary = tentiles.build(design, tmp_path).summary
    assert "27 changes of filament by an AMS" in summary
    assert cli(*shlex.split(re.search(r"`tentiles ([^`]*)`", summary)[1]), cwd=tmp_path).stdout
    assert [plate["name"] for plate in manifest_of(tmp_path)["plates"]] == ["black", "white"]
