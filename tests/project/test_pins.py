"""run.py installs only versions that constraints.txt names, and the light install has the same."""

import importlib.metadata
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from support import ROOT


def pins_in(name):
    """The versions for this computer, by package."""
    lines = (ROOT / name).read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert all(str(pin.specifier).startswith("==") for pin in pins)
    return {pin.name: Version(str(pin.specifier)[2:]) for pin in pins if applies(pin)}


def applies(requirement, extra=""):
    return not requirement.marker or requirement.marker.evaluate({"extra": extra})


def needed_by(lines):
    """The installed version of each requirement, and of all that those require in turn."""
    waiting = [requirement for requirement in map(Requirement, lines) if applies(requirement)]
    versions = {}
    seen = set()
    while waiting:
        requirement = waiting.pop()
        name = canonicalize_name(requirement.name)
        versions[name] = Version(importlib.metadata.version(name))
        for extra in {"", *requirement.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                further = map(Requirement, importlib.metadata.requires(name) or ())
                waiting += [inner for inner in further if applies(inner, extra)]
    return versions


def test_every_installed_package_is_pinned():
    installed = needed_by(["tentiles[ui,dev]"])
    del installed["tentiles"]
    assert installed.items() - pins_in("constraints.txt").items() == set()


def test_the_light_install_is_the_validators_packages_in_the_same_versions():
    groups = tomllib.loads((ROOT / "pyproject.toml").read_text())["dependency-groups"]
    assert pins_in("requirements-validator.txt") == needed_by(groups["validator"])
