"""An installed PrusaSlicer: finding it, and running it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...errors import TentilesError, failure, one_line
from ...text import expand_home
from ..ini import ini
from .installed import main_files

_FLATPAK = "com.prusa3d.PrusaSlicer"
_CANDIDATES = (
    "prusa-slicer-console",
    "prusa-slicer",
    "PrusaSlicer",
    "/Applications/PrusaSlicer.app/Contents/MacOS/PrusaSlicer",
    "/Applications/Original Prusa Drivers/PrusaSlicer.app/Contents/MacOS/PrusaSlicer",
    "C:/Program Files/Prusa3D/PrusaSlicer/prusa-slicer-console.exe",
    f"/var/lib/flatpak/exports/bin/{_FLATPAK}",
    f"~/.local/share/flatpak/exports/bin/{_FLATPAK}",
)
_CONFIG = "config.ini"
_OUTPUT = "plate.gcode"
_PROGRESS = r"^(\d+ => |\[.*\] \[(trace|debug|info)\]).*"
_CHATTER = re.compile(rf"{_PROGRESS}|(?s:^Please inspect the file .*)", re.MULTILINE)
_RESOURCES = ("resources", "../resources", "../Resources", "../share/PrusaSlicer")


@dataclass(frozen=True)
class Program:
    """Its command line, with the seconds that one plate may take."""

    path: Path
    timeout: float

    @classmethod
    def find(cls, given: str | None, timeout: float) -> "Program":
        """The program that was given, or else the first in the usual places."""
        for name in [given] if given else _CANDIDATES:
            found = shutil.which(expand_home(name))
            if found:
                return cls(Path(found).absolute(), timeout)
        cause = f"{given} is not a program." if given else "PrusaSlicer was not found."
        raise failure(
            f"{cause} Install it (on Debian: `sudo apt-get install prusa-slicer`).",
            typed="Or give its path with --prusa-slicer.",
        )

    @property
    def vendor_folders(self) -> list[Path]:
        """The installation's own presets, then those that its wizard has downloaded."""
        home = self.path.resolve().parent
        shipped = [home / folder / "profiles" for folder in _RESOURCES]
        return shipped + [settings_file.parent / "vendor" for settings_file in main_files()]

    def slice(self, model: Path, config: Mapping[str, str], scratch: Path) -> bytes:
        """The G-code for a 3MF. Its own files go into `scratch`."""
        (scratch / _CONFIG).write_text(ini(config), encoding="utf-8")
        output = scratch / _OUTPUT
        output.unlink(missing_ok=True)
        # Bare names, since PrusaSlicer splits one path at ";" and fills in the other's brackets.
        flags = ["--export-gcode", "--dont-arrange", "--load", _CONFIG, "--output", _OUTPUT]
        messages, status = self._run(scratch, *flags, model.absolute())
        if status or not output.is_file():
            raise TentilesError(
                f"PrusaSlicer failed on {model.name} (exit status {status}) and said: "
                f"{_reason(messages)}\n"
                "Nothing was written. Open the plate in PrusaSlicer to see why, "
                "or check your config."
            )
        return output.read_bytes()

    def _run(self, folder: Path, *arguments: str | Path) -> tuple[str, int]:
        try:
            process = subprocess.Popen(
                [self.path, *arguments],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except OSError as error:
            cause = f"{self.path} does not start: {error.strerror}"
            raise failure(f"{cause}.", "Check --prusa-slicer.") from None
        with process:
            try:
                messages, _ = process.communicate(timeout=self.timeout)
                return messages.decode(errors="replace"), process.returncode
            except subprocess.TimeoutExpired:
                raise failure(
                    f"PrusaSlicer did not finish in {self.timeout:g} s, so it was stopped and "
                    "nothing was written.",
                    typed="Allow it longer with --timeout.",
                ) from None
            finally:
                if process.returncode is None and sys.platform != "win32":
                    os.killpg(process.pid, signal.SIGKILL)  # a launcher script's children too
                process.kill()


def _reason(messages: str) -> str:
    """What it said, less its reports of progress."""
    return one_line(" ".join(_CHATTER.sub("", messages).split()))[-400:] or "nothing"
