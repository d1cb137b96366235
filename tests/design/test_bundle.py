"""A ZIP with a design and its files is a design, and names no file outside itself."""

import zipfile
from pathlib import Path

import pytest

import tentiles
from tentiles.design import bundle

BACK = b'back = "art/a.svg"'


def zip_of(folder, members):
    with zipfile.ZipFile(folder / "set.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return folder / "set.zip"


@pytest.mark.parametrize(
    "members",
    [
        {"mine.toml": BACK, "art/a.svg": b"A"},
        {"design.toml": BACK, "notes.toml": b"", "art\\a.svg": b"A"},
        {"set/d.toml": BACK, "set/art/a.svg": b"A", "__MACOSX/set/._d.toml": b""},
    ],
)
def test_a_zip_as_people_make_it_gives_its_design(tmp_path, members):
    design = tentiles.load_design(zip_of(tmp_path, members), size=25)
    assert (design.size, Path(design.back).read_bytes()) == (25, b"A")


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"a.svg": b""}, "no design in it"),
        ({"a.toml": BACK, "b.toml": BACK}, "holds 2 designs"),
        ({"d.toml": BACK}, "names 'art/a.svg', which it does not hold"),
        ({"d.toml": BACK, "../a.svg": b""}, "would lie outside"),
        ({"d.toml": BACK, "C:\\a.svg": b""}, "would lie outside"),
        ({"d.toml": 'back = "{outside}"'}, "does not hold"),
        ({"d.toml": 'back = "../../../..{outside}"'}, "does not hold"),
        ({"d.toml": 'table = "t.csv"', "t.csv": "text,back\nA,{outside}"}, "does not hold"),
        ({"d.toml": BACK} | {f"{number}.svg": b"" for number in range(2000)}, "over 2000 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_zip_is_refused_by_its_name(tmp_path, members, words):
    outside = tmp_path / "outside.svg"
    outside.write_text("mine")
    members = {
        name: own.format(outside=outside) if isinstance(own, str) else own
        for name, own in members.items()
    }
    with pytest.raises(tentiles.DesignError, match=f"set.zip: .*{words}"):
        tentiles.load_design(zip_of(tmp_path, members))


def test_only_what_a_design_can_name_counts_towards_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "_MOST_UNPACKED", 1 << 20)
    large = bytes(2 << 20)
    assert tentiles.load_design(zip_of(tmp_path, {"d.toml": "size = 9", "a.stl": large})).size == 9
    with pytest.raises(tentiles.DesignError, match="or 1 MiB"):
        tentiles.load_design(zip_of(tmp_path, {"d.toml": "size = 9", "a.ttf": large}))


def test_half_a_download_is_called_damaged(tmp_path):
    file = zip_of(tmp_path, {"d.toml": "size = 9"})
    file.write_bytes(file.read_bytes()[:60])
    with pytest.raises(tentiles.DesignError, match="damaged ZIP"):
        tentiles.load_design(file)
