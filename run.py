"""Run tentiles from this folder, setting up whatever is missing first.

python3 run.py ui               opens the page
python3 run.py build [FLAGS]    or any other tentiles command
python3 run.py test [PYTEST FLAGS]    installs what it can, and lists the tests that it left out
python3 run.py test --quick     the fast tests that need only Python packages
python3 run.py lint
python3 run.py tool NAME [ARGUMENTS]    a script in tools/

Python packages go into .venv here. On Debian and Ubuntu, apt-get installs system packages.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PYTHONS = ["3.14", "3.13", "3.12", "3.11"]  # the CAD kernel has no package for a later one
QUICK = ["-m", "not (slicer or browser or system or windows or slow)"]


def call(*command: object) -> None:
    status = subprocess.call([str(word) for word in command])
    if status:
        sys.exit(status)


def require_python() -> None:
    own = "{}.{}".format(*sys.version_info)
    if own not in PYTHONS:
        newest = PYTHONS[0]
        sys.exit(
            f"This is Python {own}, and tentiles' CAD kernel installs only on Python "
            f"{PYTHONS[-1]} to {newest}. Install Python {newest} from python.org, and run: "
            f"python{newest} run.py (on Windows: py -{newest} run.py)"
        )


def main(arguments: list) -> None:
    require_python()  # first, since an older Python cannot load the tools
    sys.path.insert(0, str(ROOT / "tools"))
    from environment import PYTHON, prepare
    from system_packages import install_for_command, install_for_tests

    if arguments in ([], ["tool"]):
        sys.exit(__doc__)
    command, *rest = arguments
    install_for_command(command)
    prepare("dev" if command in ("test", "lint", "tool") else "ui", PYTHONS)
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
        call(PYTHON, "-m", "compileall", "-q", "tentiles")  # once, for every process of the tests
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
