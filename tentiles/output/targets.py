"""Find the files to validate, and count the 3D files that cannot be."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..disk import recover
from ..errors import DesignError
from ..geometry.files import mesh_file
from ..validator.report import CHECKED_KINDS, counted_kinds

_MANIFEST = "manifest.json"
_DEEPEST_IN_BUILD = 2  # as plates/black.3mf is
_OTHER_KINDS = {
    **{
        f".{kind.lower()}": kind
        for kind in (
            *("3DM", "3DS", "AMF", "BLEND", "BREP", "DAE", "F3D", "F3Z", "FBX", "FCStd", "GLB"),
            *("glTF", "IAM", "IGES", "IPT", "OFF", "SCAD", "SKP", "SLDASM", "SLDPRT", "STEP"),
            *("USD", "USDA", "USDC", "USDZ", "VRML", "X3D", "X_T"),
        )
    },
    **{".stp": "STEP", ".igs": "IGES", ".wrl": "VRML"},
}


class Survey(NamedTuple):
    """What lies at one path."""

    path: Path
    targets: list[Path]  # the mesh files, and the manifests of builds
    others: list[Path]  # 3D files of other kinds

    def require_targets(self) -> None:
        """Raises DesignError if there are none."""
        if not os.path.lexists(self.path):
            raise DesignError(f"{self.path} does not exist. Check the path.")
        if not self.targets:
            only = f", only {counted_kinds(kinds_of(self.others))}" if self.others else ""
            raise DesignError(
                f"{self.path} has nothing to check{only}. "
                f"Give {CHECKED_KINDS} files, or a folder with some."
            )


def survey(path: Path) -> Survey:
    """Of a file, or of a folder to any depth, but for its hidden folders."""
    for folder in path.absolute().parents[:_DEEPEST_IN_BUILD]:
        recover(folder)
    closed: list[OSError] = []
    files = list(_walk(path, closed) if path.is_dir() else filter(os.path.lexists, [path]))
    targets = [*filter(_is_checked, files)]
    targets += [Path(error.filename) for error in closed]  # reported as unreadable
    return Survey(path, targets, [file for file in files if file.suffix.lower() in _OTHER_KINDS])


def kinds_of(others: Iterable[Path]) -> tuple[tuple[str, int], ...]:
    """Each kind with its count, by name."""
    return tuple(sorted(Counter(_OTHER_KINDS[path.suffix.lower()] for path in others).items()))


def is_manifest(path: Path) -> bool:
    """Whether a file is the manifest of a build."""
    if path.name != _MANIFEST or not os.path.lexists(path):
        return False
    from .manifest import is_ours  # only now, since it loads much of the design

    return is_ours(path)


def is_build(folder: Path) -> bool:
    """Whether tentiles built a folder."""
    return is_manifest(folder / _MANIFEST)


def _is_checked(path: Path) -> bool:
    return path.suffix.lower() in mesh_file.SUFFIXES or is_manifest(path)


def _walk(folder: Path, closed: list[OSError]) -> Iterator[Path]:
    recover(folder)
    for root, folders, names in os.walk(folder, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in folders:
            recover(Path(root, name))
        yield from (Path(root, name) for name in names if not name.startswith("._"))
