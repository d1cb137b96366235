"""Where reports may be written: never over a file that is not a report."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..disk import write_whole
from ..errors import DesignError
from ..geometry.files.mesh_file import SUFFIXES
from .baseline import FORMAT, as_baseline
from .forms import JUNIT_SUITE, MARKDOWN_MARK, as_junit, as_markdown
from .report import Report


class _Kind(NamedTuple):
    start: str  # a pattern for how an earlier report of the kind begins
    example: str
    encode: Callable[[Report, Path], bytes]


_KINDS = {
    "--junit": _Kind(
        rf'<\?xml[^>]*>\s*<testsuites>\s*<testsuite name="{JUNIT_SUITE}"',
        "report.xml",
        lambda report, _: as_junit(report),
    ),
    "--markdown": _Kind(
        re.escape(MARKDOWN_MARK), "summary.md", lambda report, _: as_markdown(report)
    ),
    "--write-baseline": _Kind(rf'\{{\s*"format":\s*"{FORMAT}"', "mesh-baseline.json", as_baseline),
}


def require_free(paths: Mapping[str, Path]) -> None:
    """Raises DesignError unless each option's file is new, empty, or an earlier such report."""
    taken: dict[Path, str] = {}
    for option, path in paths.items():
        other = taken.setdefault(path.resolve(), option)
        if other != option:
            raise DesignError(f"{other} and {option} both name {path}. Give each its own file.")
        if not _is_free(path, _KINDS[option]):
            raise DesignError(
                f"{option} would write over {path}, which is not such a report of tentiles. "
                f"Give it a file of its own, such as {_KINDS[option].example}."
            )


def _is_free(path: Path, kind: _Kind) -> bool:
    if path.is_dir() or path.suffix.lower() in SUFFIXES:
        return False
    if not path.is_file():  # it is new, or a stream such as /dev/stdout
        return not path.is_block_device()
    with path.open("rb") as file:
        head = file.read(1024).decode("utf-8-sig", errors="replace")
    return not head or bool(re.match(kind.start, head))


def write_reports(report: Report, paths: Mapping[str, Path]) -> None:
    """Write the file of each option, which `require_free` has allowed."""
    for option, path in paths.items():
        write_whole(path, _KINDS[option].encode(report, path))
