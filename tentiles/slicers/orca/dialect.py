"""What a reader must know of the 3MF of OrcaSlicer and Bambu Studio."""

from collections.abc import Mapping

from ...formats.dialect import Dialect, Project
from .names import MODEL_SETTINGS, PROJECT_SETTINGS


def _read(files: Mapping[str, bytes]) -> Project:
    """Each part has a mesh of its own, so there are no ranges of triangles to tell apart."""
    return Project()


DIALECT = Dialect((MODEL_SETTINGS, PROJECT_SETTINGS), _read)
