"""The quick first look at a mark never changes what the exact test finds."""

import random

import pytest
import shapely
from shapely import affinity

from tentiles import Pen
from tentiles.geometry import regions
from tentiles.pieces.faces.finishing import finished


def words(chance):
    pen = Pen(0.4, weight=chance.choice([400, 700]))
    [line] = pen.lines(["".join(chance.sample("WKkeagsy48&%@,i", 2))])
    return regions.scaled(line, chance.uniform(1, 6))


def scribble(chance):
    """Strokes of about the disc's width, with blobs and spikes on them."""

    def points(count):
        return [(chance.uniform(0, 5), chance.uniform(0, 5)) for _ in range(count)]

    stroke = shapely.LineString(points(3)).buffer(chance.uniform(0.08, 0.3), quad_segs=3)
    spike = affinity.scale(shapely.Polygon(points(3)), 1, chance.uniform(0.1, 1))
    return shapely.union_all([stroke, spike, shapely.Point(points(1)).buffer(chance.random())])


@pytest.mark.parametrize("shape", [words, scribble])
def test_the_findings_are_those_of_the_exact_test_alone(shape, monkeypatch):
    chance = random.Random(3)
    marks = [finished(shape(chance), 0, "pieces") for _ in range(60)]

    def findings():
        finders = (regions.thin_strokes, regions.thin_gaps)
        return [find(mark, width) for mark in marks for find in finders for width in (0.2, 0.4)]

    quick = findings()
    monkeypatch.setattr(regions, "_doubtful", lambda shapes, _: list(shapes))
    monkeypatch.setattr(regions, "_may_be_lost", lambda pieces, *_: shapely.area(pieces) >= 0)
    assert quick == findings()
    assert 20 < sum(map(bool, quick)) < len(quick) - 20
