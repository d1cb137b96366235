"""A Windows computer with only Python on it: Debian 13's Wine, and conda-forge's Python.

It runs inside the Debian 13 tree, which it does not change. Its /tmp is the test's folder.
"""

import subprocess
from contextlib import contextmanager
from pathlib import PureWindowsPath

import install_windows
from install_debian_13 import FOLDER, WINE

PYTHON = PureWindowsPath("C:/Program Files/Python 3/python.exe")
ENVIRONMENT = {
    "PATH": "/usr/sbin:/usr/bin",
    "HOME": "/tmp",
    "USER": "user",
    "LANG": "C.UTF-8",
    "WINEPREFIX": "/tmp/prefix",
    "WINEDEBUG": "-all",
    # No add-ons and no screen, and Microsoft's own C library.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winewayland.drv,winex11.drv=;ucrtbase=n,b",
    "WINEPATH": str(PYTHON.parent / "Library/bin"),  # where conda-forge keeps Python's DLLs
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": r"Z:\mnt\wheels",
}
# With processes of its own, so that Wine's services end with the command.
APART = ["unshare", "--map-root-user", "--mount", "--pid", "--kill-child"]
IN_TREE = f"""
mount --bind "$1" {FOLDER}/tmp
mount --bind "$2" {FOLDER}/mnt
mount -t proc proc {FOLDER}/proc
folder=$3
shift 3
trap 'chroot {FOLDER} /usr/lib/wine/wineserver --kill || true' EXIT  # it then saves the registry
chroot {FOLDER} env --chdir "$folder" /{WINE.relative_to(FOLDER)} "$@"
"""


class Windows:
    def __init__(self, home):
        self.home = home
        self.drive = home / "prefix/drive_c"
        self.run("wineboot", "--init", cwd=home)
        self.path(PYTHON.parent).symlink_to("/mnt/python")

    def path(self, windows_path):
        """Where this system has it."""
        return self.drive.joinpath(*PureWindowsPath(windows_path).parts[1:])

    @contextmanager
    def started(self, *words, cwd, **variables):
        inside = f"/tmp/{cwd.relative_to(self.home)}"
        script = ["sh", "-ec", IN_TREE, "sh", self.home, install_windows.FOLDER, inside]
        with subprocess.Popen(
            [*APART, *script, *map(str, words)],
            env=ENVIRONMENT | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *words, cwd, status=0, **variables):
        """What it said, on both streams."""
        with self.started(*words, cwd=cwd, **variables) as process:
            said, _ = process.communicate(timeout=900)
        assert (process.returncode, "Traceback" in said) == (status, False), said
        return said
