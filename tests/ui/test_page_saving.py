"""Saving an opened design file changes only what the user changed."""

import io
from dataclasses import replace
from pathlib import Path

import pytest
from homes import add_prusa, move_home
from support import ROOT, fronts_drawn

import tentiles
from tentiles.design.file import design_in
from tentiles.design.table import table_of
from tentiles.ui import opening
from tentiles.ui.draft import Draft, entries_of, read
from tentiles.ui.saving import saved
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


def opened(name, data, store):
    return opening.opened(name, io.BytesIO(data), store).draft


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_edit_is_saved_with_every_comment(tmp_path, edit, encoding):
    store = Store(tmp_path)
    draft = opened("mine.toml", TABLES.encode(encoding), store)
    draft = replace(draft, entries=draft.entries | edit)
    _, data = saved(draft, store)
    assert design_in(data) == read(draft).design()
    assert [data.decode().count(comment) for comment in COMMENTS] == [1] * len(COMMENTS)


EXAMPLES = sorted((ROOT / "examples").rglob("*.toml"))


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
    assert b"version = 4" in data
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


def test_files_from_anywhere_get_places_of_their_own_in_the_zip(tmp_path):
    store = Store(tmp_path / "store")
    paths = ["../cat.svg", "/art/cat.svg", "C:\\art\\Cat.svg", "~/cat.svg", "art\\cat.svg"]
    rows = [{"number": str(n), "count": "1", "picture": path} for n, path in enumerate(paths)]
    files = {path: store.add_upload(path, path.encode()) for path in paths}
    name, data = saved(Draft({"version": "3", "values": rows}, files), store)
    (tmp_path / name).write_bytes(data)
    icons = tentiles.load_design(tmp_path / name).icons
    assert [Path(icon.path).read_text() for icon in icons] == paths


def test_a_table_in_another_folder_is_saved_with_its_pictures(tmp_path):
    for path, text in {
        "set/d.toml": 'table = "data/t.tsv"  # mine',
        "set/data/t.tsv": "text\tpicture\tcount\n=1+1\t../../a.svg\t2\n007\t\t0",
        "a.svg": "first",
    }.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
    store = Store(tmp_path / "store")
    name, data = saved(opening.opened_with_files(tmp_path / "set/d.toml", store).draft, store)
    (tmp_path / name).write_bytes(data)
    [row] = table_of(tentiles.load_design(tmp_path / name)).rows
    assert (row.text, row.count, Path(row.picture).read_text()) == ("=1+1", 2, "first")
    again = opened(name, data, Store(tmp_path / "elsewhere"))
    assert [own["text"] for own in again.table_rows] == ["=1+1", "007"]


@pytest.mark.system
def test_installed_fonts_travel_with_the_design(tmp_path):
    design = tentiles.Design(font="Lato Black", fallback_font="DejaVu Sans", values="1:1:A,2:1:♥")
    name, data = saved(Draft(entries_of(design)), Store(tmp_path))
    (tmp_path / name).write_bytes(data)
    carried = tentiles.load_design(tmp_path / name)
    assert all(Path(own).is_file() for own in (carried.font, *carried.fallback_font))
    assert fronts_drawn(carried) == fronts_drawn(design)
