"""The project's own Python environment, .venv, which run.py makes and fills with uv.

It imports nothing that Python does not bring.
"""

import ast
import hashlib
import json
import os
import platform
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_UV = [PYTHON, "-m", "uv", "--no-config", "--no-python-downloads"]
CONSTRAINTS = ["--constraints", "constraints.txt"]  # no path: uv would split it at a space
_BUILD_CONSTRAINTS = ["--build-constraints", "constraints.txt"]
# A user has no compiler. These two are plain Python.
_WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "tentiles", "--no-binary", "odfpy"]
_STAMP = VENV / "installed.json"  # written last
_PIP_SECTIONS = ("global", "install", ":env:")  # a later one overrides an earlier one
_UV_NAMES = {
    "index-url": ["UV_DEFAULT_INDEX"],
    "extra-index-url": ["UV_EXTRA_INDEX_URL"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "cert": ["SSL_CERT_FILE"],
    "client-cert": ["SSL_CLIENT_CERT"],
    "proxy": ["HTTPS_PROXY", "HTTP_PROXY"],
}
_CHECK_THE_NETWORK = "Check the connection and the free space, and run the same command again."


def say(text: str) -> None:
    """Tell the user what is being done."""
    print(text, file=sys.stderr, flush=True)


def prepare(extra: str, pythons: list[str]) -> None:
    """Install the project with one of its extras, unless that is done. Exits if it fails.

    `pythons` are the versions that may be advised, the newest first.
    """
    stamp = _read_stamp()
    wanted = {"maker": _maker(), "requirements": requirements_digest()}
    is_ours = PYTHON.exists() and stamp.get("maker") == wanted["maker"]
    if is_ours and stamp in (wanted | {"extra": extra}, wanted | {"extra": "dev"}):  # dev has all
        return
    say("Setting up tentiles in .venv. This takes about 2 GB, once.")
    if not is_ours:
        _make_again()
    say("Fetching the installer, uv ...")
    pip = [PYTHON, "-m", "pip", "-q", "--disable-pip-version-check"]
    _require([*pip, "install", "-c", "constraints.txt", "uv"])
    say("Installing the packages ...")
    _install(extra, pythons)
    _link_by_relative_path()
    _STAMP.write_text(json.dumps(wanted | {"extra": extra}))


def _maker() -> list[str]:
    """What an environment is tied to: its Python, and its place."""
    return [os.path.realpath(sys.base_prefix), sysconfig.get_python_version(), str(ROOT)]


def requirements_digest(*more: Path) -> str:
    """Of the files that say what is installed, and of any others."""
    files = [ROOT / "pyproject.toml", ROOT / "constraints.txt", *more]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def from_conda_forge(folder: Path, *words: str) -> subprocess.CompletedProcess:
    """Install programs into a folder of their own, with micromamba."""
    create = ["micromamba", "create", "-q", "-y", "-p", folder, "-c", "conda-forge"]
    return subprocess.run([*create, *words])


def _read_stamp() -> dict:
    try:
        return json.loads(_STAMP.read_bytes())
    except (OSError, ValueError):
        return {}


def _make_again() -> None:
    if Path(sys.prefix).resolve() == VENV.resolve():  # it runs this script, so it works
        _require([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL)
        return
    if VENV.exists():
        say("The .venv that is here is unfinished, or from another Python. Making it again ...")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit(f"Could not make {VENV}. Close what uses it, and check the permissions.")


def _require(command: list, **options: object) -> None:
    if subprocess.call(command, cwd=ROOT, **options):
        sys.exit(f"That failed; the lines above say why. {_CHECK_THE_NETWORK}")


def _install(extra: str, pythons: list[str]) -> None:
    flags = ["--python", PYTHON, *CONSTRAINTS, *_BUILD_CONSTRAINTS, *_WHEELS_ONLY]
    if extra == "dev":  # the tests start Python thousands of times
        flags.append("--compile-bytecode")
    if uv_pip("install", *flags, "--editable", f".[{extra}]").returncode:
        advice = _CHECK_THE_NETWORK
        if "No solution found" in _resolved(extra).stderr:
            advice = _another_python(extra, pythons)
        sys.exit(f"The packages did not install. {advice}")


def _link_by_relative_path() -> None:
    """Python 3.11 reads this file in Windows' code page, which garbles other letters than ASCII."""
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": VENV}))
    for link in packages.glob("*tentiles.pth"):
        link.unlink()  # it is one file with the copy in uv's cache
        link.write_text(os.path.relpath(ROOT, packages))


def _resolved(extra: str, *target: str) -> subprocess.CompletedProcess:
    flags = ["--extra", extra, *CONSTRAINTS, *_WHEELS_ONLY, *target]
    return uv_pip("compile", "pyproject.toml", *flags, capture_output=True, errors="replace")


def _another_python(extra: str, pythons: list[str]) -> str:
    """Which Python has every package for this computer, as the index has them today."""
    own = f"One of them has no release for Python {platform.python_version()} on this computer."
    kind, target = "", []
    if os.name == "nt" and sysconfig.get_platform() != "win-amd64":  # Arm Windows runs it too
        kind, target = "the 64-bit (x64) ", ["--python-platform", "x86_64-pc-windows-msvc"]
    for version in pythons:
        if not _resolved(extra, "--python-version", f"{version}.99", *target).returncode:
            python = f"py -{version}" if os.name == "nt" else f"python{version}"
            return f"{own} Install {kind}Python {version} from python.org, and use: {python} run.py"
    return (
        f"{own} No Python from {pythons[-1]} to {pythons[0]} has them all here. "
        "If pip is set to use an index of your own, check that; otherwise use another computer."
    )


def uv_pip(*words: object, **options: object) -> subprocess.CompletedProcess:
    """Run `uv pip` in the project's folder, with the index and the connection that pip has."""
    settings = _pip_settings()
    environment = os.environ | {"UV_SYSTEM_CERTS": "true"}  # as pip trusts a company's own
    if os.name == "nt":  # several packages bring the same file, which two cannot write at once
        environment["UV_CONCURRENT_INSTALLS"] = "1"
    for key, names in _UV_NAMES.items():
        if key in settings:
            environment |= dict.fromkeys(names, " ".join(settings[key].splitlines()).strip())
    flags = ["--index-strategy", "unsafe-best-match"]  # pip's way: the best of all its indexes
    for place in settings.get("find-links", "").split():
        if "://" in place or Path(place).exists():  # pip passes over one that is missing
            flags += ["--find-links", place]
    if settings.get("no-index", "").lower() in ("1", "true", "yes", "on"):
        flags.append("--no-index")
    return subprocess.run([*_UV, "pip", *words, *flags], cwd=ROOT, env=environment, **options)


def _pip_settings() -> dict[str, str]:
    command = [PYTHON, "-X", "utf8", "-m", "pip", "config", "list"]
    listed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    settings = {}
    for section in _PIP_SECTIONS:
        for key, value in re.findall(rf"^{section}\.([\w-]+)=(.*)$", listed, re.MULTILINE):
            settings[key] = ast.literal_eval(value)
    return settings
