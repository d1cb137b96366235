"""The one door to CadQuery: loading it, and turning its solids into triangles or STEP."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from ..errors import TentilesError
from ..geometry.layers import Layers

if TYPE_CHECKING:
    from cadquery import Shape

_DEFLECTION, _ANGLE = 0.02, 0.4  # mm from the true surface, and radians for each facet


class Model(Protocol):
    """A frozen dataclass whose fields decide its geometry. It stands on z = 0, about the z axis."""

    @property
    def layers(self) -> Layers: ...

    def solids(self) -> "tuple[Shape, ...]":
        """One solid; or the body and the marks, for a printer that changes filament by itself."""


def cadquery() -> Any:
    try:
        import cadquery
    except (ImportError, OSError) as error:
        library = re.search(r"lib[\w+-]+\.so[.\d]*", str(error))
        if library:
            raise TentilesError(
                f"The CAD kernel needs the system library {library[0]}. Install it: "
                "`sudo apt-get install libgl1` on Debian or Ubuntu, "
                "`sudo dnf install mesa-libGL libX11` on Fedora."
            ) from None
        raise TentilesError(f"CadQuery does not load ({error}). Install tentiles again.") from None
    return cadquery


def triangles(shape: "Shape") -> bytes:
    """Binary STL, which the kernel writes five times faster than Python can walk its faces."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "part.stl")
        if not shape.exportStl(str(path), _DEFLECTION, _ANGLE, relative=False, parallel=False):
            raise TentilesError(f"Cannot write a temporary file in {folder}. Free some disk space.")
        return path.read_bytes()


def step(shapes: "Sequence[Shape]", name: str) -> bytes:
    """STEP without the time and the running numbers, so that it is the same on every run."""
    cq = cadquery()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "part.step")
        (shapes[0] if len(shapes) == 1 else cq.Compound.makeCompound(shapes)).exportStep(str(path))
        text = path.read_text(encoding="ascii")
    text = re.sub(r"'\d{4}-\d\d-\d\dT[\d:]+'", "''", text, count=1)
    text = re.sub(
        r"#\d+ = (?:PRODUCT|NEXT_ASSEMBLY_USAGE_OCCURRENCE)\([^;]*;",
        lambda m: _renamed(m[0], name),
        text,
    )
    return text.encode("ascii")


def _renamed(entity: str, name: str) -> str:
    entity = re.sub(r"\n\s*", "", entity)  # where the line broke depends on the running number
    return re.sub(r"'(?:Open CASCADE STEP translator[^']*|\d+)'", f"'{name}'", entity)
