"""The print card and the summary: short, with what is needed first, and true of the files."""

import re

import pytest
import trimesh
from support import cli, manifest_of, plan_of

import tentiles
from tentiles import Design
from tentiles.output.advice import print_steps

BOXED = {"values": "1:2", "players": "navy/white,white/navy", "box": True}


def card_of(folder):
    return (folder / "PRINT.md").read_text(encoding="utf-8")


def test_the_default_card_is_under_400_words(built):
    assert len(card_of(built()).split()) < 400


def test_the_first_half_page_has_what_to_load_to_open_and_to_look_for(built):
    start = " ".join(card_of(built()).split()[:200])
    for needed in ("15.7 g of black", "20 x 20 x 4.1 mm", "Load **black**", "Open Project"):
        assert needed in start
    assert re.search(r"layer slider must show.*layer 27", start)


@pytest.mark.parametrize("changes", [BOXED, {"game": "solitaire", "counters": 120}])
def test_sizes_and_grams_are_those_of_the_files(built, changes):
    folder = built(**changes)
    card = card_of(folder)
    spools = {}
    for plate in manifest_of(folder)["plates"]:
        line = re.search(rf"`plates/{plate['name']}.3mf`: .*, (.*) mm, (\S+) g\.", card)
        piece = trimesh.load_mesh(folder / f"plates/{plate['name']}.stl").split()[0]
        assert list(map(float, line[1].split(" x "))) == pytest.approx(piece.extents, abs=0.1)
        assert float(line[2]) == pytest.approx(sum(plate["grams"].values()), rel=0.01)
        for colour, grams in plate["grams"].items():
            spools[colour] = spools.get(colour, 0) + grams * plate["copies"]
    told = {colour: float(grams) for grams, colour in re.findall(r"(\S+) g of (\w+)", card)}
    assert told == pytest.approx(spools, rel=0.01)


def test_the_summary_is_the_start_of_the_card_without_markup(tmp_path):
    summary = tentiles.build(Design().replace(**BOXED), tmp_path).summary
    card = re.sub(r"[*`]", "", card_of(tmp_path))
    plates = re.findall(r"^- (plates/.*)", card, re.M)
    assert len(plates) == 4
    for line in [*plates, re.search(r"^1\. (.*)", card, re.M)[1]]:
        assert line in summary


def test_a_command_in_the_summary_starts_tentiles_as_the_user_did(tmp_path, monkeypatch):
    monkeypatch.setenv("TENTILES_LAUNCHER", '["python3", "/games/run.py"]')
    run = cli("build", "--values", "1:1", "--style", "inlay", "--out", tmp_path)
    assert "`python3 /games/run.py build design.toml --out . --style raised`" in run.stdout


@pytest.mark.parametrize("slicer", ["prusa", "orca", "bambu", "cura"])
@pytest.mark.parametrize("changes", [{}, {"two_sided": True}, {"one_job": True}])
def test_a_step_on_the_page_points_to_no_card_and_no_terminal(slicer, changes):
    plan = plan_of(Design().replace(values="1:1", slicer=slicer, **changes))
    steps = print_steps(plan.plates, plan.kit.settings).values()
    text = " ".join(step.on_page for own in steps for step in own)
    assert re.findall(r"the table|as above|--\w+|`tentiles [a-z]+\b", text) == []
    assert "`plates" in text
