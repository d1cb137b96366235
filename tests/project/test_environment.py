"""run.py's install, with the real pip and uv, for a small project and an index in a folder."""

import importlib.metadata
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from support import ROOT

pytestmark = pytest.mark.slow
OWN = sysconfig.get_python_version()
OTHER = "3.12" if OWN == "3.13" else "3.13"
PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "tentiles"
version = "1"
dependencies = ["{}"]
optional-dependencies = {{ ui = [] }}
"""
BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    shutil.copy("tentiles-1-py3-none-any.whl", folder)
    return "tentiles-1-py3-none-any.whl"
"""


def write_wheel(folder, name, files, tag="py3-none-any", version="1", metadata=""):
    folder.mkdir(parents=True, exist_ok=True)
    info = f"{name}-{version}.dist-info"
    files |= {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{metadata}",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{info}/RECORD": "",
    }
    path = folder / f"{name}-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for inner, content in files.items():
            entry = zipfile.ZipInfo(inner)
            entry.external_attr = 0o100755 << 16
            wheel.writestr(entry, content)
    (folder / "index.html").write_text(f'<a href="{path.name}">{path.name}</a>')


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """It has this environment's uv, a package for every Python, and one for another Python."""
    folder = tmp_path_factory.mktemp("index")
    uv = importlib.metadata.distribution("uv")
    files = {str(own): own.read_binary() for own in uv.files if own.suffix == ".py"}
    [program] = (own for own in uv.files if own.name in ("uv", "uv.exe"))
    files[f"uv-{uv.version}.data/scripts/{program.name}"] = program.read_binary()
    write_wheel(folder / "uv", "uv", files, version=uv.version)
    write_wheel(folder / "common", "common", {"common.py": ""})
    abi = "cp" + OTHER.replace(".", "")
    system = sysconfig.get_platform().replace("-", "_").replace(".", "_")
    write_wheel(folder / "rare", "rare", {"rare.py": ""}, f"{abi}-{abi}-{system}")
    return folder


class Clone:
    def __init__(self, folder, index):
        self.folder = folder / "my tiles"
        self.venv = self.folder / ".venv"
        shutil.copytree(ROOT / "tools", self.folder / "tools")
        for name in ("run.py", "constraints.txt"):
            shutil.copy(ROOT / name, self.folder)
        (self.folder / "backend.py").write_text(BACKEND)
        (self.folder / "tentiles.py").write_text("import common\nprint('it ran')")
        self.depend_on("common")
        self.settings = folder / "pip.conf"
        self.settings.write_text(f"[install]\nindex-url = {index.as_uri()}\nextra-index-url =\n")
        self.cache = folder / "cache"

    def depend_on(self, package):
        (self.folder / "pyproject.toml").write_text(PROJECT.format(package))
        needs = f"Requires-Dist: {package}\nProvides-Extra: ui\n"
        write_wheel(self.folder, "tentiles", {"_tentiles.pth": str(self.folder)}, metadata=needs)

    def run(self, status=0):
        outside = ("PIP_", "UV_", "PYTHONPATH")
        env = {key: own for key, own in os.environ.items() if not key.startswith(outside)}
        env |= {"PIP_CONFIG_FILE": str(self.settings), "UV_CACHE_DIR": str(self.cache)}
        command = [sys.executable, self.folder / "run.py", "fonts"]
        run = subprocess.run(
            command, env=env, cwd=self.folder.parent, capture_output=True, text=True
        )
        said = run.stdout + run.stderr
        assert (run.returncode, "Traceback" in said) == (status, False), said
        return said


@pytest.fixture
def clone(tmp_path, index):
    return Clone(tmp_path, index)


def test_it_installs_once_from_pips_index_and_says_each_step(clone):
    said = clone.run()
    assert all(step in said for step in ("Fetching the installer", "+ common==1", "it ran"))
    assert clone.run() == "it ran\n"


def test_a_half_made_environment_is_made_again(clone):
    (clone.venv / "bin").mkdir(parents=True)
    (clone.venv / "bin/python").write_text("cut short")
    said = clone.run()
    assert ("Making it again" in said, "it ran" in said) == (True, True)


def test_an_environment_of_another_python_is_made_again(clone):
    clone.run()
    stamp = json.loads((clone.venv / "installed.json").read_text())
    stamp["maker"] = [OTHER if own == OWN else own for own in stamp["maker"]]
    (clone.venv / "installed.json").write_text(json.dumps(stamp))
    left = clone.venv / f"lib/python{OTHER}"
    left.mkdir()
    assert "it ran" in clone.run()
    assert not left.exists()


def test_a_missing_wheel_names_the_python_that_has_it(clone):
    clone.depend_on("rare")
    assert f"Install Python {OTHER} from python.org, and use: python{OTHER} run.py" in clone.run(1)


def test_a_package_that_no_python_has_blames_no_python(clone):
    clone.depend_on("absent")
    assert "No Python from 3.11 to 3.14 has them all" in clone.run(1)
