"""Saving an opened design file changes only what the user changed."""

from dataclasses import replace

import pytest
from support import ROOT

import tentiles
from tentiles.design.file import read_values
from tentiles.ui.design_files import opened, saved
from tentiles.ui.draft import read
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
    assert tentiles.Design(**read_values(data)) == read(draft).design()
    assert [data.decode().count(comment) for comment in COMMENTS] == [1] * len(COMMENTS)


@pytest.mark.parametrize("file", sorted((ROOT / "examples").rglob("*.toml")), ids=lambda f: f.stem)
def test_the_form_holds_a_design_whole_and_saves_it_untouched(tmp_path, file):
    store = Store(tmp_path)
    data = file.read_bytes()
    draft = opened(file.name, data, store)
    assert read(draft).design() == tentiles.Design(**read_values(data))
    assert saved(draft, store) == (file.name, data)
