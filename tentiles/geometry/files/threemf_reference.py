"""A second opinion from lib3mf, the format's reference reader, which knows the rest of its rules.

It has no limits of its own, so it only sees a file that our reader has been through.
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from .contents import Contents, Flaw

# Warnings that the sound projects of today's slicers earn, by lib3mf's numbers for them.
_USUAL_WARNINGS = {
    0x80A6,  # an element that it does not know
    0x80A7,  # an attribute that it does not know, such as "printable"
    0x80B0,  # a missing UUID
    0x80B2,  # a name of metadata that it does not know
}


def with_second_opinion(contents: Contents, path: Path) -> Contents:
    """The contents, with what lib3mf objects to, or with why it was not asked."""
    if any(flaw.rule == "broken-package" for flaw in contents.flaws):
        return contents  # it would report what follows from the fault, and hide the cause
    if any(flaw.rule == "missing-thumbnail" for flaw in contents.flaws):
        return _left_out(contents, "lib3mf stops at the missing thumbnail")
    try:
        objection = _objection(path)
    except ImportError:
        return _left_out(contents, "lib3mf is not installed")
    if not objection:
        return contents
    if _has_faulty_triangles(contents):
        return _left_out(contents, "lib3mf stops at the faulty triangles")
    flaw = Flaw("broken-package", f"the reference reader, lib3mf, {objection}"[:200].rstrip(". "))
    return replace(contents, flaws=(*contents.flaws, flaw))


def _left_out(contents: Contents, why: str) -> Contents:
    return replace(contents, left_out=(*contents.left_out, f"broken-package in part: {why}"))


def _has_faulty_triangles(contents: Contents) -> bool:
    """Those faults have rules of their own."""
    for placed in contents.parts:
        if not all(np.all(np.abs(own) < 1e9) for own in (placed.mesh.vertices, placed.matrix)):
            return True
    return not all(mesh.has_three_corners.all() for mesh in {own.mesh for own in contents.parts})


def _objection(path: Path) -> str:
    import lib3mf

    reader = lib3mf.get_wrapper().CreateModel().QueryReader("3mf")
    try:
        _read(reader, path)
    except lib3mf.ELib3MFException as error:
        return f"refuses it: {error.get_error_message()}"
    for index in range(reader.GetWarningCount()):
        number, text = reader.GetWarning(index)
        if number not in _USUAL_WARNINGS:
            return f"objects: {text}"
    return ""


def _read(reader: Any, path: Path) -> None:
    try:
        reader.ReadFromFile(str(path))
    except UnicodeEncodeError:  # it takes only paths that are UTF-8
        with tempfile.TemporaryDirectory() as folder:
            reader.ReadFromFile(shutil.copyfile(path, f"{folder}/copy.3mf"))
