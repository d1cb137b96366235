"""The two default plates as a first CadQuery script would make them: tile by tile, STL only, no checks.

python plain_cadquery.py FONT FOLDER
"""

import sys

import cadquery as cq

font, folder = sys.argv[1:]


def tile(value: int) -> cq.Workplane:
    body = cq.Workplane().rect(20, 20).extrude(3.95).edges("|Z").fillet(2).faces("<Z").chamfer(0.5)
    top = cq.Workplane(origin=(0, 0, 3.95))
    rim = top.rect(18.4, 18.4).extrude(0.15).edges("|Z").fillet(1.2)
    hole = top.rect(16.6, 16.6).extrude(0.15).edges("|Z").fillet(0.3)
    return body.union(rim.cut(hole)).union(top.text(str(value), 16, 0.15, fontPath=font))


for player in ("black", "white"):
    tiles = [
        tile(v).translate((44 + 23 * column, 136 - 23 * v, 0)).val()
        for v in (1, 2, 3)
        for column in range(5)
    ]
    cq.Compound.makeCompound(tiles).exportStl(f"{folder}/{player}.stl", 0.02, 0.4, relative=False)
