"""The two default plates as the best plain CadQuery script makes them: STL only, and no checks.

It models and meshes three tiles, and places copies of them.

python plain_cadquery.py FONT FOLDER [--no-collector]
"""

import gc
import sys

font, folder, *flags = sys.argv[1:]
if "--no-collector" in flags:  # as `tentiles build` has it
    gc.disable()

import cadquery as cq  # noqa: E402

body = cq.Workplane().rect(20, 20).extrude(3.95).edges("|Z").fillet(2).faces("<Z").chamfer(0.5)
top = cq.Workplane(origin=(0, 0, 3.95))
rim = top.rect(18.4, 18.4).extrude(0.15).edges("|Z").fillet(1.2)
hole = top.rect(16.6, 16.6).extrude(0.15).edges("|Z").fillet(0.3)
blank = body.union(rim.cut(hole))

copies = []
for value in (1, 2, 3):
    tile = blank.union(top.text(str(value), 16, 0.15, fontPath=font)).val()
    for column in range(5):
        # A moved shape shares its geometry, and so its mesh, with the original.
        copies.append(tile.moved(cq.Location(x=44 + 23 * column, y=136 - 23 * value)))

plate = cq.Compound.makeCompound(copies)
for player in ("black", "white"):
    plate.exportStl(f"{folder}/{player}.stl", 0.02, 0.4, relative=False)


if "--no-collector" in flags:
    gc.freeze()
