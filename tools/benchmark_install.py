"""Time the first build in a fresh clone, with empty caches: by run.py, and with pip alone.

python tools/benchmark_install.py

It downloads every package twice, and needs 5 GB. It clones the last commit.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from environment import ROOT

TARGET = 0.4
BARE_PYTHON = Path(sys.base_prefix, "bin/python3")
WITH_RUN_PY = [[BARE_PYTHON, "run.py", "build"]]
WITH_PIP = [
    [BARE_PYTHON, "-m", "venv", ".venv"],
    [".venv/bin/python", "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", ".[ui]"],
    [".venv/bin/python", "-m", "tentiles", "build"],
]


def seconds(commands: list[list]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "-q", ROOT, clone], check=True)
        caches = ("XDG_CACHE_HOME", "PIP_CACHE_DIR", "UV_CACHE_DIR")
        env = os.environ | {name: f"{folder}/{name}" for name in caches}
        start = time.perf_counter()
        for command in commands:
            subprocess.run(command, cwd=clone, env=env, check=True, capture_output=True)
        return time.perf_counter() - start


if __name__ == "__main__":
    own, other = seconds(WITH_RUN_PY), seconds(WITH_PIP)
    figures = f"{own:.0f} s / {other:.0f} s | {own / other:.2f} | ≤ {TARGET}"
    print(f"| First build in a fresh clone | the same with pip | {figures} |")
    sys.exit(own > TARGET * other)
