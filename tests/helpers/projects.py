"""A design's first project for OrcaSlicer or its kin, made without writing a folder."""

import io

import orca
from support import plan_of

from tentiles import Design
from tentiles.slicers.registry import slicer_of


def loaded(**changes):
    usual = {"players": "red", "marks": "pips", "multi_material": False}
    design = Design().replace(**usual | changes)
    plan = plan_of(design)
    project = slicer_of(plan.kit.settings).project(plan.plates[0], plan.kit.settings, b"")
    return orca.load(io.BytesIO(project), design.layer_height)
