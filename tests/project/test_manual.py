"""The manual's links, pictures, tables and names are those of today's project."""

import re
from dataclasses import fields
from typing import get_args

import pytest
import typer
from make_docs import refreshed
from manual import PAGES, anchors_of, commands_of, links_of, name_of, spans_of
from PIL import Image
from support import ROOT

from tentiles.cli import COMMANDS, app_for
from tentiles.design.parameters import EarlierWay
from tentiles.design.tables.row import TableRow
from tentiles.output.manifest import Manifest, PlateEntry

each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)
FOR_USERS = [page for page in PAGES if "maintainers" not in page.parts]


@each_page
def test_its_generated_tables_are_current(page):
    text = page.read_text(encoding="utf-8")
    assert refreshed(text) == text, "run `python3 run.py tool make_docs`"


@each_page
def test_its_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in links_of(page):
        assert path.exists()
        assert not anchor or anchor in anchors_of(path), path


def test_every_page_and_picture_is_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        if page in PAGES:
            reached += {path for path, _ in links_of(page)} - set(reached)
    pictures = list((ROOT / "docs/images").rglob("*.*"))
    assert {*PAGES, *pictures} - set(reached) == set()
    for picture in pictures:
        with Image.open(picture) as image:
            assert image.convert("L").entropy() > 1, f"{picture.name} is blank"


def test_the_gallery_builds_every_example():
    files = {f"examples/{path.name}" for path in (ROOT / "examples").glob("*.toml")}
    assert {words[-1] for words in commands_of(ROOT / "docs/gallery.md")} == {*files, "build"}


def test_every_column_of_a_table_is_described():
    in_bold = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs/tables.md").read_text(encoding="utf-8"))
    described = {re.sub("[ -]", "_", header) for header in in_bold}
    assert {column.name for column in fields(TableRow) if column.metadata} == described


def test_every_earlier_way_and_every_key_of_the_manifest_is_described():
    assert set(get_args(EarlierWay)) <= set(spans_of(ROOT / "docs/output.md"))
    keys = {key.name for key in (*fields(Manifest), *fields(PlateEntry))}
    assert keys <= set(spans_of(ROOT / "docs/python.md"))


@each_page
def test_the_source_files_that_it_names_exist(page):
    of_klipper = {"pause_resume.py", "virtual_sdcard.py"}
    folders = [ROOT / name for name in ("tentiles", "tests", "tools")]
    files = [ROOT / "run.py", *(path for folder in folders for path in folder.rglob("*.*"))]
    named = {span for span in spans_of(page) if re.fullmatch(r"[\w/*]+\.py|\w+/[\w/]+\.toml", span)}
    assert {name for name in named - of_klipper if not any(f.match(name) for f in files)} == set()


@pytest.mark.parametrize("page", FOR_USERS, ids=name_of)
def test_the_flags_and_commands_that_it_names_exist(page):
    group = typer.main.get_command(app_for(COMMANDS))
    known = {"--help", *(f"tentiles {name}" for name in COMMANDS)}
    for command in (group, *group.commands.values()):
        known |= {flag for option in command.params for flag in option.opts + option.secondary_opts}
    found = (re.match(r"--[a-z][\w-]*|tentiles [a-z]+", span) for span in spans_of(page))
    assert {match[0] for match in found if match} - known == set()
