"""Install Debian 13's PrusaSlicer 2.9 and Wine 10, for the tests.

python3 tools/install_debian_13.py    as root; `python3 run.py test` runs it when it is needed

They go into a small system of their own under FOLDER, from the mirror that apt already uses.
A launcher starts the slicer with that system's libraries, so no chroot is needed to run it.
Deleting FOLDER removes it all.
"""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path("/opt/tentiles-debian-13")
PROGRAMS = {"prusa-slicer": "prusa-slicer"}  # and its package
WINE = FOLDER / "usr/lib/wine/wine64"


def launcher(program: str) -> Path:
    """It stands beside the program, where `tentiles slice` looks for the makers' presets."""
    return FOLDER / "usr/bin" / f"run-{program}"


def is_installed() -> bool:
    """The launchers are written last."""
    return WINE.is_file() and all(launcher(program).is_file() for program in PROGRAMS)


def mirror() -> str:
    command = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    addresses = subprocess.check_output(command, text=True).split()
    if not addresses:
        sys.exit("apt knows no Debian mirror. The tests need Debian 12, after `apt-get update`.")
    return addresses[0]


def launcher_script(program: str) -> str:
    [loader] = FOLDER.glob("usr/lib/*-linux-gnu/ld-linux-*")
    libraries = loader.parent
    search_path = f"{libraries}:{libraries}/blas:{libraries}/lapack:{FOLDER}/usr/lib"
    words = [str(loader), "--library-path", search_path, f"{FOLDER}/usr/bin/{program}"]
    return f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n'


def install() -> None:
    subprocess.run(["apt-get", "-qq", "update"], check=True)
    if FOLDER.exists():  # what an interrupted run left
        shutil.rmtree(FOLDER)
    quietly = {"check": True, "stdout": subprocess.DEVNULL}
    subprocess.run(["debootstrap", "--variant=minbase", "trixie", FOLDER, mirror()], **quietly)
    apt = ["chroot", FOLDER, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    packages = [*PROGRAMS.values(), "wine", "wine64"]
    subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], **quietly)
    subprocess.run([*apt, "clean"], **quietly)
    for program in PROGRAMS:
        launcher(program).write_text(launcher_script(program))
        launcher(program).chmod(0o755)


if __name__ == "__main__":
    try:
        install()
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.cmd[0]} failed. Check the connection and the free space, and try again.")
