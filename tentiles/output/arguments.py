"""What programs hand to the API, checked before any work is done."""

import os
from pathlib import Path

from ..design.design import Design
from ..design.file import load_design
from ..errors import DesignError

DesignArgument = Design | str | os.PathLike[str] | None


def as_design(design: object) -> Design:
    """A design itself, the path of a design file, or None for the default one."""
    if design is None:
        return Design()
    if isinstance(design, Design):
        return design
    if isinstance(design, str | os.PathLike):
        return load_design(design)
    raise DesignError(
        f"A {type(design).__name__} is not a design. "
        "Give a Design, such as Design(size=25), or the path of a design file."
    )


def as_folder(out: object) -> Path:
    """A path, in which ~ stands for the home folder."""
    if not isinstance(out, str | os.PathLike):
        raise DesignError(f"A {type(out).__name__} is not a folder. Give out a path.")
    return Path(os.path.expanduser(out))  # noqa: PTH111 (Path raises for an unknown user)
