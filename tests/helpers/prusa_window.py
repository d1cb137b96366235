"""PrusaSlicer 2.9's real window, on a screen of its own and with no network.

It runs inside the Debian 13 tree, which it does not change. Its /tmp is the test's folder.
"""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import prusa
from install_debian_13 import FOLDER

PRINTER = "Original Prusa MK4S 0.4 nozzle"
MAIN = "based on Slic3r"
SAVING = "Save G-code"
PATIENCE = 300  # seconds for any one step
# Of a user who has been through the first start, and has turned every update check off.
PREFERENCES = f"""\
version = 2.9.2
version_system_info_sent = 2.9.2
notify_release = none
preset_update = 0
show_splash_screen = 0
show_hints = 0
tls_cert_store_accepted = yes
tls_accepted_cert_store_location = /tmp/no-certificates
use_binary_gcode_when_supported = 0
view_mode = simple
[filaments]
Generic PLA @MK4S = 1
[presets]
printer = {PRINTER}
print = 0.20mm SPEED @MK4S 0.4
filament = Generic PLA @MK4S
[vendor:PrusaResearch]
model:MK4S = 0.4
"""
ENVIRONMENT = {
    "PATH": "/usr/sbin:/usr/bin",
    "HOME": "/tmp",
    "LANG": "en_US.UTF-8",
    "LOCPATH": "/tmp/locales",
    "SSL_CERT_FILE": "/tmp/no-certificates",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "NO_AT_BRIDGE": "1",
}
IN_TREE = f"""
mount --bind "$1" {FOLDER}/tmp
mount --bind /tmp/.X11-unix {FOLDER}/tmp/.X11-unix
mount --rbind /proc {FOLDER}/proc
exec chroot {FOLDER} prusa-slicer --loglevel 3 --datadir /tmp/settings /tmp/plate.3mf
"""


def furnish(home, plate):
    shutil.copy(plate, home / "plate.3mf")
    vendors = home / "settings/vendor"
    vendors.mkdir(parents=True)
    shutil.copy(FOLDER / "usr/share/PrusaSlicer/profiles/PrusaResearch.ini", vendors)
    (home / "settings/PrusaSlicer.ini").write_text(PREFERENCES)
    # It does not start without an English locale, and any will do.
    shutil.copytree(FOLDER / "usr/lib/locale/C.utf8", home / "locales/en_US.UTF-8")
    (home / "no-certificates").touch()
    (home / ".X11-unix").mkdir()


@contextmanager
def running(command, stop, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            stop(process)


@contextmanager
def double_clicked(plate, home):
    """A double-click starts the program with the file as its argument."""
    furnish(home, plate)
    with ExitStack() as stack:
        xvfb = [prusa.program("Xvfb"), "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
        xvfb += ["-screen", "0", "1280x900x24"]
        screen = stack.enter_context(
            running(xvfb, subprocess.Popen.terminate, stdout=subprocess.PIPE, text=True)
        )
        display = f":{int(screen.stdout.readline())}"
        log = stack.enter_context((home / "log").open("w"))
        command = [
            "unshare",
            "--map-root-user",
            "--mount",
            "--net",
            "sh",
            "-ec",
            IN_TREE,
            "sh",
            home,
        ]
        environment = ENVIRONMENT | {"DISPLAY": display}
        slicer = stack.enter_context(
            running(command, subprocess.Popen.kill, env=environment, stdout=log, stderr=log)
        )
        yield Window(slicer, display, home)


class Window:
    def __init__(self, slicer, display, home):
        self.slicer = slicer
        self.display = display
        self.home = home

    def xdotool(self, *words):
        command = [prusa.program("xdotool"), *map(str, words)]
        environment = os.environ | {"DISPLAY": self.display}
        run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
        return run.stdout.strip()

    def titles(self):
        """Of the windows on the screen, with their ids."""
        found = self.xdotool("search", "--onlyvisible", "--name", ".").split()
        return {self.xdotool("getwindowname", window): window for window in found}

    def wait_for(self, is_done, what):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            assert self.slicer.poll() is None, (self.home / "log").read_text()[-2000:]
            assert time.monotonic() < deadline, f"no {what}; the windows are {self.titles()}"
            time.sleep(0.5)

    def titled(self, words):
        def found():
            return [window for title, window in self.titles().items() if words in title]

        self.wait_for(found, f"window '{words}'")
        return found()[0]

    def ticks(self):
        """The processor time that the slicer has used."""
        fields = Path(f"/proc/{self.slicer.pid}/stat").read_text().split()
        return int(fields[13]) + int(fields[14])

    def is_idle(self):
        before = self.ticks()
        time.sleep(1.5)
        return self.ticks() - before < 5

    def settle(self):
        """Give each dialog its default answer, until all is quiet. Gives their titles."""
        answered = []
        while True:
            self.wait_for(self.is_idle, "rest")
            dialogs = {title: own for title, own in self.titles().items() if MAIN not in title}
            if not dialogs:
                return answered
            title, window = dialogs.popitem()
            assert answered.count(title) < 3, f"the dialog '{title}' stays"
            answered.append(title)
            self.xdotool("windowfocus", window, "sleep", 0.5, "key", "Return")

    def press_main_button(self):
        """It is "Slice now", and then "Export G-code"."""
        self.xdotool("mousemove", 1046, 877, "sleep", 0.5, "click", 1)

    def exported(self):
        """The G-code, as one who accepts every default gets it; and the dialogs on opening."""
        main = self.titled(MAIN)
        dialogs = self.settle()
        self.xdotool("windowmove", main, 0, 0, "windowsize", main, 1280, 900)
        self.settle()

        def is_asked_where():
            if any(SAVING in title for title in self.titles()):
                return True
            self.press_main_button()
            self.wait_for(self.is_idle, "rest")
            return False

        self.wait_for(is_asked_where, "dialog to save in")
        saving = self.titled(SAVING)
        self.xdotool("mousemove", "--window", saving, 60, 150, "windowfocus", saving, "sleep", 0.5)
        self.xdotool("key", "ctrl+l", "ctrl+a", "type", "/tmp/out.gcode")
        self.xdotool("sleep", 1, "key", "Return", "mousemove", 900, 14)  # off any tooltip
        path = self.home / "out.gcode"
        self.wait_for(lambda: path.exists() and "config = end" in path.read_text(), "G-code")
        return path.read_text(), dialogs
