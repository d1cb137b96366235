"""A parameter that is set changes what is written, or the user is told that it does not."""

import pytest
from support import cli, plan_of

from tentiles import Design
from tentiles.output.files import build_files

SMALL = {"values": "1:2,2:4", "counters": 3}
BASES = {
    "pips": {"marks": "pips"},
    "inlay": {"style": "inlay", "marks": "pips"},
    "plain": {"game": "tiles", "marks": "pips", "magnet": "6x2"},
    "solitaire": {"game": "solitaire", "bed": "120x120"},
}
EDITS = {
    "size": 22,
    "thickness": 3.2,
    "corner_radius": 1,
    "chamfer": 0,
    "rim": False,
    "mark_size": 8,
    "mark_layers": 2,
    "font": "Lato",
    "weight": 400,
    "thicken": 0.1,
    "change_gcode": "M0",
    "clearance": 0.5,
    "title": "Zehn",
    "paper": "letter",
    "corner_value": True,
    "face_down": True,
    "magnet": "5x1",
    "only": "black-1",
    "counter_size": 15,
    "counter_thickness": 2.6,
}


def printed(design):
    """The parameters that are called idle, and the files that are printed or read by a slicer."""
    plan = plan_of(design)
    files = build_files(plan)
    kept = {name: data for name, data in files.items() if name.endswith((".3mf", ".pdf"))}
    idle = [own for own in plan.kit.notices if "has no effect" in str(own)]
    return {notice.field for notice in idle}, kept


@pytest.mark.system
@pytest.mark.parametrize("base", BASES)
def test_there_is_a_notice_just_where_nothing_changes(base):
    design = Design().replace(**SMALL, **BASES[base])
    _, before = printed(design)
    for name, value in EDITS.items():
        value = "counter" if (base, name) == ("solitaire", "only") else value
        noticed, after = printed(design.replace(**{name: value}))
        assert (name in noticed) == (after == before), name


def test_the_notice_names_the_flag_and_the_cause(tmp_path):
    run = cli("build", "--marks", "pips", "--thicken", "1", "--sample", cwd=tmp_path)
    said = (
        "Note: --thicken has no effect, since these pieces have no numerals, letters or pictures."
    )
    assert said in run.stderr.splitlines()


def test_solitaire_says_that_it_uses_one_colour():
    plan = plan_of(Design().replace(game="solitaire", sample=True, players="red,blue"))
    assert [notice.field for notice in plan.kit.notices] == ["players"]


def test_the_bed_has_no_say_in_the_rules(tmp_path):
    assert cli("rules", "--size", "180", cwd=tmp_path).returncode == 0
    assert (tmp_path / "rules.pdf").read_bytes().startswith(b"%PDF")


def test_a_bed_and_a_pause_left_from_another_printer_are_named():
    theirs = Design().replace(bed="350x350", change_gcode="M25", sample=True)

    def noticed(design):
        return [notice.field for notice in plan_of(design).kit.notices]

    assert noticed(theirs) == []
    assert noticed(theirs.replace(printer="bambu-a1-mini")) == ["bed", "change_gcode"]
    assert noticed(theirs.replace(printer="bambu-a1-mini", bed="auto", change_gcode="auto")) == []
