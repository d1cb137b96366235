"""Each slicer's inlay, with its parts on the wrong filaments and its checksums mended."""

import pytest
from support import members, resign, rules, write_zip

CURA = b'"cura:extruder_nr">%d<'
OTHERS = b'key="extruder" value="%d"'


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slicer", "right", "wrong"),
    [
        ("cura", CURA % 1, CURA % 0),
        ("cura", CURA % 0, CURA % 1),
        ("cura", CURA % 1, b'"cura:other">1<'),
        ("prusa", OTHERS % 2, OTHERS % 1),
        ("orca", OTHERS % 2, OTHERS % 1),
        ("bambu", OTHERS % 2, OTHERS % 3),
    ],
)
def test_parts_on_the_wrong_filament_are_found(copied, slicer, right, wrong):
    folder = copied(slicer=slicer, style="inlay", sample=True)
    assert rules(folder) == set()
    plate = folder / "plates/sample.3mf"
    write_zip(plate, {name: data.replace(right, wrong) for name, data in members(plate).items()})
    resign(folder)
    assert rules(folder) == {"colour-change"}
