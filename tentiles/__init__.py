"""Print-ready plates for the tile game TEN, and a mesh validator.

The names in `__all__` are the public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import DesignError, TentilesError
from .version import __version__

_HOMES = {
    "Design": "design.design",
    "Player": "design.players",
    "Value": "design.values",
    "load_design": "design.file",
    "build": "output.building",
    "BuildResult": "output.building",
    "solids": "output.building",
    "validate": "output.validating",
    "assert_valid": "output.validating",
    "Report": "validator.report",
    "FileReport": "validator.report",
    "Finding": "validator.findings",
}

if TYPE_CHECKING:
    from .design.design import Design
    from .design.file import load_design
    from .design.players import Player
    from .design.values import Value
    from .output.building import BuildResult, build, solids
    from .output.validating import assert_valid, validate
    from .validator.findings import Finding
    from .validator.report import FileReport, Report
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
    "solids",
    "validate",
]
