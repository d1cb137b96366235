"""The page says nothing of flags, keys or commands, whatever the terminal would say."""

import re

import pytest
from support import plan_of

import tentiles
from tentiles.plates.listed import PRINTERS
from tentiles.ui.draft import Draft, entries_of
from tentiles.ui.preview import Previewer
from tentiles.ui.store import Store
from tentiles.ui.to_print import to_print
from tentiles.ui.words import plain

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
    previewer = Previewer(Store(tmp_path), cache=True)
    entries = entries_of(tentiles.Design(sample=True)) | edit
    (refusal,) = previewer.preview(Draft(entries), None, "fronts")["refusals"]
    assert refusal["label"]
    assert not TERMINAL.search(refusal["message"]), refusal["message"]
    for remedy in refusal["remedies"]:
        assert previewer.plan(Draft(entries | remedy["entries"])).plates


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
        ({"values": [row("1"), row("2", "many")]}, ["Leave out row 2"]),
        ({"values": [row("1", "many")]}, []),
        ({"values": [row("1"), row("1")]}, ["Leave out row 2"]),
        (
            {"values": [row("1", label="A"), row("2", label="A"), row("3")]},
            ["Remove the label of row 2", "Leave out row 2"],
        ),
        (
            {"values": [row("1"), row("2") | {"picture": "art/text.svg"}]},
            ["Remove the picture of row 2", "Leave out row 2"],
        ),
        (
            {"players": [{"colour": "red", "name": "Ann"}, {"colour": "blue", "name": "ann"}]},
            ["Remove the name of player 2", "Leave out player 2"],
        ),
        (
            {"players": [{"colour": "red", "mark_colour": "red"}]},
            ["Let the mark colour of player 1 follow the tile"],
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


@pytest.mark.parametrize("slicer", ["prusa", "orca", "cura"])
def test_the_steps_for_each_printer_are_in_the_pages_words(slicer):
    for printer in PRINTERS:
        design = tentiles.Design(printer=printer, slicer=slicer, sample=True)
        for step in to_print(plan_of(design))["steps"]:
            assert not re.search(r"(?<![\w-])--[a-z]|`tentiles ", step), step


def test_flags_become_fields_but_the_users_own_words_stay():
    assert plain("title: '--size' is odd. Try `--mark-layers 3 --slicer cura`.", "title") == (
        "'--size' is odd. Try “Layers of the second colour: 3” and “Slicer: Cura”."
    )


def test_a_message_begins_with_a_capital_unless_it_begins_with_a_file():
    assert plain("icons: the picture 'a.svg' is thin.", "icons") == "The picture 'a.svg' is thin."
    assert plain("font: my font.ttf is damaged.", "font") == "my font.ttf is damaged."
