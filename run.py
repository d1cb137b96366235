"""Run tentiles from this folder, setting up whatever is missing first.

python3 run.py ui               opens the page
python3 run.py build [FLAGS]    or any other tentiles command
python3 run.py test [PYTEST FLAGS]    installs what it can, and lists the tests that it left out
python3 run.py test --quick     the fast tests that need only Python packages
python3 run.py lint
python3 run.py tool NAME [ARGUMENTS]    a script in tools/

Python packages go into .venv here. On Debian and Ubuntu, apt-get installs system packages.
"""

import ctypes
import hashlib
import importlib.util
import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)  # the CAD kernel, cadquery-ocp, has no package for a later one
PACKAGES = {  # by the tests' marker
    "slicer": "cura cura-engine debootstrap prusa-slicer xdotool xvfb",
    "browser": "chromium",
    "system": """
        git librsvg2-bin pango1.0-tools poppler-utils
        fonts-dejavu-core fonts-ebgaramond fonts-inter-variable fonts-lato
        fonts-noto-core fonts-terminus-otb fonts-urw-base35 fonts-vollkorn fonts-wqy-microhei
    """,
}
FOR_TOOLS = " ".join([*PACKAGES.values(), "admesh openscad"])
QUICK = ["-m", "not (slicer or browser or system or slow)"]


def call(*command: object, remedy: str = "") -> None:
    status = subprocess.call([str(word) for word in command])
    if status:
        sys.exit(remedy or status)


def succeeds_as_root(*command: object) -> bool:
    words = [str(word) for word in command]
    if os.geteuid() == 0:
        return subprocess.call(words) == 0
    return bool(shutil.which("sudo")) and subprocess.call(["sudo", *words]) == 0


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def require_python() -> None:
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        oldest = "{}.{}".format(*OLDEST_PYTHON)
        newest = "{}.{}".format(*NEWEST_PYTHON)
        sys.exit(
            f"This is Python {sys.version_info[0]}.{sys.version_info[1]}, and tentiles' CAD kernel "
            f"installs only on Python {oldest} to {newest}. Install Python {newest} from "
            f"python.org, and run: python{newest} run.py (on Windows: py -{newest} run.py)"
        )


def is_installed(package: str) -> bool:
    query = ["dpkg-query", "-W", "-f=${Status}", package]
    return "ok installed" in subprocess.run(query, capture_output=True, text=True).stdout


def has_opengl() -> bool:
    try:
        return bool(ctypes.CDLL("libGL.so.1") and ctypes.CDLL("libX11.so.6"))
    except OSError:
        return False


def has_apt() -> bool:
    return bool(shutil.which("apt-get") and shutil.which("dpkg-query"))


def apt_install(packages: list) -> bool:
    """Whether all are there afterwards. If not, it has said how to install them."""
    missing = [package for package in packages if not is_installed(package)]
    if not missing:
        return True
    names = " ".join(missing)
    say(f"Installing system packages: {names}")
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    install = [*apt, "install", "-y", "--no-install-recommends", *missing]
    if succeeds_as_root(*apt, "update") and succeeds_as_root(*install):
        return True
    say(f"They were not installed. As root, run: apt-get update && apt-get install {names}")
    return False


def install_system_packages(command: str) -> None:
    """Those that the command cannot do without."""
    packages = FOR_TOOLS.split() if command == "tool" else []
    if not PYTHON.exists() and not importlib.util.find_spec("ensurepip"):
        packages.append("python3-venv")
    if command in ("build", "ui", "test", "tool") and not has_opengl():
        packages.append("libgl1")
    if not apt_install(packages):
        sys.exit(1)


def install_for_tests(flags: list) -> None:
    """What the chosen tests need, where that can be done. The tests name what is still missing."""
    collect = [str(PYTHON), "-m", "pytest", "--collect-only", "-qq", "--lacking", *flags]
    lines = subprocess.run(collect, capture_output=True, text=True).stdout.splitlines()
    lacking = [marker for marker in PACKAGES if f"lacking {marker}" in lines]
    if "system" in lacking:
        install_actionlint()
    if not has_apt():
        return
    for marker in lacking:
        if marker != "slicer":
            apt_install(PACKAGES[marker].split())
        elif is_debian_12() and apt_install(PACKAGES[marker].split()):
            install_current_slicer()


def is_debian_12() -> bool:
    """The slicers' tests hold against its releases of PrusaSlicer and Cura."""
    return platform.freedesktop_os_release().get("VERSION_CODENAME") == "bookworm"


def install_current_slicer() -> None:
    from tools import install_debian_13

    if not install_debian_13.is_installed():
        say(f"Installing Debian 13's PrusaSlicer into {install_debian_13.FOLDER} (2 GB, once) ...")
        script = install_debian_13.__file__
        if not succeeds_as_root(sys.executable, script):
            say(f"It was not installed. As root, run: python3 {script}")


def install_python_packages(extra: str) -> None:
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join([os.fsencode(ROOT), *inputs])).hexdigest()
    own_stamp = VENV / f"installed-{extra}"
    stamps = [own_stamp, VENV / "installed-dev"]  # the second includes every other extra
    if PYTHON.exists() and any(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    say("Installing Python packages into .venv (about 2 GB, once) ...")
    remedy = "Could not make .venv. Install Python's venv module."
    call(sys.executable, "-m", "venv", VENV, remedy=remedy)
    remedy = (
        "The packages did not install; the lines above say why. If they speak of the network, "
        "check the connection. If they say that no version matches, this computer or this Python "
        "has no such package."
    )
    install = [PYTHON, "-m", "pip", "install", "-q", "-c", ROOT / "constraints.txt"]
    call(*install, "-e", f"{ROOT}[{extra}]", remedy=remedy)
    own_stamp.write_text(wanted)


def install_actionlint() -> None:
    """Debian has no package of it. Without micromamba, its test is left out."""
    folder = VENV / "actionlint"
    if shutil.which("micromamba") and not shutil.which("actionlint") and not folder.exists():
        create = ["micromamba", "create", "-q", "-y", "-p", folder, "-c", "conda-forge"]
        subprocess.call([*map(str, create), "actionlint=1.7.12"])


def main(arguments: list) -> None:
    require_python()
    if arguments in ([], ["tool"]):
        sys.exit(__doc__)
    command, *rest = arguments
    if has_apt():  # elsewhere, what is missed is named
        install_system_packages(command)
    install_python_packages("dev" if command in ("test", "lint", "tool") else "ui")
    if command == "tool":
        call(PYTHON, ROOT / "tools" / f"{rest[0]}.py", *rest[1:])
    elif command == "lint":
        os.chdir(ROOT)
        for check in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]):
            call(PYTHON, "-m", *check)
    elif command == "test":
        os.chdir(ROOT)
        if "--quick" in rest:
            rest = [*QUICK, *(flag for flag in rest if flag != "--quick")]
        else:
            install_for_tests(rest)
        in_parallel = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile"]
        call(PYTHON, "-m", "pytest", "-q", *in_parallel, *rest)
    else:
        os.environ["TENTILES_LAUNCHER"] = json.dumps([sys.executable, str(ROOT / "run.py")])
        call(PYTHON, "-m", "tentiles", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
