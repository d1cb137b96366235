import shutil

import prusa
import pytest
from hypothesis import HealthCheck, settings

import tentiles

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("GITHUB_ACTIONS", raising=False)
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


@pytest.fixture(params=[prusa.OLD, prusa.NEW], ids=lambda slicer: slicer.version)
def prusaslicer(request):
    """Each release of PrusaSlicer in turn."""
    return request.param
