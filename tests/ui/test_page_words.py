"""The page says nothing of flags, keys or commands, whatever the terminal would say."""

import ast
import re

import pytest
from page_fixtures import DISC
from support import ROOT, plan_of

import tentiles
from tentiles.plates.printer import PRINTERS
from tentiles.ui.draft import Draft, entries_of
from tentiles.ui.preview import Previewer
from tentiles.ui.store import Store
from tentiles.ui.to_print import to_print

TERMINAL = re.compile(r"(?<![\w-])--[a-z]|`tentiles |VALUE:COUNT|^[a-z_]+: |[a-z]_[a-z]")


def row(number, count="1", label=""):
    return {"number": number, "count": count, "label": label}


@pytest.mark.parametrize(
    "edit",
    [
        {"size": "900"},
        {"layer_height": "0.5"},
        {"font": "Latto"},
        {"font": "Lato Hairline"},
        {"fallback_font": "Latto"},
        {"weight": "123"},
        {"printer": "Acme 3000"},
        {"values": [row("1", "many")]},
        {"values": [row("1"), row("1")]},
        {"values": [row("1", label="♥")]},
        {"values": [row("0", label="blank") | {"picture": "a.svg"}]},
        {"values": [row("40")], "marks": "pips"},
        {"players": [{"colour": "red", "name": "box"}]},
    ],
    ids=str,
)
def test_a_refusal_is_in_the_pages_words_and_its_remedies_work(tmp_path, edit):
    store = Store(tmp_path)
    files = {"a.svg": store.add_upload("a.svg", DISC)}
    previewer = Previewer(store, cache=True)
    entries = entries_of(tentiles.Design(sample=True)) | edit
    (refusal,) = previewer.preview(Draft(entries, files), None, "fronts")["refusals"]
    assert refusal["label"]
    assert not TERMINAL.search(refusal["message"]), refusal["message"]
    for remedy in refusal["remedies"]:
        assert previewer.plan(Draft(entries | remedy["entries"], files)).plates


@pytest.mark.system
@pytest.mark.parametrize(
    ("edit", "labels"),
    [
        ({"size": "900"}, ["Size: 170 mm", "Size: 20 mm"]),
        ({"size": "7"}, ["Size: 8 mm", "Size: 20 mm"]),
        ({"infill": "150"}, ["Infill: 100 %", "Infill: 15 %"]),
        ({"font": "Latto"}, ["Font: Lato", "Font: Atkinson Hyperlegible"]),
        ({"weight": "123"}, ["Weight: the nearest to bold"]),
    ],
)
def test_a_refusal_that_names_no_edit_gets_tried_ones(tmp_path, edit, labels):
    draft = Draft(entries_of(tentiles.Design(sample=True)) | edit)
    (refusal,) = Previewer(Store(tmp_path), cache=True).preview(draft, None, "fronts")["refusals"]
    assert [remedy["label"] for remedy in refusal["remedies"]] == labels


@pytest.mark.parametrize(
    ("edit", "labels"),
    [
        ({"values": [row("1"), row("2", "many")]}, ["Leave out this row"]),
        ({"values": [row("1", "many")]}, []),
        ({"values": [row("1"), row("1")]}, ["Leave out this row"]),
        (
            {"values": [row("1", label="A"), row("2", label="A"), row("3")]},
            ["Remove this label", "Leave out this row"],
        ),
        (
            {"values": [row("1"), row("2") | {"picture": "art/text.svg"}]},
            ["Remove this picture", "Leave out this row"],
        ),
        (
            {"players": [{"colour": "red", "name": "Ann"}, {"colour": "blue", "name": "ann"}]},
            ["Remove this name", "Leave out this player"],
        ),
    ],
)
def test_a_refused_row_gets_the_edits_that_cure_it(tmp_path, edit, labels):
    store = Store(tmp_path)
    live_text = b'<svg xmlns="http://www.w3.org/2000/svg"><text>A</text></svg>'
    files = {"art/text.svg": store.add_upload("text.svg", live_text)}
    entries = entries_of(tentiles.Design()) | edit
    previewer = Previewer(store, cache=True)
    (refusal,) = previewer.preview(Draft(entries, files), None, "fronts")["refusals"]
    assert [remedy["label"] for remedy in refusal["remedies"]] == labels
    for remedy in refusal["remedies"]:
        assert previewer.plan(Draft(entries | remedy["entries"], files)).plates


@pytest.mark.slow
@pytest.mark.parametrize("slicer", ["prusa", "orca", "cura"])
def test_the_steps_for_each_printer_are_in_the_pages_words(slicer):
    for printer in PRINTERS:
        design = tentiles.Design(printer=printer, slicer=slicer, sample=True)
        for step in to_print(plan_of(design))["steps"]:
            assert not re.search(r"(?<![\w-])--[a-z]|`tentiles ", step), step


def shown(tmp_path, **edit):
    draft = Draft(entries_of(tentiles.Design(sample=True)) | edit)
    return Previewer(Store(tmp_path), cache=True).preview(draft, None, "fronts")


def test_the_users_own_words_stay_even_if_they_look_like_a_flag(tmp_path):
    (refusal,) = shown(tmp_path, font="--size. Give one of: x")["refusals"]
    assert refusal["message"].startswith("No installed font is called '--size. Give one of: x'.")
    assert refusal["message"].endswith("Choose one from the list, or upload a font file.")


def test_the_row_at_fault_is_the_pages_whatever_the_order(tmp_path):
    values = [row("7"), row("0", label="blank") | {"picture": "a.svg"}, row("1-3")]
    (refusal,) = shown(tmp_path, values=values)["refusals"]
    assert [(box["row"], box["cell"]) for box in refusal["boxes"]] == [(1, "picture")]


@pytest.mark.parametrize(
    "edit",
    [
        {"printer": "prusa-mini", "bed": "300x300"},
        {"printer": "bambu-a1", "change_gcode": "M0"},
        {"printer": "voron-2.4", "change_gcode": "M400 U1"},
        {"back": "none"},
        {"fallback_font": "Lato"},
    ],
    ids=str,
)
def test_a_notice_is_in_the_pages_words(tmp_path, edit):
    notices = shown(tmp_path, **edit)["notices"]
    assert {notice["field"] for notice in notices} == {list(edit)[-1]}
    for notice in notices:
        assert re.fullmatch(r"[A-Z].*\.", notice["message"])
        assert not TERMINAL.search(notice["message"])


def test_no_message_has_a_flag_in_the_text_that_the_page_shows():
    """Read off the source, since most messages take a broken slicer or printer to provoke."""
    places = {"Message": (0, 2), "WrongValue": (0, 2), "failure": (0, 2), "refusal": (1, 3)}
    places |= {"curable": (1,), "Fault": (0, 1)}
    texts = []
    for path in (ROOT / "tentiles").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in places:
                own = [call.args[n] for n in places[call.func.id] if n < len(call.args)]
                own += [word.value for word in call.keywords if word.arg == "plain"]
                texts += map(ast.unparse, own)
    assert len(texts) > 200
    assert [text for text in texts if re.search(r"(?<![\w-])--[a-z]|`tentiles ", text)] == []
