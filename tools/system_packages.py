"""The programs that run.py installs outside Python: with apt, and from conda-forge."""

import ctypes
import importlib.util
import os
import platform
import shutil
import subprocess
import sys

import install_debian_13
import install_windows
from environment import PYTHON, VENV, from_conda_forge, say

PACKAGES = {  # by the tests' marker
    "slicer": "cura cura-engine debootstrap prusa-slicer xdotool xvfb",
    "browser": "chromium",
    "system": """
        git libreoffice-calc librsvg2-bin pango1.0-tools poppler-utils
        fonts-dejavu-core fonts-ebgaramond fonts-inter-variable fonts-lato
        fonts-noto-core fonts-terminus-otb fonts-urw-base35 fonts-vollkorn fonts-wqy-microhei
    """,
    "windows": "debootstrap",
}
_FOR_TOOLS = " ".join([*PACKAGES.values(), "admesh openscad"])
_NEED_DEBIAN_13 = {"slicer", "windows"}


def install_for_command(command: str) -> None:
    """What the command cannot do without. Where there is no apt, what is missed is named later."""
    if not _has_apt():
        return
    packages = _FOR_TOOLS.split() if command == "tool" else []
    if not importlib.util.find_spec("ensurepip"):
        packages.append("python3-venv")
    if command in ("build", "ui", "test", "tool") and not _has_opengl():
        packages.append("libgl1")
    if not _apt_install(packages):
        sys.exit(1)


def install_for_tests(flags: list[str]) -> None:
    """What the chosen tests need, where that can be done. The tests name what is still missing."""
    collect = [PYTHON, "-m", "pytest", "--collect-only", "-qq", "--lacking", *flags]
    lines = subprocess.run(collect, capture_output=True, text=True).stdout.splitlines()
    lacking = [marker for marker in PACKAGES if f"lacking {marker}" in lines]
    if "system" in lacking:
        _install_actionlint()
    if not _has_apt():
        return
    for marker in lacking:
        if marker not in _NEED_DEBIAN_13:
            _apt_install(PACKAGES[marker].split())
        elif _is_debian_12() and _apt_install(PACKAGES[marker].split()):
            _install_debian_13()
    if "windows" in lacking and install_debian_13.is_installed() and shutil.which("micromamba"):
        install_windows.install()


def _succeeds_as_root(*command: str) -> bool:
    if os.geteuid() == 0:
        return subprocess.call(command) == 0
    return bool(shutil.which("sudo")) and subprocess.call(["sudo", *command]) == 0


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "-W", "-f=${Status}", package]
    return "ok installed" in subprocess.run(query, capture_output=True, text=True).stdout


def _has_opengl() -> bool:
    try:
        return bool(ctypes.CDLL("libGL.so.1") and ctypes.CDLL("libX11.so.6"))
    except OSError:
        return False


def _has_apt() -> bool:
    return bool(shutil.which("apt-get") and shutil.which("dpkg-query"))


def _apt_install(packages: list[str]) -> bool:
    """Whether all are there afterwards. If not, it has said how to install them."""
    missing = [package for package in packages if not _is_installed(package)]
    if not missing:
        return True
    names = " ".join(missing)
    say(f"Installing system packages: {names}")
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    install = [*apt, "install", "-y", "--no-install-recommends", *missing]
    if _succeeds_as_root(*apt, "update") and _succeeds_as_root(*install):
        return True
    say(f"They were not installed. As root, run: apt-get update && apt-get install {names}")
    return False


def _is_debian_12() -> bool:
    """The slicers' tests hold against its releases of PrusaSlicer and Cura."""
    return platform.freedesktop_os_release().get("VERSION_CODENAME") == "bookworm"


def _install_debian_13() -> None:
    if not install_debian_13.is_installed():
        folder = install_debian_13.FOLDER
        say(f"Installing Debian 13's PrusaSlicer and Wine into {folder} (3 GB, once) ...")
        script = install_debian_13.__file__
        if not _succeeds_as_root(sys.executable, script):
            say(f"They were not installed. As root, run: python3 {script}")


def _install_actionlint() -> None:
    """Debian has no package of it. Without micromamba, its test is left out."""
    folder = VENV / "actionlint"
    if shutil.which("micromamba") and not shutil.which("actionlint") and not folder.exists():
        from_conda_forge(folder, "actionlint=1.7.12")
