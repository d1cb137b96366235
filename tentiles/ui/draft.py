"""One tab's design as it is being typed, which need not be valid yet."""

import os
import shlex
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any

from ..design.design import Design
from ..design.file import design_text, read_values
from ..design.parameters import PARAMETERS
from ..errors import DesignError, Notice, TentilesError, quoted
from ..inputs.file_names import file_stem
from ..inputs.font_paths import FONT_SUFFIXES, is_font_path
from ..inputs.kinds import Switch
from ..pipeline.plan import Plan, make_plan

_MOST_FONTS = 16


@dataclass(frozen=True)
class Outcome:
    plan: Plan | None = None
    refusals: list[Notice] = field(default_factory=list)


def written(design: Design) -> dict[str, Any]:
    return {name: declared.write(getattr(design, name)) for name, declared in PARAMETERS.items()}


class Draft:
    def __init__(self, design: Design, *, cache: bool) -> None:
        self.values, self._cache = written(design), cache
        # The only font files that the page reads: the one it was started with, and uploads.
        self.fonts = (
            {design.font: Path(design.font)} if design.font and is_font_path(design.font) else {}
        )
        self._uploads = tempfile.TemporaryDirectory(prefix="tentiles-")

    def close(self) -> None:
        self._uploads.cleanup()

    def add_font(self, name: str, data: bytes) -> str:
        """Gives the name under which the design knows the file."""
        stored = _plain_name(name)
        if stored not in self.fonts and len(self.fonts) >= _MOST_FONTS:
            raise DesignError(
                f"A tab keeps up to {_MOST_FONTS} fonts. Save the design and reload the page.",
                "font",
            )
        self.fonts[stored] = Path(self._uploads.name, stored)
        self.fonts[stored].write_bytes(data)
        own = PureWindowsPath(name).name  # so that a saved design works beside the user's file
        return own if own.isprintable() and len(own) < 256 and is_font_path(own) else stored

    def names_font(self, name: str) -> bool:
        return _plain_name(str(self.values["font"])) == _plain_name(name)

    def read(self, data: bytes) -> dict[str, Any]:
        """The values of an uploaded design file."""
        return written(Design().replace(**read_values(data)))

    def design(self) -> Design:
        return Design().replace(**self.values)

    def saved(self) -> bytes:
        return design_text(self.design()).encode()

    def try_out(self, values: dict[str, Any]) -> Outcome:
        """Takes a copy of the values, since it runs beside the page's thread."""
        refusals = []
        for name, value in values.items():
            try:
                PARAMETERS[name].read(value)
            except DesignError as error:
                refusals.append(Notice(name, str(error)))
        try:
            if not refusals:
                return Outcome(
                    make_plan(self._with_font(Design().replace(**values)), cache=self._cache)
                )
        except TentilesError as error:
            message = str(error).replace(self._uploads.name + os.sep, "")
            refusals.append(Notice(getattr(error, "field", None) or "", message))
        return Outcome(refusals=refusals)

    def _with_font(self, design: Design) -> Design:
        if not design.font or not is_font_path(design.font):
            return design
        if path := self.fonts.get(design.font) or self.fonts.get(_plain_name(design.font)):
            return design.replace(font=str(path))
        raise DesignError(
            f"font: this design uses the file {quoted(design.font)}. Upload it.", "font"
        )


def _plain_name(name: str) -> str:
    path = PureWindowsPath(name)  # splits at both kinds of slash
    suffix = path.suffix.lower() if path.suffix.lower() in FONT_SUFFIXES else ".ttf"
    return (file_stem(path.stem) or "font") + suffix


def command(design: Design) -> str:
    """The command line that builds the same files."""
    words, defaults = ["tentiles", "build"], written(Design())
    for name, value in written(design).items():
        declared = PARAMETERS[name]
        if value == defaults[name]:
            continue
        if isinstance(declared.kind, Switch):
            words.append(declared.flag if value else declared.off_flag)
        else:
            words += [declared.flag, str(value)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
