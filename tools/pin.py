"""Pin every package for every system and Python, from the dependencies in pyproject.toml.

python3 run.py tool pin              keeps each version that is pinned already
python3 run.py tool pin --upgrade    takes the newest; --upgrade-package NAME takes one
"""

import sys

from environment import CONSTRAINTS, ROOT, uv_pip

_MADE_BY = "# Made from pyproject.toml by: python3 run.py tool pin\n"
_ALL = "# The version of every package that run.py installs.\n"
_LIGHT = """\
# The light install: the validator without the CAD kernel. In this folder, run
#     pip install --no-deps -r requirements-validator.txt .
"""
_FOR_EVERY_COMPUTER = ["--universal", "--python-version", "3.11"]
_NAMES_AND_VERSIONS = ["--no-header", "--no-annotate", "--quiet"]


def write_pins(name: str, heading: str, *sources: str) -> None:
    """Resolve some requirements into a file. uv prefers the versions that the file has."""
    flags = [*_FOR_EVERY_COMPUTER, *_NAMES_AND_VERSIONS, "--output-file", name]
    if uv_pip("compile", *sources, *flags).returncode:
        sys.exit(f"{name} was not written; the lines above say why.")
    file = ROOT / name
    file.write_text(heading + _MADE_BY + file.read_text())


if __name__ == "__main__":
    everything = ["pyproject.toml", "--all-extras", "--group", "build"]
    write_pins("constraints.txt", _ALL, *everything, *sys.argv[1:])
    write_pins("requirements-validator.txt", _LIGHT, "--group", "validator", *CONSTRAINTS)
