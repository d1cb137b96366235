"""A table's pieces as a plain CadQuery script makes them: an STL each, in one process, no checks.

python table_cadquery.py FONT TABLE FOLDER
"""

import csv
import sys
from pathlib import Path

import cadquery as cq

font, table, folder = sys.argv[1:]

body = cq.Workplane().rect(30, 30).extrude(3.95).edges("|Z").fillet(3).faces("<Z").chamfer(0.75)
top = cq.Workplane(origin=(0, 0, 3.95))
rim = top.rect(27.6, 27.6).extrude(0.15).edges("|Z").fillet(1.8)
hole = top.rect(25.2, 25.2).extrude(0.15).edges("|Z").fillet(0.6)
blank = body.union(rim.cut(hole))

for row in csv.DictReader(Path(table).read_text().splitlines()):
    piece = blank
    for word, y in zip(row["text"].split(), (4, -4), strict=True):
        piece = piece.union(top.center(0, y).text(word, 7, 0.15, fontPath=font))
    piece.val().exportStl(f"{folder}/{row['text']}.stl", 0.02, 0.4, relative=False)
