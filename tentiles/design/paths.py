"""The files that a design names. In a design file their paths start from that file's folder."""

import os
from pathlib import Path
from typing import Any

from ..inputs.font_paths import is_font_path
from .design import Design


def anchored(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A design file's values, with paths that are right from anywhere."""
    font = values.get("font")
    if isinstance(font, str) and is_font_path(font):
        return values | {"font": _anchored(font, folder)}
    return values


def seen_from(folder: Path, design: Design) -> Design:
    """A design whose paths start from here, for a design file in `folder`."""
    if design.font and is_font_path(design.font):
        return design.replace(font=_relative(design.font, folder))
    return design


def _anchored(path: str, folder: Path) -> str:
    portable = path.strip().replace("\\", "/")
    return str(folder / os.path.expanduser(portable))  # noqa: PTH111 (Path raises for ~unknown)


def _relative(path: str, folder: Path) -> str:
    if Path(path).anchor or path.startswith("~"):
        return path
    return Path(os.path.relpath(path, folder)).as_posix()
