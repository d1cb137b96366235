"""What a reader must know of Cura's 3MF."""

from ...geometry.files.contents import Dialect, Notes, Project, Use

# An object with one of these settings only changes how others are printed.
_MODIFIERS = ("cura:infill_mesh", "cura:cutting_mesh", "cura:anti_overhang_mesh")


class _CuraProject(Project):
    def __init__(self, modifiers: set[int]) -> None:
        self._modifiers = modifiers

    def ranges_of(self, object_id: int) -> list[tuple[slice, Use]] | None:
        return [(slice(None), Use.SETTING)] if object_id in self._modifiers else None


def _read(notes: Notes) -> Project | None:
    modifiers = set()
    for object_id, settings in notes.object_metadata.items():
        if any(settings.get(key, "").strip() == "True" for key in _MODIFIERS):
            modifiers.add(object_id)
    return _CuraProject(modifiers) if modifiers else None


DIALECT: Dialect = _read
