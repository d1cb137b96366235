"""Fetch what the tests under Wine need: Python and wheels for Windows, and PowerShell.

Python and PowerShell are conda-forge's. The tests install the wheels as a user would, with run.py.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from environment import (
    CONSTRAINTS,
    PYTHON,
    VENV,
    from_conda_forge,
    requirements_digest,
    say,
    uv_pip,
)

FOLDER = VENV / "windows"
POWERSHELL = FOLDER / "powershell/bin/pwsh"
_VERSION = "3.11.16"
_STAMP = FOLDER / "installed"  # written last


def is_installed() -> bool:
    """With today's versions."""
    return _STAMP.is_file() and _STAMP.read_text() == requirements_digest(Path(__file__))


def install() -> None:
    """If it fails, it says so, and the tests name what is missing."""
    say(f"Fetching Python and packages for Windows into {FOLDER} (1 GB, once) ...")
    if FOLDER.exists():
        shutil.rmtree(FOLDER)
    try:
        python = ["--platform", "win-64", f"python={_VERSION}"]
        from_conda_forge(FOLDER / "python", *python).check_returncode()
        from_conda_forge(FOLDER / "powershell", "powershell=7.6.6").check_returncode()
        _download_wheels()
    except subprocess.CalledProcessError:
        say("They were not fetched. Check the connection and the free space, and try again.")
    else:
        _STAMP.write_text(requirements_digest(Path(__file__)))


def _download_wheels() -> None:
    """uv chooses them, since pip would choose by this system's markers."""
    with tempfile.TemporaryDirectory() as folder:
        installers = Path(folder, "installers.in")
        installers.write_text("uv\nhatchling\neditables\n")
        chosen = Path(folder, "chosen.txt")
        target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", _VERSION]
        wanted = ["pyproject.toml", installers, "--extra", "ui", *CONSTRAINTS]
        uv_pip("compile", "-q", *wanted, *target, "--output-file", chosen, check=True)
        target = ["--platform", "win_amd64", "--python-version", _VERSION, "--no-deps"]
        download = [PYTHON, "-m", "pip", "download", "-q", "--dest", FOLDER / "wheels"]
        subprocess.run([*download, *target, "-r", chosen], check=True)
