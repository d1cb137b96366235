"""The manual's links, pictures, tables and names are those of today's project."""

import re

import pytest
import typer
from make_docs import refreshed
from manual import PAGES, anchors_of, links_of, name_of, spans_of
from PIL import Image
from support import ROOT

from tentiles.cli import COMMANDS, app_for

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
    pictures = list((ROOT / "docs/images").iterdir())
    assert {*PAGES, *pictures} - set(reached) == set()
    for picture in pictures:
        with Image.open(picture) as image:
            assert image.convert("L").entropy() > 1, f"{picture.name} is blank"


@each_page
def test_the_source_files_that_it_names_exist(page):
    of_klipper = {"pause_resume.py", "virtual_sdcard.py"}
    folders = [ROOT / name for name in ("tentiles", "tests", "tools")]
    files = [ROOT / "run.py", *(path for folder in folders for path in folder.rglob("*.*"))]
    named = {span for span in spans_of(page) if re.fullmatch(r"[\w/*]+\.py|\w+/[\w/]+\.toml", span)}
    assert {own for own in named - of_klipper if not any(f.match(own) for f in files)} == set()


@pytest.mark.parametrize("page", FOR_USERS, ids=name_of)
def test_the_flags_and_commands_that_it_names_exist(page):
    group = typer.main.get_command(app_for(COMMANDS))
    known = {"--help", *(f"tentiles {name}" for name in COMMANDS)}
    for command in (group, *group.commands.values()):
        known |= {flag for own in command.params for flag in own.opts + own.secondary_opts}
    found = (re.match(r"--[a-z][\w-]*|tentiles [a-z]+", span) for span in spans_of(page))
    assert {match[0] for match in found if match} - known == set()
