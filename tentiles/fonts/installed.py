"""The fonts on this computer, and finding one by name."""

import os
import re
import sys
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from ..errors import DesignError, did_you_mean, quoted
from .faces import BOLD, Face, faces_in

DEFAULT_FAMILY = "Atkinson Hyperlegible"


def font_folders(platform: str = sys.platform) -> list[Path]:
    home, env = Path.home(), os.environ
    if platform == "win32":
        local = Path(env.get("LOCALAPPDATA") or home / "AppData/Local")
        return [
            local / "Microsoft/Windows/Fonts",
            Path(env.get("WINDIR") or "C:/Windows") / "Fonts",
        ]
    if platform == "darwin":
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")]
    shared = (env.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    own = env.get("XDG_DATA_HOME") or home / ".local/share"
    return [home / ".fonts", *(Path(folder) / "fonts" for folder in (own, *shared) if folder)]


@cache
def _faces_under(folder: Path) -> list[Face]:
    paths = (Path(root, name) for root, _, names in os.walk(folder) for name in names)
    files = sorted(
        path for path in paths if path.suffix.lower() in (".ttf", ".otf", ".ttc", ".otc", ".otb")
    )
    readable = (path for path in files if path.is_file() and os.access(path, os.R_OK))
    return [face for path in readable for face in faces_in(hb.Blob.from_file_path(path), path)]


def _default_faces() -> list[Face]:
    from fontpkg_atkinson_hyperlegible import ROOT

    return _faces_under(ROOT / "files")


def installed_faces() -> list[Face]:
    return _default_faces() + [face for folder in font_folders() for face in _faces_under(folder)]


def usable_families() -> dict[str, list[Face]]:
    """The families with outlines for all ten digits, in alphabetical order."""
    families: dict[str, list[Face]] = {}
    for face in sorted(installed_faces(), key=lambda face: (face.family.casefold(), face.weights)):
        if face.has_outlines and face.has_digits and not face.family.startswith("."):
            families.setdefault(face.family, []).append(face)
    return families


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


def find_face(name: str, weight: int | None) -> Face:
    """The face that a family's or a face's name means."""
    wanted = _plain(name)
    faces = _default_faces() if wanted == _plain(DEFAULT_FAMILY) else installed_faces()
    found = (
        [face for face in faces if _plain(face.family) == wanted]
        or [face for face in faces if wanted in map(_plain, face.aliases)]
        or [face for face in faces if _plain(face.old_family) == wanted]
    )
    if not found or not wanted:
        near = did_you_mean(name, usable_families(), cutoff=0.45)
        raise DesignError(
            f"font: no installed font is called {quoted(name)}.{near} "
            "`tentiles fonts` lists them; a font file's path works too.",
            "font",
        )
    plainest = min(face.oddness for face in found)
    found = [face for face in found if face.oddness == plainest]
    goal = weight or BOLD
    best = min(
        found, key=lambda f: (not f.has_outlines, abs(f.nearest_weight(goal) - goal), len(f.style))
    )
    if weight and best.nearest_weight(weight) != weight:
        have = dict.fromkeys(
            face.weights_text for face in sorted(found, key=lambda face: face.weights)
        )
        raise DesignError(
            f"weight: {best.family} has no weight {weight}. Use {', '.join(have)}.", "weight"
        )
    return best


def default_font_file(weight: int) -> Path:
    return find_face(DEFAULT_FAMILY, weight).path
