"""A set that needs several spools is refused for one, and warned of where that is unknown."""

import re
import shlex

import pytest
from support import cli, manifest_of

import tentiles
from tentiles import Design, DesignError
from tentiles.design.compiler import compile_design
from tentiles.design.file import design_in, design_text
from tentiles.design.printer import settings_of
from tentiles.errors import message_of
from tentiles.ui.draft import Draft
from tentiles.ui.upgrading import up_to_date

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


@pytest.mark.parametrize(
    ("changes", "fed"),
    [
        ({}, 1),
        ({"spools": 1}, 1),
        ({"spools": "3"}, 3),
        ({"spools": "several"}, 4),
        ({"spools": "several", "printer": "prusa-mk4s"}, 5),
        ({"spools": 8, "printer": "bambu-p1s"}, 8),
        ({"printer": "bambu-h2d"}, 2),
        ({"spools": 4, "multi_material": False}, 1),
        ({"spools": 4, "multi_material": False, "two_sided": True, "back": "A"}, 1),
    ],
    ids=str,
)
def test_one_answer_says_how_many_filaments_the_printer_changes(changes, fed):
    assert settings_of(Design(**changes)).spools == fed


@pytest.mark.parametrize("spools", [0, 33, "many", 2.5])
def test_any_other_answer_is_refused(spools):
    with pytest.raises(DesignError, match="one, several, or a number"):
        Design(spools=spools)


@pytest.mark.parametrize(
    ("lines", "fed", "is_one_job"),
    [
        ('spools = "several"', 1, False),
        ('printer = "bambu-h2d"\nmulti_material = false', 1, False),
        ('printer = "bambu-h2d"\ntwo_sided = true\nback = "A"', 2, False),
        ('printer = "prusa-xl"\nmulti_material = true', 2, False),
        ('printer = "bambu-a1"\none_job = true\ngame = "dominoes"', 2, False),
        ('printer = "bambu-a1"\none_job = true', 32, True),
    ],
)
def test_a_stored_design_keeps_who_changes_the_filament(lines, fed, is_one_job):
    design = design_in(f"version = 3\n{lines}".encode())
    for stored in (design, design_in(design_text(design).encode())):
        assert (settings_of(stored).spools, stored.one_job) == (fed, is_one_job)


@pytest.mark.parametrize(("spools", "entry"), [("several", False), ("", "")])
def test_a_stored_draft_of_the_page_keeps_it_too(spools, entry):
    draft = Draft({"version": "3", "spools": spools, "multi_material": False})
    assert up_to_date(draft).entries["multi_material"] == entry


def test_a_piece_with_more_colours_than_spools_is_refused_with_remedies_that_work():
    front = [tentiles.Text("A", colour="gold"), tentiles.Text("B", colour="white")]
    asked = {"pieces": [tentiles.Piece("ab", front=front)], "printer": "bambu-h2d"}
    with pytest.raises(DesignError, match="needs 3 filaments at once") as refusal:
        compile_design(Design(**asked))
    kits = [compile_design(Design(**asked | edit)) for edit in message_of(refusal.value).remedies]
    assert [kit.settings.spools for kit in kits] == [1, 3]


def test_marks_in_the_bodys_colour_are_a_relief_with_several_spools_too(tmp_path):
    rows = [{"text": "A", "colour": "red", "mark colour": "red"}, {"text": "B", "colour": "red"}]
    folder = tentiles.build(Design(table=rows, printer="bambu-p1s", spools="4"), tmp_path).folder
    spools = {spare["name"]: spare["spools"] for spare in manifest_of(folder)["spares"]}
    assert spools == {"a": ["red"], "b": ["red", "white"]}
    assert tentiles.validate(folder, strict=True).ok
    with pytest.raises(DesignError, match="would not show in an inlay"):
        Design(players="red/red", style="inlay")
