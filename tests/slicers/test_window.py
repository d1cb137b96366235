"""A plate that is opened with a double-click, in PrusaSlicer's real window."""

import prusa
import pytest
from prusa_window import PRINTER, double_clicked
from support import ROOT

pytestmark = pytest.mark.slicer


def through_the_window(plate, home):
    with double_clicked(plate, home) as window:
        gcode, dialogs = window.exported()
    assert f"; printer_settings_id = {PRINTER}\n" in gcode
    return prusa.Toolpaths(gcode), dialogs


def test_a_double_click_keeps_the_change(tmp_path):
    paths, dialogs = through_the_window(ROOT / "output/plates/black.3mf", tmp_path)
    assert any("Load project" in title for title in dialogs), dialogs
    assert (paths.changes, paths.steps) == (1, {0.15})
    assert {line.z for line in paths.after_change} == {4.1}


def test_the_plate_of_release_1_1_0_fails_that(tmp_path):
    paths, _ = through_the_window(ROOT / "tests/stored/release-1.1.0/default-plate.3mf", tmp_path)
    assert (paths.changes, max(paths.heights)) == (0, 4.1)
