"""Saving an opened design file changes only what the user changed."""

from dataclasses import replace

import pytest
from homes import add_prusa, move_home
from support import ROOT

from tentiles.design.file import design_in
from tentiles.errors import DesignError
from tentiles.ui.design_files import opened, saved
from tentiles.ui.draft import Draft, read
from tentiles.ui.store import Store

TABLES = """\
# About the set
Mark-Layers = 3  # solid
size = 2.2cm  # not TOML, but meant well
values = [
  "1:5",  # the ones
  "2:5",
]

# The eldest
[[players]]
name = "Ann #1"  # goes first
colour = "#c0392b"

[icons]
1 = "art/cat.svg"  # drawn by Bo
"""
COMMENTS = ["About the set", "solid", "not TOML", "the ones", "The eldest", "goes first", "by Bo"]
EDITS = [
    {"size": "30"},
    {"mark_layers": "2"},
    {"box": True},
    {"players": [{"name": "", "colour": "red", "mark_colour": ""}]},
    {"values": [{"number": "1", "count": "2", "label": "", "picture": "art/cat.svg"}]},
    {"values": [{"number": "4", "count": "2", "label": "", "picture": ""}]},
]


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_edit_is_saved_with_every_comment(tmp_path, edit, encoding):
    store = Store(tmp_path)
    draft = opened("mine.toml", TABLES.encode(encoding), store)
    draft = replace(draft, entries=draft.entries | edit)
    _, data = saved(draft, store)
    assert design_in(data) == read(draft).design()
    assert [data.decode().count(comment) for comment in COMMENTS] == [1] * len(COMMENTS)


EXAMPLES = [own for own in sorted((ROOT / "examples").rglob("*.toml")) if own.stem != "tokens"]


def test_a_design_with_a_table_is_sent_to_the_terminal(tmp_path):
    with pytest.raises(DesignError, match="Build it in a terminal"):
        opened("tokens.toml", (ROOT / "examples/tokens.toml").read_bytes(), Store(tmp_path))


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_the_form_holds_a_design_whole_and_saves_it_untouched(tmp_path, file):
    store = Store(tmp_path)
    data = file.read_bytes()
    draft = opened(file.name, data, store)
    assert read(draft).design() == design_in(data)
    assert saved(draft, store) == (file.name, data)


def test_a_blank_added_to_a_file_of_version_1_is_saved_as_a_blank(tmp_path):
    store = Store(tmp_path)
    draft = opened("old.toml", b'version = 1\nvalues = "1:5"', store)
    rows = [*draft.entries["values"], {"number": "0", "count": "2", "label": "blank"}]
    _, data = saved(replace(draft, entries=draft.entries | {"values": rows}), store)
    assert design_in(data).values[0].is_blank


@pytest.mark.slicer
def test_the_word_blank_of_version_1_outlasts_a_printer_that_needs_a_record(tmp_path, monkeypatch):
    presets = ("Original Prusa i3 MK3S & MK3S+", "0.15mm QUALITY @MK3", "Prusament PLA")
    add_prusa(move_home(tmp_path, monkeypatch) / ".config", *presets)
    store = Store(tmp_path)
    draft = opened("old.toml", b'version = 1\nsize = 30\nvalues = "0:1:blank,1:5"', store)
    _, data = saved(replace(draft, entries=draft.entries | {"printer": "installed"}), store)
    assert b"version = 3" in data
    zero = design_in(data).values[0]
    assert (zero.is_blank, zero.text) == (False, "blank")


def test_a_title_that_an_older_version_would_drop_is_saved_in_todays(tmp_path):
    store = Store(tmp_path)
    draft = opened("old.toml", b'version = 2\ngame = "tiles"\nbox = true\nback = "Auto"', store)
    _, data = saved(replace(draft, entries=draft.entries | {"title": "TEN"}), store)
    assert (design_in(data).title, design_in(data).back) == ("TEN", None)


def test_a_draft_of_an_earlier_release_keeps_its_plain_lid_and_back():
    entries = {"game": "tiles", "box": True, "title": "TEN", "back": "Auto"}
    old, new = (read(Draft(own)).design() for own in (entries, entries | {"version": "3"}))
    assert [(own.title, own.back) for own in (old, new)] == [("", None), ("TEN", "Auto")]
