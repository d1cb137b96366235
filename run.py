"""Run tentiles from this folder, setting up whatever is missing first.

python3 run.py build [FLAGS]    or any other tentiles command
python3 run.py test [PYTEST FLAGS]
python3 run.py lint
python3 run.py tool NAME [ARGUMENTS]    a script in tools/

Python packages go into .venv here. On Debian, system packages are installed with apt-get.
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
FOR_TESTS = """
    chromium cura cura-engine git poppler-utils prusa-slicer
    fonts-dejavu-core fonts-ebgaramond fonts-inter-variable fonts-lato fonts-terminus-otb
    fonts-urw-base35 fonts-vollkorn fonts-wqy-microhei
"""


def call(*command: object, remedy: str = "") -> None:
    status = subprocess.call([str(word) for word in command])
    if status:
        sys.exit(remedy or status)


def is_installed(package: str) -> bool:
    found = subprocess.run(
        ["dpkg-query", "-W", "-f=${Status}", package], capture_output=True, text=True
    )
    return "ok installed" in found.stdout


def has_opengl() -> bool:
    try:
        return bool(ctypes.CDLL("libGL.so.1") and ctypes.CDLL("libX11.so.6"))
    except OSError:
        return False


def install_system_packages(command: str) -> None:
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return  # tentiles and its tests name what they miss
    wanted = {"test": FOR_TESTS, "tool": FOR_TESTS + "admesh openscad"}.get(command, "")
    missing = [package for package in wanted.split() if not is_installed(package)]
    if not PYTHON.exists() and not importlib.util.find_spec("ensurepip"):
        missing.append("python3-venv")
    if command in ("build", "ui", "test", "tool") and not has_opengl():
        missing.append("libgl1")
    if missing:
        remedy = f"As root, run: apt-get update && apt-get install {' '.join(missing)}"
        if os.geteuid() and not shutil.which("sudo"):
            sys.exit(f"Some system packages are missing. {remedy}")
        print(f"Installing system packages: {' '.join(missing)}", file=sys.stderr, flush=True)
        apt = ["sudo"] * bool(os.geteuid()) + [
            "env",
            "DEBIAN_FRONTEND=noninteractive",
            "apt-get",
            "-qq",
        ]
        call(*apt, "update", remedy=remedy)
        call(*apt, "install", "-y", "--no-install-recommends", *missing, remedy=remedy)


def install_python_packages(extra: str) -> None:
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join([os.fsencode(ROOT), *inputs])).hexdigest()
    stamps = [VENV / f"installed-{name}" for name in (extra, "dev")]
    if PYTHON.exists() and any(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print(
        "Installing Python packages into .venv (about 2 GB, once) ...", file=sys.stderr, flush=True
    )
    call(
        sys.executable,
        "-m",
        "venv",
        VENV,
        remedy="Could not make .venv. Install Python's venv module.",
    )
    install = [
        PYTHON,
        "-m",
        "pip",
        "install",
        "-q",
        "-c",
        ROOT / "constraints.txt",
        "-e",
        f"{ROOT}[{extra}]",
    ]
    call(
        *install,
        remedy="The packages did not install. Check the connection, and run the command again.",
    )
    stamps[0].write_text(wanted)


def main(arguments: list) -> None:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("tentiles needs Python 3.11 or later.")
    if arguments in ([], ["tool"]):
        sys.exit(__doc__)
    command, *rest = arguments
    is_development = command in ("test", "lint", "tool")
    install_system_packages(command)
    install_python_packages("dev" if is_development else "ui")
    if command == "tool":
        call(PYTHON, ROOT / "tools" / f"{rest[0]}.py", *rest[1:])
    elif command == "lint":
        os.chdir(ROOT)
        for check in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]):
            call(PYTHON, "-m", *check)
    elif command == "test":
        os.chdir(ROOT)
        call(
            PYTHON,
            "-m",
            "pytest",
            "-q",
            "-n",
            "auto",
            "--maxprocesses",
            "4",
            "--dist",
            "loadfile",
            *rest,
        )
    else:
        call(PYTHON, "-m", "tentiles", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
