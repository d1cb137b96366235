"""Print-ready plates for the tile game TEN, and a mesh validator.

The names in `__all__` are the public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import DesignError, TentilesError
from .version import __version__

_HOMES = {
    "Design": "design.parameters",
    "Player": "design.sets",
    "Value": "design.sets",
    "load_design": "design.file",
    "build": "jobs.build",
    "BuildResult": "jobs.build",
    "validate": "jobs.validate",
    "assert_valid": "jobs.validate",
    "Report": "jobs.report",
    "FileReport": "jobs.report",
    "Finding": "checks.findings",
}

if TYPE_CHECKING:
    from .checks.findings import Finding
    from .design.file import load_design
    from .design.parameters import Design
    from .design.sets import Player, Value
    from .jobs.build import BuildResult, build
    from .jobs.report import FileReport, Report
    from .jobs.validate import assert_valid, validate
else:

    def __getattr__(name: str) -> object:
        """Imported on first use, so that `tentiles --help` waits for none of them."""
        if name not in _HOMES:
            raise AttributeError(f"module 'tentiles' has no attribute {name!r}")
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)


__all__ = [
    "BuildResult",
    "Design",
    "DesignError",
    "FileReport",
    "Finding",
    "Player",
    "Report",
    "TentilesError",
    "Value",
    "__version__",
    "assert_valid",
    "build",
    "load_design",
    "validate",
]
