"""Real emoji through whole builds: their folders, their meshes, and a real slicer."""

import prusa
import pytest
from PIL import Image, ImageDraw
from support import cli, manifest_of, rules, snapshot

from tentiles import Circle, Design, Picture, Piece, build, load_design

MAKES = {
    "one spool": {"multi_material": False},
    "parts": {"multi_material": True, "spools": "several"},
    "inlay": {"style": "inlay", "spools": "several"},
}


def tokens(*pictures):
    return [
        Piece(f"token {number}", Circle(25), front=Picture(picture), colour="white")
        for number, picture in enumerate(pictures)
    ]


@pytest.mark.parametrize("make", MAKES)
def test_intricate_emoji_validate_strictly(tmp_path, make):
    design = Design(pieces=tokens("🦥", "🌄", "🇵🇲", "🧑🏽‍💼"), format="3mf", **MAKES[make])
    folder = build(design, tmp_path).folder
    assert max(len(plate["spools"]) for plate in manifest_of(folder)["plates"]) == 4
    assert rules(folder) == set()


def test_a_folder_has_copies_and_credits_and_is_built_again_from_them(tmp_path):
    image = Image.new("RGB", (200, 200), "white")
    ImageDraw.Draw(image).ellipse((20, 40, 180, 160), "black")
    image.save(tmp_path / "egg.png")
    table = "picture,back picture,colour\n🐝,,white\nicon:sword,🍎,white\negg.png,,white\n"
    (tmp_path / "set.csv").write_text(table, "utf-8")
    first = build(Design(table=tmp_path / "set.csv", size=25), tmp_path / "first").folder
    copies = {path.name for path in first.glob("pictures/*")}
    assert copies == {"emoji_honeybee.svg", "emoji_red_apple.svg", "icon_sword.svg", "egg.png"}
    credits = (first / "CREDITS.md").read_text()
    assert all(word in credits for word in ("honeybee", "CC BY-SA 4.0", "sword", "Apache"))
    again = build(load_design(first / "design.toml"), tmp_path / "again").folder
    assert snapshot(again) == snapshot(first)


def test_a_design_file_names_emoji_and_icons_wherever_it_lies(tmp_path):
    text = 'game = "tiles"\nvalues = "1:1,2:1"\nicons = "1=🐝,2=icon:sword"\nback = "icon:crown"\n'
    (tmp_path / "set.toml").write_text(text, "utf-8")
    folder = build(tmp_path / "set.toml", tmp_path / "out").folder
    assert len(list(folder.glob("pictures/*.svg"))) == 3


def test_the_command_finds_pictures():
    lines = cli("icons", "crossed", "swords").stdout.splitlines()
    assert lines[1].split() == ["crossed", "swords", "⚔️"]
    assert "No emoji or icon has 'qqq'" in cli("icons", "qqq").stderr


@pytest.mark.slicer
@pytest.mark.parametrize("multi_material", [False, True])
def test_a_token_of_four_colours_passes_the_read_back(tmp_path, multi_material):
    design = Design(
        pieces=tokens("🐝", "🤡", "🧑‍🚒"),
        palette="white,gold,red,black",
        printer="prusa-mk3s",
        multi_material=multi_material,
    )
    folder = build(design, tmp_path).folder
    run = cli("slice", folder, *prusa.NEW.flags)
    assert run.returncode == 0, run.stderr
    plates = [prusa.Toolpaths(path.read_text()).lines for path in folder.glob("gcode/*.gcode")]
    assert {0, 1, 2, 3} in [{line.tool + line.changes for line in lines} for lines in plates]
