import os
import shutil
import sys
from collections import Counter
from pathlib import Path

import outside
import prusa
import pytest
from hypothesis import HealthCheck, settings
from support import NO_SHARED

import tentiles

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
IS_CI = os.environ.get("CI") == "true"


def pytest_addoption(parser):
    parser.addoption("--lacking", action="store_true", help="Name the markers that cannot run.")


def outside_markers(item):
    return [marker for marker in item.iter_markers() if marker.name in outside.PROGRAMS]


def pytest_report_collectionfinish(config, items):
    """For run.py, which installs only what the chosen tests need."""
    if not config.getoption("--lacking"):
        return []
    markers = [marker for item in items for marker in outside_markers(item)]
    return sorted(
        {f"lacking {own.name}" for own in markers if outside.lacking(own.name, *own.args)}
    )


def pytest_runtest_setup(item):
    for marker in outside_markers(item):
        if missing := outside.lacking(marker.name, *marker.args):
            pytest.skip(f"they are marked {marker.name}, and this machine lacks {missing}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """In CI, only the tests that read an absent ../shared may be left out."""
    report = yield
    if IS_CI and report.skipped and NO_SHARED not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"CI leaves no test out. {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    places = {}
    for report in terminalreporter.stats.get("skipped", []):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        places.setdefault(reason, Counter())[report.nodeid.partition("::")[0]] += 1
    for reason, counts in places.items():
        terminalreporter.write_line(f"Left out {counts.total()} tests, since {reason}:")
        for file, count in sorted(counts.items()):
            terminalreporter.write_line(f"{count:6}  {file}")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("GITHUB_ACTIONS", raising=False)
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # as installed
        yield


@pytest.fixture(scope="session")
def built(tmp_path_factory, _own_cache):
    """The folder of a design, built once. Copy it before changing it."""
    folders = {}

    def folder_of(**changes):
        design = tentiles.Design().replace(**changes)
        if design not in folders:
            folders[design] = tentiles.build(design, tmp_path_factory.mktemp("built")).folder
        return folders[design]

    return folder_of


@pytest.fixture
def copied(built, tmp_path):
    return lambda **changes: shutil.copytree(built(**changes), tmp_path / "copy")


@pytest.fixture(
    params=[pytest.param(own, marks=pytest.mark.slicer) for own in (prusa.OLD, prusa.NEW)],
    ids=lambda slicer: slicer.version,
)
def prusaslicer(request):
    """Each release of PrusaSlicer in turn."""
    return request.param
